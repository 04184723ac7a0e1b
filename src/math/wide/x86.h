// The wide type for SSE2 and AVX2. math/wide.h says what each operation means.
//
// AVX2 shuffles the two halves of a register as two SSE registers, so the paths differ only in how
// memory reaches the halves.
#ifndef GR_MATH_WIDE_X86_H
#define GR_MATH_WIDE_X86_H

#include "math/wide/lanes.h"

#include <immintrin.h>

#ifdef GR_WIDE_PATH_avx2

#define GR_X86(operation) _mm256_##operation##_ps
#define GR_X86_INTEGER(operation) _mm256_##operation
typedef __m256i gr_x86_integers;

GR_WIDE_INLINE gr_wide gr_x86_load_halves(const float *low, const float *high) {
    return _mm256_loadu2_m128(high, low);
}

GR_WIDE_INLINE __m128 gr_x86_half(gr_wide v, int half) {
    return half ? _mm256_extractf128_ps(v, 1) : _mm256_castps256_ps128(v);
}

GR_WIDE_INLINE gr_wide gr_wide_repeat(const float *group, size_t at) {
    (void)at;
    return _mm256_broadcast_ps((const void *)group);
}

GR_WIDE_INLINE gr_wide gr_wide_load_shorts(const int16_t *shorts) {
    return _mm256_cvtepi32_ps(_mm256_cvtepi16_epi32(_mm_loadu_si128((const void *)shorts)));
}

#else

#define GR_X86(operation) _mm_##operation##_ps
#define GR_X86_INTEGER(operation) _mm_##operation
typedef __m128i gr_x86_integers;

GR_WIDE_INLINE gr_wide gr_x86_load_halves(const float *low, const float *high) {
    (void)high;
    return _mm_loadu_ps(low);
}

GR_WIDE_INLINE __m128 gr_x86_half(gr_wide v, int half) {
    (void)half;
    return v;
}

GR_WIDE_INLINE gr_wide gr_wide_repeat(const float *group, size_t at) {
    (void)at;
    return _mm_loadu_ps(group);
}

GR_WIDE_INLINE gr_wide gr_wide_load_shorts(const int16_t *shorts) {
    __m128i four = _mm_loadl_epi64((const void *)shorts);
    return _mm_cvtepi32_ps(_mm_srai_epi32(_mm_unpacklo_epi16(four, four), 16));
}

#endif

// The first lane of the last half: 0 under SSE2.
#define GR_X86_HIGH (GR_WIDTH - 4)

// In each half: a[i], a[j], b[k], b[l].
#define GR_X86_SHUFFLE(a, b, i, j, k, l) GR_X86(shuffle)(a, b, _MM_SHUFFLE(l, k, j, i))

GR_WIDE_INLINE gr_wide gr_wide_splat(float value) {
    return GR_X86(set1)(value);
}

GR_WIDE_INLINE gr_wide gr_wide_sqrt(gr_wide a) {
    return GR_X86(sqrt)(a);
}

GR_WIDE_INLINE gr_wide gr_wide_abs(gr_wide a) {
    return (gr_wide)((gr_mask)a & 0x7fffffffu);
}

GR_WIDE_INLINE gr_wide gr_wide_min(gr_wide a, gr_wide b) {
    return GR_X86(min)(a, b);
}

GR_WIDE_INLINE gr_wide gr_wide_max(gr_wide a, gr_wide b) {
    return GR_X86(max)(a, b);
}

GR_WIDE_INLINE gr_wide gr_wide_select(gr_mask mask, gr_wide a, gr_wide b) {
    return (gr_wide)((mask & (gr_mask)a) | (~mask & (gr_mask)b));
}

GR_WIDE_INLINE uint32_t gr_mask_bits(gr_mask mask) {
    return (uint32_t)GR_X86(movemask)((gr_wide)mask);
}

