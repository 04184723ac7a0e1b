// Takes clips into a graph, and studies them.
#ifndef GR_ANIM_ANIMATOR_GRAPH_CLIPS_H
#define GR_ANIM_ANIMATOR_GRAPH_CLIPS_H

#include "anim/animator/graph.h"

// Each becomes a motion, with its own events and those of the descriptor.
bool gr_graph_take_clips(goral_graph *graph, const goral_graph_desc *desc, goral_error *error);

// `root` is the joint that was asked for, or -1. `pose` is for its own use.
bool gr_graph_trace_roots(goral_graph *graph, goral_root_motion kind, int32_t root,
                          goral_pose *pose, goral_error *error);

// Made when first asked for. Null if out of memory.
const goral_pose *gr_graph_first_pose(goral_graph *graph, int32_t clip);

#endif
