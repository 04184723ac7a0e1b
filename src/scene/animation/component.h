// The animator component.
#ifndef GR_SCENE_ANIMATION_COMPONENT_H
#define GR_SCENE_ANIMATION_COMPONENT_H

#include "scene/state.h"

extern const gr_type gr_animator_type;

// Gives the object an animator if it has none yet, and wakes that.
struct gr_actor *gr_actor_rouse(goral_scene *scene, uint32_t slot, goral_error *error);

#endif
