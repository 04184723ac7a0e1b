// A font's insides: the calls that whoever reads its format fills in.
#ifndef GR_FONT_FONT_H
#define GR_FONT_FONT_H

#include "base/array.h"
#include "base/shared.h"

#include <goral/font.h>
#include <goral/image.h>
#include <goral/math.h>

// Lengths are ems, with Y up.
typedef struct gr_glyph {
    uint32_t id;      // in its font; zero for what the font lacks
    uint32_t cluster; // the first of the characters that it, and its neighbours alike, stand for
    float advance;
    goral_vec2 offset;
    bool built_in, right_to_left;
} gr_glyph;

typedef GR_ARRAY(gr_glyph) gr_glyph_array;

// Characters `first` to `end`, with no line break among them.
typedef struct gr_shaping {
    const uint32_t *characters;
    uint32_t first, end;
    const goral_allocator *allocator;
    gr_glyph_array *glyphs; // are appended in the order of reading
} gr_shaping;

typedef enum gr_finish {
    GR_FINISH_FITTED,    // to the pixels on which it will be shown
    GR_FINISH_TRUE,      // as it was designed, for resampling
    GR_FINISH_PIXELATED, // each pixel is full or empty
} gr_finish;

// A glyph larger than this in pixels is left blank.
enum {
    GR_GLYPH_LONGEST_SIDE = 800
};

// How much of each pixel a glyph covers.
typedef struct gr_ink {
    const goral_allocator *allocator;
    goral_rect rect; // from the pen, with Y down
    gr_byte_array pixels;
} gr_ink;

// Raises a pixel's cover to this share, if that is more.
static inline void gr_ink_cover(uint8_t *pixel, float share) {
    long cover = share >= 1 ? UINT8_MAX : share > 0 ? lrintf(share * UINT8_MAX) : 0;
    if (cover > *pixel)
        *pixel = (uint8_t)cover;
}

// Makes it blank. False if out of memory.
bool gr_ink_reset(gr_ink *ink, goral_rect rect);

// Spreads ink all round by `radius` pixels. False if out of memory.
bool gr_ink_spread(const gr_ink *from, float radius, bool pixelated, gr_ink *to);

// The head of a shared block. Any thread may make the calls, which are false if out of memory.
struct goral_font {
    gr_shared shared;
    goral_font_metrics metrics;
    bool (*shape)(const goral_font *font, const gr_shaping *run);
    // `size` is pixels to the em. A damaged glyph is blank.
    bool (*paint)(const goral_font *font, uint32_t id, float size, gr_finish finish, gr_ink *ink);
};

#endif
