// Builds a map from its descriptor.
#include "sprite/map/cells.h"
#include "sprite/map/chunk.h"
#include "sprite/map/entries.h"
#include "sprite/map/grid.h"

#include <stdlib.h>

static bool check_grid(const goral_map_desc *d, goral_error *error) {
    if ((unsigned)d->orientation > GORAL_MAP_HEXAGONAL)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "orientation is not a goral_map_orientation");
    int32_t least = d->orientation >= GORAL_MAP_STAGGERED ? 2 : 1;
    int32_t side = GR_MAX(d->cell.width, d->cell.height);
    if (d->cell.width < least || d->cell.height < least || side > GR_IMAGE_LONGEST_SIDE)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "a cell is %dx%d; each side must be %d to %d",
                       d->cell.width, d->cell.height, least, GR_IMAGE_LONGEST_SIDE);
    if (GR_MIN(d->size.width, d->size.height) < !d->infinite)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "the size is %dx%d cells; it must be above 0",
                       d->size.width, d->size.height);
    int32_t most = GR_MIN(GR_MAP_FURTHEST_CELL, GR_MAP_FURTHEST_PIXEL / side);
    if (d->size.width > most || d->size.height > most)
        return gr_fail(error, GORAL_ERROR_LIMIT,
                       "the size is %dx%d cells; with cells of %dx%d, a side may be %d",
                       d->size.width, d->size.height, d->cell.width, d->cell.height, most);
    int32_t across = d->stagger_columns ? d->cell.width : d->cell.height;
    if (d->orientation == GORAL_MAP_HEXAGONAL && (d->hex_side < 0 || d->hex_side > across))
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "the hexagon's side is %d; it must be 0 to %d",
                       d->hex_side, across);
    return true;
}

static bool keep_tile(gr_map_builder *b, const goral_tileset *tileset, goral_tile_info *tile,
                      const gr_timeline **clip) {
    if (tile > tileset->tiles && tile[-1].id == tile->id)
        return gr_fail(b->error, GORAL_ERROR_ARGUMENT, "it is listed twice");
    if (tile->id < 0 || (uint32_t)tile->id > GORAL_TILE_NUMBER - tileset->first_tile)
        return gr_fail(b->error, GORAL_ERROR_ARGUMENT, "its id must be 0 to %u",
                       GORAL_TILE_NUMBER - tileset->first_tile);
    int32_t frames = goral_sheet_frame_count(tileset->sheet);
    if (tile->frame.set && (tile->frame.value < 0 || tile->frame.value >= frames))
        return gr_fail(b->error, GORAL_ERROR_ARGUMENT, "it shows frame %d, but the sheet has %d",
                       tile->frame.value, frames);
    if (tile->clip && *tile->clip) {
        *clip = gr_sheet_timeline(tileset->sheet, tile->clip, b->error);
        if (!*clip)
            return false;
        if ((*clip)->key_count > GR_MAP_LONGEST_ANIMATION)
            return gr_fail(b->error, GORAL_ERROR_LIMIT,
                           "its animation has %u frames, and may have %d", (*clip)->key_count,
                           GR_MAP_LONGEST_ANIMATION);
    }
    return gr_map_keep_text(b, &tile->class_name) && gr_map_keep_text(b, &tile->clip) &&
           gr_map_keep_objects(b, &tile->shapes, tile->shape_count) &&
           gr_map_keep_properties(b, &tile->properties);
}

static int compare_tiles(const void *a, const void *b) {
    int32_t left = ((const goral_tile_info *)a)->id;
    int32_t right = ((const goral_tile_info *)b)->id;
    return (left > right) - (left < right);
}

static bool keep_tiles(gr_map_builder *b, goral_tileset *tileset, const gr_timeline ***clips) {
    goral_tile_info *tiles = gr_map_copy_array(b, "tiles", tileset->tiles, tileset->tile_count,
                                               GR_MAP_MOST_ITEMS, sizeof *tiles);
    if (!tiles)
        return false;
    qsort(tiles, (size_t)tileset->tile_count, sizeof *tiles, compare_tiles);
    tileset->tiles = tiles;
    *clips = gr_arena_new(&b->map->arena, const gr_timeline *, (size_t)tileset->tile_count);
    if (!*clips)
        return gr_out_of_memory(b->error);
    for (int32_t i = 0; i < tileset->tile_count; i++)
        if (!keep_tile(b, tileset, &tiles[i], &(*clips)[i])) {
            gr_error_prefix(b->error, "tile %d", tiles[i].id);
            return false;
        }
    return true;
}

goral_tile gr_map_tile_after(const goral_tileset *tileset) {
    int32_t listed = tileset->tile_count ? tileset->tiles[tileset->tile_count - 1].id + 1 : 1;
    int32_t frames = tileset->sparse ? 0 : tileset->frame_count;
    return tileset->first_tile + (goral_tile)GR_MAX(listed, frames);
}

