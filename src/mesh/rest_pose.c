// Where a model's nodes are at rest, what it then shows, and the bounds of that.
#include "mesh/rest_pose.h"

#include "mesh/copier.h"
#include "mesh/skins.h"
#include "mesh/stance.h"
#include "mesh/sway.h"

// Nodes share meshes, so a small model could otherwise ask for any amount of time and memory.
enum {
    MOST_VISITS = 1 << 28, // vertices on show, and again for each morph or skin that moves them
    MOST_MOVERS = 1 << 24, // joints and morphs, counted for each part that has them
};

static bool place_nodes(goral_model *model, goral_error *error) {
    for (int32_t i = 0; i < model->data.node_count; i++) {
        int32_t at = model->skeleton->order[i];
        const goral_model_node *node = &model->data.nodes[at];
        goral_vec3 scale = node->scale.set ? node->scale.value : (goral_vec3){1, 1, 1};
        goral_mat4 m =
            goral_mat4_from_transform((goral_transform){node->position, node->rotation, scale});
        if (node->parent.set)
            m = goral_mat4_mul(model->node_matrices[node->parent.value], m);
        if (!gr_check_numbers("with its ancestors', its transform", &m, 1, sizeof m, error)) {
            gr_error_prefix(error, "nodes[%d]", at);
            return false;
        }
        model->node_matrices[at] = m;
        model->node_is_shown[at] =
            !node->hidden && (!node->parent.set || model->node_is_shown[node->parent.value]);
    }
    return true;
}

static const goral_model_mesh *shown_mesh(const goral_model *model, int32_t at) {
    static const goral_model_mesh nothing;
    goral_optional_int mesh = model->data.nodes[at].mesh;
    return mesh.set && model->node_is_shown[at] ? &model->data.meshes[mesh.value] : &nothing;
}

static bool is_within(int64_t amount, int32_t most, const char *what, goral_error *error) {
    return amount <= most || gr_fail(error, GORAL_ERROR_LIMIT,
                                     "its rest pose is past the limit of %d %s", most, what);
}

// Counts the parts, before any work is done on them.
static bool weigh(goral_model *model, const gr_stance *rest, goral_error *error) {
    int64_t visits = 0, movers = 0;
    for (int32_t at = 0; at < model->data.node_count; at++)
        for (int32_t i = 0; i < shown_mesh(model, at)->part_count; i++) {
            gr_rest_part part = gr_rest_part_of(model, at, i);
            const goral_geometry_desc *d = &part.geometry->desc;
            int32_t passes = gr_deformation_passes(gr_stance_deformation(rest, &part));
            visits += (int64_t)d->vertex_count * (1 + passes);
            movers += d->morph_count + (part.is_skinned ? part.geometry->joints_needed : 0);
            model->morph_count += (size_t)d->morph_count;
            if (!is_within(++model->part_count, GR_MODEL_MOST_ITEMS, "parts", error) ||
                !is_within(visits, MOST_VISITS, "vertices", error) ||
                !is_within(movers, MOST_MOVERS, "joints and morphs of parts", error))
                return false;
        }
    return true;
}

static bool measure(goral_model *model, gr_rest_part *part, const gr_stance *rest,
                    const gr_swaying *swaying, goral_error *error) {
    if (part->is_skinned && !gr_part_find_limbs(model, part))
        return gr_out_of_memory(error);
    goral_aabb box = gr_stance_bounds(rest, part);
    if (gr_deformation_passes(gr_stance_deformation(rest, part)) &&
        !gr_check_numbers("its extent", &box, 1, sizeof box, error)) {
        gr_error_prefix(error, "nodes[%d]: in its rest pose", part->node);
        return false;
    }
    model->bounds = goral_aabb_union(model->bounds, box);
    part->bounds = gr_sway_bound(swaying, part);
    return true;
}

static bool add_parts(goral_model *model, const gr_stance *rest, gr_arena *scratch,
                      goral_error *error) {
    gr_rest_part *part = model->parts =
        gr_arena_new(&model->arena, gr_rest_part, (size_t)model->part_count);
    gr_swaying swaying = {model, .matrices = model->node_matrices,
                          .room = gr_arena_allocate(scratch, gr_sway_room(model), 1)};
    if (!part || !swaying.room)
        return gr_out_of_memory(error);
    gr_sway_measure(&swaying);
    model->bounds = goral_aabb_from_points(NULL, 0);
    for (int32_t at = 0; at < model->data.node_count; at++)
        for (int32_t i = 0; i < shown_mesh(model, at)->part_count; i++, part++) {
            *part = gr_rest_part_of(model, at, i);
            if (!measure(model, part, rest, &swaying, error))
                return false;
        }
    return true;
}

bool gr_model_rest(goral_model *model, gr_arena *scratch, goral_error *error) {
    size_t count = (size_t)model->data.node_count;
    if (!(model->node_matrices = gr_arena_new(&model->arena, goral_mat4, count)) ||
        !(model->node_is_shown = gr_arena_new(&model->arena, bool, count)))
        return gr_out_of_memory(error);
    if (!place_nodes(model, error))
        return false;
    gr_affine *palette =
        gr_model_bind(model) ? gr_arena_new(scratch, gr_affine, (size_t)model->bind_count) : NULL;
    if (!palette)
        return gr_out_of_memory(error);
    gr_palette_fill(palette, model, model->node_matrices);
    gr_stance rest = {model, NULL, model->node_matrices, palette};
    return weigh(model, &rest, error) && add_parts(model, &rest, scratch, error);
}
