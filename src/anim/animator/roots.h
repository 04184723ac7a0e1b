// Which joints carry each of a graph's clips along.
#ifndef GR_ANIM_ANIMATOR_ROOTS_H
#define GR_ANIM_ANIMATOR_ROOTS_H

#include "anim/animator/graph.h"

// Gives each clip its path. A `root` of -1 is found for each. `pose` is for its own use.
bool gr_graph_trace_roots(goral_graph *graph, goral_root_motion kind, int32_t root,
                          goral_pose *pose, goral_error *error);

#endif
