// Bounding spheres under any affine matrix.
#ifndef GR_MESH_SPHERES_H
#define GR_MESH_SPHERES_H

#include "mesh/geometry.h"

// Round what the matrix makes of a sphere, however it scales, shears or mirrors.
goral_sphere gr_sphere_transform(goral_sphere sphere, const goral_mat4 *matrix);

// Likewise of a geometry, with no morph or skin.
goral_sphere gr_sphere_round(const goral_geometry *geometry, const goral_mat4 *matrix);

static inline goral_aabb gr_sphere_box(goral_sphere sphere) {
    goral_vec3 half = {sphere.radius, sphere.radius, sphere.radius};
    return (goral_aabb){goral_vec3_sub(sphere.center, half), goral_vec3_add(sphere.center, half)};
}

#endif
