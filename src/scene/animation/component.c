// The animator component, whose storage holds all of a scene's actors.
#include "scene/animation/component.h"

#include "scene/animation/actors.h"
#include "scene/animation/attachment.h"
#include "scene/animation/playing.h"
#include "scene/animation/posed.h"
#include "scene/animation/poses.h"
#include "scene/animation/rigs.h"
#include "scene/animation/tables.h"
#include "scene/refresh.h"

static bool direct(goral_scene *scene, uint32_t slot, const goral_animator_desc *desc,
                   gr_entrance entrance, goral_error *error) {
    const gr_actor *old = gr_actor_in(scene, slot);
    // A model that has been playing by itself goes on from where it is.
    goral_model_desc cue = {0};
    if (old)
        gr_actor_describe_model(scene, old, &cue);
    gr_actor draft = gr_actor_draft(scene, slot);
    draft.directed = true;
    if (gr_actor_give(scene, &draft, GR_GIVEN_CUE, &cue, error) &&
        gr_actor_give(scene, &draft, GR_GIVEN_SETUP, desc, error) &&
        gr_actor_give(scene, &draft, GR_GIVEN_START, desc, error))
        return gr_actor_recast(scene, slot, &draft, gr_casting_of(scene, slot, entrance), error);
    gr_actor_discard(scene, &draft);
    return false;
}

static bool put(goral_scene *scene, gr_type *type, uint32_t slot, const void *desc,
                goral_error *error) {
    (void)type;
    return direct(scene, slot, desc, GR_STARTS, error);
}

static bool refresh(goral_scene *scene, gr_type *type, uint32_t slot, const void *desc,
                    goral_error *error) {
    (void)type;
    return direct(scene, slot, desc, GR_RELOADS, error);
}

static const void *describe(const goral_scene *scene, const gr_type *type, uint32_t slot,
                            gr_description *room) {
    _Static_assert(sizeof(goral_animator_desc) <= sizeof *room, "a descriptor fits");
    (void)type;
    const gr_actor *actor = gr_actor_in(scene, slot);
    if (!actor || !actor->directed)
        return NULL;
    goral_animator_desc desc = {0};
    gr_actor_describe_animator(scene, actor, &desc);
    return memcpy(room, &desc, sizeof desc);
}

static void remove_animator(goral_scene *scene, gr_type *type, uint32_t slot) {
    (void)type;
    const gr_actor *actor = gr_actor_in(scene, slot);
    if (!actor || !actor->directed)
        return;
    gr_actor draft = gr_actor_draft(scene, slot);
    draft.directed = false;
    gr_actor_give(scene, &draft, GR_GIVEN_SETUP, NULL, NULL);
    gr_actor_give(scene, &draft, GR_GIVEN_START, NULL, NULL);
    gr_actor_recast_anyway(scene, slot, &draft);
}

static void free_slot_set(gr_slot_set *set, const goral_allocator *allocator) {
    gr_array_free(allocator, &set->slots);
    gr_array_free(allocator, &set->places);
}

static void free_animation(goral_scene *scene, gr_type *type) {
    const goral_allocator *allocator = &scene->allocator;
    gr_animation *all = (gr_animation *)type;
    gr_rigs_retire(scene);
    gr_members_free(&all->members, allocator);
    gr_array_free(allocator, &all->actors);
    gr_keeper_free(&all->keeper, allocator);
    gr_interner_free(&all->rig_keys, allocator);
    gr_array_free(allocator, &all->rigs);
    free_slot_set(&all->awake, allocator);
    free_slot_set(&all->lent, allocator);
    free_slot_set(&all->reposed, allocator);
    for (int i = 0; i < GR_MOST_POSE_TASKS; i++)
        gr_scratch_free(&all->scratch[i], allocator);
    gr_array_free(allocator, &all->event_order);
    gr_array_free(allocator, &all->ordered_events);
}

static void list_held(const gr_type *type, gr_census *census) {
    const gr_animation *all = (const gr_animation *)type;
    gr_keeper_list_held(&all->keeper, census);
    for (uint32_t i = 0; i < all->members.slots.count; i++)
        if (all->actors.items[i].animator)
            gr_census_add(census, gr_animator_graph(all->actors.items[i].animator));
    for (uint32_t i = 1; i < all->rig_keys.entries.count; i++) {
        const gr_rig *rig = &all->rigs.items[i];
        gr_census_add(census, rig->model ? (const void *)rig->model : rig->sheet);
        gr_census_add(census, rig->humanoid);
        gr_census_add(census, rig->graph);
        gr_census_add(census, rig->anatomy);
    }
}

