// Changing bodies, with no checks.
#ifndef GR_PHYSICS_BODIES_H
#define GR_PHYSICS_BODIES_H

#include "physics/world.h"

// Null, with the failure reported, for a stale id.
gr_body *gr_body_require(goral_physics *physics, goral_body body);

// Takes away what velocity its freezes, or its type, do not allow.
void gr_body_hold(gr_body *body);

// A jump, which wakes what it touched.
void gr_body_place(gr_physics_state *s, uint32_t body_slot, gr_frame frame);

// Disables a body that has left the world, and says so.
void gr_body_lose(goral_physics *physics, uint32_t body_slot);

#endif
