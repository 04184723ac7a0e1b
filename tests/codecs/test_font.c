// Font files, held against HarfBuzz called directly.
#include "assets/loading.h"
#include "font/font.h"
#include "support/stage.h"

#include <goral/codecs.h>

#include <hb.h>

static goral_assets *assets;
static goral_scene *scene;
static hb_blob_t *dejavu;

static int begin(void **state) {
    (void)state;
    assets = goral_assets_create(&(goral_assets_desc){.codecs = goral_codecs_all()}, NULL);
    scene = new_scene();
    dejavu = hb_blob_create_from_file(DEJAVUSANS);
    return hb_blob_get_length(dejavu) == 0;
}

static int end(void **state) {
    (void)state;
    goral_scene_destroy(scene);
    goral_assets_destroy(assets);
    hb_blob_destroy(dejavu);
    return 0;
}

static const goral_font *load(const char *path) {
    goral_error error = {0};
    const goral_font *font = goral_font_load(assets, path, &error);
    assert_string_equal(error.message, "");
    return font;
}

static float width(const goral_font *font, const char *text) {
    return goral_text_measure(scene, text, &(goral_text_look){font, .size = 100}).width;
}

static double shaped_width(const char *path, const char *text) {
    hb_blob_t *blob = hb_blob_create_from_file(path);
    hb_face_t *face = hb_face_create(blob, 0);
    hb_font_t *font = hb_font_create(face);
    hb_buffer_t *buffer = hb_buffer_create();
    hb_buffer_add_utf8(buffer, text, -1, 0, -1);
    hb_buffer_guess_segment_properties(buffer);
    hb_shape(font, buffer, NULL, 0);
    double sum = 0;
    for (unsigned i = 0; i < hb_buffer_get_length(buffer); i++)
        sum += hb_buffer_get_glyph_positions(buffer, NULL)[i].x_advance;
    sum *= 100.0 / hb_face_get_upem(face);
    hb_buffer_destroy(buffer);
    hb_font_destroy(font);
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    return sum;
}

