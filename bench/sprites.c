// The sprite workloads: animated scene objects, moving or still, against SDL's renderer.
#include "sprites_sdl.h"

#include <goral/goral.h>

#include <epoxy/gl.h>

#include <stdio.h>
#include <stdlib.h>

// Every clip is at this rate, and each sprite's speed makes it the sprite's own.
#define CLIP_FPS 16.0f

// In frames of a clip: only the rounding of the check's own arithmetic.
#define CLOCK_SLACK 1e-6

enum {
    FRAMES_IN_A_RUN = 20,
    MOVED_AT_ONCE = 256
};

typedef enum motion {
    STILL,
    BY_COMPONENT,
    BY_BEHAVIOUR
} motion;

typedef struct goral_swarm {
    int count;
    goral_app *app;
    goral_object *objects;
    size_t live_bytes;
    size_t game_bytes; // of those, the velocities, which are the game's own
    int frames_run;
    bool failed;
} goral_swarm;

static void move_batch(const goral_batch *batch) {
    goral_vec2 *velocities = batch->data;
    goral_vec3 positions[MOVED_AT_ONCE];
    for (int32_t first = 0; first < batch->count; first += MOVED_AT_ONCE) {
        int32_t count = batch->count - first < MOVED_AT_ONCE ? batch->count - first : MOVED_AT_ONCE;
        goral_objects_positions(batch->scene, batch->objects + first, positions, count);
        for (int32_t i = 0; i < count; i++) {
            swarm_move(&positions[i].x, &velocities[first + i].x, SWARM_WIDTH, batch->dt);
            swarm_move(&positions[i].y, &velocities[first + i].y, SWARM_HEIGHT, batch->dt);
        }
        goral_objects_set_positions(batch->scene, batch->objects + first, positions, count);
    }
}

static void move_one(const goral_step *step) {
    goral_vec2 *velocity = step->data;
    goral_vec3 position = goral_object_position(step->scene, step->self);
    swarm_move(&position.x, &velocity->x, SWARM_WIDTH, step->dt);
    swarm_move(&position.y, &velocity->y, SWARM_HEIGHT, step->dt);
    goral_object_set_position(step->scene, step->self, position);
}

static goral_sheet *make_sheet(goral_error *error) {
    char names[SWARM_CLIPS][16];
    goral_sprite_clip clips[SWARM_CLIPS];
    for (int i = 0; i < SWARM_CLIPS; i++) {
        (void)snprintf(names[i], sizeof names[i], "row %d", i);
        clips[i] = (goral_sprite_clip){.name = names[i],
                                       .fps = CLIP_FPS,
                                       .grid = {.cell = {SWARM_CELL, SWARM_CELL},
                                                .origin = {0, i * SWARM_CELL},
                                                .count = SWARM_FRAMES}};
    }
    uint8_t *pixels = swarm_atlas_pixels();
    goral_image *image = goral_image_create(
        &(goral_image_desc){.size = {SWARM_ATLAS_SIDE, SWARM_ATLAS_SIDE}, .pixels = pixels}, error);
    goral_sheet *sheet =
        image ? goral_sheet_create(
                    &(goral_sheet_desc){.image = image, .clips = clips, .clip_count = SWARM_CLIPS},
                    error)
              : NULL;
    goral_image_release(image);
    free(pixels);
    return sheet;
}

static void add_sprites(goral_swarm *swarm, const goral_sheet *sheet) {
    goral_scene *scene = goral_app_scene(swarm->app);
    goral_object camera = goral_object_create(
        scene, &(goral_object_desc){.position = {SWARM_WIDTH / 2.0f, SWARM_HEIGHT / 2.0f, 1}});
    goral_camera_add(scene, camera, &(goral_camera_desc){.ortho_height = SWARM_HEIGHT});
    uint32_t random = BENCH_SEED;
    for (int i = 0; i < swarm->count; i++) {
        swarm_sprite sprite = swarm_next_sprite(&random);
        swarm->objects[i] = goral_object_create(
            scene, &(goral_object_desc){.position = {sprite.position.x, sprite.position.y, 0}});
        goral_sprite_add(scene, swarm->objects[i],
                         &(goral_sprite_desc){.sheet = sheet,
                                              .clip = goral_sheet_clip(sheet, sprite.clip)->name,
                                              .speed = GORAL_SET(sprite.fps / CLIP_FPS)});
    }
}

