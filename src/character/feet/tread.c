// A foot is planted while it is low, and goes over the ground more slowly than the body does.
#include "character/feet/tread.h"

#include "base/numbers.h"
#include "base/sort.h"
#include "character/body/reach.h"

#include <goral/character/feet.h>

enum {
    RATE = 60, // looks at a clip, a second
    MOST_LOOKS = 20 * 60 * RATE,
};

#define GRAZING 0.008f // legs above the floor, within which a foot that rises is only rolling

// Each pair is for taking hold, and for keeping it.
static const float LOW[] = {0.035f, 0.055f};   // legs
static const float LIFTING[] = {0.05f, 0.25f}; // legs a second
static const float STILL[] = {0.15f, 0.3f};    // legs a second
static const float LAGGING[] = {0.7f, 0.9f};   // of the body's speed

gr_tread gr_tread_read(const goral_humanoid *h, const goral_pose *pose, int side) {
    goral_role foot = gr_sided(GORAL_ROLE_LEFT_FOOT, side);
    goral_quat axes = h->physique.axes;
    goral_vec3 ankle = gr_pose_point(pose, h->joints[foot], (goral_vec3){0}, -1);
    ankle = v_step(ankle, h->info.up, -v_dot(h->origin, h->info.up));
    return (gr_tread){
        v_scale(q_unrotate(axes, ankle), 1 / h->info.leg_length),
        q_seen(axes, gr_role_turn(h, pose, foot)),
        q_seen(axes, gr_role_turn(h, pose, h->joints[foot + 1] >= 0 ? foot + 1 : foot)),
        q_seen(axes, gr_role_turn(h, pose, foot - 1))};
}

gr_tread_motion gr_tread_motion_of(const gr_sole *sole, const gr_tread *now, const gr_tread *before,
                                   float seconds) {
    int32_t lowest = 0;
    goral_vec3 at = {.y = FLT_MAX};
    for (int32_t i = 0; i < sole->pad_count; i++) {
        goral_vec3 pad = gr_tread_pad(sole, now, i);
        lowest = pad.y < at.y ? i : lowest;
        at = pad.y < at.y ? pad : at;
    }
    goral_vec3 velocity = v_scale(v_sub(at, gr_tread_pad(sole, before, lowest)), 1 / seconds);
    return (gr_tread_motion){at.y, v_level(velocity), velocity.y};
}

bool gr_tread_grips(gr_tread_motion motion, goral_vec3 travel, bool gripped) {
    // One that is pushed back too fast is still not being swung.
    goral_vec3 slip = v_add(motion.velocity, travel), way = v_unit(travel);
    float backward = GR_MAX(-v_dot(slip, way), 0);
    slip = v_step(slip, way, GR_MIN(backward, 3 * v_length(travel)));
    bool is_lifted = motion.height > GRAZING && motion.rising > LIFTING[gripped];
    return motion.height < LOW[gripped] && !is_lifted &&
           v_length(slip) < STILL[gripped] + LAGGING[gripped] * v_length(travel);
}

// ---- A clip's contacts

typedef struct film {
    gr_tread_motion (*motions)[2]; // over each interval
    uint32_t *order;
    uint32_t count;
    float interval;
} film;

static void watch(film *f, const goral_clip *clip, const goral_humanoid *h, goral_pose *pose) {
    gr_tread before[2] = {0};
    for (uint32_t i = 0; i <= f->count; i++) {
        goral_pose_sample(pose, clip, (float)i * f->interval);
        for (int side = 0; side < 2; side++) {
            gr_tread now = gr_tread_read(h, pose, side);
            if (i)
                f->motions[i - 1][side] =
                    gr_tread_motion_of(&h->physique.soles[side], &now, &before[side], f->interval);
            before[side] = now;
        }
    }
}

static const gr_tread_motion *lower_foot(const film *f, uint32_t i) {
    return &f->motions[i][f->motions[i][1].height < f->motions[i][0].height];
}

static bool is_further_left(const void *f, uint32_t a, uint32_t b) {
    return lower_foot(f, a)->velocity.x < lower_foot(f, b)->velocity.x;
}

static bool is_further_ahead(const void *f, uint32_t a, uint32_t b) {
    return lower_foot(f, a)->velocity.z < lower_foot(f, b)->velocity.z;
}

