// Starling and libGDX atlases, and the clips that numbered frames make.
#include "assets/loading.h"

#include <stdio.h>

static const char starling[] =
    "<?xml version='1.0'?>\n<TextureAtlas imagePath='art\\용사.png'>\n"
    "  <SubTexture name='run &amp; jump0001' x='2' y='3' width='10' height='20' rotated='true'\n"
    "     frameX='-4' frameY='-5' frameWidth='40' frameHeight='32' pivotX='10' pivotY='32.0'/>\n"
    "  <SubTexture name='run &amp; jump0000' x='30' y='0' width='0' height='0' frameWidth='20' "
    "frameHeight='64'/>\n"
    "  <SubTexture name='rock' x='1.6' y='0' width='8' height='9' frameX='0' frameY='0' "
    "frameWidth='0' frameHeight='0'/>\n"
    "</TextureAtlas>";

static const char old_libgdx[] = "\npage.png\nsize: 64, 32\nformat: RGBA8888\n"
                                 "walk\n  rotate: true\n  xy: 2, 3\n  size: 10, 20\n  orig: 16, "
                                 "32\n  offset: 1, 4\n  index: 10\n"
                                 "\nsecond.png\nsize: 8, 8\n"
                                 "walk\n  rotate: false\n  xy: 0, 0\n  size: 8, 8\n  split: 1, 1, "
                                 "1, 1\n  orig: 8, 8\n  offset: 0, 0\n  index: 9\n"
                                 "big rock\n  xy: 1, 1\n  size: 2, 2\n  index: -1\n";

static const char new_libgdx[] = "\xEF\xBB\xBFpage.png\r\nsize:64,32\r\nwalk\r\nindex:10\r\nbounds:"
                                 "2,3,10,20\r\noffsets:1,4,16,32\r\nrotate:90\r\n"
                                 "\r\n\r\nsecond.png\r\nsize:8,8\r\nwalk\r\nbounds:0,0,8,"
                                 "8\r\nindex:9\r\nbig rock\r\nbounds:1,1,2,2";

static bool add_pages(goral_assets *assets) {
    return try_add_text(assets, "art/용사.png", "image 64x32") &&
           try_add_text(assets, "page.png", "image 64x32") &&
           try_add_text(assets, "second.png", "image 8x8");
}

static goral_assets *assets_with(const char *text) {
    goral_assets *assets = new_assets(NULL);
    assert_true(add_pages(assets));
    add_text(assets, "atlas", text);
    return assets;
}

static void assert_placed(const goral_frame *frame, goral_size canvas, goral_point trim) {
    assert_memory_equal(&frame->canvas, &canvas, sizeof canvas);
    assert_memory_equal(&frame->trim.value, &trim, sizeof trim);
}

TEST(a_starling_atlas_stores_turned_sizes_negative_trims_and_one_pivot_an_animation) {
    goral_assets *assets = assets_with(starling);
    const goral_sheet *sheet = must_load(assets, "atlas");
    const goral_frame *turned = goral_sheet_frame(sheet, 0);
    assert_rect(turned->rect, 2, 3, 20, 10);
    assert_int_equal(turned->rotation, 90);
    assert_placed(turned, (goral_size){40, 32}, (goral_point){4, 5});
    assert_true(turned->pivot.value.x == 0.25f && turned->pivot.value.y == 1);
    const goral_frame *empty = goral_sheet_frame(sheet, 1);
    assert_true(empty->pivot.set && empty->pivot.value.x == 0.5f && empty->pivot.value.y == 0.5f);
    const goral_frame *rock = goral_sheet_frame(sheet, 2);
    assert_rect(rock->rect, 2, 0, 8, 9);
    assert_placed(rock, (goral_size){8, 9}, (goral_point){0, 0});
    assert_false(rock->pivot.set);
    assert_int_equal(goral_sheet_clip_count(sheet), 1);
    assert_string_equal(clip_text(sheet, 0), "run & jump: 1 0");
    goral_assets_destroy(assets);
}