static void add_velocities(const goral_swarm *swarm, motion how) {
    goral_scene *scene = goral_app_scene(swarm->app);
    goral_type type =
        how == BY_COMPONENT
            ? goral_component_register(scene, &(goral_component_desc){.name = "velocity",
                                                                      .size = sizeof(goral_vec2),
                                                                      .update = move_batch})
            : goral_behaviour_register(scene, &(goral_behaviour_desc){.name = "bounce",
                                                                      .size = sizeof(goral_vec2),
                                                                      .update = move_one});
    uint32_t random = BENCH_SEED;
    for (int i = 0; i < swarm->count; i++) {
        swarm_sprite sprite = swarm_next_sprite(&random);
        goral_component_add(scene, swarm->objects[i], type, &sprite.velocity);
    }
}

static bool set_up(goral_swarm *swarm, int count, motion how, goral_error *error) {
    *swarm = (goral_swarm){.count = count, .objects = calloc((size_t)count, sizeof(goral_object))};
    if (!swarm->objects)
        return bench_fail(error, "out of memory");
    swarm->app = goral_app_create(
        &(goral_app_desc){.size = {SWARM_WIDTH, SWARM_HEIGHT},
                          .headless = true,
                          .allocator = bench_counting_allocator(&swarm->live_bytes)},
        error);
    goral_sheet *sheet = swarm->app ? make_sheet(error) : NULL;
    if (!sheet)
        return false;
    add_sprites(swarm, sheet);
    goral_sheet_release(sheet);
    size_t without_velocities = swarm->live_bytes;
    if (how != STILL)
        add_velocities(swarm, how);
    swarm->game_bytes = swarm->live_bytes - without_velocities;
    *error = *goral_scene_error(goral_app_scene(swarm->app));
    return error->code == GORAL_OK;
}

static void tear_down(goral_swarm *swarm) {
    goral_app_destroy(swarm->app);
    free(swarm->objects);
}

static void run_frame(void *data) {
    goral_swarm *swarm = data;
    swarm->failed |= !goral_app_frame(swarm->app);
    glFinish();
    swarm->frames_run++;
}

// One sprite comes and goes, as a bullet would.
static void run_frame_with_churn(void *data) {
    goral_swarm *swarm = data;
    goral_scene *scene = goral_app_scene(swarm->app);
    goral_object extra = goral_object_create(scene, NULL);
    goral_sprite_desc desc = {.sheet = goral_sprite_get_state(scene, swarm->objects[0]).sheet};
    swarm->failed |= !goral_sprite_add(scene, extra, &desc);
    goral_object_destroy(scene, extra);
    run_frame(swarm);
}

static swarm_outcome outcome_of(const void *data, int index) {
    const goral_swarm *swarm = data;
    const goral_scene *scene = goral_app_scene(swarm->app);
    goral_vec3 position = goral_object_position(scene, swarm->objects[index]);
    return (swarm_outcome){{position.x, position.y},
                           goral_sprite_get_state(scene, swarm->objects[index]).frame};
}

static bool check(const goral_swarm *swarm, bool moving, goral_error *error) {
    goral_render_stats stats = goral_renderer_stats(goral_app_renderer(swarm->app));
    size_t changed_bytes =
        (size_t)swarm->count * (sizeof(uint16_t) + (moving ? sizeof(goral_vec3) : 0));
    if (swarm->failed)
        return bench_fail(error, "%s", goral_app_error(swarm->app)->message);
    if (stats.sprites != swarm->count || stats.uploaded_bytes < changed_bytes)
        return bench_fail(error, "Goral drew %d sprites, and uploaded %zu bytes", stats.sprites,
                          stats.uploaded_bytes);
    return swarm_check("Goral", swarm->count, moving, swarm->frames_run, CLOCK_SLACK, outcome_of,
                       swarm, error);
}

