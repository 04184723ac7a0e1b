// Getting and setting a tilemap's tiles.
#include "scene/tilemap/tiles.h"

#include "scene/tilemap/looks.h"

gr_tilemap *gr_tilemap_of(goral_scene *scene, goral_object object) {
    const gr_tilemaps *maps = (const gr_tilemaps *)scene->types.items[GR_TILEMAP_TYPE];
    uint32_t index = gr_engine_member(scene, object, &maps->type, &maps->members);
    return index == GR_ABSENT ? NULL : &maps->all.items[index];
}

enum {
    MOST_CELLS = GR_MAP_MOST_CHUNKS * GR_CHUNK_CELLS
};

static bool check_size(const gr_edits *edits, goral_rect area, goral_error *error) {
    int64_t across = gr_chunk_floor(area.x + area.width - 1) - gr_chunk_floor(area.x);
    int64_t down = gr_chunk_floor(area.y + area.height - 1) - gr_chunk_floor(area.y);
    int64_t chunks = (across / GR_CHUNK_SIDE + 1) * (down / GR_CHUNK_SIDE + 1);
    return chunks + edits->patch_count <= GR_MAP_MOST_CHUNKS ||
           gr_fail(error, GORAL_ERROR_LIMIT, "a tilemap may be edited in %d chunks of %dx%d cells",
                   GR_MAP_MOST_CHUNKS, GR_CHUNK_SIDE, GR_CHUNK_SIDE);
}

static bool fill(goral_scene *scene, gr_tilemap *t, const char *name, goral_rect area,
                 goral_tile tile, goral_error *error) {
    int32_t number = gr_tilemap_find_layer(t->map, name, error);
    if (number < 0 || !gr_map_check_tile(t->map, tile, error))
        return false;
    if (t->map->desc.layers[number].kind != GORAL_MAP_LAYER_TILES)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "\"%s\" is not a layer of tiles", name);
    const gr_layer_edits *edits = &t->edits.layers.items[number];
    area = gr_rect_overlap(area, gr_map_room(t->map));
    if (!(tile & GORAL_TILE_NUMBER))
        area = gr_rect_overlap(area, edits->cells);
    if (!check_size(&t->edits, area, error))
        return false;
    if (!gr_edits_fill(&t->edits, &scene->allocator, number, area, tile))
        return gr_out_of_memory(error);
    t->latest_edit = ++gr_tilemaps_of(scene)->edit_count;
    gr_tilemap_layer *layer = &t->layers.items[number];
    for (uint32_t i = 0; i < layer->windows.capacity; i++) {
        gr_tile_window *window = &layer->windows.items[i];
        window->is_fresh &= gr_rect_is_empty(gr_rect_overlap(window->area, area));
    }
    return true;
}

static bool check_inside(const goral_map *map, goral_rect area, goral_error *error) {
    goral_rect room = gr_map_room(map);
    return gr_rect_holds(room, area) ||
           gr_fail(error, GORAL_ERROR_ARGUMENT,
                   "%dx%d at (%d, %d) leaves the map, whose cells are (%d, %d) to (%d, %d)",
                   area.width, area.height, area.x, area.y, room.x, room.y, room.x + room.width - 1,
                   room.y + room.height - 1);
}

static goral_rect area_of(const goral_tile_edit *e) {
    return (goral_rect){e->x, e->y, GR_MAX(e->width, 1), GR_MAX(e->height, 1)};
}

// Rectangles may overlap, so the limit on chunks does not bound the time that they take.
static bool check_work(const goral_map *map, const goral_tile_edit *edits, int32_t count,
                       goral_error *error) {
    int64_t cells = 0;
    for (int32_t i = 0; i < count; i++) {
        goral_rect area = gr_rect_overlap(area_of(&edits[i]), gr_map_room(map));
        cells += GR_MIN((int64_t)area.width * area.height, MOST_CELLS);
    }
    return cells <= 2 * MOST_CELLS ||
           gr_fail(error, GORAL_ERROR_LIMIT, "edits may cover %d cells in all", 2 * MOST_CELLS);
}

bool gr_tilemap_replay(goral_scene *scene, gr_tilemap *t, const goral_tile_edit *edits,
                       int32_t count, goral_error *error) {
    if (!check_work(t->map, edits, count, error))
        return false;
    goral_error first = {0};
    for (int32_t i = 0; i < count; i++) {
        const goral_tile_edit *e = &edits[i];
        goral_rect area = area_of(e);
        if (e->width < 0 || e->height < 0)
            return gr_fail(error, GORAL_ERROR_ARGUMENT, "edit %d has a size below zero", i);
        goral_error cause;
        goral_tile tile;
        if (gr_edit_tile(t->map, e, &tile, &cause) &&
            fill(scene, t, e->layer, area, tile, &cause) && check_inside(t->map, area, &cause))
            continue;
        if (cause.code == GORAL_ERROR_MEMORY || cause.code == GORAL_ERROR_LIMIT)
            return gr_fail(error, cause.code, "%s", cause.message);
        if (!first.code)
            first = cause;
    }
    if (first.code) {
        gr_error_prefix(&first, "edits that do not fit are dropped");
        gr_scene_warn(scene, first.message);
    }
    return true;
}

void gr_tilemap_leave_out(gr_tilemap *t, int32_t id) {
    if (gr_tilemap_has_spawned(t, id))
        return;
    uint32_t *ids = t->spawned.items;
    uint32_t at = gr_chunk_rank(ids, t->spawned.count, (uint32_t)id);
    memmove(ids + at + 1, ids + at, (t->spawned.count++ - at) * sizeof *ids);
    ids[at] = (uint32_t)id;
    const gr_map_entry *entry = gr_map_entry_of(t->map, id);
    if (entry) {
        t->layers.items[entry->layer].has_spawned = true;
        gr_tilemap_layer_spoil(&t->layers.items[entry->layer]);
    }
}

goral_tile goral_tilemap_tile(const goral_scene *scene, goral_object object, const char *layer,
                              goral_point cell) {
    const gr_tilemap *t = gr_tilemap_find(scene, object);
    int32_t number = t ? goral_map_find_layer(t->map, layer) : -1;
    goral_rect area = {cell.x, cell.y, 1, 1};
    goral_tile tile = 0;
    if (number >= 0 && gr_rect_holds(t->edits.layers.items[number].cells, area))
        gr_edits_read(&t->edits, number, area, &tile);
    return tile;
}

bool goral_tilemap_set_tile(goral_scene *scene, goral_object object, const char *layer,
                            goral_point cell, goral_tile tile) {
    gr_tilemap *t = gr_tilemap_of(scene, object);
    goral_rect area = {cell.x, cell.y, 1, 1};
    return t && ((check_inside(t->map, area, &scene->error) &&
                  fill(scene, t, layer, area, tile, &scene->error)) ||
                 gr_scene_report_in(scene, object.index));
}

bool goral_tilemap_fill(goral_scene *scene, goral_object object, const char *layer,
                        goral_rect cells, goral_tile tile) {
    gr_tilemap *t = gr_tilemap_of(scene, object);
    return t && (fill(scene, t, layer, cells, tile, &scene->error) ||
                 gr_scene_report_in(scene, object.index));
}
