// Remakes a clip for another humanoid: samples it, mimics each pose, and then mends the footing.
#include "character/footing.h"
#include "character/measures.h"
#include "character/trunk.h"

#include <string.h>

enum {
    KEYS_A_SECOND = 60,
    MOST_SECONDS = 1200,
    GROUND_PROBES = 32,
};

static const float UNCHANGED = 2e-6f; // in a rotation's parts, and in a position over its size
// Wider than a clip's own, since keys that hold a root at rest would say that it does not travel.
static const float AT_REST = 4e-5f;
static const float SAME_POSE = 2e-3f; // in a rotation's parts, at the two ends of a loop

// One joint's position or rotation, in each frame.
typedef struct track {
    int32_t joint;
    goral_channel_path path;
    float *values;
} track;

typedef struct job {
    const goral_clip *clip;
    gr_mimic mimic;
    goral_pose *pose;
    float *times;
    gr_footing *footing;
    int32_t frame_count;
    track *tracks;
    int32_t track_count;
} job;

static size_t width_of(goral_channel_path path) {
    return path == GORAL_CHANNEL_ROTATION ? 4 : 3;
}

static void *part_of(goral_transform *transform, goral_channel_path path) {
    return path == GORAL_CHANNEL_ROTATION ? (void *)&transform->rotation : &transform->position;
}

static bool add_track(job *j, int32_t joint, goral_channel_path path, gr_arena *arena) {
    float *values = gr_arena_new(arena, float, (size_t)j->frame_count *width_of(path));
    j->tracks[j->track_count++] = (track){joint, path, values};
    return values != NULL;
}

static bool prepare(job *j, gr_arena *arena) {
    const goral_humanoid *to = j->mimic.to;
    float duration = goral_clip_get_info(j->clip).duration;
    // A hair less, so that rounding does not add a frame and take the others off the source's keys.
    int32_t steps = (int32_t)ceilf(duration * KEYS_A_SECOND * 0.9999f);
    j->frame_count = steps + 1;
    j->times = gr_arena_new(arena, float, (size_t)j->frame_count);
    j->footing = gr_arena_new(arena, gr_footing, (size_t)j->frame_count);
    j->tracks = gr_arena_new(arena, track, 2 * (size_t)to->tree.count);
    void *pose = gr_arena_allocate(arena, 1, gr_pose_size(j->mimic.from->info.skeleton));
    if (!j->times || !j->footing || !j->tracks || !pose)
        return false;
    j->pose = gr_pose_place(pose, j->mimic.from->info.skeleton);
    for (int32_t i = 1; i <= steps; i++)
        j->times[i] = (float)((double)duration * i / steps);
    for (int32_t joint = 0; joint < to->tree.count; joint++) {
        bool turns =
            j->mimic.links[joint].is_driven || gr_carries_a_role(&to->tree, to->joints, joint);
        bool moves = gr_is_within(&to->tree, to->joints[GORAL_ROLE_HIPS], joint);
        for (int side = 0; side < 2; side++)
            moves |= to->legs[side].has_foot_apart && joint == gr_leg_joints(to, side)[2];
        if ((turns && !add_track(j, joint, GORAL_CHANNEL_ROTATION, arena)) ||
            (moves && !add_track(j, joint, GORAL_CHANNEL_POSITION, arena)))
            return false;
    }
    return true;
}

static void sample(job *j, float time) {
    goral_pose_sample(j->pose, j->clip, time);
    gr_figure_set_pose(&j->mimic.source, j->pose);
}

// Motion capture rests with its hips at the origin, and plays on a ground that is there.
static void find_source_ground(job *j) {
    gr_mimic *m = &j->mimic;
    goral_vec3 up = m->from->info.up;
    float ground = goral_vec3_dot(m->source_origin, up), lowest = FLT_MAX;
    goral_vec3 hips = gr_figure_at(&m->from->stand, m->from->joints[GORAL_ROLE_HIPS]);
    if (fabsf(goral_vec3_dot(hips, up)) > fabsf(ground))
        return;
    for (int32_t i = 0; i < GROUND_PROBES; i++) {
        sample(j, j->times[i * j->frame_count / GROUND_PROBES]);
        for (int side = 0; side < 2; side++)
            lowest = GR_MIN(lowest, gr_sole_height(m->from, &m->source, side));
    }
    if (fabsf(lowest) < fabsf(lowest - ground))
        m->source_origin = v_across(m->source_origin, up);
}

static void find_source_root(job *j) {
    const goral_humanoid *from = j->mimic.from;
    for (int32_t joint = from->root; joint >= 0; joint = from->tree.parents[joint])
        if (gr_clip_moves(j->clip, joint, GORAL_CHANNEL_POSITION))
            j->mimic.source_root = from->root;
}

static void exchange(job *j, int32_t frame, bool stores) {
    for (track *t = j->tracks; t < j->tracks + j->track_count; t++) {
        size_t width = width_of(t->path);
        void *key = t->values + (size_t)frame * width;
        void *live = part_of(&j->mimic.target.local[t->joint], t->path);
        memcpy(stores ? key : live, stores ? live : key, width * sizeof(float));
    }
}

