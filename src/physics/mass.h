// A body's mass and inertia, and how its freezes take from them.
#ifndef GR_PHYSICS_MASS_H
#define GR_PHYSICS_MASS_H

#include "physics/world.h"

// From its colliders. Its origin stays where it is.
void gr_body_weigh(gr_physics_state *s, gr_body *body);

// After its rotation or its freezes have changed.
void gr_body_orient(gr_body *body);

static inline goral_vec3 gr_unfrozen(goral_vec3 v, uint32_t frozen) {
    return (goral_vec3){frozen & GORAL_AXES_X ? 0 : v.x, frozen & GORAL_AXES_Y ? 0 : v.y,
                        frozen & GORAL_AXES_Z ? 0 : v.z};
}

#endif
