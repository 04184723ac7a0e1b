// A file of each of the engine's own formats, as version 1 had it, still opens whole.
#include "keepsakes.h"

#include <jansson.h>
#include <stdio.h>

// All that was stored is in what is saved. That may have more: a key that a later version added.
static void assert_holds(json_t *saved, json_t *stored, const char *where) {
    char inner[256];
    const char *key;
    size_t index;
    json_t *value;
    json_object_foreach (stored, key, value) {
        snprintf(inner, sizeof inner, "%s/%s", where, key);
        assert_holds(json_object_get(saved, key), value, inner);
    }
    json_array_foreach (stored, index, value) {
        snprintf(inner, sizeof inner, "%s/%zu", where, index);
        assert_holds(json_array_get(saved, index), value, inner);
    }
    bool is_same = json_is_object(stored)   ? json_is_object(saved)
                   : json_is_array(stored)  ? json_array_size(saved) == json_array_size(stored)
                   : json_is_number(stored) ? json_is_number(saved) && json_number_value(saved) ==
                                                                           json_number_value(stored)
                                            : json_equal(saved, stored);
    if (!is_same)
        fail_msg("%s is not as it was stored", where);
}

static json_t *stored_scene(void) {
    return json_load_file(SOURCE "/tests/kept/1/scene.json", 0, NULL);
}

TEST(a_scene_opens_with_no_warning_and_every_value_survives_a_save) {
    test_log log = {0};
    char *text = NULL;
    goral_assets *assets = kept_assets(&log, &text);
    goral_scene *scene = kept_scene(&(goral_scene_desc){.log = test_log_sink(&log)});
    goral_scene_load(scene, assets, "scene.json", NULL);
    goral_scene_save(scene, assets, "saved.json", NULL);
    assert_string_equal(log.text, "");
    json_t *saved = json_loads(text, 0, NULL), *stored = stored_scene();
    assert_holds(saved, stored, "");

    goral_camera_desc camera;
    assert_true(goral_camera_describe(scene, goral_scene_camera(scene), &camera));
    assert_near(camera.fov, 50 * GORAL_PI / 180, 1e-6);
    goral_object town = goral_object_find(scene, "town");
    assert_int_equal(goral_tilemap_tile(scene, town, "ground", (goral_point){2, 2}), 4);
    assert_true(goral_object_find(scene, "lamps/left/bulb").index);
    assert_false(goral_object_first_child(scene, goral_object_find(scene, "lamp")).index);
    run_steps(scene, 5);
    assert_string_equal(log.text, "");

    json_decref(saved);
    json_decref(stored);
    free(text);
    goral_scene_destroy(scene);
    goral_assets_destroy(assets);
}

static bool has_key(json_t *in, const char *wanted) {
    bool found = json_object_get(in, wanted);
    const char *key;
    size_t index;
    json_t *value;
    json_object_foreach (in, key, value)
        found = found || has_key(value, wanted);
    json_array_foreach (in, index, value)
        found = found || has_key(value, wanted);
    return found;
}

// The first two fields of a keyed item are given with no key, and a clip not at all.
static void assert_has_keys(json_t *in, const char *table, const goral_field *fields,
                            int32_t count) {
    for (const goral_field *f = fields; f < fields + count; f++) {
        const goral_field *first = f->item_fields ? f->item_fields : f;
        if (*f->name && first->type != GORAL_FIELD_CLIP && !has_key(in, f->name))
            fail_msg("no kept scene has the key \"%s\" of \"%s\"", f->name, table);
        int32_t bare = f->keyed ? 2 : 0;
        if (f->item_fields && first->type != GORAL_FIELD_CLIP && strcmp(f->name, "params") != 0)
            assert_has_keys(in, table, f->item_fields + bare, f->item_field_count - bare);
    }
}

TEST(the_kept_scene_has_every_key_of_the_format) {
    goral_scene *scene = new_scene();
    goral_table tables[64];
    json_t *stored = stored_scene();
    int32_t count = goral_scene_tables(scene, tables, COUNT_OF(tables));
    for (const goral_table *t = tables; t < tables + count; t++) {
        json_t *uses = json_array(), *object;
        size_t index;
        json_array_append(uses, t->name ? json_object_get(stored, t->name) : stored);
        json_array_foreach (json_object_get(stored, "objects"), index, object) {
            json_t *child = json_array_get(json_object_get(object, "children"), 0);
            json_array_append(uses, json_object_get(object, t->name));
            json_array_append(uses, json_object_get(child, t->name));
        }
        assert_has_keys(uses, t->name ? t->name : "",
                        t->is_list ? t->fields->item_fields : t->fields,
                        t->is_list ? t->fields->item_field_count : t->field_count);
        json_decref(uses);
    }
    json_decref(stored);
    goral_scene_destroy(scene);
}

