// Matrices for wide kernels. Each rounds in the same order as the public function for one item.
#ifndef GR_MATH_WIDE_MATRIX_H
#define GR_MATH_WIDE_MATRIX_H

#include "math/wide.h"

#include <goral/math.h>

// The first three columns of a matrix in each lane.
typedef struct gr_wide_axes {
    gr_wide4 x, y, z;
} gr_wide_axes;

GR_WIDE_INLINE gr_wide_axes gr_wide_axes_of(gr_wide4 q, gr_wide3 s) {
    const gr_wide zero = gr_wide_splat(0);
    gr_wide x2 = q.x + q.x, y2 = q.y + q.y, z2 = q.z + q.z;
    gr_wide xx = q.x * x2, yy = q.y * y2, zz = q.z * z2;
    gr_wide xy = q.x * y2, xz = q.x * z2, yz = q.y * z2;
    gr_wide wx = q.w * x2, wy = q.w * y2, wz = q.w * z2;
    return (gr_wide_axes){
        {(1.0f - (yy + zz)) * s.x, (xy + wz) * s.x, (xz - wy) * s.x, zero},
        {(xy - wz) * s.y, (1.0f - (xx + zz)) * s.y, (yz + wx) * s.y, zero},
        {(xz + wy) * s.z, (yz - wx) * s.z, (1.0f - (xx + yy)) * s.z, zero},
    };
}

GR_WIDE_INLINE void gr_wide_store_axes(goral_mat4 matrices[GR_WIDTH], gr_wide_axes axes) {
    float *out = (float *)matrices;
    gr_wide_store4(out, 16, axes.x);
    gr_wide_store4(out + 4, 16, axes.y);
    gr_wide_store4(out + 8, 16, axes.z);
}

// One product, across the lanes. It may replace either of the others.
GR_WIDE_INLINE void gr_wide_mat4_mul(const goral_mat4 *a, const goral_mat4 *b, goral_mat4 *result) {
    const float *left = a->m, *right = b->m;
    gr_wide product[16 / GR_WIDTH];
    GR_UNROLL
    for (size_t at = 0; at < 16; at += GR_WIDTH)
        product[at / GR_WIDTH] =
            gr_wide_repeat(left, at) * GR_WIDE_SWIZZLE(right, at, 0, 0, 0, 0) +
            gr_wide_repeat(left + 4, at) * GR_WIDE_SWIZZLE(right, at, 1, 1, 1, 1) +
            gr_wide_repeat(left + 8, at) * GR_WIDE_SWIZZLE(right, at, 2, 2, 2, 2) +
            gr_wide_repeat(left + 12, at) * GR_WIDE_SWIZZLE(right, at, 3, 3, 3, 3);
    GR_UNROLL
    for (size_t at = 0; at < 16; at += GR_WIDTH)
        gr_wide_store(result->m + at, product[at / GR_WIDTH]);
}

#endif
