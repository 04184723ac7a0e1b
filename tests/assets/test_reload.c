// Reloading in the cache, with files on the disk.
#include "assets/loading.h"
#include "assets/scratch_folder.h"
#include "base/shared.h"

#include <stdio.h>
#include <unistd.h>

#define ATLAS(image, width)                                                                    \
    "{'meta': {'image': '" image "'}, 'frames': [{'filename': 'a', 'frame': {'x': 0, 'y': 0, " \
    "'w': " #width ", 'h': 4}}]}"

static test_log heard;
static int decodes;

// "image WxH N" has N in its first byte.
static goral_image *decode(const goral_decode *request, void *context) {
    goral_image *image = stand_in_codecs().decode_image(request, context);
    if (image)
        *(uint8_t *)goral_image_pixels(image) =
            ((const uint8_t *)request->bytes)[request->size - 1];
    decodes += image != NULL;
    return image;
}

static goral_assets *try_assets(goral_allocator allocator) {
    heard = (test_log){0};
    return goral_assets_create(&(goral_assets_desc){.codecs.decode_image = decode,
                                                    .allocator = allocator,
                                                    .log = test_log_sink(&heard)},
                               NULL);
}

static goral_assets *open_assets(void) {
    return try_assets((goral_allocator){0});
}

// As "a.png !b.png ?c.json", for one reloaded, one failed and one noticed.
static const char *text_of(goral_changes changes) {
    static char text[256];
    text[0] = 0;
    for (int32_t i = 0; i < changes.count; i++)
        (void)snprintf(text + strlen(text), sizeof text - strlen(text), "%s%s%s", i ? " " : "",
                       (const char *[]){"", "!", "?"}[changes.items[i].type],
                       changes.items[i].path);
    return text;
}

#define assert_reloads(assets, text) assert_string_equal(text_of(goral_assets_reload(assets)), text)

static int32_t frame_width(const goral_sheet *sheet) {
    return goral_sheet_frame(gr_shared_latest(sheet), 0)->rect.width;
}

static const goral_image *page_of(const goral_sheet *sheet) {
    return goral_sheet_page(gr_shared_latest(sheet), 0);
}

TEST(all_that_is_built_on_an_image_follows_it_and_nothing_else_does) {
    save_text("a.png", "image 8x4");
    save_text("b.png", "image 8x4");
    save_text("a.json", ATLAS("a.png", 2));
    save_text("s.json", "{'goral_sheet': 1, 'source': 'a.json'}");
    goral_assets *assets = open_assets();
    // Each after the first finds what it needs in the cache.
    const goral_sheet *sheets[] = {
        must_load(assets, "a.png"), must_load(assets, "a.json"), must_load(assets, "s.json"),
        goral_sheet_load_grid(assets, "a.png", &(goral_grid){.cell = {4, 4}}, 5, NULL)};
    const goral_sheet *other = must_load(assets, "b.png");
    assert_reloads(assets, "");
    for (int width = 12; width < 24; width += 4) {
        char text[32];
        (void)snprintf(text, sizeof text, "image %dx4", width);
        save_text("a.png", text);
        assert_reloads(assets, "a.png a.json s.json");
        for (size_t i = 0; i < COUNT_OF(sheets); i++) {
            assert_ptr_equal(page_of(sheets[i]), goral_image_load(assets, "a.png", NULL));
            assert_int_equal(goral_image_size(page_of(sheets[i])).width, width);
            assert_int_equal(goral_image_size(goral_sheet_page(sheets[i], 0)).width, 8);
        }
        assert_int_equal(goral_sheet_frame_count(gr_shared_latest(sheets[3])), width / 4);
        assert_near(goral_sheet_clip_duration(gr_shared_latest(sheets[3]), 0, 1), width / 20.0,
                    1e-9);
    }
    assert_ptr_equal(must_load(assets, "s.json"), gr_shared_latest(sheets[2]));
    assert_false(gr_shared_is_replaced(other));
    assert_string_equal(heard.text, "");

    goral_sheet *retained = goral_sheet_retain(sheets[0]);
    goral_assets_destroy(assets);
    assert_int_equal(frame_width(retained), 20);
    goral_sheet_release(retained);
}

