#include "assets/loading.h"

TEST(any_inputs_are_read_as_they_were_saved) {
    test_random random = {4};
    goral_assets *assets = new_assets(NULL);
    goral_recording *recording = goral_recording_create(NULL, NULL);
    static goral_input inputs[40];
    for (size_t i = 1; i < COUNT_OF(inputs); i++) {
        goral_input *input = &inputs[i];
        *input = inputs[i - 1];
        goral_input_consume(input);
        goral_key_set(input, (goral_key)random_below(&random, 256), random_below(&random, 3));
        goral_mouse_set(input, (goral_mouse_button)(1 + random_below(&random, 5)),
                        random_below(&random, 2));
        goral_pad_set(input, (int32_t)random_below(&random, 4),
                      (goral_pad_button)(1 + random_below(&random, 24)),
                      random_between(&random, 0, 1));
        input->pads[i % 4].connected = i % 3;
        input->mouse = (goral_vec2){random_between(&random, -9, 2000), 1e-20f};
        input->wheel.y = input->view_density = random_between(&random, 0, 2);
    }
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        assert_true(goral_recording_add(recording, &inputs[i], 2, NULL) &&
                    goral_recording_add(recording, &inputs[i], 1, NULL));
    add_text(assets, "run.json", "{}");
    assert_true(goral_recording_save(recording, assets, "run.json", NULL));
    goral_recording *loaded = goral_recording_load(assets, "run.json", NULL);
    assert_int_equal(goral_recording_length(loaded), 3 * COUNT_OF(inputs));
    for (int32_t step = 0; step < goral_recording_length(loaded); step++) {
        const goral_input *got = goral_recording_input(loaded, step), *wanted = &inputs[step / 3];
        assert_memory_equal(got, wanted, offsetof(goral_input, pads));
        for (int pad = 0; pad < GORAL_MAX_PADS; pad++) {
            assert_int_equal(got->pads[pad].connected, wanted->pads[pad].connected);
            assert_memory_equal(&got->pads[pad].buttons, &wanted->pads[pad].buttons,
                                sizeof(goral_pad) - offsetof(goral_pad, buttons));
        }
    }
    assert_null(goral_recording_input(loaded, 3 * COUNT_OF(inputs)));
    goral_recording_destroy(loaded);
    goral_recording_destroy(recording);
    goral_assets_destroy(assets);
}

TEST(one_can_be_written_by_hand_and_a_mistake_is_named) {
    goral_assets *assets = new_assets(NULL);
    add_text(assets, "a.json",
             "\xEF\xBB\xBF{'goral_recording': 1,\r\n'inputs': [{'steps': 60}, {'down': ['w', "
             "'pad2_a']}]}");
    goral_recording *recording = goral_recording_load(assets, "a.json", NULL);
    assert_int_equal(goral_recording_length(recording), 61);
    assert_false(goral_key_down(goral_recording_input(recording, 59), GORAL_KEY_W));
    assert_true(goral_key_down(goral_recording_input(recording, 60), GORAL_KEY_W));
    assert_true(goral_pad_down(goral_recording_input(recording, 60), 1, GORAL_PAD_A));
    goral_recording_destroy(recording);
    const char *cases[][2] = {
        {"{'goral': 1}", "not a recording"},
        {"{'goral_recording': 2}", "version 2"},
        {"{'goral_recording': 1, 'inputs': [{'down': ['spaec']}]}", "inputs[0].down[0]"},
        {"{'goral_recording': 1, 'inputs': [{'values': [['w', 1]]}]}", "only a pad's"},
        {"{'goral_recording': 1, 'inputs': [{'steps': 2147483647}, {}]}", "inputs[1]"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        goral_error error;
        add_text(assets, "b.json", cases[i][0]);
        assert_null(goral_recording_load(assets, "b.json", &error));
        assert_contains(error.message, cases[i][1]);
    }
    goral_assets_destroy(assets);
}

static bool load_and_save(goral_allocator allocator) {
    goral_assets *assets = goral_assets_create(&(goral_assets_desc){.allocator = allocator}, NULL);
    goral_error error = {.code = GORAL_ERROR_MEMORY};
    goral_recording *recording =
        assets && try_add_text(assets, "a", "{'goral_recording': 1, 'inputs': [{}, {'pads': [0]}]}")
            ? goral_recording_load(assets, "a", &error)
            : NULL;
    bool saved = recording && goral_recording_save(recording, assets, "a", &error);
    assert_int_equal(error.code, GORAL_ERROR_MEMORY);
    goral_recording_destroy(recording);
    goral_assets_destroy(assets);
    return saved;
}

TEST(running_out_of_memory_is_an_error) {
    refuse_each_allocation(load_and_save);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_inputs_are_read_as_they_were_saved),
        cmocka_unit_test(one_can_be_written_by_hand_and_a_mistake_is_named),
        cmocka_unit_test(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