// The ground goes by as the lower foot mostly does.
static goral_vec3 travel_of(const film *f) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < f->count; i++)
        if (lower_foot(f, i)->height < LOW[0])
            f->order[count++] = i;
    if (!count)
        return (goral_vec3){0};
    gr_sort_indices(f->order, count, is_further_left, f);
    float x = lower_foot(f, f->order[count / 2])->velocity.x;
    gr_sort_indices(f->order, count, is_further_ahead, f);
    return (goral_vec3){-x, 0, -lower_foot(f, f->order[count / 2])->velocity.z};
}

// A contact that holds at both ends of the clip is one that runs over the end.
static int32_t list_contacts(const film *f, int side, goral_vec3 travel, goral_vec3 pace,
                             goral_foot_contact *contacts, int32_t capacity) {
    int32_t count = 0;
    float begin = 0, first_end = -1;
    bool gripped = false;
    for (uint32_t i = 0; i < 2 * f->count; i++) { // the first lap only says how the second starts
        gr_tread_motion motion = f->motions[i % f->count][side];
        motion.velocity = v_sub(motion.velocity, pace);
        bool grips = gr_tread_grips(motion, v_add(travel, pace), gripped);
        float time = (float)(i % f->count) * f->interval;
        if (i == f->count && grips && gripped)
            first_end = 0;
        if (grips && !gripped)
            begin = time;
        if (i > f->count && gripped && !grips && first_end == 0)
            first_end = time;
        else if (i > f->count && gripped && !grips && count++ < capacity)
            contacts[count - 1] = (goral_foot_contact){side, begin, time};
        gripped = grips;
    }
    if (gripped && count++ < capacity)
        contacts[count - 1] =
            (goral_foot_contact){side, first_end == 0 ? 0 : begin,
                                 first_end > 0 ? first_end : (float)f->count * f->interval};
    return count;
}

// That of the hips through the model's space, from the clip's start to its end.
static goral_vec3 root_pace(const goral_clip *clip, const goral_humanoid *h, goral_pose *pose,
                            float duration) {
    goral_pose_sample(pose, clip, 0);
    goral_vec3 start = gr_role_at(h, pose, GORAL_ROLE_HIPS);
    goral_pose_sample(pose, clip, duration);
    goral_vec3 way =
        q_unrotate(h->physique.axes, v_sub(gr_role_at(h, pose, GORAL_ROLE_HIPS), start));
    return v_scale(v_level(way), 1 / (duration * h->info.leg_length));
}

bool goral_clip_find_contacts(const goral_clip *clip, const goral_humanoid *h,
                              goral_foot_contact *contacts, int32_t capacity, goral_clip_gait *gait,
                              goral_error *error) {
    goral_clip_info info = goral_clip_get_info(clip);
    if (!h || !gait || info.skeleton != h->info.skeleton)
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "it needs a humanoid, a clip of that skeleton, and a gait to fill in");
    if (info.duration * RATE > MOST_LOOKS)
        return gr_fail(error, GORAL_ERROR_LIMIT, "the clip is longer than 20 minutes");
    gr_arena arena = {.allocator = h->arena.allocator};
    float duration = GR_MAX(info.duration, 1.0f / RATE);
    film f = {.count = (uint32_t)(duration * RATE + 0.5f)};
    f.interval = duration / (float)f.count;
    f.motions = gr_arena_allocate(&arena, f.count, sizeof *f.motions);
    f.order = gr_arena_new(&arena, uint32_t, f.count);
    void *memory = gr_arena_allocate(&arena, 1, gr_pose_size(info.skeleton));
    bool has_room = f.motions && f.order && memory;
    if (has_room) {
        goral_pose *pose = gr_pose_place(memory, info.skeleton);
        watch(&f, clip, h, pose);
        goral_vec3 travel = travel_of(&f), pace = root_pace(clip, h, pose, duration);
        *gait =
            (goral_clip_gait){0, q_rotate(h->physique.axes, v_scale(travel, h->info.leg_length))};
        for (int side = 0; side < 2; side++) {
            int32_t room = contacts ? GR_MAX(capacity - gait->contact_count, 0) : 0;
            gait->contact_count += list_contacts(
                &f, side, travel, pace, room ? contacts + gait->contact_count : NULL, room);
        }
    }
    gr_arena_free(&arena);
    return has_room || gr_out_of_memory(error);
}
