// Queries of a tree of spheres, on the caller's SIMD path.
#include "spatial/spheres/search.h"

#include <string.h>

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

uint64_t gr_spheres_sweep(gr_simd simd, const goral_vec3 *centres, const float *radii,
                          uint32_t count, const goral_plane *planes, int32_t plane_count) {
    const gr_search_kernels *kernels = GR_WIDE_PICK(gr_search, simd);
    if (count == GR_SWEEP_SIZE)
        return ~kernels->sweep(centres, radii, planes, plane_count);
    goral_vec3 padded_centres[GR_SWEEP_SIZE] = {{0}};
    float padded_radii[GR_SWEEP_SIZE] = {0};
    memcpy(padded_centres, centres, count * sizeof *centres);
    memcpy(padded_radii, radii, count * sizeof *radii);
    return ~kernels->sweep(padded_centres, padded_radii, planes, plane_count) &
           ((UINT64_C(1) << count) - 1);
}
