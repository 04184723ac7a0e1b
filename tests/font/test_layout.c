// Reading UTF-8 and breaking lines, with a font whose every glyph is an em wide.
#include "font/layout.h"
#include "font/unicode.h"
#include "support/testing.h"

#include <stdio.h>

#define BAD "\xEF\xBF\xBD"

static const goral_allocator allocator;
static gr_layout layout;
static gr_typesetter setter;

// It lacks "?" and jamo, a mark joins the letter before it, and capitals run from the right.
static bool shape(const goral_font *font, const gr_shaping *run) {
    (void)font;
    for (uint32_t at = run->first; at < run->end; at++) {
        uint32_t c = run->characters[at];
        bool is_mark = c == 0x301;
        gr_glyph glyph = {c == '?' || c >> 8 == 0x11 ? 0 : c, at - is_mark, is_mark ? 0 : 1,
                          .right_to_left = c >= 'A' && c <= 'Z'};
        assert_true(gr_array_push(run->allocator, run->glyphs, glyph));
    }
    return true;
}

static const goral_font even = {.shape = shape};

static int end(void **state) {
    (void)state;
    gr_layout_free(&layout, &allocator);
    gr_typesetter_free(&setter, &allocator);
    return 0;
}

// The width of each line.
static const char *widths(const char *text, float wrap_width) {
    static char said[256];
    assert_true(gr_layout_set(&layout, &setter, &allocator, &even, text, wrap_width));
    size_t length = 0;
    for (uint32_t i = 0; i < layout.lines.count; i++)
        length += (size_t)snprintf(said + length, sizeof said - length, i ? " %g" : "%g",
                                   (double)layout.lines.items[i].width);
    return said;
}

TEST(each_longest_faulty_start_in_utf8_is_one_replacement) {
    static const char *const cases[][2] = {
        {"\x61\xF1\x80\x80\xE1\x80\xC2\x62\x80\x63\x80\xBF\x64",
         "a" BAD BAD BAD "b" BAD "c" BAD BAD "d"},
        {"\xC0\xAF", BAD BAD},
        {"\xE0\x80\xBF", BAD BAD BAD},
        {"\xED\xA0\x80", BAD BAD BAD},
        {"\xF4\x90\x80\x80", BAD BAD BAD BAD},
        {"한\xEA\xB8", "한" BAD},
        {"é한\xF4\x8F\xBF\xBF" BAD, "é한\xF4\x8F\xBF\xBF" BAD},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char mended[64];
        assert_int_equal(gr_utf8_mend(cases[i][0], mended), strlen(cases[i][1]));
        assert_string_equal(mended, cases[i][1]);
    }
}

TEST(every_kind_of_line_end_ends_one_line) {
    assert_string_equal(widths("", 0), "0");
    assert_string_equal(widths("a\nbb\r\nccc\rdddd\u2028e", 0), "1 2 3 4 1");
    assert_string_equal(widths("a\r\n\r\nb\n", 0), "1 0 1 0");
}

TEST(lines_break_at_spaces_which_hang_past_the_end) {
    assert_string_equal(widths("aaa bb cccc", 6), "6 4");
    assert_string_equal(widths("aaa bb cccc", 5.9f), "3 2 4");
    assert_string_equal(widths("aaa      bb  ", 4), "3 2");
    assert_string_equal(widths("  aa bb", 5), "4 2");
    assert_string_equal(widths("a bb\u00A0cc", 5), "1 5");
}

TEST(lines_break_after_a_hyphen_but_not_a_sign) {
    assert_string_equal(widths("well-known", 7), "5 5");
    assert_string_equal(widths("hp -12", 5), "2 3");
    assert_string_equal(widths("a 1-10", 5), "1 4");
}

TEST(korean_breaks_at_spaces_and_within_a_word_only_if_it_must) {
    assert_string_equal(widths("안녕 반갑습니다", 6), "2 5");
    assert_string_equal(widths("안녕 반갑습니다", 3), "2 3 2");
}

TEST(ideographs_break_anywhere_but_round_punctuation) {
    assert_string_equal(widths("a 日本語の文", 4), "4 3");
    assert_string_equal(widths("日本語。文", 3), "2 3");
    assert_string_equal(widths("日本「語」", 3), "2 3");
}

TEST(a_line_takes_at_least_one_letter_with_its_marks) {
    assert_string_equal(widths("e\u0301e\u0301", 0.1f), "1 1");
    assert_int_equal(layout.lines.items[0].end, 2);
}

TEST(tabs_stop_every_two_ems) {
    assert_string_equal(widths("\ta\na\tb\naa\tb", 0), "3 3 5");
}

TEST(what_a_font_lacks_comes_from_the_built_in_one) {
    widths("a?\u1112\u1161\u11ABb", 0);
    const uint32_t ids[] = {'a', '?', 0xD55C, 'b'};
    assert_int_equal(layout.glyphs.count, COUNT_OF(ids));
    for (uint32_t i = 0; i < COUNT_OF(ids); i++) {
        assert_int_equal(layout.glyphs.items[i].id, ids[i]);
        assert_int_equal(layout.glyphs.items[i].built_in, i == 1 || i == 2);
    }
}

TEST(a_paragraph_from_the_right_wraps_in_the_order_of_reading) {
    widths("ABxyCDEFG\nabCDe", 6);
    const char *want = "DCxyBAGFEabDCe";
    assert_int_equal(layout.glyphs.count, strlen(want));
    for (uint32_t i = 0; want[i]; i++)
        assert_int_equal(layout.glyphs.items[i].id, want[i]);
}

TEST(words_fill_lines_as_a_greedy_count_does) {
    test_random random = {3};
    for (int round = 0; round < 300; round++) {
        char text[128] = "";
        uint32_t room = 8 + random_below(&random, 12), lines[12] = {0}, line = 0;
        for (size_t word = 0, at = 0; word < COUNT_OF(lines); word++) {
            uint32_t length = 1 + random_below(&random, 8);
            memset(text + at, 'a', length);
            at += length;
            text[at++] = ' ';
            line += word && lines[line] + 1 + length > room;
            lines[line] += length + (lines[line] > 0);
        }
        widths(text, (float)room);
        assert_int_equal(layout.lines.count, line + 1);
        for (uint32_t i = 0; i <= line; i++)
            assert_near(layout.lines.items[i].width, lines[i], 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_longest_faulty_start_in_utf8_is_one_replacement),
        cmocka_unit_test(every_kind_of_line_end_ends_one_line),
        cmocka_unit_test(lines_break_at_spaces_which_hang_past_the_end),
        cmocka_unit_test(lines_break_after_a_hyphen_but_not_a_sign),
        cmocka_unit_test(korean_breaks_at_spaces_and_within_a_word_only_if_it_must),
        cmocka_unit_test(ideographs_break_anywhere_but_round_punctuation),
        cmocka_unit_test(a_line_takes_at_least_one_letter_with_its_marks),
        cmocka_unit_test(tabs_stop_every_two_ems),
        cmocka_unit_test(what_a_font_lacks_comes_from_the_built_in_one),
        cmocka_unit_test(a_paragraph_from_the_right_wraps_in_the_order_of_reading),
        cmocka_unit_test(words_fill_lines_as_a_greedy_count_does),
    };
    return cmocka_run_group_tests(tests, NULL, end);
}
