// Making and sharing images.
#include "image/image.h"

#include "base/error.h"

#include <inttypes.h>
#include <string.h>

bool gr_image_check_size(int64_t width, int64_t height, goral_error *error) {
    if (width < 1 || height < 1)
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "an image of %" PRId64 "x%" PRId64 " has no pixels", width, height);
    if (width > GR_IMAGE_LONGEST_SIDE || height > GR_IMAGE_LONGEST_SIDE ||
        width * height > GR_IMAGE_MOST_PIXELS)
        return gr_fail(error, GORAL_ERROR_LIMIT,
                       "an image of %" PRId64 "x%" PRId64
                       " is past the limit of %d a side and %d pixels",
                       width, height, GR_IMAGE_LONGEST_SIDE, GR_IMAGE_MOST_PIXELS);
    return true;
}

goral_image *goral_image_create(const goral_image_desc *desc, goral_error *error) {
    goral_image_desc d = desc ? *desc : (goral_image_desc){0};
    if (!gr_image_check_size(d.size.width, d.size.height, error))
        return NULL;
    size_t row = 4 * (size_t)d.size.width;
    size_t stride = d.stride ? d.stride : row;
    if (stride < row) {
        gr_error_set(error, GORAL_ERROR_ARGUMENT, "stride is %zu, but a row is %zu bytes", stride,
                     row);
        return NULL;
    }
    goral_image *image =
        gr_shared_create(&d.allocator, sizeof *image + row * (size_t)d.size.height, NULL);
    if (!image) {
        gr_out_of_memory(error);
        return NULL;
    }
    image->size = d.size;
    for (size_t y = 0; d.pixels && y < (size_t)d.size.height; y++)
        memcpy(image->pixels + y * row, d.pixels + y * stride, row);
    return image;
}

goral_image *goral_image_retain(const goral_image *image) {
    return gr_shared_retain(image);
}

void goral_image_release(goral_image *image) {
    gr_shared_release(image);
}

goral_size goral_image_size(const goral_image *image) {
    return image ? image->size : (goral_size){0};
}

const uint8_t *goral_image_pixels(const goral_image *image) {
    return image ? image->pixels : NULL;
}

static float encode(double linear) {
    linear = linear > 0 ? GR_MIN(linear, 1) : 0;
    return (float)(linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055);
}

goral_color gr_color_encode(goral_color linear) {
    return (goral_color){encode(linear.r), encode(linear.g), encode(linear.b), linear.a};
}

static uint32_t to_byte(float part) {
    return part >= 1 ? 255 : part > 0 ? (uint32_t)(part * 255 + 0.5f) : 0;
}

uint32_t gr_color_pack(goral_color color) {
    return to_byte(color.r) | to_byte(color.g) << 8 | to_byte(color.b) << 16 |
           to_byte(color.a) << 24;
}

static float to_linear(float encoded) {
    return encoded <= 0.04045f ? GR_MAX(encoded, 0) / 12.92f
                               : powf((encoded + 0.055f) / 1.055f, 2.4f);
}

goral_vec3 gr_color_linear(goral_color color) {
    return (goral_vec3){to_linear(color.r), to_linear(color.g), to_linear(color.b)};
}
