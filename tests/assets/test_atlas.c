#include "assets/loading.h"

#include <stdio.h>

#define DOT "{'frame': {'x': 0, 'y': 0, 'w': 1, 'h': 1}}"
#define META "'meta': {'image': 'a.png'}"

static const char aseprite_export[] =
    "{\"frames\": ["
    " {\"filename\": \"a\", \"frame\": {\"x\": 0, \"y\": 0, \"w\": 8, \"h\": 7}, \"duration\": 7,"
    "  \"spriteSourceSize\": {\"x\": 1, \"y\": 2, \"w\": 4, \"h\": 3},"
    "  \"sourceSize\": {\"w\": 8, \"h\": 16}},"
    " {\"filename\": \"a\", \"frame\": {\"x\": 8, \"y\": 0, \"w\": 8, \"h\": 16}, \"duration\": "
    "250},"
    " {\"frame\": {\"x\": 8, \"y\": 0, \"w\": 8, \"h\": 16}, \"duration\": 100}],"
    " \"meta\": {\"image\": \"a.png\", \"frameTags\": ["
    "  {\"name\": \"run\", \"from\": 0, \"to\": 1, \"direction\": \"pingpong\", \"repeat\": \"3\"},"
    "  {\"name\": \"run\", \"from\": 1, \"to\": 2, \"repeat\": 2}],"
    " \"layers\": [{\"cels\": [{\"frame\": 2, \"data\": \"land\"}, {\"frame\": 0, \"zIndex\": 1}]},"
    "  {\"data\": \"no event\", \"cels\": [{\"frame\": 1, \"data\": \"step\"}]}],"
    " \"slices\": [{\"name\": \"box\", \"keys\": [{\"frame\": 0}]}, {\"name\": \"feet\", \"keys\": "
    "["
    "  {\"frame\": 1, \"bounds\": {\"x\": 1, \"y\": 8, \"w\": 2, \"h\": 2},"
    "   \"pivot\": {\"x\": 1, \"y\": 8}}]}]}}";

static goral_assets *with_atlas(const char *text, test_log *log) {
    goral_assets *assets = new_assets(log);
    add_text(assets, "a.png", "image 32x16");
    add_text(assets, "a.json", text);
    return assets;
}

TEST(a_hash_keeps_its_order_and_a_rotated_frame_its_upright_size) {
    goral_assets *assets = with_atlas(
        "{'frames': {'z': {'frame': {'x': 2, 'y': 10, 'w': 6, 'h': 30}, 'rotated': true,"
        "  'spriteSourceSize': {'x': 3, 'y': 4, 'w': 6, 'h': 30}, 'sourceSize': {'w': 40, 'h': 50},"
        "  'anchor': {'x': 0.25, 'y': 1}}, 'b': " DOT "}, " META "}",
        NULL);
    const goral_sheet *sheet = must_load(assets, "a.json");
    const goral_frame *frame = goral_sheet_frame(sheet, 0);
    assert_string_equal(frame->name, "z");
    assert_rect(frame->rect, 2, 10, 6, 30);
    assert_int_equal(frame->rotation, 90);
    assert_rect((goral_rect){frame->trim.value.x, frame->trim.value.y, frame->canvas.width,
                             frame->canvas.height},
                3, 4, 40, 50);
    assert_true(frame->pivot.set && frame->pivot.value.x == 0.25f && frame->pivot.value.y == 1);
    assert_false(goral_sheet_frame(sheet, 1)->pivot.set);
    assert_int_equal(goral_sheet_clip_count(sheet), 0);
    goral_assets_destroy(assets);
}

TEST(an_aseprite_export_has_padding_durations_tags_events_and_pivots) {
    goral_assets *assets = with_atlas(aseprite_export, NULL);
    const goral_sheet *sheet = must_load(assets, "a.json");
    assert_rect(goral_sheet_frame(sheet, 0)->rect, 2, 2, 4, 3);
    assert_near(goral_sheet_frame(sheet, 0)->duration, 0.007, 0);
    assert_string_equal(goral_sheet_frame(sheet, 1)->name, "a");
    assert_string_equal(clip_text(sheet, 0), "run: 0 1(step)");
    assert_string_equal(clip_text(sheet, 1), "run: 1(step) 2(land)");
    assert_int_equal(goral_sheet_clip(sheet, 0)->direction, GORAL_DIRECTION_PINGPONG);
    assert_int_equal(goral_sheet_clip(sheet, 0)->repeat, 3);
    assert_int_equal(goral_sheet_clip(sheet, 1)->repeat, 2);
    assert_false(goral_sheet_frame(sheet, 0)->pivot.set);
    goral_optional_vec2 pivot = goral_sheet_frame(sheet, 2)->pivot;
    assert_true(pivot.set && pivot.value.x == 0.25f && pivot.value.y == 1);

    add_text(assets, "a.json",
             "{'frames': [" DOT
             ", {'frame': {'x': 0, 'y': 0, 'w': 1, 'h': 1}, 'duration': 5}], " META "}");
    assert_string_equal(clip_text(must_load(assets, "a.json"), 0), "default: 0 1");
    goral_assets_destroy(assets);
}

