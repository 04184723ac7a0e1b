// Inverse kinematics on any skeleton's pose. For a whole humanoid see <goral/character/body.h>, and
// for a scene <goral/scene/motion.h>.
//
// Places and directions are in the model's space. These turn joints and never move or scale one, so
// bones keep their lengths. They allocate nothing, keep no state, and give the same bits on every
// processor. One that is given a wrong joint or number is false, and changes nothing.
#ifndef GORAL_IK_H
#define GORAL_IK_H

#include <goral/anim.h>

GORAL_BEGIN_DECLARATIONS

typedef struct goral_ik_target {
    goral_vec3 position;
    goral_quat rotation;         // that the joint is to have; zero leaves it free
    goral_optional_float weight; // from 0, the pose as it is, to 1; unset is 1
} goral_ik_target;

// How near the joint came to the target itself, whatever the weight. A pointer to one may be null.
typedef struct goral_ik_result {
    bool reached;
    float miss; // a distance or, for what aims, radians
} goral_ik_result;

// ---- Limbs: two bones, solved exactly

typedef struct goral_ik_limb {
    int32_t upper, middle, tip; // each beneath the one before, with or without joints between
    goral_ik_target target;
    goral_optional_vec3 pole; // a place towards which the middle joint juts; unset is as it does
    // The way that the middle joint juts as it bends, with the skeleton at rest. It never bends the
    // other way. With zero it bends as the pose has it or, if that is straight, as the rest pose.
    goral_vec3 bend;
    // The share of its length, up to 0.5, over which it eases into being straight; unset is 0.02.
    goral_optional_float softness;
} goral_ik_limb;

bool goral_pose_solve_limb(goral_pose *pose, const goral_ik_limb *limb, goral_ik_result *result,
                           goral_error *error);

// ---- Chains of any length

// Angles are radians from the rest pose. A joint that the pose has past a limit goes no further.
typedef struct goral_ik_limit {
    int32_t joint;
    goral_vec3 hinge; // it turns only about this, in its own space; zero is a ball joint
    goral_optional_float lower, upper; // of that turn, or of a ball's twist about its bone
    goral_optional_float cone;         // how far a ball's bone may swing
    float stiffness;                   // from 0 to 1, at which it does not turn
} goral_ik_limit;

typedef struct goral_ik_chain {
    int32_t root, tip; // the first is above the second, and is the topmost that turns
    goral_ik_target target;
    const goral_ik_limit *limits;
    int32_t limit_count;
    goral_optional_float softness; // as a limb's
} goral_ik_chain;

// It bends as little, and as evenly, as it can.
bool goral_pose_solve_chain(goral_pose *pose, const goral_ik_chain *chain, goral_ik_result *result,
                            goral_error *error);

// ---- Aiming

typedef struct goral_ik_aim {
    int32_t root, tip; // the turn is spread from one to the other; they may be the same
    goral_vec3 axis;   // that is to point at the target, in the tip's own space; zero is +Z
    goral_vec3 up;     // it turns about this, and then tilts, and so does not roll; zero is +Y
    goral_vec3 target;
    goral_optional_float weight;
    // The most that it turns about `up`, in radians; unset is 100 degrees. It gives up, smoothly,
    // on what is right behind it.
    goral_optional_float limit;
} goral_ik_aim;

bool goral_pose_aim(goral_pose *pose, const goral_ik_aim *aim, goral_ik_result *result,
                    goral_error *error);

GORAL_END_DECLARATIONS

#endif
