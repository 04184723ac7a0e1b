// Sets a text in lines. Lengths are ems, so one layout serves every size and view.
#ifndef GR_FONT_LAYOUT_H
#define GR_FONT_LAYOUT_H

#include "font/font.h"

typedef struct gr_set_glyph {
    uint32_t id;
    goral_vec2 at; // from the start of its line's baseline, with Y up
    float space;   // the blank before it, if it starts a word
    bool built_in;
} gr_set_glyph;

typedef struct gr_line {
    uint32_t end; // of its glyphs, which follow the line before's
    float width;  // with no trailing space
} gr_line;

// All zero is empty. Spaces have no glyphs.
typedef struct gr_layout {
    GR_ARRAY(gr_set_glyph) glyphs;
    GR_ARRAY(gr_line) lines;
    float width;
} gr_layout;

// Room to work in, kept from one text to the next.
typedef struct gr_typesetter {
    gr_index_array characters;
    gr_glyph_array shaped, glyphs;
} gr_typesetter;

// A `wrap_width` of zero breaks no line. False if out of memory.
bool gr_layout_set(gr_layout *layout, gr_typesetter *setter, const goral_allocator *allocator,
                   const goral_font *font, const char *text, float wrap_width);

void gr_layout_free(gr_layout *layout, const goral_allocator *allocator);
void gr_typesetter_free(gr_typesetter *setter, const goral_allocator *allocator);

#endif
