// The 2D light component.
#ifndef GR_SCENE_LIGHT_2D_H
#define GR_SCENE_LIGHT_2D_H

#include "scene/state.h"

extern const gr_type gr_light_2d_type;

#endif
