// The sprite workloads on SDL's renderer, written as a game that cares for speed would write them.
#ifndef BENCH_SPRITES_SDL_H
#define BENCH_SPRITES_SDL_H

#include "swarm.h"

typedef struct sdl_swarm sdl_swarm;

// With `by_copy` it calls SDL_RenderCopyF for each sprite, and else SDL_RenderGeometryRaw for all.
sdl_swarm *sdl_swarm_create(int count, bool moving, bool by_copy, goral_error *error);
void sdl_swarm_destroy(sdl_swarm *swarm);

void sdl_swarm_frame(void *data);
bool sdl_swarm_check(const sdl_swarm *swarm, goral_error *error);

#endif
