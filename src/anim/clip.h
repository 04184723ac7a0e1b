// How a clip is stored.
//
// A track is the keys of one joint's position, rotation or scale, or of one morph's weight. Tracks
// that lie side by side in a pose are kept as a group with one timeline, so that a search and two
// loads serve up to eight of them.
#ifndef GR_ANIM_CLIP_H
#define GR_ANIM_CLIP_H

#include "anim/pose.h"

// The length of a rotation that is stored as four int16_t.
#define GR_CLIP_UNIT 32767.0f

// What a track moves: the number of its first float in a pose. The others lie in the rows below.
typedef uint32_t gr_slot;

static inline gr_slot gr_slot_of(int32_t joint, goral_channel_path path) {
    size_t offset = path == GORAL_CHANNEL_POSITION   ? offsetof(gr_pose_block, position)
                    : path == GORAL_CHANNEL_ROTATION ? offsetof(gr_pose_block, rotation)
                                                     : offsetof(gr_pose_block, scale);
    offset += (size_t)joint / GR_POSE_LANES * sizeof(gr_pose_block);
    return (gr_slot)(offset / sizeof(float)) + (gr_slot)joint % GR_POSE_LANES;
}

static inline gr_slot gr_slot_of_weight(const goral_skeleton *skeleton, int32_t joint,
                                        int32_t morph) {
    return (gr_slot)(skeleton->block_count * GR_POSE_BLOCK_ROWS * GR_POSE_LANES +
                     skeleton->first_weight[joint] + morph);
}

typedef struct gr_clip_timeline {
    uint32_t first;    // its first time, among the clip's floats
    uint32_t last_key; // where two keys have one time, the later holds from then on
    float rate;        // keys a second, on average
} gr_clip_timeline;

typedef enum gr_group_format {
    GR_GROUP_CONSTANT, // one key of floats, and no timeline
    GR_GROUP_FLOATS,
    GR_GROUP_TURNS,  // rotations as int16_t, each with the sign that leads the short way from the
                     // last
    GR_GROUP_CURVES, // floats: the tangent in, the value, and the tangent out
} gr_group_format;

// A value is `height` rows, each with a number for the `span` lanes from `first_lane` on.
typedef struct gr_clip_group {
    uint32_t row;   // the first that it writes in a pose
    uint32_t first; // its first number, among the clip's floats or shorts
    uint32_t timeline;
    uint8_t format; // a gr_group_format
    uint8_t height; // 4 is a rotation
    uint8_t first_lane, span;
    uint8_t lanes; // a bit for each that has a track
    bool is_stepped;
} gr_clip_group;

// One block of memory. Whole rows are loaded, so its floats and shorts have a margin at each end.
struct goral_clip {
    gr_shared shared;
    goral_clip_info info;
    uint32_t group_count, resting_count;
    const gr_clip_group *groups; // in the order of their rows
    const gr_clip_timeline *timelines;
    const float *floats;
    const int16_t *shorts;
    const gr_slot *resting; // of tracks that only hold the rest pose; kept for goral_clip_transfer
};

static inline size_t gr_group_values_per_key(const gr_clip_group *group) {
    return group->format == GR_GROUP_CURVES ? 3 : 1;
}

// The first group whose row is that or later.
static inline const gr_clip_group *gr_clip_seek_row(const goral_clip *clip, uint32_t row) {
    const gr_clip_group *first = clip->groups;
    for (uint32_t count = clip->group_count; count;) {
        uint32_t half = count / 2;
        bool is_later = first[half].row < row;
        first += is_later ? half + 1 : 0;
        count = is_later ? count - half - 1 : half;
    }
    return first;
}

// The group with that track, or null.
static inline const gr_clip_group *gr_clip_find_group(const goral_clip *clip, gr_slot slot) {
    uint32_t row = slot / GR_POSE_LANES;
    const gr_clip_group *end = clip->groups + clip->group_count;
    for (const gr_clip_group *group = gr_clip_seek_row(clip, row); group < end && group->row == row;
         group++)
        if (group->lanes >> slot % GR_POSE_LANES & 1)
            return group;
    return NULL;
}

#endif
