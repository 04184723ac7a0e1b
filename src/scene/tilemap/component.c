// Adding, describing and removing tilemaps, and changing their looks.
#include "scene/tilemap/component.h"

#include "scene/tilemap/draw.h"
#include "scene/tilemap/looks.h"
#include "scene/tilemap/tiles.h"
#include "scene/tilemap/window.h"

#include <stdlib.h>

static void let_go(goral_scene *scene, gr_tilemap *t) {
    const goral_allocator *allocator = &scene->allocator;
    for (uint32_t i = 0; i < t->layers.count; i++) {
        gr_tilemap_layer *layer = &t->layers.items[i];
        for (uint32_t k = 0; k < layer->windows.capacity; k++)
            gr_tile_window_free(&layer->windows.items[k], allocator);
        gr_array_free(allocator, &layer->windows);
    }
    gr_array_free(allocator, &t->layers);
    gr_array_free(allocator, &t->overrides);
    gr_array_free(allocator, &t->spawned);
    gr_edits_free(&t->edits, allocator);
    gr_shared_release(t->map);
}

static bool check(const goral_tilemap_desc *desc, goral_error *error) {
    if (!desc->map)
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "a tilemap needs a map (\"file\" in a scene file), and has none");
    return gr_tilemap_check_look(&desc->look, error) &&
           gr_check_array("layers", desc->layers, desc->layer_count, GR_MAP_MOST_LAYERS, error) &&
           gr_check_array("edits", desc->edits, desc->edit_count, INT32_MAX, error) &&
           gr_check_array("spawned", desc->spawned, desc->spawned_count, INT32_MAX, error);
}

// Sorts them in the array's spare room first, so that each is added at the end.
static void leave_out_all(gr_tilemap *t, const int32_t *ids, size_t count) {
    if (!count)
        return;
    uint32_t *sorted = memcpy(t->spawned.items, ids, count * sizeof *ids);
    qsort(sorted, count, sizeof *sorted, gr_chunk_compare_keys);
    for (size_t i = 0; i < count; i++)
        gr_tilemap_leave_out(t, (int32_t)sorted[i]);
}

static bool fill(goral_scene *scene, gr_tilemap *t, const goral_tilemap_desc *desc,
                 goral_error *error) {
    const goral_allocator *allocator = &scene->allocator;
    if (!gr_array_reserve(allocator, &t->layers, (size_t)t->map->desc.layer_count) ||
        !gr_array_reserve(allocator, &t->spawned, (size_t)desc->spawned_count) ||
        !gr_edits_begin(&t->edits, allocator, t->map))
        return gr_out_of_memory(error);
    t->layers.count = (uint32_t)t->map->desc.layer_count;
    for (int32_t i = 0; i < desc->layer_count; i++) {
        goral_error doubt;
        if (!gr_tilemap_override(scene, t, desc->layers[i], error))
            return false;
        if (gr_tilemap_find_layer(t->map, desc->layers[i].name, &doubt) < 0)
            gr_scene_warn(scene, doubt.message);
    }
    gr_tilemap_restyle(t);
    leave_out_all(t, desc->spawned, (size_t)desc->spawned_count);
    return gr_tilemap_replay(scene, t, desc->edits, desc->edit_count, error);
}

static bool put(goral_scene *scene, gr_type *type, uint32_t slot, const void *description,
                goral_error *error) {
    gr_tilemaps *tilemaps = (gr_tilemaps *)type;
    const goral_tilemap_desc *desc = description;
    if (!check(desc, error))
        return false;
    gr_tilemap fresh = {gr_shared_retain(desc->map), .look = desc->look};
    gr_tilemap *old = gr_tilemap_in(scene, slot);
    size_t count = (size_t)tilemaps->members.slots.count + 1;
    if (!fill(scene, &fresh, desc, error) ||
        !(old ||
          (gr_array_reserve(&scene->allocator, &tilemaps->all, count) &&
           gr_members_add(&tilemaps->members, &scene->allocator, slot)) ||
          gr_out_of_memory(error))) {
        let_go(scene, &fresh);
        return false;
    }
    if (old)
        let_go(scene, old);
    tilemaps->all.items[gr_members_find(&tilemaps->members, slot)] = fresh;
    return true;
}

// Tiled renumbers the later tilesets when one grows. False if the tile's own has lost it.
static bool renumber(const goral_map *old, const goral_map *fresh, goral_tile *tile) {
    const goral_tileset *before = goral_map_tileset_of(old, *tile);
    const goral_tileset *after =
        before
            ? gr_map_same_tileset(&old->desc, (int32_t)(before - old->desc.tilesets), &fresh->desc)
            : NULL;
    if (!after) // it may only have been renamed
        return true;
    goral_tile number = (*tile & GORAL_TILE_NUMBER) - before->first_tile + after->first_tile;
    *tile = (*tile & ~GORAL_TILE_NUMBER) | number;
    return number <= GORAL_TILE_NUMBER && goral_map_tileset_of(fresh, number) == after;
}