// Here and in a swizzle the floats are moved as integers: recent Intel cores have two ports for
// that, and one for the same moves of floats.
#define GR_X86_UNPACK(how, a, b) \
    (gr_wide) GR_X86_INTEGER(unpack##how)((gr_x86_integers)(a), (gr_x86_integers)(b))

GR_WIDE_INLINE gr_wide4 gr_x86_transpose(gr_wide4 v) {
    gr_wide low01 = GR_X86_UNPACK(lo_epi32, v.x, v.y), high01 = GR_X86_UNPACK(hi_epi32, v.x, v.y);
    gr_wide low23 = GR_X86_UNPACK(lo_epi32, v.z, v.w), high23 = GR_X86_UNPACK(hi_epi32, v.z, v.w);
    return (gr_wide4){
        GR_X86_UNPACK(lo_epi64, low01, low23),
        GR_X86_UNPACK(hi_epi64, low01, low23),
        GR_X86_UNPACK(lo_epi64, high01, high23),
        GR_X86_UNPACK(hi_epi64, high01, high23),
    };
}

GR_WIDE_INLINE gr_wide4 gr_wide_gather4(const float *const records[GR_WIDTH]) {
    return gr_x86_transpose((gr_wide4){
        gr_x86_load_halves(records[0], records[GR_X86_HIGH]),
        gr_x86_load_halves(records[1], records[GR_X86_HIGH + 1]),
        gr_x86_load_halves(records[2], records[GR_X86_HIGH + 2]),
        gr_x86_load_halves(records[3], records[GR_X86_HIGH + 3]),
    });
}

GR_WIDE_INLINE void gr_wide_scatter4(float *const records[GR_WIDTH], gr_wide4 v) {
    gr_wide4 rows = gr_x86_transpose(v);
    GR_UNROLL
    for (int half = 0; half < GR_WIDTH / 4; half++) {
        _mm_storeu_ps(records[4 * half], gr_x86_half(rows.x, half));
        _mm_storeu_ps(records[4 * half + 1], gr_x86_half(rows.y, half));
        _mm_storeu_ps(records[4 * half + 2], gr_x86_half(rows.z, half));
        _mm_storeu_ps(records[4 * half + 3], gr_x86_half(rows.w, half));
    }
}

// Here and in the next, each name spells out what a half holds.
GR_WIDE_INLINE gr_wide3 gr_wide_load3(const float *floats) {
    const float *high = floats + 3 * GR_X86_HIGH;
    gr_wide x0y0z0x1 = gr_x86_load_halves(floats, high);
    gr_wide y1z1x2y2 = gr_x86_load_halves(floats + 4, high + 4);
    gr_wide z2x3y3z3 = gr_x86_load_halves(floats + 8, high + 8);
    gr_wide y0z0y1z1 = GR_X86_SHUFFLE(x0y0z0x1, y1z1x2y2, 1, 2, 0, 1);
    gr_wide x2y2x3y3 = GR_X86_SHUFFLE(y1z1x2y2, z2x3y3z3, 2, 3, 1, 2);
    return (gr_wide3){
        GR_X86_SHUFFLE(x0y0z0x1, x2y2x3y3, 0, 3, 0, 2),
        GR_X86_SHUFFLE(y0z0y1z1, x2y2x3y3, 0, 2, 1, 3),
        GR_X86_SHUFFLE(y0z0y1z1, z2x3y3z3, 1, 3, 0, 3),
    };
}

GR_WIDE_INLINE void gr_wide_store3(float *floats, gr_wide3 v) {
    gr_wide x0x2y0y2 = GR_X86_SHUFFLE(v.x, v.y, 0, 2, 0, 2);
    gr_wide y1y3z1z3 = GR_X86_SHUFFLE(v.y, v.z, 1, 3, 1, 3);
    gr_wide z0z2x1x3 = GR_X86_SHUFFLE(v.z, v.x, 0, 2, 1, 3);
    gr_wide x0y0z0x1 = GR_X86_SHUFFLE(x0x2y0y2, z0z2x1x3, 0, 2, 0, 2);
    gr_wide y1z1x2y2 = GR_X86_SHUFFLE(y1y3z1z3, x0x2y0y2, 0, 2, 1, 3);
    gr_wide z2x3y3z3 = GR_X86_SHUFFLE(z0z2x1x3, y1y3z1z3, 1, 3, 1, 3);
    GR_UNROLL
    for (int half = 0; half < GR_WIDTH / 4; half++) {
        _mm_storeu_ps(floats + 12 * half, gr_x86_half(x0y0z0x1, half));
        _mm_storeu_ps(floats + 12 * half + 4, gr_x86_half(y1z1x2y2, half));
        _mm_storeu_ps(floats + 12 * half + 8, gr_x86_half(z2x3y3z3, half));
    }
}

#define GR_WIDE_SWIZZLE(groups, at, i, j, k, l)                                              \
    (gr_wide) GR_X86_INTEGER(shuffle_epi32)((gr_x86_integers)GR_X86(loadu)((groups) + (at)), \
                                            _MM_SHUFFLE(l, k, j, i))

#endif
