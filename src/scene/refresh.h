// Changing a component over to the latest versions of its assets.
#ifndef GR_SCENE_REFRESH_H
#define GR_SCENE_REFRESH_H

#include "scene/state.h"

// One that cannot change keeps the old ones, with a warning. False if out of memory.
bool gr_component_refresh(goral_scene *scene, gr_type *type, uint32_t slot);

#endif
