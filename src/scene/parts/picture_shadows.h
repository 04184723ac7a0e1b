// The sun's shadows.
#ifndef GR_SCENE_PARTS_PICTURE_SHADOWS_H
#define GR_SCENE_PARTS_PICTURE_SHADOWS_H

#include "scene/parts/picture_batches.h"

// Gives a world that has its sun the cascades which cover what is seen; none if nothing casts.
// False if out of memory.
bool gr_picture_add_shadows(const gr_picture *picture, const gr_gathered *seen, gr_world *world);

#endif
