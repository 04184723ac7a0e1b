// Makes a scene file's objects, with their prefabs and overrides.
//
// An override is read by the same code as a new object: both change what the object has so far.
#include "assets/scene/read_objects.h"

#include "assets/cache.h"
#include "assets/references.h"
#include "assets/scene/census.h"
#include "assets/scene/object_keys.h"
#include "assets/scene/pickable.h"
#include "assets/scene/started.h"
#include "assets/scene/units.h"
#include "assets/scene/unknown.h"
#include "base/spelling.h"
#include "scene/animation/actors.h"
#include "scene/fields.h"
#include "scene/finder.h"
#include "scene/objects.h"
#include "scene/physics/store.h"

static bool read_children(gr_scene_reader *r, gr_json at, uint32_t parent, uint32_t depth);
static bool change_object(gr_scene_reader *r, gr_json at, uint32_t slot, uint32_t depth);

void gr_scene_reader_begin(gr_scene_reader *r, goral_scene *scene, goral_assets *assets,
                           gr_json_file file) {
    *r = (gr_scene_reader){.fields = {.scene = scene, .assets = assets, .arena = &r->arena},
                           .file = file,
                           .arena = {.allocator = scene->allocator}};
}

void gr_scene_reader_end(gr_scene_reader *r) {
    json_decref(r->fields.unknown);
    gr_array_free(&r->arena.allocator, &r->fields.links);
    gr_array_free(&r->arena.allocator, &r->desc);
    gr_interner_free(&r->ids, &r->arena.allocator);
    gr_arena_free(&r->arena);
}

static bool out_of_memory(const gr_scene_reader *r) {
    return gr_fail(r->file.error, GORAL_ERROR_MEMORY, "%s: out of memory", r->file.path);
}

static bool has_key(gr_json object, const char *key) {
    return json_object_get(object.value, key) != NULL;
}

// ---- Components

// A copy of what the object has, or of the defaults, to change and put back.
static void *working_desc(gr_scene_reader *r, const gr_type *type, uint32_t slot) {
    if (!gr_array_reserve(&r->arena.allocator, &r->desc, type->size + 1)) {
        out_of_memory(r);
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
        return out_of_memory(r);
    if (old.count == 1)
        memcpy(item, old.items, list->item_size);
    gr_field_set_list(list, desc, (gr_list){item, 1});
    return gr_fields_read(&r->fields, at, list->item_fields, list->item_field_count, NULL, item,
                          NULL);
}

static bool read_component(gr_scene_reader *r, gr_json at, gr_type *type, uint32_t slot) {
    goral_scene *scene = r->fields.scene;
    if (!at.value) {
        type->calls->remove(scene, type, slot);
        return true;
    }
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
        if (type->kind == GR_TYPE_ENGINE && has_key(*object, type->name))
            read = read_component(r, gr_json_key(object, type->name), type, slot);
    }
    const gr_type *culprit = NULL;
    return (gr_actors_end_gathering(scene, read ? slot : 0, &culprit, r->file.error) ||
            gr_json_blame(gr_json_key(object, culprit->name))) &&
           read;
}

