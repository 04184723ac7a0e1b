// Lays all of a model's skins end to end, so that one palette serves a whole character.
#include "mesh/skins.h"

#include "mesh/spheres.h"

#include <string.h>

// Exporters often repeat one skin for each mesh of a character.
static bool repeats(const goral_model_skin *skin, const goral_model_skin *before) {
    size_t count = (size_t)skin->joint_count;
    if (!count || skin->joint_count != before->joint_count ||
        memcmp(skin->joints, before->joints, count * sizeof *skin->joints) != 0)
        return false;
    const void *own = skin->inverse_binds, *others = before->inverse_binds;
    return own && others ? memcmp(own, others, count * sizeof(goral_mat4)) == 0 : own == others;
}

bool gr_model_bind(goral_model *model) {
    const goral_model_skin *skins = model->data.skins;
    int32_t count = model->data.skin_count;
    if (!(model->first_binds = gr_arena_new(&model->arena, int32_t, (size_t)count)))
        return false;
    for (int32_t i = 0; i < count; i++) {
        bool is_repeat = i && repeats(skins + i, skins + i - 1);
        model->first_binds[i] = is_repeat ? model->first_binds[i - 1] : model->bind_count;
        model->bind_count += is_repeat ? 0 : skins[i].joint_count;
    }
    if (!(model->binds = gr_arena_new(&model->arena, gr_bind, (size_t)model->bind_count)))
        return false;
    const goral_mat4 identity = goral_mat4_identity();
    for (int32_t i = 0; i < count; i++)
        for (int32_t k = 0; k < skins[i].joint_count; k++)
            model->binds[model->first_binds[i] + k] = (gr_bind){
                gr_affine_of(skins[i].inverse_binds ? &skins[i].inverse_binds[k] : &identity),
                skins[i].joints[k]};
    return true;
}

bool gr_part_find_limbs(goral_model *model, gr_rest_part *part) {
    const goral_geometry *geometry = part->geometry;
    const goral_model_skin *skin = &model->data.skins[model->data.nodes[part->node].skin.value];
    size_t count = 0;
    for (int32_t i = 0; i < geometry->joints_needed; i++)
        count += geometry->joint_spheres[i].radius >= 0;
    gr_limb *limbs = gr_arena_new(&model->arena, gr_limb, count);
    if (!limbs)
        return false;
    part->limbs = limbs;
    const goral_mat4 identity = goral_mat4_identity();
    for (int32_t i = 0; i < geometry->joints_needed; i++) {
        goral_sphere bound = geometry->joint_spheres[i];
        if (bound.radius < 0)
            continue;
        goral_sphere unit =
            gr_sphere_transform((goral_sphere){bound.center, 1},
                                skin->inverse_binds ? &skin->inverse_binds[i] : &identity);
        limbs[part->limb_count++] = (gr_limb){{unit.center, bound.radius * unit.radius},
                                              goral_vec3_length(unit.center),
                                              unit.radius,
                                              skin->joints[i]};
    }
    return true;
}
