// The model component.
#include "scene/parts/figures.h"
#include "scene/settings.h"

static bool put(goral_scene *scene, gr_type *type, uint32_t slot, const void *description,
                goral_error *error) {
    goral_model_desc desc = *(const goral_model_desc *)description;
    if (!desc.model)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "a model component needs a model");
    if (!gr_color_check("tint", desc.tint, error) || !gr_rank_check("layer", desc.layer, error))
        return false;
    gr_looks *looks = &gr_parts_of(scene)->looks;
    gr_figure figure = gr_figure_tinted(desc.tint, desc.hidden);
    desc.tint.set = desc.hidden = false;
    figure.look = gr_looks_take(looks, &scene->allocator, type, &desc);
    gr_look_traits traits = {desc.layer, .wireframe = desc.wireframe,
                             .casts_shadow = !desc.no_shadow, .fades = true};
    if (figure.look && (gr_figure_look_of(scene, &figure)->finished ||
                        gr_looks_finish(looks, &scene->allocator, figure.look, traits,
                                        desc.model->parts, (uint32_t)desc.model->part_count)))
        return gr_figure_put(scene, GR_PART_OF_MODEL, slot, figure, error);
    gr_looks_drop(looks, &scene->allocator, figure.look);
    return gr_out_of_memory(error);
}

static const void *describe(const goral_scene *scene, const gr_type *type, uint32_t slot,
                            gr_description *room) {
    const gr_figure *figure = gr_figure_describe(scene, type, slot, room);
    if (!figure)
        return NULL;
    goral_model_desc *desc = (goral_model_desc *)room;
    desc->tint = gr_figure_tint(figure);
    desc->hidden = figure->hidden;
    return desc;
}

static const goral_field fields[] = {
    {"file", GORAL_FIELD_MODEL, .offset = offsetof(goral_model_desc, model)},
    {GORAL_OPTIONAL_FIELD(goral_model_desc, tint, COLOR)},
    {GORAL_FIELD(goral_model_desc, layer, INT)},
    {GORAL_FIELD(goral_model_desc, hidden, BOOL)},
    {GORAL_FIELD(goral_model_desc, wireframe, BOOL)},
    {GORAL_FIELD(goral_model_desc, no_shadow, BOOL)},
};

const gr_type gr_model_type = {
    .name = "model",
    .size = sizeof(goral_model_desc),
    .defaults = &(const goral_model_desc){0},
    .fields = fields,
    .field_count = GR_COUNT_OF(fields),
    .calls = &(const gr_type_calls){put, describe, gr_figure_remove, .free = gr_figures_free},
    .storage_size = sizeof(gr_figures),
};

bool goral_model_add(goral_scene *scene, goral_object object, const goral_model_desc *desc) {
    return gr_engine_add(scene, object, GR_MODEL_TYPE, desc);
}

void goral_model_remove(goral_scene *scene, goral_object object) {
    gr_engine_remove(scene, object, GR_MODEL_TYPE);
}

bool goral_model_describe(const goral_scene *scene, goral_object object, goral_model_desc *desc) {
    return gr_engine_describe(scene, object, GR_MODEL_TYPE, desc);
}

bool goral_model_set_tint(goral_scene *scene, goral_object object, goral_color tint) {
    return gr_figure_set_tint(scene, GR_PART_OF_MODEL, object, tint);
}

bool goral_model_set_hidden(goral_scene *scene, goral_object object, bool hidden) {
    return gr_figure_set_hidden(scene, GR_PART_OF_MODEL, object, hidden);
}