TEST(a_sheet_opens_with_its_edits) {
    test_log log = {0};
    goral_assets *assets = kept_assets(&log, NULL);
    const goral_sheet *sheet = goral_sheet_load(assets, "sheet.json", NULL);
    assert_string_equal(log.text, "");
    assert_int_equal(goral_sheet_clip_count(sheet), 3);
    assert_string_equal(goral_sheet_clip(sheet, 0)->name, "skid");
    assert_near(goral_sheet_clip_duration(sheet, 0, GORAL_AS_CLIP), 1, 1e-9);
    const goral_sprite_clip *walk = goral_sheet_clip(sheet, goral_sheet_find_clip(sheet, "walk"));
    assert_int_equal(walk->direction, GORAL_DIRECTION_PINGPONG);
    assert_string_equal(walk->events[0].name, "step");
    assert_memory_equal(&goral_sheet_frame(sheet, walk->indices[0])->rect,
                        (&(goral_rect){4, 0, 2, 2}), sizeof(goral_rect));
    assert_near(goral_sheet_frame(sheet, 0)->offset.x, 1, 0);
    assert_near(goral_sheet_frame(sheet, 0)->duration, 0.125, 0);
    const goral_frame *reach = goral_sheet_frame(sheet, goral_sheet_find_frame(sheet, "reach"));
    assert_true(reach->rotation == 90 && reach->offset.x == 3 && reach->pivot.value.x == 0.25f);
    assert_true(reach->canvas.width == 6 && reach->trim.value.y == 2);
    assert_int_equal(goral_sheet_frame(sheet, goral_sheet_frame_count(sheet) - 1)->rect.width, 3);
    goral_assets_destroy(assets);
}

TEST(a_recording_opens) {
    test_log log = {0};
    goral_assets *assets = kept_assets(&log, NULL);
    goral_recording *recording = goral_recording_load(assets, "recording.json", NULL);
    assert_string_equal(log.text, "");
    assert_int_equal(goral_recording_length(recording), 4);
    const goral_input *in = goral_recording_input(recording, 2);
    assert_true(goral_key_down(in, GORAL_KEY_RIGHT) && goral_mouse_down(in, GORAL_MOUSE_LEFT));
    assert_true(goral_key_pressed(in, GORAL_KEY_SPACE) && goral_key_released(in, GORAL_KEY_SPACE));
    assert_true(in->mouse.y == 20 && in->mouse_motion.y == 2 && in->wheel.y == -1);
    assert_true(in->view_size.x == 640 && in->view_density == 2);
    in = goral_recording_input(recording, 3);
    assert_true(in->pads[0].connected && goral_pad_value(in, 0, GORAL_PAD_LEFT_TRIGGER) == 0.75f);
    goral_recording_destroy(recording);
    goral_assets_destroy(assets);
}

TEST(a_players_controls_open) {
    test_log log = {0};
    goral_assets *assets = kept_assets(&log, NULL);
    goral_scene *scene = new_scene();
    goral_binding found[3] = {{"jump", .key = GORAL_KEY_SPACE}};
    assert_true(goral_scene_bind(scene, found, 1));
    assert_true(goral_controls_load(scene, assets, "controls.json", NULL));
    assert_int_equal(goral_scene_bindings(scene, NULL, found, 3), 3);
    assert_int_equal(found[2].key, GORAL_KEY_NONE);
    assert_true(found[0].key == GORAL_KEY_J && found[0].negative);
    assert_true(found[1].button == GORAL_PAD_RIGHT && found[1].pad == 1);
    goral_scene_destroy(scene);
    goral_assets_destroy(assets);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_opens_with_no_warning_and_every_value_survives_a_save),
        cmocka_unit_test(the_kept_scene_has_every_key_of_the_format),
        cmocka_unit_test(a_sheet_opens_with_its_edits),
        cmocka_unit_test(a_recording_opens),
        cmocka_unit_test(a_players_controls_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
