// How a graph is stored: its names resolved to numbers, and its clips studied.
#ifndef GR_ANIM_ANIMATOR_GRAPH_H
#define GR_ANIM_ANIMATOR_GRAPH_H

#include "anim/animator/root_path.h"
#include "anim/pose.h"
#include "base/clock.h"
#include "states/machine.h"

enum {
    GR_MOST_LAYERS = 32, // with the base
    GR_MOST_BLEND_POINTS = 64,
    GR_MOST_BLEND_SPACES = 256,
    GR_MOST_GRAPH_ITEMS = 65536, // of clips, of aliases, of events, and of a mask's entries
    GR_NOTHING = -1,             // in place of a motion
};

// Clocks count ticks in doubles: whole steps add up exactly, and any speed is still possible.
#define GR_SECOND ((double)GR_TICKS_PER_SECOND)

static inline double gr_ticks_as_meant(float seconds) {
    return round(gr_seconds_as_meant(seconds) * GR_SECOND);
}

typedef struct gr_cue {
    const char *name;
    double time; // on the clock that reports it
} gr_cue;

typedef struct gr_cues {
    gr_cue *items; // in the order of time
    int32_t count;
} gr_cues;

typedef struct gr_graph_clip {
    const goral_clip *clip;
    const char *name;
    float duration; // seconds
    double length;  // ticks
    bool still;
    gr_cues cues;
    gr_root_path path;
    const goral_pose *first; // null unless an additive layer needs it
} gr_graph_clip;

typedef struct gr_point {
    const gr_graph_clip *clip;
    float at[2]; // scaled, so that the points span 1 along each axis
    float speed, phase;
    bool idle; // it keeps its own time, and has no say in the cycle's length
    gr_cues cues;
} gr_point;

// What a layer can play. A clip is a blend space of one point and no parameters.
typedef struct gr_motion {
    const char *name;
    gr_point *points; // none for a sprite
    int32_t point_count;
    bool space;
    bool still;
    double length;         // of its clock: the clip's ticks, or a second's for any cycle of a space
    int32_t parameters[2]; // -1 for none
    double origin[2], scale[2];
    double half_life; // ticks
} gr_motion;

typedef struct gr_graph_layer {
    const char *name;
    goral_joint_mask *mask; // null for all joints
    bool additive;
    const goral_pose *reference; // null for the first pose of what it plays
    float weight;
    int32_t first_state; // -1 if it has no machine
} gr_graph_layer;

struct goral_graph {
    gr_shared shared;
    gr_arena arena;
    const goral_skeleton *skeleton; // null for a sprite
    size_t pose_floats;             // of its blocks and then its weights, in whole rows
    gr_graph_clip *clips;
    gr_motion *motions; // the clips, and then the blend spaces
    gr_graph_layer *layers;
    int32_t clip_count, motion_count, layer_count;
    gr_machine machine;
    int32_t *state_motions;
    int32_t root_joint; // the topmost that any clip travels by; -1 with no root motion
};

// GR_NOTHING is a failure, which lists the names. A null layer is the base.
int32_t gr_graph_find_motion(const goral_graph *graph, const char *name, goral_error *error);
int32_t gr_graph_find_layer(const goral_graph *graph, const char *name, goral_error *error);

bool gr_check_weight(float weight, goral_error *error);

// A pose over `pose_floats` numbers that are someone else's.
static inline goral_pose gr_graph_pose(const goral_graph *graph, float *numbers) {
    gr_pose_block *blocks = (gr_pose_block *)numbers;
    return (goral_pose){graph->skeleton, blocks, (float *)(blocks + graph->skeleton->block_count)};
}

#endif
