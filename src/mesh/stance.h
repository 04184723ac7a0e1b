// A model in one pose, as its parts need it.
#ifndef GR_MESH_STANCE_H
#define GR_MESH_STANCE_H

#include "mesh/model.h"

typedef struct gr_stance {
    const goral_model *model;
    const goral_pose *pose;     // for its morphs' weights; null at rest
    const goral_mat4 *matrices; // from each node to the model
    const gr_affine *palette;   // one for each of the model's binds
} gr_stance;

// From the bind pose to the model, for each of the model's binds.
void gr_palette_fill(gr_affine *palette, const goral_model *model, const goral_mat4 *matrices);

// One of the parts of a node's mesh, with no bounds yet.
gr_rest_part gr_rest_part_of(const goral_model *model, int32_t node, int32_t part);

gr_deformation gr_stance_deformation(const gr_stance *stance, const gr_rest_part *part);

// From the deformed vertices to the model. Null for a skin's, which are there already.
static inline const goral_mat4 *gr_stance_matrix(const gr_stance *stance,
                                                 const gr_rest_part *part) {
    return part->is_skinned ? NULL : &stance->matrices[part->node];
}

// Exactly round the part's vertices.
goral_aabb gr_stance_bounds(const gr_stance *stance, const gr_rest_part *part);

#endif
