#include "assets/loading.h"

#include <stdio.h>

typedef struct archive {
    int reads;
    char last_path[64];
} archive;

// Every file in it is an image, given in two pieces, but for "locked".
static bool read_archive(const goral_file_read *request, void *context) {
    archive *from = context;
    from->reads++;
    (void)snprintf(from->last_path, sizeof from->last_path, "%s", request->path);
    if (strstr(request->path, "locked")) {
        *request->error = (goral_error){GORAL_ERROR_IO, "it is 100% locked"};
        return false;
    }
    goral_file_sink_append(request->sink, "image ", 6);
    goral_file_sink_append(request->sink, "8x4", strstr(request->path, "huge") ? SIZE_MAX : 3);
    return true;
}

static goral_assets_desc desc_of(archive *from, const char *root) {
    return (goral_assets_desc){
        root, {.read = read_archive, .context = from}, .codecs = stand_in_codecs()};
}

TEST(a_file_is_read_once_however_its_path_is_written) {
    archive from = {0};
    goral_assets_desc desc = desc_of(&from, "/game");
    goral_assets *assets = goral_assets_create(&desc, NULL);
    const goral_sheet *sheet = must_load(assets, "art\\hero.png");
    assert_string_equal(from.last_path, "/game/art/hero.png");
    assert_ptr_equal(must_load(assets, "./art/x/../hero.png"), sheet);
    assert_ptr_equal(must_load(assets, "/game/art/hero.png"), sheet);
    assert_ptr_equal(goral_image_load(assets, "../game/art/hero.png", NULL),
                     goral_sheet_page(sheet, 0));
    assert_rect(goral_sheet_frame(sheet, 0)->rect, 0, 0, 8, 4);
    assert_int_equal(from.reads, 1);
    goral_assets_destroy(assets);
}

TEST(a_file_in_memory_comes_first_until_it_is_forgotten) {
    archive from = {0};
    goral_assets_desc desc = desc_of(&from, NULL);
    goral_assets *assets = goral_assets_create(&desc, NULL);
    goral_sheet *retained = goral_sheet_retain(must_load(assets, "a.png"));
    add_text(assets, "a.png", "image 2x2");
    assert_rect(goral_sheet_frame(must_load(assets, "a.png"), 0)->rect, 0, 0, 2, 2);
    goral_assets_forget(assets, "./a.png");
    goral_assets_forget(assets, "never loaded");
    assert_rect(goral_sheet_frame(must_load(assets, "a.png"), 0)->rect, 0, 0, 8, 4);
    assert_string_equal(from.last_path, "a.png");
    assert_int_equal(from.reads, 2);
    goral_assets_destroy(assets);
    assert_int_equal(goral_image_size(goral_sheet_page(retained, 0)).width, 8);
    goral_sheet_release(retained);
}

TEST(a_failure_is_named_logged_once_and_not_cached) {
    archive from = {0};
    test_log log = {0};
    goral_assets_desc desc = desc_of(&from, "data");
    desc.log = test_log_sink(&log);
    goral_assets *assets = goral_assets_create(&desc, NULL);
    assert_null(goral_image_load(assets, "locked", NULL));
    assert_string_equal(log.text, "data/locked: it is 100% locked\n");
    assert_refused(assets, "locked", GORAL_ERROR_IO, "100% locked");
    assert_int_equal(from.reads, 2);
    assert_int_equal(log.count, 1);
    assert_refused(assets, "huge", GORAL_ERROR_LIMIT, "256 MiB");
    goral_assets_destroy(assets);
}

TEST(what_is_built_in_code_is_found_by_its_name) {
    goral_assets *assets = new_assets(NULL);
    goral_image *image = goral_image_create(&(goral_image_desc){.size = {4, 2}}, NULL);
    goral_sheet *sheet = goral_sheet_create(&(goral_sheet_desc){.image = image}, NULL);
    assert_true(goral_assets_add_image(assets, "hero", image, NULL));
    assert_ptr_equal(goral_sheet_page(must_load(assets, "hero"), 0), image);
    assert_true(goral_assets_add_sheet(assets, "hero", sheet, NULL));
    goral_image_release(image);
    goral_sheet_release(sheet);
    assert_true(goral_assets_add_sheet(assets, "hero", sheet, NULL));
    assert_ptr_equal(must_load(assets, "hero"), sheet);
    assert_ptr_equal(goral_image_load(assets, "hero", NULL), image);
    goral_assets_destroy(assets);
}

