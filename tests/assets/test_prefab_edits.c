// A saved game, after its prefab has been edited.
#include "assets/scene_files.h"

#include <stdio.h>

#define BOSS(children) \
    "{'name': 'boss', 'behaviours': {'guard': {'lives': 5}}, 'children': [" children "]}"

static void write_prefab(world *w, const char *objects) {
    char text[512];
    (void)snprintf(text, sizeof text, "{'goral': 1, 'objects': [%s]}", objects);
    add_text(w->assets, "boss.json", text);
}

// Two copies, "a" and "b", and a "spy" that has its eye on something.
static void begin(world *w, const char *objects, const char *watched) {
    open_world(w);
    write_prefab(w, objects);
    add_text(w->assets, "arm.json",
             "{'goral': 1, 'objects': [{'children': [{'name': 'hand', 'id': 'grip'}]}]}");
    add_text(w->assets, "chest.json",
             "{'goral': 1, 'objects': [{'name': 'box'}, {'name': 'gold'}]}");
    load_scene(w, "{'goral': 1, 'objects': [{'name': 'a', 'prefab': 'boss.json'}, {'name': 'b', "
                  "'prefab': 'boss.json'}, {'name': 'spy', 'behaviours': {'guard': {}}}]}");
    guard_of(w, "spy")->target = goral_object_find(w->scene, watched);
    assert_true(guard_of(w, "spy")->target.index);
}

static goral_object find(const world *w, const char *text) {
    goral_object object = goral_object_find(w->scene, text);
    assert_true(object.index);
    return object;
}

static void save_edit_and_load(world *w, const char *objects) {
    const char *saved = saved_text(w, "level.json");
    write_prefab(w, objects);
    load_scene(w, saved);
}

TEST(namesakes_are_told_apart_whatever_is_put_before_them) {
    world w;
    begin(&w, BOSS("{'name': 'floor'}, {'name': 'coin'}, {'name': 'coin'}, {'name': 'coin'}"),
          "a/coin#2");
    goral_object_destroy(w.scene, find(&w, "b/coin#1"));
    goral_object_set_position(w.scene, find(&w, "b/coin#1"), (goral_vec3){3, 0, 0});
    save_edit_and_load(&w, BOSS("{'name': 'sky'}, {'name': 'sun'}, {'name': 'floor'}, {'name': "
                                "'coin'}, {'name': 'coin'}, {'name': 'coin'}"));
    assert_string_equal(outline(w.scene),
                        "a(sky sun floor coin coin coin) b(sky sun floor coin coin) spy");
    assert_near(goral_object_position(w.scene, find(&w, "b/#4")).x, 3, 0);
    assert_object(guard_of(&w, "spy")->target, find(&w, "a/#5"));
    assert_string_equal(w.log.text, "");
    close_world(&w);
}

TEST(a_part_with_an_id_may_be_renamed_and_moved) {
    world w;
    begin(&w, BOSS("{'name': 'head', 'id': 'top'}"), "b/head");
    goral_object_set_position(w.scene, find(&w, "b/top"), (goral_vec3){3, 0, 0});
    save_edit_and_load(&w, BOSS("{'name': 'neck', 'children': [{'name': 'skull', 'id': 'top'}]}"));
    assert_object(guard_of(&w, "spy")->target, find(&w, "b/neck/skull"));
    assert_near(goral_object_position(w.scene, find(&w, "b/neck/skull")).x, 3, 0);
    assert_string_equal(w.log.text, "");
    close_world(&w);
}

TEST(a_part_that_has_moved_is_found_by_its_name_with_what_it_holds) {
    world w;
    begin(&w, BOSS("{'name': 'arm', 'children': [{'name': 'hand'}]}"), "b/arm/hand");
    guard_of(&w, "spy")->target = new_object(w.scene, "sword", find(&w, "b/arm/hand"));
    save_edit_and_load(
        &w,
        BOSS("{'name': 'limb', 'children': [{'name': 'wrist', 'children': [{'name': 'hand'}]}]}"));
    assert_object(guard_of(&w, "spy")->target, find(&w, "b/limb/wrist/hand/sword"));
    assert_contains(w.log.text,
                    "overrides.arm/hand: it is not there, so this goes to the one part");
    close_world(&w);
}

