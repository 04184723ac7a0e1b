// Rotations, as quaternions of length one.
#ifndef GORAL_MATH_QUAT_H
#define GORAL_MATH_QUAT_H

#include <goral/math/vector.h>

GORAL_BEGIN_DECLARATIONS

typedef struct goral_quat {
    float x, y, z, w;
} goral_quat;

static inline goral_quat goral_quat_identity(void) {
    goral_quat result = {0, 0, 0, 1};
    return result;
}

// Turns by `b`, then by `a`.
static inline goral_quat goral_quat_mul(goral_quat a, goral_quat b) {
    goral_quat result = {
        (a.w * b.x - a.z * b.y) + (a.x * b.w + a.y * b.z),
        (a.w * b.y - a.x * b.z) + (a.y * b.w + a.z * b.x),
        (a.w * b.z - a.y * b.x) + (a.z * b.w + a.x * b.y),
        (a.w * b.w - a.z * b.z) - (a.x * b.x + a.y * b.y),
    };
    return result;
}

// The opposite rotation.
static inline goral_quat goral_quat_conjugate(goral_quat q) {
    goral_quat result = {-q.x, -q.y, -q.z, q.w};
    return result;
}

static inline float goral_quat_dot(goral_quat a, goral_quat b) {
    return (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w);
}

// Zero, or a length under 1e-19, gives the identity.
static inline goral_quat goral_quat_normalize(goral_quat q) {
    float square = goral_quat_dot(q, q);
    if (square >= FLT_MIN) {
        float length = sqrtf(square);
        goral_quat result = {q.x / length, q.y / length, q.z / length, q.w / length};
        return result;
    }
    return goral_quat_identity();
}

static inline goral_vec3 goral_quat_rotate(goral_quat q, goral_vec3 v) {
    goral_vec3 axis = {q.x, q.y, q.z};
    goral_vec3 across = goral_vec3_scale(goral_vec3_cross(axis, v), 2);
    return goral_vec3_add(
        v, goral_vec3_add(goral_vec3_scale(across, q.w), goral_vec3_cross(axis, across)));
}

// Both take the shorter way round. Slerp turns at a steady rate; nlerp is cheaper, and hurries a
// little through the middle of a wide turn.
goral_quat goral_quat_nlerp(goral_quat a, goral_quat b, float t);
goral_quat goral_quat_slerp(goral_quat a, goral_quat b, float t);

// The axis may have any length. Zero gives the identity.
goral_quat goral_quat_from_axis_angle(goral_vec3 axis, float radians);

// Turns about the fixed X axis, then the fixed Y, then the fixed Z.
goral_quat goral_quat_from_euler(goral_vec3 radians);

// X and Z are in -pi..pi, and Y in -pi/2..pi/2. At either end of Y's range, Z is zero.
goral_vec3 goral_quat_to_euler(goral_quat q);

// The least rotation that takes one direction to another. They may have any length; if either is
// zero, the result is the identity.
goral_quat goral_quat_between(goral_vec3 from, goral_vec3 to);

// Points -Z along `direction`, as a camera looks, with +Y as near to `up` as it can be. A model
// faces +Z, so negate its direction. A zero direction is taken as -Z, and an `up` that is zero or
// along the direction is replaced by a world axis.
goral_quat goral_quat_look(goral_vec3 direction, goral_vec3 up);

GORAL_END_DECLARATIONS

#endif
