#include "assets/scene_files.h"

#include <stdio.h>

static const char everything[] =
    "{'goral': 1, 'background': [0.1, 0.2, 0.3], 'camera': 'second', 'pixels_per_unit': 16,"
    " 'actions': {'move': ['-left', 'pad2_left_stick_right'], 'rest': []},"
    " 'objects': ["
    "  {'name': 'eye', 'position': [0, 1.5, 5], 'rotation': [-12.5, 180, 270], 'camera': {'fov': "
    "45, 'near': 0.5, 'far': 90}},"
    "  {'id': 'second', 'scale': 2, 'camera': {'ortho_height': 9}},"
    "  {'name': '경비원 \\\"%s\\\"', 'scale': [1, -1, 1], 'components': {'health': {'points': -3}},"
    "   'behaviours': {'guard': {'speed': 0, 'sight': 33.3, 'patience': 0.30000000000000004, "
    "'lives': 3, 'mood': 'cross', 'awake': true,"
    "     'post': [1e-20, 100], 'home': [1, 2, 3], 'facing': [0.1, 0.2, 0.3, 0.4], 'coat': "
    "'#12abef80', 'rounds': 7, 'limit': 0,"
    "     'target': 'house/door#1', 'greeting': null, 'armour': {'source': 'art/hero.png', 'grid': "
    "[8, "
    "4]}, 'badge': 'art/mask.png', 'route': [[0, 0, 1], [2, 0, 1]]}}},"
    "  {'name': 'house', 'children': [{'name': 'door', 'sprite': {'file': 'art/hero.json'}},"
    "    {'name': 'door', 'sprite': {'file': 'art/hero.json', 'clip': 'run', 'loop': false, "
    "'speed': -0.5, 'time': 0.25, 'paused': true,"
    "      'queue': [{'clip': 'idle', 'loop': 2}, {'clip': 'run'}], 'layer': -2, 'order': 9, "
    "'flip_x': true, 'flip_y': true, 'hidden': true, 'tint': '#ff8000',"
    "      'pivot': [0.5, 1], 'pixels_per_unit': 8, 'filter': 'linear', 'blend': 'multiply', "
    "'color_key': '#ff00ff', 'mask': 'art/mask.png'}},"
    "    {'sprite': {'file': 'art/hero.json', 'frame': 0}}]}]}";

TEST(every_key_reaches_its_field_in_the_units_of_c) {
    world w;
    open_world(&w);
    load_scene(&w, everything);
    assert_int_equal(w.log.count, 0);
    assert_string_equal(outline(w.scene), "eye  경비원 \"%s\" house(door door )");
    assert_object(goral_scene_camera(w.scene), goral_object_find(w.scene, "second"));
    goral_camera_desc camera;
    assert_true(goral_camera_describe(w.scene, goral_object_find(w.scene, "eye"), &camera));
    assert_near(camera.fov, GORAL_PI / 4, 1e-7);

    const guard *g = guard_of(&w, "#2");
    assert_true(g->speed == 0 && g->lives == 3 && g->mood == 1 && g->awake && g->rounds == 7 &&
                g->limit.set && !g->greeting);
    assert_near(g->coat.g, 0xAB / 255.0, 1e-7);
    assert_int_equal(goral_sheet_frame_count(g->armour), 2);
    assert_int_equal(g->route_count, 2);
    assert_vec3(g->route[1], 2, 0, 1, 0);
    goral_sprite_state door = goral_sprite_get_state(w.scene, g->target);
    assert_true(door.clip == 1 && door.frame == 3 && door.paused && door.queued == 2 &&
                door.speed == -0.5f);
    assert_int_equal(goral_sprite_get_look(w.scene, g->target).blend, GORAL_BLEND_MULTIPLY);

    goral_input input = {0};
    goral_key_set(&input, GORAL_KEY_LEFT, true);
    assert_near(goral_scene_action(w.scene, &input, "move").value, -1, 0);
    close_world(&w);
}