static bool read_components(gr_scene_reader *r, const gr_json *object, uint32_t slot) {
    if (!read_engine_components(r, object, slot))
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

// ---- An object's own keys

static bool read_names(gr_scene_reader *r, const gr_json *object, uint32_t slot) {
    goral_scene *scene = r->fields.scene;
    const char *name = NULL;
    const char *id = NULL;
    if (!gr_json_text(gr_json_key(object, "name"), &name) ||
        !gr_json_text(gr_json_key(object, "id"), &id))
        return false;
    if (id && *id && !gr_object_origin(scene, slot)) {
        uint32_t number = gr_interner_add_text(&r->ids, &scene->allocator, id);
        if (!number)
            return out_of_memory(r);
        if (gr_interner_uses(&r->ids, number) > 1 &&
            !gr_warn_once(scene, gr_json_key(object, "id"),
                          "an earlier object has this id, and is the one found", NULL))
            return false;
    }
    return ((!has_key(*object, "name") ||
             gr_scene_set_text(scene, &scene->names.items[slot], name)) &&
            (!has_key(*object, "id") || gr_object_set_note(scene, slot, GR_NOTE_ID, id))) ||
           out_of_memory(r);
}

static bool read_scale(gr_json at, goral_vec3 *scale) {
    float v[3] = {1, 1, 1};
    if (json_is_number(at.value))
        v[0] = v[1] = v[2] = (float)fmax(-FLT_MAX, fmin(json_number_value(at.value), FLT_MAX));
    else if (!gr_json_floats(at, json_array_size(at.value) == 2 ? 2 : 3, v))
        return false;
    *scale = (goral_vec3){v[0], v[1], v[2]};
    return true;
}

static bool read_placement(gr_scene_reader *r, const gr_json *object, uint32_t slot) {
    static const char *const own_keys[] = {"name",      "id",         "scale",      "prefab",
                                           "overrides", "components", "behaviours", "children",
                                           "pick_mask", "started"};
    goral_scene *scene = r->fields.scene;
    const char *other_keys[GR_COUNT_OF(own_keys) + GR_ENGINE_TYPES + 1] = {0};
    memcpy(other_keys, own_keys, sizeof own_keys);
    for (size_t i = 0; i < GR_ENGINE_TYPES; i++)
        other_keys[GR_COUNT_OF(own_keys) + i] = scene->types.items[i]->name;

    goral_transform transform = gr_object_transform(scene, slot);
    return gr_fields_read(&r->fields, *object, gr_placement_fields,
                          GR_COUNT_OF(gr_placement_fields), &gr_no_transform, &transform,
                          other_keys) &&
           (!has_key(*object, "scale") ||
            read_scale(gr_json_key(object, "scale"), &transform.scale)) &&
           (gr_object_set_transform(scene, slot, transform, r->file.error) ||
            gr_json_blame(*object));
}

static bool note_unknown_keys(gr_scene_reader *r, uint32_t slot) {
    if (!r->fields.unknown)
        return true;
    goral_scene *scene = r->fields.scene;
    const char *text = gr_unknown_take(gr_object_note(scene, slot, GR_NOTE_UNKNOWN),
                                       &r->fields.unknown, &r->arena);
    return (text && gr_object_set_note(scene, slot, GR_NOTE_UNKNOWN, text)) || out_of_memory(r);
}

// ---- Prefabs

static bool mark_origins(goral_scene *scene, uint32_t parent) {
    uint32_t origin = 0;
    for (uint32_t child = scene->tree.links.items[parent].first_child; child;
         child = scene->tree.links.items[child].next)
        if (!gr_object_set_origin(scene, child, ++origin) || !mark_origins(scene, child))
            return false;
    return true;
}

// The file is in the cache, which knows it by any spelling of its path.
static bool check_nesting(const goral_assets *assets, const gr_scene_reader *placed_by,
                          gr_json_file file) {
    for (int depth = 1; placed_by; placed_by = placed_by->placed_by, depth++) {
        if (gr_cache_find(assets, placed_by->file.path) == gr_cache_find(assets, file.path))
            return gr_fail(file.error, GORAL_ERROR_FORMAT, "%s is placed inside itself", file.path);
        if (depth == GR_DEEPEST_PREFAB)
            return gr_fail(file.error, GORAL_ERROR_LIMIT, "prefabs may be nested %d deep",
                           GR_DEEPEST_PREFAB);
    }
    return true;
}

static bool place(goral_scene *scene, goral_assets *assets, gr_json_file file,
                  const gr_scene_reader *placed_by, uint32_t root, uint32_t depth) {
    json_t *json = gr_assets_cached_json(assets, file.path, file.error);
    if (!json)
        return false;
    gr_scene_reader r;
    gr_scene_reader_begin(&r, scene, assets, file);
    r.placed_by = placed_by;

    gr_json top = {.value = json, .file = &r.file};
    bool placed = check_nesting(assets, placed_by, file) && gr_scene_check_version(top) &&
                  gr_scene_read_objects(&r, top, root, depth, NULL) &&
                  ((mark_origins(scene, root) &&
                    gr_object_set_note(scene, root, GR_NOTE_PREFAB, file.path)) ||
                   out_of_memory(&r));
    gr_scene_reader_end(&r);
    json_decref(json);
    return placed;
}

bool gr_prefab_read(goral_scene *scene, goral_assets *assets, gr_json_file file, const char *inside,
                    uint32_t root) {
    const gr_scene_reader outer = {.file.path = inside};
    return place(scene, assets, file, inside ? &outer : NULL, root,
                 gr_hierarchy_depth(&scene->tree, root));
}

static const char *nearest_name(const gr_finder *finder, const char *text) {
    const goral_scene *scene = finder->scene;
    gr_nearest nearest = {.word = strrchr(text, '/') ? strrchr(text, '/') + 1 : text};
    for (uint32_t slot = finder->root;
         (slot = gr_hierarchy_next(&scene->tree, slot, finder->root));)
        if (scene->names.items[slot])
            gr_nearest_offer(&nearest, gr_interner_bytes(&scene->texts, scene->names.items[slot]));
    return nearest.best;
}

// An override whose object is gone is kept as an unknown key: a saved game must still load after
// its prefab has been edited.
static bool find_targets(gr_scene_reader *r, gr_json at, uint32_t root, goral_object *targets) {
    goral_scene *scene = r->fields.scene;
    gr_finder finder = {.scene = scene, .root = root};
    bool whole = true;
    const char *path;
    json_t *unused;
    json_object_foreach (at.value, path, unused) {
        *targets = gr_hierarchy_object(&scene->tree, gr_finder_find(&finder, path));
        if ((targets++)->index || !whole)
            continue;
        gr_json orphan = gr_json_key(&at, path);
        const char *nearest = r->fields.unknown ? NULL : nearest_name(&finder, path);
        whole = gr_warn_once(scene, orphan, "the prefab has no object of this id, path or name",
                             nearest) &&
                gr_unknown_keep(&r->fields.unknown, orphan, at.parent);
    }
    gr_finder_free(&finder);
    return whole && note_unknown_keys(r, root);
}

// All are found before any is changed, since one may rename or remove another's parent.
static bool read_overrides(gr_scene_reader *r, gr_json at, uint32_t root, uint32_t depth) {
    goral_scene *scene = r->fields.scene;
    goral_object *targets = gr_arena_new(&r->arena, goral_object, json_object_size(at.value));
    if (!targets)
        return out_of_memory(r);
    if (!find_targets(r, at, root, targets))
        return false;
    const char *path;
    json_t *unused;
    size_t count = 0;
    json_object_foreach (at.value, path, unused) {
        gr_json change = gr_json_key(&at, path);
        uint32_t slot = gr_hierarchy_slot(&scene->tree, targets[count++]);
        if (has_key(change, "prefab"))
            return gr_json_fail(
                gr_json_key(&change, "prefab"),
                "an override cannot change this; remove the object and add another");
        if (slot && !change.value)
            gr_object_destroy(scene, slot);
        else if (slot && !change_object(r, change, slot,
                                        depth + gr_hierarchy_depth(&scene->tree, slot) -
                                            gr_hierarchy_depth(&scene->tree, root)))
            return false;
    }
    return true;
}

static bool read_prefab(gr_scene_reader *r, const gr_json *object, uint32_t slot, uint32_t depth) {
    gr_json prefab = gr_json_key(object, "prefab");
    gr_json overrides = gr_json_key(object, "overrides");
    const char *written = NULL;
    if (!gr_json_text(prefab, &written) || !gr_json_object(overrides))
        return false;
    if (!written)
        return !overrides.value ||
               gr_json_fail(overrides, "the object has no \"prefab\" to override");
    gr_json_file file = r->file;
    file.path = gr_path_resolve(&r->arena, r->file.path, written);
    if (!file.path)
        return out_of_memory(r);
    if (!place(r->fields.scene, r->fields.assets, file, r, slot, depth))
        return gr_json_blame(prefab);
    return !overrides.value || read_overrides(r, overrides, slot, depth);
}

// ---- Objects

static bool change_object(gr_scene_reader *r, gr_json at, uint32_t slot, uint32_t depth) {
    r->fields.owner = gr_hierarchy_object(&r->fields.scene->tree, slot);
    r->fields.owner_json = &at;
    bool read = read_placement(r, &at, slot) && read_names(r, &at, slot) &&
                gr_pickable_read(r->fields.scene, &at, slot) && read_components(r, &at, slot) &&
                note_unknown_keys(r, slot);
    r->fields.owner_json = NULL;
    return read && read_prefab(r, &at, slot, depth) &&
           read_children(r, gr_json_key(&at, "children"), slot, depth);
}

static bool read_children(gr_scene_reader *r, gr_json at, uint32_t parent, uint32_t depth) {
    goral_scene *scene = r->fields.scene;
    if (!gr_json_array(at, GR_SCENE_FILE_MOST_OBJECTS))
        return false;
    for (size_t i = 0; i < json_array_size(at.value); i++) {
        gr_json child = gr_json_item(&at, i);
        // This names only the file: the way to so deep a key would fill the message.
        uint32_t slot = gr_check_depth(depth + 1, r->file.error)
                            ? gr_object_create(scene, parent, r->file.error)
                            : 0;
        if (!slot) {
            gr_error_prefix(r->file.error, "%s", r->file.path);
            return false;
        }
        if (!gr_json_require(child) || !change_object(r, child, slot, depth + 1))
            return false;
    }
    return true;
}

static bool settle_link(gr_scene_reader *r, const gr_link *link, gr_finder *finder,
                        goral_scene_settings *settings) {
    goral_scene *scene = r->fields.scene;
    uint32_t slot = gr_hierarchy_slot(&scene->tree, link->owner);
    if (link->type && !slot)
        return true;
    goral_object target = gr_hierarchy_object(&scene->tree, gr_finder_find(finder, link->target));
    if (!target.index) {
        const char *nearest = nearest_name(finder, link->target);
        gr_error_set(r->file.error, GORAL_ERROR_NOT_FOUND,
                     "no object has the id, path or name \"%s\"", link->target);
        if (nearest)
            gr_error_append(r->file.error, "; the nearest name is \"%s\"", nearest);
        return false;
    }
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

bool gr_scene_check_version(gr_json top) {
    gr_json at = gr_json_key(&top, "goral");
    int32_t version = 1;
    if (!at.value)
        return gr_json_fail(top,
                            "it is not a scene: it has no \"goral\" key, such as \"goral\": %d",
                            GR_SCENE_FILE_VERSION);
    if (!gr_json_int(at, 1, INT32_MAX, &version))
        return false;
    return version <= GR_SCENE_FILE_VERSION ||
           gr_fail(top.file->error, GORAL_ERROR_UNSUPPORTED,
                   "%s: goral: the file is of version %d, and this Goral knows only up to %d",
                   top.file->path, version, GR_SCENE_FILE_VERSION);
}

bool gr_scene_read_objects(gr_scene_reader *r, gr_json top, uint32_t root, uint32_t depth,
                           goral_scene_settings *settings) {
    if ((!r->placed_by && !gr_scene_census(r->fields.assets, top)) ||
        !read_children(r, gr_json_key(&top, "objects"), root, depth))
        return false;
    gr_finder finder = {.scene = r->fields.scene, .root = root};
    bool settled = true;
    for (uint32_t i = 0; settled && i < r->fields.links.count; i++) {
        settled = settle_link(r, &r->fields.links.items[i], &finder, settings);
        if (!settled)
            gr_error_prefix(r->file.error, "%s", r->fields.links.items[i].place);
    }
    gr_finder_free(&finder);
    return settled;
}
