// What is in each trigger.
#ifndef GR_PHYSICS_TRIGGERS_H
#define GR_PHYSICS_TRIGGERS_H

#include "physics/world.h"

// At the end of a step. False if out of memory.
bool gr_triggers_update(goral_physics *physics);

#endif
