// Random animated models, and their twins with one pose worked in by glTF's formulas.
#ifndef TESTS_SUPPORT_CREATURE_H
#define TESTS_SUPPORT_CREATURE_H

#include "support/stage.h"

// Its nodes. The first three share a mesh that has a skin and morphs. The joints follow these.
enum {
    CREATURE_BODY,
    CREATURE_DOUBLE, // with another skin
    CREATURE_HEAD,   // with none, on a joint
    CREATURE_HORN,   // a plain box and a light, on another
    CREATURE_PARTS
};

typedef struct creature_desc {
    int32_t joints, influences, morphs; // at least 1, 1 and 0
    float vigour;  // radians, metres or weight by which its keys stray from rest
    bool mirrored; // by its first joint
    bool has_light;
    goral_topology topology;
    goral_surface surface;
} creature_desc;

// It is about three units across. Its clip, "wriggle", has a new random key every 1/40 s.
goral_model *new_creature(test_random *random, creature_desc desc);

// With the same nodes, but no skin, morph or clip.
goral_model *frozen(const goral_model *model, const goral_pose *pose);

// Steps the scene, and gives the object's pose between that step and the one before.
goral_pose *step_to_lag(goral_scene *scene, goral_object object, float lag);

#endif
