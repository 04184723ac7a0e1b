// The physics workloads. The engines take turns through one run, a few steps at a time, and a
// figure is the mean time of a step.
#include "harness.h"
#include "yard.h"

#include <goral/physics.h>

#include <stdlib.h>

enum {
    TURN = 20, // steps
    MOST_SIDES = 3,
};

// ---- Goral

typedef struct world {
    goral_physics *physics;
    size_t bytes;
    goral_body bodies[];
} world;

static bool add_body(world *w, int32_t index, const yard_body *b) {
    static const goral_form_shape shapes[] = {GORAL_FORM_SPHERE, GORAL_FORM_CAPSULE,
                                              GORAL_FORM_BOX};
    goral_form form = {shapes[b->shape], goral_vec3_scale(b->half, 2), b->half.x,
                       .height = 2 * (b->half.x + b->half.y)};
    w->bodies[index] = goral_body_create(
        w->physics, &(goral_body_desc){b->is_static ? GORAL_BODY_STATIC : GORAL_BODY_DYNAMIC,
                                       b->position, .rotation = b->rotation});
    return goral_collider_create(w->physics, w->bodies[index], &(goral_collider_desc){.form = form})
        .index;
}

static bool add_joint(const world *w, const yard *y, const yard_joint *j) {
    const yard_body *child = &y->bodies[j->child];
    goral_quat back = goral_quat_conjugate(child->rotation);
    goral_constraint_desc desc = {
        j->cone > 0 ? GORAL_CONSTRAINT_BALL : GORAL_CONSTRAINT_HINGE,
        goral_quat_rotate(back, goral_vec3_sub(j->anchor, child->position)),
        goral_quat_rotate(back, j->axis),
        .lower = GORAL_SET(j->lower),
        .upper = GORAL_SET(j->upper),
        .cone = {j->cone > 0, j->cone}};
    return goral_constraint_create(w->physics, w->bodies[j->child], w->bodies[j->parent], &desc)
        .index;
}

static void destroy(void *given) {
    world *w = given;
    goral_physics_destroy(w ? w->physics : NULL);
    free(w);
}

static world *create_with(const yard *y, goral_jobs jobs) {
    world *w = calloc(1, sizeof *w + (size_t)y->body_count * sizeof *w->bodies);
    if (w)
        w->physics = goral_physics_create(&(goral_physics_desc){{.no_sleep = true},
                                                                bench_counting_allocator(&w->bytes),
                                                                .jobs = jobs},
                                          NULL);
    bool is_made = w && w->physics;
    for (int32_t i = 0; is_made && i < y->body_count; i++)
        is_made = add_body(w, i, &y->bodies[i]);
    for (int32_t i = 0; is_made && i < y->joint_count; i++)
        is_made = add_joint(w, y, &y->joints[i]);
    if (!is_made)
        destroy(w);
    return is_made ? w : NULL;
}

static void *create(const yard *y) {
    return create_with(y, (goral_jobs){0});
}

static void step(void *w) {
    goral_physics_step(((world *)w)->physics, YARD_STEP);
}

static goral_transform place(void *given, int32_t body) {
    const world *w = given;
    return goral_body_transform(w->physics, w->bodies[body]);
}

static const yard_engine ours = {"goral", create, step, place, destroy};

// ---- Running

typedef struct side {
    const yard_engine *engine;
    void *world;
    double ms;
    float widest_joint;
} side;

static void take_turn(const yard *y, side *s) {
    for (int i = 0; i < TURN; i++) {
        double before = bench_cpu_ms();
        s->engine->step(s->world);
        s->ms += (bench_cpu_ms() - before) / y->steps;
        s->widest_joint = fmaxf(s->widest_joint, yard_widest_joint(y, s->engine, s->world));
    }
}

// Nothing is in the ground or has left the yard, and nothing is still in the air.
static bool check(const yard *y, const side *s, float highest, goral_error *error) {
    float lowest = s->engine == &ours ? 0.6f : 0; // Jolt lets a thin limb sink by half its radius
    for (int32_t i = 0; i < y->body_count; i++) {
        goral_vec3 now = s->engine->place(s->world, i).position;
        if (!y->bodies[i].is_static && !(now.y > lowest * y->bodies[i].half.x && now.y < highest &&
                                         goral_vec3_distance(now, y->bodies[i].position) < 50))
            return bench_fail(error, "%s left body %d at %g, %g, %g", s->engine->name, i, now.x,
                              now.y, now.z);
    }
    return true;
}

