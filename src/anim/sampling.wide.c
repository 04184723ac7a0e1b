// Samples a clip's groups, as appendix C of the glTF 2.0 specification says.
//
// A group's rows are narrower than a pose's, but are loaded whole: the lanes that it lacks get
// their neighbours' numbers, and are dropped.
#include "anim/clip.h"
#include "anim/kernels.h"
#include "anim/rotations.h"

enum {
    LANES = GR_POSE_LANES,
    ALL_LANES = (1 << LANES) - 1,
};

// Where a time falls on a timeline.
typedef struct place {
    uint32_t timeline;
    size_t key, next; // the same, outside its keys
    float share;      // of the way from one to the other
    float seconds;    // between them
} place;

// The last key that is not after a time within them. Evenly spaced keys need no search.
GR_WIDE_INLINE size_t key_before(const gr_clip_timeline *timeline, const float *times,
                                 float seconds) {
    size_t last = timeline->last_key;
    float guess = (seconds - times[0]) * timeline->rate;
    size_t key = guess < (float)(int32_t)(last - 1) ? (size_t)(int32_t)guess : last - 1;
    if (times[key] <= seconds && seconds < times[key + 1])
        return key;
    key = 0;
    for (size_t count = last; count > 1; count -= count / 2)
        key += times[key + count / 2] <= seconds ? count / 2 : 0;
    return key;
}

GR_WIDE_INLINE place locate(const goral_clip *clip, uint32_t index, float seconds) {
    const gr_clip_timeline *timeline = &clip->timelines[index];
    const float *times = clip->floats + timeline->first;
    if (seconds < times[0])
        return (place){.timeline = index};
    if (seconds >= times[timeline->last_key])
        return (place){index, .key = timeline->last_key, .next = timeline->last_key};
    size_t key = key_before(timeline, times, seconds);
    float apart = times[key + 1] - times[key];
    return (place){index, key, key + 1, (seconds - times[key]) / apart, apart};
}

// Bit 0 of `lanes` is the first at `to`.
GR_WIDE_INLINE void put(float *to, uint32_t lanes, gr_wide value) {
    gr_wide_store(to, gr_wide_select(gr_mask_from_bits(lanes), value, gr_wide_load(to)));
}

GR_WIDE_INLINE gr_wide4 load_shorts(const int16_t *first, size_t span) {
    return (gr_wide4){gr_wide_load_shorts(first), gr_wide_load_shorts(first + span),
                      gr_wide_load_shorts(first + 2 * span), gr_wide_load_shorts(first + 3 * span)};
}

GR_WIDE_INLINE gr_wide4 turns_at(const int16_t *keys, size_t span, const place *at, float share) {
    gr_wide4 a = load_shorts(keys + at->key * 4 * span, span);
    gr_wide4 b = load_shorts(keys + at->next * 4 * span, span);
    gr_wide cosine = gr_turns_dot(a, b) * (1 / (GR_CLIP_UNIT * GR_CLIP_UNIT));
    return gr_turns_slerp(a, b, cosine, gr_wide_splat(share));
}

static void put_curves(const gr_clip_group *group, const float *keys, place at, float *to,
                       uint32_t lanes) {
    size_t value = (size_t)group->height * group->span;
    const float *a = keys + (3 * at.key + 1) * value, *b = keys + (3 * at.next + 1) * value;
    float t = at.share, u = 1 - t, eased = t * t * (3 - 2 * t), bulge = at.seconds * t * u;
    gr_wide rows[4] = {0};
    for (size_t i = 0; i < group->height; i++, a += group->span, b += group->span)
        rows[i] = gr_wide_load(a) + (gr_wide_load(b) - gr_wide_load(a)) * eased +
                  (gr_wide_load(a + value) * u - gr_wide_load(b - value) * t) * bulge;
    if (group->height == 4) {
        gr_wide4 q = {rows[0], rows[1], rows[2], rows[3]};
        gr_wide square = gr_turns_dot(q, q);
        q = gr_turns_select(GR_MASK(square >= FLT_MIN) & GR_MASK(square <= FLT_MAX),
                            gr_turns_normalize(q), gr_turns_identity());
        memcpy(rows, &q, sizeof q);
    }
    for (size_t i = 0; i < group->height; i++)
        put(to + i * LANES, lanes, rows[i]);
}

