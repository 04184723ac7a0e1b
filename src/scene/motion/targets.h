// How IK targets are stored.
#ifndef GR_SCENE_MOTION_TARGETS_H
#define GR_SCENE_MOTION_TARGETS_H

#include "scene/motion/motion.h"

typedef struct gr_target {
    goral_ik_desc desc; // its texts and limits are in the animation's keeper
    uint32_t given;     // there

    // What the names mean, for the latest character's skeleton and rig.
    const goral_skeleton *skeleton; // retained; null until they are found
    uint32_t rig;
    int32_t joint, root;
    int32_t role;           // of `joint`, if it is named by one; else -1
    goral_ik_limit *limits; // as many as the descriptor has. For the body, a joint there is a role

    uint32_t character; // its slot in the present step, or zero
    bool is_solved;
    goral_ik_result result;
    goral_vec3 reached; // in the world
} gr_target;

typedef struct gr_targets {
    gr_plain plain;
    gr_index_array order; // of dense indices, in which they are solved
} gr_targets;

// Finds its joints in that character's model, if they are not known yet.
bool gr_target_resolve(goral_scene *scene, gr_target *target, uint32_t character,
                       goral_error *error);

#endif