static void report(const goral_swarm *swarm, const bench_side *sides, bool moving,
                   bench_result *result) {
    goral_render_stats stats = goral_renderer_stats(goral_app_renderer(swarm->app));
    double heap = (double)(swarm->live_bytes - swarm->game_bytes) / swarm->count;
    double gpu = (double)stats.resident_bytes / swarm->count;
    *result = (bench_result){
        .ms = sides[0].ms,
        .bytes_each = heap + gpu,
        .peers = {{"sdl_geometry", sides[1].ms}},
        .details = {{"heap_bytes_each", heap},
                    {"gpu_bytes_each", gpu},
                    {"draws", stats.draws},
                    {"uploaded_bytes_each", (double)stats.uploaded_bytes / swarm->count}},
    };
    if (moving) {
        result->peers[1] = (bench_figure){"sdl_copy", sides[2].ms};
        result->details[4] =
            (bench_figure){"velocity_bytes_each", (double)swarm->game_bytes / swarm->count};
        result->details[5] = (bench_figure){"ms_by_behaviours", sides[3].ms};
        result->details[6] = (bench_figure){"ms_with_churn", sides[4].ms};
        result->details[7] = (bench_figure){"ms_sorted_by_y", sides[5].ms};
    }
}

static bool run(int scale, bool moving, bench_result *result, goral_error *error) {
    bench_use_idle_driver();
    int count = SWARM_COUNT * scale;
    goral_swarm ours = {0};
    goral_swarm by_behaviours = {0};
    goral_swarm with_churn = {0};
    goral_swarm by_y = {0};
    bool done = set_up(&ours, count, moving ? BY_COMPONENT : STILL, error) &&
                (!moving || (set_up(&by_behaviours, count, BY_BEHAVIOUR, error) &&
                             set_up(&with_churn, count, BY_COMPONENT, error) &&
                             set_up(&by_y, count, BY_COMPONENT, error) &&
                             goral_scene_set_layer(goral_app_scene(by_y.app),
                                                   &(goral_layer_desc){.sort = GORAL_SORT_Y})));
    sdl_swarm *geometry = done ? sdl_swarm_create(count, moving, false, error) : NULL;
    sdl_swarm *copies = geometry && moving ? sdl_swarm_create(count, moving, true, error) : NULL;
    done = geometry && (copies || !moving);
    if (done) {
        bench_side sides[] = {{.work = run_frame, .data = &ours},
                              {.work = sdl_swarm_frame, .data = geometry},
                              {.work = sdl_swarm_frame, .data = copies},
                              {.work = run_frame, .data = &by_behaviours},
                              {.work = run_frame_with_churn, .data = &with_churn},
                              {.work = run_frame, .data = &by_y}};
        bench_compare(sides, moving ? 6 : 2, FRAMES_IN_A_RUN);
        done =
            check(&ours, moving, error) && sdl_swarm_check(geometry, error) &&
            (!moving || (sdl_swarm_check(copies, error) && check(&by_behaviours, moving, error) &&
                         check(&with_churn, moving, error) && check(&by_y, moving, error)));
        report(&ours, sides, moving, result);
    }
    sdl_swarm_destroy(copies);
    sdl_swarm_destroy(geometry);
    tear_down(&by_y);
    tear_down(&with_churn);
    tear_down(&by_behaviours);
    tear_down(&ours);
    return done;
}

bool bench_sprites(int scale, bench_result *result, goral_error *error) {
    return run(scale, true, result, error);
}

bool bench_sprites_still(int scale, bench_result *result, goral_error *error) {
    return run(scale, false, result, error);
}