TEST(angles_turn_about_x_then_y_then_z) {
    world w;
    open_world(&w);
    load_scene(&w, "{'goral': 1, 'objects': [{'rotation': [90, 0, 90], 'position': [1, 2], "
                   "'children': [{'name': 'tip', 'position': [1, 2, 3]}]}]}");
    assert_vec3(goral_object_world_position(w.scene, goral_object_find(w.scene, "tip")), 4, 3, 2,
                1e-5);
    close_world(&w);
}

TEST(a_save_gives_back_what_was_written) {
    world w;
    open_world(&w);
    load_scene(&w, everything);
    assert_saves_as(&w, everything);
    load_scene(&w, "{'goral': 1, 'objects': [{'name': 'a', 'position': [0.1, 100, -2.5], 'sprite': "
                   "{'file': 'art\\\\hero.json'}}]}");
    assert_string_equal(saved_text(&w, "saves/one.json"),
                        "{\n  \"goral\": 1,\n  \"actions\": {\"move\": [\"-left\", "
                        "\"pad2_left_stick_right\"], \"rest\": []},\n"
                        "  \"objects\": [{\"name\": \"a\", \"position\": [0.1, 100, -2.5], "
                        "\"sprite\": {\"file\": \"../art/hero.json\"}}]\n}\n");
    close_world(&w);
}

static float any_float(test_random *random) {
    return ldexpf(random_between(random, -1, 1), (int)random_below(random, 60) - 30);
}

static void stir(world *w, goral_object object, test_random *random) {
    float f[12];
    for (size_t i = 0; i < COUNT_OF(f); i++)
        f[i] = any_float(random);
    goral_object_set_position(w->scene, object, (goral_vec3){f[0], f[1], f[2]});
    goral_object_set_rotation(w->scene, object, (goral_quat){f[3], f[4], f[5], f[6]});
    goral_component_add(w->scene, object, goral_type_find(w->scene, "guard"),
                        &(guard){.sight = f[7],
                                 .patience = (double)f[8] / 3,
                                 .coat = {fabsf(f[9] / 2e9f), 0, 1, 1}});
    goral_sprite_add(
        w->scene, object,
        &(goral_sprite_desc){.sheet = must_load(w->assets, "art/hero.json"),
                             .clip = random_below(random, 2) ? "run" : "idle",
                             .repeat = (goral_repeat)random_below(random, 8) - 2,
                             .speed = GORAL_SET((float)random_below(random, 17) / 4 - 2)});
    if (random_below(random, 2))
        goral_sprite_queue(w->scene, object, "idle", (goral_repeat)random_below(random, 4) - 2);
    run_steps(w->scene, (int)random_below(random, 3));
}

static void assert_same_object(const world *a, goral_object in_a, const world *b,
                               goral_object in_b) {
    goral_mat4 left = goral_object_world_matrix(a->scene, in_a);
    goral_mat4 right = goral_object_world_matrix(b->scene, in_b);
    for (int i = 0; i < 16; i++)
        assert_near(left.m[i], right.m[i], 0);
    const guard *g = goral_component_get(a->scene, in_a, goral_type_find(a->scene, "guard"));
    const guard *h = goral_component_get(b->scene, in_b, goral_type_find(b->scene, "guard"));
    assert_true(g->sight == h->sight && g->patience == h->patience && g->coat.r == h->coat.r);
    goral_sprite_state s = goral_sprite_get_state(a->scene, in_a);
    goral_sprite_state t = goral_sprite_get_state(b->scene, in_b);
    assert_true(s.frame == t.frame && s.clip == t.clip && s.time == t.time &&
                s.finished == t.finished && s.queued == t.queued);
}

TEST(a_scene_saved_in_mid_play_goes_on_as_it_would_have) {
    world played;
    world loaded;
    open_world(&played);
    open_world(&loaded);
    test_random random = {7};
    for (int i = 0; i < 200; i++)
        stir(&played, new_object(played.scene, NULL, no_object), &random);
    load_scene(&loaded, saved_text(&played, "level.json"));
    for (int step = 0; step < 60; step++) {
        goral_object b = goral_object_first_child(loaded.scene, no_object);
        for (goral_object a = goral_object_first_child(played.scene, no_object); a.index;
             a = goral_object_next_sibling(played.scene, a)) {
            assert_same_object(&played, a, &loaded, b);
            b = goral_object_next_sibling(loaded.scene, b);
        }
        run_steps(played.scene, 1);
        run_steps(loaded.scene, 1);
        assert_int_equal(goral_scene_events(loaded.scene).count,
                         goral_scene_events(played.scene).count);
    }
    close_world(&played);
    close_world(&loaded);
}

