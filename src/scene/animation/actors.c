// Making and replacing actors.
#include "scene/animation/actors.h"

#include "scene/animation/attachment.h"
#include "scene/animation/playing.h"
#include "scene/animation/poses.h"
#include "scene/animation/puppet.h"
#include "scene/animation/rigs.h"
#include "scene/animation/tables.h"
#include "scene/parts/figures.h"

gr_actor gr_actor_draft(goral_scene *scene, uint32_t slot) {
    const gr_actor *old = gr_actor_in(scene, slot);
    gr_actor draft = {.directed = old && old->directed};
    for (int part = 0; old && part < GR_GIVEN_PARTS; part++)
        draft.given[part] = gr_keeper_share(&gr_animation_of(scene)->keeper, old->given[part]);
    return draft;
}

static void dismiss(goral_scene *scene, gr_actor *actor) {
    goral_animator_destroy(actor->animator);
    gr_free(&scene->allocator, actor->playing, actor->block_size);
    gr_rigs_drop(scene, actor->rig);
    gr_actor bare = {.directed = actor->directed};
    memcpy(bare.given, actor->given, sizeof bare.given);
    *actor = bare;
}

void gr_actor_discard(goral_scene *scene, gr_actor *draft) {
    dismiss(scene, draft);
    for (int part = 0; part < GR_GIVEN_PARTS; part++)
        gr_keeper_drop(&gr_animation_of(scene)->keeper, &scene->allocator, draft->given[part]);
    *draft = (gr_actor){0};
}

bool gr_actor_give(goral_scene *scene, gr_actor *draft, gr_given part, const void *desc,
                   goral_error *error) {
    gr_keeper *keeper = &gr_animation_of(scene)->keeper;
    uint32_t number = 0;
    if (desc &&
        !gr_keeper_take(keeper, &scene->allocator, &gr_given_tables[part], desc, &number, error))
        return false;
    gr_keeper_drop(keeper, &scene->allocator, draft->given[part]);
    draft->given[part] = number;
    return true;
}

gr_casting gr_casting_of(const goral_scene *scene, uint32_t slot, gr_entrance entrance) {
    return (gr_casting){gr_model_in(scene, slot), gr_puppet_sheet(scene, slot), entrance, false};
}

// ---- Casting

static bool make_room(goral_scene *scene, uint32_t slot) {
    const goral_allocator *allocator = &scene->allocator;
    gr_animation *all = gr_animation_of(scene);
    if (gr_actor_in(scene, slot))
        return true;
    size_t count = (size_t)all->members.slots.count + 1;
    gr_slot_set *sets[] = {&all->awake, &all->lent, &all->reposed};
    for (size_t i = 0; i < GR_COUNT_OF(sets); i++)
        if (!gr_array_reserve(allocator, &sets[i]->slots, (size_t)slot + 1) ||
            !gr_array_reserve(allocator, &sets[i]->places, (size_t)slot + 1))
            return false;
    return gr_array_reserve(allocator, &all->actors, count) &&
           gr_array_reserve(allocator, &all->members.slots, count) &&
           gr_array_reserve(allocator, &all->members.places, (size_t)slot + 1);
}

// The scene's own log, which passes over what it has said lately.
static void hear(void *context, uint64_t slot, const goral_error *failure) {
    goral_scene *scene = context;
    scene->error = *failure;
    gr_scene_log_error_in(scene, (uint32_t)slot);
}

static bool make_animator(goral_scene *scene, uint32_t slot, gr_actor *draft, goral_error *error) {
    gr_animation *all = gr_animation_of(scene);
    gr_rig *rig = gr_rig_at(scene, draft->rig);
    const goral_graph *graph = gr_rig_graph(scene, rig, error);
    if (!graph)
        return false;
    draft->joint_count = rig->model ? goral_model_contents(rig->model)->node_count : 0;
    size_t layers = (size_t)gr_graph_layer_count(graph);
    size_t parameters = (size_t)gr_graph_parameter_count(graph);
    size_t size = layers * sizeof *draft->playing + parameters * sizeof *draft->values +
                  (size_t)draft->joint_count * sizeof *draft->matrices;
    if (!gr_scratch_reserve(all->scratch, &scene->allocator, graph) ||
        !(draft->playing = gr_allocate(&scene->allocator, size)))
        return gr_out_of_memory(error);
    draft->block_size = size;
    draft->values = (goral_parameter_value *)(draft->playing + layers);
    draft->matrices = rig->model ? (goral_mat4 *)(draft->values + parameters) : NULL;
    gr_animator_host host = {hear,
                             .scratch = all->scratch,
                             .sprite = rig->sheet ? &gr_puppet_hook : NULL,
                             .context = scene,
                             .owner = slot,
                             .allocator = scene->allocator};
    draft->animator = gr_animator_create(graph, &host, error);
    return draft->animator != NULL;
}

static bool make_entrance(goral_scene *scene, uint32_t slot, gr_actor *draft, gr_entrance entrance,
                          goral_error *error) {
    const gr_actor *old = gr_actor_animated(scene, slot);
    if (!old || entrance == GR_STARTS)
        return gr_actor_start(scene, draft, error);
    if (!gr_actor_has_played(old)) {
        if (gr_actor_start(scene, draft, error))
            return true;
        if (error->code == GORAL_ERROR_MEMORY)
            return false;
    }
    gr_actor_carry_on(scene, draft, old, entrance == GR_RELOADS);
    return true;
}

