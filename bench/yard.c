// Lays out the physics workloads. A larger scale is so many of them, side by side.
#include "yard.h"

#include "harness.h"

#include <stdlib.h>

enum {
    BASE = 40, // cubes
    PILE_SIDE = 20,
    PILE_LAYERS = 10,
    FIGURES_ACROSS = 20,
    FIGURES_DEEP = 10,
};

#define APART 70.0f // metres between copies
#define PIT 32.0f

static bool begin(yard *y, int bodies, int joints, int steps) {
    *y = (yard){calloc((size_t)bodies, sizeof *y->bodies),
                calloc((size_t)joints + 1, sizeof *y->joints), .steps = steps};
    return y->bodies && y->joints;
}

void yard_free(yard *y) {
    free(y->bodies);
    free(y->joints);
}

static void add(yard *y, yard_shape shape, goral_vec3 half, goral_vec3 position, bool is_static) {
    y->bodies[y->body_count++] =
        (yard_body){shape, half, position, goral_quat_identity(), is_static};
}

static float add_ground(yard *y, int copy) {
    float z = APART * (float)copy;
    add(y, YARD_BOX, (goral_vec3){APART, 1, APART / 2}, (goral_vec3){0, -1, z}, true);
    return z;
}

bool yard_pyramid(yard *y, int scale) {
    if (!begin(y, scale * (1 + BASE * (BASE + 1) / 2), 0, 600))
        return false;
    for (int copy = 0; copy < scale; copy++) {
        float z = add_ground(y, copy);
        for (int row = 0; row < BASE; row++)
            for (int k = 0; k < BASE - row; k++)
                add(y, YARD_BOX, (goral_vec3){0.5f, 0.5f, 0.5f},
                    (goral_vec3){(float)k + (float)(row - BASE + 1) / 2, (float)row + 0.5f, z},
                    false);
    }
    return true;
}

bool yard_pile(yard *y, int scale) {
    static const goral_vec3 halves[] = {{0.5f, 0, 0}, {0.3f, 0.4f, 0}, {0.5f, 0.5f, 0.5f}};
    const int count = PILE_SIDE * PILE_SIDE * PILE_LAYERS;
    uint32_t random = BENCH_SEED;
    if (!begin(y, scale * (5 + count), 0, 600))
        return false;
    for (int copy = 0; copy < scale; copy++) {
        float z = add_ground(y, copy), middle = 0.75f * (PILE_SIDE - 1);
        for (int side = -1; side <= 1; side += 2) {
            float out = (PIT / 2 + 0.5f) * (float)side;
            add(y, YARD_BOX, (goral_vec3){0.5f, 10, PIT / 2 + 1}, (goral_vec3){out, 10, z}, true);
            add(y, YARD_BOX, (goral_vec3){PIT / 2 + 1, 10, 0.5f}, (goral_vec3){0, 10, z + out},
                true);
        }
        for (int i = 0; i < count; i++) {
            int layer = i / (PILE_SIDE * PILE_SIDE), row = i / PILE_SIDE % PILE_SIDE;
            goral_vec3 at = {1.5f * (float)(i % PILE_SIDE) - middle, 1 + 1.5f * (float)layer,
                             z + 1.5f * (float)row - middle};
            at.x += 0.2f * bench_random(&random) - 0.1f;
            at.z += 0.2f * bench_random(&random) - 0.1f;
            add(y, (yard_shape)(i % 3), halves[i % 3], at, false);
        }
    }
    return true;
}