TEST(each_phaser_texture_is_a_page) {
    goral_assets *assets = with_atlas("{'textures': [{'image': 'a.png', 'frames': [" DOT "]},"
                                      " {'image': 'b.png', 'frames': [" DOT ", " DOT "]}]}",
                                      NULL);
    add_text(assets, "b.png", "image 1x1");
    const goral_sheet *sheet = must_load(assets, "a.json");
    assert_int_equal(goral_sheet_frame_count(sheet), 3);
    assert_int_equal(goral_sheet_frame(sheet, 2)->page, 1);
    assert_ptr_equal(goral_sheet_page(sheet, 1), goral_image_load(assets, "b.png", NULL));
    goral_assets_destroy(assets);
}

static bool add_packs(goral_assets *assets) {
    return try_add_text(assets, "a.png", "image 1x1") &&
           try_add_text(assets, "more/b.png", "image 2x2") &&
           try_add_text(assets, "a.json",
                        "{'frames': {'one': " DOT "}, 'animations': {'go': ['two', 'one', 'two']},"
                        " 'meta': {'image': 'a.png', 'related_multi_packs': ['more/b.json']}}") &&
           try_add_text(assets, "more/b.json",
                        "{'frames': {'two': " DOT "}, 'meta': {'image': 'b.png',"
                        " 'related_multi_packs': ['../a.json', 'b.json']}}");
}

TEST(packs_that_name_each_other_load_once_with_the_named_one_first) {
    goral_assets *assets = new_assets(NULL);
    assert_true(add_packs(assets));
    assert_int_equal(goral_sheet_frame_count(must_load(assets, "a.json")), 2);
    assert_string_equal(clip_text(must_load(assets, "a.json"), 0), "go: 1 0 1");
    assert_string_equal(clip_text(must_load(assets, "more/b.json"), 0), "go: 0 1 0");
    goral_assets_destroy(assets);
}

TEST(a_chain_of_packs_has_a_limit) {
    goral_assets *assets = with_atlas("", NULL);
    for (int i = 0; i < 300; i++) {
        char path[16], text[128];
        (void)snprintf(path, sizeof path, "%d", i);
        (void)snprintf(text, sizeof text,
                       "{'frames': [], 'meta': {'image': 'a.png', 'related_multi_packs': ['%d']}}",
                       i + 1);
        add_text(assets, path, text);
    }
    assert_refused(assets, "0", GORAL_ERROR_LIMIT, "256 packs");
    goral_assets_destroy(assets);
}

TEST(the_image_is_found_however_the_exporter_wrote_its_path) {
    static const char *const paths[] = {"산 1.PNG", "/home/artist/산 1.PNG", "gone/산 1.PNG",
                                        "C:\\\\Art\\\\산 1.PNG", "..\\\\art\\\\산 1.PNG"};
    goral_assets *assets = new_assets(NULL);
    add_text(assets, "art/산 1.PNG", "image 1x1");
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        char text[256];
        (void)snprintf(text, sizeof text,
                       "\xEF\xBB\xBF\r\n{'frames': [" DOT "],\r\n'meta': {'image': '%s'}}\r\n",
                       paths[i]);
        add_text(assets, "art/a.json", text);
        assert_ptr_equal(goral_sheet_page(must_load(assets, "art/a.json"), 0),
                         goral_image_load(assets, "art/산 1.PNG", NULL));
    }
    goral_assets_destroy(assets);
}

TEST(an_image_of_another_size_and_an_empty_animation_are_warnings) {
    test_log log = {0};
    goral_assets *assets = with_atlas("{'frames': [" DOT "], 'animations': {'none': []},"
                                      " 'meta': {'image': 'a.png', 'size': {'w': 64, 'h': 16}}}",
                                      &log);
    assert_int_equal(goral_sheet_clip_count(must_load(assets, "a.json")), 0);
    assert_contains(log.text, "a.json: meta.size: it is 64x16, but the image is 32x16");
    assert_contains(log.text, "a.json: animations.none: it has no frames");
    goral_assets_destroy(assets);
}

#define TAGGED "'meta': {'image': 'a.png', 'frameTags': [{'name': 't', 'from': 0, 'to': 1}]}"

