// Pointing a joint at something, with the turn spread over those above it.
#ifndef GR_ANIM_IK_AIM_H
#define GR_ANIM_IK_AIM_H

#include "anim/ik/targets.h"

// As goral_pose_aim. Each joint takes `growth` times the share of the one above.
bool gr_pose_aim(goral_pose *pose, const goral_ik_aim *aim, float growth, goral_ik_result *result,
                 goral_error *error);

#endif
