// The sprite component, as the scene knows it.
#ifndef GR_SCENE_SPRITES_COMPONENT_H
#define GR_SCENE_SPRITES_COMPONENT_H

#include "scene/state.h"

extern const gr_type gr_sprite_type;

// The dense index of an object's sprite, or GR_ABSENT with the failure reported.
uint32_t gr_sprite_index(goral_scene *scene, goral_object object);

#endif
