// Movers, for their bodies and the step.
#ifndef GR_PHYSICS_MOVER_H
#define GR_PHYSICS_MOVER_H

#include "physics/world.h"

void gr_mover_remove(gr_physics_state *s, const gr_body *body);

// It is being teleported, and so is on no ground. This stands the frame upright.
void gr_mover_jumped(gr_physics_state *s, const gr_body *body, gr_frame *frame);

// After the bodies have moved. `moved_bodies` has room for them.
void gr_movers_move(goral_physics *physics);

#endif
