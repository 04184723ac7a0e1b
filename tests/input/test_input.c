#include "input/binding.h"
#include "support/stage.h"

TEST(a_tap_between_steps_is_kept_until_a_step_has_seen_it) {
    goral_input input = {0};
    goral_key_set(&input, GORAL_KEY_SPACE, true);
    goral_key_set(&input, GORAL_KEY_SPACE, false);
    assert_true(goral_key_pressed(&input, GORAL_KEY_SPACE));
    assert_true(goral_key_released(&input, GORAL_KEY_SPACE));
    assert_false(goral_key_down(&input, GORAL_KEY_SPACE));
    goral_input_consume(&input);
    assert_memory_equal(&input, &(goral_input){0}, sizeof input);
}

TEST(a_held_key_is_pressed_once) {
    goral_input input = {0};
    goral_key_set(&input, GORAL_KEY_RIGHT_SUPER, true);
    goral_mouse_set(&input, GORAL_MOUSE_RIGHT, true);
    assert_true(goral_mouse_pressed(&input, GORAL_MOUSE_RIGHT));
    goral_input_consume(&input);
    goral_key_set(&input, GORAL_KEY_RIGHT_SUPER, true);
    assert_false(goral_key_pressed(&input, GORAL_KEY_RIGHT_SUPER));
    for (int key = 0; key < 600; key++)
        assert_int_equal(goral_key_down(&input, (goral_key)key), key == GORAL_KEY_RIGHT_SUPER);
    assert_true(goral_mouse_down(&input, GORAL_MOUSE_RIGHT));
}

TEST(a_stick_is_down_from_half_way) {
    goral_input input = {0};
    goral_pad_set(&input, 1, GORAL_PAD_LEFT_STICK_UP, 0.4f);
    assert_false(goral_pad_down(&input, 1, GORAL_PAD_LEFT_STICK_UP));
    assert_near(goral_pad_value(&input, 1, GORAL_PAD_LEFT_STICK_UP), 0.4f, 0);
    goral_pad_set(&input, 1, GORAL_PAD_LEFT_STICK_UP, 7);
    assert_true(goral_pad_pressed(&input, 1, GORAL_PAD_LEFT_STICK_UP));
    assert_near(goral_pad_value(&input, 1, GORAL_PAD_LEFT_STICK_UP), 1, 0);
    assert_false(goral_pad_down(&input, 0, GORAL_PAD_LEFT_STICK_UP));
    assert_false(goral_pad_down(&input, GORAL_MAX_PADS, GORAL_PAD_LEFT_STICK_UP));
}

TEST(an_action_joins_its_keys_and_pads) {
    goral_scene *scene = new_scene();
    const goral_binding bindings[] = {
        {"move", .key = GORAL_KEY_LEFT, .negative = true},
        {"move", .key = GORAL_KEY_RIGHT},
        {"move", .button = GORAL_PAD_LEFT_STICK_RIGHT},
        {"jump", .key = GORAL_KEY_SPACE},
        {"jump", .mouse = GORAL_MOUSE_LEFT},
    };
    assert_true(goral_scene_bind(scene, bindings, COUNT_OF(bindings)));
    goral_input input = {0};
    goral_pad_set(&input, 0, GORAL_PAD_LEFT_STICK_RIGHT, 0.25f);
    assert_near(goral_scene_action(scene, &input, "move").value, 0.25, 0);
    goral_key_set(&input, GORAL_KEY_LEFT, true);
    assert_near(goral_scene_action(scene, &input, "move").value, -0.75, 0);

    goral_key_set(&input, GORAL_KEY_SPACE, true);
    goral_mouse_set(&input, GORAL_MOUSE_LEFT, true);
    assert_true(goral_scene_action(scene, &input, "jump").pressed);
    goral_key_set(&input, GORAL_KEY_SPACE, false);
    assert_false(goral_scene_action(scene, &input, "jump").released);
    goral_mouse_set(&input, GORAL_MOUSE_LEFT, false);
    assert_true(goral_scene_action(scene, &input, "jump").released);

    assert_false(goral_scene_action(scene, &input, "jmup").pressed);
    assert_scene_error(scene, "the nearest is \"jump\"");
    goral_scene_destroy(scene);
}

TEST(binding_an_action_again_replaces_it_alone_or_not_at_all) {
    goral_scene *scene = new_scene();
    goral_input input = {0};
    goral_key_set(&input, GORAL_KEY_A, true);
    goral_scene_bind(
        scene, (goral_binding[]){{"one", .key = GORAL_KEY_A}, {"two", .key = GORAL_KEY_A}}, 2);
    assert_false(goral_scene_bind(
        scene, (goral_binding[]){{"one", .key = GORAL_KEY_B}, {"two", .key = (goral_key)2}}, 2));
    assert_true(goral_scene_action(scene, &input, "one").down);
    assert_true(goral_scene_bind(scene, &(goral_binding){"one", .key = GORAL_KEY_B}, 1));
    assert_false(goral_scene_action(scene, &input, "one").down);
    assert_true(goral_scene_action(scene, &input, "two").down);
    goral_scene_destroy(scene);
}

TEST(every_control_has_a_name_that_reads_back) {
    int named = 0;
    for (int code = 1; code < 3 * 256; code++) {
        goral_binding binding = {.action = "a", .negative = code % 2};
        if (code < 256)
            binding.key = (goral_key)code;
        else if (code < 512)
            binding.mouse = (goral_mouse_button)(code - 255);
        else
            binding = (goral_binding){"a", .button = (goral_pad_button)(code - 511),
                                      .pad = code % GORAL_MAX_PADS};
        if (!gr_binding_check(&binding, NULL))
            continue;
        goral_binding read;
        assert_true(gr_binding_parse(gr_binding_print(&binding).text, &read, NULL));
        assert_true(read.key == binding.key && read.mouse == binding.mouse &&
                    read.button == binding.button);
        assert_true(read.pad == binding.pad && read.negative == binding.negative);
        named++;
    }
    assert_int_equal(named, 127 + GORAL_MOUSE_FORWARD + GORAL_PAD_RIGHT_STICK_RIGHT);
    assert_string_equal(gr_binding_print(&(goral_binding){.key = GORAL_KEY_UP}).text, "up");
    assert_string_equal(
        gr_binding_print(&(goral_binding){.button = GORAL_PAD_RIGHT_STICK_RIGHT, .pad = 1}).text,
        "pad2_right_stick_right");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tap_between_steps_is_kept_until_a_step_has_seen_it),
        cmocka_unit_test(a_held_key_is_pressed_once),
        cmocka_unit_test(a_stick_is_down_from_half_way),
        cmocka_unit_test(an_action_joins_its_keys_and_pads),
        cmocka_unit_test(binding_an_action_again_replaces_it_alone_or_not_at_all),
        cmocka_unit_test(every_control_has_a_name_that_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
