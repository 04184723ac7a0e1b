// The wide type for the NEON of 64-bit Arm. math/wide.h says what each operation means.
#ifndef GR_MATH_WIDE_NEON_H
#define GR_MATH_WIDE_NEON_H

#include "math/wide/lanes.h"

#include <arm_neon.h>

GR_WIDE_INLINE gr_wide gr_wide_splat(float value) {
    return vdupq_n_f32(value);
}

GR_WIDE_INLINE gr_wide gr_wide_sqrt(gr_wide a) {
    return vsqrtq_f32(a);
}

GR_WIDE_INLINE gr_wide gr_wide_abs(gr_wide a) {
    return vabsq_f32(a);
}

// Not NEON's own min and max, which pass on NaN and put -0 below +0.
GR_WIDE_INLINE gr_wide gr_wide_min(gr_wide a, gr_wide b) {
    return vbslq_f32(vcltq_f32(a, b), a, b);
}

GR_WIDE_INLINE gr_wide gr_wide_max(gr_wide a, gr_wide b) {
    return vbslq_f32(vcgtq_f32(a, b), a, b);
}

GR_WIDE_INLINE gr_wide gr_wide_select(gr_mask mask, gr_wide a, gr_wide b) {
    return vbslq_f32(mask, a, b);
}

GR_WIDE_INLINE uint32_t gr_mask_bits(gr_mask mask) {
    return vaddvq_u32(mask & (gr_mask){1, 2, 4, 8});
}

GR_WIDE_INLINE gr_wide gr_wide_load_shorts(const int16_t *shorts) {
    return vcvtq_f32_s32(vmovl_s16(vld1_s16(shorts)));
}

GR_WIDE_INLINE gr_wide4 gr_neon_transpose(gr_wide4 v) {
    float32x4x2_t even = vzipq_f32(v.x, v.z), odd = vzipq_f32(v.y, v.w);
    float32x4x2_t low = vzipq_f32(even.val[0], odd.val[0]);
    float32x4x2_t high = vzipq_f32(even.val[1], odd.val[1]);
    return (gr_wide4){low.val[0], low.val[1], high.val[0], high.val[1]};
}

GR_WIDE_INLINE gr_wide4 gr_wide_gather4(const float *const records[GR_WIDTH]) {
    return gr_neon_transpose((gr_wide4){vld1q_f32(records[0]), vld1q_f32(records[1]),
                                        vld1q_f32(records[2]), vld1q_f32(records[3])});
}

GR_WIDE_INLINE void gr_wide_scatter4(float *const records[GR_WIDTH], gr_wide4 v) {
    gr_wide4 rows = gr_neon_transpose(v);
    vst1q_f32(records[0], rows.x);
    vst1q_f32(records[1], rows.y);
    vst1q_f32(records[2], rows.z);
    vst1q_f32(records[3], rows.w);
}

GR_WIDE_INLINE gr_wide3 gr_wide_load3(const float *floats) {
    float32x4x3_t v = vld3q_f32(floats);
    return (gr_wide3){v.val[0], v.val[1], v.val[2]};
}

GR_WIDE_INLINE void gr_wide_store3(float *floats, gr_wide3 v) {
    float32x4x3_t parts = {{v.x, v.y, v.z}};
    vst3q_f32(floats, parts);
}

GR_WIDE_INLINE gr_wide gr_wide_repeat(const float *group, size_t at) {
    (void)at;
    return vld1q_f32(group);
}

// With constant indices, the compiler finds the one permutation that does this.
GR_WIDE_INLINE gr_wide gr_neon_swizzle(gr_wide v, int i, int j, int k, int l) {
    return (gr_wide){v[i], v[j], v[k], v[l]};
}

#define GR_WIDE_SWIZZLE(groups, at, i, j, k, l) \
    gr_neon_swizzle(vld1q_f32((groups) + (at)), i, j, k, l)

#endif
