// Walks a JPEG's markers (ITU-T T.81, annex B) for its size and its end, and has SDL2_image decode
// it, which would take a cut-off file for whole.
#include "assets/cursor.h"
#include "base/error.h"
#include "codecs/decoders.h"
#include "codecs/surface.h"
#include "image/image.h"

enum {
    START_OF_SCAN = 0xDA,
    END_OF_IMAGE = 0xD9,
    CMYK_COMPONENTS = 4,
    MOST_SCANS = 100 // each may cover the whole picture; encoders write about ten
};

static uint32_t read_big_u16(gr_cursor *in) {
    uint32_t high = gr_read_u8(in);
    return high << 8 | gr_read_u8(in);
}

// Passes over coded data, with its stuffed zeros and restart markers, and over padding.
static uint8_t next_marker(gr_cursor *in) {
    for (uint8_t before = 0; !in->overran;) {
        uint8_t byte = gr_read_u8(in);
        if (before == 0xFF && byte >= 0xC0 && byte != 0xFF && (byte < 0xD0 || byte > 0xD8))
            return byte;
        before = byte;
    }
    return 0;
}

static bool starts_frame(uint8_t marker) {
    return (marker & 0xF0) == 0xC0 && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
}

static bool check_frame(gr_cursor segment, goral_error *error) {
    gr_skip(&segment, 1);
    uint32_t height = read_big_u16(&segment);
    uint32_t width = read_big_u16(&segment);
    if (gr_read_u8(&segment) == CMYK_COMPONENTS)
        return gr_fail(error, GORAL_ERROR_UNSUPPORTED, "the JPEG is CMYK; save it as RGB");
    return gr_image_check_size(width, height, error);
}

static bool check(const goral_decode *request) {
    gr_cursor in = {.bytes = request->bytes, .end = request->size};
    int scans = 0;
    for (uint8_t marker; (marker = next_marker(&in)) != END_OF_IMAGE;) {
        uint32_t length = read_big_u16(&in);
        gr_cursor segment = gr_read_part(&in, GR_MAX(length, 2) - 2);
        if (in.overran)
            return gr_fail(request->error, GORAL_ERROR_FORMAT, "byte %zu: the file is cut short",
                           request->size);
        if (starts_frame(marker) && !check_frame(segment, request->error))
            return false;
        if (marker == START_OF_SCAN && ++scans > MOST_SCANS)
            return gr_fail(request->error, GORAL_ERROR_LIMIT, "a JPEG may have %d scans",
                           MOST_SCANS);
    }
    return true;
}

goral_image *gr_jpeg_decode(const goral_decode *request) {
    return check(request) ? gr_surface_decode(request, IMG_LoadJPG_RW) : NULL;
}
