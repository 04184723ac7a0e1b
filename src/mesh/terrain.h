// Height fields from grey images.
#ifndef GR_MESH_TERRAIN_H
#define GR_MESH_TERRAIN_H

#include "base/array.h"

#include <goral/mesh.h>

typedef GR_ARRAY(float) gr_heights;

// A sample for each pixel, from 0 for no red to `scale.y` for full red. Along an axis on which
// `scale` is below zero, they are mirrored.
bool gr_heights_read(gr_heights *heights, const goral_image *map, goral_vec3 scale,
                     const goral_allocator *allocator, goral_error *error);

// The surface of those. A side of zero is 1.
goral_geometry *gr_terrain_of_map(const goral_image *map, goral_vec3 size,
                                  const goral_allocator *allocator, goral_error *error);

#endif
