// Keeping the tree of parts up to date. See gr_parts_refresh.
#ifndef GR_SCENE_PARTS_REFRESH_H
#define GR_SCENE_PARTS_REFRESH_H

#include "scene/state.h"

// What moved in the step before has now arrived.
void gr_parts_begin_step(goral_scene *scene);

#endif
