// The public calls that pose a model's vertices on the CPU.
#include "mesh/stance.h"

// A model with no more nodes and binds than this is posed with no allocation.
enum {
    ON_STACK = 256
};

typedef struct room {
    gr_arena arena;
    goral_mat4 matrices[ON_STACK];
    gr_affine palette[ON_STACK];
} room;

// The caller frees the room's arena, whatever happens.
static bool take_stance(const goral_model *model, const goral_pose *pose, room *r,
                        gr_stance *stance, goral_error *error) {
    r->arena = (gr_arena){.allocator = model->shared.allocator};
    if (!pose)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "pose is null");
    if (goral_pose_skeleton(pose) != goral_model_skeleton(model))
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "pose is not of the model's skeleton");
    size_t nodes = (size_t)model->data.node_count, binds = (size_t)model->bind_count;
    goral_mat4 *matrices =
        nodes > ON_STACK ? gr_arena_new(&r->arena, goral_mat4, nodes) : r->matrices;
    gr_affine *palette = binds > ON_STACK ? gr_arena_new(&r->arena, gr_affine, binds) : r->palette;
    if (!matrices || !palette)
        return gr_out_of_memory(error);
    goral_pose_to_model(pose, matrices, model->data.node_count);
    gr_palette_fill(palette, model, matrices);
    *stance = (gr_stance){model, pose, matrices, palette};
    return true;
}

static bool check_part(const goral_model *model, const goral_posed_part *part, goral_error *error) {
    if (!model || !part || !part->positions)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "%s is null",
                       !model  ? "model"
                       : !part ? "part"
                               : "positions");
    if (part->node < 0 || part->node >= model->data.node_count)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "node is %d, but the model has %d nodes",
                       part->node, model->data.node_count);
    goral_optional_int mesh = model->data.nodes[part->node].mesh;
    int32_t count = mesh.set ? model->data.meshes[mesh.value].part_count : 0;
    return (part->part >= 0 && part->part < count) ||
           gr_fail(error, GORAL_ERROR_ARGUMENT, "part is %d, but node %d has %d parts", part->part,
                   part->node, count);
}

bool goral_model_pose_part(const goral_model *model, const goral_posed_part *part,
                           goral_error *error) {
    if (!check_part(model, part, error))
        return false;
    room r;
    gr_stance stance;
    bool is_taken = take_stance(model, part->pose, &r, &stance, error);
    if (is_taken) {
        gr_rest_part rest = gr_rest_part_of(model, part->node, part->part);
        gr_deformation deformation = gr_stance_deformation(&stance, &rest);
        const goral_mat4 *to_model = gr_stance_matrix(&stance, &rest);
        int32_t count = rest.geometry->desc.vertex_count;
        gr_deform_positions(rest.geometry, deformation, to_model, 0, count, part->positions);
        if (part->normals && rest.geometry->desc.normals)
            gr_deform_normals(rest.geometry, deformation, to_model, 0, count, part->normals);
    }
    gr_arena_free(&r.arena);
    return is_taken;
}

bool goral_model_pose_bounds(const goral_model *model, const goral_pose *pose, goral_aabb *bounds,
                             goral_error *error) {
    if (!model || !bounds)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "%s is null", model ? "bounds" : "model");
    room r;
    gr_stance stance;
    bool is_taken = take_stance(model, pose, &r, &stance, error);
    if (is_taken) {
        *bounds = goral_aabb_from_points(NULL, 0);
        for (int32_t i = 0; i < model->part_count; i++)
            *bounds = goral_aabb_union(*bounds, gr_stance_bounds(&stance, &model->parts[i]));
    }
    gr_arena_free(&r.arena);
    return is_taken;
}
