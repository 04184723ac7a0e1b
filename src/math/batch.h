// The kernels behind the public batch functions, one set for each SIMD path.
#ifndef GR_MATH_BATCH_H
#define GR_MATH_BATCH_H

#include "math/simd.h"

#include <goral/math/batch.h>

#include <stddef.h>

typedef struct gr_batch_kernels {
    void (*from_transform)(const goral_transform *transforms, goral_mat4 *results, size_t count);
    void (*mat4_mul)(const goral_mat4 *a, const goral_mat4 *b, goral_mat4 *results, size_t count);
    void (*quat_mul)(const goral_quat *a, const goral_quat *b, goral_quat *results, size_t count);
    void (*transform_point)(goral_mat4 m, const goral_vec3 *points, goral_vec3 *results,
                            size_t count);
} gr_batch_kernels;

GR_WIDE_DECLARE(gr_batch_kernels, gr_batch)

static inline const gr_batch_kernels *gr_batch(gr_simd path) {
    return GR_WIDE_PICK(gr_batch, path);
}

#endif
