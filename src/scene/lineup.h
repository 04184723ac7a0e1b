// A component's members in the hierarchy's order, which settles ties in drawing.
#ifndef GR_SCENE_LINEUP_H
#define GR_SCENE_LINEUP_H

#include "scene/state.h"

typedef struct gr_lineup {
    gr_index_array order; // dense indices
    gr_index_array turns; // by dense index, its place in that; its count is not used
    uint64_t tree_moves;  // when those were made
    bool holds;           // the owner clears it when a member comes or goes
} gr_lineup;

// False if out of memory.
bool gr_lineup_update(gr_lineup *lineup, const goral_scene *scene, const gr_members *members);
void gr_lineup_free(gr_lineup *lineup, const goral_allocator *allocator);

#endif