TEST(a_part_that_is_gone_or_in_doubt_leaves_a_field_empty_with_a_warning) {
    const char *const edits[] = {BOSS(""),
                                 BOSS("{'children': [{'name': 'hand'}, {'name': 'hand'}]}")};
    for (size_t i = 0; i < 2 * COUNT_OF(edits); i++) {
        world w;
        begin(&w, BOSS("{'name': 'arm', 'children': [{'name': 'hand'}]}"), "b/arm/hand");
        if (i % 2)
            guard_of(&w, "spy")->target = goral_object_create(
                w.scene, &(goral_object_desc){.id = "sword", .parent = find(&w, "b/arm/hand")});
        save_edit_and_load(&w, edits[i / 2]);
        assert_object(guard_of(&w, "spy")->target, no_object);
        assert_contains(w.log.text, ", so the field is left empty");
        close_world(&w);
    }
}

TEST(a_copy_stays_one_when_its_file_is_given_another_object) {
    world w;
    begin(&w, BOSS("{'name': 'head'}"), "b/head");
    guard_of(&w, "b")->lives = 2;
    for (int again = 0; again < 2; again++) {
        save_edit_and_load(&w, "{'name': 'lamp'}, " BOSS("{'name': 'head'}"));
        assert_string_equal(outline(w.scene), "a(head) b(head) spy");
        assert_true(guard_of(&w, "a")->lives == 5 && guard_of(&w, "b")->lives == 2);
    }
    assert_string_equal(w.log.text, "");
    assert_load_refused(&w, "{'goral': 1, 'objects': [{'prefab': 'boss.json', 'copy_of': 'head'}]}",
                        "boss.json: no object at its top has the id or name \"head\"");
    close_world(&w);
}

TEST(a_copy_from_before_a_reload_is_saved_by_the_file_that_it_came_from) {
    world w;
    begin(&w, BOSS("{'name': 'sword'}, {'name': 'chest', 'prefab': 'art/../chest.json'}"), "b");
    goral_object_destroy(w.scene, find(&w, "b/sword"));
    write_prefab(&w,
                 "{'name': 'boss', 'behaviours': {'guard': {'lives': 9}}, 'children': [{'name': "
                 "'hat'}, {'name': 'sword'}, {'name': 'chest', 'prefab': 'chest.json'}]}");
    add_text(w.assets, "chest.json",
             "{'goral': 1, 'objects': [{'name': 'lid'}, {'name': 'gold'}, {'name': 'box'}]}");
    goral_assets_reload(w.assets);
    goral_object late = goral_scene_place(w.scene, w.assets, "boss.json", NULL, NULL);
    goral_object_destroy(w.scene, goral_object_find_in(w.scene, late, "gold"));
    goral_object_set_name(w.scene, goral_object_clone(w.scene, find(&w, "b")), "c");
    load_scene(&w, saved_text(&w, "level.json"));
    assert_string_equal(outline(w.scene),
                        "a(hat sword chest(lid gold box)) b(hat chest(lid gold box)) spy "
                        "boss(hat sword chest(lid box)) c(hat chest(lid gold box))");
    assert_int_equal(guard_of(&w, "a")->lives, 9);
    assert_string_equal(w.log.text, "");
    close_world(&w);
}

TEST(the_names_that_a_game_gives_a_copy_are_not_found_by_its_own_fields) {
    world w;
    open_world(&w);
    write_prefab(&w, "{'behaviours': {'guard': {'target': 'gun'}}, 'children': [{'name': 'gun'}]}");
    goral_object turret = goral_scene_place(w.scene, w.assets, "boss.json",
                                            &(goral_object_desc){.name = "gun", .id = "gun"}, NULL);
    assert_object(guard_of(&w, "gun")->target, goral_object_first_child(w.scene, turret));
    close_world(&w);
}

