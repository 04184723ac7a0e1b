// Finding the joints of an object's model.
#ifndef GR_SCENE_ANIMATION_JOINTS_H
#define GR_SCENE_ANIMATION_JOINTS_H

#include "scene/animation/store.h"

// By its own name, else an alias that the animator gives, else a humanoid's role. -1 on failure.
int32_t gr_joint_find(goral_scene *scene, uint32_t slot, const char *name, goral_error *error);

#endif