TEST(an_unknown_key_is_a_warning_and_survives_a_save) {
    const char *text = "{'goral': 1, 'backgrund': null, 'objects': [{'postion': [1.0, 2], "
                       "'behaviours': {'gaurd': {'a': {}}, 'guard': {'sped': 1}},"
                       " 'sprite': {'file': 'art/hero.json', 'flip': true, 'queue': [{'clip': "
                       "'run', 'lop': 1}]}}]}";
    world w;
    open_world(&w);
    load_scene(&w, text);
    assert_int_equal(w.log.count, 6);
    assert_contains(w.log.text,
                    "level.json: backgrund: unknown key; the nearest is \"background\"");
    assert_contains(w.log.text,
                    "level.json: objects[0].postion: unknown key; the nearest is \"position\"");
    assert_contains(w.log.text, "objects[0].behaviours.gaurd: nothing of this name is registered; "
                                "the nearest is \"guard\"");
    assert_saves_as(&w, text);

    goral_object object = goral_object_first_child(w.scene, no_object);
    goral_sprite_remove(w.scene, object);
    goral_component_remove(w.scene, object, goral_type_find(w.scene, "guard"));
    assert_saves_as(&w, "{'goral': 1, 'backgrund': null, 'objects': [{'postion': [1.0, 2], "
                        "'behaviours': {'gaurd': {'a': {}}}}]}");
    close_world(&w);
}

TEST(a_wrong_file_names_its_place_and_leaves_the_scene_as_it_was) {
    const char *const cases[][2] = {
        {"{'name': 'a',}", "level.json:1:"},
        {"{'position': [1, 'a', 3]}", "objects[1].position[1]: it must be a number"},
        {"{'position': [1e39, 0, 0]}", "objects[1].position[0]"},
        {"{'rotation': 90}", "3 angles"},
        {"7", "objects[1]: it must be an object"},
        {"{'sprite': {}}", "objects[1].sprite: a sprite needs a sheet"},
        {"{'sprite': {'file': 'gone.png'}}", "objects[1].sprite.file: gone.png"},
        {"{'sprite': {'file': 'art/hero.json', 'clip': 'fly'}}", "the sheet has \"idle\", \"run\""},
        {"{'sprite': {'file': 'art/hero.json', 'blend': 'add'}}", "\"additive\""},
        {"{'sprite': {'file': 'art/hero.json', 'tint': '#12345'}}", "tint: a colour is"},
        {"{'sprite': {'file': 'art/hero.json', 'loop': 0}}", "loop: it is 0"},
        {"{'camera': {'fov': 200}}", "200 degrees"},
        {"{'components': {'guard': {}}}", "it belongs under \"behaviours\""},
        {"{'behaviours': {'guard': {'target': 'frist'}}}",
         "guard.target: no object has the id, path or name \"frist\"; the nearest name is "
         "\"first\""},
        {"{'behaviours': {'guard': {'target': 'house'}}}", "no object has"},
    };
    world w;
    open_world(&w);
    load_scene(&w, everything);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[256];
        (void)snprintf(text, sizeof text,
                       "{'goral': 1, 'background': '#ffffff', 'objects': [{'name': 'first'}, %s]}",
                       cases[i][0]);
        assert_load_refused(&w, text, cases[i][1]);
    }
    assert_load_refused(&w, "{'goral': 2}", "version 2");
    assert_load_refused(&w, "image 2x2", "it is not JSON");
    assert_load_refused(&w, "{'goral': 1 // one\n}", "JSON has no comments");
    assert_load_refused(&w, "{'goral': 1, 'a': 'art\\hero.png'}", "in a path, write /");
    assert_load_refused(&w, "{'goral': 1, 'background': [255, 0, 0]}", "run from 0 to 1");
    assert_load_refused(&w, "{'objects': []}", "no \"goral\" key");
    assert_load_refused(&w, "{'goral': 1, 'actions': {'move': ['spce']}}",
                        "actions.move[0]: no control is named \"spce\"; the nearest is \"space\"");
    assert_load_refused(&w, "{'goral': 1, 'camera': 'a', 'objects': [{'name': 'a'}]}",
                        "has no camera");
    assert_saves_as(&w, everything);
    close_world(&w);
}