TEST(a_change_to_a_component_goes_when_the_prefab_loses_that) {
    world w;
    begin(&w,
          "{'name': 'boss', 'sprite': {'file': 'art/hero.json'}, 'camera': {}, 'behaviours': "
          "{'guard': {}}}",
          "b");
    goral_scene_set_settings(w.scene, &(goral_scene_settings){.camera = find(&w, "b")});
    goral_sprite_set_flip(w.scene, find(&w, "b"), true, false);
    guard_of(&w, "b")->lives = 2;
    goral_component_add(w.scene, find(&w, "b"), goral_type_find(w.scene, "health"), NULL);
    save_edit_and_load(&w, "{'name': 'boss', 'children': [{'sprite': {'file': 'art/hero.json'}}]}");
    assert_null(goral_sprite_get_state(w.scene, find(&w, "b")).sheet);
    assert_null(goral_component_get(w.scene, find(&w, "b"), goral_type_find(w.scene, "guard")));
    assert_non_null(
        goral_component_get(w.scene, find(&w, "b"), goral_type_find(w.scene, "health")));
    assert_contains(w.log.text, "objects[1].sprite: the prefab no longer has this");
    assert_contains(w.log.text, "camera: its prefab gives that object no camera");
    close_world(&w);
}

TEST(a_copy_keeps_its_name_when_its_prefab_is_renamed) {
    world w;
    begin(&w, "{'name': 'boss', 'id': 'it'}", "b");
    guard_of(&w, "spy")->target = goral_scene_place(w.scene, w.assets, "boss.json", NULL, NULL);
    save_edit_and_load(&w, "{'name': 'king', 'id': 'it'}");
    assert_object(guard_of(&w, "spy")->target, find(&w, "#3"));
    assert_string_equal(w.log.text, "");
    close_world(&w);
}

TEST(a_namesake_is_never_taken_for_a_part_that_is_gone) {
    const char *const gone[] = {"b/coin", "b/purse/coin"};
    for (size_t i = 0; i < COUNT_OF(gone); i++) {
        world w;
        begin(&w, BOSS("{'name': 'coin'}, {'name': 'purse', 'children': [{'name': 'coin'}]}"), "b");
        goral_object_destroy(w.scene, find(&w, gone[i]));
        save_edit_and_load(&w, i ? BOSS("{'name': 'coin'}")
                                 : BOSS("{'name': 'purse', 'children': [{'name': 'coin'}]}"));
        find(&w, gone[!i]);
        assert_contains(w.log.text, "the prefab has no object of this id, path or name");
        close_world(&w);
    }
}

#define ARMS "{'name': 'left', 'prefab': 'arm.json'}, {'name': 'right', 'prefab': 'arm.json'}"

TEST(an_id_holds_in_each_copy_of_a_prefab_within_a_prefab) {
    world w;
    begin(&w, BOSS(ARMS), "b/right/grip");
    goral_object_set_position(w.scene, find(&w, "b/left/grip"), (goral_vec3){3, 0, 0});
    const char *saved = saved_text(&w, "level.json");
    write_prefab(&w, BOSS("{'name': 'third', 'prefab': 'arm.json'}, " ARMS));
    add_text(w.assets, "arm.json",
             "{'goral': 1, 'objects': [{'children': [{'name': 'claw', 'id': 'grip'}]}]}");
    load_scene(&w, saved);
    assert_object(guard_of(&w, "spy")->target, find(&w, "b/right/claw"));
    assert_near(goral_object_position(w.scene, find(&w, "b/left/claw")).x, 3, 0);
    assert_string_equal(w.log.text, "");
    close_world(&w);
}

