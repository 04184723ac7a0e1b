// A scene's actions: the game's controls for each, and the player's own in their place.
#ifndef GR_SCENE_ACTIONS_H
#define GR_SCENE_ACTIONS_H

#include "scene/state.h"

// As goral_scene_bind, for either of the scene's lists. On failure nothing has changed.
bool gr_scene_bind(goral_scene *scene, gr_bindings *list, const goral_binding *bindings,
                   size_t count, goral_error *error);

#endif
