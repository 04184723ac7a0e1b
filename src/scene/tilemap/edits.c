// Patches over a map's chunks, and the list of rectangles that describes them.
#include "scene/tilemap/edits.h"

#include "base/error.h"
#include "sprite/map/pose.h"

#include <string.h>

bool gr_edits_begin(gr_edits *edits, const goral_allocator *allocator, const goral_map *map) {
    *edits = (gr_edits){.map = map};
    if (!gr_array_reserve(allocator, &edits->layers, (size_t)map->desc.layer_count))
        return false;
    for (int32_t i = 0; i < map->desc.layer_count; i++)
        edits->layers.items[edits->layers.count++] =
            (gr_layer_edits){.cells = map->extras[i].cells, .overhang = map->extras[i].overhang};
    return true;
}

void gr_edits_free(gr_edits *edits, const goral_allocator *allocator) {
    for (uint32_t i = 0; i < edits->layers.count; i++) {
        gr_layer_edits *layer = &edits->layers.items[i];
        for (uint32_t k = 0; k < layer->keys.count; k++)
            gr_free(allocator, layer->patches.items[k], sizeof(gr_tile_patch));
        gr_array_free(allocator, &layer->keys);
        gr_array_free(allocator, &layer->patches);
    }
    gr_array_free(allocator, &edits->layers);
    gr_array_free(allocator, &edits->list);
}

static gr_tile_patch *find_patch(const gr_layer_edits *layer, uint32_t key) {
    uint32_t at = gr_chunk_rank(layer->keys.items, layer->keys.count, key);
    return at < layer->keys.count && layer->keys.items[at] == key ? layer->patches.items[at] : NULL;
}

static gr_tile_patch *add_patch(gr_layer_edits *layer, const goral_allocator *allocator,
                                uint32_t key) {
    size_t count = layer->keys.count;
    gr_tile_patch *patch = NULL;
    if (gr_array_reserve(allocator, &layer->keys, count + 1) &&
        gr_array_reserve(allocator, &layer->patches, count + 1))
        patch = gr_allocate(allocator, sizeof *patch);
    if (!patch)
        return NULL;
    for (int i = 0; i < GR_CHUNK_CELLS; i++)
        patch->cells[i] = GR_UNEDITED;
    uint32_t at = gr_chunk_rank(layer->keys.items, layer->keys.count++, key);
    memmove(layer->keys.items + at + 1, layer->keys.items + at, (count - at) * sizeof key);
    memmove(layer->patches.items + at + 1, layer->patches.items + at, (count - at) * sizeof patch);
    layer->keys.items[at] = key;
    layer->cells = gr_rect_union(layer->cells, gr_chunk_area(key));
    return layer->patches.items[at] = patch;
}

static size_t runs_in(const goral_tile *row) {
    size_t runs = 0;
    for (int x = 0; x < GR_CHUNK_SIDE; x++)
        runs += row[x] != GR_UNEDITED && (x == 0 || row[x] != row[x - 1]);
    return runs;
}

// Counts in `*runs` what the change does to their number. Unless `for_real`, it only adds the
// patch, if one is needed.
static bool fill_part(gr_edits *edits, const goral_allocator *allocator, int32_t number,
                      goral_rect part, goral_tile tile, bool for_real, size_t *runs) {
    gr_layer_edits *layer = &edits->layers.items[number];
    uint32_t key = gr_chunk_key((goral_point){part.x, part.y});
    const goral_tile *base = gr_map_chunk(edits->map, number, key);
    gr_tile_patch *patch = find_patch(layer, key);
    if (!patch && !base && !tile)
        return true;
    if (!patch) {
        patch = add_patch(layer, allocator, key);
        edits->patch_count += patch != NULL;
    }
    if (!patch)
        return false;
    int32_t left = part.x - gr_chunk_floor(part.x);
    for (int32_t y = part.y; y < part.y + part.height; y++) {
        int32_t start = gr_chunk_place((goral_point){0, y});
        goral_tile row[GR_CHUNK_SIDE];
        memcpy(row, patch->cells + start, sizeof row);
        *runs -= runs_in(row);
        for (int32_t x = left; x < left + part.width; x++)
            row[x] = tile == (base ? base[start + x] : 0) ? GR_UNEDITED : tile;
        *runs += runs_in(row);
        if (for_real)
            memcpy(patch->cells + start, row, sizeof row);
    }
    return true;
}

bool gr_edits_fill(gr_edits *edits, const goral_allocator *allocator, int32_t number,
                   goral_rect area, goral_tile tile) {
    gr_layer_edits *layer = &edits->layers.items[number];
    if (!(tile & GORAL_TILE_NUMBER))
        tile = 0;
    size_t runs = edits->runs;
    for (goral_rect part = {0}; gr_chunk_next_part(area, &part);)
        if (!fill_part(edits, allocator, number, part, tile, false, &runs))
            return false;
    if (!gr_array_reserve(allocator, &edits->list, runs))
        return false;
    for (goral_rect part = {0}; gr_chunk_next_part(area, &part);)
        fill_part(edits, allocator, number, part, tile, true, &edits->runs);
    layer->overhang = fmaxf(layer->overhang, gr_pose_overhang(edits->map, tile));
    edits->list_is_stale = true;
    return true;
}