static bool is_needed(const gr_actor *actor) {
    return actor->directed || actor->rig || actor->given[GR_GIVEN_CUE] ||
           actor->given[GR_GIVEN_ROLES];
}

bool gr_actor_cast(goral_scene *scene, uint32_t slot, gr_actor *draft, gr_casting casting,
                   goral_error *error) {
    gr_animation *all = gr_animation_of(scene);
    bool animates = casting.needs_animator || draft->directed ||
                    gr_given_model(scene, draft->given[GR_GIVEN_CUE]).clip ||
                    (casting.entrance != GR_STARTS && gr_actor_animated(scene, slot));
    if (!animates && !is_needed(draft))
        return true;
    if (!make_room(scene, slot))
        return gr_out_of_memory(error);
    draft->uncast = all->gathering && is_needed(draft);
    gr_rig wanted = {casting.model, casting.model || !draft->directed ? NULL : casting.sheet,
                     draft->given[GR_GIVEN_ROLES], .setup = draft->given[GR_GIVEN_SETUP]};
    if (all->gathering || (!wanted.model && !wanted.sheet))
        return true;
    if (!(draft->rig = gr_rigs_take(scene, wanted)))
        return gr_out_of_memory(error);
    all->model_at_fault =
        wanted.roles && !gr_rig_humanoid(scene, gr_rig_at(scene, draft->rig), error);
    if (all->model_at_fault) {
        gr_error_prefix(error, "roles");
        return false;
    }
    return !animates || (make_animator(scene, slot, draft, error) &&
                         make_entrance(scene, slot, draft, casting.entrance, error));
}

// There is room for it.
static void enlist(goral_scene *scene, uint32_t slot, const gr_actor *actor) {
    bool added = gr_members_add(&gr_animation_of(scene)->members, &scene->allocator, slot);
    gr_actor *place = added ? gr_actor_in(scene, slot) : NULL;
    if (place)
        *place = *actor;
}

void gr_actor_commit(goral_scene *scene, uint32_t slot, gr_actor *draft) {
    gr_animation *all = gr_animation_of(scene);
    gr_actor *old = gr_actor_in(scene, slot);
    if (old && old->matrices)
        gr_slot_set_add(&all->reposed, slot);
    if (old)
        gr_actor_discard(scene, old);
    if (is_needed(draft)) {
        if (old)
            *old = *draft;
        else
            enlist(scene, slot, draft);
        gr_slot_set_add(&all->awake, slot);
    } else if (old) {
        *old = all->actors
                   .items[gr_members_remove(&all->members, gr_members_find(&all->members, slot))];
    }
    if (draft->uncast)
        return;
    if (draft->matrices)
        gr_actor_show(scene, slot);
    else if (draft->animator)
        gr_puppet_show_state(scene, slot);
    gr_attachments_renew(scene, slot);
}

bool gr_actor_recast(goral_scene *scene, uint32_t slot, gr_actor *draft, gr_casting casting,
                     goral_error *error) {
    bool cast = gr_actor_cast(scene, slot, draft, casting, error);
    if (cast)
        gr_actor_commit(scene, slot, draft);
    else
        gr_actor_discard(scene, draft);
    return cast;
}

void gr_actor_recast_anyway(goral_scene *scene, uint32_t slot, gr_actor *draft) {
    goral_error cause;
    if (!gr_actor_cast(scene, slot, draft, gr_casting_of(scene, slot, GR_CARRIES_ON), &cause))
        dismiss(scene, draft);
    gr_actor_commit(scene, slot, draft);
}

gr_rig *gr_actor_rig(goral_scene *scene, uint32_t slot) {
    const gr_actor *actor = gr_actor_in(scene, slot);
    uint32_t rig = actor ? actor->rig : 0;
    if (!rig && make_room(scene, slot)) {
        rig = gr_rigs_take(scene, (gr_rig){.model = gr_model_in(scene, slot),
                                           .roles = actor ? actor->given[GR_GIVEN_ROLES] : 0,
                                           .setup = actor ? actor->given[GR_GIVEN_SETUP] : 0});
        gr_actor *listed = gr_actor_in(scene, slot);
        if (listed)
            listed->rig = rig;
        else if (rig)
            enlist(scene, slot, &(gr_actor){.rig = rig});
    }
    return rig ? gr_rig_at(scene, rig) : NULL;
}

// ---- Gathering

void gr_actors_begin_gathering(goral_scene *scene) {
    gr_animation_of(scene)->gathering = true;
}

bool gr_actors_end_gathering(goral_scene *scene, uint32_t slot, const gr_type **culprit,
                             goral_error *error) {
    gr_animation *all = gr_animation_of(scene);
    const gr_actor *actor = gr_actor_in(scene, slot);
    all->gathering = all->model_at_fault = false;
    if (!actor || !actor->uncast)
        return true;
    bool directed = actor->directed;
    gr_actor draft = gr_actor_draft(scene, slot);
    if (gr_actor_recast(scene, slot, &draft, gr_casting_of(scene, slot, GR_STARTS), error))
        return true;
    *culprit =
        scene->types.items[all->model_at_fault || !directed ? GR_MODEL_TYPE : GR_ANIMATOR_TYPE];
    return false;
}
