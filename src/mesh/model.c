// Making, sharing and reading models.
#include "base/roster.h"
#include "mesh/model_copy.h"
#include "mesh/rest_pose.h"

#include <string.h>

static void empty(void *block) {
    goral_model *model = block;
    for (uint32_t i = 0; i < model->owned.count; i++)
        gr_shared_release(model->owned.items[i]);
    gr_array_free(&model->shared.allocator, &model->owned);
    gr_arena_free(&model->arena);
}

goral_model *goral_model_create(const goral_model_data *data, goral_error *error) {
    goral_model_data d = data ? *data : (goral_model_data){0};
    goral_model *model = gr_shared_create(&d.allocator, sizeof *model, empty);
    if (!model) {
        gr_out_of_memory(error);
        return NULL;
    }
    model->arena.allocator = d.allocator;
    model->data = d;
    gr_arena scratch = {.allocator = d.allocator};
    bool is_made = gr_model_copy(model, &scratch, error) && gr_model_rest(model, &scratch, error);
    gr_arena_free(&scratch);
    if (is_made)
        return model;
    gr_shared_release(model);
    return NULL;
}

goral_model *goral_model_retain(const goral_model *model) {
    return gr_shared_retain(model);
}

void goral_model_release(goral_model *model) {
    gr_shared_release(model);
}

const goral_model_data *goral_model_contents(const goral_model *model) {
    static const goral_model_data nothing;
    return model ? &model->data : &nothing;
}

int32_t goral_model_find_node(const goral_model *model, const char *name) {
    for (int32_t i = 0; model && name && i < model->data.node_count; i++)
        if (strcmp(model->data.nodes[i].name, name) == 0)
            return i;
    return -1;
}

goral_mat4 goral_model_node_matrix(const goral_model *model, int32_t node) {
    return model && node >= 0 && node < model->data.node_count ? model->node_matrices[node]
                                                               : goral_mat4_identity();
}

goral_aabb goral_model_bounds(const goral_model *model) {
    return model ? model->bounds : goral_aabb_from_points(NULL, 0);
}

const goral_skeleton *goral_model_skeleton(const goral_model *model) {
    return model ? model->skeleton : NULL;
}

const goral_named_clip *goral_model_clips(const goral_model *model) {
    return model ? model->clips : NULL;
}

const goral_clip *goral_model_find_clip(const goral_model *model, const char *name,
                                        goral_error *error) {
    if (!model) {
        gr_error_set(error, GORAL_ERROR_ARGUMENT, "the model is null");
        return NULL;
    }
    gr_roster names = GR_ROSTER(model->clips, name, model->data.clip_count);
    int32_t found = gr_roster_find(names, name);
    if (found >= 0)
        return model->clips[found].clip;
    gr_roster_refuse(names, name, "clip", "the model", error);
    return NULL;
}
