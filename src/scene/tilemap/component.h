// The tilemap as a type of component.
#ifndef GR_SCENE_TILEMAP_COMPONENT_H
#define GR_SCENE_TILEMAP_COMPONENT_H

#include "scene/type.h"

extern const gr_type gr_tilemap_type;

#endif
