// The four operations of the math workload, each by the fastest of cglm's ways to do it.
#include "math_cglm.h"

#include <cglm/cglm.h>

// Faster than glm_quat_mat4 and glm_scale, whose vector loads wait on scalar stores.
void cglm_transforms(void *data) {
    math_arrays arrays = *(math_arrays *)data;
    mat4 *results = (mat4 *)arrays.results;
    for (size_t i = 0; i < arrays.count; i++) {
        float *position = arrays.a + 12 * i, *scale = position + 4, *rotation = position + 8;
        mat3 axes;
        glm_quat_mat3(rotation, axes);
        glm_vec3_scale(axes[0], scale[0], axes[0]);
        glm_vec3_scale(axes[1], scale[1], axes[1]);
        glm_vec3_scale(axes[2], scale[2], axes[2]);
        glm_vec4(axes[0], 0, results[i][0]);
        glm_vec4(axes[1], 0, results[i][1]);
        glm_vec4(axes[2], 0, results[i][2]);
        glm_vec4_copy(position, results[i][3]);
    }
}

void cglm_matrix_products(void *data) {
    math_arrays arrays = *(math_arrays *)data;
    mat4 *a = (mat4 *)arrays.a, *b = (mat4 *)arrays.b, *results = (mat4 *)arrays.results;
    for (size_t i = 0; i < arrays.count; i++)
        glm_mat4_mul(a[i], b[i], results[i]);
}

void cglm_quat_products(void *data) {
    math_arrays arrays = *(math_arrays *)data;
    for (size_t i = 0; i < 4 * arrays.count; i += 4)
        glm_quat_mul(arrays.a + i, arrays.b + i, arrays.results + i);
}

// Twice as fast as glm_mat4_mulv3 on packed points.
void cglm_points(void *data) {
    math_arrays arrays = *(math_arrays *)data;
    mat4 m;
    glm_mat4_copy((vec4 *)arrays.b, m);
    for (size_t i = 0; i < 4 * arrays.count; i += 4)
        glm_mat4_mulv(m, arrays.a + i, arrays.results + i);
}
