// Reads an object's components, and settles their fields that refer to other objects.
#include "assets/scene/read_components.h"

#include "assets/scene/object_keys.h"
#include "assets/scene/started.h"
#include "assets/scene/unknown.h"
#include "base/spelling.h"
#include "scene/animation/actors.h"
#include "scene/fields.h"
#include "scene/physics/store.h"

// A copy of what the object has, or of the defaults, to change and put back.
static void *working_desc(gr_scene_reader *r, const gr_type *type, uint32_t slot) {
    if (!gr_array_reserve(&r->arena.allocator, &r->desc, type->size + 1)) {
        gr_reader_out_of_memory(r);
        return NULL;
    }
    gr_description room;
    const void *present = type->calls->describe(r->fields.scene, type, slot, &room);
    return memcpy(r->desc.items, present ? present : type->defaults, type->size);
}

// A lone item changes the one that is there, as any other component's keys do.
static bool read_items(gr_scene_reader *r, gr_json at, const goral_field *list, void *desc) {
    if (json_is_array(at.value))
        return gr_field_read(&r->fields, at, list, desc);
    gr_list old = gr_field_list(list, desc);
    char *item = gr_arena_allocate(r->fields.arena, 1, list->item_size);
    if (!item)
        return gr_reader_out_of_memory(r);
    if (old.count == 1)
        memcpy(item, old.items, list->item_size);
    gr_field_set_list(list, desc, (gr_list){item, 1});
    return gr_fields_read(&r->fields, at, list->item_fields, list->item_field_count, NULL, item,
                          NULL);
}

// Whether the keys are only changes, to a component that the prefab no longer has.
static bool is_disinherited(const gr_scene_reader *r, const gr_type *type, uint32_t slot) {
    const json_t *names = json_object_get(r->fields.owner_json->value, GR_INHERITS_KEY);
    gr_description room;
    for (size_t i = 0; i < json_array_size(names); i++)
        if (strcmp(json_string_value(json_array_get(names, i)), type->name) == 0)
            return !type->calls->describe(r->fields.scene, type, slot, &room);
    return false;
}

static bool check_inherits(const gr_json *object) {
    gr_json names = gr_json_key(object, GR_INHERITS_KEY);
    bool is_good = gr_json_array(names, GR_MOST_TYPES_NAMED);
    const char *unused;
    for (size_t i = 0; is_good && i < json_array_size(names.value); i++)
        is_good = gr_json_require(gr_json_item(&names, i)) &&
                  gr_json_text(gr_json_item(&names, i), &unused);
    return is_good;
}

static bool read_component(gr_scene_reader *r, gr_json at, gr_type *type, uint32_t slot) {
    goral_scene *scene = r->fields.scene;
    if (!at.value) {
        type->calls->remove(scene, type, slot);
        return true;
    }
    if (is_disinherited(r, type, slot))
        return gr_warn_once(scene, at, "the prefab no longer has this, so it is left out", NULL);
    void *desc = working_desc(r, type, slot);
    r->fields.type = type;
    return desc &&
           (type->is_list ? read_items(r, at, type->fields, desc)
                          : gr_fields_read(&r->fields, at, type->fields, type->field_count,
                                           type->defaults, desc, NULL)) &&
           (type->calls->put(scene, type, slot, desc, r->file.error) || gr_json_blame(at));
}

static bool read_user_type(gr_scene_reader *r, gr_json at, gr_type_kind kind, uint32_t slot) {
    const goral_scene *scene = r->fields.scene;
    gr_nearest nearest = {.word = at.key};
    for (uint32_t i = GR_ENGINE_TYPES; i < scene->types.count; i++) {
        gr_type *type = scene->types.items[i];
        if (!type->name)
            continue;
        if (strcmp(type->name, at.key) != 0)
            gr_nearest_offer(&nearest, type->name);
        else if (type->kind == kind)
            return read_component(r, at, type, slot);
        else
            return gr_json_fail(at, "it belongs under \"%s\"", gr_group_key(type->kind));
    }
    return gr_warn_once(r->fields.scene, at, "nothing of this name is registered", nearest.best) &&
           gr_unknown_keep(&r->fields.unknown, at, r->fields.owner_json);
}

// An override may give a body in place of a mover, or to what had a mesh for its collider. So a
// body comes after those two, unless the object's is dynamic, and may be ceasing to be.
static bool body_comes_last(const goral_scene *scene, uint32_t slot) {
    const gr_embodied *own = gr_embodied_in(scene, slot);
    return own && (!own->has_body ||
                   goral_body_describe(gr_embodiment_of(scene)->physics, own->body).type !=
                       GORAL_BODY_DYNAMIC);
}