// A picture would have done this, and the step must not depend on whether there was one.
static void begin_step(goral_scene *scene, gr_type *type) {
    gr_scene_reposed(scene);
    ((gr_animation *)type)->lent.slots.count = 0;
}

static bool ensure_animator(goral_scene *scene, uint32_t slot, goral_error *error) {
    if (gr_actor_animated(scene, slot))
        return true;
    const gr_actor *actor = gr_actor_in(scene, slot);
    gr_casting casting = gr_casting_of(scene, slot, GR_STARTS);
    casting.needs_animator = true;
    if (!casting.model && !(casting.sheet && actor && actor->directed))
        return gr_fail(error, GORAL_ERROR_NOT_FOUND, "%s",
                       casting.sheet ? "the sprite has been given no animator"
                                     : "the object has no model or sprite to animate");
    gr_actor draft = gr_actor_draft(scene, slot);
    return gr_actor_recast(scene, slot, &draft, casting, error);
}

gr_actor *gr_actor_rouse(goral_scene *scene, uint32_t slot, goral_error *error) {
    if (!ensure_animator(scene, slot, error))
        return NULL;
    gr_slot_set_add(&gr_animation_of(scene)->awake, slot);
    return gr_actor_in(scene, slot);
}

// Descriptors leave out fades and snapshots.
static bool copy(goral_scene *scene, uint32_t from, uint32_t to, goral_error *error) {
    if (!gr_actor_animated(scene, from))
        return true;
    gr_attachments_catch_up(scene, from);
    if (!ensure_animator(scene, to, error))
        return false;
    const gr_actor *original = gr_actor_in(scene, from);
    gr_actor *actor = gr_actor_in(scene, to);
    if (!gr_animator_copy(actor->animator, original->animator))
        return gr_out_of_memory(error);
    actor->stepped = gr_actor_has_played(original);
    actor->loops = original->loops;
    if (actor->matrices)
        gr_actor_show(scene, to);
    return true;
}

const gr_type gr_animator_type = {
    .name = "animator",
    .size = sizeof(goral_animator_desc),
    .defaults = &(const goral_animator_desc){0},
    .fields = gr_animator_fields,
    .field_count = GR_ANIMATOR_FIELDS,
    .calls = &(const gr_type_calls){put, describe, remove_animator, free_animation,
                                    .begin_step = begin_step, .refresh = refresh, .copy = copy,
                                    .list_held = list_held},
    .storage_size = sizeof(gr_animation),
};

bool goral_animator_add(goral_scene *scene, goral_object object, const goral_animator_desc *desc) {
    // A source may have been reloaded since the game was given it.
    return gr_engine_add(scene, object, GR_ANIMATOR_TYPE, desc) &&
           (gr_component_refresh(scene, scene->types.items[GR_ANIMATOR_TYPE], object.index) ||
            gr_scene_out_of_memory(scene));
}

void goral_animator_remove(goral_scene *scene, goral_object object) {
    gr_engine_remove(scene, object, GR_ANIMATOR_TYPE);
}

goral_animator *goral_object_animator(goral_scene *scene, goral_object object) {
    uint32_t slot = gr_scene_slot(scene, object);
    gr_actor *actor = slot ? gr_actor_rouse(scene, slot, &scene->error) : NULL;
    if (!actor) {
        if (slot)
            gr_scene_log_error_in(scene, slot);
        return NULL;
    }
    if (!actor->stepped && !actor->unplayed_hash)
        actor->unplayed_hash = gr_animator_hash(actor->animator, 0);
    gr_slot_set_add(&gr_animation_of(scene)->lent, slot);
    return actor->animator;
}

goral_playing goral_object_playing(const goral_scene *scene, goral_object object,
                                   const char *layer) {
    const gr_actor *actor = gr_actor_in(scene, gr_hierarchy_slot(&scene->tree, object));
    return goral_animator_playing(actor ? actor->animator : NULL, layer);
}
