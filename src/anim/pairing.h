// Pairing the joints of two skeletons by name.
#ifndef GR_ANIM_PAIRING_H
#define GR_ANIM_PAIRING_H

#include "anim/pose.h"

// For each joint of `from`, its partner in `to` or -1. No two have one partner. Null if out of
// memory.
int32_t *gr_pair_joints(const goral_skeleton *from, const goral_skeleton *to, gr_arena *scratch);

#endif
