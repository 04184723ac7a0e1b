// The workload of sprites that are mostly out of view, against a scene of only as many as are in
// it.
#include "swarm.h"

#include <goral/goral.h>

#include <epoxy/gl.h>

#include <math.h>
#include <stdlib.h>

#define SCROLL_RADIUS 300.0f // pixels
#define SCROLL_TURN 0.02f    // radians a frame

enum {
    FRAMES_IN_A_RUN = 40,
    SETTLING_FRAMES = 100, // for the tree to be built
    VIEWS_ACROSS = 10,     // of the large world, each way
    SPARE_PIXELS = 16,     // past the view's edge, within which a sprite may be drawn needlessly
    MOVED_AT_ONCE = 250,
};

typedef struct level_desc {
    int count;
    float views_across; // the camera scrolls only if this is above 1
    int movers;         // a multiple of MOVED_AT_ONCE
    bool by_y;
} level_desc;

typedef struct level {
    level_desc desc;
    goral_app *app;
    goral_object camera;
    goral_object *objects;
    size_t live_bytes;
    int frames_run;
    bool failed;
} level;

static void move(const goral_step *step) {
    level *l = step->context;
    goral_scene *scene = step->scene;
    float angle = SCROLL_TURN * (float)l->frames_run++;
    goral_vec3 way = {cosf(angle), sinf(angle), 0};
    float radius = l->desc.views_across > 1 ? SCROLL_RADIUS : 0;
    goral_object_set_position(scene, l->camera, (goral_vec3){radius * way.x, radius * way.y, 1});
    goral_vec3 positions[MOVED_AT_ONCE];
    for (int first = 0; first < l->desc.movers; first += MOVED_AT_ONCE) {
        goral_objects_positions(scene, l->objects + first, positions, MOVED_AT_ONCE);
        for (int i = 0; i < MOVED_AT_ONCE; i++)
            positions[i] = goral_vec3_add(positions[i], goral_vec3_scale(way, i % 2 ? 1 : -1));
        goral_objects_set_positions(scene, l->objects + first, positions, MOVED_AT_ONCE);
    }
}

static void run_frame(void *data) {
    level *l = data;
    l->failed |= !goral_app_frame(l->app);
    glFinish();
}

static void add_sprites(level *l, const goral_sheet *sheet) {
    goral_scene *scene = goral_app_scene(l->app);
    uint32_t random = BENCH_SEED;
    for (int i = 0; i < l->desc.count; i++) {
        float x = (bench_random(&random) - 0.5f) * SWARM_WIDTH * l->desc.views_across;
        float y = (bench_random(&random) - 0.5f) * SWARM_HEIGHT * l->desc.views_across;
        l->objects[i] = goral_object_create(scene, &(goral_object_desc){.position = {x, y, 0}});
        goral_sprite_add(scene, l->objects[i], &(goral_sprite_desc){.sheet = sheet});
    }
}

static bool set_up(level *l, const goral_sheet *sheet, goral_error *error) {
    l->objects = calloc((size_t)l->desc.count, sizeof *l->objects);
    if (!l->objects)
        return bench_fail(error, "out of memory");
    l->app =
        goral_app_create(&(goral_app_desc){.size = {SWARM_WIDTH, SWARM_HEIGHT},
                                           .headless = true,
                                           .allocator = bench_counting_allocator(&l->live_bytes)},
                         error);
    if (!l->app)
        return false;
    goral_scene *scene = goral_app_scene(l->app);
    l->camera = goral_object_create(scene, NULL);
    goral_camera_add(scene, l->camera, &(goral_camera_desc){.ortho_height = SWARM_HEIGHT});
    goral_behaviour_add(scene, l->camera, &(goral_behaviour_desc){.update = move, .context = l});
    if (l->desc.by_y)
        goral_scene_set_layer(scene, &(goral_layer_desc){.sort = GORAL_SORT_Y});
    add_sprites(l, sheet);
    for (int i = 0; i < SETTLING_FRAMES; i++)
        run_frame(l);
    *error = *goral_scene_error(scene);
    return error->code == GORAL_OK;
}

