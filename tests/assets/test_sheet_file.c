#include "assets/loading.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char hero[] =
    "{\"goral_sheet\": 1, \"source\": \"hero.png\", \"grid\": [32, 32], \"fps\": 5, \"clips\": ["
    " {\"name\": \"walk\", \"fps\": 16, \"canvas\": [12, 12], \"grid\": {\"cell\": [8, 8],"
    "  \"origin\": [1, 2], \"spacing\": [2, 3], \"count\": 3, \"columns\": 2},"
    "  \"events\": [{\"frame\": 2, \"name\": \"step\"}]},"
    " {\"name\": \"lunge\", \"repeat\": 1, \"keyframes\": [[0, 0, 4, 4], {\"rect\": [4, 0, 8, 6],"
    "  \"duration\": 0.08, \"offset\": [1.5, -2], \"pivot\": [0.5, 1], \"name\": \"reach\"}]},"
    " {\"name\": \"idle\", \"frames\": [1, 0, 5], \"direction\": \"pingpong_reverse\"},"
    " {\"name\": \"all\"}]}";

static goral_assets *with_hero(test_log *log) {
    goral_assets *assets = new_assets(log);
    add_text(assets, "hero.png", "image 64x32");
    add_text(assets, "hero.json", hero);
    return assets;
}

TEST(clips_come_from_grids_keyframes_and_numbers) {
    test_log log = {0};
    goral_assets *assets = with_hero(&log);
    const goral_sheet *sheet = must_load(assets, "hero.json");
    assert_string_equal(log.text, "");
    assert_string_equal(clip_text(sheet, 0), "walk: 2 3 4(step)");
    assert_rect(goral_sheet_frame(sheet, 3)->rect, 11, 2, 8, 8);
    assert_rect(goral_sheet_frame(sheet, 4)->rect, 1, 13, 8, 8);
    assert_int_equal(goral_sheet_frame(sheet, 4)->canvas.width, 12);
    assert_near(goral_sheet_frame(sheet, 4)->duration, 1.0 / 16, 0);

    assert_string_equal(clip_text(sheet, 1), "lunge: 5 6");
    assert_int_equal(goral_sheet_clip(sheet, 1)->repeat, 1);
    assert_near(goral_sheet_clip_duration(sheet, 1, GORAL_AS_CLIP), 0.2 + 0.08, 1e-9);
    const goral_frame *reach = goral_sheet_frame(sheet, 6);
    assert_string_equal(reach->name, "reach");
    assert_true(reach->offset.x == 1.5f && reach->offset.y == -2 && reach->pivot.value.y == 1);

    assert_string_equal(clip_text(sheet, 2), "idle: 1 0 5");
    assert_int_equal(goral_sheet_clip(sheet, 2)->direction, GORAL_DIRECTION_PINGPONG_REVERSE);
    assert_string_equal(clip_text(sheet, 3), "all: 0 1");
    assert_near(goral_sheet_clip_duration(sheet, 3, GORAL_ONCE), 0.4, 1e-9);
    goral_assets_destroy(assets);
}

TEST(a_grid_with_no_clips_is_the_default_clip) {
    goral_assets *assets = with_hero(NULL);
    add_text(assets, "in/a.json",
             "{'goral_sheet': 1, 'source': '..\\\\hero.png', 'grid': [16, 32], 'fps': 8}");
    const goral_sheet *sheet = must_load(assets, "in/a.json");
    assert_string_equal(clip_text(sheet, 0), "default: 0 1 2 3");
    assert_near(goral_sheet_frame(sheet, 3)->duration, 0.125, 0);
    goral_assets_destroy(assets);
}

TEST(another_sheet_is_a_base_whose_frames_are_found_by_name) {
    goral_assets *assets = with_hero(NULL);
    add_text(assets, "a.json",
             "{'goral_sheet': 1, 'source': 'hero.json', 'clips':"
             " [{'name': 'poke', 'frames': ['reach', 0]}, {'name': 'walk', 'frames': [4]}]}");
    const goral_sheet *sheet = must_load(assets, "a.json");
    assert_string_equal(clip_text(sheet, 0), "walk: 4");
    assert_string_equal(clip_text(sheet, 1), "lunge: 5 6");
    assert_string_equal(clip_text(sheet, 4), "poke: 6 0");
    goral_assets_destroy(assets);
}

