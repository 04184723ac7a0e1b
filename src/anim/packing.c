// Writes a clip's groups, events and names into one block of memory.
#include "anim/packing.h"

#include "anim/grouping.h"
#include "base/sort.h"

#include <string.h>

enum {
    CACHE_LINE = 64, // bytes: a key of eight rotations
};

// Between `key` and the next. Rotations keep their signs, where goral_quat_slerp would choose anew.
static void interpolate(const gr_track *track, size_t key, float time, float *value) {
    const float *a = gr_track_value(track, key), *b = gr_track_value(track, key + 1);
    float t = (time - track->times[key]) / (track->times[key + 1] - track->times[key]);
    float from = 1 - t, to = t;
    if (track->width == 4) {
        goral_quat turn = goral_quat_mul((goral_quat){-a[0], -a[1], -a[2], a[3]},
                                         (goral_quat){b[0], b[1], b[2], b[3]});
        float sine = goral_vec3_length((goral_vec3){turn.x, turn.y, turn.z});
        if (sine > FLT_EPSILON) {
            float angle = goral_atan2(sine, turn.w);
            from = goral_sin(from * angle) / sine;
            to = goral_sin(to * angle) / sine;
        }
    }
    for (size_t i = 0; i < track->width; i++)
        value[i] = track->width == 4 ? a[i] * from + b[i] * to : a[i] + (b[i] - a[i]) * t;
}

static void write_value(goral_clip *clip, const gr_clip_group *group, size_t lane, size_t index,
                        const float *value) {
    size_t at = group->first + index * group->height * group->span + lane - group->first_lane;
    for (size_t i = 0; i < group->height; i++, at += group->span) {
        if (group->format != GR_GROUP_TURNS) {
            ((float *)clip->floats)[at] = value[i];
            continue;
        }
        float scaled = GR_MIN(GR_MAX(value[i], -1), 1) * GR_CLIP_UNIT;
        ((int16_t *)clip->shorts)[at] = (int16_t)(scaled + (scaled < 0 ? -0.5f : 0.5f));
    }
}

static void write_track(goral_clip *clip, const gr_planned_group *planned, size_t lane) {
    const gr_clip_group *group = &planned->group;
    const gr_track *track = planned->tracks[lane];
    if (group->format == GR_GROUP_CURVES) {
        for (size_t i = 0; i < track->key_count * gr_track_values_per_key(track); i++)
            write_value(clip, group, lane, i, track->values + i * track->stride);
        return;
    }
    // The track's times are among the group's, in order; `next` is the first not yet met.
    for (size_t i = 0, next = 0; i < planned->times.count; i++) {
        float time = planned->times.items[i], between[4];
        next += next < track->key_count && track->times[next] == time;
        size_t key = next ? next - 1 : 0;
        const float *value = gr_track_value(track, key);
        if (next && next < track->key_count && time > track->times[key] && !group->is_stepped &&
            group->format != GR_GROUP_CONSTANT) {
            interpolate(track, key, time, between);
            value = between;
        }
        write_value(clip, group, lane, i, value);
    }
}

static void *take(char **at, size_t bytes) {
    *at += bytes;
    return *at - bytes;
}

static const void *append(char **at, const void *items, size_t bytes) {
    return memcpy(take(at, bytes), items, bytes);
}

static size_t bytes_for(const goral_clip_info *info, const gr_clip_plan *plan) {
    size_t bytes = sizeof(goral_clip) + strlen(info->name) + 1 + CACHE_LINE;
    for (int32_t i = 0; i < info->event_count; i++)
        bytes += sizeof(goral_clip_event) + strlen(info->events[i].name) + 1;
    return bytes + plan->group_count * sizeof(gr_clip_group) +
           plan->timeline_count * sizeof(gr_clip_timeline) + plan->resting_count * sizeof(gr_slot) +
           plan->float_count * sizeof(float) + plan->short_count * sizeof(int16_t);
}

// The arrays come in the order of their alignment.
static void fill(goral_clip *clip, const gr_clip_plan *plan, const uint32_t *event_order) {
    char *at = (char *)(clip + 1);
    goral_clip_event *events = take(&at, (size_t)clip->info.event_count * sizeof *events);
    gr_clip_group *groups = take(&at, plan->group_count * sizeof *groups);
    clip->timelines = append(&at, plan->timelines, plan->timeline_count * sizeof(gr_clip_timeline));
    clip->resting = append(&at, plan->resting, plan->resting_count * sizeof(gr_slot));
    float *floats = take(&at, plan->float_count * sizeof *floats);
    at += -(uintptr_t)at % CACHE_LINE;
    clip->shorts = take(&at, plan->short_count * sizeof(int16_t));
    clip->info.name = append(&at, clip->info.name, strlen(clip->info.name) + 1);
    for (int32_t i = 0; i < clip->info.event_count; i++) {
        events[i] = clip->info.events[event_order[i]];
        events[i].name = append(&at, events[i].name, strlen(events[i].name) + 1);
    }
    clip->info.events = events;
    clip->groups = groups;
    clip->floats = floats;
    clip->group_count = plan->group_count;
    clip->resting_count = plan->resting_count;
    for (uint32_t i = 0; i < plan->group_count; i++) {
        const gr_planned_group *planned = &plan->groups[i];
        groups[i] = planned->group;
        if (groups[i].format != GR_GROUP_CONSTANT)
            memcpy(floats + clip->timelines[groups[i].timeline].first, planned->times.items,
                   planned->times.count * sizeof *floats);
        for (size_t lane = 0; lane < GR_POSE_LANES; lane++)
            if (planned->tracks[lane])
                write_track(clip, planned, lane);
    }
}

static bool event_precedes(const void *context, uint32_t a, uint32_t b) {
    const goral_clip_event *events = context;
    return events[a].time != events[b].time ? events[a].time < events[b].time : a < b;
}

static void empty(void *block) {
    gr_shared_release(((goral_clip *)block)->info.skeleton);
}

goral_clip *gr_clip_pack(goral_clip_info info, gr_tracks tracks, gr_arena *scratch,
                         goral_error *error) {
    gr_clip_plan plan;
    uint32_t *event_order = gr_arena_new(scratch, uint32_t, (size_t)info.event_count);
    goral_clip *clip = NULL;
    if (event_order && gr_clip_plan_make(info.skeleton, tracks, scratch, &plan)) {
        info.bytes = bytes_for(&info, &plan);
        clip = gr_shared_create(&info.skeleton->shared.allocator, info.bytes, empty);
    }
    if (!clip) {
        gr_out_of_memory(error);
        return NULL;
    }
    for (uint32_t i = 0; i < (uint32_t)info.event_count; i++)
        event_order[i] = i;
    gr_sort_indices(event_order, (size_t)info.event_count, event_precedes, info.events);
    gr_shared_retain(info.skeleton);
    clip->info = info;
    fill(clip, &plan, event_order);
    return clip;
}
