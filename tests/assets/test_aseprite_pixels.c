#include "assets/aseprite_writer.h"

#define RED 0xFF0000FFu
#define GREEN 0x00FF00FFu
#define BLUE 0x0000FFFFu

enum {
    MULTIPLY = 1,
    HUE = 12,
    SATURATION = 13
};

static uint32_t first_pixel(const ase_file *file) {
    goral_sheet *sheet = ase_load(file);
    uint32_t pixel = frame_pixel(sheet, 0, 0, 0);
    goral_sheet_release(sheet);
    return pixel;
}

static void assert_color_near(uint32_t got, uint32_t want, int tolerance) {
    for (int shift = 0; shift < 32; shift += 8)
        assert_near(got >> shift & 255, want >> shift & 255, tolerance);
}

TEST(raw_and_compressed_cels_are_cut_at_the_canvas) {
    const uint32_t pixels[] = {RED, GREEN, BLUE, 0x11223344};
    for (int raw = 0; raw < 2; raw++) {
        ase_file *file = ase_begin((ase_header){3, 3, .flags = ASE_LAYER_UUIDS});
        for (int i = 0; i < 3; i++) {
            int at = (int[]){-1, 2, 50}[i];
            ase_add_layer(file, (ase_layer){0});
            ase_add_cel(file, (ase_cel){i, at, at, .width = 2, 2, pixels, .raw = raw});
        }
        goral_sheet *sheet = ase_load(file);
        assert_int_equal(frame_pixel(sheet, 0, 0, 0), 0x11223344);
        assert_int_equal(frame_pixel(sheet, 0, 1, 1), 0);
        assert_int_equal(frame_pixel(sheet, 0, 2, 2), RED);
        assert_rect(goral_sheet_frame(sheet, 0)->rect, 0, 0, 3, 3);
        goral_sheet_release(sheet);
    }
}

TEST(grey_pixels_have_alpha_and_ignore_the_modes_that_need_colour) {
    ase_file *file = ase_begin((ase_header){1, 1, .depth = 16});
    ase_add_layer(file, (ase_layer){0});
    ase_add_cel(file, (ase_cel){.fill = 0x4080});
    assert_int_equal(first_pixel(file), 0x40404080);
    ase_add_layer(file, (ase_layer){.blend = HUE});
    ase_add_cel(file, (ase_cel){1, .fill = 0xC0FF});
    assert_int_equal(first_pixel(file), 0xC0C0C0FF);
}

TEST(the_transparent_index_is_a_colour_on_the_background_alone) {
    for (int background = 0; background < 2; background++) {
        ase_file *file = ase_begin((ase_header){1, 1, .depth = 8, .transparent_index = 2});
        ase_add_palette(file, 0, 3, (uint32_t[]){RED, GREEN, BLUE});
        ase_add_layer(file, (ase_layer){.background = background});
        ase_add_cel(file, (ase_cel){.fill = 2});
        assert_int_equal(first_pixel(file), background ? BLUE : 0);
    }
}

TEST(a_palette_holds_from_its_frame_on_for_linked_cels_too) {
    ase_file *file = ase_begin((ase_header){2, 1, .depth = 8});
    ase_add_palette(file, 0, 3, (uint32_t[]){0, RED, GREEN});
    ase_add_layer(file, (ase_layer){0});
    ase_add_cel(file, (ase_cel){.width = 2, .pixels = (uint32_t[]){1, 2}});
    for (int i = 1; i < 3; i++) {
        ase_next_frame(file, 0);
        ase_add_cel(file, (ase_cel){.linked = true, .link = i - 1});
        if (i == 1)
            ase_add_palette(file, 1, 1, (uint32_t[]){BLUE});
    }
    goral_sheet *sheet = ase_load(file);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(frame_pixel(sheet, i, 0, 0), i ? BLUE : RED);
        assert_int_equal(frame_pixel(sheet, i, 1, 0), GREEN);
    }
    goral_sheet_release(sheet);
}

TEST(old_palettes_skip_entries_scale_six_bits_and_yield_to_the_new) {
    ase_file *file = ase_begin((ase_header){1, 1, .depth = 8});
    ase_add_layer(file, (ase_layer){0});
    ase_add_cel(file, (ase_cel){.fill = 4});
    ase_chunk(file, 0x0004, "wbbbbbbbbbb", 2, 1, 1, 9, 9, 9, 2, 1, 0x10, 0x20, 0x30);
    assert_int_equal(first_pixel(file), 0x102030FF);
    ase_chunk(file, 0x0011, "wbbbbb", 1, 4, 1, 63, 0, 21);
    assert_int_equal(first_pixel(file), 0xFF0055FF);
    ase_add_palette(file, 4, 1, (uint32_t[]){0x01020380});
    ase_chunk(file, 0x0004, "wbbbbb", 1, 4, 1, 1, 2, 3);
    assert_int_equal(first_pixel(file), 0x01020380);
}

