// An image's insides, for the readers that fill one.
#ifndef GR_IMAGE_IMAGE_H
#define GR_IMAGE_IMAGE_H

#include "base/shared.h"

#include <goral/image.h>
#include <goral/math.h>

enum {
    GR_IMAGE_LONGEST_SIDE = 16384,
    GR_IMAGE_MOST_PIXELS = 1 << 26
};

struct goral_image {
    gr_shared shared;
    goral_size size;
    uint32_t
        revision; // for one that the engine keeps to itself and fills bit by bit: counts changes
    uint8_t pixels[];
};

static inline size_t gr_image_bytes(const goral_image *image) {
    return 4 * (size_t)image->size.width * (size_t)image->size.height;
}

static inline bool gr_images_match_in_size(const goral_image *a, const goral_image *b) {
    return a->size.width == b->size.width && a->size.height == b->size.height;
}

// For a size that a file declares, before anything is allocated for it.
bool gr_image_check_size(int64_t width, int64_t height, goral_error *error);

// From linear light, which is clamped to 0..1, to sRGB.
goral_color gr_color_encode(goral_color linear);

// Red in the low byte. Each part is clamped to 0..1.
uint32_t gr_color_pack(goral_color color);

// From sRGB to linear light.
goral_vec3 gr_color_linear(goral_color color);

#endif
