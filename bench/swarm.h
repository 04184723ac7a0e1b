// The sprite workloads' common ground: the atlas, the sprites' starting state, and how they move.
#ifndef BENCH_SWARM_H
#define BENCH_SWARM_H

#include "harness.h"

#include <goral/math.h>

enum {
    SWARM_COUNT = 100000,
    SWARM_WIDTH = 1280,
    SWARM_HEIGHT = 720,
    SWARM_CELL = 16,   // pixels
    SWARM_CLIPS = 16,  // one to a row of the atlas
    SWARM_FRAMES = 16, // in a clip
    SWARM_ATLAS_SIDE = SWARM_CELL * SWARM_FRAMES,
    SWARM_STEP_RATE = 60,
};

typedef struct swarm_sprite {
    goral_vec2 position; // pixels from the bottom left
    goral_vec2 velocity; // pixels a second
    float fps;
    int clip;
} swarm_sprite;

swarm_sprite swarm_next_sprite(uint32_t *random);

// Red, green, blue and alpha for the whole atlas. The caller frees it.
uint8_t *swarm_atlas_pixels(void);

static inline void swarm_move(float *position, float *velocity, float limit, float dt) {
    *position += *velocity * dt;
    if (*position < 0 || *position > limit)
        *velocity = -*velocity;
}

// What one side says of one sprite after so many frames.
typedef struct swarm_outcome {
    goral_vec2 position;
    int frame; // in the atlas
} swarm_outcome;

// Holds a sample of a side's sprites against a plain simulation. `slack` is how far, in frames of a
// clip, the side's clocks may have drifted.
bool swarm_check(const char *side, int count, bool moving, int frames_run, double slack,
                 swarm_outcome (*outcome)(const void *data, int index), const void *data,
                 goral_error *error);

#endif
