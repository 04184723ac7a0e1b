// Queries of a tree of spheres, on the caller's SIMD path.
#include "spatial/spheres/search.h"

uint32_t gr_sphere_tree_cull(const gr_sphere_tree *tree, gr_simd simd, const goral_plane *planes,
                             int32_t plane_count, uint32_t *found, gr_cull_counts *counts) {
    return tree->root
               ? GR_WIDE_PICK(gr_search, simd)->cull(tree, planes, plane_count, found, counts)
               : 0;
}

uint32_t gr_sphere_tree_along(const gr_sphere_tree *tree, gr_simd simd, goral_ray ray, float reach,
                              uint32_t *found) {
    ray.direction = goral_vec3_normalize(ray.direction);
    return tree->root ? GR_WIDE_PICK(gr_search, simd)->along(tree, ray, reach, found) : 0;
}
