// Inverse kinematics, foot IK, walkers and ragdolls as components.
// Include <goral/scene.h>, which says how calls fail.
//
// Each may be added before the model that it works on. One that cannot work, as on a model that is
// not humanoid, does nothing and warns in the next step.
#ifndef GORAL_SCENE_MOTION_H
#define GORAL_SCENE_MOTION_H

#include <goral/character/body.h>
#include <goral/character/ragdoll.h>
#include <goral/character/walker.h>
#include <goral/scene/object.h>

GORAL_BEGIN_DECLARATIONS

// ---- IK targets: the object that has the component is the target

// A character's body is solved first, then what aims or looks, and then its limbs and chains.
typedef enum goral_ik_kind {
    GORAL_IK_LIMB,  // as goral_humanoid_reach if `joint` is a role, or else goral_pose_solve_limb
    GORAL_IK_CHAIN, // as goral_pose_solve_chain
    GORAL_IK_AIM,   // as goral_pose_aim
    GORAL_IK_LOOK,  // as goral_humanoid_look; it needs no joint
    GORAL_IK_BODY,  // as goral_humanoid_solve, with all the character's of this kind
} goral_ik_kind;

// As goral_ik_limit or, for the body, goral_role_limit.
typedef struct goral_joint_limit {
    const char *joint; // required
    goral_vec3 hinge;
    goral_optional_float lower, upper, cone;
    float stiffness;
} goral_joint_limit;

// Joints are named as for goral_object_find_joint.
typedef struct goral_ik_desc {
    goral_object character; // whose model it poses; zero is this object's parent
    goral_ik_kind kind;
    const char *joint; // that goes to the target, or points at it
    const char *root; // the topmost that turns; null is two up from `joint` or, to aim, that itself
    goral_optional_float weight;
    bool turns;        // the joint takes the target's rotation too
    goral_object pole; // may be zero
    goral_vec3 axis;   // a limb's `bend`, or what aims
    goral_optional_float softness, limit, support;
    goral_optional_float balance; // of the body: the least that any of its targets gives
    const goral_joint_limit *limits;
    int32_t limit_count;
} goral_ik_desc;

// Adds one, or replaces the object's. Everything is copied.
bool goral_ik_add(goral_scene *scene, goral_object object, const goral_ik_desc *desc);
void goral_ik_remove(goral_scene *scene, goral_object object);

// It allocates nothing.
bool goral_ik_set_weight(goral_scene *scene, goral_object object, float weight);

// Of the latest step, with distances in the world. All zero if it was not solved.
goral_ik_result goral_object_ik_result(const goral_scene *scene, goral_object object);

// ---- Foot IK

typedef struct goral_foot_ik_desc {
    goral_optional_float weight; // 0 to 1; unset is 1
    uint64_t ground;             // the categories of colliders that it stands on; zero is any
    bool airborne; // the feet let go. They do so anyway while its mover is off the ground
} goral_foot_ik_desc;

// For an object with a humanoid model, which it, or something above it, moves about. Adding it
// again changes the settings, and allocates nothing. A walker needs none.
bool goral_foot_ik_add(goral_scene *scene, goral_object object, const goral_foot_ik_desc *desc);
void goral_foot_ik_remove(goral_scene *scene, goral_object object);

// By its walker or its foot IK; 0 is the left. All zero if it has neither.
goral_foot goral_object_foot(const goral_scene *scene, goral_object object, int32_t side);

// ---- Walkers

// For an object with a humanoid model. The walker moves the object and poses the model, and
// whatever the object's animator plays lies over that pose, above the hips. If the game moves the
// object, the walker starts again from there. Adding it again is goral_walker_set.
bool goral_walker_add(goral_scene *scene, goral_object object, const goral_walker_desc *desc);
void goral_walker_remove(goral_scene *scene, goral_object object);

// To set, steer and read it; the scene places, updates and destroys it. The pointer holds until the
// component is removed or the scene is rewound. Null if the object has none.
goral_walker *goral_object_walker(const goral_scene *scene, goral_object object);

// ---- Ragdolls

// For an object with any model. It acts after IK, on whatever made the pose. While it is down it
// takes the object along, and until it has got up a walker, foot IK and root motion wait. Its
// bodies are the object's in events and queries. Adding it again is goral_ragdoll_set.
bool goral_ragdoll_add(goral_scene *scene, goral_object object, const goral_ragdoll_desc *desc);
void goral_ragdoll_remove(goral_scene *scene, goral_object object);

// To change its mode, strike it and read it; the scene updates and destroys it. The pointer holds
// until the component is removed, the model changes or the scene is rewound. Null if the object has
// none, or no model.
goral_ragdoll *goral_object_ragdoll(goral_scene *scene, goral_object object);

GORAL_END_DECLARATIONS

#endif