TEST(hidden_and_reference_layers_and_all_in_a_hidden_group_are_not_drawn) {
    const ase_layer layers[] = {{0},
                                {.hidden = true},
                                {.reference = true},
                                {.group = true, .hidden = true},
                                {.group = true, .level = 1},
                                {.level = 2},
                                {.level = 1}};
    ase_file *file = ase_begin((ase_header){.width = 1, 1});
    for (int i = 0; i < (int)COUNT_OF(layers); i++) {
        ase_add_layer(file, layers[i]);
        if (!layers[i].group)
            ase_add_cel(file, (ase_cel){i, .fill = i ? RED : GREEN});
    }
    assert_int_equal(first_pixel(file), GREEN);
}

TEST(the_opacities_of_cel_and_layer_multiply) {
    ase_file *file = ase_begin((ase_header){.width = 1, 1});
    ase_add_layer(file, (ase_layer){.opacity = 102});
    ase_add_cel(file, (ase_cel){.opacity = 85, .fill = RED});
    assert_int_equal(first_pixel(file), 0xFF000000 | 34);
}

// The specification's rule: by layer plus z-index, and then by z-index.
TEST(the_cel_on_top_follows_the_z_index) {
    test_random random = {1};
    for (int round = 0; round < 200; round++) {
        ase_file *file = ase_begin((ase_header){.width = 1, 1});
        int top = 0, top_rank = INT32_MIN;
        for (int i = 0; i < 5; i++) {
            int z = (int)random_below(&random, 7) - 3, rank = 100 * (i + z) + z;
            ase_add_layer(file, (ase_layer){0});
            ase_add_cel(file, (ase_cel){i, .z = z, .fill = (uint32_t)i << 8 | 255});
            top = rank > top_rank ? i : top;
            top_rank = rank > top_rank ? rank : top_rank;
        }
        assert_int_equal(first_pixel(file) >> 8, top);
    }
}

TEST(no_z_index_goes_behind_the_background) {
    ase_file *file = ase_begin((ase_header){.width = 1, 1});
    ase_add_layer(file, (ase_layer){.background = true});
    ase_add_layer(file, (ase_layer){0});
    ase_add_cel(file, (ase_cel){0, .fill = RED});
    ase_add_cel(file, (ase_cel){1, .z = -5, .fill = GREEN});
    assert_int_equal(first_pixel(file), GREEN);
}

static uint32_t group_over_grey(int flags, ase_layer group) {
    ase_file *file = ase_begin((ase_header){1, 1, .flags = flags});
    const ase_layer layers[] = {
        {0}, group, {.level = 1}, {.group = true, .level = 1}, {.level = 2}};
    for (size_t i = 0; i < COUNT_OF(layers); i++)
        ase_add_layer(file, layers[i]);
    ase_add_cel(file, (ase_cel){4, .fill = GREEN});
    ase_add_cel(file, (ase_cel){0, .fill = 0x646464FF});
    ase_add_cel(file, (ase_cel){2, .fill = RED});
    return first_pixel(file);
}

TEST(a_group_is_blended_as_one_layer_only_if_the_header_says_so) {
    const ase_layer faint = {.group = true, .opacity = 51};
    const ase_layer multiplied = {.group = true, .blend = MULTIPLY};
    assert_int_equal(group_over_grey(ASE_GROUPS_COMPOSED, faint), 0x508350FF);
    assert_int_equal(group_over_grey(ASE_GROUPS_COMPOSED, multiplied), 0x006400FF);
    assert_int_equal(group_over_grey(0, faint), GREEN);
    assert_int_equal(group_over_grey(0, multiplied), GREEN);
}

TEST(a_z_index_cannot_leave_a_group_that_is_drawn_apart) {
    for (int flags = 0; flags <= ASE_GROUPS_COMPOSED; flags += ASE_GROUPS_COMPOSED) {
        ase_file *file = ase_begin((ase_header){1, 1, .flags = flags});
        ase_add_layer(file, (ase_layer){.group = true});
        ase_add_layer(file, (ase_layer){.level = 1});
        ase_add_layer(file, (ase_layer){0});
        ase_add_cel(file, (ase_cel){1, .z = 9, .fill = RED});
        ase_add_cel(file, (ase_cel){2, .fill = GREEN});
        assert_int_equal(first_pixel(file), flags ? GREEN : RED);
    }
}

