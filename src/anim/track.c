// Makes tracks of channels, and takes them back out of a clip.
#include "anim/track.h"

#include "anim/channel.h"
#include "base/sort.h"

#include <math.h>
#include <string.h>

// Noise is this share of a value's largest number, or of LARGEST_NOISY if that is less: what is far
// from the origin may still move finely.
#define NOISE 1e-5f
#define LARGEST_NOISY 10.0f

static gr_slot slot_of_channel(const goral_skeleton *skeleton, const goral_channel *channel) {
    return channel->path == GORAL_CHANNEL_WEIGHTS ? gr_slot_of_weight(skeleton, channel->joint, 0)
                                                  : gr_slot_of(channel->joint, channel->path);
}

// By what they move, and then the later first.
static bool channel_precedes(const void *slots, uint32_t a, uint32_t b) {
    gr_slot left = ((const gr_slot *)slots)[a], right = ((const gr_slot *)slots)[b];
    return left != right ? left < right : a > b;
}

// In doubles, for its sign to be right when they are nearly half a turn apart.
static double dot(const float *a, const float *b) {
    return (double)a[0] * b[0] + (double)a[1] * b[1] + (double)a[2] * b[2] + (double)a[3] * b[3];
}

static bool settle_rotations(gr_track *track, gr_arena *scratch) {
    size_t each = gr_track_values_per_key(track);
    goral_quat *turns = gr_arena_new(scratch, goral_quat, track->key_count * each);
    if (!turns)
        return false;
    memcpy(turns, track->values, track->key_count * each * sizeof *turns);
    float sign = 1;
    for (size_t key = 0; key < track->key_count; key++) {
        goral_quat *turn = &turns[key * each + each / 2], q = goral_quat_normalize(*turn);
        if (each == 1 && key) {
            const float *given = gr_track_value(track, key), *before = given - 4;
            double agreement = dot(given, before);
            // A key of zero stands for no rotation.
            if (dot(given, given) < FLT_MIN || dot(before, before) < FLT_MIN)
                agreement = sign * goral_quat_dot(q, turn[-1]);
            sign = agreement < 0 ? -sign : sign;
        }
        *turn = (goral_quat){q.x * sign, q.y * sign, q.z * sign, q.w * sign};
    }
    track->values = (const float *)turns;
    return true;
}

static uint32_t tracks_in(const goral_skeleton *skeleton, const goral_channel *channel) {
    return channel->path == GORAL_CHANNEL_WEIGHTS ? (uint32_t)gr_channel_width(skeleton, channel)
                                                  : 1;
}

bool gr_tracks_from_channels(const goral_skeleton *skeleton, const goral_channel *channels,
                             int32_t count, gr_arena *scratch, gr_tracks *tracks) {
    gr_slot *slots = gr_arena_new(scratch, gr_slot, (size_t)count);
    uint32_t *order = gr_arena_new(scratch, uint32_t, (size_t)count), kept = 0, room = 0;
    if (!slots || !order)
        return false;
    for (uint32_t i = 0; i < (uint32_t)count; i++) {
        slots[i] = slot_of_channel(skeleton, &channels[i]);
        order[i] = i;
    }
    gr_sort_indices(order, (size_t)count, channel_precedes, slots);
    for (int32_t i = 0; i < count; i++)
        if (!kept || slots[order[i]] != slots[order[kept - 1]]) {
            room += tracks_in(skeleton, &channels[order[i]]);
            order[kept++] = order[i];
        }
    *tracks = (gr_tracks){gr_arena_new(scratch, gr_track, room), 0};
    for (uint32_t i = 0; tracks->items && i < kept; i++) {
        const goral_channel *c = &channels[order[i]];
        uint32_t stride = (uint32_t)gr_channel_width(skeleton, c), parts = tracks_in(skeleton, c);
        for (uint32_t part = 0; part < parts; part++) {
            gr_track *track = &tracks->items[tracks->count++];
            *track = (gr_track){
                .slot = slots[order[i]] + part,
                .interpolation = c->interpolation,
                .key_count = (uint32_t)c->key_count,
                .width = stride / parts,
                .stride = stride,
                .times = c->times,
                .values = c->values + part,
            };
            if (c->path == GORAL_CHANNEL_ROTATION && !settle_rotations(track, scratch))
                return false;
        }
    }
    return tracks->items != NULL;
}

void gr_rest_value(const goral_skeleton *skeleton, gr_slot slot, uint32_t width, float *value) {
    for (size_t i = 0; i < width; i++)
        value[i] = ((const float *)skeleton->rest->blocks)[slot + i * GR_POSE_LANES];
}

bool gr_track_holds(const gr_track *track, const float *value) {
    float largest = 0;
    for (size_t i = 0; i < track->width; i++)
        largest = GR_MAX(largest, fabsf(value[i]));
    float noise = NOISE * GR_MIN(largest, LARGEST_NOISY);
    float seconds = track->times[track->key_count - 1] - track->times[0];
    bool is_cubic = track->interpolation == GORAL_INTERPOLATE_CUBIC;
    for (size_t key = 0; key < track->key_count; key++) {
        const float *own = gr_track_value(track, key);
        for (size_t i = 0; i < track->width; i++) {
            float slope =
                is_cubic ? fabsf((own - track->stride)[i]) + fabsf(own[track->stride + i]) : 0;
            if (fabsf(own[i] - value[i]) > noise || slope * seconds > noise)
                return false;
        }
    }
    return true;
}

bool gr_clip_has_track(const goral_clip *clip, gr_slot slot) {
    uint32_t low = 0, high = clip->resting_count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (clip->resting[middle] < slot)
            low = middle + 1;
        else
            high = middle;
    }
    return (low < clip->resting_count && clip->resting[low] == slot) ||
           gr_clip_find_group(clip, slot);
}

bool gr_track_from_clip(const goral_clip *clip, gr_slot slot, uint32_t width, gr_arena *scratch,
                        gr_track *track) {
    static const float start = 0;
    const gr_clip_group *group = gr_clip_find_group(clip, slot);
    *track = (gr_track){.slot = slot, .width = width, .stride = width, .times = &start};
    if (!gr_clip_has_track(clip, slot))
        return true;
    track->key_count = 1;
    if (group && group->format != GR_GROUP_CONSTANT) {
        const gr_clip_timeline *timeline = &clip->timelines[group->timeline];
        track->times = clip->floats + timeline->first;
        track->key_count = timeline->last_key + 1;
        track->interpolation = group->format == GR_GROUP_CURVES ? GORAL_INTERPOLATE_CUBIC
                               : group->is_stepped              ? GORAL_INTERPOLATE_STEP
                                                                : GORAL_INTERPOLATE_LINEAR;
    }
    size_t count = track->key_count * gr_track_values_per_key(track) * width;
    float *values = gr_arena_new(scratch, float, count);
    if (!(track->values = values))
        return false;
    if (!group)
        gr_rest_value(clip->info.skeleton, slot, width, values);
    for (size_t i = 0; group && i < count; i++) {
        size_t at = group->first + i * group->span + slot % GR_POSE_LANES - group->first_lane;
        values[i] = group->format == GR_GROUP_TURNS ? (float)clip->shorts[at] / GR_CLIP_UNIT
                                                    : clip->floats[at];
    }
    return true;
}
