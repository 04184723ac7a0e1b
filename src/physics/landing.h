// Takes the solver's results to the bodies.
#ifndef GR_PHYSICS_LANDING_H
#define GR_PHYSICS_LANDING_H

#include "physics/world.h"

// `news` and `moved_bodies` have room for each seat.
void gr_bodies_land(goral_physics *physics);

// Once the plan is done with: disables those that would have left the world.
void gr_bodies_lose(goral_physics *physics);

#endif
