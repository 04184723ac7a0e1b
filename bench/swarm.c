// The sprite workloads' atlas, starting state and check.
#include "swarm.h"

#include <stdlib.h>

#define FASTEST 100.0f // pixels a second along each axis

enum {
    SLOWEST_FPS = 8,
    FASTEST_FPS = 24,
    CHECK_EVERY = 37
};

swarm_sprite swarm_next_sprite(uint32_t *random) {
    swarm_sprite sprite;
    sprite.position.x = bench_random(random) * SWARM_WIDTH;
    sprite.position.y = bench_random(random) * SWARM_HEIGHT;
    sprite.velocity.x = (2 * bench_random(random) - 1) * FASTEST;
    sprite.velocity.y = (2 * bench_random(random) - 1) * FASTEST;
    sprite.fps = SLOWEST_FPS + bench_random(random) * (FASTEST_FPS - SLOWEST_FPS);
    sprite.clip = (int)(bench_random(random) * SWARM_CLIPS);
    return sprite;
}

uint8_t *swarm_atlas_pixels(void) {
    size_t size = (size_t)4 * SWARM_ATLAS_SIDE * SWARM_ATLAS_SIDE;
    uint8_t *pixels = malloc(size);
    uint32_t random = BENCH_SEED;
    for (size_t i = 0; pixels && i < size; i++)
        pixels[i] = (uint8_t)(bench_random(&random) * 256);
    return pixels;
}

static int frame_at(swarm_sprite sprite, double frames_played) {
    return sprite.clip * SWARM_FRAMES + (int)frames_played % SWARM_FRAMES;
}

bool swarm_check(const char *side, int count, bool moving, int frames_run, double slack,
                 swarm_outcome (*outcome)(const void *data, int index), const void *data,
                 goral_error *error) {
    uint32_t random = BENCH_SEED;
    for (int i = 0; i < count; i++) {
        swarm_sprite want = swarm_next_sprite(&random);
        if (i % CHECK_EVERY)
            continue;
        for (int frame = 0; moving && frame < frames_run; frame++) {
            swarm_move(&want.position.x, &want.velocity.x, SWARM_WIDTH, 1.0f / SWARM_STEP_RATE);
            swarm_move(&want.position.y, &want.velocity.y, SWARM_HEIGHT, 1.0f / SWARM_STEP_RATE);
        }
        swarm_outcome got = outcome(data, i);
        double played = (double)want.fps * frames_run / SWARM_STEP_RATE;
        if (got.position.x != want.position.x || got.position.y != want.position.y)
            return bench_fail(error, "%s: sprite %d is in the wrong place", side, i);
        if (got.frame != frame_at(want, played - slack) &&
            got.frame != frame_at(want, played + slack))
            return bench_fail(error, "%s: sprite %d shows frame %d, not %d", side, i, got.frame,
                              frame_at(want, played));
    }
    return true;
}
