// Colours, pixel rectangles and images. Pixels count from the top left.
#ifndef GORAL_IMAGE_H
#define GORAL_IMAGE_H

#include <goral/base.h>
#include <goral/math.h>

GORAL_BEGIN_DECLARATIONS

// sRGB in 0..1, with straight alpha.
typedef struct goral_color {
    float r, g, b, a;
} goral_color;

typedef struct goral_point {
    int32_t x, y;
} goral_point;

typedef struct goral_size {
    int32_t width, height;
} goral_size;

typedef struct goral_rect {
    int32_t x, y, width, height;
} goral_rect;

typedef GORAL_OPTIONAL(goral_color) goral_optional_color;
typedef GORAL_OPTIONAL(goral_point) goral_optional_point;

// Pixels that never change, unless their file is reloaded. An image lasts until its last owner
// releases it; whatever in the engine uses one becomes an owner, so its maker may release it at
// once.
typedef struct goral_image goral_image;

typedef struct goral_image_desc {
    goral_size size;       // required; at most 16384 a side and 2^26 pixels
    const uint8_t *pixels; // red, green, blue, straight alpha; top row first; null is transparent
    size_t stride;         // bytes from one row to the next; zero is 4 * width
    goral_allocator allocator;
} goral_image_desc;

goral_image *goral_image_create(const goral_image_desc *desc, goral_error *error);
goral_image *goral_image_retain(const goral_image *image);
void goral_image_release(goral_image *image);

goral_size goral_image_size(const goral_image *image);

// Four bytes a pixel as in the descriptor, with no gap between rows.
const uint8_t *goral_image_pixels(const goral_image *image);

GORAL_END_DECLARATIONS

#endif
