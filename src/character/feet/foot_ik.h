// What a scene needs of foot IK, beyond its public calls.
#ifndef GR_CHARACTER_FEET_FOOT_IK_H
#define GR_CHARACTER_FEET_FOOT_IK_H

#include <goral/character/feet.h>

goral_foot_ik *gr_foot_ik_create(const goral_humanoid *humanoid, const goral_allocator *allocator,
                                 goral_error *error);
const goral_humanoid *gr_foot_ik_humanoid(const goral_foot_ik *ik);
uint64_t gr_foot_ik_hash(const goral_foot_ik *ik);

#endif
