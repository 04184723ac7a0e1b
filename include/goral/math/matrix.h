// Transforms, 4x4 matrices and projections.
#ifndef GORAL_MATH_MATRIX_H
#define GORAL_MATH_MATRIX_H

#include <goral/math/quat.h>

#include <stdbool.h>

GORAL_BEGIN_DECLARATIONS

// Scales, then rotates, then moves.
typedef struct goral_transform {
    goral_vec3 position;
    goral_quat rotation;
    goral_vec3 scale;
} goral_transform;

// Column-major, as OpenGL and glTF have it: `m[4 * column + row]`, with the position in 12 to 14.
typedef struct goral_mat4 {
    float m[16];
} goral_mat4;

static inline goral_transform goral_transform_identity(void) {
    goral_transform result = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    return result;
}

static inline goral_mat4 goral_mat4_identity(void) {
    goral_mat4 result = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
    return result;
}

// The rotation has length one, or is zero for none.
static inline goral_mat4 goral_mat4_from_transform(goral_transform transform) {
    goral_quat q = transform.rotation;
    goral_vec3 p = transform.position, s = transform.scale;
    float x2 = q.x + q.x, y2 = q.y + q.y, z2 = q.z + q.z;
    float xx = q.x * x2, yy = q.y * y2, zz = q.z * z2;
    float xy = q.x * y2, xz = q.x * z2, yz = q.y * z2;
    float wx = q.w * x2, wy = q.w * y2, wz = q.w * z2;
    // clang-format off
    goral_mat4 result = {{
        (1 - (yy + zz)) * s.x, (xy + wz) * s.x,       (xz - wy) * s.x,       0,
        (xy - wz) * s.y,       (1 - (xx + zz)) * s.y, (yz + wx) * s.y,       0,
        (xz + wy) * s.z,       (yz - wx) * s.z,       (1 - (xx + yy)) * s.z, 0,
        p.x,                   p.y,                   p.z,                   1,
    }};
    // clang-format on
    return result;
}

// Shear and projection are dropped. A mirror image comes back as a negative X scale, and an axis
// scaled to zero leaves the rotation that the others imply.
goral_transform goral_mat4_to_transform(goral_mat4 m);

// Applies `b`, then `a`: a child's world matrix is `goral_mat4_mul(parent, local)`.
static inline goral_mat4 goral_mat4_mul(goral_mat4 a, goral_mat4 b) {
    goral_mat4 result;
    for (int column = 0; column < 16; column += 4)
        for (int row = 0; row < 4; row++)
            result.m[column + row] = a.m[row] * b.m[column] + a.m[4 + row] * b.m[column + 1] +
                                     a.m[8 + row] * b.m[column + 2] +
                                     a.m[12 + row] * b.m[column + 3];
    return result;
}

// False, with `inverse` untouched, if the matrix is singular to within rounding or its inverse is
// not finite. Being very small or very large does not make it singular.
bool goral_mat4_invert(goral_mat4 m, goral_mat4 *inverse);

// Rotates and scales, but does not move.
static inline goral_vec3 goral_mat4_transform_vector(goral_mat4 m, goral_vec3 v) {
    goral_vec3 result = {
        m.m[0] * v.x + m.m[4] * v.y + m.m[8] * v.z,
        m.m[1] * v.x + m.m[5] * v.y + m.m[9] * v.z,
        m.m[2] * v.x + m.m[6] * v.y + m.m[10] * v.z,
    };
    return result;
}

// Ignores the bottom row. For a projection, use goral_mat4_project_point.
static inline goral_vec3 goral_mat4_transform_point(goral_mat4 m, goral_vec3 v) {
    goral_vec3 position = {m.m[12], m.m[13], m.m[14]};
    return goral_vec3_add(goral_mat4_transform_vector(m, v), position);
}

// Transforms and divides by w. A point level with a perspective camera's eye has no finite result.
static inline goral_vec3 goral_mat4_project_point(goral_mat4 m, goral_vec3 v) {
    goral_vec3 p = goral_mat4_transform_point(m, v);
    float w = m.m[3] * v.x + m.m[7] * v.y + m.m[11] * v.z + m.m[15];
    goral_vec3 result = {p.x / w, p.y / w, p.z / w};
    return result;
}

// ---- Cameras
//
// A camera looks down -Z, and `near_z` and `far_z` are distances in front of it. Clip space is
// OpenGL's: -1..1 on each axis, with the near plane at -1.

// The view matrix: from the world to a camera at `eye`, turned as by goral_quat_look.
goral_mat4 goral_mat4_look_at(goral_vec3 eye, goral_vec3 target, goral_vec3 up);

goral_mat4 goral_mat4_orthographic(float left, float right, float bottom, float top, float near_z,
                                   float far_z);

// `fov_y` is the whole angle from bottom to top, `aspect` is width over height, and `far_z` may be
// INFINITY.
goral_mat4 goral_mat4_perspective(float fov_y, float aspect, float near_z, float far_z);

GORAL_END_DECLARATIONS

#endif
