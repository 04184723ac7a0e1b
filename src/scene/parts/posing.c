// Reads the animators' poses. Bounds are fitted once for each new pose, whatever the lag, so a
// pose is blended only for a model that is drawn or picked.
#include "scene/parts/posing.h"

#include "mesh/sway.h"
#include "scene/animation/posed.h"
#include "scene/parts/store.h"

// Null if the object has none.
static const goral_model *model_in(const goral_scene *scene, uint32_t slot) {
    const gr_figure *figure = gr_figure_in(gr_figures_of(scene, GR_PART_OF_MODEL), slot);
    return figure ? gr_figure_look_of(scene, figure)->model : NULL;
}

// For a stance, the room holds its matrices, then its palette, and then its pose.
static size_t palette_offset(const goral_model *model) {
    return (size_t)model->data.node_count * sizeof(goral_mat4);
}

static size_t pose_offset(const goral_model *model) {
    return palette_offset(model) + (size_t)model->bind_count * sizeof(gr_affine);
}

bool gr_posing_make_room(goral_scene *scene, const goral_model *model) {
    size_t for_stance = pose_offset(model) + gr_pose_size(model->skeleton);
    return gr_array_reserve(&scene->allocator, &gr_parts_of(scene)->posing_room,
                            GR_MAX(for_stance, gr_sway_room(model)));
}

void gr_posing_bound(goral_scene *scene, uint32_t slot) {
    gr_parts *parts = gr_parts_of(scene);
    const goral_model *model = model_in(scene, slot);
    if (!model || !parts->chains.items[slot].first)
        return;
    gr_posed posed = gr_scene_posed(scene, slot);
    gr_swaying swaying = {model, posed.now, posed.before, posed.matrices, parts->posing_room.items};
    if (posed.now)
        gr_sway_measure(&swaying);
    for (uint32_t number = parts->chains.items[slot].first; number;) {
        gr_part_link *link = &parts->links.items[number - 1];
        if (link->source == GR_PART_OF_MODEL) {
            const gr_rest_part *rest = &model->parts[link->piece];
            link->bounds = posed.now ? gr_sway_bound(&swaying, rest) : rest->bounds;
        }
        number = link->next;
    }
    parts->chains.items[slot].centred = false;
}

gr_stance gr_posing_stance(const goral_scene *scene, uint32_t slot, gr_affine *palette) {
    const gr_parts *parts = gr_parts_of(scene);
    const goral_model *model = model_in(scene, slot);
    uint8_t *room = parts->posing_room.items;
    gr_posed posed = gr_scene_posed(scene, slot);
    gr_stance stance = {model, posed.now,
                        .matrices = posed.now ? posed.matrices : model->node_matrices};
    if (posed.now && posed.before && parts->lag > 0) {
        goral_pose *between = gr_pose_place(room + pose_offset(model), model->skeleton);
        goral_pose_blend(between, posed.now, posed.before, GR_MIN(parts->lag, 1), NULL);
        goral_pose_to_model(between, (goral_mat4 *)room, model->data.node_count);
        stance.pose = between;
        stance.matrices = (const goral_mat4 *)room;
    }
    palette = palette ? palette : (gr_affine *)(room + palette_offset(model));
    gr_palette_fill(palette, model, stance.matrices);
    stance.palette = palette;
    return stance;
}

gr_deformation gr_posing_apply(const gr_stance *stance, gr_part *part) {
    const goral_mat4 *to_model = gr_stance_matrix(stance, part->posed);
    if (to_model)
        gr_part_enter_node(part, to_model);
    return gr_stance_deformation(stance, part->posed);
}
