// Chooses up to 255 colours for a picture. Pixels are red, green, blue and alpha from the low byte
// up, and are either opaque or zero.
#ifndef GR_CODECS_PALETTE_H
#define GR_CODECS_PALETTE_H

#include "base/array.h"

typedef struct gr_palette {
    uint32_t colors[256]; // the first is zero: transparent
    int count;
} gr_palette;

// Fills in the palette and each pixel's index. False if there are too many colours.
bool gr_palette_exact(const uint32_t *pixels, size_t count, gr_palette *palette, uint8_t *indices);

// Room to work in, kept from one picture to the next. All zero is empty.
typedef struct gr_quantizer {
    gr_index_array bin_of_cell;
    GR_ARRAY(struct gr_color_bin) bins;
} gr_quantizer;

// As above, with the colours that come nearest. False if out of memory.
bool gr_palette_nearest(gr_quantizer *quantizer, const goral_allocator *allocator,
                        const uint32_t *pixels, size_t count, gr_palette *palette,
                        uint8_t *indices);

void gr_quantizer_free(gr_quantizer *quantizer, const goral_allocator *allocator);

#endif
