#include "assets/aseprite_writer.h"

#define WHITE 0xFFFFFFFFu

static ase_file *with_a_layer(int width, int height) {
    ase_file *file = ase_begin((ase_header){.width = width, height});
    ase_add_layer(file, (ase_layer){0});
    return file;
}

TEST(frames_keep_their_durations_and_play_as_the_default_clip) {
    ase_file *file = ase_begin((ase_header){4, 4, .milliseconds = 70});
    goral_sheet *still = ase_load(file);
    assert_int_equal(goral_sheet_clip_count(still), 0);
    assert_rect(goral_sheet_frame(still, 0)->rect, 0, 0, 0, 0);
    ase_next_frame(file, 7);
    goral_sheet *sheet = ase_load(file);
    assert_string_equal(clip_text(sheet, 0), "default: 0 1");
    assert_near(goral_sheet_frame(sheet, 0)->duration, 0.07, 0);
    assert_near(goral_sheet_frame(sheet, 1)->duration, 0.007, 0);
    assert_int_equal(goral_sheet_frame(sheet, 1)->canvas.width, 4);
    goral_sheet_release(still);
    goral_sheet_release(sheet);
}

static ase_file *with_everything(void) {
    ase_file *file = ase_begin((ase_header){8, 4, .depth = 8, .flags = ASE_GROUPS_COMPOSED});
    ase_add_palette(file, 0, 2, (uint32_t[]){0, WHITE});
    ase_add_tileset(file, 0, (goral_size){2, 1}, 2, (uint32_t[]){0, 0, 1, 0});
    ase_add_layer(file, (ase_layer){.group = true});
    ase_add_layer(file, (ase_layer){.level = 1, .tilemap = true});
    ase_add_layer(file, (ase_layer){.blend = 3});
    ase_add_layer(file, (ase_layer){.hidden = true});
    ase_add_text(file, "on a layer");
    ase_begin_tags(file, 3);
    ase_add_tag(file, "걷기", 0, 2, GORAL_DIRECTION_PINGPONG, 2);
    ase_add_tag(file, "hit", 1, 3, GORAL_DIRECTION_REVERSE, 0);
    ase_add_tag(file, "hit", 3, 3, GORAL_DIRECTION_PINGPONG_REVERSE, 65535);
    ase_add_text(file, "on a tag");
    ase_add_slice(file, "feet", 2, 1, (const int[][7]){{0, 0, 0, 8, 4, 4, 4}});
    ase_add_cel(file, (ase_cel){1, .width = 2, .height = 2, .fill = 1, .tiles = true});
    ase_next_frame(file, 10);
    ase_add_cel(file, (ase_cel){2, .width = 2, .fill = 1, .raw = true});
    ase_chunk(file, 0x2006, "d", 0);
    ase_add_text(file, "step");
    ase_add_cel(file, (ase_cel){3, .fill = 1});
    ase_add_text(file, "dust");
    ase_next_frame(file, 20);
    ase_chunk(file, 0x7777, "d", 0);
    ase_next_frame(file, 30);
    ase_add_cel(file, (ase_cel){2, .linked = true, .link = 1});
    return file;
}

TEST(tags_become_clips_and_text_on_cels_their_events) {
    goral_sheet *sheet = ase_load(with_everything());
    assert_int_equal(goral_sheet_clip_count(sheet), 3);
    assert_string_equal(clip_text(sheet, 0), "걷기: 0 1(step)(dust) 2");
    assert_string_equal(clip_text(sheet, 1), "hit: 1(step)(dust) 2 3(step)");
    assert_string_equal(clip_text(sheet, 2), "hit: 3(step)");
    assert_int_equal(goral_sheet_clip(sheet, 0)->direction, GORAL_DIRECTION_PINGPONG);
    assert_int_equal(goral_sheet_clip(sheet, 0)->repeat, 2);
    assert_int_equal(goral_sheet_clip(sheet, 2)->repeat, 65535);
    goral_sheet_release(sheet);
}

static void assert_pivots(const ase_file *file, const float *x) {
    goral_sheet *sheet = ase_load(file);
    for (int32_t i = 0; i < goral_sheet_frame_count(sheet); i++) {
        goral_optional_vec2 pivot = goral_sheet_frame(sheet, i)->pivot;
        assert_int_equal(pivot.set, x[i] >= 0);
        assert_near(pivot.set ? pivot.value.x : -1, x[i], 0);
        assert_near(pivot.set ? pivot.value.y : 1, 1, 0);
    }
    goral_sheet_release(sheet);
}