TEST(saving_an_image_of_the_same_size_takes_no_more_memory) {
    save_text("a.png", "image 256x256 0");
    save_text("a.json", ATLAS("a.png", 2));
    test_memory memory = {0};
    goral_assets *assets = try_assets(test_allocator(&memory));
    const goral_sheet *sheet = must_load(assets, "a.json");
    const uint8_t *pixels = goral_image_pixels(page_of(sheet));
    size_t first = 0;
    for (int i = 1; i < 10; i++) {
        char text[32];
        (void)snprintf(text, sizeof text, "image 256x256 %d", i);
        save_text("a.png", text);
        decodes = 0;
        assert_reloads(assets, "a.json a.png");
        assert_int_equal(pixels[0], '0' + i);
        assert_int_equal(decodes, 1);
        first = first ? first : memory.live_bytes;
        assert_int_equal(memory.live_bytes, first);
    }
    save_text("a.png", "image 256x256 x");
    save_text("a.json", ATLAS("a.png", 3));
    assert_reloads(assets, "a.json a.png");
    assert_int_equal(frame_width(sheet), 3);
    assert_ptr_equal(goral_image_pixels(page_of(sheet)), pixels);
    assert_true(memory.live_bytes < first + 256 * 256);
    goral_assets_destroy(assets);
}

TEST(a_failure_keeps_all_as_it_was_with_one_warning_until_it_next_loads) {
    save_text("a.png", "image 8x4 1");
    save_text("a.json", ATLAS("a.png", 8));
    save_text("b.png", "image 1x1");
    goral_assets *assets = open_assets();
    const goral_sheet *sheet = must_load(assets, "a.json");
    const goral_sheet *other = must_load(assets, "b.png");
    const goral_image *image = goral_image_load(assets, "a.png", NULL);
    const char *const faults[] = {"ima", "", NULL, "image 4x4"};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        if (faults[i])
            save_text("a.png", faults[i]);
        else
            assert_int_equal(remove("a.png"), 0);
        assert_reloads(assets, "!a.png");
        assert_reloads(assets, "");
    }
    save_text("a.png", "image 8x4 2");
    save_text("a.json", ATLAS("a.png", 9));
    save_text("b.png", "image 2x1");
    assert_reloads(assets, "!a.json !a.png b.png");
    assert_ptr_equal(must_load(assets, "a.json"), sheet);
    assert_ptr_equal(goral_image_load(assets, "a.png", NULL), image);
    assert_int_equal(goral_image_pixels(image)[0], '1');
    assert_false(gr_shared_is_replaced(sheet));
    assert_int_equal(frame_width(other), 2);
    assert_int_equal(heard.count, 1);
    assert_contains(heard.text, "a.png: ");

    save_text("a.png", "image 9x4");
    assert_reloads(assets, "a.json a.png");
    assert_int_equal(frame_width(sheet), 9);
    save_text("a.json", "{'fra");
    assert_reloads(assets, "!a.json");
    assert_int_equal(heard.count, 2);
    goral_assets_destroy(assets);
}

TEST(a_missing_file_is_waited_for_and_one_no_longer_needed_may_go) {
    save_text("old.png", "image 8x4");
    save_text("a.json", ATLAS("old.png", 1));
    goral_assets *assets = open_assets();
    const goral_sheet *sheet = must_load(assets, "a.json");
    save_text("a.json", ATLAS("new.png", 2));
    assert_int_equal(remove("old.png"), 0);
    assert_reloads(assets, "!a.json !old.png");
    save_text("new.png", "image 6x4");
    assert_reloads(assets, "a.json old.png new.png");
    assert_int_equal(frame_width(sheet), 2);
    save_text("old.png", "image 8x4");
    assert_reloads(assets, "");
    goral_assets_forget(assets, "new.png");
    save_text("new.png", "image 7x4");
    assert_reloads(assets, "a.json new.png");
    assert_int_equal(goral_image_size(page_of(sheet)).width, 7);
    goral_assets_forget(assets, "a.json");
    save_text("new.png", "image 9x4");
    assert_reloads(assets, "");
    goral_assets_destroy(assets);
}

TEST(a_save_with_the_same_content_is_no_change) {
    save_text("a.png", "image 8x4");
    goral_assets *assets = open_assets();
    must_load(assets, "a.png");
    assert_int_equal(remove("a.png"), 0);
    save_text("a.png", "image 8x4");
    assert_reloads(assets, "");
    goral_assets_destroy(assets);
}

