// A model whose clips follow straight lines, so that a test knows where it should be.
#ifndef TESTS_SUPPORT_CRANE_H
#define TESTS_SUPPORT_CRANE_H

#include "support/stage.h"

// At rest, the arm is 1 above the root, and the hand, a cube of side 0.2, is 1 along X from the
// arm.
enum {
    CRANE_ROOT,
    CRANE_ARM,
    CRANE_HAND
};

// Its clips:
// "reach", 1 s: the hand's X goes from 1 to 3, with the event "half" at 0.5 s
// "lift", 2 s: the arm's Y goes from 1 to 5
// "swing", 1 s: the arm turns a quarter about Z
// "stroll", 1 s: the root's Z goes from 0 to 2
// "spin", 1 s: the root turns a quarter about Y
goral_model *new_crane(void);

// An object that shows a crane, unless the descriptor has a model.
goral_object add_crane(goral_scene *scene, goral_model_desc desc);

// In the world.
goral_vec3 joint_position(const goral_scene *scene, goral_object object, int32_t joint);

#define assert_hand(scene, object, x, y, z) \
    assert_vec3(joint_position(scene, object, CRANE_HAND), x, y, z, 1e-3)

// Steps, and gives the events as "30:frame/base/reach/half". Good until the next call.
const char *events_during(goral_scene *scene, int steps);

// Two members of a descriptor: `.states = LIST_OF(goral_state, {"idle"}, {"walk"})`.
#define LIST_OF(type, ...) (type[]){__VA_ARGS__}, (int32_t)COUNT_OF(((type[]){__VA_ARGS__}))

#endif