TEST(a_tagged_hash_whose_keys_have_been_sorted_is_a_warning) {
    test_log log = {0};
    goral_assets *assets = with_atlas("{'frames': {'a 9.ase': " DOT ", 'a 10.ase': " DOT
                                      ", 'b 0.ase': " DOT "}, " TAGGED "}",
                                      &log);
    must_load(assets, "a.json");
    assert_int_equal(log.count, 0);
    add_text(assets, "a.json", "{'frames': {'a 19.ase': " DOT ", 'a 2.ase': " DOT "}, " TAGGED "}");
    must_load(assets, "a.json");
    assert_contains(log.text, "a.json: frames: \"a 2.ase\" comes after \"a 19.ase\"");
    goral_assets_destroy(assets);
}

TEST(an_error_names_the_line_or_the_key) {
    static const char *const cases[][2] = {
        {"{'frames': [\n,]}", "a.json:2:1: "},
        {"{'frames': {'x': " DOT ", 'x': " DOT "}}", "duplicate object key near"},
        {"{'frames': {'caf\xE9': 1}}", "save the file as UTF-8"},
        {"\xFF\xFE{", "a.json: the file is UTF-16"},
        {"{'frame': []}", "none of the keys"},
        {"{'frames': [], " META "}", "a.json: the atlas has no frames"},
        {"{'frames': 3, " META "}", "a.json: frames: it must be an object or an array"},
        {"{'frames': [" DOT "]}", "a.json: meta.image: it is missing"},
        {"{'frames': [" DOT ", {'frame': {'w': '1'}}], " META "}",
         "a.json: frames[1].frame.w: it must be a number, not text"},
        {"{'frames': {'x': {'frame': {'w': 1.5}}}, " META "}", "frames.x.frame.w: it is 1.5"},
        {"{'frames': {'x': {'frame': {'x': 32, 'y': 0, 'w': 1, 'h': 1}}}, " META "}",
         "a.json: frame 'x': the rectangle"},
        {"{'frames': [" DOT "], 'animations': {'go': ['x']}, " META "}",
         "animations.go[0]: no frame is named 'x'"},
        {"{'frames': [" DOT "], 'meta': {'image': 'a.png', 'frameTags':"
         " [{'name': 't', 'from': 0, 'to': 0, 'repeat': '2x'}]}}",
         "meta.frameTags[0].repeat: it is '2x'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        goral_assets *assets = with_atlas(cases[i][0], NULL);
        assert_refused(assets, "a.json", GORAL_ERROR_FORMAT, cases[i][1]);
        goral_assets_destroy(assets);
    }
    goral_assets *assets = with_atlas("{'frames': [], 'meta': {'image': 'art/gone.png'}}", NULL);
    assert_refused(assets, "a.json", GORAL_ERROR_NOT_FOUND, "a.json: meta.image: art/gone.png: ");
    goral_assets_destroy(assets);
}

TEST(a_damaged_file_is_an_error_and_never_a_crash) {
    goral_assets *assets = with_atlas("", NULL);
    assert_survives_damage(assets, aseprite_export, strlen(aseprite_export), 5000);
    goral_assets_destroy(assets);
}

static bool load_packs_and_export(goral_allocator allocator) {
    goral_assets *assets = goral_assets_create(
        &(goral_assets_desc){.codecs = stand_in_codecs(), .allocator = allocator}, NULL);
    bool loaded = add_packs(assets) && loads_unless_refused(assets, "a.json") &&
                  try_add_text(assets, "a.png", "image 32x16") &&
                  try_add_text(assets, "c.json", aseprite_export) &&
                  loads_unless_refused(assets, "c.json");
    goral_assets_destroy(assets);
    return loaded;
}

TEST(running_out_of_memory_is_an_error) {
    refuse_each_allocation(load_packs_and_export);
}

int main(void) {
    cap_memory();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hash_keeps_its_order_and_a_rotated_frame_its_upright_size),
        cmocka_unit_test(an_aseprite_export_has_padding_durations_tags_events_and_pivots),
        cmocka_unit_test(each_phaser_texture_is_a_page),
        cmocka_unit_test(packs_that_name_each_other_load_once_with_the_named_one_first),
        cmocka_unit_test(a_chain_of_packs_has_a_limit),
        cmocka_unit_test(the_image_is_found_however_the_exporter_wrote_its_path),
        cmocka_unit_test(an_image_of_another_size_and_an_empty_animation_are_warnings),
        cmocka_unit_test(a_tagged_hash_whose_keys_have_been_sorted_is_a_warning),
        cmocka_unit_test(an_error_names_the_line_or_the_key),
        cmocka_unit_test(a_damaged_file_is_an_error_and_never_a_crash),
        cmocka_unit_test(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
