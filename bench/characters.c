// The characters workloads: sample two clips, blend, and make model matrices, beside the same on
// the scalar path.
#include "troupe.h"

#include <stdlib.h>
#include <string.h>

enum {
    FRAMES = 10, // in a run
    ROW = 25,    // characters in one task
    CACHE_LINE = 64
};

typedef struct character {
    troupe_member member;
    goral_pose *pose;
} character;

typedef struct crowd {
    bool at_random;
    goral_jobs jobs;
    uint32_t count;
    goral_clip *clips[TROUPE_CLIPS];
    character *characters;
    goral_pose **spares; // one for each task, to hold the second clip's pose
    goral_mat4 *matrices;
    size_t bytes;
} crowd;

static void pose_row(uint32_t row, void *data) {
    const crowd *c = data;
    goral_pose *spare = c->spares[row];
    for (size_t i = (size_t)row * ROW, end = i + ROW; i < end; i++) {
        troupe_member *member = &c->characters[i].member;
        goral_pose *pose = c->characters[i].pose;
        troupe_advance(member, c->at_random);
        goral_pose_sample(pose, c->clips[0], member->seconds[0]);
        goral_pose_sample(spare, c->clips[1], member->seconds[1]);
        goral_pose_blend(pose, pose, spare, member->weight, NULL);
        goral_pose_to_model(pose, c->matrices + i * TROUPE_JOINTS, TROUPE_JOINTS);
    }
}

static void frame(void *data) {
    const crowd *c = data;
    for (uint32_t row = 0; row < c->count / ROW; row++)
        pose_row(row, data);
}

static void shared_frame(void *data) {
    const crowd *c = data;
    c->jobs.run(&(goral_job){pose_row, data, c->count / ROW}, c->jobs.context);
}

static goral_skeleton *make_scalar_skeleton(const goral_skeleton_desc *desc, goral_error *error) {
    const char *usual = troupe_use_simd("scalar");
    goral_skeleton *skeleton = goral_skeleton_create(desc, error);
    troupe_use_simd(usual);
    return skeleton;
}

static bool fill(crowd *c, troupe *t, const goral_skeleton *skeleton, goral_error *error) {
    size_t matrix_bytes = (size_t)c->count * TROUPE_JOINTS * sizeof *c->matrices;
    c->characters = calloc(c->count, sizeof *c->characters);
    c->spares = calloc(c->count / ROW, sizeof(goral_pose *));
    c->matrices = aligned_alloc(CACHE_LINE, matrix_bytes);
    if (!c->characters || !c->spares || !c->matrices)
        return bench_fail(error, "out of memory");
    memset(c->matrices, 0, matrix_bytes);
    c->bytes += matrix_bytes + c->count * sizeof *c->characters;
    for (int i = 0; i < TROUPE_CLIPS; i++) {
        goral_clip_desc desc = {.channels = t->clips[i].channels, .channel_count = TROUPE_CHANNELS};
        if (!(c->clips[i] = goral_clip_create(skeleton, &desc, error)))
            return false;
    }
    goral_allocator counted = bench_counting_allocator(&c->bytes);
    for (uint32_t i = 0; i < c->count; i++) {
        c->characters[i] = (character){
            troupe_next_member(t), goral_pose_create(skeleton, &(goral_pose_desc){counted}, error)};
        if (!c->spares[i / ROW])
            c->spares[i / ROW] = goral_pose_create(skeleton, &(goral_pose_desc){counted}, error);
        if (!c->characters[i].pose || !c->spares[i / ROW])
            return false;
    }
    return true;
}

static bool gather(crowd *c, troupe *t, bool is_scalar, goral_error *error) {
    troupe_make(t);
    goral_skeleton_desc desc = {t->joints, TROUPE_JOINTS, bench_counting_allocator(&c->bytes)};
    goral_skeleton *skeleton =
        is_scalar ? make_scalar_skeleton(&desc, error) : goral_skeleton_create(&desc, error);
    bool is_made = skeleton && fill(c, t, skeleton, error);
    goral_skeleton_release(skeleton);
    return is_made;
}

static void disperse(crowd *c) {
    for (uint32_t i = 0; c->characters && i < c->count; i++)
        goral_pose_destroy(c->characters[i].pose);
    for (uint32_t i = 0; c->spares && i < c->count / ROW; i++)
        goral_pose_destroy(c->spares[i]);
    for (int i = 0; i < TROUPE_CLIPS; i++)
        goral_clip_release(c->clips[i]);
    free(c->characters);
    free(c->spares);
    free(c->matrices);
}

static bool check(const crowd *c, const troupe *t, goral_error *error) {
    for (size_t i = 0; i < c->count; i++)
        if (!troupe_check(t, &c->characters[i].member, c->matrices + i * TROUPE_JOINTS, error))
            return false;
    return true;
}

static bool measure(crowd *ours, crowd *scalar, const troupe *t, bench_result *result,
                    goral_error *error) {
    bench_side sides[] = {{.work = frame, .data = ours}, {.work = frame, .data = scalar}};
    bench_compare(sides, 2, FRAMES);
    if (!check(ours, t, error) || !check(scalar, t, error))
        return false;
    bench_side shared = {.work = shared_frame, .data = ours};
    *result = (bench_result){
        .ms = sides[0].ms,
        .bytes_each = (double)ours->bytes / ours->count,
        .peers = {{"scalar", sides[1].ms}},
        .details = {{"clip_bytes", (double)goral_clip_get_info(ours->clips[0]).bytes},
                    {"gain_on_two_threads", bench_gain(&sides[0], &shared, FRAMES)}},
    };
    return check(ours, t, error);
}

static bool run(int scale, bool at_random, bench_result *result, goral_error *error) {
    troupe *t = malloc(sizeof *t);
    if (!t)
        return bench_fail(error, "out of memory");
    goral_thread_pool *pool =
        goral_thread_pool_create(&(goral_thread_pool_desc){.threads = 2}, error);
    crowd ours = {at_random, goral_thread_pool_jobs(pool),
                  .count = (uint32_t)scale * TROUPE_MEMBERS};
    crowd scalar = ours;
    bool is_right = pool && gather(&ours, t, false, error) && gather(&scalar, t, true, error) &&
                    measure(&ours, &scalar, t, result, error);
    disperse(&ours);
    disperse(&scalar);
    goral_thread_pool_destroy(pool);
    free(t);
    return is_right;
}

bool bench_characters(int scale, bench_result *result, goral_error *error) {
    return run(scale, false, result, error);
}

bool bench_characters_random(int scale, bench_result *result, goral_error *error) {
    return run(scale, true, result, error);
}