TEST(an_unknown_key_is_a_warning_that_names_the_nearest) {
    test_log log = {0};
    goral_assets *assets = with_hero(&log);
    add_text(assets, "a.json",
             "{'goral_sheet': 1, 'source': 'hero.png', 'FPS%s': 1, 'clips':"
             " [{'name': 'a', 'keyframes': [{'rect': [0, 0, 1, 1], 'durtion': 1}]}]}");
    must_load(assets, "a.json");
    assert_int_equal(log.count, 2);
    assert_contains(log.text, "a.json: FPS%s: unknown key");
    assert_contains(log.text, "a.json: clips[0].keyframes[0].durtion: unknown key; the nearest is "
                              "\"duration\"");
    goral_assets_destroy(assets);
}

TEST(a_wrong_clip_is_refused_by_its_key) {
    static const char *const cases[][2] = {
        {"{}", "clips[0].name: it is missing"},
        {"{'name': 'a', 'frames': []}", "clips[0].frames: it is empty"},
        {"{'name': 'a', 'frames': ['reech']}", "no frame named 'reech'; the nearest is 'reach'"},
        {"{'name': 'a', 'frames': [7]}", "clip 'a': it plays frame 7"},
        {"{'name': 'a', 'frames': [0], 'grid': [1, 1]}", "clips[0]: give only one of"},
        {"{'name': 'a', 'grid': 8}", "clips[0].grid: it must be an array of 2 numbers"},
        {"{'name': 'a', 'grid': [8, 0]}", "clips[0].grid[1]: it is 0"},
        {"{'name': 'a', 'keyframes': [{}]}", "clips[0].keyframes[0].rect: it is missing"},
        {"{'name': 'a', 'fps': '12'}", "clips[0].fps: it must be a number, not text"},
        {"{'name': 'a', 'direction': 'back'}", "'pingpong' or 'pingpong_reverse'"},
        {"{'name': 'a', 'events': [{'name': 'e'}]}", "clips[0].events[0].frame: it is missing"},
    };
    goral_assets *assets = with_hero(NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[256];
        (void)snprintf(text, sizeof text,
                       "{'goral_sheet': 1, 'source': 'hero.json', 'clips': [%s]}", cases[i][0]);
        add_text(assets, "a.json", text);
        assert_refused(assets, "a.json", GORAL_ERROR_FORMAT, cases[i][1]);
    }
    goral_assets_destroy(assets);
}

TEST(a_newer_version_is_refused) {
    goral_assets *assets = new_assets(NULL);
    add_text(assets, "a.json", "{'goral_sheet': 2}");
    assert_refused(assets, "a.json", GORAL_ERROR_UNSUPPORTED, "version 2 needs a newer Goral");
    goral_assets_destroy(assets);
}

TEST(sources_that_loop_or_go_too_deep_are_refused) {
    goral_assets *assets = new_assets(NULL);
    for (int i = 0; i < 20; i++) {
        char path[] = {(char)('a' + i), 0}, text[64];
        (void)snprintf(text, sizeof text, "{'goral_sheet': 1, 'source': '%c'}", 'a' + (i + 1) % 20);
        add_text(assets, path, text);
    }
    assert_refused(assets, "a", GORAL_ERROR_LIMIT, "sources may be 16 files deep");
    add_text(assets, "b", "{'goral_sheet': 1, 'source': './a'}");
    assert_refused(assets, "a", GORAL_ERROR_FORMAT,
                   "a: source: b: source: a: the sources form a loop");
    goral_assets_destroy(assets);
}

TEST(a_damaged_file_is_an_error_and_never_a_crash) {
    goral_assets *assets = with_hero(NULL);
    assert_survives_damage(assets, hero, strlen(hero), 5000);
    goral_assets_destroy(assets);
}

