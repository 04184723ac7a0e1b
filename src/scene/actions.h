// A scene's actions: the game's controls for each, and the player's own in their place.
#ifndef GR_SCENE_ACTIONS_H
#define GR_SCENE_ACTIONS_H

#include "scene/state.h"

// As goral_scene_bind. On failure nothing has changed.
bool gr_scene_bind(goral_scene *scene, const goral_binding *bindings, size_t count,
                   goral_error *error);

// Replaces all the player's choices, likewise.
bool gr_scene_choose(goral_scene *scene, const goral_binding *bindings, size_t count,
                     goral_error *error);

// Among the game's.
bool gr_scene_has_action(const goral_scene *scene, const char *action);

#endif
