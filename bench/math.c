// The math workload: four batch operations beside cglm, combined by geometric mean.
#include "harness.h"
#include "math_cglm.h"

#include <goral/math.h>

#include <stdlib.h>
#include <string.h>

enum {
    ITEMS = 10000,
    CALLS = 50, // in a run
    CACHE_LINE = 64
};

static void our_transforms(void *data) {
    const math_arrays *arrays = data;
    goral_mat4_from_transform_batch((goral_transform *)arrays->a, (goral_mat4 *)arrays->results,
                                    (int32_t)arrays->count);
}

static void our_matrix_products(void *data) {
    const math_arrays *arrays = data;
    goral_mat4_mul_batch((goral_mat4 *)arrays->a, (goral_mat4 *)arrays->b,
                         (goral_mat4 *)arrays->results, (int32_t)arrays->count);
}

static void our_quat_products(void *data) {
    const math_arrays *arrays = data;
    goral_quat_mul_batch((goral_quat *)arrays->a, (goral_quat *)arrays->b,
                         (goral_quat *)arrays->results, (int32_t)arrays->count);
}

static void our_points(void *data) {
    const math_arrays *arrays = data;
    goral_mat4_transform_point_batch(*(goral_mat4 *)arrays->b, (goral_vec3 *)arrays->a,
                                     (goral_vec3 *)arrays->results, (int32_t)arrays->count);
}

static void copy_transforms(const math_arrays *ours, const math_arrays *theirs) {
    for (size_t i = 0; i < ours->count; i++) {
        goral_transform *transform = (goral_transform *)ours->a + i;
        goral_vec3 p = transform->position, s = transform->scale;
        goral_quat q = transform->rotation = goral_quat_normalize(transform->rotation);
        const float padded[] = {p.x, p.y, p.z, 1, s.x, s.y, s.z, 0, q.x, q.y, q.z, q.w};
        memcpy(theirs->a + 12 * i, padded, sizeof padded);
    }
}

static void copy_factors(const math_arrays *ours, const math_arrays *theirs) {
    memcpy(theirs->a, ours->a, ours->count * sizeof(goral_mat4));
}

static void copy_points(const math_arrays *ours, const math_arrays *theirs) {
    for (size_t i = 0; i < ours->count; i++) {
        memcpy(theirs->a + 4 * i, ours->a + 3 * i, sizeof(goral_vec3));
        theirs->a[4 * i + 3] = 1;
    }
}

typedef struct operation {
    const char *name, *peer_name; // of the details, in nanoseconds an item
    void (*ours)(void *data), (*theirs)(void *data);
    void (*copy_inputs)(const math_arrays *ours, const math_arrays *theirs);
    size_t our_floats, their_floats; // in a result
} operation;

static const operation operations[] = {
    {"transform_ns", "cglm_transform_ns", our_transforms, cglm_transforms, copy_transforms, 16, 16},
    {"mat4_mul_ns", "cglm_mat4_mul_ns", our_matrix_products, cglm_matrix_products, copy_factors, 16,
     16},
    {"quat_mul_ns", "cglm_quat_mul_ns", our_quat_products, cglm_quat_products, copy_factors, 4, 4},
    {"point_ns", "cglm_point_ns", our_points, cglm_points, copy_points, 3, 4},
};
enum {
    OPERATIONS = sizeof operations / sizeof operations[0]
};

// The two libraries share no code, and their results start as NaN, so agreement checks both.
static bool agree(const operation *op, const math_arrays *ours, const math_arrays *theirs,
                  goral_error *error) {
    for (size_t i = 0; i < ours->count; i++)
        for (size_t k = 0; k < op->our_floats; k++) {
            float got = ours->results[i * op->our_floats + k];
            float peer = theirs->results[i * op->their_floats + k];
            if (!(fabsf(got - peer) < 1e-5f))
                return bench_fail(error, "%s: item %zu has %g, and cglm's %g", op->name, i, got,
                                  peer);
        }
    return true;
}

// `memory` has room for five arrays of `count` matrices.
static bool time_operation(const operation *op, float *memory, size_t count, double ms[2],
                           goral_error *error) {
    size_t floats = 16 * count;
    math_arrays ours = {memory, memory + floats, memory + 2 * floats, count};
    math_arrays theirs = {memory + 3 * floats, ours.b, memory + 4 * floats, count};
    uint32_t state = BENCH_SEED;
    for (size_t i = 0; i < floats; i++) {
        ours.a[i] = 2 * bench_random(&state) - 1;
        ours.b[i] = 2 * bench_random(&state) - 1;
        ours.results[i] = theirs.results[i] = NAN;
    }
    op->copy_inputs(&ours, &theirs);

    bench_side sides[] = {{.work = op->ours, .data = &ours}, {.work = op->theirs, .data = &theirs}};
    bench_compare(sides, 2, CALLS);
    ms[0] = sides[0].ms;
    ms[1] = sides[1].ms;
    return agree(op, &ours, &theirs, error);
}

bool bench_math(int scale, bench_result *result, goral_error *error) {
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2"))
        return bench_fail(error, "cglm is built for AVX2, which this processor lacks");
#endif
    size_t count = (size_t)scale * ITEMS;
    float *memory = aligned_alloc(CACHE_LINE, 5 * count * sizeof(goral_mat4));
    if (!memory)
        return bench_fail(error, "out of memory");

    bool right = true;
    *result = (bench_result){.ms = 1, .peers = {{"cglm", 1}}};
    for (int i = 0; right && i < OPERATIONS; i++) {
        const operation *op = &operations[i];
        double ms[2];
        right = time_operation(op, memory, count, ms, error);
        result->ms *= pow(ms[0], 1.0 / OPERATIONS);
        result->peers[0].value *= pow(ms[1], 1.0 / OPERATIONS);
        result->details[2 * i] = (bench_figure){op->name, ms[0] * 1e6 / (double)count};
        result->details[2 * i + 1] = (bench_figure){op->peer_name, ms[1] * 1e6 / (double)count};
    }
    free(memory);
    return right;
}