void gr_edits_read(const gr_edits *edits, int32_t layer, goral_rect area, goral_tile *tiles) {
    for (goral_rect part = {0}; gr_chunk_next_part(area, &part);) {
        uint32_t key = gr_chunk_key((goral_point){part.x, part.y});
        const goral_tile *base = gr_map_chunk(edits->map, layer, key);
        const gr_tile_patch *patch = find_patch(&edits->layers.items[layer], key);
        for (int32_t y = part.y; y < part.y + part.height; y++) {
            goral_tile *to = tiles + (y - area.y) * area.width + (part.x - area.x);
            int32_t from = gr_chunk_place((goral_point){part.x, y});
            for (int32_t x = 0; x < part.width; x++)
                to[x] = patch && patch->cells[from + x] != GR_UNEDITED ? patch->cells[from + x]
                        : base                                         ? base[from + x]
                                                                       : 0;
        }
    }
}

// Appends the runs of one row of cells, which crosses the patches from `first` to `end`.
static void list_row(gr_edits *edits, int32_t number, uint32_t first, uint32_t end, int32_t y) {
    const gr_layer_edits *layer = &edits->layers.items[number];
    goral_tile_edit *run = NULL;
    for (uint32_t i = first; i < end; i++) {
        const goral_tile *row = layer->patches.items[i]->cells + y * GR_CHUNK_SIDE;
        goral_rect area = gr_chunk_area(layer->keys.items[i]);
        for (int32_t x = 0; x < GR_CHUNK_SIDE; x++) {
            if (run && run->tile == row[x] && run->x + run->width == area.x + x) {
                run->width++;
            } else if (row[x] != GR_UNEDITED) {
                run = &edits->list.items[edits->list.count++];
                *run = (goral_tile_edit){edits->map->extras[number].reference,
                                         area.x + x,
                                         area.y + y,
                                         1,
                                         1,
                                         .tile = row[x]};
            }
        }
    }
}

// If a row's runs, from `row` on, are those from `above` over again, it makes those taller instead.
static bool join_rows(gr_edits *edits, uint32_t above, uint32_t row) {
    goral_tile_edit *all = edits->list.items;
    uint32_t count = row - above;
    bool same = edits->list.count - row == count;
    for (uint32_t i = 0; same && i < count; i++) {
        const goral_tile_edit *a = &all[above + i];
        const goral_tile_edit *b = &all[row + i];
        same =
            a->x == b->x && a->width == b->width && a->tile == b->tile && a->y + a->height == b->y;
    }
    for (uint32_t i = 0; same && i < count; i++)
        all[above + i].height++;
    edits->list.count -= same ? count : 0;
    return same;
}

static void list_layer(gr_edits *edits, int32_t number) {
    const gr_index_array *keys = &edits->layers.items[number].keys;
    uint32_t above = edits->list.count;
    for (uint32_t first = 0, end = 0; first < keys->count; first = end) {
        while (end < keys->count &&
               gr_chunk_area(keys->items[end]).y == gr_chunk_area(keys->items[first]).y)
            end++;
        for (int32_t y = 0; y < GR_CHUNK_SIDE; y++) {
            uint32_t row = edits->list.count;
            list_row(edits, number, first, end, y);
            if (!join_rows(edits, above, row))
                above = row;
        }
    }
}

static const goral_tileset *tileset_named(const goral_map *map, const char *name) {
    for (int32_t i = 0; i < map->desc.tileset_count; i++)
        if (strcmp(map->desc.tilesets[i].name, name) == 0)
            return &map->desc.tilesets[i];
    return NULL;
}

// The first tileset's numbers never change, and some others have no name of their own.
static void count_within_tileset(const goral_map *map, goral_tile_edit *edit) {
    const goral_tileset *set = goral_map_tileset_of(map, edit->tile);
    if (set && set->first_tile > 1 && *set->name && tileset_named(map, set->name) == set) {
        edit->tile -= set->first_tile - 1;
        edit->tileset = set->name;
    }
}

bool gr_edit_tile(const goral_map *map, const goral_tile_edit *edit, goral_tile *tile,
                  goral_error *error) {
    *tile = edit->tile;
    if (!edit->tileset || !(*tile & GORAL_TILE_NUMBER))
        return true;
    const goral_tileset *set = tileset_named(map, edit->tileset);
    goral_tile number = (*tile & GORAL_TILE_NUMBER) + (set ? set->first_tile - 1 : 0);
    if (!set || number > GORAL_TILE_NUMBER || goral_map_tileset_of(map, number) != set)
        return gr_fail(error, GORAL_ERROR_NOT_FOUND, "no tileset named \"%s\" has a tile %u",
                       edit->tileset, *tile & GORAL_TILE_NUMBER);
    *tile = (*tile & ~GORAL_TILE_NUMBER) | number;
    return true;
}

void gr_edits_list(gr_edits *edits) {
    if (!edits->list_is_stale)
        return;
    edits->list_is_stale = false;
    edits->list.count = 0;
    for (uint32_t i = 0; i < edits->layers.count; i++)
        list_layer(edits, (int32_t)i);
    // A file leaves out what is zero.
    for (uint32_t i = 0; i < edits->list.count; i++) {
        goral_tile_edit *edit = &edits->list.items[i];
        edit->width -= edit->width == 1;
        edit->height -= edit->height == 1;
        count_within_tileset(edits->map, edit);
    }
}
