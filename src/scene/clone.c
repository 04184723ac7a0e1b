// Copies an object and all beneath it, each component through its descriptor.
#include "scene/animation/actors.h"
#include "scene/fields.h"
#include "scene/names.h"
#include "scene/objects.h"
#include "scene/placement.h"

// Ids name one object, so copies have none, except those that belong to a prefab's own file.
static bool copy_names(goral_scene *scene, uint32_t from, uint32_t to, bool in_prefab) {
    uint32_t origin = in_prefab ? gr_object_origin(scene, from) : 0;
    scene->names.items[to] = gr_interner_share(&scene->texts, scene->names.items[from]);
    for (gr_note_kind kind = 0; kind < GR_NOTE_KINDS; kind++)
        if ((kind != GR_NOTE_ID || origin) &&
            !gr_object_set_note(scene, to, kind, gr_object_note(scene, from, kind)))
            return false;
    if (!origin && gr_object_origin(scene, from)) // a part, copied out of its prefab
        gr_object_forget_prefab(scene, to);
    return gr_object_set_origin(scene, to, origin) &&
           gr_object_set_edition(scene, to, gr_object_edition(scene, from));
}

static bool copy_components(goral_scene *scene, uint32_t from, uint32_t to, goral_error *error) {
    bool whole = true;
    gr_actors_begin_gathering(scene);
    for (uint32_t i = 0; whole && i < scene->types.count; i++) {
        gr_type *type = scene->types.items[i];
        gr_description room;
        const void *desc = type->calls->describe(scene, type, from, &room);
        whole = !desc || type->calls->put(scene, type, to, desc, error);
    }
    const gr_type *culprit;
    whole = gr_actors_end_gathering(scene, whole ? to : 0, &culprit, error) && whole;
    for (uint32_t i = 0; whole && i < GR_ENGINE_TYPES; i++)
        if (scene->types.items[i]->calls->copy)
            whole = scene->types.items[i]->calls->copy(scene, from, to, error);
    return whole;
}

static bool copy_object(goral_scene *scene, uint32_t from, uint32_t to, bool in_prefab,
                        goral_error *error) {
    if (!copy_names(scene, from, to, in_prefab))
        return gr_out_of_memory(error);
    if (!gr_object_set_transform(scene, to, gr_object_transform(scene, from), error) ||
        !copy_components(scene, from, to, error))
        return false;
    in_prefab = gr_object_origin(scene, to) || gr_object_note(scene, to, GR_NOTE_PREFAB);
    for (uint32_t child = scene->tree.links.items[from].first_child; child;
         child = scene->tree.links.items[child].next) {
        uint32_t copy = gr_object_create(scene, to, error);
        if (!copy || !copy_object(scene, child, copy, in_prefab, error))
            return false;
    }
    return true;
}

// The slot that lies beneath `to` as `slot` lies beneath `from`.
static uint32_t counterpart(const gr_hierarchy *tree, uint32_t slot, uint32_t from, uint32_t to) {
    if (slot == from)
        return to;
    const gr_links *links = tree->links.items;
    uint32_t copy = links[counterpart(tree, links[slot].parent, from, to)].first_child;
    for (uint32_t child = links[links[slot].parent].first_child; child != slot;
         child = links[child].next)
        copy = links[copy].next;
    return copy;
}

static bool redirect_fields(goral_scene *scene, gr_type *type, uint32_t slot, uint32_t from,
                            uint32_t to, goral_error *error) {
    gr_description room;
    // It is the copy's own data, or else the room here.
    void *desc = (void *)type->calls->describe(scene, type, slot, &room);
    bool changed = false;
    for (int32_t i = 0; desc && i < type->field_count; i++) {
        if (type->fields[i].type != GORAL_FIELD_OBJECT)
            continue;
        goral_object *object = gr_field_value(&type->fields[i], desc);
        uint32_t target = gr_hierarchy_slot(&scene->tree, *object);
        if (target && gr_hierarchy_is_within(&scene->tree, target, from)) {
            *object =
                gr_hierarchy_object(&scene->tree, counterpart(&scene->tree, target, from, to));
            changed = true;
        }
    }
    return !changed || type->calls->put(scene, type, slot, desc, error);
}

static bool redirect(goral_scene *scene, uint32_t from, uint32_t to, goral_error *error) {
    for (uint32_t slot = to; slot; slot = gr_hierarchy_next(&scene->tree, slot, to))
        for (uint32_t i = 0; i < scene->types.count; i++)
            if (!redirect_fields(scene, scene->types.items[i], slot, from, to, error))
                return false;
    return true;
}

goral_object goral_object_clone(goral_scene *scene, goral_object object) {
    uint32_t from = gr_scene_slot(scene, object);
    if (!from)
        return (goral_object){0};
    uint32_t to = gr_object_create(scene, scene->tree.links.items[from].parent, &scene->error);
    if (to && copy_object(scene, from, to, false, &scene->error) &&
        redirect(scene, from, to, &scene->error))
        return gr_hierarchy_object(&scene->tree, to);
    if (to)
        gr_object_destroy(scene, to);
    gr_scene_log_error_in(scene, from);
    return (goral_object){0};
}