TEST(the_first_slice_with_a_pivot_gives_them_key_by_key_unless_one_is_named_pivot) {
    ase_file *file = with_a_layer(8, 4);
    for (int i = 0; i < 4; i++)
        ase_next_frame(file, 0);
    ase_add_slice(file, "hitbox", 0, 1, (const int[][7]){{0, 0, 0, 8, 4}});
    ase_add_slice(file, "feet", 1 | 2, 3,
                  (const int[][7]){{1, 1, 1, 2, 2, 1, 3}, {3, 0, 0, 0, 0}, {4, 7, 4, 1, 1, -1, 0}});
    ase_add_slice(file, "hand", 2, 1, (const int[][7]){{0, 0, 0, 8, 4, 8, 4}});
    assert_pivots(file, (float[]){-1, 0.25f, 0.25f, -1, 0.75f});
    ase_add_slice(file, "Pivot", 2, 1, (const int[][7]){{0, 0, 0, 8, 4, 4, 4}});
    assert_pivots(file, (float[]){0.5f, 0.5f, 0.5f, 0.5f, 0.5f});
}

TEST(frames_are_trimmed_and_equal_pictures_share_a_rectangle) {
    ase_file *file = with_a_layer(64, 64);
    const uint32_t pixels[] = {0x11111100, 0, 0, 0, WHITE, WHITE};
    ase_add_cel(file, (ase_cel){.x = 10, 20, .width = 3, 2, pixels});
    ase_next_frame(file, 0);
    ase_add_cel(file, (ase_cel){.x = 40, 50, .width = 2, .fill = WHITE});
    goral_sheet *sheet = ase_load(file);
    for (int32_t i = 0; i < 2; i++) {
        const goral_frame *frame = goral_sheet_frame(sheet, i);
        assert_rect(frame->rect, 0, 0, 2, 1);
        assert_int_equal(frame->trim.value.x, i ? 40 : 11);
        assert_int_equal(frame->trim.value.y, i ? 50 : 21);
    }
    goral_sheet_release(sheet);
}

// Each frame is a block of its own colour. Gives the number of pages.
static int32_t pack_blocks(const goral_size *sizes, int32_t count) {
    ase_file *file = with_a_layer(5000, 5000);
    for (int32_t i = 0; i < count; i++) {
        if (i > 0)
            ase_next_frame(file, 0);
        ase_add_cel(
            file,
            (ase_cel){.width = sizes[i].width, sizes[i].height, .fill = (uint32_t)i << 8 | 255});
    }
    goral_sheet *sheet = ase_load(file);
    for (int32_t i = 0; i < count; i++) {
        goral_size page =
            goral_image_size(goral_sheet_page(sheet, goral_sheet_frame(sheet, i)->page));
        assert_true(page.width <= 4096 || page.width == sizes[i].width);
        assert_true(page.height <= 4096 || page.height == sizes[i].height);
        for (int32_t k = 0; k < sizes[i].width * sizes[i].height; k++)
            assert_int_equal(frame_pixel(sheet, i, k % sizes[i].width, k / sizes[i].width),
                             i << 8 | 255);
    }
    int32_t pages = goral_sheet_page_count(sheet);
    goral_sheet_release(sheet);
    return pages;
}

TEST(frames_of_many_sizes_go_on_one_page_without_overlapping) {
    goral_size sizes[200];
    test_random random = {2};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        sizes[i].width = 1 + (int32_t)random_below(&random, 40);
        sizes[i].height = 1 + (int32_t)random_below(&random, 40);
    }
    assert_int_equal(pack_blocks(sizes, COUNT_OF(sizes)), 1);
}

TEST(a_further_page_is_only_for_what_cannot_fit) {
    assert_int_equal(pack_blocks((goral_size[]){{2, 4000}, {3, 4000}, {90, 4000}}, 3), 1);
    assert_int_equal(pack_blocks((goral_size[]){{1, 4096}, {4096, 1}}, 2), 2);
    assert_int_equal(pack_blocks((goral_size[]){{2, 2}, {5000, 3}, {2, 4}, {1, 4097}}, 4), 3);
}

