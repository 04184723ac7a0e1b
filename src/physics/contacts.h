// The narrow phase, and what the game is told of it.
#ifndef GR_PHYSICS_CONTACTS_H
#define GR_PHYSICS_CONTACTS_H

#include "physics/world.h"

// Brings the manifolds of the pairs that are awake up to date, wakes what they reach, and leaves
// all that are then awake in `listed`. False if out of memory.
bool gr_contacts_update(goral_physics *physics);

// After the solver: beginnings and hits.
void gr_contacts_report(goral_physics *physics);

#endif
