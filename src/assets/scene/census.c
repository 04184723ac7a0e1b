// Counts a scene file's objects, going through each prefab once.
#include "assets/scene/census.h"

#include "assets/cache.h"
#include "assets/references.h"
#include "assets/scene/units.h"
#include "base/interner.h"

typedef struct census {
    goral_assets *assets;
    gr_arena arena;
    gr_interner paths;
    gr_index_array counts; // by path; zero while one is being counted, which ends a loop
    bool out_of_memory;
} census;

static uint32_t count_objects(census *c, const char *referrer, json_t *objects, int nesting);

static uint32_t count_prefab(census *c, const char *referrer, const char *written, int nesting) {
    const goral_allocator *allocator = &c->arena.allocator;
    const char *path = gr_path_resolve(&c->arena, referrer, written);
    uint32_t number = path ? gr_interner_add_text(&c->paths, allocator, path) : 0;
    if (!number || !gr_array_reserve(allocator, &c->counts, (size_t)number + 1)) {
        c->out_of_memory = true;
        return 0;
    }
    if (gr_interner_uses(&c->paths, number) == 1) {
        json_t *json = gr_assets_cached_json(c->assets, path, &(goral_error){0});
        uint32_t count = count_objects(c, path, json_object_get(json, "objects"), nesting + 1);
        c->counts.items[number] = count;
        json_decref(json);
    }
    return c->counts.items[number];
}

// Stops soon after the limit, so that the sum cannot overflow.
static uint32_t count_objects(census *c, const char *referrer, json_t *objects, int nesting) {
    uint64_t count = 0;
    for (size_t i = 0; i < json_array_size(objects) && count <= GR_SCENE_FILE_MOST_OBJECTS; i++) {
        json_t *object = json_array_get(objects, i);
        const char *prefab = json_string_value(json_object_get(object, "prefab"));
        count += 1 + count_objects(c, referrer, json_object_get(object, "children"), nesting);
        if (prefab && nesting < GR_DEEPEST_PREFAB)
            count += count_prefab(c, referrer, prefab, nesting);
        const char *path;
        json_t *change;
        json_object_foreach (json_object_get(object, "overrides"), path, change) {
            count += count_objects(c, referrer, json_object_get(change, "children"), nesting);
        }
    }
    return (uint32_t)GR_MIN(count, GR_SCENE_FILE_MOST_OBJECTS + 1u);
}

bool gr_scene_census(goral_assets *assets, gr_json top) {
    census c = {.assets = assets, .arena.allocator = assets->allocator};
    uint32_t count = count_objects(&c, top.file->path, json_object_get(top.value, "objects"), 0);
    gr_array_free(&c.arena.allocator, &c.counts);
    gr_interner_free(&c.paths, &c.arena.allocator);
    gr_arena_free(&c.arena);
    if (c.out_of_memory)
        gr_out_of_memory(top.file->error);
    else if (count > GR_SCENE_FILE_MOST_OBJECTS)
        gr_error_set(top.file->error, GORAL_ERROR_LIMIT,
                     "a file may make %d objects, with those of its prefabs",
                     GR_SCENE_FILE_MOST_OBJECTS);
    else
        return true;
    return gr_json_blame(top);
}
