// A walker's feet and legs at some time of its gait.
#ifndef GR_CHARACTER_WALKER_LEGS_H
#define GR_CHARACTER_WALKER_LEGS_H

#include "character/walker/gait.h"

// Of a leg's length: how straight it is meant to be, and how straight it can be.
#define GR_EASY_REACH 0.996f
#define GR_FULL_REACH 0.9995f

// In the world.
goral_vec3 gr_gait_ankle(const goral_walker *walker, int side, float time);

// Now, beneath the posture's pelvis. `body` is from the posture's space to the world.
void gr_gait_leg(const goral_walker *walker, int side, gr_frame body, gr_posture *posture);

#endif
