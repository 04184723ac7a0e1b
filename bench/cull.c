// The cull workloads: boxes spread over a square, a hundredth of them in view of a turning camera.
#include "cull_flat.h"
#include "harness.h"

#include <goral/scene.h>

#include <stdlib.h>
#include <time.h>

enum {
    OBJECTS = 100000,
    ONE_IN = 100, // is in view, or moves
    CALLS = 200,  // frames in a run
    CACHE_LINE = 64
};

#define SPACING 3.0f       // metres between neighbours, on average
#define FASTEST 5.0f       // metres a second along each axis
#define TURN 0.0157f       // radians a frame
#define FOV (GORAL_PI / 3) // vertical
#define ASPECT (16.0f / 9)
#define RADIUS 0.8660254f // round a box with sides of 1
#define DT (1.0f / 60)

typedef enum variant {
    STILL,
    MOVING,
    IN_STEPS,         // by a behaviour, which keeps each mover's place before the step too
    IN_STEPS_TURNED,  // and all the boxes are turned
    IN_STEPS_BENEATH, // and are children of one object, so that each mover needs a matrix
} variant;

// Each side has its own, and both go through the same frames.
typedef struct motion {
    float half_side;
    int32_t frame;
    int32_t count; // of movers
    goral_vec3 *positions, *velocities;
} motion;

typedef struct field {
    int32_t count;
    variant kind;
    uint32_t *movers; // their numbers

    goral_scene *scene;
    goral_object *objects, *moving, *found;
    int32_t found_count;
    motion ours;

    flat_spheres spheres;
    uint32_t *visible;
    int32_t visible_count;
    motion theirs;
} field;

// On the ground it is a triangle, which covers a hundredth of the square.
static goral_frustum frustum_of(const motion *m) {
    float depth = 2 * m->half_side / sqrtf(ONE_IN * tanf(FOV / 2) * ASPECT);
    float angle = (float)m->frame * TURN;
    goral_vec3 eye = {0, 2, 0};
    goral_mat4 view = goral_mat4_look_at(eye, (goral_vec3){sinf(angle), eye.y, cosf(angle)},
                                         (goral_vec3){0, 1, 0});
    return goral_frustum_from_mat4(
        goral_mat4_mul(goral_mat4_perspective(FOV, ASPECT, 0.1f, depth), view));
}

static void advance(motion *m) {
    m->frame++;
    for (int32_t i = 0; i < m->count; i++) {
        goral_vec3 *p = &m->positions[i];
        goral_vec3 *v = &m->velocities[i];
        p->x += v->x * DT;
        p->z += v->z * DT;
        if (fabsf(p->x) > m->half_side)
            v->x = -v->x;
        if (fabsf(p->z) > m->half_side)
            v->z = -v->z;
    }
}

static void move_ours(field *f) {
    advance(&f->ours);
    goral_objects_set_positions(f->scene, f->moving, f->ours.positions, f->ours.count);
}

static void move_in_step(const goral_step *step) {
    move_ours(step->context);
}

static void our_frame(void *data) {
    field *f = data;
    if (f->kind >= IN_STEPS)
        goral_scene_step(f->scene, NULL);
    else
        move_ours(f);
    goral_frustum frustum = frustum_of(&f->ours);
    f->found_count = goral_objects_in_frustum(f->scene, &frustum, f->found, f->count);
}

static void flat_frame(void *data) {
    field *f = data;
    advance(&f->theirs);
    for (int32_t i = 0; i < f->theirs.count; i++) {
        f->spheres.x[f->movers[i]] = f->theirs.positions[i].x;
        f->spheres.y[f->movers[i]] = f->theirs.positions[i].y;
        f->spheres.z[f->movers[i]] = f->theirs.positions[i].z;
    }
    goral_frustum frustum = frustum_of(&f->theirs);
    f->visible_count = flat_cull(&f->spheres, &frustum, f->visible);
}

// One from each hundred, so that they are scattered in memory as in space.
static void choose_movers(field *f, uint32_t *state) {
    for (int32_t i = 0; i < f->ours.count; i++) {
        uint32_t number = f->movers[i] =
            (uint32_t)(i * ONE_IN) + (uint32_t)(bench_random(state) * ONE_IN);
        f->moving[i] = f->objects[number];
        f->ours.positions[i] = f->theirs.positions[i] =
            goral_object_position(f->scene, f->moving[i]);
        float x = (2 * bench_random(state) - 1) * FASTEST;
        float z = (2 * bench_random(state) - 1) * FASTEST;
        f->ours.velocities[i] = f->theirs.velocities[i] = (goral_vec3){x, 0, z};
    }
}

static bool populate(field *f, goral_error *error) {
    uint32_t state = BENCH_SEED;
    goral_object parent =
        f->kind == IN_STEPS_BENEATH ? goral_object_create(f->scene, NULL) : (goral_object){0};
    for (int32_t i = 0; i < f->count; i++) {
        f->spheres.x[i] = (2 * bench_random(&state) - 1) * f->ours.half_side;
        f->spheres.z[i] = (2 * bench_random(&state) - 1) * f->ours.half_side;
        f->spheres.y[i] = 0.5f;
        f->spheres.radius[i] = RADIUS;
        goral_color color = {bench_random(&state), 0.5f, 0.5f, 1};
        f->objects[i] = goral_object_create(
            f->scene,
            &(goral_object_desc){.parent = parent,
                                 .position = {f->spheres.x[i], f->spheres.y[i], f->spheres.z[i]}});
        if (!goral_mesh_add(f->scene, f->objects[i], &(goral_mesh_desc){.color = GORAL_SET(color)}))
            return bench_fail(error, "%s", goral_scene_error(f->scene)->message);
        if (f->kind >= IN_STEPS_TURNED)
            goral_object_set_rotation(f->scene, f->objects[i], (goral_quat){0, color.r, 0, 1});
    }
    if (f->kind >= IN_STEPS)
        goral_behaviour_add(f->scene, f->objects[0],
                            &(goral_behaviour_desc){.update = move_in_step, .context = f});
    choose_movers(f, &state);
    return true;
}

