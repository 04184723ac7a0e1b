// Small sums on lengths and directions.
#ifndef GR_CHARACTER_MEASURES_H
#define GR_CHARACTER_MEASURES_H

#include "base/memory.h"

#include <goral/math.h>

static inline float gr_squared(float x) {
    return x * x;
}

// From 0 where x is at `from` to 1 where it is at `to`, and level beyond each.
static inline float gr_ramp(float x, float from, float to) {
    float share = (x - from) / (to - from);
    return share > 0 ? GR_MIN(share, 1) : 0;
}

// Close to the logarithm of a / b, but never past 2 either way.
static inline float gr_mismatch(float a, float b) {
    return a + b > 0 ? 2 * (a - b) / (a + b) : 0;
}

static inline goral_vec3 gr_step_along(goral_vec3 from, goral_vec3 direction, float times) {
    return goral_vec3_add(from, goral_vec3_scale(direction, times));
}

// The part of `v` that is at right angles to `unit`.
static inline goral_vec3 gr_across(goral_vec3 v, goral_vec3 unit) {
    return gr_step_along(v, unit, -goral_vec3_dot(v, unit));
}

// Zero if either is.
static inline float gr_cosine(goral_vec3 a, goral_vec3 b) {
    return goral_vec3_dot(goral_vec3_normalize(a), goral_vec3_normalize(b));
}

// The axis about which `a` turns to `b`, as long as the sine of the angle.
static inline goral_vec3 gr_bend(goral_vec3 a, goral_vec3 b) {
    return goral_vec3_cross(goral_vec3_normalize(a), goral_vec3_normalize(b));
}

// The turn about `unit` that brings `from` nearest to `to`.
static inline goral_quat gr_twist(goral_vec3 unit, goral_vec3 from, goral_vec3 to) {
    from = gr_across(from, unit);
    to = gr_across(to, unit);
    float sine = goral_vec3_dot(goral_vec3_cross(from, to), unit);
    return goral_quat_from_axis_angle(unit, goral_atan2(sine, goral_vec3_dot(from, to)));
}

static inline goral_vec3 gr_unrotate(goral_quat q, goral_vec3 v) {
    return goral_quat_rotate(goral_quat_conjugate(q), v);
}

#endif
