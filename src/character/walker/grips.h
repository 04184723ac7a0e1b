// A walker's hands, when it scrambles or steadies itself on a wall.
#ifndef GR_CHARACTER_WALKER_GRIPS_H
#define GR_CHARACTER_WALKER_GRIPS_H

#include "character/walker/gait.h"

// As a step begins.
void gr_grips_plan(goral_walker *walker, const gr_ground *ground);

void gr_grips_advance(goral_walker *walker, const gr_ground *ground, float beats);

// Over the pose of that posture.
void gr_grips_pose(const goral_walker *walker, const gr_posture *posture, goral_pose *pose);

static inline bool gr_grip_holds(const gr_grip *grip) {
    return grip->is_held && grip->way == 1 && grip->weight == 1;
}

#endif
