// pick: a pixel of a rough landscape of a million triangles, against a test of every one of them.
#include "harness.h"

#include <goral/scene.h>

#include <stdlib.h>
#include <time.h>

enum {
    CELLS = 708, // along a side, at scale 1; each is two triangles
    PICKS = 2000,
    FULL_TESTS = 4, // in a run
};

static const goral_sight sight = {.view.size = {1280, 720}};
static const goral_vec3 eye = {0, 60, 40};

typedef struct landscape {
    goral_scene *scene;
    goral_geometry *geometry;
    size_t bytes;            // of the geometry
    uint32_t picker, tester; // the states of their random pixels
    goral_vec2 pixels[FULL_TESTS];
    float distances[FULL_TESTS]; // as the latest tests of all found them
    int64_t misses;
} landscape;

static goral_vec2 next_pixel(uint32_t *state) {
    float x = bench_random(state) * (float)sight.view.size.width;
    return (goral_vec2){x, bench_random(state) * (float)sight.view.size.height};
}

static void pick(void *data) {
    landscape *l = data;
    goral_hit hit;
    for (int i = 0; i < PICKS; i++)
        l->misses += goral_pick_pixel(l->scene, &sight, next_pixel(&l->picker), NULL, &hit, 1) != 1;
}

// Möller and Trumbore's test, in floats and inline, leaving each triangle as early as it can.
static float test_all(const goral_geometry_desc *mesh, goral_ray ray) {
    float nearest = INFINITY;
    for (const uint32_t *i = mesh->indices; i < mesh->indices + mesh->index_count; i += 3) {
        goral_vec3 a = mesh->positions[i[0]];
        goral_vec3 ab = goral_vec3_sub(mesh->positions[i[1]], a);
        goral_vec3 ac = goral_vec3_sub(mesh->positions[i[2]], a);
        goral_vec3 p = goral_vec3_cross(ray.direction, ac), from = goral_vec3_sub(ray.origin, a);
        float area = goral_vec3_dot(ab, p), u = goral_vec3_dot(from, p);
        if (u < 0 || u > area)
            continue;
        goral_vec3 q = goral_vec3_cross(from, ab);
        float v = goral_vec3_dot(ray.direction, q);
        if (v >= 0 && u + v <= area && goral_vec3_dot(ac, q) >= 0)
            nearest = fminf(nearest, goral_vec3_dot(ac, q) / area);
    }
    return nearest;
}

static void test(void *data) {
    landscape *l = data;
    for (int i = 0; i < FULL_TESTS; i++) {
        l->pixels[i] = next_pixel(&l->tester);
        goral_ray ray = {eye, goral_screen_ray(l->scene, &sight, l->pixels[i]).direction};
        l->distances[i] = test_all(goral_geometry_describe(l->geometry), ray);
    }
}

static bool set_up(landscape *l, int scale, goral_error *error) {
    int32_t side = (int32_t)ceil(CELLS * sqrt(scale)) + 1;
    float *heights = malloc((size_t)side * (size_t)side * sizeof *heights);
    if (!heights)
        return bench_fail(error, "out of memory");
    uint32_t state = BENCH_SEED;
    for (int32_t z = 0; z < side; z++)
        for (int32_t x = 0; x < side; x++)
            heights[z * side + x] =
                6 * sinf(40.0f * (float)x / (float)side) * cosf(30.0f * (float)z / (float)side) +
                200 * bench_random(&state) / (float)side;
    l->geometry = goral_geometry_create_terrain(
        &(goral_terrain_desc){
            heights, {side, side}, {240, 240}, .allocator = bench_counting_allocator(&l->bytes)},
        error);
    free(heights);
    l->scene = l->geometry ? goral_scene_create(NULL, error) : NULL;
    if (!l->scene)
        return false;
    goral_quat facing = goral_quat_look((goral_vec3){0, -60, -25}, (goral_vec3){0, 1, 0});
    goral_camera_add(
        l->scene,
        goral_object_create(l->scene, &(goral_object_desc){.position = eye, .rotation = facing}),
        NULL);
    goral_mesh_add(l->scene, goral_object_create(l->scene, NULL),
                   &(goral_mesh_desc){.geometry = l->geometry});
    *error = *goral_scene_error(l->scene);
    return error->code == GORAL_OK;
}

static bool check(const landscape *l, goral_error *error) {
    for (int i = 0; i < FULL_TESTS; i++) {
        goral_hit hit = {0};
        goral_pick_pixel(l->scene, &sight, l->pixels[i], NULL, &hit, 1);
        if (!(fabsf(hit.distance - l->distances[i]) < 1e-2f))
            return bench_fail(error, "a pick hit at %g, and the test of all at %g",
                              (double)hit.distance, (double)l->distances[i]);
    }
    return !l->misses || bench_fail(error, "a pick missed the ground, which fills the view");
}

bool bench_pick(int scale, bench_result *result, goral_error *error) {
    landscape l = {.picker = BENCH_SEED, .tester = BENCH_SEED};
    bool done = set_up(&l, scale, error);
    if (done) {
        double triangles = goral_geometry_describe(l.geometry)->index_count / 3.0;
        size_t before = l.bytes;
        clock_t start = clock();
        goral_pick_pixel(l.scene, &sight, (goral_vec2){0}, NULL, NULL, 0);
        double first_ms = 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC;
        bench_side sides[] = {{.work = pick, .data = &l}, {.work = test, .data = &l}};
        bench_compare(sides, 2, 1);
        done = check(&l, error);
        *result =
            (bench_result){.ms = sides[0].ms / PICKS,
                           .bytes_each = (double)(l.bytes - before) / triangles,
                           .peers = {{"test_all", sides[1].ms / FULL_TESTS}},
                           .details = {{"triangles", triangles}, {"first_pick_ms", first_ms}}};
    }
    goral_scene_destroy(l.scene);
    goral_geometry_release(l.geometry);
    return done;
}
