// The ground, as a character feels for it. Places are the world's, divided by the length of its
// leg.
#ifndef GR_CHARACTER_FEET_GROUND_H
#define GR_CHARACTER_FEET_GROUND_H

#include "math/algebra.h"

#include <goral/character/feet.h>

#define GR_ABYSS (-1e9f) // the height where there is no ground

typedef struct gr_ground {
    const goral_physics *physics; // may be null
    goral_query_filter filter;
    float unit; // metres in a leg
} gr_ground;

static inline gr_ground gr_ground_of(const goral_ground *given, float unit) {
    return given ? (gr_ground){given->physics, given->filter, unit} : (gr_ground){.unit = unit};
}

// The height of the first thing beneath `top`, within `depth`. It is that of `top` if that is
// within something. `touch` is in metres, and may be null.
float gr_ground_sound(const gr_ground *ground, goral_vec3 top, float depth, goral_touch *touch);

// A place on a body, which goes where that does.
typedef struct gr_anchor {
    goral_collider collider;
    goral_body body;
    gr_frame frame; // the body's, when it was last looked at
    goral_vec3 pin; // the place, in that
} gr_anchor;

// How the neighbourhood of a place has moved.
typedef struct gr_carriage {
    goral_vec3 from, shift;
    goral_quat turn;
    float yaw;
    bool has_moved;
} gr_carriage;

gr_anchor gr_anchor_at(const gr_ground *ground, const goral_touch *touch, goral_vec3 place);

// Since it was last asked.
gr_carriage gr_anchor_follow(const gr_ground *ground, gr_anchor *anchor);

// False once what it was on has gone.
bool gr_anchor_holds(const gr_ground *ground, const gr_anchor *anchor);

// A level direction. A heading of zero is +Z, and a quarter turn is +X.
static inline goral_vec3 gr_heading_way(float heading) {
    return (goral_vec3){goral_sin(heading), 0, goral_cos(heading)};
}

static inline goral_vec3 gr_left_of(goral_vec3 way) {
    return (goral_vec3){way.z, 0, -way.x};
}

// Into the half turn on either side of zero.
static inline float gr_angle_wrap(float radians) {
    return radians - 2 * GORAL_PI * floorf(radians / (2 * GORAL_PI) + 0.5f);
}

// A *grade* is a level vector up a plane, as long as the rise in a unit.
static inline goral_vec3 gr_grade_normal(goral_vec3 grade) {
    return v_unit((goral_vec3){-grade.x, 1, -grade.z});
}

static inline goral_vec3 gr_grade_of(goral_vec3 normal) {
    const float steepest = 0.3f; // a cosine
    return v_scale(v_level(normal), -1 / (normal.y > steepest ? normal.y : steepest));
}

#endif
