// Short names for the sums that physics is made of, and the few that <goral/math.h> lacks.
#ifndef GR_PHYSICS_ALGEBRA_H
#define GR_PHYSICS_ALGEBRA_H

#include "base/memory.h"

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

static inline float gr_clamp(float value, float low, float high) {
    return value < low ? low : value > high ? high : value;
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

static inline goral_aabb gr_box_grown(goral_aabb box, float margin) {
    return (goral_aabb){v_sub(box.min, v_all(margin)), v_add(box.max, v_all(margin))};
}

// All that it passes through.
static inline goral_aabb gr_box_swept(goral_aabb box, goral_vec3 way) {
    return goral_aabb_union(box, (goral_aabb){v_add(box.min, way), v_add(box.max, way)});
}

// ---- Symmetric matrices

typedef struct gr_tensor {
    float xx, xy, xz, yy, yz, zz;
} gr_tensor;

static inline gr_tensor gr_tensor_diagonal(goral_vec3 v) {
    return (gr_tensor){.xx = v.x, .yy = v.y, .zz = v.z};
}

static inline goral_vec3 gr_tensor_times(const gr_tensor *t, goral_vec3 v) {
    return (goral_vec3){t->xx * v.x + t->xy * v.y + t->xz * v.z,
                        t->xy * v.x + t->yy * v.y + t->yz * v.z,
                        t->xz * v.x + t->yz * v.y + t->zz * v.z};
}

static inline gr_tensor gr_tensor_step(gr_tensor a, gr_tensor b, float times) {
    return (gr_tensor){a.xx + b.xx * times, a.xy + b.xy * times, a.xz + b.xz * times,
                       a.yy + b.yy * times, a.yz + b.yz * times, a.zz + b.zz * times};
}

static inline gr_tensor gr_tensor_outer(goral_vec3 v) {
    return (gr_tensor){v.x * v.x, v.x * v.y, v.x * v.z, v.y * v.y, v.y * v.z, v.z * v.z};
}

// From the second moments of a mass about a point to its inertia about that.
static inline gr_tensor gr_tensor_of_moments(gr_tensor m) {
    return (gr_tensor){m.yy + m.zz, -m.xy, -m.xz, m.xx + m.zz, -m.yz, m.xx + m.yy};
}

static inline gr_tensor gr_tensor_turned(const gr_tensor *t, goral_quat rotation) {
    gr_axes rows = gr_axes_of(q_inverse(rotation));
    goral_vec3 x = gr_tensor_times(t, rows.of[0]), y = gr_tensor_times(t, rows.of[1]);
    return (gr_tensor){v_dot(x, rows.of[0]), v_dot(x, rows.of[1]),
                       v_dot(x, rows.of[2]), v_dot(y, rows.of[1]),
                       v_dot(y, rows.of[2]), v_dot(gr_tensor_times(t, rows.of[2]), rows.of[2])};
}

#endif
