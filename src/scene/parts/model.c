// The model component. What it shows is a figure, and what it plays belongs to its actor.
#include "scene/animation/actors.h"
#include "scene/animation/playing.h"
#include "scene/animation/tables.h"
#include "scene/fields.h"
#include "scene/parts/figures.h"
#include "scene/settings.h"
#include "scene/sprites/playback.h"

const goral_model *gr_model_in(const goral_scene *scene, uint32_t slot) {
    const gr_figure *figure = gr_figure_in(gr_figures_of(scene, GR_PART_OF_MODEL), slot);
    const goral_model_desc *desc =
        figure ? gr_looks_desc(&gr_parts_of(scene)->looks, figure->look) : NULL;
    return desc ? desc->model : NULL;
}

static bool show(goral_scene *scene, const gr_type *type, uint32_t slot,
                 const goral_model_desc *all, goral_error *error) {
    goral_model_desc desc = {all->model, .layer = all->layer, .wireframe = all->wireframe,
                             .no_shadow = all->no_shadow};
    gr_looks *looks = &gr_parts_of(scene)->looks;
    gr_figure figure = gr_figure_tinted(all->tint, all->hidden);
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
    if (gr_actor_in(scene, slot))
        gr_actor_describe_model(scene, gr_actor_in(scene, slot), desc);
    return desc;
}

static bool agree_in(gr_given part, const goral_model_desc *a, const goral_model_desc *b) {
    const gr_table *table = &gr_given_tables[part];
    for (int32_t i = 0; i < table->count; i++)
        if (!gr_field_equal(&table->fields[i], a, b))
            return false;
    return true;
}

static bool replace(goral_scene *scene, gr_type *type, uint32_t slot, const goral_model_desc *desc,
                    gr_entrance entrance, bool has_new_cue, goral_error *error) {
    gr_casting casting = gr_casting_of(scene, slot, entrance);
    casting.model = desc->model;
    gr_actor draft = gr_actor_draft(scene, slot);
    bool shown = gr_actor_give(scene, &draft, GR_GIVEN_CUE, desc, error) &&
                 gr_actor_give(scene, &draft, GR_GIVEN_ROLES, desc, error) &&
                 gr_actor_cast(scene, slot, &draft, casting, error) &&
                 (!has_new_cue || !draft.stepped || gr_actor_take_cue(scene, &draft, error)) &&
                 show(scene, type, slot, desc, error);
    if (shown)
        gr_actor_commit(scene, slot, &draft);
    else
        gr_actor_discard(scene, &draft);
    return shown;
}

// A change of looks alone leaves the animator be, and an animator component outlives its model.
static bool put(goral_scene *scene, gr_type *type, uint32_t slot, const void *description,
                goral_error *error) {
    const goral_model_desc *desc = description;
    if (!desc->model)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "a model component needs a model");
    if (!gr_color_check("tint", desc->tint, error) || !gr_rank_check("layer", desc->layer, error) ||
        !gr_speed_check(gr_value_or(desc->speed, 1), error) ||
        (desc->time.set && !gr_time_check(desc->time.value, error)) ||
        !gr_check_array("roles", desc->roles, desc->role_count, GORAL_ROLE_RIGHT_TOES + 1, error))
        return false;
    gr_description room;
    const goral_model_desc *old = describe(scene, type, slot, &room);
    bool same_cue = old && agree_in(GR_GIVEN_CUE, old, desc);
    if (same_cue && old->model == desc->model && agree_in(GR_GIVEN_ROLES, old, desc))
        return show(scene, type, slot, desc, error);
    const gr_actor *actor = gr_actor_animated(scene, slot);
    bool carries_on = actor && actor->directed && gr_actor_has_played(actor);
    return replace(scene, type, slot, desc, carries_on ? GR_CARRIES_ON : GR_STARTS, !same_cue,
                   error);
}

static bool refresh(goral_scene *scene, gr_type *type, uint32_t slot, const void *desc,
                    goral_error *error) {
    return replace(scene, type, slot, desc, GR_RELOADS, false, error);
}

static void remove_model(goral_scene *scene, gr_type *type, uint32_t slot) {
    if (!gr_model_in(scene, slot))
        return;
    gr_figure_remove(scene, type, slot);
    gr_actor draft = gr_actor_draft(scene, slot);
    gr_actor_give(scene, &draft, GR_GIVEN_CUE, NULL, NULL);
    gr_actor_give(scene, &draft, GR_GIVEN_ROLES, NULL, NULL);
    gr_actor_recast_anyway(scene, slot, &draft);
}

const gr_type gr_model_type = {
    .name = "model",
    .size = sizeof(goral_model_desc),
    .defaults = &(const goral_model_desc){0},
    .fields = gr_model_fields,
    .field_count = GR_MODEL_FIELDS,
    .calls =
        &(const gr_type_calls){put, describe, remove_model, gr_figures_free, .refresh = refresh},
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
