// Changing what a layer plays, and going on from a snapshot. Times are in ticks.
#ifndef GR_ANIM_ANIMATOR_FADING_H
#define GR_ANIM_ANIMATOR_FADING_H

#include "anim/animator/instance.h"

// With no fade it is a cut. False, with no change, if out of memory, which a cut never is.
bool gr_fade_to(goral_animator *animator, int32_t layer, gr_track track, double fade,
                goral_fade_kind kind);

// Makes the snapshot the pose. False, with no change, if out of memory.
bool gr_fade_from(goral_animator *animator, const goral_pose_snapshot *snapshot, double fade);

// Once the layers know what they will play after that. If memory runs out it is false, and a cut.
bool gr_fade_from_settle(goral_animator *animator);

#endif
