// Moves a gait on: when it steps, with which foot, and when it stops.
#ifndef GR_CHARACTER_WALKER_STEPPING_H
#define GR_CHARACTER_WALKER_STEPPING_H

#include "character/walker/gait.h"

// For a gait that stands on the ground.
void gr_gait_advance(goral_walker *walker, const gr_ground *ground, float beats);

#endif