// The two round differently, so they may differ over a sphere that just touches a plane.
static bool is_borderline(const field *f, int32_t i) {
    goral_frustum frustum = frustum_of(&f->theirs);
    goral_vec3 centre = {f->spheres.x[i], f->spheres.y[i], f->spheres.z[i]};
    return goral_frustum_culls_sphere(frustum, (goral_sphere){centre, RADIUS - 1e-3f}) &&
           !goral_frustum_culls_sphere(frustum, (goral_sphere){centre, RADIUS + 1e-3f});
}

static int by_index(const void *a, const void *b) {
    uint32_t left = ((const goral_object *)a)->index;
    uint32_t right = ((const goral_object *)b)->index;
    return (left > right) - (left < right);
}

static bool check(field *f, goral_error *error) {
    int32_t expected = f->count / ONE_IN;
    if (abs(f->found_count - expected) > expected / 5)
        return bench_fail(error, "%d are in view, and not about %d", f->found_count, expected);
    qsort(f->found, (size_t)f->found_count, sizeof *f->found, by_index);
    int32_t ours = 0;
    int32_t theirs = 0;
    for (int32_t i = 0; i < f->count; i++) {
        bool we_see = ours < f->found_count && goral_object_equal(f->found[ours], f->objects[i]);
        bool they_see = theirs < f->visible_count && f->visible[theirs] == (uint32_t)i;
        if (we_see != they_see && !is_borderline(f, i))
            return bench_fail(error, "box %d is in view for one side only", i);
        ours += we_see;
        theirs += they_see;
    }
    return ours == f->found_count || bench_fail(error, "an object was found twice, or is no box");
}

static void *carve(char **memory, int32_t count, size_t size) {
    void *start = *memory;
    *memory += ((size_t)count * size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    return start;
}

static void lay_out(field *f, char *memory) {
    int32_t movers = f->ours.count;
    float **columns[] = {&f->spheres.x, &f->spheres.y, &f->spheres.z, &f->spheres.radius};
    for (int i = 0; i < 4; i++)
        *columns[i] = carve(&memory, f->count, sizeof(float));
    f->visible = carve(&memory, f->count, sizeof *f->visible);
    f->objects = carve(&memory, f->count, sizeof *f->objects);
    f->found = carve(&memory, f->count, sizeof *f->found);
    f->movers = carve(&memory, movers, sizeof *f->movers);
    f->moving = carve(&memory, movers, sizeof *f->moving);
    motion *motions[] = {&f->ours, &f->theirs};
    for (int i = 0; i < 2; i++) {
        motions[i]->positions = carve(&memory, movers, sizeof(goral_vec3));
        motions[i]->velocities = carve(&memory, movers, sizeof(goral_vec3));
    }
}

static bool run(int scale, variant kind, bench_result *result, goral_error *error) {
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma"))
        return bench_fail(error, "the flat test is built for AVX2, which this processor lacks");
#endif
    int32_t count = scale * OBJECTS;
    motion start = {SPACING * sqrtf((float)count) / 2, .count = kind == STILL ? 0 : count / ONE_IN};
    field f = {count, kind, .ours = start, .spheres.count = count, .theirs = start};
    size_t bytes = 0;
    f.scene = goral_scene_create(&(goral_scene_desc){.allocator = bench_counting_allocator(&bytes)},
                                 error);
    char *memory = aligned_alloc(CACHE_LINE, (size_t)count * CACHE_LINE);
    bool right = f.scene && (memory || bench_fail(error, "out of memory"));
    if (right) {
        lay_out(&f, memory);
        right = populate(&f, error);
    }
    if (right) {
        clock_t before = clock();
        goral_objects_in_frustum(f.scene, &(goral_frustum){0}, NULL, 0);
        double first_ms = (double)(clock() - before) * 1000 / CLOCKS_PER_SEC;
        bench_side sides[] = {{.work = our_frame, .data = &f}, {.work = flat_frame, .data = &f}};
        bench_compare(sides, 2, CALLS / scale);
        *result =
            (bench_result){sides[0].ms, (double)bytes / count, .peers = {{"flat", sides[1].ms}},
                           .details = {{"in_view", f.found_count}, {"ms_to_build", first_ms}}};
        right = check(&f, error);
    }
    free(memory);
    goral_scene_destroy(f.scene);
    return right;
}

bool bench_cull(int scale, bench_result *result, goral_error *error) {
    return run(scale, STILL, result, error);
}

bool bench_cull_moving(int scale, bench_result *result, goral_error *error) {
    static const char *const names[] = {"ratio_in_steps", "ratio_turned", "ratio_as_children"};
    if (!run(scale, MOVING, result, error))
        return false;
    for (variant kind = IN_STEPS; kind <= IN_STEPS_BENEATH; kind++) {
        bench_result other = {0};
        if (!run(scale, kind, &other, error))
            return false;
        result->details[2 + kind - IN_STEPS] =
            (bench_figure){names[kind - IN_STEPS], other.peers[0].value / other.ms};
    }
    return true;
}
