// The wide type as one float, for any processor. math/wide.h says what each operation means.
#ifndef GR_MATH_WIDE_SCALAR_H
#define GR_MATH_WIDE_SCALAR_H

#include "math/wide/lanes.h"

#include <math.h>
#include <string.h>

GR_WIDE_INLINE gr_wide gr_wide_splat(float value) {
    return value;
}

GR_WIDE_INLINE gr_wide gr_wide_sqrt(gr_wide a) {
    return sqrtf(a);
}

GR_WIDE_INLINE gr_wide gr_wide_abs(gr_wide a) {
    return fabsf(a);
}

GR_WIDE_INLINE gr_wide gr_wide_min(gr_wide a, gr_wide b) {
    return a < b ? a : b;
}

GR_WIDE_INLINE gr_wide gr_wide_max(gr_wide a, gr_wide b) {
    return a > b ? a : b;
}

GR_WIDE_INLINE gr_wide gr_wide_select(gr_mask mask, gr_wide a, gr_wide b) {
    return mask ? a : b;
}

GR_WIDE_INLINE uint32_t gr_mask_bits(gr_mask mask) {
    return mask != 0;
}

GR_WIDE_INLINE gr_wide gr_wide_load_shorts(const int16_t *shorts) {
    return *shorts;
}

GR_WIDE_INLINE gr_wide4 gr_wide_gather4(const float *const records[GR_WIDTH]) {
    return (gr_wide4){records[0][0], records[0][1], records[0][2], records[0][3]};
}

GR_WIDE_INLINE void gr_wide_scatter4(float *const records[GR_WIDTH], gr_wide4 v) {
    memcpy(records[0], &v, sizeof v);
}

GR_WIDE_INLINE gr_wide3 gr_wide_load3(const float *floats) {
    return (gr_wide3){floats[0], floats[1], floats[2]};
}

GR_WIDE_INLINE void gr_wide_store3(float *floats, gr_wide3 v) {
    memcpy(floats, &v, sizeof v);
}

GR_WIDE_INLINE gr_wide gr_wide_repeat(const float *group, size_t at) {
    return group[at % 4];
}

#define GR_WIDE_SWIZZLE(groups, at, i, j, k, l) \
    ((groups)[(at) / 4 * 4 + (const size_t[]){i, j, k, l}[(at) % 4]])

#endif
