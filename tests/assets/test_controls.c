// The player's own controls, which outlast levels and saved games.
#include "assets/scene_files.h"

#define LEVEL "{'goral': 1, 'actions': {'jump': ['space', 'pad_a'], 'move': ['-a', 'd']}}"

static const goral_binding jump_by_j = {"jump", .key = GORAL_KEY_J};

static bool jumps_by(goral_scene *scene, goral_key key) {
    goral_input input = {0};
    goral_key_set(&input, key, true);
    return goral_scene_action(scene, &input, "jump").pressed;
}

TEST(no_level_or_saved_game_changes_them_or_holds_them) {
    world w;
    open_world(&w);
    assert_true(goral_scene_rebind(w.scene, &jump_by_j, 1));
    load_scene(&w, LEVEL);
    assert_true(jumps_by(w.scene, GORAL_KEY_J));
    assert_false(jumps_by(w.scene, GORAL_KEY_SPACE));
    assert_saves_as(&w, LEVEL);
    goral_scene_reset_bindings(w.scene, "move");
    assert_true(jumps_by(w.scene, GORAL_KEY_J));
    goral_scene_reset_bindings(w.scene, "jump");
    assert_false(jumps_by(w.scene, GORAL_KEY_J));
    assert_true(jumps_by(w.scene, GORAL_KEY_SPACE));
    close_world(&w);
}

TEST(a_menu_lists_those_in_force) {
    world w;
    open_world(&w);
    load_scene(&w, LEVEL);
    goral_binding found[2] = {0};
    assert_int_equal(goral_scene_bindings(w.scene, NULL, found, 1), 4);
    assert_null(found[1].action);
    assert_true(goral_scene_rebind(w.scene, &jump_by_j, 1));
    assert_int_equal(goral_scene_bindings(w.scene, NULL, NULL, 0), 3);
    assert_int_equal(goral_scene_bindings(w.scene, "jump", found, 2), 1);
    assert_int_equal(found[0].key, GORAL_KEY_J);
    assert_true(goral_scene_rebind(w.scene, &(goral_binding){.action = "move"}, 1));
    assert_int_equal(goral_scene_bindings(w.scene, "move", found, 2), 1);
    assert_int_equal(goral_binding_name(found, NULL, 0), 0);
    goral_scene_reset_bindings(w.scene, NULL);
    assert_int_equal(goral_scene_bindings(w.scene, "move", found, 2), 2);
    assert_true(found[0].negative);
    close_world(&w);
}

TEST(a_press_gives_a_binding_its_control_and_that_has_a_name) {
    goral_input input = {0};
    goral_binding b = {"move", GORAL_KEY_A, .negative = true};
    char name[32];
    goral_key_set(&input, GORAL_KEY_ENTER, true);
    goral_input_consume(&input);
    assert_false(goral_binding_take_press(&b, &input));
    assert_int_equal(b.key, GORAL_KEY_A);

    input.pads[1].connected = true;
    goral_pad_set(&input, 1, GORAL_PAD_RIGHT_STICK_RIGHT, 0.8f);
    assert_true(goral_binding_take_press(&b, &input));
    assert_int_equal(goral_binding_name(&b, name, sizeof name), 22);
    assert_string_equal(name, "pad2_right_stick_right");
    goral_mouse_set(&input, GORAL_MOUSE_BACK, true);
    assert_true(goral_binding_take_press(&b, &input));
    goral_binding_name(&b, name, sizeof name);
    assert_string_equal(name, "mouse_back");
    goral_key_set(&input, GORAL_KEY_RIGHT_SUPER, true);
    assert_true(goral_binding_take_press(&b, &input));
    assert_int_equal(goral_binding_name(&b, name, 6), 11);
    assert_string_equal(name, "right");
    assert_string_equal(b.action, "move");
    assert_true(b.negative);

    goral_key_set(&input, GORAL_KEY_HANGUL, true);
    assert_true(goral_binding_take_press(&b, &input));
    goral_binding_name(&b, name, sizeof name);
    assert_string_equal(name, "hangul");
    assert_int_equal(goral_binding_name(&(goral_binding){0}, name, sizeof name), 0);
    assert_int_equal(goral_binding_name(&(goral_binding){.key = (goral_key)999}, NULL, 0), 0);
}

TEST(their_file_holds_only_them_and_replaces_them_all) {
    world w;
    open_world(&w);
    load_scene(&w, LEVEL);
    add_text(w.assets, "keys.json", "{}");
    assert_true(goral_scene_rebind(w.scene, &jump_by_j, 1));
    assert_true(goral_controls_save(w.scene, w.assets, "keys.json", NULL));

    const goral_binding others[] = {{"jump", .key = GORAL_KEY_K}, {"move", .key = GORAL_KEY_L}};
    assert_true(goral_scene_rebind(w.scene, others, 2));
    load_scene(&w, "{'goral': 1, 'actions': {'move': ['w', 's', 'x']}}");
    assert_true(goral_controls_load(w.scene, w.assets, "keys.json", NULL));
    assert_true(jumps_by(w.scene, GORAL_KEY_J));
    assert_int_equal(goral_scene_bindings(w.scene, "move", NULL, 0), 3);
    close_world(&w);
}

