#include "assets/scene_files.h"

#include <stdio.h>

static void open_with_prefabs(world *w) {
    open_world(w);
    add_text(
        w->assets, "parts/arm.json",
        "{'goral': 1, 'objects': [{'name': 'arm', 'children': [{'name': 'hand', 'id': 'grip'}]}]}");
    add_text(w->assets, "parts/wolf.json",
             "{'goral': 1, 'objects': [{'name': 'wolf', 'id': 'it', 'position': [0, 1, 0], "
             "'rotation': [0, 90, 0], 'scale': 2, 'sprite': {'file': '../art/hero.json'}, "
             "'components': {'health': {'points': 5}}, "
             "'behaviours': {'guard': {'target': 'wolf/tail', 'lives': 3}}, "
             "'children': [{'name': 'tail', 'behaviours': {'guard': {'target': 'it'}}}]}]}");
    add_text(w->assets, "parts/cub.json",
             "{'goral': 1, 'objects': [{'name': 'cub', 'prefab': 'wolf.json', 'scale': 0.5, "
             "'behaviours': {'guard': {'lives': 1}}, 'children': [{'name': 'bone'}]}]}");
    add_text(w->assets, "parts/knight.json",
             "{'goral': 1, 'background': '#ff0000', 'objects': ["
             " {'name': 'body', 'position': [0, 1, 0], 'sprite': {'file': '../art/hero.json', "
             "'tint': '#00ff00'},"
             "  'behaviours': {'guard': {'target': 'grip', 'lives': 3}}, 'children': [{'name': "
             "'head'}, {}, {}]},"
             " {'name': 'left', 'prefab': 'arm.json', 'overrides': {'hand': {'scale': 2}}}]}");
}

TEST(each_copy_of_a_prefab_refers_to_its_own_parts) {
    world w;
    open_with_prefabs(&w);
    load_scene(
        &w, "{'goral': 1, 'objects': [{'name': 'a', 'prefab': 'parts/knight.json', 'position': [5, "
            "0, 0], 'behaviours': {'guard': {'target': 'grip'}}}, {'name': 'own', 'id': 'grip'}]}");
    goral_object b = goral_scene_place(w.scene, w.assets, "parts\\knight.json",
                                       &(goral_object_desc){.name = "b"}, NULL);
    goral_object_set_name(w.scene, goral_object_clone(w.scene, b), "c");
    assert_object(guard_of(&w, "a/body")->target, goral_object_find(w.scene, "a/left/hand"));
    assert_object(guard_of(&w, "b/body")->target, goral_object_find(w.scene, "b/left/hand"));
    assert_object(guard_of(&w, "c/body")->target, goral_object_find(w.scene, "c/left/hand"));
    assert_object(guard_of(&w, "a")->target, goral_object_find(w.scene, "own"));
    assert_vec3(goral_object_world_position(w.scene, goral_object_find(w.scene, "a/body/head")), 5,
                1, 0, 0);
    assert_vec3(goral_object_scale(w.scene, goral_object_find(w.scene, "b/left/hand")), 2, 2, 2, 0);
    assert_saves_as(&w, "{'goral': 1, 'objects': [{'name': 'a', 'prefab': 'parts/knight.json', "
                        "'position': [5, 0, 0], 'behaviours': {'guard': {'target': 'grip'}}},"
                        " {'name': 'own', 'id': 'grip'}, {'name': 'b', 'prefab': "
                        "'parts/knight.json'}, {'name': 'c', 'prefab': 'parts/knight.json'}]}");
    close_world(&w);
}

