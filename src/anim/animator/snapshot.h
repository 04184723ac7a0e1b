// What an animator needs of a pose snapshot.
#ifndef GR_ANIM_ANIMATOR_SNAPSHOT_H
#define GR_ANIM_ANIMATOR_SNAPSHOT_H

#include <goral/anim.h>

// The pose that it would reach in so many seconds, at its velocities.
void gr_snapshot_ahead(const goral_pose_snapshot *snapshot, float seconds, goral_pose *pose);

#endif