static bool keep_tileset(gr_map_builder *b, goral_tileset *tileset, int32_t number) {
    if (!tileset->sheet)
        return gr_fail(b->error, GORAL_ERROR_ARGUMENT, "it needs a sheet");
    int32_t frames = goral_sheet_frame_count(tileset->sheet);
    if (tileset->frame_count < 0 || tileset->frame_count > frames)
        return gr_fail(b->error, GORAL_ERROR_ARGUMENT, "frame_count is %d, but the sheet has %d",
                       tileset->frame_count, frames);
    if (!tileset->frame_count)
        tileset->frame_count = frames;
    if (!tileset->first_tile)
        tileset->first_tile = number ? gr_map_tile_after(tileset - 1) : 1;
    goral_tile least = number ? tileset[-1].first_tile : 1;
    if (tileset->first_tile < least || tileset->first_tile > GORAL_TILE_NUMBER)
        return gr_fail(b->error, GORAL_ERROR_ARGUMENT, "its first tile is %u; it must be %u to %u",
                       tileset->first_tile, least, GORAL_TILE_NUMBER);
    return (!tileset->normals ||
            gr_normals_check(&tileset->sheet->atlas, &tileset->normals->atlas, b->error)) &&
           gr_map_check_color(b, "color_key", tileset->color_key) &&
           gr_map_check_vec2(b, "offset", tileset->offset) &&
           (!tileset->object_pivot.set ||
            gr_map_check_vec2(b, "object_pivot", tileset->object_pivot.value)) &&
           gr_map_keep_text(b, &tileset->name) && gr_map_keep_text(b, &tileset->class_name) &&
           gr_map_keep_properties(b, &tileset->properties) &&
           keep_tiles(b, tileset, &b->map->clips[number]);
}

static bool blame(gr_map_builder *b, const char *kind, const char *name, int32_t number) {
    if (name && *name)
        gr_error_prefix(b->error, "%s \"%s\"", kind, name);
    else
        gr_error_prefix(b->error, "%s %d", kind, number);
    return false;
}

static bool keep_tilesets(gr_map_builder *b, const goral_map_desc *desc) {
    goral_map *map = b->map;
    goral_tileset *tilesets = gr_map_copy_array(b, "tilesets", desc->tilesets, desc->tileset_count,
                                                GR_MAP_MOST_TILESETS, sizeof *tilesets);
    if (!tilesets)
        return false;
    map->desc.tilesets = tilesets;
    map->clips = gr_arena_new(&map->arena, const gr_timeline **, (size_t)desc->tileset_count);
    if (!map->clips)
        return gr_out_of_memory(b->error);
    for (int32_t i = 0; i < desc->tileset_count; i++) {
        if (!keep_tileset(b, &tilesets[i], i))
            return blame(b, "tileset", tilesets[i].name, i);
        gr_shared_retain(tilesets[i].sheet);
        gr_shared_retain(tilesets[i].normals);
        map->desc.tileset_count++;
    }
    return true;
}

static bool check_layer(gr_map_builder *b, const goral_map_layer *layer, int32_t number) {
    if ((unsigned)layer->kind > GORAL_MAP_LAYER_GROUP)
        return gr_fail(b->error, GORAL_ERROR_ARGUMENT, "kind is not a goral_map_layer_kind");
    int32_t group = layer->group.value;
    if (layer->group.set &&
        (group < 0 || group >= number || b->map->desc.layers[group].kind != GORAL_MAP_LAYER_GROUP))
        return gr_fail(b->error, GORAL_ERROR_ARGUMENT,
                       "layer %d is not a group that comes before it", group);
    if (layer->opacity.set && !(layer->opacity.value >= 0 && layer->opacity.value <= 1))
        return gr_fail(b->error, GORAL_ERROR_ARGUMENT, "opacity is %g; it must be 0 to 1",
                       (double)layer->opacity.value);
    const char *stray = layer->block_count && layer->kind != GORAL_MAP_LAYER_TILES      ? "blocks"
                        : layer->object_count && layer->kind != GORAL_MAP_LAYER_OBJECTS ? "objects"
                        : layer->image && layer->kind != GORAL_MAP_LAYER_IMAGE          ? "an image"
                                                                                        : NULL;
    if (stray)
        return gr_fail(b->error, GORAL_ERROR_ARGUMENT, "it has %s, but is of another kind", stray);
    return gr_map_check_color(b, "tint", layer->tint) &&
           gr_map_check_color(b, "color_key", layer->color_key) &&
           gr_map_check_vec2(b, "offset", layer->offset) &&
           (!layer->parallax.set || gr_map_check_vec2(b, "parallax", layer->parallax.value));
}