TEST(overrides_change_add_and_remove_and_are_saved_as_they_were) {
    const char *text = "{'goral': 1, 'objects': [{'name': 'a', 'prefab': 'parts/knight.json', "
                       "'children': [{'name': 'flag'}], 'overrides': {"
                       " 'body': {'inherits': ['sprite', 'guard'], 'name': 'trunk', 'sprite': "
                       "{'clip': 'run', 'tint': null, 'glow': "
                       "1}, 'behaviours': {'guard': {'target': 'a/flag'}}},"
                       " 'body/head': {'components': {'health': {}}, 'children': [{'name': "
                       "'hat'}]}, '/body/#1': null, '/left/grip': {'scale': 1}}}]}";
    world w;
    open_with_prefabs(&w);
    load_scene(&w, text);
    assert_string_equal(outline(w.scene), "a(trunk(head(hat) ) left(hand) flag)");
    assert_int_equal(guard_of(&w, "trunk")->lives, 3);
    assert_object(guard_of(&w, "trunk")->target, goral_object_find(w.scene, "flag"));
    assert_int_equal(goral_sprite_get_state(w.scene, goral_object_find(w.scene, "trunk")).clip, 1);
    assert_false(goral_sprite_get_look(w.scene, goral_object_find(w.scene, "trunk")).tint.set);
    assert_saves_as(&w, text);
    close_world(&w);
}

TEST(an_override_whose_object_is_gone_is_a_warning_and_survives_a_save) {
    const char *text = "{'goral': 1, 'objects': [{'prefab': 'parts/arm.json', 'copy_of': 'arm', "
                       "'name': 'arm', 'overrides': "
                       "{'hnad': {'scale': 3}, '/grip': {'scale': 2}}}]}";
    world w;
    open_with_prefabs(&w);
    load_scene(&w, text);
    assert_contains(w.log.text, "overrides.hnad: the prefab has no object of this id, path or "
                                "name; the nearest is \"hand\"");
    assert_saves_as(&w, text);
    close_world(&w);
}

TEST(a_prefab_warns_once_however_often_it_is_placed) {
    world w;
    open_world(&w);
    add_text(w.assets, "odd.json",
             "{'goral': 1, 'objects': [{'id': 'a', 'colour': 1}, {'id': 'a', 'colour': 2}]}");
    for (int i = 0; i < 3; i++)
        goral_scene_place(w.scene, w.assets, "odd.json", NULL, NULL);
    assert_int_equal(w.log.count, 2);
    assert_contains(w.log.text, "objects[1].id: an earlier object has this id");
    close_world(&w);
}

TEST(a_part_taken_out_of_a_prefab_is_not_mistaken_for_another_copy) {
    world w;
    open_with_prefabs(&w);
    load_scene(&w, "{'goral': 1, 'objects': [{'name': 'a', 'prefab': 'parts/arm.json'}, {'name': "
                   "'b', 'prefab': 'parts/arm.json'},"
                   " {'name': 'thief', 'behaviours': {'guard': {'target': 'a/hand'}}}]}");
    goral_object_set_parent(w.scene, goral_object_find(w.scene, "b/hand"), no_object,
                            GORAL_KEEP_LOCAL);
    load_scene(&w, saved_text(&w, "level.json"));
    assert_object(guard_of(&w, "thief")->target, goral_object_find(w.scene, "a/hand"));
    close_world(&w);
}

static goral_object any_object(const world *w, test_random *random) {
    goral_object object = no_object;
    do {
        goral_object child = goral_object_first_child(w->scene, object);
        for (uint32_t skip = random_below(random, 4);
             skip && goral_object_next_sibling(w->scene, child).index; skip--)
            child = goral_object_next_sibling(w->scene, child);
        object = child.index ? child : object;
    } while (random_below(random, 3));
    return object;
}

static void edit(world *w, test_random *random) {
    goral_object a = any_object(w, random);
    goral_object b = any_object(w, random);
    static const char *const names[] = {"", "head", "a/b", "#0", "grip", "head#1", "it", "#-1"};
    static const char *const prefabs[] = {"parts/knight.json", "parts/wolf.json", "parts/cub.json"};
    switch (random_below(random, 9)) {
    case 0:
        goral_object_destroy(w->scene, goral_object_first_child(w->scene, a));
        break;
    case 1:
        goral_object_set_parent(w->scene, a, b, GORAL_KEEP_LOCAL);
        break;
    case 2:
        goral_object_clone(w->scene, a);
        break;
    case 3:
        goral_object_set_name(w->scene, a, names[random_below(random, COUNT_OF(names))]);
        break;
    case 4:
        goral_component_add(w->scene, a, goral_type_find(w->scene, "guard"), &(guard){.target = b});
        break;
    case 5:
        goral_sprite_remove(w->scene, a);
        break;
    case 6:
        goral_scene_place(w->scene, w->assets, prefabs[random_below(random, COUNT_OF(prefabs))],
                          &(goral_object_desc){.parent = a}, NULL);
        break;
    case 7:
        goral_object_set_id(w->scene, a, names[random_below(random, COUNT_OF(names))]);
        break;
    default:
        goral_object_set_position(w->scene, a, (goral_vec3){(float)random_below(random, 9), 0, 0});
    }
}