static bool refresh(goral_scene *scene, gr_type *type, uint32_t slot, const void *description,
                    goral_error *error) {
    goral_tilemap_desc desc = *(const goral_tilemap_desc *)description;
    GR_ARRAY(goral_tile_edit) edits = {0};
    bool listed = true;
    for (int32_t i = 0; listed && i < desc.edit_count; i++) {
        const goral_map *old = gr_tilemap_in(scene, slot)->map;
        goral_tile_edit edit = desc.edits[i];
        edit.tileset = NULL;
        listed = !gr_edit_tile(old, &desc.edits[i], &edit.tile, NULL) ||
                 !renumber(old, desc.map, &edit.tile) ||
                 gr_array_push(&scene->allocator, &edits, edit);
    }
    if (listed && (int32_t)edits.count < desc.edit_count)
        gr_scene_warn(scene, "edits whose tile is no longer in its tileset are dropped");
    desc.edits = edits.items;
    desc.edit_count = (int32_t)edits.count;
    bool done = listed ? put(scene, type, slot, &desc, error) : gr_out_of_memory(error);
    gr_array_free(&scene->allocator, &edits);
    return done;
}

static const void *describe(const goral_scene *scene, const gr_type *type, uint32_t slot,
                            gr_description *room) {
    (void)type;
    gr_tilemap *t = gr_tilemap_in(scene, slot);
    if (!t)
        return NULL;
    gr_edits_list(&t->edits);
    goral_tilemap_desc desc = {t->map,
                               t->look,
                               t->overrides.items,
                               (int32_t)t->overrides.count,
                               t->edits.list.items,
                               (int32_t)t->edits.list.count,
                               (const int32_t *)t->spawned.items,
                               (int32_t)t->spawned.count};
    return memcpy(room, &desc, sizeof desc);
}

static void remove_tilemap(goral_scene *scene, gr_type *type, uint32_t slot) {
    gr_tilemaps *tilemaps = (gr_tilemaps *)type;
    uint32_t index = gr_members_find(&tilemaps->members, slot);
    if (index == GR_ABSENT)
        return;
    let_go(scene, &tilemaps->all.items[index]);
    gr_bits_add(&scene->transforms.nudged, slot); // a collider may be made from it
    tilemaps->all.items[index] = tilemaps->all.items[gr_members_remove(&tilemaps->members, index)];
}

static void free_tilemaps(goral_scene *scene, gr_type *type) {
    gr_tilemaps *tilemaps = (gr_tilemaps *)type;
    gr_members_free(&tilemaps->members, &scene->allocator);
    gr_array_free(&scene->allocator, &tilemaps->all);
    gr_array_free(&scene->allocator, &tilemaps->cells);
}

static const goral_field layer_fields[] = {
    {GORAL_FIELD(goral_tilemap_layer, name, TEXT)},
    {GORAL_OPTIONAL_FIELD(goral_tilemap_layer, layer, INT)},
    {GORAL_OPTIONAL_FIELD(goral_tilemap_layer, order, INT)},
    {GORAL_OPTIONAL_FIELD(goral_tilemap_layer, hidden, BOOL)},
    {GORAL_OPTIONAL_FIELD(goral_tilemap_layer, tint, COLOR)},
    {GORAL_FIELD(goral_tilemap_layer, blend, CHOICE), GR_CHOICES(gr_blend_names)},
    {GORAL_FIELD(goral_tilemap_layer, unlit, BOOL)},
};

static const goral_field edit_fields[] = {
    {GORAL_FIELD(goral_tile_edit, layer, TEXT)},   {GORAL_FIELD(goral_tile_edit, x, INT)},
    {GORAL_FIELD(goral_tile_edit, y, INT)},        {GORAL_FIELD(goral_tile_edit, width, INT)},
    {GORAL_FIELD(goral_tile_edit, height, INT)},   {GORAL_FIELD(goral_tile_edit, tile, UINT)},
    {GORAL_FIELD(goral_tile_edit, tileset, TEXT)},
};

static const goral_field id_fields[] = {{.name = "", .type = GORAL_FIELD_INT}};

#define KEY(key, member, kind) \
    .name = (key), .type = GORAL_FIELD_##kind, .offset = offsetof(goral_tilemap_desc, member)