// Of the sprites that reach to within `spare` of the view.
static int count_near(const level *l, float spare) {
    const goral_scene *scene = goral_app_scene(l->app);
    goral_vec3 eye = goral_object_position(scene, l->camera);
    int count = 0;
    for (int i = 0; i < l->desc.count; i++) {
        goral_vec3 at = goral_vec3_sub(goral_object_position(scene, l->objects[i]), eye);
        count += fabsf(at.x) < (SWARM_WIDTH + SWARM_CELL) / 2.0f + spare &&
                 fabsf(at.y) < (SWARM_HEIGHT + SWARM_CELL) / 2.0f + spare;
    }
    return count;
}

static bool check(const level *l, goral_error *error) {
    int drawn = goral_renderer_stats(goral_app_renderer(l->app)).sprites;
    if (l->failed)
        return bench_fail(error, "%s", goral_app_error(l->app)->message);
    return (drawn >= count_near(l, 0) && drawn <= count_near(l, SPARE_PIXELS)) ||
           bench_fail(error, "Goral drew %d sprites, where %d are in view", drawn,
                      count_near(l, 0));
}

static void report(const level *large, const bench_side *sides, bench_result *result) {
    goral_render_stats stats = goral_renderer_stats(goral_app_renderer(large->app));
    *result = (bench_result){
        .ms = sides[0].ms,
        .bytes_each = (double)(large->live_bytes + stats.resident_bytes) / large->desc.count,
        .peers = {{"small_level", sides[1].ms}},
        .details = {{"drawn", stats.sprites},
                    {"ms_with_movers", sides[2].ms},
                    {"ms_sorted_by_y", sides[3].ms},
                    {"ms_all_moving", sides[4].ms},
                    {"ms_all_moving_half_seen", sides[5].ms},
                    {"ms_all_moving_all_seen", sides[6].ms}},
    };
}

bool bench_cull_sprites(int scale, bench_result *result, goral_error *error) {
    bench_use_idle_driver();
    int count = SWARM_COUNT * scale;
    level levels[] = {
        {.desc = {count, VIEWS_ACROSS, .movers = 0}},
        {.desc = {count / (VIEWS_ACROSS * VIEWS_ACROSS), 1.01f, .movers = 0}},
        {.desc = {count, VIEWS_ACROSS, .movers = count / 100}},
        {.desc = {count, VIEWS_ACROSS, .movers = count / 100, .by_y = true}},
        {.desc = {count, VIEWS_ACROSS, .movers = count}},
        {.desc = {count, sqrtf(2), .movers = count}},
        {.desc = {count, 0.5f, .movers = count}},
    };
    enum {
        LEVELS = sizeof levels / sizeof levels[0]
    };
    goral_image *image =
        goral_image_create(&(goral_image_desc){.size = {SWARM_CELL, SWARM_CELL}}, error);
    goral_sheet *sheet =
        image ? goral_sheet_create(&(goral_sheet_desc){.image = image}, error) : NULL;
    bench_side sides[LEVELS];
    bool done = sheet != NULL;
    for (int i = 0; done && i < LEVELS; i++) {
        sides[i] = (bench_side){.work = run_frame, .data = &levels[i]};
        done = set_up(&levels[i], sheet, error);
    }
    if (done) {
        bench_compare(sides, LEVELS, FRAMES_IN_A_RUN);
        report(levels, sides, result);
    }
    for (int i = 0; done && i < LEVELS; i++)
        done = check(&levels[i], error);
    for (int i = LEVELS; i-- > 0;) {
        goral_app_destroy(levels[i].app);
        free(levels[i].objects);
    }
    goral_sheet_release(sheet);
    goral_image_release(image);
    return done;
}