TEST(a_libgdx_atlas_that_stops_within_a_line_is_not_taken_for_whole) {
    const char *whole = "a.png\nsize: 16,16\nx\nbounds: 0,0,4,12\ny\nbounds: 4,0,4,12\n";
    save_text("a.png", "image 16x16");
    save_text("a.atlas", whole);
    goral_assets *assets = open_assets();
    const goral_sheet *sheet = must_load(assets, "a.atlas");
    for (int length = 1; whole[length]; length++) {
        char start[64];
        (void)snprintf(start, sizeof start, "%.*s", length, whole);
        if (start[length - 1] == '\n')
            continue;
        save_text("a.atlas", start);
        assert_reloads(assets, "!a.atlas");
    }
    assert_int_equal(heard.count, 1);
    save_text("a.atlas", "a.png\nsize: 16,16\nx\nbounds: 0,0,5,12\n");
    assert_reloads(assets, "a.atlas");
    assert_int_equal(frame_width(sheet), 5);
    goral_assets_destroy(assets);
}

TEST(a_file_in_memory_changes_when_it_is_added_again) {
    goral_assets *assets = open_assets();
    add_text(assets, "m.png", "image 8x4 1");
    add_text(assets, "m.json", ATLAS("m.png", 8));
    const goral_sheet *sheet = must_load(assets, "m.json");
    assert_reloads(assets, "");
    add_text(assets, "m.png", "image 8x4 2");
    assert_reloads(assets, "m.png m.json");
    assert_int_equal(goral_image_pixels(goral_sheet_page(sheet, 0))[0], '2');
    add_text(assets, "m.json", ATLAS("m.png", 9));
    assert_reloads(assets, "!m.json");
    assert_ptr_equal(must_load(assets, "m.json"), sheet);
    add_text(assets, "m.png", "image 9x4");
    assert_reloads(assets, "m.png m.json");
    assert_int_equal(frame_width(sheet), 9);

    // Loaded in between, it is new at once.
    add_text(assets, "m.json", ATLAS("m.png", 3));
    const goral_sheet *between = must_load(assets, "m.json");
    assert_int_equal(frame_width(between), 3);
    add_text(assets, "m.json", ATLAS("m.png", 4));
    assert_reloads(assets, "m.json");
    assert_int_equal(frame_width(sheet), 4);
    assert_int_equal(frame_width(between), 4);
    goral_assets_destroy(assets);
}

TEST(a_scene_is_only_noticed_and_a_prefab_is_new_when_next_placed) {
    save_text("level.json", "{'goral': 1}");
    save_text("p.json", "{'goral': 1, 'objects': [{'name': 'old'}]}");
    goral_assets *assets = open_assets();
    goral_scene *scene = goral_scene_create(NULL, NULL);
    assert_true(goral_scene_load(scene, assets, "level.json", NULL));
    assert_true(goral_scene_place(scene, assets, "p.json", NULL, NULL).index);
    save_text("level.json", "{'goral': 1, 'objects': []}");
    save_text("p.json", "{'goral': 1, 'obj");
    assert_reloads(assets, "?level.json !p.json");
    assert_true(goral_scene_place(scene, assets, "p.json", NULL, NULL).index);
    save_text("p.json", "{'goral': 1, 'objects': [{'name': 'new'}]}");
    assert_reloads(assets, "?p.json");
    assert_true(goral_scene_place(scene, assets, "p.json", NULL, NULL).index);
    assert_true(goral_object_find(scene, "new").index);
    goral_scene_destroy(scene);
    goral_assets_destroy(assets);
}

// ---- Watching

// Every file in it is an image as wide as its stamp.
typedef struct archive {
    uint64_t stamps[3000];
    int reads, looks;
} archive;

static bool read_archive(const goral_file_read *request, void *context) {
    archive *from = context;
    char text[32];
    int length = snprintf(text, sizeof text, "image %dx1",
                          1 + (int)from->stamps[strtol(request->path, NULL, 10)]);
    from->reads++;
    return goral_file_sink_append(request->sink, text, (size_t)length);
}

static uint64_t stamp_archive(const goral_file_query *request, void *context) {
    archive *from = context;
    from->looks++;
    return 1 + from->stamps[strtol(request->path, NULL, 10)];
}

TEST(a_file_that_is_still_growing_is_not_read) {
    static archive from;
    goral_assets *assets = goral_assets_create(
        &(goral_assets_desc){.files = {read_archive, NULL, stamp_archive, .context = &from},
                             .codecs.decode_image = decode},
        NULL);
    const goral_sheet *sheet = must_load(assets, "0");
    for (int frame = 0; frame < 120; frame++) {
        from.stamps[0] += frame % 6 == 0;
        assert_int_equal(goral_assets_watch(assets, 1 / 60.0).count, 0);
    }
    assert_int_equal(from.reads, 1);
    int count = 0;
    for (int frame = 0; frame < 30; frame++)
        count += goral_assets_watch(assets, 1 / 60.0).count;
    assert_int_equal(count, 1);
    assert_int_equal(frame_width(sheet), 21);
    goral_assets_destroy(assets);
}