#define LOOK(member, kind) KEY(#member, look.member, kind)
#define LIST(member, count, type, table)                                                        \
    KEY(#member, member, LIST), .item_fields = (table), .item_field_count = GR_COUNT_OF(table), \
                                .item_size = sizeof(type),                                      \
                                .count_offset = offsetof(goral_tilemap_desc, count)

static const goral_field fields[] = {
    {KEY("file", map, MAP)},
    {LOOK(layer, INT)},
    {LOOK(order, INT)},
    {LOOK(hidden, BOOL)},
    {LOOK(tint, COLOR), .optional = true},
    {LOOK(pixels_per_unit, FLOAT)},
    {LOOK(filter, CHOICE), GR_CHOICES(gr_filter_names)},
    {LOOK(unlit, BOOL)},
    {LOOK(no_parallax, BOOL)},
    {LIST(layers, layer_count, goral_tilemap_layer, layer_fields)},
    {LIST(edits, edit_count, goral_tile_edit, edit_fields)},
    {LIST(spawned, spawned_count, int32_t, id_fields)},
};

static void list_held(const gr_type *type, gr_census *census) {
    const gr_tilemaps *tilemaps = (const gr_tilemaps *)type;
    for (uint32_t i = 0; i < tilemaps->members.slots.count; i++) {
        const gr_tilemap *t = &tilemaps->all.items[i];
        gr_census_add(census, t->map);
        for (uint32_t layer = 0; layer < t->layers.count; layer++)
            for (uint32_t k = 0; k < t->layers.items[layer].windows.capacity; k++)
                gr_census_add(census, t->layers.items[layer].windows.items[k].set);
    }
}

// Pictures since then may have filled the windows' records anew.
static void after_restore(goral_scene *scene, gr_type *type) {
    (void)scene;
    const gr_tilemaps *tilemaps = (const gr_tilemaps *)type;
    for (uint32_t i = 0; i < tilemaps->members.slots.count; i++)
        for (uint32_t layer = 0; layer < tilemaps->all.items[i].layers.count; layer++)
            gr_tilemap_layer_spoil(&tilemaps->all.items[i].layers.items[layer]);
}

const gr_type gr_tilemap_type = {
    .name = "tilemap",
    .size = sizeof(goral_tilemap_desc),
    .defaults = &(const goral_tilemap_desc){0},
    .fields = fields,
    .field_count = GR_COUNT_OF(fields),
    .calls = &(const gr_type_calls){put, describe, remove_tilemap, free_tilemaps,
                                    .prepare = gr_tilemaps_prepare, .draw = gr_tilemaps_draw,
                                    .refresh = refresh, .list_held = list_held,
                                    .after_restore = after_restore},
    .storage_size = sizeof(gr_tilemaps),
};

// ---- The public functions

bool goral_tilemap_add(goral_scene *scene, goral_object object, const goral_tilemap_desc *desc) {
    return gr_engine_add(scene, object, GR_TILEMAP_TYPE, desc);
}

void goral_tilemap_remove(goral_scene *scene, goral_object object) {
    gr_engine_remove(scene, object, GR_TILEMAP_TYPE);
}

bool goral_tilemap_describe(const goral_scene *scene, goral_object object,
                            goral_tilemap_desc *desc) {
    return gr_engine_describe(scene, object, GR_TILEMAP_TYPE, desc);
}

const goral_map *goral_tilemap_map(const goral_scene *scene, goral_object object) {
    const gr_tilemap *t = gr_tilemap_find(scene, object);
    return t ? t->map : NULL;
}

goral_tilemap_look goral_tilemap_get_look(const goral_scene *scene, goral_object object) {
    const gr_tilemap *t = gr_tilemap_find(scene, object);
    return t ? t->look : (goral_tilemap_look){0};
}

bool goral_tilemap_set_look(goral_scene *scene, goral_object object,
                            const goral_tilemap_look *look) {
    gr_tilemap *t = gr_tilemap_of(scene, object);
    goral_tilemap_look given = look ? *look : (goral_tilemap_look){0};
    if (!t)
        return false;
    if (!gr_tilemap_check_look(&given, &scene->error))
        return gr_scene_report_in(scene, object.index);
    t->look = given;
    gr_tilemap_restyle(t);
    return true;
}

bool goral_tilemap_set_layer(goral_scene *scene, goral_object object,
                             const goral_tilemap_layer *layer) {
    gr_tilemap *t = gr_tilemap_of(scene, object);
    goral_tilemap_layer given = layer ? *layer : (goral_tilemap_layer){0};
    if (!t)
        return false;
    if (gr_tilemap_find_layer(t->map, given.name, &scene->error) < 0 ||
        !gr_tilemap_override(scene, t, given, &scene->error))
        return gr_scene_report_in(scene, object.index);
    gr_tilemap_restyle(t);
    return true;
}
