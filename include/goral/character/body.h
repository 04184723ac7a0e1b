// Inverse kinematics on a humanoid's pose, by roles. All that <goral/ik.h> says holds here too.
//
// A target's rotation is the same for every rig: it is a turn, in the model's space, from the
// T-pose, in which the feet are flat, the palms are down and the head looks ahead.
#ifndef GORAL_CHARACTER_BODY_H
#define GORAL_CHARACTER_BODY_H

#include <goral/character.h>
#include <goral/ik.h>

GORAL_BEGIN_DECLARATIONS

typedef struct goral_body_target {
    goral_role role; // a hand or a foot or, for the whole body, the head or the hips too
    goral_ik_target target;
    goral_optional_vec3 pole;      // as in goral_ik_limb
    goral_optional_float softness; // likewise; for a foot, unset is 0.002
    // How much weight a foot can bear, from 0 to 1. Unset, that is less as it rises above the
    // other.
    goral_optional_float support;
} goral_body_target;

// One arm or leg, whose elbow or knee bends only as it should. Nothing else moves.
bool goral_humanoid_reach(const goral_humanoid *humanoid, goral_pose *pose,
                          const goral_body_target *target, goral_ik_result *result,
                          goral_error *error);

typedef struct goral_gaze {
    goral_vec3 target;
    goral_optional_float weight, limit; // as in goral_ik_aim
} goral_gaze;

// Turns the face to a place: a little with the spine, more with the neck, and most with the head.
bool goral_humanoid_look(const goral_humanoid *humanoid, goral_pose *pose, const goral_gaze *gaze,
                         goral_ik_result *result, goral_error *error);

// For the hips, a joint of the spine, the neck or a shoulder.
typedef struct goral_role_limit {
    goral_role role;
    float stiffness;           // from 0, which is as a person's, to 1, at which it does not turn
    goral_optional_float cone; // radians from the pose, if it is to turn less far than a person's
} goral_role_limit;

typedef struct goral_body_ik {
    const goral_body_target *targets; // at most one for each role
    int32_t target_count;
    const goral_role_limit *limits;
    int32_t limit_count;
    goral_optional_float
        balance; // how much it keeps its weight over its feet; 0 to 1, and unset is 1
} goral_body_ik;

// Meets all the targets at once, by moving the hips and bending the spine as little as it can. A
// foot with no target stays where it is. `results` has room for one for each target, or is null.
bool goral_humanoid_solve(const goral_humanoid *humanoid, goral_pose *pose, const goral_body_ik *ik,
                          goral_ik_result *results, goral_error *error);

// In the model's space, with a person's masses. Zero for a pose of another skeleton.
goral_vec3 goral_humanoid_center_of_mass(const goral_humanoid *humanoid, const goral_pose *pose);

GORAL_END_DECLARATIONS

#endif
