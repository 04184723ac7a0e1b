// Takes clips into a graph, and studies them.
#ifndef GR_ANIM_ANIMATOR_GRAPH_CLIPS_H
#define GR_ANIM_ANIMATOR_GRAPH_CLIPS_H

#include "anim/animator/graph.h"

// Each becomes a motion, with its own events and those of the descriptor.
bool gr_graph_take_clips(goral_graph *graph, const goral_graph_desc *desc, goral_error *error);

// Made when first asked for. Null if out of memory.
const goral_pose *gr_graph_first_pose(goral_graph *graph, int32_t clip);

#endif
