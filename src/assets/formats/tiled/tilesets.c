// Gathers a map's tilesets, from the map and from other files.
#include "assets/formats/tiled/tilesets.h"

#include "assets/cache.h"
#include "assets/formats/tiled/art.h"
#include "assets/formats/tiled/properties.h"
#include "assets/formats/tiled/tileset.h"
#include "assets/formats/tiled/values.h"
#include "sprite/map/map.h"

static bool make_absolute(const gr_tiled_tilesets *t, const char *path, gr_path *absolute) {
    const gr_reading *reading = t->tiled->reading;
    return gr_path_join(absolute, reading->assets->absolute_root.text, path, reading->error);
}

// The tileset is `node` itself if there is no path. `key` is where the node gives that.
static bool add(gr_tiled_tilesets *t, const gr_node *node, const char *key, const char *path,
                goral_tile first) {
    goral_tileset tileset = {.first_tile = first};
    gr_path file = {""};
    const gr_node *root = path ? gr_tiled_open(t->tiled, path, GR_TILED_TILESET) : node;
    if (!root || !gr_tiled_tileset(t->tiled, root, &tileset) ||
        (path && !make_absolute(t, path, &file)))
        return path && gr_node_blame(node, key);
    const goral_allocator *allocator = &t->tiled->reading->arena->allocator;
    uint32_t known = gr_interner_add_text(&t->files, allocator, file.text);
    return (known &&
            (known <= t->numbers.count || gr_array_push(allocator, &t->numbers, t->list.count)) &&
            gr_array_push(allocator, &t->list, tileset)) ||
           gr_node_out_of_memory(node);
}

bool gr_tiled_read_tilesets(gr_tiled_tilesets *tilesets, const gr_node *map) {
    gr_nodes list;
    if (!gr_node_list(map, "tilesets", "tileset", GR_MAP_MOST_TILESETS,
                      tilesets->tiled->reading->arena, &list))
        return false;
    int32_t first = 1;
    for (int32_t i = 0; i < list.count; i++) {
        const gr_node *node = &list.items[i];
        const char *path = NULL;
        if (!gr_node_require(node, "firstgid") ||
            !gr_node_int(node, "firstgid", first, GORAL_TILE_NUMBER, &first) ||
            !gr_tiled_path(tilesets->tiled, node, "source", &path) ||
            !add(tilesets, node, "source", path, (goral_tile)first))
            return false;
    }
    return true;
}

void gr_tiled_free_tilesets(gr_tiled_tilesets *tilesets) {
    const goral_allocator *allocator = &tilesets->tiled->reading->arena->allocator;
    gr_array_free(allocator, &tilesets->list);
    gr_array_free(allocator, &tilesets->numbers);
    gr_interner_free(&tilesets->files, allocator);
}

static bool renumber(gr_tiled_tilesets *t, const gr_node *node, gr_tiled_object *read) {
    gr_path file;
    if (!make_absolute(t, read->tileset, &file))
        return gr_node_blame(node, "template");
    uint32_t known = gr_interner_find_text(&t->files, file.text);
    uint32_t number = known ? t->numbers.items[known - 1] : t->list.count;
    if (!known && !add(t, node, "template", read->tileset,
                       number ? gr_map_tile_after(&t->list.items[number - 1]) : 1))
        return false;
    goral_tile first = t->list.items[number].first_tile;
    goral_tile end =
        number + 1 < t->list.count ? t->list.items[number + 1].first_tile : GORAL_TILE_NUMBER;
    goral_tile id = read->object.tile & GORAL_TILE_NUMBER;
    read->object.tile += first;
    return first + id < end ||
           gr_node_fail(node, "template", "its tile, %u, is not in %s", id, read->tileset);
}

static const goral_tile_info *find_tile(const gr_tiled_tilesets *t, goral_tile number) {
    goral_map_desc map = {.tilesets = t->list.items, .tileset_count = (int32_t)t->list.count};
    const goral_tileset *tileset = gr_map_tileset_for(&map, number);
    return tileset ? gr_tiled_find_tile(tileset->tiles, tileset->tile_count,
                                        (int32_t)(number - tileset->first_tile))
                   : NULL;
}

bool gr_tiled_place_object(gr_tiled_tilesets *tilesets, const gr_node *node,
                           goral_map_object *object) {
    gr_tiled_object read;
    if (!gr_tiled_read_object(tilesets->tiled, node, &read) ||
        (read.tileset && !renumber(tilesets, node, &read)))
        return false;
    *object = read.object;
    const goral_tile_info *tile =
        object->tile ? find_tile(tilesets, object->tile & GORAL_TILE_NUMBER) : NULL;
    if (!tile)
        return true;
    if (!object->class_name && tile->class_name) {
        object->class_name = tile->class_name;
        if (!gr_tiled_spend(tilesets->tiled, node, strlen(tile->class_name)))
            return false;
    }
    return gr_tiled_inherit(tilesets->tiled, node, tile->properties, &object->properties);
}
