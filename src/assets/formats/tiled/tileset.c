// Reads a tileset's settings and what it says of each tile.
#include "assets/formats/tiled/tileset.h"

#include "assets/formats/tiled/art.h"
#include "assets/formats/tiled/objects.h"
#include "assets/formats/tiled/properties.h"
#include "assets/formats/tiled/values.h"
#include "sprite/sheet.h"

#include <stdlib.h>

static bool read_shapes(gr_tiled *tiled, const gr_node *node, goral_tile_info *tile) {
    gr_node group = gr_node_child(node, "objectgroup");
    gr_nodes list;
    if (!gr_tiled_list_objects(tiled, &group, &list))
        return false;
    goral_map_object *shapes = gr_reading_new(tiled->reading, goral_map_object, (size_t)list.count);
    tile->shapes = shapes;
    tile->shape_count = list.count;
    for (int32_t i = 0; shapes && i < list.count; i++) {
        gr_tiled_object shape;
        if (!gr_tiled_read_object(tiled, &list.items[i], &shape))
            return false;
        shapes[i] = shape.object;
    }
    return shapes != NULL;
}

typedef struct listed {
    int32_t id;
    const gr_node *node;
} listed;

static int by_id(const void *left, const void *right) {
    return ((const listed *)left)->id - ((const listed *)right)->id;
}

static bool read_tiles(gr_tiled *tiled, const gr_node *node, gr_tiled_tiles *tiles) {
    const gr_reading *reading = tiled->reading;
    if (json_is_object(gr_node_child(node, "tiles").json.value) ||
        gr_node_has(node, "tileproperties"))
        return gr_node_fail(node, NULL,
                            "it is JSON from before Tiled 1.2; save it with a newer one");
    gr_nodes list;
    if (!gr_node_list(node, "tiles", "tile", GR_SHEET_MOST_FRAMES, reading->arena, &list))
        return false;
    size_t count = (size_t)list.count;
    listed *order = gr_reading_new(reading, listed, count);
    *tiles = (gr_tiled_tiles){gr_reading_new(reading, goral_tile_info, count),
                              gr_reading_new(reading, gr_node, count), list.count};
    if (!order || !tiles->items || !tiles->nodes)
        return false;
    for (size_t i = 0; i < count; i++) {
        order[i].node = &list.items[i];
        if (!gr_node_require(order[i].node, "id") ||
            !gr_node_int(order[i].node, "id", 0, GORAL_TILE_NUMBER - 1, &order[i].id))
            return false;
    }
    qsort(order, count, sizeof *order, by_id);
    for (size_t i = 0; i < count; i++) {
        const gr_node *at = order[i].node;
        goral_tile_info *tile = &tiles->items[i];
        tiles->nodes[i] = *at;
        tile->id = order[i].id;
        if (i > 0 && tile[-1].id == tile->id)
            return gr_node_fail(at, "id", "tile %d is listed twice", tile->id);
        if (!gr_tiled_class(at, &tile->class_name) ||
            !gr_tiled_properties(tiled, at, &tile->properties) || !read_shapes(tiled, at, tile))
            return false;
    }
    return true;
}

static bool read_placement(const gr_node *node, goral_tileset *tileset) {
    static const char *const alignments[] = {"topleft",     "top",         "topright",   "left",
                                             "center",      "right",       "bottomleft", "bottom",
                                             "bottomright", "unspecified", NULL};
    static const char *const sizes[] = {"tile", "grid", NULL};
    static const char *const fills[] = {"stretch", "preserve-aspect-fit", NULL};
    enum {
        UNSPECIFIED = 9
    };
    int32_t alignment = UNSPECIFIED, size = 0, fill = 0;
    gr_node offset = gr_node_child(node, "tileoffset");
    if (!gr_node_choice(node, "objectalignment", alignments, &alignment) ||
        !gr_node_choice(node, "tilerendersize", sizes, &size) ||
        !gr_node_choice(node, "fillmode", fills, &fill) || !gr_json_object(offset.json) ||
        !gr_tiled_pair(&offset, "x", "y", &tileset->offset))
        return false;
    int32_t column = alignment % 3, row = alignment / 3;
    if (alignment != UNSPECIFIED)
        tileset->object_pivot = (goral_optional_vec2)GORAL_SET({(float)column / 2, (float)row / 2});
    tileset->fit_to_grid = size == 1;
    tileset->keep_aspect = fill == 1;
    return true;
}

bool gr_tiled_tileset(gr_tiled *tiled, const gr_node *node, goral_tileset *tileset) {
    gr_tiled_tiles tiles;
    if (!gr_node_text(node, "name", &tileset->name) ||
        !gr_node_text(node, "class", &tileset->class_name) || !read_placement(node, tileset) ||
        !gr_tiled_properties(tiled, node, &tileset->properties) ||
        !read_tiles(tiled, node, &tiles) || !gr_tiled_art(tiled, node, &tiles, tileset))
        return false;
    tileset->tiles = tiles.items;
    tileset->tile_count = tiles.count;
    return true;
}