TEST(the_deepest_hierarchy_loads_and_a_deeper_one_is_refused) {
    world w;
    open_world(&w);
    for (int depth = 256; depth <= 257; depth++) {
        static char text[8192];
        char *end = text + sprintf(text, "{'goral': 1, 'objects': [");
        for (int i = 0; i < depth; i++)
            end += sprintf(end, "{'children': [");
        for (int i = 0; i <= depth; i++)
            end += sprintf(end, "]}");
        if (depth == 256)
            load_scene(&w, text);
        else
            assert_load_refused(&w, text, "256 objects deep");
    }
    assert_int_equal(goral_object_count(w.scene), 256);
    close_world(&w);
}

static void assert_save_refused(world *w, const char *part) {
    goral_error error;
    assert_false(goral_scene_save(w->scene, w->assets, "saved.json", &error));
    assert_contains(error.message, part);
}

TEST(a_save_fails_rather_than_leave_anything_out) {
    world w;
    open_world(&w);
    goral_object object = new_object(w.scene, "made", no_object);
    goral_sheet *sheet = new_sheet(NULL, 0);
    goral_sprite_add(w.scene, object, &(goral_sprite_desc){.sheet = sheet});
    assert_save_refused(&w,
                        "saved.json: object \"made\": sprite: file: the sheet has no path or name");
    goral_assets_add_sheet(w.assets, "tiles", sheet, NULL);
    goral_sheet_release(sheet);
    assert_saves_as(&w, "{'goral': 1, 'objects': [{'name': 'made', 'sprite': {'file': 'tiles'}}]}");

    goral_component_add(w.scene, object, goral_type_find(w.scene, "guard"), &(guard){.speed = NAN});
    assert_save_refused(&w, "guard: speed: the number is not finite");
    guard_of(&w, "made")->speed = 1;
    goral_type bare = goral_component_register(w.scene, &(goral_component_desc){"bare", .size = 4});
    goral_component_add(w.scene, object, bare, NULL);
    assert_save_refused(&w, "\"bare\" has data but no field table");
    goral_component_remove(w.scene, object, bare);
    goral_behaviour_add(w.scene, object, NULL);
    assert_save_refused(&w, "a behaviour with no name");
    goral_object_set_name(w.scene, object, "\xFF");
    assert_save_refused(&w, "not UTF-8");
    close_world(&w);
}

static void go_next(const goral_step *step) {
    assert_true(goral_scene_load(step->scene, step->context, "next.json", NULL));
}

TEST(a_behaviour_can_change_level) {
    world w;
    open_world(&w);
    goral_behaviour_register(
        w.scene, &(goral_behaviour_desc){"exit", .update = go_next, .context = w.assets});
    add_text(
        w.assets, "next.json",
        "{'goral': 1, 'objects': [{'name': 'cave', 'behaviours': {'guard': {'target': 'cave'}}}]}");
    load_scene(&w, "{'goral': 1, 'pixels_per_unit': 4, 'objects': [{'name': 'cave', 'behaviours': "
                   "{'exit': {}}}, {'behaviours': {'exit': {}}}]}");
    run_steps(w.scene, 2);
    assert_saves_as(
        &w,
        "{'goral': 1, 'objects': [{'name': 'cave', 'behaviours': {'guard': {'target': 'cave'}}}]}");
    close_world(&w);
}

static void save_and_go_next(const goral_step *step) {
    world *w = step->context;
    assert_saves_as(w, "{'goral': 1, 'objects': [{'name': 'old', 'behaviours': {'last': {}}}]}");
    assert_true(goral_scene_load(w->scene, w->assets, "next.json", NULL));
}

