// Looking things up in a map.
#include "sprite/map/map.h"

#include "sprite/map/chunk.h"

#include <stdlib.h>
#include <string.h>

const goral_property *goral_property_find(goral_properties properties, const char *name) {
    for (int32_t i = 0; name && i < properties.count; i++)
        if (properties.items[i].name && strcmp(properties.items[i].name, name) == 0)
            return &properties.items[i];
    return NULL;
}

const char *goral_property_text(goral_properties properties, const char *name,
                                const char *fallback) {
    const goral_property *p = goral_property_find(properties, name);
    return p && (p->type == GORAL_PROPERTY_TEXT || p->type == GORAL_PROPERTY_FILE) ? p->text
                                                                                   : fallback;
}

double goral_property_number(goral_properties properties, const char *name, double fallback) {
    const goral_property *p = goral_property_find(properties, name);
    return p && (p->type == GORAL_PROPERTY_INT || p->type == GORAL_PROPERTY_FLOAT ||
                 p->type == GORAL_PROPERTY_OBJECT)
               ? p->number
               : fallback;
}

bool goral_property_bool(goral_properties properties, const char *name, bool fallback) {
    const goral_property *p = goral_property_find(properties, name);
    return p && p->type == GORAL_PROPERTY_BOOL ? p->number != 0 : fallback;
}

goral_color goral_property_color(goral_properties properties, const char *name,
                                 goral_color fallback) {
    const goral_property *p = goral_property_find(properties, name);
    return p && p->type == GORAL_PROPERTY_COLOR ? p->color : fallback;
}

goral_map *goral_map_retain(const goral_map *map) {
    return gr_shared_retain(map);
}

void goral_map_release(goral_map *map) {
    gr_shared_release(map);
}

const goral_map_desc *goral_map_describe(const goral_map *map) {
    return map ? &map->desc : NULL;
}

goral_rect goral_map_bounds(const goral_map *map) {
    return map ? map->bounds : (goral_rect){0};
}

// Matches from the end, since a name may have a slash in it.
static bool is_at_path(const goral_map_layer *layers, int32_t number, const char *path,
                       size_t length) {
    const goral_map_layer *layer = &layers[number];
    size_t own = strlen(layer->name);
    if (own > length || memcmp(path + length - own, layer->name, own) != 0)
        return false;
    return own == length || (layer->group.set && path[length - own - 1] == '/' &&
                             is_at_path(layers, layer->group.value, path, length - own - 1));
}

int32_t goral_map_find_layer(const goral_map *map, const char *name) {
    for (int32_t i = 0; map && name && i < map->desc.layer_count; i++)
        if (is_at_path(map->desc.layers, i, name, strlen(name)))
            return i;
    return map && name ? gr_number_in(name, map->desc.layer_count) : -1;
}

goral_map_objects goral_map_layer_objects(const goral_map *map, const char *layer) {
    int32_t number = goral_map_find_layer(map, layer);
    if (number < 0)
        return (goral_map_objects){0};
    const goral_map_layer *found = &map->desc.layers[number];
    return (goral_map_objects){found->objects, found->object_count};
}

const goral_map_object *goral_map_find_object(const goral_map *map, const char *name) {
    for (int32_t i = 0; map && name && i < map->desc.layer_count; i++) {
        const goral_map_layer *layer = &map->desc.layers[i];
        for (int32_t k = 0; k < layer->object_count; k++)
            if (strcmp(layer->objects[k].name, name) == 0)
                return &layer->objects[k];
    }
    return NULL;
}

static int compare_entry(const void *id, const void *entry) {
    int32_t other = (*(const gr_map_entry *const *)entry)->object->id;
    return (*(const int32_t *)id > other) - (*(const int32_t *)id < other);
}

const gr_map_entry *gr_map_entry_of(const goral_map *map, int32_t id) {
    const gr_map_entry **found =
        bsearch(&id, map->by_id, map->object_count, sizeof *map->by_id, compare_entry);
    return found ? *found : NULL;
}

const goral_map_object *goral_map_object_with_id(const goral_map *map, int32_t id) {
    const gr_map_entry *entry = map ? gr_map_entry_of(map, id) : NULL;
    return entry ? entry->object : NULL;
}