TEST(an_external_tileset_is_refused_by_name) {
    ase_file *file = ase_begin((ase_header){.width = 4, 4});
    ase_chunk(file, 0x2008, "d00000000db0000000sdb0000000s", 2, 1, 0, "colours.ase", 2, 1,
              "dungeon.ase");
    ase_chunk(file, 0x2023, "dddwww00000000000000sdd", 0, 1, 4, 2, 2, 1, "", 2, 0);
    ase_add_layer(file, (ase_layer){.tilemap = true});
    ase_assert_refused(file, GORAL_ERROR_UNSUPPORTED, "'dungeon.ase'");
}

TEST(a_wrong_cel_is_refused_at_its_byte) {
    const struct {
        ase_cel cel;
        const char *cause;
    } cases[] = {{{.layer = 1}, "byte 173: the cel"},
                 {{.linked = true}, "byte 173: the cel is linked to frame 0"},
                 {{.tiles = true}, "byte 173: a cel of type 3"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ase_file *file = with_a_layer(4, 4);
        ase_add_cel(file, cases[i].cel);
        ase_assert_refused(file, GORAL_ERROR_FORMAT, cases[i].cause);
    }
    ase_file *file = with_a_layer(4, 4);
    ase_add_cel(file, (ase_cel){.fill = WHITE});
    file->bytes[file->size - 1] ^= 1;
    ase_assert_refused(file, GORAL_ERROR_FORMAT, "byte 199: the compressed pixels are damaged");
    file->size--;
    ase_assert_refused(file, GORAL_ERROR_FORMAT, "the file is cut short");
}

TEST(wrong_layers_and_tags_are_refused) {
    ase_file *file = with_a_layer(4, 4);
    ase_add_layer(file, (ase_layer){.level = 1});
    ase_assert_refused(file, GORAL_ERROR_FORMAT, "group is missing");
    ase_add_layer(file = with_a_layer(4, 4), (ase_layer){.blend = 19});
    ase_assert_refused(file, GORAL_ERROR_UNSUPPORTED, "blend mode 19");
    ase_add_layer(file = with_a_layer(4, 4), (ase_layer){.tilemap = true});
    ase_assert_refused(file, GORAL_ERROR_FORMAT, "tileset");
    ase_begin_tags(file = with_a_layer(4, 4), 1);
    ase_add_tag(file, "run", 0, 1, 0, 0);
    ase_assert_refused(file, GORAL_ERROR_FORMAT, "the tag 'run' runs from frame 0 to 1");
    ase_begin_tags(file = with_a_layer(4, 4), 1);
    ase_add_tag(file, "caf\xE9", 0, 0, 0, 0);
    ase_assert_refused(file, GORAL_ERROR_FORMAT, "not UTF-8");
}

static void assert_refused_in_little_memory(const ase_file *file, goral_error_code code,
                                            const char *part) {
    test_memory memory = {0};
    goral_assets *assets =
        goral_assets_create(&(goral_assets_desc){.allocator = test_allocator(&memory)}, NULL);
    assert_true(goral_assets_add_file(assets, "big.ase", file->bytes, file->size, NULL));
    assert_refused(assets, "big.ase", code, part);
    assert_true(memory.requests < 50);
    goral_assets_destroy(assets);
}

TEST(a_small_file_that_asks_for_too_much_is_refused_before_it_is_drawn) {
    assert_refused_in_little_memory(with_a_layer(20000, 1), GORAL_ERROR_LIMIT, "20000x1");
    ase_file *file = with_a_layer(4, 4);
    ase_chunk(file, 0x2005, "wwwbww00000wwd", 0, 0, 0, 255, 2, 0, 65535, 65535, 0);
    assert_refused_in_little_memory(file, GORAL_ERROR_LIMIT, "a cel or tileset may have");
    ase_chunk(file = with_a_layer(4, 4), 0x2005, "wwwbww00000wwd", 0, 0, 0, 255, 2, 0, 999, 999, 0);
    assert_refused_in_little_memory(file, GORAL_ERROR_FORMAT, "too short");

    for (int side = 1; side <= 2048; side += 2047) {
        ase_add_cel(file = with_a_layer(side, side), (ase_cel){.width = 2048, 2048});
        for (int i = 0; i < 600; i++) {
            ase_next_frame(file, 0);
            ase_add_cel(file, (ase_cel){.linked = true});
        }
        assert_refused_in_little_memory(file, GORAL_ERROR_LIMIT,
                                        side == 1 ? "pixels to draw" : "pixels in all");
    }
}

TEST(a_damaged_file_is_an_error_and_never_a_crash) {
    goral_assets *assets = new_assets(NULL);
    const ase_file *file = with_everything();
    assert_survives_damage(assets, file->bytes, file->size, 20000);
    goral_assets_destroy(assets);
}

static bool load_everything(goral_allocator allocator) {
    goral_assets *assets = goral_assets_create(&(goral_assets_desc){.allocator = allocator}, NULL);
    const ase_file *file = with_everything();
    bool loaded = goral_assets_add_file(assets, "a.ase", file->bytes, file->size, NULL) &&
                  loads_unless_refused(assets, "a.ase");
    goral_assets_destroy(assets);
    return loaded;
}

TEST(running_out_of_memory_is_an_error) {
    refuse_each_allocation(load_everything);
}

TEST(a_sheet_file_cannot_cut_rectangles_from_a_sprite) {
    goral_assets *assets = new_assets(NULL);
    const ase_file *file = with_everything();
    assert_true(goral_assets_add_file(assets, "a.ase", file->bytes, file->size, NULL));
    add_text(assets, "a.json", "{'goral_sheet': 1, 'source': 'a.ase', 'grid': [1, 1]}");
    assert_refused(assets, "a.json", GORAL_ERROR_FORMAT, "grid: the source is packed as it loads");
    goral_assets_destroy(assets);
}

// The writer's files are too small for these, so the latest chunk is repeated in the one frame.
static void assert_repeats_refused(const ase_file *file, size_t times, const char *message) {
    size_t each = file->size - file->chunk_at, size = file->chunk_at + times * each;
    uint8_t *bytes = malloc(size);
    assert_non_null(bytes);
    memcpy(bytes, file->bytes, file->chunk_at);
    for (size_t at = file->chunk_at; at < size; at += each)
        memcpy(bytes + at, file->bytes + file->chunk_at, each);
    for (size_t i = 0; i < 4; i++) {
        bytes[file->frame_at + i] = (uint8_t)((size - file->frame_at) >> 8 * i);
        bytes[file->frame_at + 12 + i] = (uint8_t)(((size_t)file->chunks - 1 + times) >> 8 * i);
    }
    goral_assets *assets = new_assets(NULL);
    assert_true(goral_assets_add_file(assets, "a.ase", bytes, size, NULL));
    assert_refused(assets, "a.ase", GORAL_ERROR_LIMIT, message);
    goral_assets_destroy(assets);
    free(bytes);
}

TEST(layers_groups_cels_and_tilesets_are_limited) {
    ase_file *file = with_a_layer(4, 4);
    for (int level = 0; level <= 65; level++)
        ase_add_layer(file, (ase_layer){.group = true, .level = level});
    ase_assert_refused(file, GORAL_ERROR_LIMIT, "groups may be 64 deep");
    file = with_a_layer(4, 4);
    for (int id = 0; id <= 1024; id++)
        ase_chunk(file, 0x2023, "dddwwdddds", id, 0, 0, 1, 1, 0, 0, 0, 0, "");
    ase_assert_refused(file, GORAL_ERROR_LIMIT, "1024 tilesets");

    assert_repeats_refused(with_a_layer(4, 4), (1 << 16) + 1, "65536 layers");
    ase_add_cel(file = with_a_layer(4, 4), (ase_cel){.raw = true});
    assert_repeats_refused(file, (1 << 20) + 1, "1048576 cels");
}

int main(void) {
    cap_memory();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_keep_their_durations_and_play_as_the_default_clip),
        cmocka_unit_test(tags_become_clips_and_text_on_cels_their_events),
        cmocka_unit_test(
            the_first_slice_with_a_pivot_gives_them_key_by_key_unless_one_is_named_pivot),
        cmocka_unit_test(frames_are_trimmed_and_equal_pictures_share_a_rectangle),
        cmocka_unit_test(frames_of_many_sizes_go_on_one_page_without_overlapping),
        cmocka_unit_test(a_further_page_is_only_for_what_cannot_fit),
        cmocka_unit_test(an_external_tileset_is_refused_by_name),
        cmocka_unit_test(a_wrong_cel_is_refused_at_its_byte),
        cmocka_unit_test(wrong_layers_and_tags_are_refused),
        cmocka_unit_test(a_small_file_that_asks_for_too_much_is_refused_before_it_is_drawn),
        cmocka_unit_test(a_damaged_file_is_an_error_and_never_a_crash),
        cmocka_unit_test(running_out_of_memory_is_an_error),
        cmocka_unit_test(a_sheet_file_cannot_cut_rectangles_from_a_sprite),
        cmocka_unit_test(layers_groups_cels_and_tilesets_are_limited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