TEST(a_grid_is_cached_by_its_cells_and_rate) {
    goral_assets *assets = new_assets(NULL);
    add_text(assets, "a.png", "image 8x4");
    const goral_grid grid = {.cell = {2, 4}}, shorter = {.cell = {2, 4}, .count = 3};
    const goral_sheet *sheet = goral_sheet_load_grid(assets, "a.png", &grid, 0, NULL);
    assert_string_equal(clip_text(sheet, 0), "default: 0 1 2 3");
    assert_near(goral_sheet_frame(sheet, 0)->duration, 0.1, 0);
    assert_ptr_equal(goral_sheet_load_grid(assets, "./a.png", &grid, 0, NULL), sheet);
    assert_ptr_not_equal(goral_sheet_load_grid(assets, "a.png", &grid, 12.5, NULL), sheet);
    assert_string_equal(clip_text(goral_sheet_load_grid(assets, "a.png", &shorter, 0, NULL), 0),
                        "default: 0 1 2");
    goral_error error;
    assert_null(goral_sheet_load_grid(assets, "a.png", &(goral_grid){.cell = {9, 9}}, 0, &error));
    assert_contains(error.message, "a.png: ");
    assert_null(goral_sheet_load_grid(assets, "a.png", &grid, NAN, NULL));
    assert_null(goral_sheet_load_grid(assets, "a.png", NULL, 0, NULL));
    goral_assets_destroy(assets);
}

TEST(content_and_not_the_extension_decides_the_kind) {
    static const struct {
        const char *text;
        goral_file_kind kind;
    } cases[] = {{"image 1x1", GORAL_FILE_IMAGE},
                 {" {'goral': 1}", GORAL_FILE_SCENE},
                 {"{'goral_sheet': 1}", GORAL_FILE_SHEET},
                 {"{'frames': []}", GORAL_FILE_SHEET},
                 {"[1]", GORAL_FILE_UNKNOWN},
                 {"hello", GORAL_FILE_UNKNOWN},
                 {"", GORAL_FILE_UNKNOWN}};
    goral_assets *assets = new_assets(NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        goral_error error = {0};
        add_text(assets, "a.png", cases[i].text);
        assert_int_equal(goral_assets_identify(assets, "a.png", &error), cases[i].kind);
        assert_int_equal(error.code, cases[i].kind ? GORAL_OK : GORAL_ERROR_FORMAT);
    }
    add_text(assets, "a.png", "{'goral': 1}");
    assert_refused(assets, "a.png", GORAL_ERROR_FORMAT, "it is a scene, not a sheet");
    goral_assets_destroy(assets);
}

TEST(an_image_with_no_decoder_says_how_to_get_one) {
    goral_assets *assets = goral_assets_create(NULL, NULL);
    add_text(assets, "a.png", "\x89PNG");
    assert_refused(assets, "a.png", GORAL_ERROR_UNSUPPORTED, "goral_codecs_all");
    goral_assets_destroy(assets);
}

TEST(wrong_arguments_are_errors) {
    goral_assets *assets = new_assets(NULL);
    goral_error error;
    assert_null(goral_sheet_load(NULL, "a", NULL));
    assert_null(goral_image_load(assets, NULL, NULL));
    assert_false(goral_assets_add_file(assets, "a", NULL, 1, NULL));
    assert_false(goral_assets_add_sheet(assets, "a", NULL, &error));
    assert_int_equal(error.code, GORAL_ERROR_ARGUMENT);
    char path[5000] = "";
    memset(path, 'a', sizeof path - 1);
    assert_null(goral_sheet_load(assets, path, &error));
    assert_int_equal(error.code, GORAL_ERROR_LIMIT);
    goral_assets_destroy(assets);
}

static bool load_through_a_hook(goral_allocator allocator) {
    archive from = {0};
    goral_assets_desc desc = desc_of(&from, NULL);
    desc.allocator = allocator;
    goral_assets *assets = goral_assets_create(&desc, NULL);
    bool loaded = assets && loads_unless_refused(assets, "a.png") &&
                  goral_sheet_load_grid(assets, "b.png", &(goral_grid){.cell = {2, 2}}, 0, NULL) &&
                  goral_assets_add_sheet(assets, "c", must_load(assets, "a.png"), NULL);
    goral_assets_destroy(assets);
    return loaded;
}

TEST(running_out_of_memory_is_an_error) {
    refuse_each_allocation(load_through_a_hook);
}

int main(void) {
    cap_memory();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_read_once_however_its_path_is_written),
        cmocka_unit_test(a_file_in_memory_comes_first_until_it_is_forgotten),
        cmocka_unit_test(a_failure_is_named_logged_once_and_not_cached),
        cmocka_unit_test(what_is_built_in_code_is_found_by_its_name),
        cmocka_unit_test(a_grid_is_cached_by_its_cells_and_rate),
        cmocka_unit_test(content_and_not_the_extension_decides_the_kind),
        cmocka_unit_test(an_image_with_no_decoder_says_how_to_get_one),
        cmocka_unit_test(wrong_arguments_are_errors),
        cmocka_unit_test(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
