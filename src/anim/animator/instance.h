// How an animator is stored. Times are in ticks.
#ifndef GR_ANIM_ANIMATOR_INSTANCE_H
#define GR_ANIM_ANIMATOR_INSTANCE_H

#include "anim/animator/animator.h"
#include "anim/animator/layer.h"
#include "anim/animator/offsets.h"

enum {
    GR_SCRATCH_POSES = 9, // the most that any call needs: see fading.c
};

// What the layers' result is still short of, after goral_animator_blend_from.
typedef struct gr_return {
    gr_decay decay;
    // The offsets are from the rest pose until the next advance, so that it does not matter whether
    // the game says what to play before or after.
    uint64_t from_rest;
} gr_return;

// One block of memory, but for its growing arrays.
struct goral_animator {
    const goral_graph *graph;
    gr_layer *layers;
    float *values; // of the parameters
    uint32_t flags;
    bool started;   // it has been advanced, or restored from one that had
    bool cued;      // a sprite has been told what to play
    bool reweighed; // a layer's weight has been set since the latest advance
    bool posed;     // `now` has been made at least once
    bool has_past;  // else `before` holds nothing, and the pose of before is that of now
    goral_pose now, before;
    double step;      // between those two
    gr_stride stride; // of the latest advance
    gr_return back;
    gr_underlay underlay;
    GR_ARRAY(goral_animator_event) events;

    gr_offsets *offsets;  // each layer's, and then those of `back`
    GR_ARRAY(float) held; // whole poses, which tracks refer to by number
    gr_animator_host host;
    gr_scratch own_scratch;
    size_t size;
};

static inline const goral_allocator *gr_animator_allocator(const goral_animator *animator) {
    return &animator->host.allocator;
}

// Fills in the first `count` poses of a scratch. Their numbers are whatever was left there.
void gr_scratch_poses(const gr_scratch *scratch, const goral_graph *graph, goral_pose *poses,
                      size_t count);

static inline goral_pose gr_animator_held(const goral_animator *animator, int32_t held) {
    const goral_graph *graph = animator->graph;
    return gr_graph_pose(graph, animator->held.items + (size_t)(held - 1) * graph->pose_floats);
}

// Copies a pose to where no track has one, and gives its number for a track. Zero if out of memory.
int32_t gr_animator_hold(goral_animator *animator, const goral_pose *pose);

// A call has changed it. `jumps` if its pose is now another.
static inline void gr_animator_touch(goral_animator *animator, bool jumps) {
    animator->flags &= ~(uint32_t)GR_ANIMATOR_ASLEEP;
    if (jumps && animator->graph->skeleton)
        animator->flags |= GR_POSE_STALE | GR_POSE_CUT;
}

// The parameter by which a state's speed is multiplied, or 1.
static inline float gr_state_boost(const goral_animator *animator, int32_t state) {
    int32_t parameter = animator->graph->machine.states[state].speed_by;
    return parameter < 0 ? 1 : animator->values[parameter];
}

// What a state plays, at its start.
gr_track gr_state_track(const goral_animator *animator, int32_t state);

#endif
