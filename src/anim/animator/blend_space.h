// Blend spaces: making them, and the weights of their points.
#ifndef GR_ANIM_ANIMATOR_BLEND_SPACE_H
#define GR_ANIM_ANIMATOR_BLEND_SPACE_H

#include "anim/animator/graph.h"

// Appends a motion to a graph that has its clips. `poses` are two for its own use.
bool gr_blend_space_add(goral_graph *graph, const goral_blend_space *desc, goral_pose *poses,
                        goral_error *error);

// One for each point, at a scaled place. They add up to 1.
void gr_motion_weigh(const gr_motion *motion, const float at[2], float *weights);

// Where a point's clip is, in loops from 0 to 2, when the cycle is that far through.
static inline double gr_point_loops(const gr_point *point, double cycle) {
    return point->phase + (point->speed < 0 ? 1 - cycle : cycle);
}

// Stable, so that the events of one moment keep their order. False if out of memory.
bool gr_cues_sort(gr_cues cues, const goral_allocator *allocator);

#endif
