// Morphing and skinning on the CPU.
#ifndef GR_MESH_DEFORM_H
#define GR_MESH_DEFORM_H

#include "mesh/geometry.h"

typedef struct gr_deformation {
    const float *weights; // of the morphs; the rest are zero
    int32_t weight_count;
    const goral_mat4 *joints; // null for no skin; at least as many as the geometry needs
} gr_deformation;

// How many times each vertex would be worked on. Zero if nothing would change.
int32_t gr_deformation_passes(const goral_geometry *geometry, gr_deformation deformation);

// A geometry with no morphs or skin, and those worked in.
goral_geometry *gr_geometry_deform(const goral_geometry *geometry, gr_deformation deformation,
                                   goral_allocator allocator, goral_error *error);

#endif
