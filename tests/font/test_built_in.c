// The built-in font, and outlines.
#include "base/hash.h"
#include "font/built_in.h"
#include "font/letter_table.h"
#include "support/testing.h"

#include <uchar.h>

static const goral_allocator allocator;
static gr_glyph_array glyphs;
static gr_ink ink = {.allocator = &allocator}, spread = {.allocator = &allocator};

static int end(void **state) {
    (void)state;
    gr_array_free(&allocator, &glyphs);
    gr_array_free(&allocator, &ink.pixels);
    gr_array_free(&allocator, &spread.pixels);
    return 0;
}

// Paints characters that make one glyph, and gives a hash of the picture.
static uint64_t paint(const char32_t *characters, float size, gr_finish finish) {
    const goral_font *font = gr_font_or_built_in(NULL);
    gr_shaping run = {characters, 0, 0, &allocator, &glyphs};
    while (characters[run.end])
        run.end++;
    glyphs.count = 0;
    assert_true(font->shape(font, &run));
    assert_int_equal(glyphs.count, 1);
    assert_true(font->paint(font, glyphs.items[0].id, size, finish, &ink));
    return gr_hash_bytes(gr_hash_bytes(0, &ink.rect, sizeof ink.rect), ink.pixels.items,
                         (size_t)ink.rect.width * (size_t)ink.rect.height);
}

static uint8_t cover(const gr_ink *of, int32_t x, int32_t y) {
    x -= of->rect.x;
    y -= of->rect.y;
    bool inside = x >= 0 && y >= 0 && x < of->rect.width && y < of->rect.height;
    return inside ? of->pixels.items[y * of->rect.width + x] : 0;
}

static int compare(const void *a, const void *b) {
    return memcmp(a, b, sizeof(uint64_t));
}

static void assert_all_differ(uint64_t *hashes, size_t count) {
    qsort(hashes, count, sizeof *hashes, compare);
    size_t twins = 0;
    for (size_t i = 1; i < count; i++)
        twins += hashes[i] == hashes[i - 1];
    assert_int_equal(twins, 0);
}

TEST(the_table_is_in_order_and_starts_with_all_of_ascii) {
    for (size_t i = 1; i < gr_letter_count; i++)
        assert_true(gr_letters[i].character > gr_letters[i - 1].character);
    assert_int_equal(gr_letters[0].character, ' ');
    assert_int_equal(gr_letters['~' - ' '].character, '~');
}

TEST(each_character_of_latin_1_has_a_picture_of_its_own) {
    for (int size = 16; size <= 64; size *= 2) {
        uint64_t hashes[256] = {paint(U"漢", (float)size, GR_FINISH_FITTED)};
        size_t count = 1;
        for (char32_t c = ' '; c <= 0xFF; c++)
            if ((c < 0x7F || c > 0xA0) && c != 0xAD)
                hashes[count++] = paint((char32_t[]){c, 0}, (float)size, GR_FINISH_FITTED);
        assert_all_differ(hashes, count);
    }
}

TEST(each_syllable_has_a_picture_of_its_own_within_its_square) {
    enum {
        COUNT = 11172,
        SIZE = 16
    };
    static uint64_t hashes[COUNT];
    goral_font_metrics metrics = goral_font_get_metrics(NULL);
    for (char32_t i = 0; i < COUNT; i++) {
        hashes[i] = paint((char32_t[]){0xAC00 + i, 0}, SIZE, GR_FINISH_FITTED);
        goral_rect r = ink.rect;
        assert_true(r.x >= -1 && (float)(r.x + r.width) <= glyphs.items[0].advance * SIZE + 1);
        assert_true((float)-r.y <= metrics.ascent * SIZE);
        assert_true((float)(r.y + r.height) <= metrics.descent * SIZE);
    }
    assert_all_differ(hashes, COUNT);
}