// Zero for none, and else a number that only the same place in a hierarchy gives.
static uint64_t place_of(const goral_scene *scene, goral_object object) {
    if (!goral_object_exists(scene, object))
        return 0;
    goral_object parent = goral_object_parent(scene, object);
    uint64_t place = 1;
    for (goral_object o = goral_object_first_child(scene, parent); !goral_object_equal(o, object);
         o = goral_object_next_sibling(scene, o))
        place++;
    return place_of(scene, parent) * 101 + place;
}

static void assert_same_children(const world *a, goral_object in_a, const world *b,
                                 goral_object in_b) {
    in_a = goral_object_first_child(a->scene, in_a);
    in_b = goral_object_first_child(b->scene, in_b);
    for (; in_a.index && in_b.index; in_a = goral_object_next_sibling(a->scene, in_a),
                                     in_b = goral_object_next_sibling(b->scene, in_b)) {
        assert_string_equal(goral_object_name(a->scene, in_a), goral_object_name(b->scene, in_b));
        assert_string_equal(goral_object_id(a->scene, in_a), goral_object_id(b->scene, in_b));
        check_vec3(goral_object_world_position(a->scene, in_a),
                   goral_object_world_position(b->scene, in_b), 0, __FILE__, __LINE__);
        assert_int_equal(goral_sprite_get_state(a->scene, in_a).clip,
                         goral_sprite_get_state(b->scene, in_b).clip);
        const guard *g = goral_component_get(a->scene, in_a, goral_type_find(a->scene, "guard"));
        const guard *h = goral_component_get(b->scene, in_b, goral_type_find(b->scene, "guard"));
        assert_true(g && h ? g->lives == h->lives &&
                                 place_of(a->scene, g->target) == place_of(b->scene, h->target)
                           : g == h);
        assert_same_children(a, in_a, b, in_b);
    }
    assert_true(!in_a.index && !in_b.index);
}

TEST(any_run_of_edits_to_prefabs_survives_a_save) {
    for (uint64_t seed = 1; seed <= 250; seed++) {
        world edited;
        world loaded;
        open_with_prefabs(&edited);
        open_with_prefabs(&loaded);
        load_scene(&edited, "{'goral': 1, 'objects': [{'prefab': 'parts/knight.json'}, {'prefab': "
                            "'parts/knight.json'}, {'prefab': 'parts/cub.json'}]}");
        test_random random = {seed};
        for (int i = 0; i < 20; i++)
            edit(&edited, &random);
        load_scene(&loaded, saved_text(&edited, "level.json"));
        assert_same_children(&edited, no_object, &loaded, no_object);
        close_world(&edited);
        close_world(&loaded);
    }
}

TEST(a_wrong_prefab_is_refused_with_the_way_to_it) {
    world w;
    open_with_prefabs(&w);
    add_text(w.assets, "ring.json", "{'goral': 1, 'objects': [{'prefab': './level.json'}]}");
    assert_load_refused(
        &w, "{'goral': 1, 'objects': [{'prefab': 'ring.json'}]}",
        "objects[0].prefab: ring.json: objects[0].prefab: level.json is placed inside itself");
    assert_load_refused(&w, "{'goral': 1, 'objects': [{'prefab': 'gone.json'}]}", "gone.json");
    assert_load_refused(&w, "{'goral': 1, 'objects': [{'overrides': {}}]}", "no \"prefab\"");
    assert_object(goral_scene_place(w.scene, w.assets, "ring.json", NULL, NULL), no_object);
    assert_int_equal(goral_object_count(w.scene), 0);

    goral_error error;
    goral_scene_place(w.scene, w.assets, "parts/knight.json", NULL, NULL);
    assert_false(goral_scene_save(w.scene, w.assets, "parts/knight.json", &error));
    assert_contains(error.message, "inside itself");
    assert_false(goral_scene_save(w.scene, w.assets, "parts/arm.json", &error));
    assert_contains(error.message, "inside itself");
    close_world(&w);
}

