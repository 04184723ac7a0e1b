// Points of the difference between two cores. They are doubles, so that the normal between forms
// that all but touch is still exact.
#ifndef GR_PHYSICS_COLLIDE_SIMPLEX_H
#define GR_PHYSICS_COLLIDE_SIMPLEX_H

#include "physics/collide/gap.h"

typedef struct gr_fine {
    double x, y, z;
} gr_fine;

static inline gr_fine d_of(goral_vec3 v) {
    return (gr_fine){v.x, v.y, v.z};
}

static inline gr_fine d_sub(gr_fine a, gr_fine b) {
    return (gr_fine){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline gr_fine d_scale(gr_fine v, double times) {
    return (gr_fine){v.x * times, v.y * times, v.z * times};
}

static inline gr_fine d_step(gr_fine from, gr_fine way, double times) {
    return (gr_fine){from.x + way.x * times, from.y + way.y * times, from.z + way.z * times};
}

static inline double d_dot(gr_fine a, gr_fine b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline gr_fine d_cross(gr_fine a, gr_fine b) {
    return (gr_fine){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline goral_vec3 d_round(gr_fine v) {
    return (goral_vec3){(float)v.x, (float)v.y, (float)v.z};
}

typedef struct gr_vertex {
    gr_fine at; // a point of `a`, less one of `b`
    goral_vec3 on_a;
} gr_vertex;

typedef struct gr_simplex {
    gr_vertex vertices[4];
    double weights[4]; // of the point nearest to the origin
    int count;
} gr_simplex;

// That which is furthest in a direction of about length one.
static inline gr_vertex gr_duo_support(const gr_duo *duo, gr_fine way) {
    goral_vec3 rounded = d_round(way), on_a = gr_form_support(duo->a, rounded);
    goral_vec3 own = gr_form_support(duo->b, v_negate(gr_axes_in(&duo->axes, rounded)));
    gr_fine at = d_sub(d_of(on_a), d_of(duo->position));
    at = d_step(at, d_of(duo->axes.of[0]), -own.x);
    at = d_step(at, d_of(duo->axes.of[1]), -own.y);
    return (gr_vertex){d_step(at, d_of(duo->axes.of[2]), -own.z), on_a};
}

// Keeps only the vertices round its point that is nearest to the origin, and gives that point. All
// four are kept if they hold the origin.
gr_fine gr_simplex_reduce(gr_simplex *simplex);

// The point of `a` that goes with that.
goral_vec3 gr_simplex_witness(const gr_simplex *simplex);

// For cores that overlap, from a simplex that holds the origin or all but does.
gr_gap gr_find_depth(const gr_duo *duo, const gr_simplex *simplex);

#endif
