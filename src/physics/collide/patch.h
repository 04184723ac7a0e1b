// Where two forms touch, or soon may: a few points with one normal. All is in the first's space.
#ifndef GR_PHYSICS_COLLIDE_PATCH_H
#define GR_PHYSICS_COLLIDE_PATCH_H

#include "physics/collide/gap.h"

enum {
    GR_PATCH_POINTS = 4,
    GR_MOST_PATCHES = 4, // between a surface and a convex form
};

#define GR_SLOP 0.005f // metres: what is nearer than this touches
#define GR_NEAR 0.02f  // and what is nearer than this is given to the solver, even if it is still

typedef struct gr_spot {
    goral_vec3 point; // half way between the two surfaces
    float separation;
} gr_spot;

typedef struct gr_patch {
    goral_vec3 normal; // from the first to the second
    int32_t count;
    gr_spot spots[GR_PATCH_POINTS];
} gr_patch;

// How the second may move in the coming step.
typedef struct gr_approach {
    goral_vec3 way;
    float near; // GR_NEAR, and as far as turning may bring any point
} gr_approach;

// The widest gap with that normal that may close.
static inline float gr_approach_margin(const gr_approach *approach, goral_vec3 normal) {
    float closing = -v_dot(approach->way, normal);
    return approach->near + GR_MAX(closing, 0);
}

// Whether the gap may close. A plane between them would stop what is only going to pass by.
bool gr_may_meet(const gr_duo *duo, const gr_approach *approach, const gr_gap *gap);

// Clips the facets on either side of a gap to each other. With `is_exact`, the gap's own point is
// added if that finds nothing as deep.
void gr_patch_clip(const gr_duo *duo, const gr_gap *gap, bool is_exact, float margin,
                   gr_patch *patch);

// Chooses the deepest of the spots, and those that span most with it. The patch has its normal.
void gr_patch_choose(gr_patch *patch, const gr_spot *spots, int32_t count);

// Gives a distance that they are at least apart.
float gr_collide_convex(const gr_form *a, const gr_form *b, gr_frame b_in_a,
                        const gr_approach *approach, gr_patch *patch);

// Gives how many patches there are.
int32_t gr_collide_surface(const goral_solid *surface, const gr_form *b, gr_frame b_in_a,
                           const gr_approach *approach, gr_patch *patches);

// The gap along the best of the fifteen axes that could part two boxes, with no point. False if
// they will not meet, or will only brush.
bool gr_part_boxes(const gr_duo *duo, const gr_approach *approach, gr_gap *gap);

#endif