TEST(prefabs_that_multiply_without_end_are_refused_before_any_is_made) {
    test_memory memory = {0};
    world w;
    assert_true(try_open_world(&w, test_allocator(&memory)));
    add_text(w.assets, "30", "{'goral': 1}");
    for (int level = 0; level < 30; level++) {
        char path[16];
        char text[128];
        (void)snprintf(path, sizeof path, "%d", level);
        (void)snprintf(text, sizeof text,
                       "{'goral': 1, 'objects': [{'prefab': '%d'}, {'prefab': '%d'}]}", level + 1,
                       level + 1);
        add_text(w.assets, path, text);
    }
    assert_load_refused(&w, "{'goral': 1, 'objects': [{'prefab': '0'}]}",
                        "may make 2097152 objects");
    assert_true(memory.live_bytes < 1000000);
    close_world(&w);
}

TEST(a_prefab_of_one_object_is_that_object) {
    world w;
    open_with_prefabs(&w);
    goral_object_desc plain = {.position = {4, 0, 0}};
    goral_object wolf = goral_scene_place(w.scene, w.assets, "parts/wolf.json", &plain, NULL);
    goral_object_desc own = {"rex", "pet", wolf, .rotation = {0, 0, 0, 1},
                             .scale = GORAL_SET({1, 1, 1})};
    goral_object rex = goral_scene_place(w.scene, w.assets, "parts/wolf.json", &own, NULL);
    assert_string_equal(outline(w.scene), "wolf(tail rex(tail))");
    assert_string_equal(goral_object_id(w.scene, wolf), "");
    assert_object(goral_object_find(w.scene, "pet"), rex);
    assert_vec3(goral_object_position(w.scene, wolf), 4, 0, 0, 0);
    assert_vec3(goral_object_scale(w.scene, wolf), 2, 2, 2, 0);
    assert_near(goral_object_rotation(w.scene, wolf).y, sqrt(0.5), 1e-6);
    assert_object(guard_of(&w, "wolf")->target, goral_object_first_child(w.scene, wolf));
    assert_object(guard_of(&w, "rex")->target, goral_object_first_child(w.scene, rex));
    assert_object(guard_of(&w, "wolf/tail")->target, wolf);
    assert_object(guard_of(&w, "wolf/rex/tail")->target, rex);
    assert_saves_as(
        &w,
        "{'goral': 1, 'objects': [{'prefab': 'parts/wolf.json', 'copy_of': 'it', 'name': 'wolf', "
        "'position': [4, "
        "0, 0],"
        " 'children': [{'prefab': 'parts/wolf.json', 'copy_of': 'it', 'name': 'rex', 'id': 'pet',"
        " 'position': [0, 0, 0], 'rotation': [0, 0, 0], 'scale': 1}]}]}");
    goral_object_destroy(w.scene, wolf);
    assert_int_equal(goral_object_count(w.scene), 0);
    close_world(&w);
}

