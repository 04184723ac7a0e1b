// Makes a scene file's objects, with their prefabs and overrides.
//
// An override is read by the same code as a new object, and so is a prefab's only object: each
// changes what the object has so far.
#include "assets/scene/read_objects.h"

#include "assets/cache.h"
#include "assets/references.h"
#include "assets/scene/census.h"
#include "assets/scene/object_keys.h"
#include "assets/scene/pickable.h"
#include "assets/scene/prefabs.h"
#include "assets/scene/read_components.h"
#include "assets/scene/units.h"
#include "assets/scene/unknown.h"
#include "scene/finder.h"
#include "scene/objects.h"

static bool read_children(gr_scene_reader *r, gr_json at, uint32_t parent, uint32_t depth);
static bool change_object(gr_scene_reader *r, gr_json at, uint32_t slot, uint32_t depth);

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
            return gr_reader_out_of_memory(r);
        if (gr_interner_uses(&r->ids, number) > 1 &&
            !gr_warn_once(scene, gr_json_key(object, "id"),
                          "an earlier object has this id, and is the one found", NULL))
            return false;
    }
    return ((!gr_has_key(*object, "name") ||
             gr_scene_set_text(scene, &scene->names.items[slot], name)) &&
            (!gr_has_key(*object, "id") || gr_object_set_note(scene, slot, GR_NOTE_ID, id))) ||
           gr_reader_out_of_memory(r);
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

// A transform is whole before any component is made, so no body is made in one place and then
// moved.
static gr_placed_parts given_before(const gr_scene_reader *r, uint32_t slot) {
    return slot == r->lone ? r->given : (gr_placed_parts){0};
}

static bool read_placement(gr_scene_reader *r, const gr_json *object, uint32_t slot) {
    static const char *const own_keys[] = {
        "name",       "id",       "scale",     "prefab",  "overrides", "components",
        "behaviours", "children", "pick_mask", "started", "copy_of",   GR_INHERITS_KEY};
    goral_scene *scene = r->fields.scene;
    const char *other_keys[GR_COUNT_OF(own_keys) + GR_ENGINE_TYPES + 1] = {0};
    memcpy(other_keys, own_keys, sizeof own_keys);
    for (size_t i = 0; i < GR_ENGINE_TYPES; i++)
        other_keys[GR_COUNT_OF(own_keys) + i] = scene->types.items[i]->name;

    goral_transform before = gr_object_transform(scene, slot), read = before;
    if (!gr_fields_read(&r->fields, *object, gr_placement_fields, GR_COUNT_OF(gr_placement_fields),
                        &gr_no_transform, &read, other_keys) ||
        (gr_has_key(*object, "scale") && !read_scale(gr_json_key(object, "scale"), &read.scale)))
        return false;
    gr_placed_parts given = given_before(r, slot);
    goral_transform transform = {given.position ? before.position : read.position,
                                 given.rotation ? before.rotation : read.rotation,
                                 given.scale ? before.scale : read.scale};
    return gr_object_set_transform(scene, slot, transform, r->file.error) || gr_json_blame(*object);
}