static bool load_hero(goral_allocator allocator) {
    goral_assets *assets = goral_assets_create(
        &(goral_assets_desc){.codecs = stand_in_codecs(), .allocator = allocator}, NULL);
    bool loaded =
        try_add_text(assets, "hero.png", "image 64x32") &&
        try_add_text(assets, "hero.json", hero) && loads_unless_refused(assets, "hero.json") &&
        try_add_text(assets, "edited.json",
                     "{'goral_sheet': 1, 'source': 'hero.json', 'edits': {'cuts': [[0, 0, "
                     "4, 4]], 'frames': {'#0': {'duration': 2}}, 'order': ['new'], 'clips': "
                     "{'new': {'frames': ['#1'], 'events': [{'frame': 0, 'name': 'a'}]}}}}") &&
        loads_unless_refused(assets, "edited.json");
    goral_assets_destroy(assets);
    return loaded;
}

TEST(running_out_of_memory_is_an_error) {
    refuse_each_allocation(load_hero);
}

TEST(edits_change_frames_and_clips_and_what_they_miss_is_a_warning) {
    test_log log = {0};
    goral_assets *assets = with_hero(&log);
    json_t *json =
        json_of("{'goral_sheet': 1, 'source': 'hero.json', 'edits': {'cuts': [{'name': 'c', "
                "'rect': [1, 1, 3, 5]}],"
                " 'frames': {'walk#1': {'offset': [2, 3], 'duration': 0.5}, 'walk#3': {}},"
                " 'clips': {'walk': {'name': 'stroll', 'repeat': 2}, 'all': {'removed': true}, "
                "'fly': {'fps': 2},"
                "  'new': {'frames': ['gone', 'c', '#6', 'reach'], 'events': [{'frame': 0, 'name': "
                "'a'}, {'frame': 2, 'name': 'b'}]}},"
                " 'order': ['new', 'idle']}}");
    char *text = json_dumps(json, 0);
    add_text(assets, "edited.json", "{}");
    assert_true(goral_assets_save_json(assets, "edited.json", text, NULL));
    assert_false(goral_assets_save_json(assets, "edited.json", "{", NULL));
    const goral_sheet *sheet = must_load(assets, "edited.json");
    assert_int_equal(goral_sheet_clip_count(sheet), 4);
    assert_string_equal(clip_text(sheet, 0), "new: 7 6(b) 6");
    assert_string_equal(clip_text(sheet, 1), "idle: 1 0 5");
    assert_string_equal(clip_text(sheet, 2), "stroll: 2 3 4(step)");
    assert_int_equal(goral_sheet_clip(sheet, 1)->direction, GORAL_DIRECTION_PINGPONG_REVERSE);
    assert_near(goral_sheet_clip_duration(sheet, 2, GORAL_AS_CLIP), 2 * (0.5 + 2.0 / 16), 1e-9);
    assert_near(goral_sheet_frame(sheet, 3)->offset.y, 3, 0);
    assert_int_equal(goral_sheet_frame(sheet, 7)->canvas.height, 6);
    assert_contains(log.text, "no frame \"walk#3\" now");
    assert_contains(log.text, "edits.clips.fly: there is no such clip now");
    assert_contains(log.text, "the frame of the event \"a\" is gone");
    assert_survives_damage(assets, text, strlen(text), 300);
    free(text);
    json_decref(json);
    goral_assets_destroy(assets);
}

int main(void) {
    cap_memory();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clips_come_from_grids_keyframes_and_numbers),
        cmocka_unit_test(a_grid_with_no_clips_is_the_default_clip),
        cmocka_unit_test(another_sheet_is_a_base_whose_frames_are_found_by_name),
        cmocka_unit_test(an_unknown_key_is_a_warning_that_names_the_nearest),
        cmocka_unit_test(a_wrong_clip_is_refused_by_its_key),
        cmocka_unit_test(a_newer_version_is_refused),
        cmocka_unit_test(sources_that_loop_or_go_too_deep_are_refused),
        cmocka_unit_test(a_damaged_file_is_an_error_and_never_a_crash),
        cmocka_unit_test(running_out_of_memory_is_an_error),
        cmocka_unit_test(edits_change_frames_and_clips_and_what_they_miss_is_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
