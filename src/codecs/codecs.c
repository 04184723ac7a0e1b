// Hands a file to the decoder of its format.
#include <goral/codecs.h>

#include "assets/images.h"
#include "base/error.h"
#include "codecs/decoders.h"

static goral_image *decode_image(const goral_decode *request, void *context) {
    (void)context;
    static goral_image *(*const decoders[])(const goral_decode *) = {
        [GR_IMAGE_PNG] = gr_png_decode,
        [GR_IMAGE_BMP] = gr_bmp_decode,
        [GR_IMAGE_JPEG] = gr_jpeg_decode,
    };
    gr_image_format format = gr_image_format_of(request->bytes, request->size);
    if (format == GR_IMAGE_UNKNOWN) {
        gr_error_set(request->error, GORAL_ERROR_FORMAT, "it is not a PNG, BMP or JPEG image");
        return NULL;
    }
    goral_image *image = decoders[format](request);
    // A size of zero is the file's fault here, not the caller's.
    if (!image && request->error->code == GORAL_ERROR_ARGUMENT)
        request->error->code = GORAL_ERROR_FORMAT;
    return image;
}

static bool decode_animation(const goral_decode *request, void *context) {
    (void)context;
    return gr_gif_decode(request);
}

static goral_font *decode_font(const goral_decode *request, void *context) {
    (void)context;
    return goral_font_create(
        &(goral_font_desc){request->bytes, request->size, .allocator = request->allocator},
        request->error);
}

goral_codecs goral_codecs_all(void) {
    goral_codecs codecs = {.decode_image = decode_image,
                           .decode_animation = decode_animation,
                           .decode_font = decode_font};
#ifdef GR_HAS_ASSIMP
    codecs.decode_model = gr_assimp_decode;
#endif
    return codecs;
}
