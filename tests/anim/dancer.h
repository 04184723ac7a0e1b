// Seeded skeletons and clips, and the means to compare their poses.
#ifndef TESTS_ANIM_DANCER_H
#define TESTS_ANIM_DANCER_H

#include "support/crane.h"

#include <goral/animator.h>

enum {
    DANCER_JOINTS = 21, // more than two blocks
    DANCER_MORPHS = 3,  // on each fourth joint
    DANCER_CLIPS = 4,
};

goral_vec3 random_vector(test_random *random, float reach);
goral_quat random_rotation(test_random *random);

// Its joints are named "j0" and so on, and a parent may come after its child.
goral_skeleton *new_dancer(test_random *random, goral_allocator allocator);

// Every joint and morph sways smoothly, and it loops with no seam.
goral_clip *new_dance(test_random *random, const goral_skeleton *skeleton, const char *name,
                      float seconds);

goral_pose *new_pose(const goral_skeleton *skeleton);
goral_pose *new_random_pose(test_random *random, const goral_skeleton *skeleton);

float angle_between(goral_quat a, goral_quat b);

// The most that any position, angle, scale or weight differs by.
float pose_gap(const goral_pose *a, const goral_pose *b);

// Of a graph that is filled in with a dancer and the clips "a" to "d", or with a crane. That has
// one more clip, "veer": in 1 s the root goes to (1, 0.25, 1.5) as it turns a quarter about Y.
goral_animator *animate_dancer(uint64_t seed, goral_graph_desc desc);
goral_animator *animate_crane(goral_graph_desc desc);

void start(goral_animator *animator, goral_play play);
void set(goral_animator *animator, const char *parameter, float value);
void update(goral_animator *animator, double seconds, int times);

// Updates, and gives the events as "2:half 4:loop 4:enter run". Good until the next call.
const char *events_of(goral_animator *animator, double seconds, int times);

// In the model's space.
goral_vec3 position_of(goral_animator *animator, int32_t joint);

#endif