static double top_drift(const yard *y, const side *s) {
    int32_t top = y->body_count - 1;
    return goral_vec3_distance(s->engine->place(s->world, top).position, y->bodies[top].position);
}

// From the same moment of a heap at rest, which the two must also leave with the same bits.
static bool measure_gain(const yard *y, world *alone, double *gain, goral_error *error) {
    goral_thread_pool *pool =
        goral_thread_pool_create(&(goral_thread_pool_desc){.threads = 2}, error);
    world *shared = pool ? create_with(y, goral_thread_pool_jobs(pool)) : NULL;
    goral_physics_snapshot *snapshot = goral_physics_snapshot_create(NULL, error);
    bool is_right = shared && goral_physics_capture(alone->physics, snapshot) &&
                    goral_physics_restore(shared->physics, snapshot);
    if (is_right)
        *gain = bench_gain(&(bench_side){.work = step, .data = alone},
                           &(bench_side){.work = step, .data = shared}, TURN);
    is_right =
        is_right && goral_physics_hash(alone->physics) == goral_physics_hash(shared->physics);
    goral_physics_snapshot_destroy(snapshot);
    destroy(shared);
    goral_thread_pool_destroy(pool);
    return is_right || bench_fail(error, "two threads did not give what one does");
}

typedef enum workload {
    PYRAMID,
    PILE,
    RAGDOLLS
} workload;

static bool report(workload kind, const yard *y, const side *sides, int count, bench_result *result,
                   goral_error *error) {
    static const char *const drifts[] = {"top_moved", "bullet_top_moved", "jolt_top_moved"};
    static const char *const openings[] = {"joints_opened", "jolt_joints_opened"};
    static const float highest[] = {41, 8, 0.8f};
    *result = (bench_result){sides->ms,
                             .bytes_each = (double)((world *)sides->world)->bytes / y->body_count};
    for (int i = 0; i < count; i++) {
        if (!check(y, &sides[i], highest[kind], error))
            return false;
        if (i > 0)
            result->peers[i - 1] = (bench_figure){sides[i].engine->name, sides[i].ms};
        if (kind != PILE)
            result->details[i] = kind == PYRAMID
                                     ? (bench_figure){drifts[i], top_drift(y, &sides[i])}
                                     : (bench_figure){openings[i], sides[i].widest_joint};
    }
    result->details->name = kind == PILE ? "gain_on_two_threads" : result->details->name;
    return kind != PILE || measure_gain(y, sides->world, &result->details->value, error);
}

static bool run(workload kind, int scale, bench_result *result, goral_error *error) {
    bool (*const makers[])(yard *, int) = {yard_pyramid, yard_pile, yard_ragdolls};
    side sides[MOST_SIDES] = {{.engine = &ours}};
    int count = 1;
    if (kind != RAGDOLLS && bench_has_peers())
        sides[count++].engine = &yard_bullet;
#ifdef BENCH_HAS_JOLT
    if (bench_has_peers())
        sides[count++].engine = &yard_jolt;
#endif
    yard y;
    bool is_right = makers[kind](&y, scale);
    for (int i = 0; is_right && i < count; i++)
        is_right = (sides[i].world = sides[i].engine->create(&y)) != NULL;
    for (int steps = 0; is_right && steps < y.steps; steps += TURN)
        for (int i = 0; i < count; i++)
            take_turn(&y, &sides[i]);
    is_right = is_right ? report(kind, &y, sides, count, result, error)
                        : bench_fail(error, "out of memory");
    for (int i = 0; i < count; i++)
        if (sides[i].world)
            sides[i].engine->destroy(sides[i].world);
    yard_free(&y);
    return is_right;
}

bool bench_pyramid(int scale, bench_result *result, goral_error *error) {
    return run(PYRAMID, scale, result, error);
}

bool bench_pile(int scale, bench_result *result, goral_error *error) {
    return run(PILE, scale, result, error);
}

bool bench_ragdolls(int scale, bench_result *result, goral_error *error) {
    return run(RAGDOLLS, scale, result, error);
}
