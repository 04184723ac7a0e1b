// Constraints, for their bodies and the step.
#ifndef GR_PHYSICS_CONSTRAINTS_H
#define GR_PHYSICS_CONSTRAINTS_H

#include "physics/world.h"

// It fills in the defaults that need no bodies.
bool gr_constraint_check(goral_constraint_desc *d, goral_error *error);

void gr_constraint_remove(gr_physics_state *s, uint32_t constraint_slot);

// After the solver: destroys those that bore too much.
void gr_constraints_break(goral_physics *physics);

#endif
