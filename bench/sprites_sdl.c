// The sprite workloads on SDL's renderer.
#include "sprites_sdl.h"

#include <SDL.h>
#include <epoxy/gl.h>

#include <stdlib.h>

#define DT (1.0f / SWARM_STEP_RATE)

// In frames of a clip: its clocks are floats that are added to each step.
#define CLOCK_SLACK 0.01

typedef struct quad {
    float corners[8];
} quad;

struct sdl_swarm {
    int count;
    bool moving, by_copy;
    int frames_run;
    bool failed;
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *atlas;
    swarm_sprite *sprites;
    float *clocks; // in frames of the clip
    quad *places, *texels;
    int *indices;
};

static quad square(float x, float y, float side) {
    return (quad){{x, y, x + side, y, x + side, y + side, x, y + side}};
}

static quad place_of(const swarm_sprite *sprite) {
    return square(sprite->position.x - SWARM_CELL / 2.0f,
                  SWARM_HEIGHT - sprite->position.y - SWARM_CELL / 2.0f, SWARM_CELL);
}

static bool open_renderer(sdl_swarm *swarm) {
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_GL_ResetAttributes();
    swarm->window = SDL_CreateWindow("", 0, 0, SWARM_WIDTH, SWARM_HEIGHT,
                                     SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    swarm->renderer =
        swarm->window ? SDL_CreateRenderer(swarm->window, -1, SDL_RENDERER_ACCELERATED) : NULL;
    if (!swarm->renderer)
        return false;
    swarm->atlas = SDL_CreateTexture(swarm->renderer, SDL_PIXELFORMAT_RGBA32,
                                     SDL_TEXTUREACCESS_STATIC, SWARM_ATLAS_SIDE, SWARM_ATLAS_SIDE);
    uint8_t *pixels = swarm_atlas_pixels();
    bool ready = pixels &&
                 SDL_UpdateTexture(swarm->atlas, NULL, pixels, 4 * SWARM_ATLAS_SIDE) == 0 &&
                 SDL_SetTextureBlendMode(swarm->atlas, SDL_BLENDMODE_BLEND) == 0;
    free(pixels);
    return ready;
}

sdl_swarm *sdl_swarm_create(int count, bool moving, bool by_copy, goral_error *error) {
    size_t n = (size_t)count;
    sdl_swarm *swarm = malloc(sizeof *swarm);
    if (swarm)
        *swarm = (sdl_swarm){.count = count,
                             .moving = moving,
                             .by_copy = by_copy,
                             .sprites = calloc(n, sizeof(swarm_sprite)),
                             .clocks = calloc(n, sizeof(float)),
                             .places = calloc(n, sizeof(quad)),
                             .texels = calloc(n, sizeof(quad)),
                             .indices = calloc(6 * n, sizeof(int))};
    if (!swarm || !swarm->sprites || !swarm->clocks || !swarm->places || !swarm->texels ||
        !swarm->indices || !open_renderer(swarm)) {
        bench_fail(error, "cannot set up SDL's renderer: %s", SDL_GetError());
        sdl_swarm_destroy(swarm);
        return NULL;
    }
    static const int corners[6] = {0, 1, 2, 0, 2, 3};
    uint32_t random = BENCH_SEED;
    for (int i = 0; i < count; i++) {
        swarm->sprites[i] = swarm_next_sprite(&random);
        swarm->places[i] = place_of(&swarm->sprites[i]);
        for (int k = 0; k < 6; k++)
            swarm->indices[6 * i + k] = 4 * i + corners[k];
    }
    return swarm;
}

void sdl_swarm_destroy(sdl_swarm *swarm) {
    if (!swarm)
        return;
    if (swarm->renderer)
        SDL_DestroyRenderer(swarm->renderer);
    if (swarm->window)
        SDL_DestroyWindow(swarm->window);
    free(swarm->sprites);
    free(swarm->clocks);
    free(swarm->places);
    free(swarm->texels);
    free(swarm->indices);
    free(swarm);
}

// Returns the frame of its clip.
static inline int update(swarm_sprite *sprite, float *clock, bool moving) {
    if (moving) {
        swarm_move(&sprite->position.x, &sprite->velocity.x, SWARM_WIDTH, DT);
        swarm_move(&sprite->position.y, &sprite->velocity.y, SWARM_HEIGHT, DT);
    }
    *clock += sprite->fps * DT;
    *clock -= *clock >= SWARM_FRAMES ? SWARM_FRAMES : 0;
    return (int)*clock;
}

static int draw_geometry(const sdl_swarm swarm) {
    const float cell = 1.0f / SWARM_FRAMES;
    for (int i = 0; i < swarm.count; i++) {
        swarm_sprite *sprite = &swarm.sprites[i];
        int frame = update(sprite, &swarm.clocks[i], swarm.moving);
        swarm.texels[i] = square((float)frame * cell, (float)sprite->clip * cell, cell);
        if (swarm.moving)
            swarm.places[i] = place_of(sprite);
    }
    const SDL_Color white = {255, 255, 255, 255};
    return SDL_RenderGeometryRaw(swarm.renderer, swarm.atlas, swarm.places->corners,
                                 2 * sizeof(float), &white, 0, swarm.texels->corners,
                                 2 * sizeof(float), 4 * swarm.count, swarm.indices, 6 * swarm.count,
                                 sizeof(int));
}

static int draw_copies(const sdl_swarm swarm) {
    int failed = 0;
    for (int i = 0; i < swarm.count; i++) {
        swarm_sprite *sprite = &swarm.sprites[i];
        SDL_Rect from = {update(sprite, &swarm.clocks[i], swarm.moving) * SWARM_CELL,
                         sprite->clip * SWARM_CELL, SWARM_CELL, SWARM_CELL};
        quad place = place_of(sprite);
        failed |= SDL_RenderCopyF(
            swarm.renderer, swarm.atlas, &from,
            &(SDL_FRect){place.corners[0], place.corners[1], SWARM_CELL, SWARM_CELL});
    }
    return failed;
}

void sdl_swarm_frame(void *data) {
    sdl_swarm *swarm = data;
    int failed = SDL_RenderClear(swarm->renderer);
    failed |= swarm->by_copy ? draw_copies(*swarm) : draw_geometry(*swarm);
    failed |= SDL_RenderFlush(swarm->renderer);
    glFinish();
    swarm->failed |= failed != 0;
    swarm->frames_run++;
}

static swarm_outcome outcome_of(const void *data, int index) {
    const sdl_swarm *swarm = data;
    return (swarm_outcome){swarm->sprites[index].position,
                           swarm->sprites[index].clip * SWARM_FRAMES + (int)swarm->clocks[index]};
}

bool sdl_swarm_check(const sdl_swarm *swarm, goral_error *error) {
    if (swarm->failed)
        return bench_fail(error, "SDL did not draw: %s", SDL_GetError());
    return swarm_check("SDL", swarm->count, swarm->moving, swarm->frames_run, CLOCK_SLACK,
                       outcome_of, swarm, error);
}
