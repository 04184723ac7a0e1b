// Keeps a gait on what it stands on: puts it there, carries it along, and drops it if that goes.
#ifndef GR_CHARACTER_WALKER_SUPPORT_H
#define GR_CHARACTER_WALKER_SUPPORT_H

#include "character/walker/gait.h"

// Starts afresh, with both feet on the ground beneath that place if there is any.
void gr_gait_place(goral_walker *walker, const gr_ground *ground, goral_vec3 at, float heading);

// False while it does not stand on anything, and so cannot step.
bool gr_gait_support(goral_walker *walker, const gr_ground *ground, float beats);

#endif
