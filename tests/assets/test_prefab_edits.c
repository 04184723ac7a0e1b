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
        assert_contains(w.log.text, "is not in its prefab, so the field is left empty");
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(namesakes_are_told_apart_whatever_is_put_before_them),
        cmocka_unit_test(a_part_with_an_id_may_be_renamed_and_moved),
        cmocka_unit_test(a_part_that_has_moved_is_found_by_its_name_with_what_it_holds),
        cmocka_unit_test(a_part_that_is_gone_or_in_doubt_leaves_a_field_empty_with_a_warning),
        cmocka_unit_test(a_copy_stays_one_when_its_file_is_given_another_object),
        cmocka_unit_test(a_copy_from_before_a_reload_is_saved_by_the_file_that_it_came_from),
        cmocka_unit_test(the_names_that_a_game_gives_a_copy_are_not_found_by_its_own_fields),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