TEST(decomposed_characters_look_as_composed_ones_do) {
    static const char32_t *const pairs[][2] = {
        {U"한", U"\u1112\u1161\u11AB"},
        {U"가", U"\u1100\u1161"},
        {U"힣", U"\uD788\u11C2"},
        {U"é", U"e\u0301"},
        {U"Å", U"A\u030A"},
        {U"ï", U"i\u0308"},
        {U"ç", U"c\u0327"},
        {U"Ž", U"Z\u030C"},
        {U"a", U"\uFEFFa\u200D"},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        assert_true(paint(pairs[i][0], 24, GR_FINISH_TRUE) ==
                    paint(pairs[i][1], 24, GR_FINISH_TRUE));
}

TEST(fitted_stems_are_whole_pixels_and_stand_on_the_baseline) {
    for (int size = 8; size < 48; size++) {
        paint(U"H", (float)size, GR_FINISH_FITTED);
        int edges = 0, foot = 0;
        for (int32_t x = -1, y = -size / 7 - 1; x < size; x++) {
            assert_true(cover(&ink, x, y) % UINT8_MAX == 0);
            edges += cover(&ink, x, y) != cover(&ink, x + 1, y);
            foot = GR_MAX(foot, cover(&ink, x, -1));
            assert_int_equal(cover(&ink, x, 0), 0);
        }
        assert_int_equal(edges, 4);
        assert_true(foot > 128);
    }
}

TEST(pixelated_glyphs_have_no_grey_and_are_never_blank) {
    for (char32_t c = '!'; c <= '~'; c++)
        for (int size = 8; size < 40; size++) {
            paint((char32_t[]){c, 0}, (float)size, GR_FINISH_PIXELATED);
            int full = 0;
            for (int32_t i = 0; i < ink.rect.width * ink.rect.height; i++) {
                assert_true(ink.pixels.items[i] % UINT8_MAX == 0);
                full += ink.pixels.items[i] > 0;
            }
            assert_true(full > 0);
        }
}

// A pixel is within an outline if there is ink on all four sides of it.
static bool is_enclosed(int32_t x, int32_t y) {
    unsigned sides = 0;
    for (int32_t i = 1; i < 100; i++)
        sides |= (cover(&ink, x - i, y) ? 1u : 0) | (cover(&ink, x + i, y) ? 2u : 0) |
                 (cover(&ink, x, y - i) ? 4u : 0) | (cover(&ink, x, y + i) ? 8u : 0);
    return sides == 15;
}

TEST(a_filled_sign_is_its_outline_and_all_within) {
    static const char32_t *const pairs[][2] = {
        {U"□", U"■"}, {U"○", U"●"}, {U"☆", U"★"}, {U"♡", U"♥"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        for (int size = 10; size < 64; size += 3) {
            paint(pairs[i][1], (float)size, GR_FINISH_PIXELATED);
            GR_SWAP(ink, spread);
            paint(pairs[i][0], (float)size, GR_FINISH_PIXELATED);
            for (int32_t y = -size; y < size / 4; y++)
                for (int32_t x = 0; x < size; x++)
                    assert_int_equal(cover(&spread, x, y) > 0,
                                     cover(&ink, x, y) || is_enclosed(x, y));
        }
}

// Steiner's formula: the area, the perimeter times the radius, and a disc. Pixels cut each corner.
TEST(an_outline_adds_the_area_that_geometry_says) {
    for (int halves = 1; halves < 12; halves++) {
        double radius = halves / 2.0, area = 0;
        assert_true(gr_ink_reset(&ink, (goral_rect){3, -20, 30, 20}));
        memset(ink.pixels.items, UINT8_MAX, 600);
        assert_true(gr_ink_spread(&ink, (float)radius, false, &spread));
        for (int32_t y = -30; y < 10; y++)
            for (int32_t x = -10; x < 50; x++)
                area += cover(&spread, x, y) / 255.0;
        assert_near(area, 600 + 100 * radius + 3.14159 * radius * radius, 1 + radius);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_table_is_in_order_and_starts_with_all_of_ascii),
        cmocka_unit_test(each_character_of_latin_1_has_a_picture_of_its_own),
        cmocka_unit_test(each_syllable_has_a_picture_of_its_own_within_its_square),
        cmocka_unit_test(decomposed_characters_look_as_composed_ones_do),
        cmocka_unit_test(fitted_stems_are_whole_pixels_and_stand_on_the_baseline),
        cmocka_unit_test(pixelated_glyphs_have_no_grey_and_are_never_blank),
        cmocka_unit_test(a_filled_sign_is_its_outline_and_all_within),
        cmocka_unit_test(an_outline_adds_the_area_that_geometry_says),
    };
    return cmocka_run_group_tests(tests, NULL, end);
}
