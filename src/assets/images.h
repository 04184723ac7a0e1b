// Images by resolved path, through the decoder hook.
#ifndef GR_ASSETS_IMAGES_H
#define GR_ASSETS_IMAGES_H

#include "assets/files.h"

typedef enum gr_image_format {
    GR_IMAGE_UNKNOWN,
    GR_IMAGE_PNG,
    GR_IMAGE_BMP,
    GR_IMAGE_JPEG,
} gr_image_format;

gr_image_format gr_image_format_of(const uint8_t *bytes, size_t size);

// What these give belongs to the cache. The second is for a file that is open and not yet cached.
const goral_image *gr_image_load(goral_assets *assets, const char *path, goral_error *error);
const goral_image *gr_image_decode(goral_assets *assets, const gr_file *file, goral_error *error);

// For a reader that copies a loaded image's pixels, and so has to run again when they change.
const uint8_t *gr_image_pixels_to_copy(goral_assets *assets, const goral_image *image);

// A new image, which the cache does not know of.
goral_image *gr_image_read(const goral_assets *assets, const gr_file *file, goral_error *error);

#endif
