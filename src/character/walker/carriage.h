// How a walker's body is carried at some time: from its gait's curves and footprints to a posture.
#ifndef GR_CHARACTER_WALKER_CARRIAGE_H
#define GR_CHARACTER_WALKER_CARRIAGE_H

#include "character/walker/legs.h"

// The greatest height of the pelvis at which that leg reaches its foot.
float gr_gait_ceiling(const goral_walker *walker, int side, float time, float reach);

// Now, in the body space whose origin is the gait's root and whose Z is its heading.
void gr_gait_posture(const goral_walker *walker, gr_posture *posture);

// In the world, before any hand has drawn it.
goral_vec3 gr_gait_shoulder(const goral_walker *walker, int side, float time);

#endif
