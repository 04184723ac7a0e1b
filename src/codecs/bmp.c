// Checks a BMP's header against the limits and the file's length, and has SDL2_image decode it.
#include "assets/cursor.h"
#include "base/error.h"
#include "codecs/decoders.h"
#include "codecs/surface.h"
#include "image/image.h"

#include <stdlib.h>

enum {
    OS2_HEADER_BYTES = 12, // the oldest header, which has 16-bit sizes and no compression
    RLE8 = 1,
    RLE4 = 2,
};

static bool check(const goral_decode *request) {
    gr_cursor in = {.bytes = request->bytes, .end = request->size};
    gr_skip(&in, 10);
    uint32_t pixels_at = gr_read_u32(&in);
    bool os2 = gr_read_u32(&in) == OS2_HEADER_BYTES;
    int64_t width = os2 ? gr_read_u16(&in) : gr_read_i32(&in);
    int64_t height = llabs(os2 ? gr_read_u16(&in) : gr_read_i32(&in)); // negative is top-down
    gr_skip(&in, 2);
    int64_t bits = gr_read_u16(&in);
    uint32_t compression = os2 ? 0 : gr_read_u32(&in);
    uint32_t packed_bytes = os2 ? 0 : gr_read_u32(&in);
    if (!in.overran && !gr_image_check_size(width, height, request->error))
        return false;
    // Rows are padded to 32 bits.
    if (in.overran || pixels_at + (compression == RLE8 || compression == RLE4
                                       ? packed_bytes
                                       : (width * bits + 31) / 32 * 4 * height) >
                          (int64_t)request->size)
        return gr_fail(request->error, GORAL_ERROR_FORMAT, "byte %zu: the file is cut short",
                       request->size);
    return true;
}

goral_image *gr_bmp_decode(const goral_decode *request) {
    return check(request) ? gr_surface_decode(request, IMG_LoadBMP_RW) : NULL;
}