// The lanes from `lane` on, as many as the path has. `to` is where that lane goes.
GR_WIDE_INLINE void sample_lanes(const goral_clip *clip, const gr_clip_group *group,
                                 const place *at, size_t lane, float *to) {
    size_t first = group->first + lane - group->first_lane, span = group->span;
    uint32_t lanes = (uint32_t)group->lanes >> lane;
    float share = group->is_stepped ? 0 : at->share;
    if (group->format == GR_GROUP_TURNS) {
        gr_wide4 q = turns_at(clip->shorts + first, span, at, share);
        if (group->lanes != ALL_LANES)
            q = gr_turns_select(gr_mask_from_bits(lanes), q, gr_turns_load(to));
        gr_turns_store(to, q);
    } else if (group->format == GR_GROUP_FLOATS) {
        const float *a = clip->floats + first + at->key * group->height * span;
        const float *b = clip->floats + first + at->next * group->height * span;
        for (size_t i = 0; i < group->height; i++, a += span, b += span)
            put(to + i * LANES, lanes,
                gr_wide_load(a) + (gr_wide_load(b) - gr_wide_load(a)) * share);
    } else if (group->format == GR_GROUP_CONSTANT) {
        for (size_t i = 0; i < group->height; i++)
            put(to + i * LANES, lanes, gr_wide_load(clip->floats + first + i * span));
    } else {
        put_curves(group, clip->floats + first, *at, to, lanes);
    }
}

// Groups in a row mostly share a timeline.
GR_WIDE_INLINE void follow(const goral_clip *clip, const gr_clip_group *group, float seconds,
                           place *at) {
    if (group->format != GR_GROUP_CONSTANT && group->timeline != at->timeline)
        *at = locate(clip, group->timeline, seconds);
}

static void sample_pose(goral_pose *pose, const goral_clip *clip, float seconds) {
    float *numbers = (float *)pose->blocks;
    memcpy(numbers, pose->skeleton->rest->blocks,
           gr_pose_row_count(pose->skeleton) * LANES * sizeof *numbers);
    place at = {.timeline = UINT32_MAX};
    for (const gr_clip_group *group = clip->groups, *end = group + clip->group_count; group < end;
         group++) {
        follow(clip, group, seconds, &at);
        GR_UNROLL
        for (size_t lane = 0; lane < LANES; lane += GR_WIDTH)
            if (GR_WIDTH == LANES || (group->lanes >> lane & ((1u << GR_WIDTH) - 1)))
                sample_lanes(clip, group, &at, lane, numbers + (size_t)group->row * LANES + lane);
    }
}

static void sample_joint(gr_pose_block *block, const goral_clip *clip, int32_t joint,
                         float seconds) {
    uint32_t top = (uint32_t)joint / LANES * GR_POSE_BLOCK_ROWS, own = (uint32_t)joint % LANES;
    size_t lane = own - own % GR_WIDTH;
    place at = {.timeline = UINT32_MAX};
    const gr_clip_group *end = clip->groups + clip->group_count;
    for (const gr_clip_group *group = gr_clip_seek_row(clip, top);
         group < end && group->row < top + GR_POSE_BLOCK_ROWS; group++)
        if (group->lanes >> own & 1) {
            follow(clip, group, seconds, &at);
            sample_lanes(clip, group, &at, lane,
                         (float *)block + (size_t)(group->row - top) * LANES + lane);
        }
}

const gr_sampling_kernels GR_WIDE_NAME(gr_sampling) = {sample_pose, sample_joint};