TEST(thousands_of_files_are_looked_at_a_few_a_frame_with_no_allocation) {
    static archive from;
    test_memory memory = {0};
    goral_assets *assets = goral_assets_create(
        &(goral_assets_desc){.files = {read_archive, NULL, stamp_archive, .context = &from},
                             .codecs.decode_image = decode,
                             .allocator = test_allocator(&memory)},
        NULL);
    for (size_t i = 0; i < COUNT_OF(from.stamps); i++) {
        char path[8];
        (void)snprintf(path, sizeof path, "%zu", i);
        assert_non_null(goral_image_load(assets, path, NULL));
    }
    size_t requests = memory.requests;
    for (int frame = 0; frame < 100; frame++) {
        from.looks = 0;
        goral_assets_watch(assets, 1 / 60.0);
        assert_in_range(from.looks, 1, 40);
    }
    assert_int_equal(memory.requests, requests);
    from.stamps[0] = from.stamps[1234] = from.stamps[2999] = 1;
    int count = 0;
    for (int frame = 0; frame < 120; frame++)
        count += goral_assets_watch(assets, 1 / 60.0).count;
    assert_int_equal(count, 3);
    goral_assets_destroy(assets);
}

TEST(a_read_hook_with_no_stamp_is_not_watched) {
    static archive from;
    goral_assets *assets =
        goral_assets_create(&(goral_assets_desc){.files = {read_archive, .context = &from},
                                                 .codecs.decode_image = decode},
                            NULL);
    must_load(assets, "0");
    from.stamps[0]++;
    save_text("0", "image 5x5");
    assert_reloads(assets, "");
    assert_int_equal(from.reads, 1);
    goral_assets_destroy(assets);
}

static bool reload_with(goral_allocator allocator) {
    save_text("a.png", "image 8x4");
    save_text("a.json", ATLAS("a.png", 2));
    goral_assets *assets = try_assets(allocator);
    goral_error error;
    const goral_sheet *atlas = assets ? goral_sheet_load(assets, "a.json", &error) : NULL;
    const goral_sheet *grid =
        atlas ? goral_sheet_load_grid(assets, "a.png", &(goral_grid){.cell = {4, 4}}, 0, &error)
              : NULL;
    bool done = false;
    if (grid) {
        save_text("a.png", "image 12x4");
        save_text("a.json", ATLAS("a.png", 3));
        goral_assets_reload(assets);
        done = gr_shared_is_replaced(atlas);
        assert_ptr_equal(page_of(grid), page_of(atlas));
        goral_assets_reload(assets); // memory is no longer short
        assert_int_equal(frame_width(atlas), 3);
        assert_int_equal(goral_sheet_frame_count(gr_shared_latest(grid)), 3);
        assert_in_range(heard.count, 0, 1);
    }
    goral_assets_destroy(assets);
    return done;
}

TEST(a_reload_that_runs_out_of_memory_changes_nothing_and_is_tried_again) {
    refuse_each_allocation(reload_with);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_that_is_built_on_an_image_follows_it_and_nothing_else_does),
        cmocka_unit_test(saving_an_image_of_the_same_size_takes_no_more_memory),
        cmocka_unit_test(a_failure_keeps_all_as_it_was_with_one_warning_until_it_next_loads),
        cmocka_unit_test(a_missing_file_is_waited_for_and_one_no_longer_needed_may_go),
        cmocka_unit_test(a_save_with_the_same_content_is_no_change),
        cmocka_unit_test(a_libgdx_atlas_that_stops_within_a_line_is_not_taken_for_whole),
        cmocka_unit_test(a_file_in_memory_changes_when_it_is_added_again),
        cmocka_unit_test(a_scene_is_only_noticed_and_a_prefab_is_new_when_next_placed),
        cmocka_unit_test(a_file_that_is_still_growing_is_not_read),
        cmocka_unit_test(thousands_of_files_are_looked_at_a_few_a_frame_with_no_allocation),
        cmocka_unit_test(a_read_hook_with_no_stamp_is_not_watched),
        cmocka_unit_test(a_reload_that_runs_out_of_memory_changes_nothing_and_is_tried_again),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
