// Frames drawn with no object.
#ifndef GR_SCENE_SPRITES_STAMPS_H
#define GR_SCENE_SPRITES_STAMPS_H

#include "scene/sprites/store.h"

void gr_stamps_begin_step(goral_scene *scene);

// Makes the records of this picture's stamps, and their order by rank. False if out of memory.
bool gr_stamps_begin_picture(goral_scene *scene, bool again);

void gr_stamps_free(goral_scene *scene);

#endif