TEST(a_starling_atlas_may_be_utf16) {
    const char *text = "<TextureAtlas imagePath='page.png'><SubTexture name='a' width='3' "
                       "height='4'/></TextureAtlas>";
    for (size_t low = 0; low < 2; low++) {
        uint8_t bytes[256] = {low ? 0xFE : 0xFF, low ? 0xFF : 0xFE};
        for (size_t i = 0; text[i]; i++)
            bytes[2 + 2 * i + low] = (uint8_t)text[i];
        goral_assets *assets = assets_with("x");
        goral_assets_add_file(assets, "atlas", bytes, 2 + 2 * strlen(text), NULL);
        assert_rect(goral_sheet_frame(must_load(assets, "atlas"), 0)->rect, 0, 0, 3, 4);
        goral_assets_destroy(assets);
    }
}

TEST(both_libgdx_dialects_turn_anticlockwise_and_trim_from_the_bottom) {
    const char *const texts[] = {old_libgdx, new_libgdx};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        goral_assets *assets = assets_with(texts[i]);
        const goral_sheet *sheet = must_load(assets, "atlas");
        const goral_frame *turned = goral_sheet_frame(sheet, 0);
        assert_string_equal(turned->name, "walk_10");
        assert_rect(turned->rect, 2, 3, 10, 20);
        assert_int_equal(turned->rotation, -90);
        assert_placed(turned, (goral_size){16, 32}, (goral_point){1, 8});
        const goral_frame *rock = goral_sheet_frame(sheet, 2);
        assert_string_equal(rock->name, "big rock");
        assert_int_equal(rock->page, 1);
        assert_placed(rock, (goral_size){2, 2}, (goral_point){0, 0});
        assert_string_equal(clip_text(sheet, 0), "walk: 1 0");
        goral_assets_destroy(assets);
    }
}

TEST(a_premultiplied_page_is_made_straight_and_its_image_is_left_alone) {
    goral_assets *assets = assets_with("glass\rpma: true\rpane\rbounds:0,0,1,1");
    goral_image *image = goral_image_create(
        &(goral_image_desc){.size = {1, 1}, .pixels = (uint8_t[]){51, 17, 0, 51}}, NULL);
    goral_assets_add_image(assets, "glass", image, NULL);
    assert_int_equal(frame_pixel(must_load(assets, "atlas"), 0, 0, 0), 0xFF550033);
    assert_int_equal(goral_image_pixels(image)[0], 51);
    goral_image_release(image);
    goral_assets_destroy(assets);
}

TEST(numbered_frames_become_clips_in_natural_order) {
    const char *const names[] = {"run_10",    "Idle (2).PNG", "run_01",     "lone_1",
                                 "run_2",     "Idle (1).png", "hit20001",   "hit10000",
                                 "hit20000",  "sky",          "0002.png",   "0001.png",
                                 "a/b-00010", "a/b-00009",    "b_2@2x.png", "b_1@2x.png"};
    char text[2048] = "{'meta': {'image': 'page.png'}, 'frames': [";
    for (size_t i = 0; i < COUNT_OF(names); i++)
        (void)sprintf(text + strlen(text),
                      "{'filename': '%s', 'frame': {'x': 0, 'y': 0, 'w': 1, 'h': 1}}%s", names[i],
                      i + 1 < COUNT_OF(names) ? "," : "]}");
    goral_assets *assets = assets_with(text);
    const goral_sheet *sheet = must_load(assets, "atlas");
    const char *const wanted[] = {"run: 2 4 0",     "Idle: 5 1",  "hit2: 8 6",
                                  "default: 11 10", "a/b: 13 12", "b: 15 14"};
    assert_int_equal(goral_sheet_clip_count(sheet), COUNT_OF(wanted));
    for (int32_t i = 0; i < (int32_t)COUNT_OF(wanted); i++)
        assert_string_equal(clip_text(sheet, i), wanted[i]);
    goral_assets_destroy(assets);
}

TEST(a_starling_atlas_with_a_stale_path_or_none_takes_the_image_of_its_own_name) {
    goral_assets *assets = new_assets(NULL);
    add_text(assets, "art/a.b.png", "image 9x7");
    const char *const heads[] = {"<TextureAtlas imagePath='sheet.png'>", "<TextureAtlas>"};
    for (size_t i = 0; i < COUNT_OF(heads); i++) {
        char text[256];
        (void)sprintf(text, "%s<SubTexture name='a' width='1' height='1'/></TextureAtlas>",
                      heads[i]);
        add_text(assets, "art/a.b.XML", text);
        assert_int_equal(
            goral_image_size(goral_sheet_page(must_load(assets, "art/a.b.XML"), 0)).width, 9);
    }
    goral_assets_destroy(assets);
}

