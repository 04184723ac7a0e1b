// Two-bone inverse kinematics.
#ifndef GR_ANIM_IK_LIMB_H
#define GR_ANIM_IK_LIMB_H

#include "anim/ik/targets.h"

typedef struct gr_bone_pair {
    int32_t upper, middle;
    goral_vec3 tip;   // in the middle joint's space
    goral_vec3 hinge; // about which it bends the right way, in the axes of the upper joint's site
    bool is_sure;     // else that only serves a limb that is straight
} gr_bone_pair;

// With no checks, and no regard to the target's rotation. Gives the limb's length.
float gr_limb_solve(goral_pose *pose, const gr_bone_pair *limb, const goral_ik_target *target,
                    goral_optional_vec3 pole, float softness);

// The cosine of the angle by which two bones turn from straight, for their ends to be so far apart.
static inline float gr_limb_bend(float upper, float lower, float span) {
    const float tightest = -0.99f; // so that its ends never meet, which would leave it no direction
    return gr_clamp((span * span - upper * upper - lower * lower) / (2 * upper * lower), tightest,
                    1);
}

#endif
