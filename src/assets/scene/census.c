// Counts a scene file's objects and their size, going through each prefab once.
#include "assets/scene/census.h"

#include "assets/cache.h"
#include "assets/references.h"
#include "assets/scene/units.h"
#include "base/interner.h"

enum {
    MOST_BYTES = 1 << 29, // of prefabs, each counted as often as it is placed
    VALUE_BYTES = 4       // that any value counts as, besides its text and key
};

typedef struct tally {
    uint64_t objects, bytes;
} tally;

typedef struct census {
    goral_assets *assets;
    gr_arena arena;
    gr_interner paths;
    GR_ARRAY(tally) tallies; // by path; zero while one is being counted, which ends a loop
    bool out_of_memory, too_deep;
} census;

static uint64_t bytes_of(json_t *json) {
    uint64_t bytes = VALUE_BYTES + json_string_length(json);
    for (size_t i = 0; i < json_array_size(json); i++)
        bytes += bytes_of(json_array_get(json, i));
    const char *key;
    json_t *value;
    json_object_foreach (json, key, value)
        bytes += strlen(key) + bytes_of(value);
    return bytes;
}

static void count_objects(census *c, const char *referrer, json_t *objects, int nesting,
                          tally *sum);

static tally count_prefab(census *c, const char *referrer, const char *written, int nesting) {
    const goral_allocator *allocator = &c->arena.allocator;
    const char *path = gr_path_resolve(&c->arena, referrer, written);
    uint32_t number = path ? gr_interner_add_text(&c->paths, allocator, path) : 0;
    c->out_of_memory |= !number || !gr_array_reserve(allocator, &c->tallies, (size_t)number + 1);
    // What lies deeper is not counted, so the count could not be trusted elsewhere.
    c->too_deep |= nesting == GR_DEEPEST_PREFAB;
    if (c->out_of_memory || c->too_deep)
        return (tally){0};
    if (gr_interner_uses(&c->paths, number) == 1) {
        goral_error cause = {0};
        json_t *json = gr_assets_cached_json(c->assets, path, &cause);
        json_t *objects = json_object_get(json, "objects");
        c->out_of_memory |= cause.code == GORAL_ERROR_MEMORY;
        tally own = {.bytes = bytes_of(objects)};
        count_objects(c, path, objects, nesting + 1, &own);
        own.objects -= json_array_size(objects) == 1; // which the placing object becomes
        // Held to just past the limits, so that no sum overflows.
        c->tallies.items[number] = (tally){GR_MIN(own.objects, GR_SCENE_FILE_MOST_OBJECTS + 1u),
                                           GR_MIN(own.bytes, MOST_BYTES + 1u)};
        json_decref(json);
    }
    return c->tallies.items[number];
}

static void count_objects(census *c, const char *referrer, json_t *objects, int nesting,
                          tally *sum) {
    for (size_t i = 0; i < json_array_size(objects); i++) {
        json_t *object = json_array_get(objects, i);
        const char *prefab = json_string_value(json_object_get(object, "prefab"));
        tally placed = prefab ? count_prefab(c, referrer, prefab, nesting) : (tally){0};
        sum->objects += 1 + placed.objects;
        sum->bytes += placed.bytes;
        count_objects(c, referrer, json_object_get(object, "children"), nesting, sum);
        const char *path;
        json_t *change;
        json_object_foreach (json_object_get(object, "overrides"), path, change)
            count_objects(c, referrer, json_object_get(change, "children"), nesting, sum);
    }
}

bool gr_scene_census(goral_assets *assets, gr_json top) {
    census c = {.assets = assets, .arena.allocator = assets->allocator};
    tally all = {0};
    count_objects(&c, top.file->path, json_object_get(top.value, "objects"), 0, &all);
    gr_array_free(&c.arena.allocator, &c.tallies);
    gr_interner_free(&c.paths, &c.arena.allocator);
    gr_arena_free(&c.arena);
    goral_error *error = top.file->error;
    if (c.out_of_memory)
        gr_out_of_memory(error);
    else if (c.too_deep)
        gr_error_set(error, GORAL_ERROR_LIMIT, "prefabs may be nested %d deep", GR_DEEPEST_PREFAB);
    else if (all.objects > GR_SCENE_FILE_MOST_OBJECTS)
        gr_error_set(error, GORAL_ERROR_LIMIT,
                     "a file may make %d objects, with those of its prefabs",
                     GR_SCENE_FILE_MOST_OBJECTS);
    else if (all.bytes > MOST_BYTES)
        gr_error_set(error, GORAL_ERROR_LIMIT,
                     "a file's prefabs may come to %d MiB, each counted as often as it is placed",
                     MOST_BYTES >> 20);
    else
        return true;
    return gr_json_blame(top);
}
