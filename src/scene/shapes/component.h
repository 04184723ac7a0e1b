// The shape component.
#ifndef GR_SCENE_SHAPES_COMPONENT_H
#define GR_SCENE_SHAPES_COMPONENT_H

#include "scene/state.h"

extern const gr_type gr_shape_type;

#endif
