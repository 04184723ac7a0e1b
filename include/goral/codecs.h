// Readers and writers that stand on third-party libraries.
#ifndef GORAL_CODECS_H
#define GORAL_CODECS_H

#include <goral/assets.h>

GORAL_BEGIN_DECLARATIONS

// PNG, BMP, JPEG, GIF and fonts and, in a build with Assimp, OBJ, FBX, COLLADA and BVH; for
// goral_assets_desc. An app's assets have them already.
goral_codecs goral_codecs_all(void);

typedef struct goral_font_desc {
    const void *bytes; // required: a TTF, OTF or TTC file; copied
    size_t size;       // at most 256 MiB
    int32_t face;      // of a TTC, from 0
    goral_allocator allocator;
} goral_font_desc;

goral_font *goral_font_create(const goral_font_desc *desc, goral_error *error);

// The writers use the disk, and replace a file whole or not at all.
bool goral_image_save_png(const goral_image *image, const char *path, goral_error *error);

// An animated GIF that loops for ever. Frames of up to 255 colours are kept exactly, and alpha
// below a half becomes transparent.
typedef struct goral_gif goral_gif;

typedef struct goral_gif_desc {
    goral_allocator allocator;
} goral_gif_desc;

goral_gif *goral_gif_create(const goral_gif_desc *desc, goral_error *error);
void goral_gif_destroy(goral_gif *gif);

// All frames have the size of the first. A GIF counts in hundredths of a second; the rounding is
// carried from frame to frame, so the whole keeps its length. Browsers play at most 50 frames a
// second, so beyond that rate frames are left out. A failure leaves the GIF as it was, and more
// frames may be added after a save.
bool goral_gif_add(goral_gif *gif, const goral_image *frame, double seconds, goral_error *error);
bool goral_gif_save(goral_gif *gif, const char *path, goral_error *error);

GORAL_END_DECLARATIONS

#endif
