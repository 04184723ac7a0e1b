// The animator component.
#ifndef GR_SCENE_ANIMATION_COMPONENT_H
#define GR_SCENE_ANIMATION_COMPONENT_H

#include "scene/state.h"

extern const gr_type gr_animator_type;

#endif
