// Where a model's nodes are at rest, what it then shows, and the bounds of that.
#include "mesh/rest_pose.h"

#include "mesh/copier.h"
#include "mesh/deform.h"

// Nodes share meshes, so a small model could otherwise ask for any amount of time and memory.
enum {
    MOST_VISITS = 1 << 28, // vertices on show, and again for each morph or skin that moves them
    MOST_BAKED = 1 << 26,  // vertices and indices of the parts that are morphed or skinned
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

// For each skin, the matrices from the bind pose to the model.
static goral_mat4 **pose_skins(const goral_model *model, gr_arena *scratch) {
    goral_mat4 **poses = gr_arena_new(scratch, goral_mat4 *, (size_t)model->data.skin_count);
    for (int32_t i = 0; poses && i < model->data.skin_count; i++) {
        const goral_model_skin *skin = &model->data.skins[i];
        if (!(poses[i] = gr_arena_new(scratch, goral_mat4, (size_t)skin->joint_count)))
            return NULL;
        for (int32_t k = 0; k < skin->joint_count; k++) {
            goral_mat4 m = model->node_matrices[skin->joints[k]];
            poses[i][k] = skin->inverse_binds ? goral_mat4_mul(m, skin->inverse_binds[k]) : m;
        }
    }
    return poses;
}

static const goral_model_mesh *shown_mesh(const goral_model *model, int32_t at) {
    static const goral_model_mesh nothing;
    goral_optional_int mesh = model->data.nodes[at].mesh;
    return mesh.set && model->node_is_shown[at] ? &model->data.meshes[mesh.value] : &nothing;
}

static gr_deformation deformation_of(const goral_model_node *node, goral_mat4 *const *poses) {
    return (gr_deformation){node->weights, node->weight_count,
                            node->skin.set ? poses[node->skin.value] : NULL};
}

static bool is_within(int64_t amount, int32_t most, const char *what, goral_error *error) {
    return amount <= most || gr_fail(error, GORAL_ERROR_LIMIT,
                                     "its rest pose is past the limit of %d %s", most, what);
}

// Counts the parts, before any work is done on them.
static bool weigh(goral_model *model, goral_mat4 *const *poses, goral_error *error) {
    int64_t visits = 0, baked = 0;
    for (int32_t at = 0; at < model->data.node_count; at++) {
        const goral_model_mesh *mesh = shown_mesh(model, at);
        gr_deformation deformation = deformation_of(&model->data.nodes[at], poses);
        for (int32_t i = 0; i < mesh->part_count; i++) {
            const goral_geometry *geometry = mesh->parts[i].geometry;
            const goral_geometry_desc *d = &geometry->desc;
            int32_t passes = gr_deformation_passes(geometry, deformation);
            visits += (int64_t)d->vertex_count * (1 + passes) + deformation.weight_count;
            baked += passes ? d->vertex_count + d->index_count : 0;
            if (!is_within(++model->part_count, GR_MODEL_MOST_ITEMS, "parts", error) ||
                !is_within(visits, MOST_VISITS, "vertices", error) ||
                !is_within(baked, MOST_BAKED, "morphed or skinned vertices and indices", error))
                return false;
        }
    }
    return true;
}

static bool bake(goral_model *model, gr_rest_part *part, gr_deformation deformation,
                 goral_error *error) {
    if (!gr_deformation_passes(part->geometry, deformation))
        return true;
    if (deformation.joints && part->geometry->desc.influences)
        part->to_model = goral_mat4_identity();
    goral_geometry *baked =
        gr_geometry_deform(part->geometry, deformation, model->shared.allocator, error);
    if (!baked) {
        gr_error_prefix(error, "nodes[%d]: in its rest pose", part->node);
        return false;
    }
    part->geometry = baked;
    bool is_kept = gr_model_own(model, baked);
    goral_geometry_release(baked);
    return is_kept || gr_out_of_memory(error);
}

static goral_aabb widen(goral_aabb box, const gr_rest_part *part) {
    const goral_geometry_desc *d = &part->geometry->desc;
    for (int32_t i = 0; i < d->vertex_count; i++) {
        goral_vec3 point = goral_mat4_transform_point(part->to_model, d->positions[i]);
        box = goral_aabb_union(box, (goral_aabb){point, point});
    }
    return box;
}

static bool add_parts(goral_model *model, goral_mat4 *const *poses, goral_error *error) {
    static const goral_surface plain = {.name = ""};
    gr_rest_part *part = model->parts =
        gr_arena_new(&model->arena, gr_rest_part, (size_t)model->part_count);
    if (!part)
        return gr_out_of_memory(error);
    model->bounds = goral_aabb_from_points(NULL, 0);
    for (int32_t at = 0; at < model->data.node_count; at++) {
        const goral_model_mesh *mesh = shown_mesh(model, at);
        for (int32_t i = 0; i < mesh->part_count; i++, part++) {
            goral_optional_int surface = mesh->parts[i].surface;
            *part = (gr_rest_part){
                .geometry = mesh->parts[i].geometry,
                .surface = surface.set ? &model->data.surfaces[surface.value] : &plain,
                .to_model = model->node_matrices[at],
                .node = at,
            };
            if (!bake(model, part, deformation_of(&model->data.nodes[at], poses), error))
                return false;
            model->bounds = widen(model->bounds, part);
        }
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
    goral_mat4 **poses = pose_skins(model, scratch);
    if (!poses)
        return gr_out_of_memory(error);
    return weigh(model, poses, error) && add_parts(model, poses, error);
}
