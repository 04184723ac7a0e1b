// Meshes drawn with no object.
#ifndef GR_SCENE_PARTS_STAMPS_H
#define GR_SCENE_PARTS_STAMPS_H

#include "scene/parts/store.h"

void gr_part_stamps_drop_old(goral_scene *scene);
void gr_part_stamps_free(gr_parts *parts, const goral_allocator *allocator);

#endif