static bool keep_layer(gr_map_builder *b, goral_map_layer *layer, gr_map_extra *extra) {
    if (!gr_map_keep_text(b, &layer->name) || !gr_map_keep_text(b, &layer->class_name) ||
        !gr_map_keep_properties(b, &layer->properties) || !gr_map_keep_cells(b, layer, extra) ||
        !gr_map_keep_objects(b, &layer->objects, layer->object_count))
        return false;
    for (int32_t i = 0; i < layer->object_count; i++)
        if (!gr_map_check_tile(b->map, layer->objects[i].tile, b->error))
            return blame(b, "object", NULL, layer->objects[i].id);
    if (layer->image)
        extra->picture = goral_sheet_create(
            &(goral_sheet_desc){.image = layer->image, .allocator = b->map->arena.allocator},
            b->error);
    return !layer->image || extra->picture;
}

static bool keep_layers(gr_map_builder *b, const goral_map_desc *desc) {
    goral_map *map = b->map;
    goral_map_layer *layers = gr_map_copy_array(b, "layers", desc->layers, desc->layer_count,
                                                GR_MAP_MOST_LAYERS, sizeof *layers);
    if (!layers)
        return false;
    map->desc.layers = layers;
    map->extras = gr_arena_new(&map->arena, gr_map_extra, (size_t)desc->layer_count);
    if (!map->extras)
        return gr_out_of_memory(b->error);
    for (int32_t i = 0; i < desc->layer_count; i++) {
        if (!check_layer(b, &layers[i], i) || !keep_layer(b, &layers[i], &map->extras[i]))
            return blame(b, "layer", layers[i].name, i);
        map->desc.layer_count++;
        map->extras[i].reference = *layers[i].name && goral_map_find_layer(map, layers[i].name) == i
                                       ? layers[i].name
                                       : gr_arena_format(&map->arena, "#%d", i);
        if (!map->extras[i].reference)
            return gr_out_of_memory(b->error);
    }
    return true;
}

// Tiled leaves room for each layer's offset, even a hidden one's.
static bool find_bounds(gr_map_builder *b) {
    goral_map *map = b->map;
    goral_rect cells = {0};
    goral_rect shifts = {0, 0, 1, 1};
    for (int32_t i = 0; i < map->desc.layer_count; i++) {
        const goral_map_layer *layer = &map->desc.layers[i];
        goral_vec2 offset = layer->offset;
        for (const goral_map_layer *in = layer; in->group.set;) {
            in = &map->desc.layers[in->group.value];
            offset = goral_vec2_add(offset, in->offset);
        }
        if (!gr_map_check_vec2(b, "offset, with those of its groups,", offset))
            return blame(b, "layer", layer->name, i);
        goral_point low = {(int32_t)floorf(offset.x), (int32_t)floorf(offset.y)};
        goral_rect shift = {low.x, low.y, (int32_t)ceilf(offset.x) - low.x + 1,
                            (int32_t)ceilf(offset.y) - low.y + 1};
        if (layer->kind != GORAL_MAP_LAYER_GROUP)
            shifts = gr_rect_union(shifts, shift);
        cells = gr_rect_union(cells, map->extras[i].cells);
    }
    if (!map->desc.infinite)
        cells = gr_map_room(map);
    gr_grid grid = gr_grid_of(&map->desc);
    goral_rect r = gr_grid_bounds(&grid, cells.width ? cells : (goral_rect){0, 0, 1, 1});
    map->bounds = (goral_rect){r.x + shifts.x, r.y + shifts.y, r.width + shifts.width - 1,
                               r.height + shifts.height - 1};
    return true;
}

static void empty_map(void *block) {
    goral_map *map = block;
    for (int32_t i = 0; i < map->desc.tileset_count; i++) {
        gr_shared_release(map->desc.tilesets[i].sheet);
        gr_shared_release(map->desc.tilesets[i].normals);
    }
    for (int32_t i = 0; i < map->desc.layer_count; i++)
        goral_sheet_release(map->extras[i].picture);
    gr_arena_free(&map->arena);
}

goral_map *goral_map_create(const goral_map_desc *desc, goral_error *error) {
    goral_map_desc d = desc ? *desc : (goral_map_desc){0};
    goral_map *map = gr_shared_create(&d.allocator, sizeof *map, empty_map);
    if (!map) {
        gr_out_of_memory(error);
        return NULL;
    }
    map->arena.allocator = d.allocator;
    map->desc = d;
    map->desc.tileset_count = map->desc.layer_count = 0; // they count what has been retained
    gr_map_builder b = {.map = map, .error = error};
    if (check_grid(&d, error) && gr_map_check_vec2(&b, "parallax_origin", d.parallax_origin) &&
        gr_map_check_color(&b, "background", d.background) &&
        gr_map_keep_text(&b, &map->desc.class_name) &&
        gr_map_keep_properties(&b, &map->desc.properties) && keep_tilesets(&b, &d) &&
        keep_layers(&b, &d) && find_bounds(&b) && gr_map_index_objects(map, error))
        return map;
    goral_map_release(map);
    return NULL;
}