static bool note_unknown_keys(gr_scene_reader *r, uint32_t slot) {
    if (!r->fields.unknown)
        return true;
    goral_scene *scene = r->fields.scene;
    const char *text = gr_unknown_take(gr_object_note(scene, slot, GR_NOTE_UNKNOWN),
                                       &r->fields.unknown, &r->arena);
    return (text && gr_object_set_note(scene, slot, GR_NOTE_UNKNOWN, text)) ||
           gr_reader_out_of_memory(r);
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

// The placing object becomes that one of the file's. An id names one object, so that of the file's
// serves the file's own references and no more.
static bool read_lone(gr_scene_reader *r, gr_json top, size_t index, uint32_t depth) {
    goral_scene *scene = r->fields.scene;
    gr_json objects = gr_json_key(&top, "objects"), object = gr_json_item(&objects, index);
    gr_finder finder = {
        .scene = scene, .root = scene->tree.links.items[r->lone].parent, .only = r->lone};
    bool read = (r->placed_by || gr_scene_census(r->fields.assets, top)) &&
                gr_json_require(object) && change_object(r, object, r->lone, depth) &&
                gr_links_settle(r, &finder, NULL);
    gr_finder_free(&finder);
    return read;
}

static bool place(gr_scene_reader *r, gr_placing p, uint32_t depth) {
    goral_scene *scene = r->fields.scene;
    goral_assets *assets = r->fields.assets;
    json_t *json = gr_prefab_json(assets, r->file.path, r->edition, r->file.error);
    gr_json top = {.value = json, .file = &r->file};
    gr_prefab_choice choice;
    if (!json || !check_nesting(assets, r->placed_by, r->file) || !gr_scene_check_version(top) ||
        !gr_prefab_choose(scene, top, p.copy_of, &choice)) {
        json_decref(json);
        return false;
    }
    r->lone = choice.name ? p.root : 0;
    r->given = p.given;
    bool placed =
        (choice.name ? read_lone(r, top, choice.index, depth)
                     : gr_scene_read_objects(r, top, p.root, depth, NULL)) &&
        ((mark_origins(scene, p.root) && gr_object_set_note(scene, p.root, GR_NOTE_ID, NULL) &&
          gr_object_set_note(scene, p.root, GR_NOTE_COPY_OF, choice.name) &&
          gr_object_set_note(scene, p.root, GR_NOTE_PREFAB, r->file.path) &&
          gr_object_set_edition(scene, p.root, assets->prefab_edition)) ||
         gr_reader_out_of_memory(r));
    json_decref(json);
    return placed;
}

static bool place_from(goral_scene *scene, goral_assets *assets, gr_placing p,
                       const gr_scene_reader *placed_by, uint32_t depth) {
    gr_scene_reader r;
    gr_scene_reader_begin(&r, scene, assets, p.file);
    r.placed_by = placed_by;
    r.edition = p.edition;
    bool placed = place(&r, p, depth);
    gr_scene_reader_end(&r);
    return placed;
}

bool gr_prefab_read(goral_scene *scene, goral_assets *assets, gr_placing placing,
                    const char *inside) {
    const gr_scene_reader outer = {.file.path = inside};
    return place_from(scene, assets, placing, inside ? &outer : NULL,
                      gr_hierarchy_depth(&scene->tree, placing.root));
}

// A saved game must still load after its prefab has been edited, so an override whose object is
// gone is kept as an unknown key.
static bool find_target(gr_scene_reader *r, gr_json change, gr_finder *finder,
                        goral_object *target) {
    goral_scene *scene = r->fields.scene;
    uint32_t exact = gr_finder_find(finder, change.key);
    uint32_t slot = exact ? exact : gr_finder_trace(finder, change.key).slot;
    *target = gr_hierarchy_object(&scene->tree, slot);
    if (slot)
        return exact ||
               gr_warn_once(scene, change,
                            "it is not there, so this goes to the one part of that name", NULL);
    r->has_orphans = true;
    const char *name = goral_object_name(scene, gr_hierarchy_object(&scene->tree, finder->root));
    bool is_root = strcmp(change.key, name) == 0;
    const char *nearest =
        is_root || r->fields.unknown ? NULL : gr_finder_nearest(finder, change.key);
    return gr_warn_once(scene, change,
                        is_root ? "that is this very object, so put its keys beside \"prefab\""
                                : "the prefab has no object of this id, path or name",
                        nearest) &&
           gr_unknown_keep(&r->fields.unknown, change, change.parent->parent);
}

static bool find_targets(gr_scene_reader *r, gr_json at, uint32_t root, goral_object *targets) {
    gr_finder finder = {.scene = r->fields.scene, .root = root};
    bool whole = true;
    const char *path;
    json_t *unused;
    json_object_foreach (at.value, path, unused)
        whole = whole && find_target(r, gr_json_key(&at, path), &finder, targets++);
    gr_finder_free(&finder);
    return whole && note_unknown_keys(r, root);
}

// All are found before any is changed, since one may rename another's parent. Removals come last,
// since one would take with it a constraint that is to be tied to something else.
static bool read_overrides(gr_scene_reader *r, gr_json at, uint32_t root, uint32_t depth) {
    goral_scene *scene = r->fields.scene;
    goral_object *targets = gr_arena_new(&r->arena, goral_object, json_object_size(at.value));
    if (!targets)
        return gr_reader_out_of_memory(r);
    if (!find_targets(r, at, root, targets))
        return false;
    const char *path;
    json_t *unused;
    size_t count = 0;
    json_object_foreach (at.value, path, unused) {
        gr_json change = gr_json_key(&at, path);
        uint32_t slot = gr_hierarchy_slot(&scene->tree, targets[count++]);
        if (gr_has_key(change, "prefab"))
            return gr_json_fail(
                gr_json_key(&change, "prefab"),
                "an override cannot change this; remove the object and add another");
        if (slot && change.value &&
            !change_object(r, change, slot,
                           depth + gr_hierarchy_depth(&scene->tree, slot) -
                               gr_hierarchy_depth(&scene->tree, root)))
            return false;
    }
    count = 0;
    json_object_foreach (at.value, path, unused) {
        goral_object target = targets[count++];
        if (!gr_json_key(&at, path).value)
            goral_object_destroy(scene, target);
    }
    return true;
}

static bool read_prefab(gr_scene_reader *r, const gr_json *object, uint32_t slot, uint32_t depth) {
    gr_json prefab = gr_json_key(object, "prefab"), overrides = gr_json_key(object, "overrides");
    gr_json copy_of = gr_json_key(object, "copy_of");
    gr_placing p = {r->file, slot, given_before(r, slot), .edition = r->edition};
    const char *written = NULL;
    if (!gr_json_text(prefab, &written) || !gr_json_text(copy_of, &p.copy_of) ||
        !gr_json_object(overrides))
        return false;
    if (!written)
        return (!overrides.value && !copy_of.value) ||
               gr_json_fail(overrides.value ? overrides : copy_of, "the object has no \"prefab\"");
    if (!(p.file.path = gr_path_resolve(&r->arena, r->file.path, written)))
        return gr_reader_out_of_memory(r);
    p.given.position |= gr_has_key(*object, "position");
    p.given.rotation |= gr_has_key(*object, "rotation");
    p.given.scale |= gr_has_key(*object, "scale");
    return place_from(r->fields.scene, r->fields.assets, p, r, depth) || gr_json_blame(prefab);
}

// ---- Objects

static bool change_object(gr_scene_reader *r, gr_json at, uint32_t slot, uint32_t depth) {
    gr_json overrides = gr_json_key(&at, "overrides");
    r->fields.owner = gr_hierarchy_object(&r->fields.scene->tree, slot);
    r->fields.owner_json = &at;
    bool read = read_placement(r, &at, slot) && read_prefab(r, &at, slot, depth) &&
                gr_pickable_read(r->fields.scene, &at, slot) && gr_components_read(r, &at, slot) &&
                note_unknown_keys(r, slot);
    r->fields.owner_json = NULL;
    // Names come late, since overrides know the object by the name that its prefab gave it.
    return read && (!overrides.value || read_overrides(r, overrides, slot, depth)) &&
           read_names(r, &at, slot) && read_children(r, gr_json_key(&at, "children"), slot, depth);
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
    bool settled = gr_links_settle(r, &finder, settings);
    gr_finder_free(&finder);
    return settled;
}
