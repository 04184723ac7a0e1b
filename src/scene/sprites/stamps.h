// Frames drawn with no object.
#ifndef GR_SCENE_SPRITES_STAMPS_H
#define GR_SCENE_SPRITES_STAMPS_H

#include "scene/sprites/store.h"

void gr_stamps_drop_old(goral_scene *scene);

// Adds a piece for each. False if out of memory.
bool gr_stamps_draw(const gr_picture *picture);

void gr_stamps_free(goral_scene *scene);

#endif