goral_rect gr_map_room(const goral_map *map) {
    if (!map->desc.infinite)
        return (goral_rect){0, 0, map->desc.size.width, map->desc.size.height};
    int32_t side = GR_MAX(map->desc.cell.width, map->desc.cell.height);
    int32_t far = GR_MIN(GR_MAP_FURTHEST_CELL, gr_chunk_floor(GR_MAP_FURTHEST_PIXEL / side));
    return (goral_rect){-far, -far, 2 * far, 2 * far};
}

const goral_tile *gr_map_chunk(const goral_map *map, int32_t layer, uint32_t key) {
    uint32_t count = (uint32_t)map->desc.layers[layer].block_count;
    const uint32_t *keys = map->extras[layer].keys;
    uint32_t at = gr_chunk_rank(keys, count, key);
    return at < count && keys[at] == key ? map->desc.layers[layer].blocks[at].tiles : NULL;
}

goral_tile goral_map_tile(const goral_map *map, int32_t layer, goral_point cell) {
    if (!map || layer < 0 || layer >= map->desc.layer_count ||
        !gr_rect_holds(map->extras[layer].cells, (goral_rect){cell.x, cell.y, 1, 1}))
        return 0;
    const goral_tile *tiles = gr_map_chunk(map, layer, gr_chunk_key(cell));
    return tiles ? tiles[gr_chunk_place(cell)] : 0;
}

const goral_tileset *gr_map_tileset_for(const goral_map_desc *desc, goral_tile number) {
    int32_t low = 0;
    for (int32_t high = desc ? desc->tileset_count : 0; low < high;) {
        int32_t middle = (low + high) / 2;
        if (desc->tilesets[middle].first_tile <= number)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &desc->tilesets[low - 1] : NULL;
}

const goral_tileset *gr_map_same_tileset(const goral_map_desc *old, int32_t number,
                                         const goral_map_desc *fresh) {
    const char *name = old->tilesets[number].name;
    int32_t namesakes = 0;
    for (int32_t i = 0; i < number; i++)
        namesakes += strcmp(old->tilesets[i].name, name) == 0;
    for (int32_t i = 0; i < fresh->tileset_count; i++)
        if (strcmp(fresh->tilesets[i].name, name) == 0 && namesakes-- == 0)
            return &fresh->tilesets[i];
    return NULL;
}

static int compare_id(const void *id, const void *info) {
    return *(const int32_t *)id - ((const goral_tile_info *)info)->id;
}

const goral_tile_info *goral_map_tile_info(const goral_map *map, goral_tile tile) {
    const goral_tileset *tileset =
        gr_map_tileset_for(goral_map_describe(map), tile & GORAL_TILE_NUMBER);
    if (!tileset || !tileset->tile_count)
        return NULL;
    int32_t id = (int32_t)((tile & GORAL_TILE_NUMBER) - tileset->first_tile);
    return bsearch(&id, tileset->tiles, (size_t)tileset->tile_count, sizeof *tileset->tiles,
                   compare_id);
}

gr_tile_art gr_map_art(const goral_map *map, goral_tile tile) {
    const goral_tileset *tileset =
        gr_map_tileset_for(goral_map_describe(map), tile & GORAL_TILE_NUMBER);
    const goral_tile_info *info = goral_map_tile_info(map, tile);
    if (!tileset || (tileset->sparse && !info))
        return (gr_tile_art){0};
    gr_tile_art art = {tileset, NULL, (int32_t)((tile & GORAL_TILE_NUMBER) - tileset->first_tile)};
    if (info)
        art.clip = map->clips[tileset - map->desc.tilesets][info - tileset->tiles];
    if (info && info->frame.set)
        return (gr_tile_art){tileset, art.clip, info->frame.value};
    if (art.frame < tileset->frame_count)
        return art;
    return art.clip ? (gr_tile_art){tileset, art.clip, art.clip->keys[0].frame} : (gr_tile_art){0};
}

const goral_tileset *goral_map_tileset_of(const goral_map *map, goral_tile tile) {
    return gr_map_art(map, tile).tileset;
}

bool gr_map_check_tile(const goral_map *map, goral_tile tile, goral_error *error) {
    return !(tile & GORAL_TILE_NUMBER) || goral_map_tileset_of(map, tile) ||
           gr_fail(error, GORAL_ERROR_ARGUMENT, "tile %u is in no tileset",
                   tile & GORAL_TILE_NUMBER);
}
