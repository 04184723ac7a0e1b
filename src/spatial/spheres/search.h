// The kernels that search a tree of spheres that is not empty, or a row of spheres.
#ifndef GR_SPATIAL_SPHERES_SEARCH_H
#define GR_SPATIAL_SPHERES_SEARCH_H

#include "spatial/spheres/tree.h"

typedef struct gr_search_kernels {
    uint32_t (*cull)(const gr_sphere_tree *tree, const goral_plane *planes, int32_t plane_count,
                     uint32_t *found, gr_cull_counts *counts);
    // The ray's direction has length one, or zero.
    uint32_t (*along)(const gr_sphere_tree *tree, goral_ray ray, float reach, uint32_t *found);
    // Of GR_SWEEP_SIZE spheres, a bit for each that is outside.
    uint64_t (*sweep)(const goral_vec3 *centres, const float *radii, const goral_plane *planes,
                      int32_t plane_count);
} gr_search_kernels;

GR_WIDE_DECLARE(gr_search_kernels, gr_search)

#endif