static bool are_near(const float *a, const float *b, goral_channel_path path, float tolerance) {
    float apart = 0, opposed = 0, size = 0;
    for (size_t i = 0; i < width_of(path); i++) {
        apart += gr_squared(a[i] - b[i]);
        opposed += gr_squared(a[i] + b[i]);
        size += gr_squared(a[i]);
    }
    return (path == GORAL_CHANNEL_ROTATION ? GR_MIN(apart, opposed) : apart) <=
           gr_squared(tolerance) * size;
}

static bool is_loop(const job *j) {
    for (const track *t = j->tracks; t < j->tracks + j->track_count; t++)
        if (t->path == GORAL_CHANNEL_ROTATION &&
            !are_near(t->values, t->values + 4 * (size_t)(j->frame_count - 1), t->path, SAME_POSE))
            return false;
    const gr_footing *first = j->footing, *last = first + j->frame_count - 1;
    return fabsf(first->feet[0].height - last->feet[0].height) <
           SAME_POSE * j->mimic.to->info.leg_length;
}

static void perform(job *j) {
    gr_mimic *m = &j->mimic;
    find_source_ground(j);
    find_source_root(j);
    for (int32_t frame = 0; frame < j->frame_count; frame++) {
        sample(j, j->times[frame]);
        gr_mimic_pose(m);
        j->footing[frame] = gr_footing_measure(m);
        exchange(j, frame, true);
    }
    gr_footing_settle(j->footing, j->frame_count, j->times[j->frame_count > 1], is_loop(j), m->to);
    for (int32_t frame = 0; frame < j->frame_count; frame++) {
        exchange(j, frame, false);
        gr_figure_place_all(&m->target);
        gr_footing_apply(&j->footing[frame], m->from, m->to, &m->target);
        exchange(j, frame, true);
    }
}

// A track that does not change has one key, or none if it is at rest.
static int32_t keys_needed(const job *j, const track *t) {
    for (int32_t frame = 1; frame < j->frame_count; frame++)
        if (!are_near(t->values, t->values + (size_t)frame * width_of(t->path), t->path, UNCHANGED))
            return j->frame_count;
    // Keys that hold the root at rest tell an animator that the clip stays in place.
    int32_t source_root = j->mimic.from->root;
    if (t->joint == j->mimic.to->root && source_root >= 0 &&
        gr_clip_keys_joint(j->clip, source_root))
        return 1;
    goral_transform rest = goral_pose_joint(j->mimic.to->info.skeleton->rest, t->joint);
    float at_rest[4] = {0};
    memcpy(at_rest, part_of(&rest, t->path), width_of(t->path) * sizeof(float));
    return !are_near(t->values, at_rest, t->path,
                     t->path == GORAL_CHANNEL_POSITION ? AT_REST : UNCHANGED);
}

static goral_clip *remake(job *j, const goral_humanoid *from, const goral_humanoid *to,
                          gr_arena *arena, goral_error *error) {
    goral_channel *channels = gr_arena_new(arena, goral_channel, 2 * (size_t)to->tree.count);
    if (!channels || !gr_mimic_init(&j->mimic, from, to, arena) || !prepare(j, arena)) {
        gr_out_of_memory(error);
        return NULL;
    }
    perform(j);
    goral_clip_info info = goral_clip_get_info(j->clip);
    goral_clip_desc desc = {.name = info.name,
                            .channels = channels,
                            .duration = info.duration,
                            .events = info.events,
                            .event_count = info.event_count};
    for (const track *t = j->tracks; t < j->tracks + j->track_count; t++) {
        int32_t keys = keys_needed(j, t);
        if (keys)
            channels[desc.channel_count++] = (goral_channel){
                t->joint, t->path, GORAL_INTERPOLATE_LINEAR, j->times, keys, t->values};
    }
    return goral_clip_create(to->info.skeleton, &desc, error);
}

static bool check(const goral_clip *clip, const goral_humanoid *from, const goral_humanoid *to,
                  goral_error *error) {
    if (!clip || !from || !to)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "%s is null",
                       !clip   ? "clip"
                       : !from ? "from"
                               : "to");
    goral_clip_info info = goral_clip_get_info(clip);
    if (info.skeleton != from->info.skeleton)
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "clip \"%s\" is not of the skeleton that it is retargeted from", info.name);
    return info.duration <= MOST_SECONDS ||
           gr_fail(error, GORAL_ERROR_LIMIT, "clip \"%s\" is too long to retarget: over %d seconds",
                   info.name, MOST_SECONDS);
}

goral_clip *goral_clip_retarget(const goral_clip *clip, const goral_humanoid *from,
                                const goral_humanoid *to, goral_error *error) {
    if (!check(clip, from, to, error))
        return NULL;
    if (from->info.skeleton == to->info.skeleton &&
        memcmp(from->joints, to->joints, sizeof from->joints) == 0)
        return goral_clip_retain(clip);
    gr_arena arena = {.allocator = to->shared.allocator};
    job j = {.clip = clip};
    goral_clip *made = remake(&j, from, to, &arena, error);
    gr_arena_free(&arena);
    return made;
}
