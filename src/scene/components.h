// Registering a game's own types.
#ifndef GR_SCENE_COMPONENTS_H
#define GR_SCENE_COMPONENTS_H

#include "scene/state.h"

// Gives a new scene the same types in the same places, with no functions to call.
bool gr_types_copy(goral_scene *to, const goral_scene *from, goral_error *error);

#endif
