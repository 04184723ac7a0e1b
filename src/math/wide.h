// The wide type: GR_WIDTH floats, called lanes, that are worked on at once.
//
// Include this from a *.wide.c file, which the build compiles once for each path in math/simd.h.
// Every operation gives each lane the same bits on every path, but for the sign and payload of NaN.
//
// wide/lanes.h has the types and their operators. Each path's header beside it defines:
//
//   gr_wide_splat(value)          the same in every lane
//   gr_wide_sqrt(a), gr_wide_abs(a)
//   gr_wide_min(a, b)             a < b ? a : b, so `b` if either is NaN or both are zeros
//   gr_wide_max(a, b)             a > b ? a : b, likewise
//   gr_wide_select(mask, a, b)    mask ? a : b
//   gr_mask_bits(mask)            bit n is lane n
//   gr_wide_load_shorts(shorts)   lane n gets the value of the int16_t at shorts + n
//   gr_wide_gather4(records)      lane n gets the four floats at records[n]
//   gr_wide_scatter4(records, v)  the reverse; where two lanes share a record, the later wins
//   gr_wide_load3(floats)         lane n gets the three floats at floats + 3 * n
//   gr_wide_store3(floats, v)     the reverse
//
// Work within one quaternion or matrix column can be cheaper than giving each its own lane. These
// see memory as groups of four floats, and load floats `at` to `at + GR_WIDTH - 1` of a
// rearrangement of it. `at` is a multiple of GR_WIDTH.
//
//   gr_wide_repeat(group, at)                one group, over and over
//   GR_WIDE_SWIZZLE(groups, at, i, j, k, l)  each group as its floats i, j, k and l (constants)
//
// No address needs more than its type's alignment, and nothing is touched but the numbers named.
#ifndef GR_MATH_WIDE_H
#define GR_MATH_WIDE_H

#include <string.h>

#if defined(GR_WIDE_PATH_sse2) || defined(GR_WIDE_PATH_avx2)
#include "math/wide/x86.h"
#elif defined(GR_WIDE_PATH_neon)
#include "math/wide/neon.h"
#else
#include "math/wide/scalar.h"
#endif

GR_WIDE_INLINE gr_wide gr_wide_load(const float *floats) {
    gr_wide v;
    memcpy(&v, floats, sizeof v);
    return v;
}

GR_WIDE_INLINE void gr_wide_store(float *floats, gr_wide v) {
    memcpy(floats, &v, sizeof v);
}

// Lane n is bit n.
GR_WIDE_INLINE gr_mask gr_mask_from_bits(uint32_t bits) {
    static const uint32_t powers[] = {1, 2, 4, 8, 16, 32, 64, 128};
    gr_mask own;
    memcpy(&own, powers, sizeof own);
    return GR_MASK((own & bits) == own);
}

// Lane n gets the four floats at `first + n * stride`.
GR_WIDE_INLINE gr_wide4 gr_wide_load4(const float *first, size_t stride) {
    const float *records[GR_WIDTH];
    GR_UNROLL
    for (size_t lane = 0; lane < GR_WIDTH; lane++)
        records[lane] = first + lane * stride;
    return gr_wide_gather4(records);
}

GR_WIDE_INLINE void gr_wide_store4(float *first, size_t stride, gr_wide4 v) {
    float *records[GR_WIDTH];
    GR_UNROLL
    for (size_t lane = 0; lane < GR_WIDTH; lane++)
        records[lane] = first + lane * stride;
    gr_wide_scatter4(records, v);
}

#endif
