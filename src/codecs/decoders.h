// One decoder a format. Each checks the declared size before anything is allocated for it.
#ifndef GR_CODECS_DECODERS_H
#define GR_CODECS_DECODERS_H

#include <goral/assets.h>

goral_image *gr_png_decode(const goral_decode *request);
goral_image *gr_bmp_decode(const goral_decode *request);
goral_image *gr_jpeg_decode(const goral_decode *request);

// Hands each frame to the request's sink.
bool gr_gif_decode(const goral_decode *request);

// In a build with GORAL_ASSIMP.
goral_model *gr_assimp_decode(const goral_model_decode *request, void *context);

#endif
