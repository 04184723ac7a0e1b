// Knocks a scene's character down at random, and judges its falls and rises by its joints alone.
#ifndef TESTS_CHARACTER_TUMBLE_H
#define TESTS_CHARACTER_TUMBLE_H

#include "trail.h"

// Each is the worst, in metres, seconds and radians.
typedef struct tumbles {
    int falls, face_up;
    float opening;   // of a constraint, at rest
    float backwards; // by which a knee or an elbow is bent, at rest
    float stretch;   // of a leg, as a share
    float jolt; // a joint's change of speed in the step in which it goes limp, or in any of a rise
    float longest;    // from the blow to standing again
    float sunk;       // an ankle, in the later part of a rise
    float left_aloft; // of the two ankles, over the ground when it stands
} tumbles;

// A rough bowl, with that slope at its rim.
void add_bowl(goral_scene *scene, float slope, uint64_t seed);

// With a walker and a ragdoll, and scaled to legs of 0.9 m.
goral_object add_person(goral_scene *scene, const goral_model *model,
                        const goral_ragdoll_desc *desc);

goral_vec3 joint_in_world(goral_scene *scene, goral_object object, const char *name);

// It walks about between the blows. `wait_for_sleep` has it lie until its bodies sleep.
tumbles knock_about(goral_scene *scene, goral_object person, int count, bool wait_for_sleep,
                    test_random *random);

#endif