TEST(a_prefab_that_is_taken_out_of_another_is_saved_as_it_is) {
    world w;
    begin(&w,
          BOSS("{'name': 'chest', 'prefab': 'chest.json', 'overrides': {'box': null, 'lost': {}}, "
               "'children': [{'name': 'key', 'id': 'k'}]}"),
          "b/chest/key");
    goral_object_set_parent(w.scene, find(&w, "b/chest"), no_object, GORAL_KEEP_LOCAL);
    goral_object_clone(w.scene, find(&w, "a/chest"));
    load_scene(&w, saved_text(&w, "level.json"));
    assert_string_equal(outline(w.scene),
                        "a(chest(gold key) chest(gold key)) b spy chest(gold key)");
    assert_object(guard_of(&w, "spy")->target, find(&w, "/chest/key"));
    close_world(&w);
}

TEST(what_a_game_has_added_is_found_with_no_name) {
    world w;
    begin(&w, BOSS("{'name': 'head'}"), "b");
    guard_of(&w, "spy")->target = new_object(w.scene, NULL, find(&w, "b"));
    new_object(w.scene, "last", find(&w, "b"));
    save_edit_and_load(&w, BOSS("{'name': 'hat'}, {'name': 'head'}"));
    assert_object(guard_of(&w, "spy")->target, find(&w, "b/#2"));
    assert_object(find(&w, "b/#-1"), find(&w, "last"));
    assert_object(goral_object_find(w.scene, "b/#-5"), no_object);
    close_world(&w);
}

TEST(a_constraint_that_was_tied_anew_outlasts_the_part_that_it_was_tied_to) {
    world w;
    open_world(&w);
    write_prefab(&w, BOSS("{'name': 'hook', 'body': {}}, {'name': 'nail', 'body': {}}, {'name': "
                          "'bob', 'body': {}, "
                          "'constraint': {'other': 'hook', 'break_force': 7}}"));
    load_scene(
        &w, "{'goral': 1, 'objects': [{'prefab': 'boss.json', 'overrides': {'hook': null, 'bob': "
            "{'constraint': {'other': 'nail'}, 'inherits': ['constraint']}}}]}");
    goral_constraint tie = goral_object_constraint(w.scene, find(&w, "bob"));
    const goral_physics *physics = goral_scene_physics(w.scene);
    assert_near(goral_constraint_describe(physics, tie).break_force, 7, 0);
    assert_object(goral_body_object(w.scene, goral_constraint_get_state(physics, tie).other),
                  find(&w, "nail"));
    close_world(&w);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(namesakes_are_told_apart_whatever_is_put_before_them),
        cmocka_unit_test(a_part_with_an_id_may_be_renamed_and_moved),
        cmocka_unit_test(a_part_that_has_moved_is_found_by_its_name_with_what_it_holds),
        cmocka_unit_test(a_part_that_is_gone_or_in_doubt_leaves_a_field_empty_with_a_warning),
        cmocka_unit_test(a_copy_stays_one_when_its_file_is_given_another_object),
        cmocka_unit_test(a_copy_from_before_a_reload_is_saved_by_the_file_that_it_came_from),
        cmocka_unit_test(the_names_that_a_game_gives_a_copy_are_not_found_by_its_own_fields),
        cmocka_unit_test(a_change_to_a_component_goes_when_the_prefab_loses_that),
        cmocka_unit_test(a_copy_keeps_its_name_when_its_prefab_is_renamed),
        cmocka_unit_test(a_namesake_is_never_taken_for_a_part_that_is_gone),
        cmocka_unit_test(an_id_holds_in_each_copy_of_a_prefab_within_a_prefab),
        cmocka_unit_test(a_prefab_that_is_taken_out_of_another_is_saved_as_it_is),
        cmocka_unit_test(what_a_game_has_added_is_found_with_no_name),
        cmocka_unit_test(a_constraint_that_was_tied_anew_outlasts_the_part_that_it_was_tied_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