TEST(keys_beside_such_a_prefab_change_it_and_it_may_be_a_prefab_in_turn) {
    const char *text = "{'goral': 1, 'objects': [{'prefab': 'parts/cub.json', 'copy_of': 'cub', "
                       "'name': 'cub', 'inherits': ['sprite'], "
                       "'rotation': [0, 0, 0], "
                       "'sprite': {'clip': 'run'}, 'components': {'health': null}, "
                       "'overrides': {'tail': {'scale': 3}}, 'children': [{'name': 'flea'}]}]}";
    world w;
    open_with_prefabs(&w);
    load_scene(&w, text);
    goral_object cub = goral_object_find(w.scene, "cub");
    assert_string_equal(outline(w.scene), "cub(tail bone flea)");
    assert_vec3(goral_object_position(w.scene, cub), 0, 1, 0, 0);
    assert_vec3(goral_object_scale(w.scene, cub), 0.5, 0.5, 0.5, 0);
    assert_near(goral_object_rotation(w.scene, cub).w, 1, 0);
    assert_int_equal(goral_sprite_get_state(w.scene, cub).clip, 1);
    assert_null(goral_component_get(w.scene, cub, goral_type_find(w.scene, "health")));
    assert_int_equal(guard_of(&w, "cub")->lives, 1);
    assert_object(guard_of(&w, "tail")->target, cub);
    assert_saves_as(&w, text);
    close_world(&w);
}

TEST(such_a_prefab_sees_none_of_its_neighbours) {
    world w;
    open_world(&w);
    add_text(
        w.assets, "spy.json",
        "{'goral': 1, 'objects': [{'name': 'spy', 'behaviours': {'guard': {'target': 'king'}}}]}");
    assert_load_refused(&w, "{'goral': 1, 'objects': [{'name': 'king'}, {'prefab': 'spy.json'}]}",
                        "no object has the id, path or name \"king\"");
    close_world(&w);
}

TEST(an_override_of_the_object_itself_says_where_its_keys_go) {
    world w;
    open_with_prefabs(&w);
    load_scene(&w, "{'goral': 1, 'objects': [{'name': 'rex', 'prefab': 'parts/wolf.json', "
                   "'overrides': {'wolf': null}}]}");
    assert_contains(w.log.text, "overrides.wolf: that is this very object");
    assert_string_equal(outline(w.scene), "rex(tail)");
    close_world(&w);
}

static bool place_and_save_with(goral_allocator allocator) {
    world w;
    bool whole = try_open_world(&w, allocator) && try_add_text(w.assets, "saved.json", "{}") &&
                 try_add_text(w.assets, "a.json",
                              "{'goral': 1, 'objects': [{'name': 'a', 'id': 'a', "
                              "'children': [{'behaviours': {'guard': {'target': 'a'}}}]}]}");
    if (whole) {
        goral_object_desc desc = {.name = "mine", .id = "own"};
        whole = goral_scene_place(w.scene, w.assets, "a.json", &desc, NULL).index;
        assert_int_equal(goral_object_count(w.scene), whole ? 2 : 0);
    }
    whole = whole && goral_scene_save(w.scene, w.assets, "saved.json", NULL);
    close_world(&w);
    return whole;
}

TEST(running_out_of_memory_leaves_no_half_of_one) {
    refuse_each_allocation(place_and_save_with);
}

int main(void) {
    cap_memory();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_copy_of_a_prefab_refers_to_its_own_parts),
        cmocka_unit_test(overrides_change_add_and_remove_and_are_saved_as_they_were),
        cmocka_unit_test(an_override_whose_object_is_gone_is_a_warning_and_survives_a_save),
        cmocka_unit_test(a_prefab_warns_once_however_often_it_is_placed),
        cmocka_unit_test(a_part_taken_out_of_a_prefab_is_not_mistaken_for_another_copy),
        cmocka_unit_test(any_run_of_edits_to_prefabs_survives_a_save),
        cmocka_unit_test(a_wrong_prefab_is_refused_with_the_way_to_it),
        cmocka_unit_test(prefabs_that_multiply_without_end_are_refused_before_any_is_made),
        cmocka_unit_test(a_prefab_of_one_object_is_that_object),
        cmocka_unit_test(keys_beside_such_a_prefab_change_it_and_it_may_be_a_prefab_in_turn),
        cmocka_unit_test(such_a_prefab_sees_none_of_its_neighbours),
        cmocka_unit_test(an_override_of_the_object_itself_says_where_its_keys_go),
        cmocka_unit_test(running_out_of_memory_leaves_no_half_of_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
