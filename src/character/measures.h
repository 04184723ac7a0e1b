// Small sums on lengths and directions.
#ifndef GR_CHARACTER_MEASURES_H
#define GR_CHARACTER_MEASURES_H

#include "base/memory.h"
#include "math/algebra.h"

static inline float gr_squared(float x) {
    return x * x;
}

// Close to e to the power of -x, for x from zero up.
static inline float gr_decay_by(float x) {
    return 1 / (1 + x * (1 + x * (0.5f + 0.2f * x)));
}

// Moves a value on towards zero by a critically damped spring, of so many radians in a unit of
// time.
static inline void gr_spring_relax(float *value, float *rate, float omega, float time) {
    float push = *rate + omega * *value, kept = gr_decay_by(omega * time);
    *value = (*value + push * time) * kept;
    *rate = (*rate - omega * push * time) * kept;
}

// Close to the logarithm of a / b, but never past 2 either way.
static inline float gr_mismatch(float a, float b) {
    return a + b > 0 ? 2 * (a - b) / (a + b) : 0;
}

// Zero if either is.
static inline float gr_cosine(goral_vec3 a, goral_vec3 b) {
    return goral_vec3_dot(goral_vec3_normalize(a), goral_vec3_normalize(b));
}

// The axis about which `a` turns to `b`, as long as the sine of the angle.
static inline goral_vec3 gr_bend(goral_vec3 a, goral_vec3 b) {
    return goral_vec3_cross(goral_vec3_normalize(a), goral_vec3_normalize(b));
}

#endif
