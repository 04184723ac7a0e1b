// Moves a clip's tracks to another skeleton of the same rig, whose bones keep their own lengths.
#include "anim/packing.h"
#include "anim/pairing.h"
#include "base/roster.h"

#include <math.h>

// Bones whose lengths differ by less than this share are those of one build.
#define SAME_LENGTH 0.01f

// A position that stays within this share of its bone's length of rest is not really moved.
#define STILL 1e-3f

enum {
    LISTED_NAMES = 6 // of the clip's joints, in an error
};

typedef struct transfer {
    const goral_clip *clip;
    const goral_skeleton *from, *to;
    gr_arena *scratch;
    int32_t *partners;
    // It hangs from a keyed joint that is away from its parent, as a thigh does from the hips. Its
    // position is a length. That of the hips themselves is a place, which a rest pose may not hold.
    bool *is_bone;
    float size; // of `to`, against `from`
    bool is_same_build;
    gr_tracks tracks;
} transfer;

bool gr_clip_keys_joint(const goral_clip *clip, int32_t joint) {
    const goral_skeleton *skeleton = clip->info.skeleton;
    bool is = false;
    for (goral_channel_path path = 0; path < GORAL_CHANNEL_WEIGHTS; path++)
        is = is || gr_clip_has_track(clip, gr_slot_of(joint, path));
    for (int32_t morph = 0; morph < skeleton->joints[joint].weight_count; morph++)
        is = is || gr_clip_has_track(clip, gr_slot_of_weight(skeleton, joint, morph));
    return is;
}

static float length_of(const goral_skeleton *skeleton, int32_t joint) {
    return goral_vec3_length(skeleton->joints[joint].position);
}

static void compare_builds(transfer *t) {
    double from_total = 0, to_total = 0;
    t->is_same_build = true;
    for (int32_t i = 0; i < t->from->joint_count; i++) {
        int32_t joint = t->from->order[i], parent = t->from->parents[joint];
        t->is_bone[joint] =
            parent >= 0 && (t->is_bone[parent] || (length_of(t->from, parent) > 0 &&
                                                   gr_clip_keys_joint(t->clip, parent)));
        if (!t->is_bone[joint] || t->partners[joint] < 0)
            continue;
        float from = length_of(t->from, joint), to = length_of(t->to, t->partners[joint]);
        from_total += from;
        to_total += to;
        t->is_same_build &= fabsf(to - from) <= SAME_LENGTH * from + FLT_EPSILON;
    }
    bool has_ratio = !t->is_same_build && from_total > FLT_EPSILON && to_total > FLT_EPSILON;
    t->size = has_ratio ? (float)(to_total / from_total) : 1;
}

static bool leaves_rest(const gr_track *track, goral_vec3 rest) {
    float slack = STILL * goral_vec3_length(rest);
    size_t each = gr_track_values_per_key(track);
    const goral_vec3 *values = (const goral_vec3 *)track->values;
    for (size_t i = 0; i < track->key_count * each; i++)
        if (goral_vec3_distance(values[i], i % each == each / 2 ? rest : (goral_vec3){0}) > slack)
            return true;
    return false;
}

// It comes to move about the partner's rest position. False if that leaves nothing of it.
static bool refit_position(const transfer *t, int32_t joint, const gr_track *track) {
    if (t->is_same_build && !t->is_bone[joint])
        return true;
    goral_vec3 rest = t->from->joints[joint].position;
    if (!leaves_rest(track, rest))
        return false;
    goral_vec3 shift =
        goral_vec3_sub(t->to->joints[t->partners[joint]].position, goral_vec3_scale(rest, t->size));
    size_t each = gr_track_values_per_key(track);
    goral_vec3 *values = (goral_vec3 *)track->values;
    for (size_t i = 0; i < track->key_count * each; i++)
        values[i] = goral_vec3_add(goral_vec3_scale(values[i], t->size),
                                   i % each == each / 2 ? shift : (goral_vec3){0});
    return true;
}

