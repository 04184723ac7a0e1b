// Meshes drawn with no object.
#ifndef GR_SCENE_PARTS_STAMPS_H
#define GR_SCENE_PARTS_STAMPS_H

#include "scene/parts/store.h"

// As goral_scene_draw_segment, with two ends for each.
bool gr_draw_segments(goral_scene *scene, const goral_vec3 *ends, size_t count, goral_color color);

void gr_part_stamps_drop_old(goral_scene *scene);
void gr_part_stamps_free(gr_parts *parts, const goral_allocator *allocator);

#endif
