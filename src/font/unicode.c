// UTF-8, and line breaking after the common cases of Unicode Standard Annex 14.
#include "font/unicode.h"

#include <string.h>
#include <uchar.h>

uint32_t gr_utf8_next(const char **text) {
    uint32_t lead = (uint8_t) * (*text)++;
    if (lead < 0x80)
        return lead;
    if (lead < 0xC2 || lead > 0xF4)
        return GR_REPLACEMENT_CHARACTER;
    int more = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
    // The second byte's range rules out long forms, surrogates and what is past U+10FFFF.
    uint8_t least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    uint8_t most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    uint32_t character = lead & 0x3Fu >> more;
    for (; more; more--, least = 0x80, most = 0xBF, ++*text) {
        uint8_t byte = (uint8_t) * *text;
        if (byte < least || byte > most)
            return GR_REPLACEMENT_CHARACTER;
        character = character << 6 | (byte & 0x3Fu);
    }
    return character;
}

size_t gr_utf8_mend(const char *text, char *mended) {
    size_t length = 0;
    while (*text) {
        const char *start = text;
        bool sound = gr_utf8_next(&text) != GR_REPLACEMENT_CHARACTER;
        size_t size = sound ? (size_t)(text - start) : 3;
        memcpy(mended + length, sound ? start : "\xEF\xBF\xBD", size);
        length += size;
    }
    mended[length] = '\0';
    return length;
}

static bool within(uint32_t character, uint32_t first, uint32_t last) {
    return character >= first && character <= last;
}

static bool among(uint32_t character, const char32_t *set) {
    while (*set && *set != character)
        set++;
    return *set != 0;
}

bool gr_ends_line(uint32_t c) {
    return within(c, '\n', '\r') || c == 0x85 || c == 0x2028 || c == 0x2029;
}

bool gr_is_breaking_space(uint32_t c) {
    return c == ' ' || c == '\t' || c == 0x3000 || (within(c, 0x2000, 0x200B) && c != 0x2007);
}

bool gr_is_invisible(uint32_t c) {
    return c < ' ' || within(c, 0x7F, 0x9F) || c == 0xAD || within(c, 0x200B, 0x200F) ||
           within(c, 0x202A, 0x202E) || within(c, 0x2060, 0x206F) || within(c, 0xFE00, 0xFE0F) ||
           c == 0xFEFF;
}

bool gr_is_combining(uint32_t c) {
    return within(c, 0x300, 0x36F);
}

// Han, kana and their punctuation. Hangul is not among them: Korean keeps its words whole.
static bool is_ideographic(uint32_t c) {
    return within(c, 0x2E80, 0x312F) || within(c, 0x3190, 0x9FFF) || within(c, 0xF900, 0xFAFF) ||
           within(c, 0xFF01, 0xFF9F) || within(c, 0x20000, 0x3FFFF);
}

static bool starts_no_line(uint32_t c) {
    return among(c, U"!%),.:;?]}’”…、。々〉》」』】〕〜・ー！％），．：；？］｝"
                    U"ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮ");
}

static bool ends_no_line(uint32_t c) {
    return among(c, U"([{‘“〈《「『【〔（［｛");
}

static bool is_dash(uint32_t c) {
    return c == '-' || c == 0x2010 || within(c, 0x2012, 0x2014);
}

bool gr_may_break(const uint32_t *text, uint32_t at) {
    uint32_t before = text[at - 1], after = text[at];
    if (gr_is_breaking_space(before) || gr_is_breaking_space(after))
        return !gr_is_breaking_space(after);
    // A dash that begins a word, or comes before a digit, may be a sign.
    if (is_dash(before))
        return at > 1 && !gr_is_breaking_space(text[at - 2]) && !is_dash(after) &&
               !within(after, '0', '9') && !starts_no_line(after);
    return (is_ideographic(before) || is_ideographic(after)) && !ends_no_line(before) &&
           !starts_no_line(after) && !among(before, U"\u00A0\u2060") &&
           !among(after, U"\u00A0\u2060");
}
