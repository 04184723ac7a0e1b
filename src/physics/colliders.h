// Colliders, for their bodies.
#ifndef GR_PHYSICS_COLLIDERS_H
#define GR_PHYSICS_COLLIDERS_H

#include "physics/world.h"

// Whether a body of that type can have a mesh or a height field.
bool gr_surface_suits(goral_body_type type, goral_error *error);

// Its body is not weighed again.
void gr_collider_remove(goral_physics *physics, uint32_t collider_slot);

#endif