static bool read_engine_components(gr_scene_reader *r, const gr_json *object, uint32_t slot) {
    goral_scene *scene = r->fields.scene;
    bool read = true;
    uint32_t late = gr_json_key(object, "body").value && body_comes_last(scene, slot)
                        ? GR_BODY_TYPE
                        : GR_ENGINE_TYPES;
    gr_actors_begin_gathering(scene);
    for (uint32_t i = 0; read && i < GR_ENGINE_TYPES; i++) {
        gr_type *type = scene->types.items[i < late ? i : i + 1 < GR_ENGINE_TYPES ? i + 1 : late];
        if (type->kind == GR_TYPE_ENGINE && gr_has_key(*object, type->name))
            read = read_component(r, gr_json_key(object, type->name), type, slot);
    }
    const gr_type *culprit = NULL;
    return (gr_actors_end_gathering(scene, read ? slot : 0, &culprit, r->file.error) ||
            gr_json_blame(gr_json_key(object, culprit->name))) &&
           read;
}

bool gr_components_read(gr_scene_reader *r, const gr_json *object, uint32_t slot) {
    if (!check_inherits(object) || !read_engine_components(r, object, slot))
        return false;
    for (gr_type_kind kind = GR_TYPE_COMPONENT; kind <= GR_TYPE_BEHAVIOUR; kind++) {
        gr_json group = gr_json_key(object, gr_group_key(kind));
        if (!gr_json_object(group))
            return false;
        const char *name;
        json_t *unused;
        json_object_foreach (group.value, name, unused) {
            if (!read_user_type(r, gr_json_key(&group, name), kind, slot))
                return false;
        }
    }
    return gr_started_read(r->fields.scene, object, slot);
}

// A saved game must still load after a prefab has been edited. Anywhere else it is a mistake.
static bool find_target(gr_scene_reader *r, const gr_link *link, gr_finder *finder,
                        uint32_t *slot) {
    if ((*slot = gr_finder_find(finder, link->target)))
        return true;
    gr_trace trace = gr_finder_trace(finder, link->target);
    *slot = trace.slot;
    if (trace.placer || r->has_orphans) {
        gr_warn(r->file.log, "%s: \"%s\" %s, so the field %s", link->place, link->target,
                trace.placer ? "is not in its prefab"
                             : "is misspelt, or went with a part that is gone",
                trace.slot ? "takes the one part of that name" : "is left empty");
        return true;
    }
    const char *nearest = gr_finder_nearest(finder, link->target);
    gr_error_set(r->file.error, GORAL_ERROR_NOT_FOUND, "no object has the id, path or name \"%s\"",
                 link->target);
    if (nearest)
        gr_error_append(r->file.error, "; the nearest name is \"%s\"", nearest);
    return false;
}

static bool settle_link(gr_scene_reader *r, const gr_link *link, gr_finder *finder,
                        goral_scene_settings *settings) {
    goral_scene *scene = r->fields.scene;
    uint32_t slot = gr_hierarchy_slot(&scene->tree, link->owner);
    if (link->type && !slot)
        return true;
    uint32_t found;
    if (!find_target(r, link, finder, &found))
        return false;
    goral_object target = gr_hierarchy_object(&scene->tree, found);
    // A game's own data is changed where it lies: to put it again would forget that it had started.
    if (link->type && link->type->kind != GR_TYPE_ENGINE) {
        const void *data = link->type->calls->describe(scene, link->type, slot, NULL);
        if (data)
            memcpy(gr_field_value(link->field, data), &target, sizeof target);
        return true;
    }
    void *owner = link->type ? working_desc(r, link->type, slot) : settings;
    if (!owner)
        return false;
    memcpy(gr_field_value(link->field, owner), &target, sizeof target);
    return !link->type || link->type->calls->put(scene, link->type, slot, owner, r->file.error);
}

bool gr_links_settle(gr_scene_reader *r, gr_finder *finder, goral_scene_settings *settings) {
    for (uint32_t i = 0; i < r->fields.links.count; i++)
        if (!settle_link(r, &r->fields.links.items[i], finder, settings)) {
            gr_error_prefix(r->file.error, "%s", r->fields.links.items[i].place);
            return false;
        }
    return true;
}
