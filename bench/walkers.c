// The walkers workload: humanoids plan their steps over a rough triangle mesh, are posed, and get
// their model matrices, beside as many of `characters`.
#include "ramblers.h"

#include <goral/character/walker.h>

#include <math.h>
#include <stdlib.h>

enum {
    FRAMES = 40, // in a run: a step and more for each
    ROW = 25,    // walkers in one task
};

#define STEP (1.0f / 60)
#define RING 4.0f // metres: the radius of the round that each walks

typedef struct rambler {
    goral_walker *walker;
    goral_pose *pose;
    goral_mat4 matrices[RAMBLER_JOINTS];
    int footfalls;
} rambler;

typedef struct party {
    uint32_t count;
    goral_jobs jobs;
    goral_humanoid *humanoid;
    goral_physics *physics;
    rambler *ramblers;
    int frames;
    size_t bytes;
} party;

static void walk_row(uint32_t row, void *data) {
    const party *p = data;
    for (rambler *r = p->ramblers + (size_t)row * ROW, *end = r + ROW; r < end; r++) {
        goral_walker_update(r->walker, &(goral_ground){.physics = p->physics}, STEP, NULL);
        goral_walker_pose(r->walker, r->pose);
        goral_pose_to_model(r->pose, r->matrices, RAMBLER_JOINTS);
        goral_walker_state state = goral_walker_get_state(r->walker);
        r->footfalls += state.feet[0].landed + state.feet[1].landed;
    }
}

static void frame(void *data) {
    party *p = data;
    for (uint32_t row = 0; row < p->count / ROW; row++)
        walk_row(row, p);
    p->frames++;
}

static void shared_frame(void *data) {
    party *p = data;
    p->jobs.run(&(goral_job){walk_row, p, p->count / ROW}, p->jobs.context);
    p->frames++;
}

static bool set_out(party *p, rambler *r, float side, uint32_t *random, goral_error *error) {
    goral_vec3 middle = {.x = (side - 3 * RING) * (bench_random(random) - 0.5f)}, path[6];
    middle.z = (side - 3 * RING) * (bench_random(random) - 0.5f);
    float phase = 2 * GORAL_PI * bench_random(random);
    for (int i = 0; i < 6; i++) {
        float angle = phase + (float)i * GORAL_PI / 3;
        path[i] = goral_vec3_add(middle,
                                 (goral_vec3){RING * goral_sin(angle), 0, RING * goral_cos(angle)});
    }
    goral_transform start = goral_transform_identity();
    start.position = (goral_vec3){path[5].x, ramblers_height(path[5].x, path[5].z), path[5].z};
    goral_walker_desc desc = {path, 6, .loop = true,
                              .speed = GORAL_SET(0.9f + 0.6f * bench_random(random))};
    r->walker = goral_walker_create(p->humanoid, &desc, error);
    r->pose = goral_pose_create(goral_humanoid_get_info(p->humanoid).skeleton,
                                &(goral_pose_desc){bench_counting_allocator(&p->bytes)}, error);
    return r->walker && r->pose && goral_walker_place(r->walker, start, error);
}

static bool gather(party *p, goral_error *error) {
    float side = 3 * sqrtf((float)p->count);
    p->ramblers = calloc(p->count, sizeof *p->ramblers);
    p->bytes = p->count * sizeof *p->ramblers;
    if (!p->ramblers)
        return bench_fail(error, "out of memory");
    goral_model *model = ramblers_model(error);
    p->humanoid =
        model ? goral_humanoid_create(
                    &(goral_humanoid_desc){model, .allocator = bench_counting_allocator(&p->bytes)},
                    error)
              : NULL;
    goral_model_release(model);
    p->physics = p->humanoid ? ramblers_ground(side, error) : NULL;
    uint32_t random = BENCH_SEED;
    for (uint32_t i = 0; p->physics && i < p->count; i++)
        if (!set_out(p, &p->ramblers[i], side, &random, error))
            return false;
    return p->physics;
}

static void disperse(party *p) {
    for (uint32_t i = 0; p->ramblers && i < p->count; i++) {
        goral_walker_destroy(p->ramblers[i].walker);
        goral_pose_destroy(p->ramblers[i].pose);
    }
    free(p->ramblers);
    goral_humanoid_release(p->humanoid);
    goral_physics_destroy(p->physics);
}

// Each has kept on walking, and has an ankle at an ankle's height above the ground.
static bool check(const party *p, goral_error *error) {
    for (const rambler *r = p->ramblers; r < p->ramblers + p->count; r++) {
        goral_walker_state state = goral_walker_get_state(r->walker);
        int32_t foot = goral_humanoid_joint(
            p->humanoid, state.feet[0].planted ? GORAL_ROLE_LEFT_FOOT : GORAL_ROLE_RIGHT_FOOT);
        goral_vec3 at = goral_mat4_transform_point(
            goral_mat4_mul(goral_mat4_from_transform(state.transform), r->matrices[foot]),
            (goral_vec3){0, 0, 0});
        float height = at.y - ramblers_height(at.x, at.z),
              rate = (float)r->footfalls / ((float)p->frames * STEP);
        if (state.status != GORAL_WALKER_WALKING || rate < 1.2f || height < 0.04f || height > 0.27f)
            return bench_fail(error,
                              "walker %d takes %.2f steps a second, with its ankle %.3f m up",
                              (int)(r - p->ramblers), (double)rate, (double)height);
    }
    return true;
}

bool bench_walkers(int scale, bench_result *result, goral_error *error) {
    goral_thread_pool *pool =
        goral_thread_pool_create(&(goral_thread_pool_desc){.threads = 2}, error);
    party p = {(uint32_t)scale * RAMBLERS, .jobs = goral_thread_pool_jobs(pool)};
    bench_result characters;
    bool is_right = pool && gather(&p, error) && bench_characters(scale, &characters, error);
    if (is_right) {
        bench_side alone = {.work = frame, .data = &p};
        bench_compare(&alone, 1, FRAMES);
        double gain =
            bench_gain(&alone, &(bench_side){.work = shared_frame, .data = &p}, FRAMES / 4);
        *result = (bench_result){alone.ms, (double)p.bytes / p.count,
                                 .peers = {{"characters", characters.ms}},
                                 .details = {{"gain_on_two_threads", gain}}};
        is_right = check(&p, error);
    }
    disperse(&p);
    goral_thread_pool_destroy(pool);
    return is_right;
}
