// Making rotations, blending them, and reading them as Euler angles.
#include <goral/math/quat.h>

#include "math/basis.h"

#include <goral/math/trig.h>

static goral_quat weighted_sum(goral_quat a, float weight_a, goral_quat b, float weight_b) {
    return (goral_quat){a.x * weight_a + b.x * weight_b, a.y * weight_a + b.y * weight_b,
                        a.z * weight_a + b.z * weight_b, a.w * weight_a + b.w * weight_b};
}

// A quaternion and its negative are one rotation. This is the one of the two nearer to `other`.
static goral_quat nearer_to(goral_quat other, goral_quat q) {
    return goral_quat_dot(other, q) < 0 ? (goral_quat){-q.x, -q.y, -q.z, -q.w} : q;
}

goral_quat goral_quat_nlerp(goral_quat a, goral_quat b, float t) {
    goral_quat change = weighted_sum(nearer_to(a, b), 1, a, -1);
    return goral_quat_normalize(weighted_sum(a, 1, change, t));
}

goral_quat goral_quat_slerp(goral_quat a, goral_quat b, float t) {
    // As a share of the turn from a to b, which unlike acos of the dot product keeps small angles.
    goral_quat turn = goral_quat_mul(goral_quat_conjugate(a), nearer_to(a, b));
    goral_vec3 axis = {turn.x, turn.y, turn.z};
    float angle = 2 * goral_atan2(goral_vec3_length(axis), turn.w);
    return goral_quat_normalize(goral_quat_mul(a, goral_quat_from_axis_angle(axis, angle * t)));
}

// `axis` has length one.
static goral_quat turn_about(goral_vec3 axis, float radians) {
    goral_vec3 v = goral_vec3_scale(axis, goral_sin(radians / 2));
    return (goral_quat){v.x, v.y, v.z, goral_cos(radians / 2)};
}

goral_quat goral_quat_from_axis_angle(goral_vec3 axis, float radians) {
    goral_vec3 unit = goral_vec3_normalize(axis);
    return goral_vec3_dot(unit, unit) > 0 ? turn_about(unit, radians) : goral_quat_identity();
}

goral_quat goral_quat_from_euler(goral_vec3 radians) {
    goral_quat x = turn_about((goral_vec3){1, 0, 0}, radians.x);
    goral_quat y = turn_about((goral_vec3){0, 1, 0}, radians.y);
    goral_quat z = turn_about((goral_vec3){0, 0, 1}, radians.z);
    return goral_quat_mul(z, goral_quat_mul(y, x));
}

goral_vec3 goral_quat_to_euler(goral_quat q) {
    // These point at the angles (X + Z) / 2 and (X - Z) / 2, and their lengths multiply to cos Y.
    // Near gimbal lock one shrinks into noise, but the rotation depends on it that much less.
    goral_vec2 sum = {q.w - q.y, q.x + q.z}, difference = {q.w + q.y, q.x - q.z};
    float sum_length = goral_vec2_length(sum), difference_length = goral_vec2_length(difference);
    float y = goral_atan2(2 * (q.w * q.y - q.x * q.z), sum_length * difference_length);
    if (sum_length < 4 * FLT_EPSILON)
        sum = difference;
    else if (difference_length < 4 * FLT_EPSILON)
        difference = sum;
    goral_vec2 mirrored = {difference.x, -difference.y};
    float x = goral_atan2(goral_vec2_cross(mirrored, sum), goral_vec2_dot(mirrored, sum));
    float z = goral_atan2(goral_vec2_cross(difference, sum), goral_vec2_dot(difference, sum));
    return (goral_vec3){x, y, z};
}

goral_quat goral_quat_between(goral_vec3 from, goral_vec3 to) {
    goral_vec3 a = goral_vec3_normalize(from), b = goral_vec3_normalize(to);
    if (goral_vec3_dot(a, a) == 0 || goral_vec3_dot(b, b) == 0)
        return goral_quat_identity();
    // The chords give the half angle's sine and cosine even for directions that are near opposite.
    goral_vec3 sum = goral_vec3_add(a, b);
    goral_vec3 axis = gr_perpendicular(a, goral_vec3_cross(a, sum), (goral_vec3){0, 1, 0});
    goral_vec3 v = goral_vec3_scale(axis, goral_vec3_distance(a, b));
    return goral_quat_normalize((goral_quat){v.x, v.y, v.z, goral_vec3_length(sum)});
}

goral_quat goral_quat_look(goral_vec3 direction, goral_vec3 up) {
    goral_vec3 z = goral_vec3_normalize(goral_vec3_scale(direction, -1));
    if (goral_vec3_dot(z, z) == 0)
        z = (goral_vec3){0, 0, 1};
    goral_vec3 y = gr_perpendicular(z, up, (goral_vec3){0, 1, 0});
    return gr_quat_from_axes(goral_vec3_cross(y, z), y, z);
}
