// Deciding which of a clip's tracks share a group, and which groups a timeline.
#ifndef GR_ANIM_GROUPING_H
#define GR_ANIM_GROUPING_H

#include "anim/track.h"

typedef struct gr_times {
    const float *items;
    uint32_t count;
} gr_times;

typedef struct gr_planned_group {
    gr_clip_group group;
    const gr_track *tracks[GR_POSE_LANES]; // by lane
    gr_times times;
    size_t bytes_apart; // that its tracks would take, each in a group of its own
} gr_planned_group;

// All that a clip will hold but its numbers. Each `first` is set, and the counts include margins.
typedef struct gr_clip_plan {
    gr_planned_group *groups;
    gr_clip_timeline *timelines;
    gr_slot *resting; // in order
    uint32_t group_count, timeline_count, resting_count;
    size_t float_count, short_count;
} gr_clip_plan;

// False if out of memory.
bool gr_clip_plan_make(const goral_skeleton *skeleton, gr_tracks tracks, gr_arena *scratch,
                       gr_clip_plan *plan);

#endif
