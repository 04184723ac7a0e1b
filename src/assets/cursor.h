// Reads little-endian numbers from bytes that cannot be trusted. Reading past the end gives zeros
// and sets `overran`, so that a run of fields needs one check.
#ifndef GR_ASSETS_CURSOR_H
#define GR_ASSETS_CURSOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct gr_cursor {
    const uint8_t *bytes; // the whole file, so that `at` can be given in an error
    size_t at, end;
    bool overran;
} gr_cursor;

// What was skipped, or null if there was not that much.
static inline const uint8_t *gr_skip(gr_cursor *in, size_t size) {
    in->overran |= size > in->end - in->at;
    in->at = in->overran ? in->end : in->at + size;
    return in->overran ? NULL : in->bytes + in->at - size;
}

// A cursor over the next `size` bytes alone.
static inline gr_cursor gr_read_part(gr_cursor *in, size_t size) {
    size_t start = in->at;
    gr_skip(in, size);
    return (gr_cursor){in->bytes, start, in->at, in->overran};
}

static inline uint8_t gr_read_u8(gr_cursor *in) {
    const uint8_t *b = gr_skip(in, 1);
    return b ? *b : 0;
}

static inline uint16_t gr_read_u16(gr_cursor *in) {
    const uint8_t *b = gr_skip(in, 2);
    return (uint16_t)(b ? b[0] | b[1] << 8 : 0);
}

static inline uint32_t gr_read_u32(gr_cursor *in) {
    const uint8_t *b = gr_skip(in, 4);
    return b ? b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24 : 0;
}

static inline int16_t gr_read_i16(gr_cursor *in) {
    return (int16_t)gr_read_u16(in);
}

static inline int32_t gr_read_i32(gr_cursor *in) {
    return (int32_t)gr_read_u32(in);
}

#endif
