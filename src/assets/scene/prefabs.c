// Keeps each version of each prefab that has been placed, and chooses among a prefab's objects.
#include "assets/scene/prefabs.h"

#include "assets/cache.h"
#include "assets/scene/unknown.h"

#define NAMELESS "#" // stands for an object that has neither id nor name

// A list of pairs: the edition from which a version counts, and its JSON. Null if out of memory.
static json_t *versions_of(goral_assets *assets, const char *path) {
    gr_path key;
    if (!assets->prefabs)
        assets->prefabs = json_object();
    if (!gr_path_join(&key, assets->absolute_root.text, path, NULL))
        return NULL;
    if (!json_object_get(assets->prefabs, key.text))
        json_object_set_new_nocheck(assets->prefabs, key.text, json_array());
    return json_object_get(assets->prefabs, key.text);
}

// Reading a file for the first time, or again with no change, begins no edition.
static bool note_version(goral_assets *assets, json_t *versions, json_t *json) {
    size_t count = json_array_size(versions);
    json_t *latest = json_array_get(versions, count - 1);
    if (json_equal(json_array_get(latest, 1), json))
        return json_array_set(latest, 1, json) == 0;
    json_int_t from = count ? ++assets->prefab_edition : 0;
    return json_array_append_new(versions, json_pack("[IO]", from, json)) == 0;
}

json_t *gr_prefab_json(goral_assets *assets, const char *path, uint32_t edition,
                       goral_error *error) {
    if (!gr_cache_use(assets, path, error))
        return NULL;
    json_t *versions = versions_of(assets, path);
    for (size_t i = edition ? json_array_size(versions) : 0; i-- > 0;) {
        json_t *version = json_array_get(versions, i);
        if (json_integer_value(json_array_get(version, 0)) <= edition)
            return json_incref(json_array_get(version, 1));
    }
    json_t *json = gr_assets_cached_json(assets, path, error);
    if (!json || note_version(assets, versions, json))
        return json;
    json_decref(json);
    gr_error_set(error, GORAL_ERROR_MEMORY, "%s: out of memory", path);
    return NULL;
}

static const char *text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text && *text ? text : NULL;
}

static const char *label_of(const json_t *object) {
    const char *id = text_at(object, "id"), *name = text_at(object, "name");
    return id ? id : name ? name : NAMELESS;
}

// The count of them if there is none. An id comes before a name.
static size_t index_of(const json_t *objects, const char *text) {
    size_t count = json_array_size(objects), named = count;
    for (size_t i = 0; i < count; i++) {
        const json_t *object = json_array_get(objects, i);
        const char *id = text_at(object, "id"), *name = text_at(object, "name");
        if (id && strcmp(id, text) == 0)
            return i;
        if (named == count && strcmp(name ? name : label_of(object), text) == 0)
            named = i;
    }
    return named;
}

bool gr_prefab_choose(goral_scene *scene, gr_json top, const char *copy_of,
                      gr_prefab_choice *choice) {
    gr_json objects = gr_json_key(&top, "objects");
    size_t count = json_array_size(objects.value);
    *choice = (gr_prefab_choice){copy_of, copy_of ? index_of(objects.value, copy_of) : 0};
    if (copy_of && choice->index < count)
        return true;
    if (count == 1) {
        *choice = (gr_prefab_choice){label_of(json_array_get(objects.value, 0)), 0};
        return !copy_of ||
               gr_warn_once(
                   scene, objects,
                   "its one object is not that which \"copy_of\" names, and is taken for it", NULL);
    }
    return !copy_of ||
           gr_fail(top.file->error, GORAL_ERROR_NOT_FOUND,
                   "%s: no object at its top has the id or name \"%s\"", top.file->path, copy_of);
}
