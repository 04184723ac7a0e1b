// The mannequin in a program that has its own window and renderer. It links goral::assets and SDL2
// alone: an animator makes the pose, goral_model_pose_part skins it, and SDL draws the triangles.
#include <goral/assets.h>

#include <SDL.h>

#include <stdio.h>
#include <stdlib.h>

#define TURN_RATE 0.4f // radians a second
#define TILT 0.15f     // radians by which the view looks down
#define SUN ((goral_vec3){-0.45f, 0.65f, 0.61f})
#define GLOW_LIFT 0.02f // metres: what glows is sorted ahead of the glass that it lies on

enum {
    MOST_VERTICES = 4096, // in a part
    MOST_TRIANGLES = 8192
};

typedef struct triangle {
    SDL_Vertex corners[3];
    float nearness;
} triangle;

// SDL has no depth buffer, so the triangles are gathered, and drawn from the furthest.
typedef struct canvas {
    goral_quat view;
    SDL_FPoint size;
    goral_vec3 positions[MOST_VERTICES], normals[MOST_VERTICES];
    triangle triangles[MOST_TRIANGLES];
    int count;
} canvas;

static Uint8 byte(float level) {
    return (Uint8)(255 * fminf(level, 1));
}

// The square root is near enough to sRGB's curve.
static SDL_Vertex project(const canvas *to, goral_vec3 position, goral_vec3 normal,
                          goral_vec4 color, goral_color glow) {
    float light = 0.3f + 0.85f * fmaxf(goral_vec3_dot(goral_quat_rotate(to->view, normal), SUN), 0);
    float scale = to->size.y / 2.6f;
    return (SDL_Vertex){
        .position = {to->size.x / 2 + scale * position.x, 0.92f * to->size.y - scale * position.y},
        .color = {byte(sqrtf(light * color.x) + glow.r), byte(sqrtf(light * color.y) + glow.g),
                  byte(sqrtf(light * color.z) + glow.b), 255}};
}

static void gather(canvas *to, const goral_geometry_desc *shape, goral_color glow) {
    for (int32_t i = 0; i < shape->index_count && to->count < MOST_TRIANGLES; i += 3) {
        triangle *next = &to->triangles[to->count];
        goral_vec3 seen[3];
        for (int32_t c = 0; c < 3; c++) {
            uint32_t v = shape->indices[i + c];
            seen[c] = goral_quat_rotate(to->view, to->positions[v]);
            next->corners[c] = project(to, seen[c], to->normals[v], shape->colors[v], glow);
        }
        next->nearness = (seen[0].z + seen[1].z + seen[2].z) / 3 + GLOW_LIFT * glow.b;
        goral_vec3 facing =
            goral_vec3_cross(goral_vec3_sub(seen[1], seen[0]), goral_vec3_sub(seen[2], seen[0]));
        to->count += facing.z > 0;
    }
}

static int furthest_first(const void *a, const void *b) {
    float first = ((const triangle *)a)->nearness, second = ((const triangle *)b)->nearness;
    return (first > second) - (first < second);
}

static bool draw(SDL_Renderer *renderer, canvas *to, const goral_model *model,
                 const goral_pose *pose, goral_error *error) {
    const goral_model_data *data = goral_model_contents(model);
    to->count = 0;
    for (int32_t node = 0; node < data->node_count; node++) {
        goral_optional_int mesh = data->nodes[node].mesh;
        for (int32_t i = 0; mesh.set && i < data->meshes[mesh.value].part_count; i++) {
            const goral_model_part *part = &data->meshes[mesh.value].parts[i];
            const goral_geometry_desc *shape = goral_geometry_describe(part->geometry);
            if (shape->vertex_count > MOST_VERTICES || !shape->colors)
                continue;
            goral_posed_part posed = {pose, node, i, to->positions, to->normals};
            if (!goral_model_pose_part(model, &posed, error))
                return false;
            gather(to, shape, data->surfaces[part->surface.value].emission);
        }
    }
    qsort(to->triangles, (size_t)to->count, sizeof(triangle), furthest_first);
    SDL_SetRenderDrawColor(renderer, 111, 127, 146, 255);
    SDL_RenderClear(renderer);
    for (int i = 0; i < to->count; i++)
        SDL_RenderGeometry(renderer, NULL, to->triangles[i].corners, 3, NULL, 0);
    SDL_RenderPresent(renderer);
    return true;
}

// False once the player has had enough.
static bool take_keys(goral_animator *animator) {
    static const char *const clips[] = {"idle", "walk", "run", "wave", "jump"};
    for (SDL_Event event; SDL_PollEvent(&event);) {
        SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE)
            return false;
        if (key >= SDLK_1 && key <= SDLK_5)
            goral_animator_play(animator, &(goral_play){.clip = clips[key - SDLK_1]}, NULL);
    }
    return true;
}

static bool play(SDL_Renderer *renderer, const goral_model *model, goral_animator *animator,
                 goral_error *error) {
    static canvas to;
    bool well = goral_animator_play(animator, &(goral_play){.clip = "walk"}, error);
    for (Uint64 start = SDL_GetTicks64(), then = start; well && take_keys(animator);) {
        Uint64 now = SDL_GetTicks64();
        int width = 0, height = 0;
        SDL_GetRendererOutputSize(renderer, &width, &height);
        to.size = (SDL_FPoint){(float)width, (float)height};
        to.view = goral_quat_mul(
            goral_quat_from_euler((goral_vec3){TILT, 0, 0}),
            goral_quat_from_euler((goral_vec3){0, TURN_RATE * (float)(now - start) / 1000, 0}));
        well = goral_animator_update(animator, (double)(now - then) / 1000, error) &&
               draw(renderer, &to, model, goral_animator_pose(animator), error);
        then = now;
    }
    return well;
}

static goral_animator *animator_of(const goral_model *model, goral_error *error) {
    goral_graph_desc desc = {.skeleton = goral_model_skeleton(model),
                             .clips = goral_model_clips(model),
                             .clip_count = goral_model_contents(model)->clip_count};
    goral_graph *graph = goral_graph_create(&desc, error);
    goral_animator *animator = graph ? goral_animator_create(graph, NULL, error) : NULL;
    goral_graph_release(graph);
    return animator;
}

int main(void) {
    goral_error error = {0};
    goral_assets *assets = goral_assets_create(&(goral_assets_desc){.root = ASSETS}, &error);
    const goral_model *model = assets ? goral_model_load(assets, "mannequin.glb", &error) : NULL;
    goral_animator *animator = model ? animator_of(model, &error) : NULL;

    SDL_Window *window = SDL_CreateWindow("Plain SDL: 1 idle, 2 walk, 3 run, 4 wave, 5 jump",
                                          SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, 720,
                                          720, SDL_WINDOW_RESIZABLE);
    SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
    bool well = animator && renderer && play(renderer, model, animator, &error);
    if (!well)
        fprintf(stderr, "%s\n", error.code != GORAL_OK ? error.message : SDL_GetError());

    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    goral_animator_destroy(animator);
    goral_assets_destroy(assets);
    return well ? 0 : 1;
}
