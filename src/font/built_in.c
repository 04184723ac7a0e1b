// The built-in font's calls. A glyph's id is its character, with any accent above that.
#include "font/built_in.h"

#include "font/hangul.h"
#include "font/letters.h"
#include "font/unicode.h"

enum {
    CHARACTER_BITS = 21,
    CHARACTER_MASK = (1 << CHARACTER_BITS) - 1
};

static void make_figure(uint32_t id, gr_figure *figure) {
    if (!gr_hangul_figure(id & CHARACTER_MASK, figure))
        gr_letter_figure(id & CHARACTER_MASK, id >> CHARACTER_BITS, figure);
}

static bool shape(const goral_font *font, const gr_shaping *run) {
    (void)font;
    gr_glyph *last = NULL;
    for (uint32_t at = run->first; at < run->end; at++) {
        uint32_t mark;
        uint32_t character = gr_letter_base(run->characters[at], &mark);
        uint32_t joined = last ? gr_hangul_join(last->id, character) : 0;
        if (last && gr_is_combining(character))
            joined = last->id > CHARACTER_MASK ? last->id : last->id | character << CHARACTER_BITS;
        if (joined)
            last->id = joined;
        bool is_blank = gr_is_invisible(character) || gr_is_combining(character);
        if (joined || (is_blank && character != '\t'))
            continue;
        // No accent fits under an arm, however it was typed.
        bool plain = !mark && !(at + 1 < run->end && gr_is_combining(run->characters[at + 1]));
        if (last && plain)
            last->advance += GR_FONT_UNIT * gr_letters_kerning(last->id, character);
        gr_figure figure;
        gr_glyph glyph = {character | mark << CHARACTER_BITS, at, .built_in = true};
        make_figure(glyph.id, &figure);
        glyph.advance = GR_FONT_UNIT * figure.advance;
        if (!gr_array_push(run->allocator, run->glyphs, glyph))
            return false;
        last = &run->glyphs->items[run->glyphs->count - 1];
    }
    return true;
}

static bool paint(const goral_font *font, uint32_t id, float size, gr_finish finish, gr_ink *ink) {
    (void)font;
    gr_figure figure;
    make_figure(id, &figure);
    return gr_figure_paint(&figure, size, finish, ink);
}

const goral_font *gr_font_or_built_in(const goral_font *font) {
    static const goral_font built_in = {.metrics = {0.98f, 0.27f, 1.25f}, shape, paint};
    return font ? font : &built_in;
}
