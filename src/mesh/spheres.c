// Bounds the stretch of a matrix by its columns.
#include "mesh/spheres.h"

static goral_vec3 column(const goral_mat4 *matrix, size_t i) {
    return (goral_vec3){matrix->m[4 * i], matrix->m[4 * i + 1], matrix->m[4 * i + 2]};
}

// No length grows by more than the root of the greatest eigenvalue of the columns' dot products.
// Gershgorin's bound on that is exact unless there is shear.
goral_sphere gr_sphere_transform(goral_sphere sphere, const goral_mat4 *matrix) {
    goral_vec3 x = column(matrix, 0);
    goral_vec3 y = column(matrix, 1);
    goral_vec3 z = column(matrix, 2);
    float xy = fabsf(goral_vec3_dot(x, y));
    float yz = fabsf(goral_vec3_dot(y, z));
    float zx = fabsf(goral_vec3_dot(z, x));
    float most = GR_MAX(goral_vec3_dot(x, x) + xy + zx, goral_vec3_dot(y, y) + xy + yz);
    most = GR_MAX(most, goral_vec3_dot(z, z) + yz + zx);
    return (goral_sphere){goral_mat4_transform_point(*matrix, sphere.center),
                          sphere.radius * sqrtf(most)};
}

// The sphere round its box is the smaller for what is stretched along one axis.
goral_sphere gr_sphere_round(const goral_geometry *geometry, const goral_mat4 *matrix) {
    goral_vec3 half = goral_vec3_scale(goral_vec3_sub(geometry->box.max, geometry->box.min), 0.5f);
    goral_vec3 x = goral_vec3_scale(column(matrix, 0), half.x);
    goral_vec3 y = goral_vec3_scale(column(matrix, 1), half.y);
    goral_vec3 z = goral_vec3_scale(column(matrix, 2), half.z);
    float furthest = 0;
    for (int i = 0; i < 4; i++) {
        goral_vec3 corner = goral_vec3_add(goral_vec3_add(x, goral_vec3_scale(y, i & 1 ? -1 : 1)),
                                           goral_vec3_scale(z, i & 2 ? -1 : 1));
        furthest = GR_MAX(furthest, goral_vec3_length(corner));
    }
    goral_sphere sphere = gr_sphere_transform(geometry->sphere, matrix);
    if (furthest < sphere.radius)
        return (goral_sphere){
            goral_mat4_transform_point(*matrix, goral_vec3_add(geometry->box.min, half)), furthest};
    return sphere;
}