TEST(tiles_swap_their_axes_and_then_flip) {
    const uint32_t x = ASE_FLIP_X, y = ASE_FLIP_Y, d = ASE_FLIP_DIAGONAL;
    const uint32_t tiles[] = {1,         1 | x,     1 | y,         1 | x | y, 1 | d,
                              1 | d | x, 1 | d | y, 1 | d | x | y, 0,         7};
    const char *const rows[] = {"12213443133124420000", "34431221244213310000"};
    ase_file *file = ase_begin((ase_header){21, 2, .flags = ASE_LAYER_UUIDS});
    ase_add_tileset(file, 5, (goral_size){2, 2}, 2,
                    (uint32_t[]){RED, RED, RED, RED, 0x1FF, 0x2FF, 0x3FF, 0x4FF});
    ase_add_layer(file, (ase_layer){.tilemap = true, .tileset = 5});
    ase_add_cel(file, (ase_cel){.x = 1, .width = 10, .pixels = tiles, .tiles = true});
    goral_sheet *sheet = ase_load(file);
    for (int i = 0; i < 40; i++)
        assert_int_equal(frame_pixel(sheet, 0, 1 + i % 20, i / 20) >> 8,
                         rows[i / 20][i % 20] - '0');
    goral_sheet_release(sheet);
}

static uint32_t blended(int mode, uint32_t under, uint32_t over) {
    ase_file *file = ase_begin((ase_header){.width = 1, 1});
    ase_add_layer(file, (ase_layer){0});
    ase_add_layer(file, (ase_layer){.blend = mode});
    ase_add_cel(file, (ase_cel){0, .fill = under});
    ase_add_cel(file, (ase_cel){1, .fill = over});
    return first_pixel(file);
}

// Worked from the W3C's formulas for (0.8, 0.4, 0.2) under (0.4, 0.6, 0.8).
TEST(each_blend_mode_gives_its_formula_on_an_opaque_backdrop) {
    static const uint32_t want[] = {0x6699CC, 0x523D29, 0xE0C2D6, 0xC27A52, 0x666633,
                                    0xCC99CC, 0xFFFFFF, 0x800000, 0xA385AD, 0xC47259,
                                    0x663399, 0x8F85AD, 0x418EDA, 0xB26E4C, 0x5689BC,
                                    0xDC7643, 0xFFFFFF, 0x660000, 0xFFAA40};
    for (int mode = 0; mode < (int)COUNT_OF(want); mode++)
        assert_color_near(blended(mode, 0xCC6633FF, 0x6699CCFF), want[mode] << 8 | 255, 1);
}

TEST(a_blend_mode_fades_out_with_the_backdrop) {
    assert_int_equal(blended(MULTIPLY, 0, 0x3399CCFF), 0x3399CCFF);
    // White goes 0.4 of the way to black, and then 0.4 of the rest: 255 * 0.6 * 0.6.
    assert_color_near(blended(MULTIPLY, 0x00000066, 0xFFFFFFFF), 0x5C5C5CFF, 1);
}

// Grey 0.4 keeps its red, and (0.4, 0, 0) is then raised by 0.28 to the grey's luminosity.
TEST(saturation_leaves_a_tied_channel_as_aseprite_did) {
    assert_color_near(blended(SATURATION, 0x666666FF, RED), 0xAD4747FF, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(raw_and_compressed_cels_are_cut_at_the_canvas),
        cmocka_unit_test(grey_pixels_have_alpha_and_ignore_the_modes_that_need_colour),
        cmocka_unit_test(the_transparent_index_is_a_colour_on_the_background_alone),
        cmocka_unit_test(a_palette_holds_from_its_frame_on_for_linked_cels_too),
        cmocka_unit_test(old_palettes_skip_entries_scale_six_bits_and_yield_to_the_new),
        cmocka_unit_test(hidden_and_reference_layers_and_all_in_a_hidden_group_are_not_drawn),
        cmocka_unit_test(the_opacities_of_cel_and_layer_multiply),
        cmocka_unit_test(the_cel_on_top_follows_the_z_index),
        cmocka_unit_test(no_z_index_goes_behind_the_background),
        cmocka_unit_test(a_group_is_blended_as_one_layer_only_if_the_header_says_so),
        cmocka_unit_test(a_z_index_cannot_leave_a_group_that_is_drawn_apart),
        cmocka_unit_test(tiles_swap_their_axes_and_then_flip),
        cmocka_unit_test(each_blend_mode_gives_its_formula_on_an_opaque_backdrop),
        cmocka_unit_test(a_blend_mode_fades_out_with_the_backdrop),
        cmocka_unit_test(saturation_leaves_a_tied_channel_as_aseprite_did),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
