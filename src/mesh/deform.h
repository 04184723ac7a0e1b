// Morphing and skinning on the CPU. deform.glsl does the same on the GPU.
#ifndef GR_MESH_DEFORM_H
#define GR_MESH_DEFORM_H

#include "mesh/geometry.h"

// A matrix but for its bottom row.
typedef struct gr_affine {
    float rows[3][4];
} gr_affine;

typedef struct gr_deformation {
    const float *weights; // of the morphs; the rest are zero
    int32_t weight_count; // no more than the geometry has morphs
    // From the bind pose to the model. Null for no skin; else as many as the geometry needs.
    const gr_affine *joints;
} gr_deformation;

static inline gr_affine gr_affine_of(const goral_mat4 *matrix) {
    const float *m = matrix->m;
    return (gr_affine){
        {{m[0], m[4], m[8], m[12]}, {m[1], m[5], m[9], m[13]}, {m[2], m[6], m[10], m[14]}}};
}

// How many times each vertex would be worked on. Zero if nothing would change.
int32_t gr_deformation_passes(gr_deformation deformation);

bool gr_affine_mirrors(const gr_affine *matrix);

// Whether a skin leaves the triangles clockwise from the front. The geometry's chief joint decides.
static inline bool gr_deformation_mirrors(const goral_geometry *geometry,
                                          gr_deformation deformation) {
    return deformation.joints && gr_affine_mirrors(&deformation.joints[geometry->chief_joint]);
}

// Each writes `count` vertices from `first` on, and then applies a matrix, which may be null.
void gr_deform_positions(const goral_geometry *geometry, gr_deformation deformation,
                         const goral_mat4 *then, int32_t first, int32_t count,
                         goral_vec3 *positions);
void gr_deform_normals(const goral_geometry *geometry, gr_deformation deformation,
                       const goral_mat4 *then, int32_t first, int32_t count, goral_vec3 *normals);

// Exactly round all that gr_deform_positions gives.
goral_aabb gr_deform_bounds(const goral_geometry *geometry, gr_deformation deformation,
                            const goral_mat4 *then);

#endif
