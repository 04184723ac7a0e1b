// Puts a scene's sprites into a draw list.
#ifndef GR_SCENE_SPRITES_PICTURE_H
#define GR_SCENE_SPRITES_PICTURE_H

#include "scene/sprites/order.h"

// False if out of memory.
bool gr_sprites_draw(goral_scene *scene, const gr_picture *picture);

#endif