TEST(a_wrong_file_leaves_them_as_they_were) {
    const char *const cases[][2] = {
        {"{'goral': 1, 'actions': {'jump': ['k'], 'move': ['spcae']}}", "actions.move[0]"},
        {"{'goral': 1, 'actions': []}", "actions"},
        {"{'goral': 2}", "version 2"},
        {"{'goral': 1, 'actions': {", "keys.json:1"}};
    world w;
    open_world(&w);
    assert_true(goral_scene_rebind(w.scene, &jump_by_j, 1));
    goral_error error;
    assert_false(goral_controls_load(w.scene, w.assets, "keys.json", &error));
    assert_int_equal(error.code, GORAL_ERROR_NOT_FOUND);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        add_text(w.assets, "keys.json", cases[i][0]);
        assert_false(goral_controls_load(w.scene, w.assets, "keys.json", &error));
        assert_contains(error.message, cases[i][1]);
        assert_true(jumps_by(w.scene, GORAL_KEY_J));
    }
    close_world(&w);
}

static bool load_and_save_with(goral_allocator allocator) {
    world w;
    bool whole = try_open_world(&w, allocator) && try_add_text(w.assets, "keys.json", LEVEL) &&
                 goral_scene_rebind(w.scene, &jump_by_j, 1);
    if (whole) {
        whole = goral_controls_load(w.scene, w.assets, "keys.json", NULL);
        assert_int_equal(goral_scene_bindings(w.scene, NULL, NULL, 0), whole ? 4 : 1);
    }
    whole = whole && goral_controls_save(w.scene, w.assets, "keys.json", NULL);
    close_world(&w);
    return whole;
}

TEST(running_out_of_memory_leaks_nothing_and_changes_none) {
    refuse_each_allocation(load_and_save_with);
}

TEST(a_misspelt_key_in_their_file_is_a_warning) {
    world w;
    open_world(&w);
    add_text(w.assets, "keys.json", "{'goral': 1, 'action': {}}");
    assert_true(goral_controls_load(w.scene, w.assets, "keys.json", NULL));
    assert_contains(w.log.text, "keys.json: action: a file of controls has only");
    close_world(&w);
}

TEST(a_saved_game_gives_only_the_actions_that_the_running_game_lacks) {
    world w;
    open_world(&w);
    assert_true(goral_scene_bind(w.scene, &jump_by_j, 1));
    add_text(w.assets, "user:1.json", LEVEL);
    assert_true(goral_scene_load(w.scene, w.assets, "user:1.json", NULL));
    assert_true(jumps_by(w.scene, GORAL_KEY_J) && !jumps_by(w.scene, GORAL_KEY_SPACE));
    assert_int_equal(goral_scene_bindings(w.scene, "move", NULL, 0), 2);
    close_world(&w);
}

static void rise_on_jump(const goral_step *step) {
    goral_vec3 at = goral_object_position(step->scene, step->self);
    at.y += goral_scene_action(step->scene, step->input, "jump").down ? 1.0f : 0.0f;
    goral_object_set_position(step->scene, step->self, at);
}

TEST(a_rewind_runs_the_past_by_the_old_controls_and_leaves_the_new) {
    world w;
    open_world(&w);
    load_scene(&w, LEVEL);
    goral_object hero = new_object(w.scene, "hero", no_object);
    goral_behaviour_add(w.scene, hero, &(goral_behaviour_desc){.update = rise_on_jump});
    assert_true(goral_scene_keep_history(w.scene, NULL));
    goral_input input = {0};
    goral_key_set(&input, GORAL_KEY_SPACE, true);
    for (int i = 0; i < 18; i++)
        assert_true(goral_scene_step(w.scene, &input));
    assert_true(goral_scene_rebind(w.scene, &jump_by_j, 1));
    for (int i = 0; i < 8; i++)
        assert_true(goral_scene_step(w.scene, &input));
    for (int moment = 25; moment >= 15; moment--) {
        assert_true(goral_scene_seek(w.scene, moment));
        assert_near(goral_object_position(w.scene, hero).y, moment < 18 ? moment : 18, 0);
    }
    assert_true(goral_scene_step(w.scene, &input));
    assert_near(goral_object_position(w.scene, hero).y, 15, 0);
    assert_true(jumps_by(w.scene, GORAL_KEY_J));

    load_scene(&w, LEVEL);
    assert_int_equal(goral_scene_history(w.scene).first, 16);
    close_world(&w);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_level_or_saved_game_changes_them_or_holds_them),
        cmocka_unit_test(a_menu_lists_those_in_force),
        cmocka_unit_test(a_press_gives_a_binding_its_control_and_that_has_a_name),
        cmocka_unit_test(their_file_holds_only_them_and_replaces_them_all),
        cmocka_unit_test(a_wrong_file_leaves_them_as_they_were),
        cmocka_unit_test(running_out_of_memory_leaks_nothing_and_changes_none),
        cmocka_unit_test(a_misspelt_key_in_their_file_is_a_warning),
        cmocka_unit_test(a_saved_game_gives_only_the_actions_that_the_running_game_lacks),
        cmocka_unit_test(a_rewind_runs_the_past_by_the_old_controls_and_leaves_the_new),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
