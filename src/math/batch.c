// The public batch functions, each of which runs its kernel on the process's SIMD path.
#include "math/batch.h"

static size_t at_least_none(int32_t count) {
    return count > 0 ? (size_t)count : 0;
}

void goral_mat4_from_transform_batch(const goral_transform *transforms, goral_mat4 *results,
                                     int32_t count) {
    gr_batch(gr_simd_default())->from_transform(transforms, results, at_least_none(count));
}

void goral_mat4_mul_batch(const goral_mat4 *a, const goral_mat4 *b, goral_mat4 *results,
                          int32_t count) {
    gr_batch(gr_simd_default())->mat4_mul(a, b, results, at_least_none(count));
}

void goral_quat_mul_batch(const goral_quat *a, const goral_quat *b, goral_quat *results,
                          int32_t count) {
    gr_batch(gr_simd_default())->quat_mul(a, b, results, at_least_none(count));
}

void goral_mat4_transform_point_batch(goral_mat4 m, const goral_vec3 *points, goral_vec3 *results,
                                      int32_t count) {
    gr_batch(gr_simd_default())->transform_point(m, points, results, at_least_none(count));
}