TEST(a_behaviour_that_stops_in_a_load_sees_only_its_own_level_and_its_own_load_wins) {
    world w;
    open_world(&w);
    goral_behaviour_register(
        w.scene, &(goral_behaviour_desc){"last", .stop = save_and_go_next, .context = &w});
    add_text(w.assets, "next.json", "{'goral': 1, 'objects': [{'name': 'game over'}]}");
    load_scene(&w, "{'goral': 1, 'objects': [{'name': 'old', 'behaviours': {'last': {}}}]}");
    run_steps(w.scene, 1);
    load_scene(&w, "{'goral': 1, 'objects': [{'camera': {}}, {'camera': {}}]}");
    assert_string_equal(outline(w.scene), "game over");
    assert_int_equal(goral_object_count(w.scene), 1);
    close_world(&w);
}

typedef struct tune {
    float volume;
    goral_repeat repeat;
} tune;

TEST(values_that_look_like_defaults_are_not_lost) {
    const goral_field fields[] = {{GORAL_FIELD(tune, volume, FLOAT)},
                                  {GORAL_FIELD(tune, repeat, REPEAT)}};
    world played;
    world loaded;
    open_world(&played);
    open_world(&loaded);
    goral_object object =
        goral_object_create(played.scene, &(goral_object_desc){.position.x = -0.0f});
    goral_behaviour_add(played.scene, object,
                        &(goral_behaviour_desc){"tune", sizeof(tune), &(tune){99, GORAL_AS_CLIP},
                                                fields, .field_count = 2});
    goral_type type = goral_behaviour_register(
        loaded.scene, &(goral_behaviour_desc){"tune", sizeof(tune), &(tune){20, GORAL_LOOP}, fields,
                                              .field_count = 2});
    load_scene(&loaded, saved_text(&played, "level.json"));
    object = goral_object_first_child(loaded.scene, no_object);
    const tune *got = goral_component_get(loaded.scene, object, type);
    assert_true(got->volume == 99 && got->repeat == GORAL_AS_CLIP);
    assert_true(signbit(goral_object_position(loaded.scene, object).x));
    close_world(&played);
    close_world(&loaded);
}

static bool load_and_save_with(goral_allocator allocator) {
    world w;
    bool whole =
        try_open_world(&w, allocator) && try_add_text(w.assets, "all.json", everything) &&
        try_add_text(w.assets, "level.json",
                     "{'goral': 1, 'x': 1, 'actions': {'a': ['a']}, 'objects': [{'prefab': "
                     "'all.json', 'overrides': {'eye': {'y': 2}, 'second': null}}]}") &&
        goral_scene_load(w.scene, w.assets, "level.json", NULL) &&
        goral_scene_save(w.scene, w.assets, "saved.json", NULL);
    if (w.scene)
        assert_true(goral_object_count(w.scene) == 0 || goral_object_count(w.scene) == 7);
    close_world(&w);
    return whole;
}

TEST(running_out_of_memory_leaks_nothing_and_leaves_no_half_scene) {
    refuse_each_allocation(load_and_save_with);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_reaches_its_field_in_the_units_of_c),
        cmocka_unit_test(angles_turn_about_x_then_y_then_z),
        cmocka_unit_test(a_save_gives_back_what_was_written),
        cmocka_unit_test(a_scene_saved_in_mid_play_goes_on_as_it_would_have),
        cmocka_unit_test(an_unknown_key_is_a_warning_and_survives_a_save),
        cmocka_unit_test(a_wrong_file_names_its_place_and_leaves_the_scene_as_it_was),
        cmocka_unit_test(the_deepest_hierarchy_loads_and_a_deeper_one_is_refused),
        cmocka_unit_test(a_save_fails_rather_than_leave_anything_out),
        cmocka_unit_test(a_behaviour_can_change_level),
        cmocka_unit_test(
            a_behaviour_that_stops_in_a_load_sees_only_its_own_level_and_its_own_load_wins),
        cmocka_unit_test(values_that_look_like_defaults_are_not_lost),
        cmocka_unit_test(running_out_of_memory_leaks_nothing_and_leaves_no_half_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
