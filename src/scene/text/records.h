// Turns a text into records in a list's scratch set.
#ifndef GR_SCENE_TEXT_RECORDS_H
#define GR_SCENE_TEXT_RECORDS_H

#include "scene/text/fitting.h"
#include "scene/text/glyphs.h"

typedef struct gr_placed_label {
    const gr_label *label;
    goral_mat4 world;
    gr_zooming *zooming;
    uint64_t tie;
    uint32_t slot; // as a piece's
} gr_placed_label;

// False if out of memory.
bool gr_label_draw(const gr_picture *picture, gr_glyph_cache *cache, const gr_placed_label *placed);

#endif