// Standing at the origin. Each is joined to its parent at `anchor`.
static const struct part {
    goral_vec3 from, to;
    float radius;
    int32_t parent;
    goral_vec3 anchor, axis;
    float cone, lower, upper;
} parts[] = {
    {{-0.06f, 0.98f, 0}, {0.06f, 0.98f, 0}, 0.1f, .parent = -1},
    {{-0.05f, 1.16f, 0}, {0.05f, 1.16f, 0}, 0.09f, 0, {0, 1.07f, 0}, {0, 1, 0}, 0.4f, -0.3f, 0.3f},
    {{-0.07f, 1.35f, 0}, {0.07f, 1.35f, 0}, 0.11f, 1, {0, 1.25f, 0}, {0, 1, 0}, 0.4f, -0.3f, 0.3f},
    {{0, 1.6f, 0}, {0, 1.67f, 0}, 0.1f, 2, {0, 1.49f, 0}, {0, 1, 0}, 0.7f, -0.7f, 0.7f},
    {{0.25f, 1.4f, 0}, {0.45f, 1.4f, 0}, 0.05f, 2, {0.2f, 1.4f, 0}, {1, 0, 0}, 1.4f, -0.7f, 0.7f},
    {{0.55f, 1.4f, 0}, {0.8f, 1.4f, 0}, 0.045f, 4, {0.5f, 1.4f, 0}, {0, -1, 0}, 0, 0, 2.4f},
    {{-0.25f, 1.4f, 0},
     {-0.45f, 1.4f, 0},
     0.05f,
     2,
     {-0.2f, 1.4f, 0},
     {-1, 0, 0},
     1.4f,
     -0.7f,
     0.7f},
    {{-0.55f, 1.4f, 0}, {-0.8f, 1.4f, 0}, 0.045f, 6, {-0.5f, 1.4f, 0}, {0, 1, 0}, 0, 0, 2.4f},
    {{0.1f, 0.83f, 0}, {0.1f, 0.56f, 0}, 0.075f, 0, {0.1f, 0.92f, 0}, {0, -1, 0}, 1, -0.4f, 0.4f},
    {{0.1f, 0.42f, 0}, {0.1f, 0.06f, 0}, 0.06f, 8, {0.1f, 0.49f, 0}, {1, 0, 0}, 0, 0, 2.4f},
    {{-0.1f, 0.83f, 0},
     {-0.1f, 0.56f, 0},
     0.075f,
     0,
     {-0.1f, 0.92f, 0},
     {0, -1, 0},
     1,
     -0.4f,
     0.4f},
    {{-0.1f, 0.42f, 0}, {-0.1f, 0.06f, 0}, 0.06f, 10, {-0.1f, 0.49f, 0}, {1, 0, 0}, 0, 0, 2.4f},
};

enum {
    PARTS = sizeof parts / sizeof *parts
};

static void add_figure(yard *y, goral_vec3 feet, goral_quat tilt) {
    int32_t first = y->body_count;
    for (const struct part *p = parts; p < parts + PARTS; p++) {
        goral_vec3 bone = goral_vec3_sub(p->to, p->from),
                   middle = goral_vec3_lerp(p->from, p->to, 0.5f);
        y->bodies[y->body_count] = (yard_body){
            YARD_CAPSULE,
            {p->radius, goral_vec3_length(bone) / 2, 0},
            goral_vec3_add(feet, goral_quat_rotate(tilt, middle)),
            .rotation = goral_quat_mul(tilt, goral_quat_between((goral_vec3){0, 1, 0}, bone))};
        if (p->parent >= 0)
            y->joints[y->joint_count++] =
                (yard_joint){first + p->parent,
                             y->body_count,
                             goral_vec3_add(feet, goral_quat_rotate(tilt, p->anchor)),
                             goral_quat_rotate(tilt, p->axis),
                             p->cone,
                             p->lower,
                             p->upper};
        y->body_count++;
    }
}

bool yard_ragdolls(yard *y, int scale) {
    const int figures = FIGURES_ACROSS * FIGURES_DEEP;
    uint32_t random = BENCH_SEED;
    if (!begin(y, scale * (1 + figures * PARTS), scale * figures * PARTS, 300))
        return false;
    for (int copy = 0; copy < scale; copy++) {
        float z = add_ground(y, copy);
        for (int i = 0; i < figures; i++) {
            float heading = 2 * GORAL_PI * bench_random(&random),
                  tilt = 0.2f + 1.2f * bench_random(&random);
            int column = i % FIGURES_ACROSS - FIGURES_ACROSS / 2,
                row = i / FIGURES_ACROSS - FIGURES_DEEP / 2;
            add_figure(y, (goral_vec3){3 * (float)column, 2, z + 3 * (float)row},
                       goral_quat_from_axis_angle(
                           (goral_vec3){goral_cos(heading), 0, goral_sin(heading)}, tilt));
        }
    }
    return true;
}

static goral_vec3 carried(const yard *y, const yard_engine *engine, void *world, int32_t body,
                          goral_vec3 point) {
    goral_transform now = engine->place(world, body);
    goral_quat turn = goral_quat_mul(now.rotation, goral_quat_conjugate(y->bodies[body].rotation));
    return goral_vec3_add(now.position,
                          goral_quat_rotate(turn, goral_vec3_sub(point, y->bodies[body].position)));
}

float yard_widest_joint(const yard *y, const yard_engine *engine, void *world) {
    float widest = 0;
    for (const yard_joint *j = y->joints; j < y->joints + y->joint_count; j++)
        widest = fmaxf(widest, goral_vec3_distance(carried(y, engine, world, j->parent, j->anchor),
                                                   carried(y, engine, world, j->child, j->anchor)));
    return widest;
}
