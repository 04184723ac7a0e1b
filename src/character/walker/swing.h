// The way of a foot from one footprint to the next.
#ifndef GR_CHARACTER_WALKER_SWING_H
#define GR_CHARACTER_WALKER_SWING_H

#include "character/walker/gait.h"

#define GR_TOES_FIRST 0.5f // the roll with which a foot steps down

// A long foot rolls less, so that its ankle rises no further than a usual one's.
static inline float gr_roll_share(const goral_walker *walker) {
    const float usual = 0.27f; // legs, from the ankle to the tip
    return usual / GR_MAX(walker->humanoid->physique.soles[0].front, usual);
}

// From 0 to 1: how much a step from beside the one to the other is off a ledge, and not down a
// slope.
static inline float gr_descent(const gr_footprint *stance, const gr_footprint *to) {
    goral_vec3 way = v_sub(to->position, stance->position);
    return gr_ramp(way.y - v_dot(goral_vec3_lerp(stance->grade, to->grade, 0.5f), way), -0.06f,
                   -0.18f);
}

// Fills in all but its times. False if something between the two is too high to step over.
bool gr_swing_plan(const goral_walker *walker, const gr_ground *ground, const gr_pace *pace,
                   gr_swing *swing);

// The footprint on which a foot would stand, to be where it is at that time. `air` is from 0, on
// the ground, to 1.
gr_footprint gr_gait_print(const gr_gait *gait, int side, float time, float *air);

#endif
