// The characters workload as a game has it: objects with animators, and a step of their scene.
#include "troupe.h"

#include <goral/scene.h>

#include <stdlib.h>

enum {
    FRAMES = 10, // in a run
};

typedef struct cast {
    goral_scene *scene;
    uint32_t count;
    goral_object *objects;
    troupe_member *members; // as they began
    int64_t steps;
    size_t bytes;
} cast;

static const char *const clip_names[TROUPE_CLIPS] = {"first", "second"};

static goral_model *make_model(const troupe *t, goral_error *error) {
    goral_model_node nodes[TROUPE_JOINTS];
    goral_clip_desc clips[TROUPE_CLIPS];
    for (int i = 0; i < TROUPE_JOINTS; i++)
        nodes[i] =
            (goral_model_node){.parent = t->joints[i].parent, .position = t->joints[i].position};
    for (int i = 0; i < TROUPE_CLIPS; i++)
        clips[i] = (goral_clip_desc){clip_names[i], t->clips[i].channels,
                                     .channel_count = TROUPE_CHANNELS};
    return goral_model_create(
        &(goral_model_data){nodes, TROUPE_JOINTS, .clips = clips, .clip_count = TROUPE_CLIPS},
        error);
}

// The second clip is on a layer of its own, which gives it its own time and a weight.
static goral_object add_member(goral_scene *scene, const goral_model *model, troupe_member member) {
    const goral_layer_playing playing[TROUPE_CLIPS] = {
        {.clip = clip_names[0], .time = GORAL_SET(member.seconds[0])},
        {"over", clip_names[1], .time = GORAL_SET(member.seconds[1]),
         .weight = GORAL_SET(member.weight)},
    };
    goral_animator_desc animator = {
        .graph = {.layers = &(goral_animation_layer){.name = "over"}, .layer_count = 1},
        .playing = playing,
        .playing_count = TROUPE_CLIPS,
    };
    goral_object object = goral_object_create(scene, NULL);
    bool added = goral_model_add(scene, object, &(goral_model_desc){.model = model}) &&
                 goral_animator_add(scene, object, &animator);
    return added ? object : (goral_object){0};
}

static bool gather(cast *c, troupe *t, goral_jobs jobs, goral_error *error) {
    troupe_make(t);
    c->objects = calloc(c->count, sizeof *c->objects);
    c->members = calloc(c->count, sizeof *c->members);
    if (!c->objects || !c->members)
        return bench_fail(error, "out of memory");
    c->scene = goral_scene_create(
        &(goral_scene_desc){.allocator = bench_counting_allocator(&c->bytes), .jobs = jobs}, error);
    goral_model *model = c->scene ? make_model(t, error) : NULL;
    bool is_made = model;
    for (uint32_t i = 0; is_made && i < c->count; i++) {
        c->members[i] = troupe_next_member(t);
        c->objects[i] = add_member(c->scene, model, c->members[i]);
        is_made =
            c->objects[i].index || bench_fail(error, "%s", goral_scene_error(c->scene)->message);
    }
    goral_model_release(model);
    return is_made;
}

static void disperse(cast *c) {
    goral_scene_destroy(c->scene);
    free(c->objects);
    free(c->members);
}

static void frame(void *data) {
    cast *c = data;
    goral_scene_step(c->scene, NULL);
    c->steps++;
}

static bool check(const cast *c, const troupe *t, goral_error *error) {
    for (uint32_t i = 0; i < c->count; i++) {
        troupe_member member = c->members[i];
        for (int k = 0; k < TROUPE_CLIPS; k++)
            member.seconds[k] = (float)fmod(
                member.seconds[k] + (double)c->steps / TROUPE_FRAME_RATE, TROUPE_SECONDS);
        goral_mat4 matrices[TROUPE_JOINTS];
        for (int32_t joint = 0; joint < TROUPE_JOINTS; joint++)
            matrices[joint] = goral_object_joint_matrix(c->scene, c->objects[i], joint);
        if (!troupe_check(t, &member, matrices, error))
            return false;
    }
    return true;
}

static bool measure(cast *alone, cast *shared, cast *scalar, const troupe *t, bench_result *result,
                    goral_error *error) {
    bench_side sides[] = {{.work = frame, .data = alone}, {.work = frame, .data = scalar}};
    bench_compare(sides, 2, FRAMES);
    double gain = bench_gain(&sides[0], &(bench_side){.work = frame, .data = shared}, FRAMES);
    *result = (bench_result){
        .ms = sides[0].ms,
        .bytes_each = (double)alone->bytes / alone->count,
        .peers = {{"scalar", sides[1].ms}},
        .details = {{"gain_on_two_threads", gain}},
    };
    return check(alone, t, error) && check(shared, t, error) && check(scalar, t, error);
}

bool bench_characters_scene(int scale, bench_result *result, goral_error *error) {
    troupe *t = malloc(sizeof *t);
    if (!t)
        return bench_fail(error, "out of memory");
    goral_thread_pool *pool =
        goral_thread_pool_create(&(goral_thread_pool_desc){.threads = 2}, error);
    cast alone = {.count = (uint32_t)scale * TROUPE_MEMBERS}, shared = alone, scalar = alone;
    bool is_right = pool && gather(&alone, t, (goral_jobs){0}, error) &&
                    gather(&shared, t, goral_thread_pool_jobs(pool), error);
    const char *usual = troupe_use_simd("scalar");
    is_right = is_right && gather(&scalar, t, (goral_jobs){0}, error);
    troupe_use_simd(usual);
    is_right = is_right && measure(&alone, &shared, &scalar, t, result, error);
    disperse(&alone);
    disperse(&shared);
    disperse(&scalar);
    goral_thread_pool_destroy(pool);
    free(t);
    return is_right;
}
