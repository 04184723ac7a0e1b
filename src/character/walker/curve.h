// A number that changes smoothly through a few keys, and then stays at the last.
#ifndef GR_CHARACTER_WALKER_CURVE_H
#define GR_CHARACTER_WALKER_CURVE_H

#include "math/algebra.h"

typedef struct gr_knot {
    float time, value, rate;
} gr_knot;

typedef struct gr_curve {
    gr_knot knots[4];
    int32_t last;
} gr_curve;

static inline gr_knot gr_knot_between(gr_knot a, gr_knot b, float time) {
    float span = b.time - a.time, t = gr_clamp((time - a.time) / span, 0, 1);
    float change = b.value - a.value, first = a.rate * span, second = b.rate * span;
    float square = 3 * change - 2 * first - second, cube = first + second - 2 * change;
    return (gr_knot){time, a.value + t * (first + t * (square + t * cube)),
                     (first + t * (2 * square + 3 * t * cube)) / span};
}

static inline gr_knot gr_curve_at(const gr_curve *curve, float time) {
    const gr_knot *knots = curve->knots;
    for (int32_t i = 1; i <= curve->last; i++)
        if (time <= knots[i].time)
            return gr_knot_between(knots[i - 1], knots[i], time);
    return (gr_knot){time, knots[curve->last].value, 0};
}

// Leaves one key, at zero, with the value and rate of that time.
static inline void gr_curve_restart(gr_curve *curve, float time) {
    gr_knot now = gr_curve_at(curve, time);
    *curve = (gr_curve){.knots = {{0, now.value, now.rate}}};
}

// One that is not well after the last is left out.
static inline void gr_curve_add(gr_curve *curve, float time, float value, float rate) {
    const float soonest = 0.1f;
    if (time > curve->knots[curve->last].time + soonest)
        curve->knots[++curve->last] = (gr_knot){time, value, rate};
}

#endif