TEST(a_wrong_atlas_is_refused_with_its_line) {
    const struct {
        const char *text;
        goral_error_code code;
        const char *cause;
    } cases[] = {
        {"<svg/>", GORAL_ERROR_FORMAT, "atlas:1:1: this is a <svg>"},
        {"<TextureAtlas/>", GORAL_ERROR_FORMAT, "has no imagePath"},
        {"<TextureAtlas imagePath='gone.png'/>", GORAL_ERROR_NOT_FOUND, "gone.png"},
        {"<TextureAtlas imagePath='page.png'/>", GORAL_ERROR_FORMAT, "no SubTexture"},
        {"<TextureAtlas imagePath='page.png'>\n <SubTexture name='a' width='1,5' "
         "height='1'/></TextureAtlas>",
         GORAL_ERROR_FORMAT, "atlas:2:2: width: it is '1,5'"},
        {"<TextureAtlas imagePath='page.png'>\n<SubTexture name='a' width='1' height='1'/>",
         GORAL_ERROR_FORMAT, "atlas:2:"},
        {"<TextureAtlas imagePath='page.png'><SubTexture name='a' width='65' "
         "height='1'/></TextureAtlas>",
         GORAL_ERROR_FORMAT, "frame 'a'"},
        {"page.png\nsize:1,1\na\nbounds:0,0,1", GORAL_ERROR_FORMAT, "atlas:4:1: bounds must be 4"},
        {"page.png\nsize:1,1\na\nbounds:0,0,1,99999999999999999999", GORAL_ERROR_FORMAT,
         "bounds must be 4"},
        {"page.png\nsize:1,1\na\nrotate:180", GORAL_ERROR_UNSUPPORTED, "rotate"},
        {"page.png\nsize:1,1\na\n", GORAL_ERROR_FORMAT, "'a' above has no bounds"},
        {"gone.png\nsize:1,1\n", GORAL_ERROR_NOT_FOUND, "atlas:1:1: gone.png"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        goral_assets *assets = assets_with(cases[i].text);
        assert_refused(assets, "atlas", cases[i].code, cases[i].cause);
        goral_assets_destroy(assets);
    }
}

TEST(damaged_atlases_load_or_are_refused_by_name) {
    goral_assets *assets = assets_with("x");
    assert_survives_damage(assets, starling, strlen(starling), 1000);
    // Some starts of a libGDX atlas are whole atlases, so it is only changed, not cut.
    test_random random = {1};
    for (int round = 0; round < 2000; round++) {
        char text[sizeof old_libgdx];
        memcpy(text, old_libgdx, sizeof text);
        for (int i = 0; i < 3; i++)
            text[random_below(&random, sizeof text)] = "\n:,-9 \0a"[random_below(&random, 8)];
        goral_assets_add_file(assets, "atlas", text, sizeof text - 1, NULL);
        goral_error error;
        if (!goral_sheet_load(assets, "atlas", &error))
            assert_contains(error.message, "atlas");
    }
    goral_assets_destroy(assets);
}

static bool load_both_with(goral_allocator allocator) {
    goral_assets *assets = goral_assets_create(
        &(goral_assets_desc){.codecs = stand_in_codecs(), .allocator = allocator}, NULL);
    bool loaded = assets && add_pages(assets) && try_add_text(assets, "a", starling) &&
                  try_add_text(assets, "b", old_libgdx) && loads_unless_refused(assets, "a") &&
                  loads_unless_refused(assets, "b");
    goral_assets_destroy(assets);
    return loaded;
}

TEST(running_out_of_memory_leaks_nothing) {
    refuse_each_allocation(load_both_with);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_starling_atlas_stores_turned_sizes_negative_trims_and_one_pivot_an_animation),
        cmocka_unit_test(a_starling_atlas_may_be_utf16),
        cmocka_unit_test(both_libgdx_dialects_turn_anticlockwise_and_trim_from_the_bottom),
        cmocka_unit_test(a_premultiplied_page_is_made_straight_and_its_image_is_left_alone),
        cmocka_unit_test(numbered_frames_become_clips_in_natural_order),
        cmocka_unit_test(
            a_starling_atlas_with_a_stale_path_or_none_takes_the_image_of_its_own_name),
        cmocka_unit_test(a_wrong_atlas_is_refused_with_its_line),
        cmocka_unit_test(damaged_atlases_load_or_are_refused_by_name),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
