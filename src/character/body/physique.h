// A humanoid's measures in terms that are the same for every rig, and postures in those terms.
//
// *Body space* has Y up, Z ahead and X to the left, and its unit is the length of a leg.
#ifndef GR_CHARACTER_BODY_PHYSIQUE_H
#define GR_CHARACTER_BODY_PHYSIQUE_H

#include "character/feet/sole.h"
#include "character/names.h"

// A role's joint has the local rotation `before` * its turn from the role above * `after`.
typedef struct gr_fitting {
    int32_t above; // -1 for none
    goral_quat before, after;
    goral_quat standing; // the rotation of its site in the T-pose
    bool is_apart;       // it does not hang from what it should, and has to be put in its place
} gr_fitting;

typedef struct gr_physique {
    goral_quat axes;              // from body space to the model's
    goral_vec3 at[GR_ROLE_COUNT]; // in the T-pose, from the ground beneath the pelvis
    goral_vec3 pelvis;            // midway between the hip joints
    float thighs[2], shins[2];
    float height, girth; // the second is a radius round the trunk
    float track;         // how far to its side each ankle goes
    float arm_spread;    // radians from straight down, at which an arm clears the body
    gr_sole soles[2];
    gr_fitting fittings[GR_ROLE_COUNT];
    goral_pose *at_ease;    // the T-pose, with fingers a little curled
    goral_joint_mask lower; // the legs, and all that carries them
} gr_physique;

// False if out of memory.
bool gr_physique_measure(goral_humanoid *humanoid, const gr_survey *survey, gr_arena *scratch);

// 1 for the left, and -1 for the right.
static inline float gr_leftness(int side) {
    return side ? -1.0f : 1.0f;
}

// In body space. Each role has a turn from the T-pose, whether the rig has that role or not.
typedef struct gr_posture {
    goral_vec3 pelvis, ankles[2];
    goral_quat turns[GR_ROLE_COUNT];
} gr_posture;

static inline goral_vec3 gr_hip_at(const gr_physique *p, int side, goral_vec3 pelvis,
                                   goral_quat turn) {
    return v_add(
        pelvis, q_rotate(turn, v_sub(p->at[gr_sided(GORAL_ROLE_LEFT_UPPER_LEG, side)], p->pelvis)));
}

// Turns a thigh and shin from the posture's pelvis to its ankle, with the knee's hinge as near to
// `left` as can be.
void gr_posture_reach(const goral_humanoid *humanoid, gr_posture *posture, int side,
                      goral_vec3 left);

// Writes the whole pose, with body space's origin at the model's.
void gr_posture_show(const goral_humanoid *humanoid, const gr_posture *posture, goral_pose *pose);

#endif
