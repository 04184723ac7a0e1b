// The rewind workload: a snapshot and a restore of a scene with a heap of bodies and some walkers
// that have ragdolls, beside one step of it.
#include "ramblers.h"

#include <goral/scene.h>

#include <math.h>

enum {
    BODIES = 1000,
    CHARACTERS = 20,
    SETTLING = 240, // steps, after which the heap is at rest and is still awake
    CALLS = 10,
    SNAPSHOTS = 8, // taken in turn, as rollback does, so that none is in the cache
};

typedef struct film {
    goral_scene *scene;
    goral_scene_snapshot *snapshots[SNAPSHOTS];
    int turn;
    bool has_failed;
} film;

static bool add_solid(goral_scene *scene, goral_vec3 at, goral_object_collider collider,
                      bool moves) {
    goral_object object = goral_object_create(scene, &(goral_object_desc){.position = at});
    goral_mesh_desc mesh = {(goral_primitive_shape)collider.shape, collider.size, collider.radius,
                            .height = collider.height};
    return goral_mesh_add(scene, object, &mesh) &&
           goral_colliders_add(scene, object, &collider, 1) &&
           (!moves || goral_body_add(scene, object, &(goral_body_desc){.no_sleep = true}));
}

// As in `pile`.
static bool add_heap(goral_scene *scene, int count) {
    static const goral_object_collider kinds[] = {
        {GORAL_COLLIDER_SPHERE, .radius = 0.5f},
        {GORAL_COLLIDER_CAPSULE, .radius = 0.3f, .height = 1.4f},
        {.shape = GORAL_COLLIDER_BOX}};
    int side = (int)ceilf(sqrtf((float)count / 10));
    float half = 0.75f * (float)side + 1;
    uint32_t random = BENCH_SEED;
    bool whole = add_solid(scene, (goral_vec3){0, -0.5f, 0},
                           (goral_object_collider){.size = {400, 1, 400}}, false);
    for (int i = 0; i < 4; i++) {
        float out = i % 2 ? half : -half;
        whole &= add_solid(
            scene, i / 2 ? (goral_vec3){out, 5, 0} : (goral_vec3){0, 5, out},
            (goral_object_collider){.size = {i / 2 ? 1 : 2 * half, 10, i / 2 ? 2 * half : 1}},
            false);
    }
    for (int i = 0; whole && i < count; i++) {
        int row = i / side % side, level = i / side / side;
        goral_vec3 at = {1.5f * (float)(i % side) - half + 1.7f + 0.2f * bench_random(&random),
                         1 + 1.5f * (float)level, 1.5f * (float)row - half + 1.7f};
        at.z += 0.2f * bench_random(&random);
        whole = add_solid(scene, at, kinds[i % 3], true);
    }
    return whole;
}

static bool add_characters(goral_scene *scene, const goral_model *model, int count) {
    bool whole = true;
    for (int i = 0; whole && i < count; i++) {
        goral_vec3 at = {1.9f * (float)i - 0.95f * (float)count, 0, 40};
        goral_object one = goral_object_create(scene, &(goral_object_desc){.position = at});
        whole = goral_model_add(scene, one, &(goral_model_desc){.model = model}) &&
                goral_walker_add(scene, one, &(goral_walker_desc){.velocity.z = 1.2f}) &&
                goral_ragdoll_add(scene, one, NULL);
    }
    return whole;
}

static void step(void *data) {
    film *f = data;
    f->has_failed |= !goral_scene_step(f->scene, NULL);
}

static void capture_and_restore(void *data) {
    film *f = data;
    goral_scene_snapshot *snapshot = f->snapshots[f->turn++ % SNAPSHOTS];
    f->has_failed |=
        !goral_scene_capture(f->scene, snapshot) || !goral_scene_restore(f->scene, snapshot);
}

static bool repeats_itself(film *f) {
    uint64_t hashes[2];
    f->has_failed |= !goral_scene_capture(f->scene, f->snapshots[0]);
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < CALLS; i++)
            step(f);
        hashes[pass] = goral_scene_hash(f->scene);
        f->has_failed |= !goral_scene_restore(f->scene, f->snapshots[0]);
    }
    return !f->has_failed && hashes[0] == hashes[1] && hashes[0] != goral_scene_hash(f->scene);
}

bool bench_rewind(int scale, bench_result *result, goral_error *error) {
    size_t bytes = 0;
    film f = {.scene = goral_scene_create(NULL, error)};
    goral_model *model = f.scene ? ramblers_model(error) : NULL;
    bool is_right = model && ((add_heap(f.scene, scale * BODIES) &&
                               add_characters(f.scene, model, scale * CHARACTERS)) ||
                              bench_fail(error, "%s", goral_scene_error(f.scene)->message));
    for (int i = 0; is_right && i < SNAPSHOTS; i++)
        is_right = (f.snapshots[i] = goral_scene_snapshot_create(
                        &(goral_scene_snapshot_desc){bench_counting_allocator(&bytes)}, error));
    for (int i = 0; is_right && i < SETTLING; i++)
        step(&f);
    if (is_right) {
        bench_side sides[] = {{.work = capture_and_restore, .data = &f},
                              {.work = step, .data = &f}};
        bench_compare(sides, 2, CALLS);
        *result = (bench_result){sides[0].ms, .peers = {{"step", sides[1].ms}},
                                 .details = {{"snapshot_bytes", (double)bytes / SNAPSHOTS}}};
        is_right =
            repeats_itself(&f) || bench_fail(error, "a restored scene did not step as before");
    }
    for (int i = 0; i < SNAPSHOTS; i++)
        goral_scene_snapshot_destroy(f.snapshots[i]);
    goral_scene_destroy(f.scene);
    goral_model_release(model);
    return is_right;
}