TEST(widths_are_those_of_harfbuzz) {
    static const char *const cases[][2] = {
        {DEJAVUSANS, "AVATAR To. office"},
        {DEJAVUSANS, "e\u0301 x\u0323\u0302"},
        {DEJAVUSANS, "Привет, мир"},
        {DEJAVUSANS, "مرحبا بالعالم"},
        {DEJAVUSANS, "\u200Ba\u00ADb"},
        {DEJAVUSANS, "\uFEFFa"},
        {CANTARELL, "AVATAR To. office e\u0301"},
        {NANUMGOTHIC, "다람쥐 헌 쳇바퀴에 타고파"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_near(width(load(cases[i][0]), cases[i][1]), shaped_width(cases[i][0], cases[i][1]),
                    1e-3);
    const goral_font *font = load(DEJAVUSANS);
    assert_true(width(font, "AV") < width(font, "A") + width(font, "V") - 1);
    assert_near(width(font, "\u200Ba"), width(font, "a"), 0);
}

TEST(decomposed_hangul_is_composed_in_any_company) {
    assert_near(width(load(NANUMGOTHIC), "HP \u1112\u1161\u11AB\u1100\u1173\u11AF"),
                shaped_width(NANUMGOTHIC, "HP 한글"), 1e-3);
    assert_near(width(load(DEJAVUSANS), "HP \u1112\u1161\u11AB\u1100\u1173\u11AF!"),
                shaped_width(DEJAVUSANS, "HP !") + (double)width(NULL, "한글"), 1e-3);
}

// As DejaVu's hhea table has them.
TEST(metrics_are_the_fonts_own) {
    goral_font_metrics metrics = goral_font_get_metrics(load(DEJAVUSANS));
    assert_near(metrics.ascent, 1901.0 / 2048, 1e-6);
    assert_near(metrics.descent, 483.0 / 2048, 1e-6);
    assert_near(metrics.line_height, 2384.0 / 2048, 1e-6);
}

// HarfBuzz reads the outlines by itself, so its boxes are a check on what FreeType paints.
TEST(the_cff_outlines_of_an_otf_are_painted_in_their_boxes) {
    const goral_allocator allocator = {0};
    const goral_font *font = load(CANTARELL);
    hb_blob_t *blob = hb_blob_create_from_file(CANTARELL);
    assert_memory_equal(hb_blob_get_data(blob, NULL), "OTTO", 4);
    hb_face_t *face = hb_face_create(blob, 0);
    hb_font_t *twin = hb_font_create(face);
    double scale = 50.0 / hb_face_get_upem(face);
    gr_ink ink = {.allocator = &allocator};
    for (uint32_t character = '!'; character <= '~'; character++)
        for (gr_finish finish = 0; finish <= GR_FINISH_PIXELATED; finish++) {
            hb_codepoint_t id;
            hb_glyph_extents_t box;
            assert_true(hb_font_get_nominal_glyph(twin, character, &id));
            assert_true(hb_font_get_glyph_extents(twin, id, &box));
            assert_true(font->paint(font, id, 50, finish, &ink));
            goral_rect r = ink.rect;
            assert_near(r.x, box.x_bearing * scale, 1.5);
            assert_near(r.x + r.width, (box.x_bearing + box.width) * scale, 1.5);
            assert_near(-r.y, box.y_bearing * scale, 2);
            assert_near(-r.y - r.height, (box.y_bearing + box.height) * scale, 2);
            assert_non_null(
                memchr(ink.pixels.items, UINT8_MAX, (size_t)r.width * (size_t)r.height));
        }
    gr_array_free(&allocator, &ink.pixels);
    hb_font_destroy(twin);
    hb_face_destroy(face);
    hb_blob_destroy(blob);
}

static void add_to_number(uint8_t *bytes, size_t more) {
    for (int i = 3; i >= 0; i--, more >>= 8)
        bytes[i] = (uint8_t)(more += bytes[i]);
}

TEST(each_face_of_a_collection_can_be_opened) {
    const char *const paths[] = {DEJAVUSANS, NANUMGOTHIC};
    size_t size = 20;
    uint8_t *bytes = calloc(16, 1 << 20);
    assert_non_null(bytes);
    memcpy(bytes, (const uint8_t[]){'t', 't', 'c', 'f', 0, 1, 0, 0, 0, 0, 0, 2}, 12);
    for (size_t face = 0; face < 2; face++) {
        hb_blob_t *blob = hb_blob_create_from_file(paths[face]);
        memcpy(bytes + size, hb_blob_get_data(blob, NULL), hb_blob_get_length(blob));
        add_to_number(bytes + 12 + 4 * face, size);
        for (size_t table = 0; table < bytes[size + 5]; table++)
            add_to_number(bytes + size + 20 + 16 * table, size);
        size += (hb_blob_get_length(blob) + 3) & ~3u;
        hb_blob_destroy(blob);
    }
    for (int32_t face = 0; face < 2; face++) {
        goral_font *font = goral_font_create(&(goral_font_desc){bytes, size, .face = face}, NULL);
        assert_non_null(font);
        assert_near(width(font, "Goral"), shaped_width(paths[face], "Goral"), 1e-3);
        goral_font_release(font);
    }
    goral_error error;
    assert_null(goral_font_create(&(goral_font_desc){bytes, size, .face = 2}, &error));
    assert_contains(error.message, "face is 2, and the file has 2");
    free(bytes);
}

static void assert_not_a_font(const void *bytes, size_t size, const char *part) {
    goral_error error;
    assert_true(goral_assets_add_file(assets, "bad.ttf", bytes, size, NULL));
    assert_null(goral_font_load(assets, "bad.ttf", &error));
    assert_contains(error.message, "bad.ttf: ");
    assert_contains(error.message, part);
}

TEST(a_file_that_is_cut_off_or_no_font_is_refused_by_name) {
    assert_not_a_font("<html>", 6, "not a TTF, OTF or TTC font");
    assert_not_a_font("wOF2....", 8, "WOFF");
    assert_not_a_font("OTTO\0\0\0\0\0\0\0\0", 12, "damaged");
    size_t whole = hb_blob_get_length(dejavu);
    for (size_t size = 4; size < whole; size += 1 + size / 8)
        assert_not_a_font(hb_blob_get_data(dejavu, NULL), size, "cut off");
    assert_not_a_font(hb_blob_get_data(dejavu, NULL), whole - 4, "cut off");

    goral_error error;
    goral_assets *bare = goral_assets_create(NULL, NULL);
    assert_null(goral_font_load(bare, DEJAVUSANS, &error));
    assert_contains(error.message, "goral_codecs_all");
    goral_assets_destroy(bare);
}

TEST(a_damaged_font_is_refused_or_draws) {
    test_random random = {8};
    uint32_t size = hb_blob_get_length(dejavu);
    uint8_t *bytes = malloc(size);
    assert_non_null(bytes);
    goral_draw_list *list = goral_draw_list_create(NULL, NULL);
    int drawn = 0, rounds = 90;
    for (int round = 0; round < rounds; round++) {
        memcpy(bytes, hb_blob_get_data(dejavu, NULL), size);
        // In the list of tables, in those that come first, or anywhere.
        uint32_t span = (const uint32_t[]){340, 70000, size}[round % 3];
        for (uint32_t i = 0; i < 4 + span / 200; i++)
            bytes[random_below(&random, span)] = (uint8_t)random_below(&random, 256);
        goral_error error = {0};
        goral_font *font = goral_font_create(&(goral_font_desc){bytes, .size = size}, &error);
        assert_true(font || *error.message);
        goral_text_look look = {font, 30, .wrap_width = 200, .outline = 1, .pixelated = round % 2};
        assert_true(goral_scene_draw_text(
            scene, &(goral_text_draw){"Office e\u0301 AV\tمرحبا 12 한", .look = look}));
        goral_draw_list_begin(list, &(goral_view){.size = {800, 600}});
        assert_true(goral_scene_draw(scene, list));
        drawn += font != NULL;
        goral_font_release(font);
    }
    assert_in_range(drawn, rounds / 3, rounds - 1);
    goral_draw_list_destroy(list);
    free(bytes);
}

TEST(a_scene_file_keeps_text_and_its_font_and_follows_a_reload) {
    assert_true(goral_assets_add_file(assets, "글꼴/My Font.TTF", hb_blob_get_data(dejavu, NULL),
                                      hb_blob_get_length(dejavu), NULL));
    add_text(
        assets, "a.json",
        "{'goral': 1, 'objects': [{'name': 'a', 'text': {'text': '100%s \\\"한\\\"\\n', 'font': "
        "'글꼴/My Font.TTF', 'size': 24, 'align': 'right', 'valign': 'baseline', 'shadow': [1, "
        "-1]}},"
        "{'name': 'b', 'text': {}}]}");
    assert_true(goral_scene_load(scene, assets, "a.json", NULL));
    assert_true(goral_text_set(scene, goral_object_find(scene, "b"), "\xFF"));
    assert_true(goral_scene_save(scene, assets, "a.json", NULL));
    assert_true(goral_scene_load(scene, assets, "a.json", NULL));
    goral_object a = goral_object_find(scene, "a");
    goral_text_look look = goral_text_get_look(scene, a);
    assert_string_equal(goral_text_get(scene, a), "100%s \"한\"\n");
    assert_string_equal(goral_text_get(scene, goral_object_find(scene, "b")), "\uFFFD");
    assert_ptr_equal(look.font, load("글꼴/My Font.TTF"));
    assert_true(look.size == 24 && look.align == GORAL_ALIGN_RIGHT &&
                look.valign == GORAL_VALIGN_BASELINE && look.shadow.y == -1);

    hb_blob_t *nanum = hb_blob_create_from_file(NANUMGOTHIC);
    assert_true(goral_assets_add_file(assets, "글꼴/My Font.TTF", hb_blob_get_data(nanum, NULL),
                                      hb_blob_get_length(nanum), NULL));
    hb_blob_destroy(nanum);
    goral_assets_reload(assets);
    assert_true(goral_scene_refresh(scene));
    assert_ptr_equal(goral_text_get_look(scene, a).font, load("글꼴/My Font.TTF"));
    assert_near(width(look.font, "Goral"), shaped_width(NANUMGOTHIC, "Goral"), 1e-3);
}

typedef struct shared_work {
    const goral_font *font;
    uint64_t sums[8];
} shared_work;

static void shape_and_paint(uint32_t index, void *data) {
    shared_work *work = data;
    const goral_allocator allocator = {0};
    const uint32_t characters[] = {'A' + index, 'f', 'i', 'x'};
    gr_glyph_array glyphs = {0};
    gr_ink ink = {.allocator = &allocator};
    for (uint32_t round = 0; round < 300; round++) {
        glyphs.count = 0;
        work->font->shape(work->font, &(gr_shaping){characters, 0, 4, &allocator, &glyphs});
        if (glyphs.items && work->font->paint(work->font, glyphs.items[0].id, (float)(10 + index),
                                              GR_FINISH_TRUE, &ink))
            for (int32_t i = 0; i < ink.rect.width * ink.rect.height; i++)
                work->sums[index] += ink.pixels.items[i];
    }
    gr_array_free(&allocator, &glyphs);
    gr_array_free(&allocator, &ink.pixels);
}

TEST(threads_share_a_font) {
    shared_work alone = {.font = load(DEJAVUSANS)}, together = alone;
    for (uint32_t i = 0; i < COUNT_OF(alone.sums); i++)
        shape_and_paint(i, &alone);
    goral_thread_pool *pool =
        goral_thread_pool_create(&(goral_thread_pool_desc){.threads = 4}, NULL);
    goral_jobs jobs = goral_thread_pool_jobs(pool);
    jobs.run(&(goral_job){shape_and_paint, &together, COUNT_OF(alone.sums)}, jobs.context);
    goral_thread_pool_destroy(pool);
    assert_true(alone.sums[0] > 0);
    assert_memory_equal(alone.sums, together.sums, sizeof alone.sums);
}

static bool load_with(goral_allocator allocator) {
    goral_assets *own = goral_assets_create(
        &(goral_assets_desc){.codecs = goral_codecs_all(), .allocator = allocator}, NULL);
    goral_error error = {.code = GORAL_ERROR_MEMORY};
    const goral_font *font = own ? goral_font_load(own, DEJAVUSANS, &error) : NULL;
    bool done = font && goral_assets_add_font(own, "title", font, &error);
    assert_int_equal(error.code, GORAL_ERROR_MEMORY);
    assert_true(!done || goral_font_load(own, "title", NULL) == font);
    goral_assets_destroy(own);
    return done;
}

TEST(a_refused_allocation_is_an_error) {
    refuse_each_allocation(load_with);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(widths_are_those_of_harfbuzz),
        cmocka_unit_test(decomposed_hangul_is_composed_in_any_company),
        cmocka_unit_test(metrics_are_the_fonts_own),
        cmocka_unit_test(the_cff_outlines_of_an_otf_are_painted_in_their_boxes),
        cmocka_unit_test(each_face_of_a_collection_can_be_opened),
        cmocka_unit_test(a_file_that_is_cut_off_or_no_font_is_refused_by_name),
        cmocka_unit_test(a_damaged_font_is_refused_or_draws),
        cmocka_unit_test(a_scene_file_keeps_text_and_its_font_and_follows_a_reload),
        cmocka_unit_test(threads_share_a_font),
        cmocka_unit_test(a_refused_allocation_is_an_error),
    };
    return cmocka_run_group_tests(tests, begin, end);
}
