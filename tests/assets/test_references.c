#include "assets/loading.h"
#include "assets/references.h"

static const goral_sheet *sheet_from(goral_assets *assets, const char *referrer, const char *text,
                                     goral_error *error) {
    json_t *value = json_of(text);
    const goral_sheet *sheet = gr_sheet_from_json(assets, referrer, value, error);
    json_decref(value);
    return sheet;
}

static void assert_json(json_t *got, const char *text) {
    json_t *want = json_of(text);
    assert_true(json_equal(got, want));
    json_decref(want);
    json_decref(got);
}

static void assert_written_as(goral_assets *assets, const char *referrer, const goral_sheet *sheet,
                              const char *text) {
    assert_json(gr_sheet_to_json(assets, referrer, sheet, NULL), text);
    assert_ptr_equal(sheet_from(assets, referrer, text, NULL), sheet);
}

static goral_assets *with_art(void) {
    goral_assets *assets = new_assets(NULL);
    add_text(assets, "art/a.png", "image 8x8");
    add_text(assets, "art/b.png", "image 8x8");
    return assets;
}

TEST(a_path_is_rewritten_for_a_new_referrer) {
    goral_assets *assets = with_art();
    const goral_sheet *sheet = sheet_from(assets, "art/one.json", "'a.png'", NULL);
    assert_written_as(assets, "saves/two.json", sheet, "'../art/a.png'");
    json_t *value = gr_image_to_json(assets, "one.json", goral_sheet_page(sheet, 0), NULL);
    assert_ptr_equal(gr_image_from_json(assets, "one.json", value, NULL),
                     goral_sheet_page(sheet, 0));
    assert_json(value, "'art/a.png'");
    goral_assets_destroy(assets);
}

TEST(a_name_is_the_same_from_anywhere_and_a_file_spelled_like_one_is_marked) {
    goral_assets *assets = with_art();
    goral_image *image = goral_image_create(&(goral_image_desc){.size = {1, 1}}, NULL);
    goral_error error;
    assert_null(gr_image_to_json(assets, "one.json", image, &error));
    assert_contains(error.message, "goral_assets_add_image");
    assert_true(goral_assets_add_image(assets, "a.png", image, NULL));
    goral_image_release(image);
    assert_written_as(assets, "art/one.json", must_load(assets, "a.png"), "'a.png'");
    assert_written_as(assets, "art/one.json", must_load(assets, "art/a.png"), "'./a.png'");
    goral_assets_destroy(assets);
}

TEST(equal_objects_in_place_are_one_sheet_and_come_back_whole) {
    goral_assets *assets = with_art();
    const goral_sheet *sheet = sheet_from(assets, "art/one.json",
                                          "{'grid': [4, 8], 'source': 'a.png', 'note': [1]}", NULL);
    assert_string_equal(clip_text(sheet, 0), "default: 0 1");
    assert_written_as(assets, "two.json", sheet,
                      "{'source': 'art/a.png', 'note': [1], 'grid': [4, 8]}");
    assert_ptr_not_equal(sheet_from(assets, "art/one.json",
                                    "{'grid': [4, 8], 'source': 'b.png', 'note': [1]}", NULL),
                         sheet);

    goral_sheet *forgotten = goral_sheet_retain(sheet);
    goral_assets_forget(assets, "art/a.png");
    goral_error error;
    assert_null(gr_sheet_to_json(assets, "two.json", forgotten, &error));
    assert_contains(error.message, "goral_assets_add_sheet");
    goral_sheet_release(forgotten);
    goral_assets_destroy(assets);
}

TEST(a_grid_cut_in_code_is_written_as_an_object) {
    goral_assets *assets = with_art();
    goral_grid grid = {.cell = {2, 3}};
    assert_written_as(assets, "art/one.json",
                      goral_sheet_load_grid(assets, "art/a.png", &grid, 12, NULL),
                      "{'source': 'a.png', 'grid': [2, 3], 'fps': 12}");
    grid = (goral_grid){{2, 3}, {1, 0}, 3, 2, {0, 1}, 0};
    assert_written_as(assets, "art/one.json",
                      goral_sheet_load_grid(assets, "art/a.png", &grid, 0, NULL),
                      "{'source': 'a.png', 'grid': {'cell': [2, 3], 'origin': [1, 0], 'count': 3,"
                      " 'columns': 2, 'spacing': [0, 1]}}");
    goral_assets_destroy(assets);
}

TEST(a_wrong_value_names_its_file) {
    static const char *const cases[][2] = {{"3", "one.json: a sheet must be a path"},
                                           {"''", "one.json: a sheet must be a path"},
                                           {"{}", "one.json: source: it is missing"},
                                           {"{'source': 'gone'}", "one.json: source: gone: "}};
    goral_assets *assets = with_art();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        goral_error error;
        assert_null(sheet_from(assets, "one.json", cases[i][0], &error));
        assert_contains(error.message, cases[i][1]);
    }
    goral_assets_destroy(assets);
}

TEST(parsed_json_is_kept_until_its_file_is_written) {
    goral_assets *assets = new_assets(NULL);
    add_text(assets, "one.json", "[1]");
    json_t *first = gr_assets_cached_json(assets, "one.json", NULL);
    json_t *second = gr_assets_cached_json(assets, "one.json", NULL);
    assert_ptr_equal(first, second);
    json_decref(second);
    assert_true(gr_assets_write(assets, "one.json", "[2]", 3, NULL));
    assert_json(gr_assets_cached_json(assets, "one.json", NULL), "[2]");
    assert_json(first, "[1]");
    goral_assets_destroy(assets);
}

static bool read_and_write_back(goral_allocator allocator) {
    goral_assets *assets = goral_assets_create(
        &(goral_assets_desc){.codecs = stand_in_codecs(), .allocator = allocator}, NULL);
    const goral_sheet *sheet = try_add_text(assets, "a.png", "image 8x8")
                                   ? sheet_from(assets, "one.json", "{'source': 'a.png'}", NULL)
                                   : NULL;
    json_t *value = sheet ? gr_sheet_to_json(assets, "in/two.json", sheet, NULL) : NULL;
    bool done = value && gr_assets_write(assets, "a.png", "{}", 2, NULL);
    json_decref(value);
    goral_assets_destroy(assets);
    return done;
}

TEST(running_out_of_memory_is_an_error) {
    refuse_each_allocation(read_and_write_back);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_is_rewritten_for_a_new_referrer),
        cmocka_unit_test(a_name_is_the_same_from_anywhere_and_a_file_spelled_like_one_is_marked),
        cmocka_unit_test(equal_objects_in_place_are_one_sheet_and_come_back_whole),
        cmocka_unit_test(a_grid_cut_in_code_is_written_as_an_object),
        cmocka_unit_test(a_wrong_value_names_its_file),
        cmocka_unit_test(parsed_json_is_kept_until_its_file_is_written),
        cmocka_unit_test(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
