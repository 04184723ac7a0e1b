// Shapes drawn with no object.
#ifndef GR_SCENE_SHAPES_STAMPS_H
#define GR_SCENE_SHAPES_STAMPS_H

#include "scene/shapes/records.h"

void gr_shape_stamps_drop_old(goral_scene *scene);

// False if out of memory.
bool gr_shape_stamps_draw(gr_easel *easel);

#endif
