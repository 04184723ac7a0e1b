// Joins a model's parts to the matrices and weights of a pose.
#include "mesh/stance.h"

#include "anim/pose.h"

void gr_palette_fill(gr_affine *restrict palette, const goral_model *model,
                     const goral_mat4 *matrices) {
    static const float last_row[4] = {0, 0, 0, 1};
    for (int32_t i = 0; i < model->bind_count; i++) {
        const gr_bind *bind = &model->binds[i];
        const float *m = matrices[bind->node].m;
        const gr_affine inverse = bind->inverse;
#pragma GCC unroll 3
        for (int row = 0; row < 3; row++)
            for (int k = 0; k < 4; k++)
                palette[i].rows[row][k] =
                    m[row] * inverse.rows[0][k] + m[4 + row] * inverse.rows[1][k] +
                    m[8 + row] * inverse.rows[2][k] + m[12 + row] * last_row[k];
    }
}

gr_rest_part gr_rest_part_of(const goral_model *model, int32_t node, int32_t part) {
    static const goral_surface plain = {.name = ""};
    const goral_model_node *owner = &model->data.nodes[node];
    const goral_model_part *given = &model->data.meshes[owner->mesh.value].parts[part];
    bool is_skinned = owner->skin.set && given->geometry->desc.influences;
    return (gr_rest_part){
        .geometry = given->geometry,
        .surface = given->surface.set ? &model->data.surfaces[given->surface.value] : &plain,
        .node = node,
        .is_skinned = is_skinned,
        .first_bind = is_skinned ? model->first_binds[owner->skin.value] : 0,
    };
}

gr_deformation gr_stance_deformation(const gr_stance *stance, const gr_rest_part *part) {
    const goral_model_node *node = &stance->model->data.nodes[part->node];
    const goral_pose *pose = stance->pose;
    int32_t morphs = part->geometry->desc.morph_count;
    return (gr_deformation){pose ? pose->weights + pose->skeleton->first_weight[part->node]
                                 : node->weights,
                            pose ? morphs : GR_MIN(morphs, node->weight_count),
                            part->is_skinned ? stance->palette + part->first_bind : NULL};
}

goral_aabb gr_stance_bounds(const gr_stance *stance, const gr_rest_part *part) {
    return gr_deform_bounds(part->geometry, gr_stance_deformation(stance, part),
                            gr_stance_matrix(stance, part));
}
