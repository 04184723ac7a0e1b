// Shapes each paragraph whole, and then fills lines with as much of it as fits.
#include "font/layout.h"

#include "font/built_in.h"
#include "font/unicode.h"

#define TAB_STOP 2.0 // ems

// A text fits the width that it was measured to have, whatever rounding that went through.
#define SLACK 1.00001

typedef struct setting {
    gr_layout *layout;
    gr_typesetter *setter;
    const goral_allocator *allocator;
    const goral_font *font;
    double wrap_width;
} setting;

// Each cluster that the font has no glyph for goes to the built-in one.
static bool shape_paragraph(const setting *s) {
    gr_typesetter *t = s->setter;
    const goral_font *built_in = gr_font_or_built_in(NULL);
    gr_shaping run = {t->characters.items, 0, t->characters.count, s->allocator, &t->shaped};
    t->shaped.count = t->glyphs.count = 0;
    if (run.end && !s->font->shape(s->font, &run))
        return false;
    run.glyphs = &t->glyphs;
    const gr_glyph *shaped = t->shaped.items;
    for (uint32_t first = 0, end = 0; first < t->shaped.count; first = end) {
        bool lacking = false;
        for (; end < t->shaped.count && shaped[end].cluster == shaped[first].cluster; end++)
            lacking |= shaped[end].id == 0;
        // Neighbours go together, so that jamo can make a syllable.
        while (lacking && end < t->shaped.count &&
               (shaped[end].id == 0 || shaped[end].cluster == shaped[end - 1].cluster))
            end++;
        run.first = shaped[first].cluster;
        run.end = end < t->shaped.count ? shaped[end].cluster : t->characters.count;
        if (lacking && !built_in->shape(built_in, &run))
            return false;
        for (uint32_t i = first; !lacking && i < end; i++)
            if (!gr_array_push(s->allocator, &t->glyphs, shaped[i]))
                return false;
    }
    return true;
}

static uint32_t character_of(const gr_typesetter *t, uint32_t glyph) {
    return t->characters.items[t->glyphs.items[glyph].cluster];
}

// A space may carry a mark. One of no width has no glyph, and may head the cluster after it.
static bool is_blank(const gr_typesetter *t, uint32_t glyph) {
    const uint32_t zero_width_space = 0x200B;
    uint32_t next = t->glyphs.items[glyph].cluster + 1;
    uint32_t character = character_of(t, glyph);
    return gr_is_breaking_space(character) && character != zero_width_space &&
           !(next < t->characters.count && gr_is_combining(t->characters.items[next]));
}

// Where the line that starts at `first` ends. It gives tabs their widths.
static uint32_t fill_line(const setting *s, uint32_t first) {
    const gr_typesetter *t = s->setter;
    uint32_t word = first, cluster = first;
    bool inked = false;
    double pen = 0;
    for (uint32_t i = first; i < t->glyphs.count; i++) {
        gr_glyph *glyph = &t->glyphs.items[i];
        if (i > first && glyph->cluster > glyph[-1].cluster) {
            cluster = i;
            word = inked && gr_may_break(t->characters.items, glyph->cluster) ? i : word;
        }
        if (character_of(t, i) == '\t')
            glyph->advance = (float)(TAB_STOP * (floor(pen * SLACK / TAB_STOP) + 1) - pen);
        pen += (double)glyph->advance;
        if (is_blank(t, i))
            continue;
        if (s->wrap_width > 0 && pen > s->wrap_width * SLACK && cluster > first)
            return word > first ? word : cluster;
        inked = true;
    }
    return t->glyphs.count;
}

static void reverse(gr_glyph *glyphs, uint32_t first, uint32_t end) {
    for (; first + 1 < end; first++, end--)
        GR_SWAP(glyphs[first], glyphs[end - 1]);
}

// From the order of reading to that on the page. A paragraph runs as its start does.
static void reorder(gr_glyph *glyphs, uint32_t first, uint32_t end, bool right_to_left) {
    if (right_to_left)
        reverse(glyphs, first, end);
    for (uint32_t from = first, to = first; from < end; from = ++to) {
        while (to < end && glyphs[to].right_to_left != right_to_left)
            to++;
        reverse(glyphs, from, to);
    }
}

static bool add_line(const setting *s, uint32_t first, uint32_t end, bool right_to_left) {
    const gr_typesetter *t = s->setter;
    gr_layout *layout = s->layout;
    while (end > first && is_blank(t, end - 1))
        end--;
    reorder(t->glyphs.items, first, end, right_to_left);
    double pen = 0;
    float space = 0;
    for (uint32_t i = first; i < end; i++) {
        const gr_glyph *glyph = &t->glyphs.items[i];
        gr_set_glyph set = {
            glyph->id, {(float)pen + glyph->offset.x, glyph->offset.y}, space, glyph->built_in};
        bool blank = is_blank(t, i);
        space = blank ? space + glyph->advance : 0;
        if (!blank && !gr_array_push(s->allocator, &layout->glyphs, set))
            return false;
        pen += (double)glyph->advance;
    }
    layout->width = GR_MAX(layout->width, (float)pen);
    return gr_array_push(s->allocator, &layout->lines, (gr_line){layout->glyphs.count, (float)pen});
}

static bool add_paragraph(const setting *s) {
    if (!shape_paragraph(s))
        return false;
    const gr_glyph_array *glyphs = &s->setter->glyphs;
    bool right_to_left = glyphs->count && glyphs->items[0].right_to_left;
    uint32_t first = 0;
    do {
        uint32_t end = fill_line(s, first);
        if (!add_line(s, first, end, right_to_left))
            return false;
        first = end;
    } while (first < glyphs->count);
    return true;
}

bool gr_layout_set(gr_layout *layout, gr_typesetter *setter, const goral_allocator *allocator,
                   const goral_font *font, const char *text, float wrap_width) {
    const setting s = {layout, setter, allocator, gr_font_or_built_in(font), (double)wrap_width};
    layout->glyphs.count = layout->lines.count = setter->characters.count = 0;
    layout->width = 0;
    for (;;) {
        uint32_t character = gr_utf8_next(&text);
        if (character && !gr_ends_line(character)) {
            bool is_control = character < ' ' && character != '\t';
            if (!is_control && !gr_array_push(allocator, &setter->characters, character))
                return false;
            continue;
        }
        if (!add_paragraph(&s))
            return false;
        if (!character)
            return true;
        text += character == '\r' && *text == '\n';
        setter->characters.count = 0;
    }
}

void gr_layout_free(gr_layout *layout, const goral_allocator *allocator) {
    gr_array_free(allocator, &layout->glyphs);
    gr_array_free(allocator, &layout->lines);
}

void gr_typesetter_free(gr_typesetter *setter, const goral_allocator *allocator) {
    gr_array_free(allocator, &setter->characters);
    gr_array_free(allocator, &setter->shaped);
    gr_array_free(allocator, &setter->glyphs);
}
