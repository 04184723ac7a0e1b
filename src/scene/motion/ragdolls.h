// What a scene keeps of each ragdoll.
#ifndef GR_SCENE_MOTION_RAGDOLLS_H
#define GR_SCENE_MOTION_RAGDOLLS_H

#include "character/ragdoll/lying.h"
#include "character/ragdoll/members.h"
#include "scene/motion/motion.h"

typedef struct gr_scene_doll {
    goral_ragdoll_desc desc; // its texts, clips and parts are in the animation's keeper
    const gr_lie *lying;     // likewise: how it is to begin, until it has
    int32_t lying_count;
    uint32_t given; // there
    goral_ragdoll *ragdoll;
    goral_transform left; // the object's own transform after the latest step
    goral_vec3 left_at;   // and where that was in the world
    uint32_t phase;       // as the game has been told
    bool is_moved;        // by the game, since then
    goral_body deck;      // that it rises on, if that can move
    gr_frame on_deck;
} gr_scene_doll;

// Makes its ragdoll, if it has none for the model that the object now has.
bool gr_doll_get_ready(goral_scene *scene, uint32_t slot, gr_scene_doll *own, goral_error *error);

#endif
