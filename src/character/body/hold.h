// Hands that lean on things. All is in body space.
#ifndef GR_CHARACTER_BODY_HOLD_H
#define GR_CHARACTER_BODY_HOLD_H

#include "character/humanoid.h"

#include <goral/character/body.h>

#define GR_PALM_DEPTH 0.04f // from the wrist to what it lies on

// From the shoulder to the wrist.
static inline float gr_arm_length(const gr_physique *p, int side) {
    const goral_vec3 *arm = &p->at[gr_sided(GORAL_ROLE_LEFT_UPPER_ARM, side)];
    return goral_vec3_distance(arm[0], arm[1]) + goral_vec3_distance(arm[1], arm[2]);
}

// Of the head or an upper arm. It needs the posture's pelvis, and its turns up to the neck.
goral_vec3 gr_posture_trunk_at(const goral_humanoid *h, const gr_posture *posture, goral_role role);

// For the wrist, with the elbow out and back.
goral_body_target gr_hold_target(const goral_humanoid *h, const gr_posture *posture, int side,
                                 goral_vec3 wrist, float weight);

// Turns the hand that far towards a turn from the T-pose. The forearm takes a part of the twist.
void gr_hold_lay_palm(const goral_humanoid *h, goral_pose *pose, int side, goral_quat turn,
                      float weight);

#endif
