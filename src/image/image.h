// An image's insides, for the readers that fill one.
#ifndef GR_IMAGE_IMAGE_H
#define GR_IMAGE_IMAGE_H

#include "base/shared.h"

#include <goral/image.h>

enum {
    GR_IMAGE_LONGEST_SIDE = 16384,
    GR_IMAGE_MOST_PIXELS = 1 << 26
};

struct goral_image {
    gr_shared shared;
    goral_size size;
    uint8_t pixels[];
};

// For a size that a file declares, before anything is allocated for it.
bool gr_image_check_size(int64_t width, int64_t height, goral_error *error);

// Red in the low byte. Each part is clamped to 0..1.
uint32_t gr_color_pack(goral_color color);

#endif
