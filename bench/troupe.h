// The characters workloads' rig, clips and members, and what each member's matrices should be.
#ifndef BENCH_TROUPE_H
#define BENCH_TROUPE_H

#include "harness.h"

#include <goral/anim.h>

enum {
    TROUPE_MEMBERS = 1000,
    TROUPE_JOINTS = 64,
    TROUPE_CLIPS = 2,
    TROUPE_KEYS = 61,
    TROUPE_CHANNELS = TROUPE_JOINTS + 1, // each joint's rotation, and the root's position
    TROUPE_SECONDS = 2,
    TROUPE_FRAME_RATE = 60,
};

typedef struct troupe_clip {
    goral_quat rotations[TROUPE_JOINTS][TROUPE_KEYS];
    goral_vec3 root[TROUPE_KEYS];
    goral_channel channels[TROUPE_CHANNELS];
} troupe_clip;

// It points into itself, so it is never copied.
typedef struct troupe {
    goral_joint joints[TROUPE_JOINTS]; // parents first
    float times[TROUPE_KEYS];
    troupe_clip clips[TROUPE_CLIPS];
    uint32_t random;
} troupe;

typedef struct troupe_member {
    float seconds[TROUPE_CLIPS]; // into each clip
    float weight;                // of the second
    uint32_t random;
} troupe_member;

void troupe_make(troupe *t);
troupe_member troupe_next_member(troupe *t);

// A skeleton keeps the SIMD path that was in use when it was made. Gives the name of the last.
const char *troupe_use_simd(const char *name);

// Moves its clocks on by a frame, or to random times.
void troupe_advance(troupe_member *member, bool at_random);

// Holds a member's model matrices against the same worked out from the keys, a joint at a time.
bool troupe_check(const troupe *t, const troupe_member *member, const goral_mat4 *matrices,
                  goral_error *error);

#endif