static bool carry_joint(transfer *t, int32_t joint) {
    int32_t partner = t->partners[joint], morphs = t->from->joints[joint].weight_count;
    for (goral_channel_path path = 0; path < GORAL_CHANNEL_WEIGHTS; path++) {
        gr_slot slot = gr_slot_of(joint, path);
        gr_track *track = &t->tracks.items[t->tracks.count];
        if (!gr_track_from_clip(t->clip, slot, path == GORAL_CHANNEL_ROTATION ? 4 : 3, t->scratch,
                                track))
            return false;
        track->slot = gr_slot_of(partner, path);
        // A scale that stays at rest is the file's unit, and no part of the motion.
        t->tracks.count += track->key_count &&
                           (path != GORAL_CHANNEL_POSITION || refit_position(t, joint, track)) &&
                           (path != GORAL_CHANNEL_SCALE || gr_clip_find_group(t->clip, slot));
    }
    for (int32_t i = 0; morphs == t->to->joints[partner].weight_count && i < morphs; i++) {
        gr_track *track = &t->tracks.items[t->tracks.count];
        if (!gr_track_from_clip(t->clip, gr_slot_of_weight(t->from, joint, i), 1, t->scratch,
                                track))
            return false;
        track->slot = gr_slot_of_weight(t->to, partner, i);
        t->tracks.count += track->key_count > 0;
    }
    return true;
}

static bool check_partners(const transfer *t, goral_error *error) {
    int32_t keyed[LISTED_NAMES], count = 0;
    for (int32_t joint = 0; joint < t->from->joint_count; joint++) {
        if (!gr_clip_keys_joint(t->clip, joint))
            continue;
        if (t->partners[joint] >= 0)
            return true;
        if (count++ < LISTED_NAMES)
            keyed[count - 1] = joint;
    }
    if (!count)
        return true;
    goral_error list = {0};
    for (int32_t i = 0; i < GR_MIN(count, LISTED_NAMES); i++)
        gr_error_append(&list, "%s\"%.24s\"", i ? ", " : "", t->from->joints[keyed[i]].name);
    gr_roster_refuse(GR_ROSTER(t->to->joints, name, t->to->joint_count),
                     t->from->joints[keyed[0]].name, "joint", "the skeleton", error);
    gr_error_prefix(error, "none of the clip's joints (%s%s) has a partner", list.message,
                    count > LISTED_NAMES ? ", ..." : "");
    return false;
}

static bool carry(transfer *t, goral_error *error) {
    const goral_clip *clip = t->clip;
    // One is spare, to hold a track that proves to have no keys.
    size_t room = (size_t)clip->group_count * GR_POSE_LANES + clip->resting_count + 1;
    t->partners = gr_pair_joints(t->from, t->to, t->scratch);
    t->is_bone = gr_arena_new(t->scratch, bool, (size_t)t->from->joint_count);
    t->tracks.items = gr_arena_new(t->scratch, gr_track, room);
    if (!t->partners || !t->is_bone || !t->tracks.items)
        return gr_out_of_memory(error);
    if (!check_partners(t, error))
        return false;
    compare_builds(t);
    for (int32_t joint = 0; joint < t->from->joint_count; joint++)
        if (t->partners[joint] >= 0 && !carry_joint(t, joint))
            return gr_out_of_memory(error);
    return true;
}

goral_clip *goral_clip_transfer(const goral_clip *clip, const goral_skeleton *skeleton,
                                goral_error *error) {
    if (!clip || !skeleton) {
        gr_error_set(error, GORAL_ERROR_ARGUMENT, "a transfer needs a clip and a skeleton");
        return NULL;
    }
    if (clip->info.skeleton == skeleton)
        return goral_clip_retain(clip);
    gr_arena scratch = {.allocator = skeleton->shared.allocator};
    transfer t = {.clip = clip, .from = clip->info.skeleton, .to = skeleton, .scratch = &scratch};
    goral_clip_info info = clip->info;
    info.skeleton = skeleton;
    goral_clip *made = carry(&t, error) ? gr_clip_pack(info, t.tracks, &scratch, error) : NULL;
    gr_arena_free(&scratch);
    return made;
}
