// Inverting matrices, taking them apart, and making those of cameras.
#include <goral/math/matrix.h>

#include "math/basis.h"

#include <goral/math/trig.h>

// The rotation of three axes that may be sheared or flattened. The longest keeps its direction, and
// the next longest its plane.
static goral_quat rotation_of(const goral_vec3 columns[3], const float lengths[3]) {
    static const goral_vec3 world[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    int first = 0;
    for (int i = 1; i < 3; i++)
        if (lengths[i] > lengths[first])
            first = i;
    int next = (first + 1) % 3, previous = (first + 2) % 3;
    int second = lengths[next] >= lengths[previous] ? next : previous;
    int third = 3 - first - second;

    goral_vec3 axes[3];
    axes[first] = goral_vec3_normalize(columns[first]);
    if (goral_vec3_dot(axes[first], axes[first]) == 0)
        return goral_quat_identity();
    axes[second] = gr_perpendicular(axes[first], columns[second], world[second]);
    axes[third] = goral_vec3_cross(axes[(third + 1) % 3], axes[(third + 2) % 3]);
    return gr_quat_from_axes(axes[0], axes[1], axes[2]);
}

goral_transform goral_mat4_to_transform(goral_mat4 m) {
    goral_vec3 columns[3], units[3];
    float lengths[3];
    for (int i = 0; i < 3; i++) {
        columns[i] = (goral_vec3){m.m[4 * i], m.m[4 * i + 1], m.m[4 * i + 2]};
        lengths[i] = goral_vec3_length(columns[i]);
        units[i] = goral_vec3_normalize(columns[i]);
    }
    float sign = goral_vec3_dot(units[0], goral_vec3_cross(units[1], units[2])) < 0 ? -1.0f : 1.0f;
    columns[0] = goral_vec3_scale(columns[0], sign);
    return (goral_transform){
        .position = {m.m[12], m.m[13], m.m[14]},
        .rotation = rotation_of(columns, lengths),
        .scale = {sign * lengths[0], lengths[1], lengths[2]},
    };
}

// In doubles, where the product of two floats is exact and that of four cannot overflow.
static inline double cofactor(const goral_mat4 *m, int column, int row) {
    const float *a = m->m + 4 * ((column + 1) % 4), *b = m->m + 4 * ((column + 2) % 4),
                *c = m->m + 4 * ((column + 3) % 4);
    int i = (row + 1) % 4, j = (row + 2) % 4, k = (row + 3) % 4;
    double minor = a[i] * ((double)b[j] * c[k] - (double)b[k] * c[j]) +
                   a[j] * ((double)b[k] * c[i] - (double)b[i] * c[k]) +
                   a[k] * ((double)b[i] * c[j] - (double)b[j] * c[i]);
    return (column + row) % 2 ? -minor : minor;
}

bool goral_mat4_invert(goral_mat4 m, goral_mat4 *inverse) {
    double cofactors[16], determinant = 0;
    double doubt = 0; // how far a change in each element's last place could move the determinant
#pragma GCC unroll 16
    for (int i = 0; i < 16; i++) {
        cofactors[i] = cofactor(&m, i / 4, i % 4);
        doubt += fabs(m.m[i] * cofactors[i]) * FLT_EPSILON;
    }
    for (int i = 0; i < 4; i++)
        determinant += m.m[i] * cofactors[i];
    if (!(fabs(determinant) > doubt))
        return false;

    goral_mat4 result;
    for (int i = 0; i < 16; i++) {
        double element = cofactors[4 * (i % 4) + i / 4] / determinant;
        if (fabs(element) > FLT_MAX)
            return false;
        result.m[i] = (float)element;
    }
    *inverse = result;
    return true;
}

goral_mat4 goral_mat4_look_at(goral_vec3 eye, goral_vec3 target, goral_vec3 up) {
    goral_transform view = goral_transform_identity();
    view.rotation = goral_quat_conjugate(goral_quat_look(goral_vec3_sub(target, eye), up));
    view.position = goral_quat_rotate(view.rotation, goral_vec3_scale(eye, -1));
    return goral_mat4_from_transform(view);
}

goral_mat4 goral_mat4_orthographic(float left, float right, float bottom, float top, float near_z,
                                   float far_z) {
    return (goral_mat4){{
        [0] = 2 / (right - left),
        [5] = 2 / (top - bottom),
        [10] = 2 / (near_z - far_z),
        [12] = (left + right) / (left - right),
        [13] = (bottom + top) / (bottom - top),
        [14] = (near_z + far_z) / (near_z - far_z),
        [15] = 1,
    }};
}

goral_mat4 goral_mat4_perspective(float fov_y, float aspect, float near_z, float far_z) {
    float focal = 1 / goral_tan(fov_y / 2);
    float excess = 2 * near_z / (far_z - near_z); // zero when there is no far plane
    return (goral_mat4){{
        [0] = focal / aspect,
        [5] = focal,
        [10] = -(1 + excess),
        [11] = -1,
        [14] = -near_z * (2 + excess),
    }};
}
