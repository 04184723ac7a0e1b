// Groups tracks greedily. A group's timeline is the union of its tracks' times, which loses
// nothing: a key added on a straight line, a steady turn or a step leaves the motion as it was.
#include "anim/grouping.h"

#include "base/sort.h"

#include <string.h>

// A group is sampled as quickly as one track, which is worth this many times the memory.
#define MOST_GROWTH 1.5

enum {
    RECENT_GROUPS = 32, // that are searched for an equal timeline
    MARGIN = 32,        // numbers: more than a row, and in shorts a whole cache line
};

static bool are_equal(gr_times a, gr_times b) {
    return a.count == b.count &&
           (a.items == b.items || memcmp(a.items, b.items, a.count * sizeof *a.items) == 0);
}

// A time comes as often as it does in either. Returns the count; `united` may be null.
static uint32_t unite(gr_times a, gr_times b, float *united) {
    uint32_t count = 0;
    for (uint32_t i = 0, k = 0; i < a.count || k < b.count; count++) {
        bool takes_a = k == b.count || (i < a.count && a.items[i] <= b.items[k]);
        bool takes_b = i == a.count || (k < b.count && b.items[k] <= a.items[i]);
        if (united)
            united[count] = takes_a ? a.items[i] : b.items[k];
        i += takes_a;
        k += takes_b;
    }
    return count;
}

static size_t numbers_per_key(const gr_clip_group *group) {
    return gr_group_values_per_key(group) * group->height * group->span;
}

static size_t bytes_of(const gr_clip_group *group, uint32_t keys) {
    size_t number = group->format == GR_GROUP_TURNS ? sizeof(int16_t) : sizeof(float);
    return sizeof *group + keys * (sizeof(float) + numbers_per_key(group) * number);
}

static gr_planned_group group_of_one(const gr_track *track) {
    bool is_constant = gr_track_holds(track, gr_track_value(track, 0));
    uint8_t lane = track->slot % GR_POSE_LANES;
    gr_clip_group group = {
        .row = track->slot / GR_POSE_LANES,
        .format = is_constant                                       ? GR_GROUP_CONSTANT
                  : track->interpolation == GORAL_INTERPOLATE_CUBIC ? GR_GROUP_CURVES
                  : track->width == 4                               ? GR_GROUP_TURNS
                                                                    : GR_GROUP_FLOATS,
        .height = (uint8_t)track->width,
        .first_lane = lane,
        .span = 1,
        .lanes = (uint8_t)(1u << lane),
        .is_stepped = !is_constant && track->interpolation == GORAL_INTERPOLATE_STEP,
    };
    gr_planned_group planned = {group, .times = {track->times, is_constant ? 1 : track->key_count}};
    planned.tracks[lane] = track;
    planned.bytes_apart = bytes_of(&group, planned.times.count);
    return planned;
}

// The group with a track of a later lane added, if they go together; its times are only counted.
static bool try_joining(const gr_planned_group *host, const gr_planned_group *lone,
                        gr_planned_group *joined) {
    if (host->group.format != lone->group.format ||
        host->group.is_stepped != lone->group.is_stepped)
        return false;
    uint8_t lane = lone->group.first_lane;
    *joined = *host;
    joined->tracks[lane] = lone->tracks[lane];
    joined->group.lanes |= lone->group.lanes;
    joined->group.span = (uint8_t)(lane + 1 - host->group.first_lane);
    joined->bytes_apart += lone->bytes_apart;
    if (host->group.format == GR_GROUP_CONSTANT)
        return true;
    if (!are_equal(host->times, lone->times)) {
        if (host->group.format == GR_GROUP_CURVES)
            return false;
        joined->times.count = unite(host->times, lone->times, NULL);
    }
    return (double)bytes_of(&joined->group, joined->times.count) <=
           MOST_GROWTH * (double)joined->bytes_apart;
}

static bool add_track(gr_clip_plan *plan, const gr_track *track, gr_arena *scratch) {
    gr_planned_group lone = group_of_one(track), joined;
    for (uint32_t i = plan->group_count; i-- && plan->groups[i].group.row == lone.group.row;) {
        gr_planned_group *host = &plan->groups[i];
        if (!try_joining(host, &lone, &joined))
            continue;
        if (joined.times.count > host->times.count) {
            float *united = gr_arena_new(scratch, float, joined.times.count);
            if (!united)
                return false;
            unite(host->times, lone.times, united);
            joined.times.items = united;
        }
        *host = joined;
        return true;
    }
    plan->groups[plan->group_count++] = lone;
    return true;
}

static uint32_t timeline_for(gr_clip_plan *plan, uint32_t group) {
    gr_times times = plan->groups[group].times;
    for (uint32_t i = group; i-- && group - i <= RECENT_GROUPS;)
        if (plan->groups[i].group.format != GR_GROUP_CONSTANT &&
            are_equal(plan->groups[i].times, times))
            return plan->groups[i].group.timeline;
    uint32_t last = times.count - 1;
    double seconds = times.items[last] - times.items[0];
    plan->timelines[plan->timeline_count] = (gr_clip_timeline){
        .first = (uint32_t)plan->float_count,
        .last_key = last,
        .rate = seconds > 0 ? (float)GR_MIN(last / seconds, FLT_MAX) : 0,
    };
    plan->float_count += times.count;
    return plan->timeline_count++;
}

static void lay_out(gr_clip_plan *plan) {
    plan->float_count = plan->short_count = MARGIN;
    for (uint32_t i = 0; i < plan->group_count; i++) {
        gr_clip_group *group = &plan->groups[i].group;
        if (group->format != GR_GROUP_CONSTANT)
            group->timeline = timeline_for(plan, i);
        size_t *count = group->format == GR_GROUP_TURNS ? &plan->short_count : &plan->float_count;
        group->first = (uint32_t)*count;
        *count += plan->groups[i].times.count * numbers_per_key(group);
    }
    plan->float_count += GR_POSE_LANES;
    plan->short_count += GR_POSE_LANES;
}

static bool track_precedes(const void *tracks, uint32_t a, uint32_t b) {
    return ((const gr_track *)tracks)[a].slot < ((const gr_track *)tracks)[b].slot;
}

bool gr_clip_plan_make(const goral_skeleton *skeleton, gr_tracks tracks, gr_arena *scratch,
                       gr_clip_plan *plan) {
    *plan = (gr_clip_plan){
        .groups = gr_arena_new(scratch, gr_planned_group, tracks.count),
        .timelines = gr_arena_new(scratch, gr_clip_timeline, tracks.count),
        .resting = gr_arena_new(scratch, gr_slot, tracks.count),
    };
    uint32_t *order = gr_arena_new(scratch, uint32_t, tracks.count);
    if (!plan->groups || !plan->timelines || !plan->resting || !order)
        return false;
    for (uint32_t i = 0; i < tracks.count; i++)
        order[i] = i;
    gr_sort_indices(order, tracks.count, track_precedes, tracks.items);
    for (uint32_t i = 0; i < tracks.count; i++) {
        const gr_track *track = &tracks.items[order[i]];
        float rest[4];
        gr_rest_value(skeleton, track->slot, track->width, rest);
        if (gr_track_holds(track, rest))
            plan->resting[plan->resting_count++] = track->slot;
        else if (!add_track(plan, track, scratch))
            return false;
    }
    lay_out(plan);
    return true;
}
