// Short names for the sums that physics and IK are made of, and the few that <goral/math.h> lacks.
#ifndef GR_MATH_ALGEBRA_H
#define GR_MATH_ALGEBRA_H

#include <goral/math.h>

#define v_add goral_vec3_add
#define v_sub goral_vec3_sub
#define v_mul goral_vec3_mul
#define v_scale goral_vec3_scale
#define v_dot goral_vec3_dot
#define v_cross goral_vec3_cross
#define v_length goral_vec3_length
#define v_unit goral_vec3_normalize
#define q_mul goral_quat_mul
#define q_inverse goral_quat_conjugate
#define q_rotate goral_quat_rotate

static inline goral_vec3 v_all(float value) {
    return (goral_vec3){value, value, value};
}

static inline goral_vec3 v_negate(goral_vec3 v) {
    return (goral_vec3){-v.x, -v.y, -v.z};
}

static inline goral_vec3 v_abs(goral_vec3 v) {
    return (goral_vec3){fabsf(v.x), fabsf(v.y), fabsf(v.z)};
}

static inline goral_vec3 v_step(goral_vec3 from, goral_vec3 way, float times) {
    return v_add(from, v_scale(way, times));
}

static inline float v_square(goral_vec3 v) {
    return v_dot(v, v);
}

static inline bool v_is_zero(goral_vec3 v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}

// The part that is at right angles to `unit`.
static inline goral_vec3 v_across(goral_vec3 v, goral_vec3 unit) {
    return v_step(v, unit, -v_dot(v, unit));
}

static inline goral_vec3 v_at_most(goral_vec3 v, float length) {
    return v_square(v) > length * length ? v_scale(v, length / v_length(v)) : v;
}

// With no Y.
static inline goral_vec3 v_level(goral_vec3 v) {
    return (goral_vec3){v.x, 0, v.z};
}

static inline float v_part(goral_vec3 v, int axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

static inline goral_vec3 v_axis(int axis, float length) {
    return (goral_vec3){axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0};
}

static inline goral_vec3 v_perpendicular(goral_vec3 v) {
    return v_unit(fabsf(v.x) > fabsf(v.z) ? (goral_vec3){-v.y, v.x, 0}
                                          : (goral_vec3){0, -v.z, v.y});
}

static inline goral_vec3 q_unrotate(goral_quat q, goral_vec3 v) {
    return q_rotate(q_inverse(q), v);
}

// The axis times the angle, the shorter way round.
static inline goral_vec3 q_turn(goral_quat q) {
    goral_vec3 axis = {q.x, q.y, q.z};
    float sine = v_length(axis), angle = 2 * goral_atan2(sine, fabsf(q.w));
    return sine > 0 ? v_scale(axis, (q.w < 0 ? -angle : angle) / sine) : axis;
}

// The reverse.
static inline goral_quat q_of_turn(goral_vec3 turn) {
    return goral_quat_from_axis_angle(turn, v_length(turn));
}

// About X, Y or Z.
static inline goral_quat q_about(int axis, float radians) {
    goral_vec3 v = v_axis(axis, goral_sin(radians / 2));
    return (goral_quat){v.x, v.y, v.z, goral_cos(radians / 2)};
}

// The same turn, in the axes that have the rotation `frame`.
static inline goral_quat q_seen(goral_quat frame, goral_quat turn) {
    goral_vec3 axis = q_unrotate(frame, (goral_vec3){turn.x, turn.y, turn.z});
    return (goral_quat){axis.x, axis.y, axis.z, turn.w};
}

// The part of a rotation that is about Y.
static inline goral_quat q_yaw(goral_quat q) {
    return goral_quat_normalize((goral_quat){0, q.y, 0, q.w});
}

static inline float gr_clamp(float value, float low, float high) {
    return value < low ? low : value > high ? high : value;
}

// From 0 where x is at `from` to 1 where it is at `to`, and level beyond each.
static inline float gr_ramp(float x, float from, float to) {
    float share = (x - from) / (to - from);
    return share > 0 ? (share < 1 ? share : 1) : 0;
}

// From 0 to 1 as `t` is, and level at both ends.
static inline float gr_ease(float t) {
    return t * t * (3 - 2 * t);
}

static inline float gr_mix(float a, float b, float t) {
    return a + (b - a) * t;
}

// The turn about `unit` that brings `from` nearest to `to`.
static inline goral_quat gr_twist(goral_vec3 unit, goral_vec3 from, goral_vec3 to) {
    from = v_across(from, unit);
    to = v_across(to, unit);
    float sine = v_dot(v_cross(from, to), unit);
    return goral_quat_from_axis_angle(unit, goral_atan2(sine, v_dot(from, to)));
}

// ---- Rotations as matrices

typedef struct gr_axes {
    goral_vec3 of[3]; // where X, Y and Z go
} gr_axes;

static inline gr_axes gr_axes_of(goral_quat q) {
    float x = q.x + q.x, y = q.y + q.y, z = q.z + q.z;
    return (gr_axes){{{1 - (q.y * y + q.z * z), q.x * y + q.w * z, q.x * z - q.w * y},
                      {q.x * y - q.w * z, 1 - (q.x * x + q.z * z), q.y * z + q.w * x},
                      {q.x * z + q.w * y, q.y * z - q.w * x, 1 - (q.x * x + q.y * y)}}};
}

static inline goral_vec3 gr_axes_out(const gr_axes *m, goral_vec3 v) {
    return v_step(v_step(v_scale(m->of[0], v.x), m->of[1], v.y), m->of[2], v.z);
}

static inline goral_vec3 gr_axes_in(const gr_axes *m, goral_vec3 v) {
    return (goral_vec3){v_dot(m->of[0], v), v_dot(m->of[1], v), v_dot(m->of[2], v)};
}

// ---- Frames: rigid transforms

typedef struct gr_frame {
    goral_vec3 position;
    goral_quat rotation;
} gr_frame;

static inline goral_vec3 gr_frame_out(gr_frame frame, goral_vec3 point) {
    return v_add(frame.position, q_rotate(frame.rotation, point));
}

static inline goral_vec3 gr_frame_in(gr_frame frame, goral_vec3 point) {
    return q_unrotate(frame.rotation, v_sub(point, frame.position));
}

// `inner` is within `outer`.
static inline gr_frame gr_frame_then(gr_frame outer, gr_frame inner) {
    return (gr_frame){gr_frame_out(outer, inner.position), q_mul(outer.rotation, inner.rotation)};
}

// `other` as it is seen from `frame`.
static inline gr_frame gr_frame_seen(gr_frame frame, gr_frame other) {
    return (gr_frame){gr_frame_in(frame, other.position),
                      q_mul(q_inverse(frame.rotation), other.rotation)};
}

#endif
