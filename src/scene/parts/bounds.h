// Spheres round parts.
#ifndef GR_SCENE_PARTS_BOUNDS_H
#define GR_SCENE_PARTS_BOUNDS_H

#include "scene/parts/store.h"

// Round what the matrix makes of a sphere, however it scales, shears or mirrors.
goral_sphere gr_sphere_transform(goral_sphere sphere, const goral_mat4 *matrix);

// Likewise of a geometry.
goral_sphere gr_sphere_round(const goral_geometry *geometry, const goral_mat4 *matrix);

// From a piece of a figure to the world, given the matrix of its object.
goral_mat4 gr_piece_matrix(const gr_figure *figure, const gr_look_piece *piece, goral_mat4 object);

#endif
