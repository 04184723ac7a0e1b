// How far apart two convex forms are, or how deeply they overlap. All is in the first's space.
#ifndef GR_PHYSICS_COLLIDE_GAP_H
#define GR_PHYSICS_COLLIDE_GAP_H

#include "physics/forms/form.h"

typedef struct gr_duo {
    const gr_form *a, *b;
    gr_axes axes; // these two place `b`
    goral_vec3 position;
} gr_duo;

static inline gr_duo gr_duo_of(const gr_form *a, const gr_form *b, gr_frame b_in_a) {
    return (gr_duo){a, b, gr_axes_of(b_in_a.rotation), b_in_a.position};
}

static inline goral_vec3 gr_duo_out(const gr_duo *duo, goral_vec3 point_of_b) {
    return v_add(duo->position, gr_axes_out(&duo->axes, point_of_b));
}

typedef struct gr_gap {
    goral_vec3 normal; // from `a` to `b`
    float distance;    // between their surfaces; below zero by the least move that would part them
    goral_vec3 point;  // on the surface of `a`
} gr_gap;

// If they are further apart than `reach`, it may stop with only a distance, which is above that
// and no more than the true one.
gr_gap gr_find_gap(const gr_duo *duo, float reach);

// The two stop this far apart, or up to as far again.
#define GR_CAST_GAP 5e-5f

// The share of its way at which `b` first comes to `a`, with the gap there. False if that is past
// `*share`. If they touch from the start it is zero, unless it goes away or along.
bool gr_cast(gr_duo duo, goral_vec3 way, float *share, gr_gap *gap);

#endif
