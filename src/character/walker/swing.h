// The way of a foot from one footprint to the next.
#ifndef GR_CHARACTER_WALKER_SWING_H
#define GR_CHARACTER_WALKER_SWING_H

#include "character/walker/gait.h"

// Fills in all but its times. False if something between the two is too high to step over.
bool gr_swing_plan(const goral_walker *walker, const gr_ground *ground, const gr_pace *pace,
                   gr_swing *swing);

// The footprint on which a foot would stand, to be where it is at that time. `air` is from 0, on
// the ground, to 1.
gr_footprint gr_gait_print(const gr_gait *gait, int side, float time, float *air);

#endif
