// The commonest operations over whole arrays, on the processor's SIMD unit.
//
// Each result has the same bits as the function without `_batch` gives. Arrays need no special
// length or alignment, and may be null if `count` is zero. `results` may be the very array of an
// input of its type, but must not overlap one in any other way.
#ifndef GORAL_MATH_BATCH_H
#define GORAL_MATH_BATCH_H

#include <goral/math/matrix.h>

#include <stdint.h>

GORAL_BEGIN_DECLARATIONS

void goral_mat4_from_transform_batch(const goral_transform *transforms, goral_mat4 *results,
                                     int32_t count);
void goral_mat4_mul_batch(const goral_mat4 *a, const goral_mat4 *b, goral_mat4 *results,
                          int32_t count);
void goral_quat_mul_batch(const goral_quat *a, const goral_quat *b, goral_quat *results,
                          int32_t count);
void goral_mat4_transform_point_batch(goral_mat4 m, const goral_vec3 *points, goral_vec3 *results,
                                      int32_t count);

// The instruction set in use: "scalar", "sse2", "avx2" or "neon". It is the best that the processor
// has, unless the environment variable GORAL_SIMD names another that it has.
const char *goral_simd_name(void);

GORAL_END_DECLARATIONS

#endif
