// Finds the chunks that a layer's blocks put a tile in, fills them, and checks their tiles.
#include "sprite/map/cells.h"

#include "base/array.h"
#include "sprite/map/chunk.h"
#include "sprite/map/pose.h"

#include <stdlib.h>
#include <string.h>

static const goral_tile *row_of(const goral_tile_block *block, int32_t x, int32_t y) {
    return block->tiles + (size_t)(y - block->area.y) * (size_t)block->area.width +
           (size_t)(x - block->area.x);
}

static bool has_tiles(const goral_tile_block *block, goral_rect part) {
    goral_tile any = 0;
    for (int32_t y = 0; y < part.height && !any; y++)
        for (int32_t x = 0; x < part.width; x++)
            any |= row_of(block, part.x, part.y + y)[x] & GORAL_TILE_NUMBER;
    return any != 0;
}

static bool check_block(gr_map_builder *b, const goral_tile_block *block) {
    goral_rect a = block->area;
    goral_rect room = gr_map_room(b->map);
    if (a.width < 0 || a.height < 0 || (!block->tiles && !gr_rect_is_empty(a)))
        return gr_fail(b->error, GORAL_ERROR_ARGUMENT,
                       "a block has no array to go with its size of %dx%d", a.width, a.height);
    // The chunks that a map describes may overhang it, with nothing in those cells.
    goral_rect chunks = {room.x, room.y, gr_chunk_floor(room.width + GR_CHUNK_SIDE - 1),
                         gr_chunk_floor(room.height + GR_CHUNK_SIDE - 1)};
    goral_rect right = {room.x + room.width, a.y, GR_CHUNK_SIDE, a.height};
    goral_rect below = {a.x, room.y + room.height, a.width, GR_CHUNK_SIDE};
    return (gr_rect_holds(chunks, a) && !has_tiles(block, gr_rect_overlap(a, right)) &&
            !has_tiles(block, gr_rect_overlap(a, below))) ||
           gr_fail(b->error, b->map->desc.infinite ? GORAL_ERROR_LIMIT : GORAL_ERROR_ARGUMENT,
                   "a block of %dx%d at (%d, %d) leaves the map, whose cells are (%d, %d) to "
                   "(%d, %d)",
                   a.width, a.height, a.x, a.y, room.x, room.y, room.x + room.width - 1,
                   room.y + room.height - 1);
}

static bool list_keys(gr_map_builder *b, const goral_map_layer *layer, gr_index_array *keys) {
    for (int32_t i = 0; i < layer->block_count; i++) {
        const goral_tile_block *block = &layer->blocks[i];
        if (!check_block(b, block))
            return false;
        for (goral_rect part = {0}; gr_chunk_next_part(block->area, &part);)
            if (has_tiles(block, part) &&
                !gr_array_push(&b->map->arena.allocator, keys,
                               gr_chunk_key((goral_point){part.x, part.y})))
                return gr_out_of_memory(b->error);
    }
    if (keys->count)
        qsort(keys->items, keys->count, sizeof *keys->items, gr_chunk_compare_keys);
    uint32_t distinct = 0;
    for (uint32_t i = 0; i < keys->count; i++)
        if (!distinct || keys->items[i] != keys->items[distinct - 1])
            keys->items[distinct++] = keys->items[i];
    keys->count = distinct;
    b->chunks += distinct;
    return b->chunks <= GR_MAP_MOST_CHUNKS ||
           gr_fail(b->error, GORAL_ERROR_LIMIT, "a map may have tiles in %d chunks of %dx%d cells",
                   GR_MAP_MOST_CHUNKS, GR_CHUNK_SIDE, GR_CHUNK_SIDE);
}

static void pour(const goral_tile_block *block, const gr_index_array *keys, goral_tile *cells) {
    for (goral_rect part = {0}; gr_chunk_next_part(block->area, &part);) {
        goral_point corner = {part.x, part.y};
        uint32_t at = gr_chunk_rank(keys->items, keys->count, gr_chunk_key(corner));
        if (at == keys->count || keys->items[at] != gr_chunk_key(corner))
            continue;
        goral_tile *to = cells + (size_t)at * GR_CHUNK_CELLS + gr_chunk_place(corner);
        for (int32_t y = 0; y < part.height; y++)
            memcpy(to + y * GR_CHUNK_SIDE, row_of(block, part.x, part.y + y),
                   (size_t)part.width * sizeof *to);
    }
}

// A layer repeats few tiles many times, so those that have passed are remembered.
enum {
    REMEMBERED = 4093
};

static bool check_chunk(gr_map_builder *b, goral_rect area, goral_tile *tiles, goral_tile *passed,
                        gr_map_extra *extra) {
    for (int32_t i = 0; i < GR_CHUNK_CELLS; i++) {
        if (!(tiles[i] & GORAL_TILE_NUMBER))
            tiles[i] = 0;
        if (!tiles[i] || passed[tiles[i] % REMEMBERED] == tiles[i])
            continue;
        if (!gr_map_check_tile(b->map, tiles[i], b->error)) {
            gr_error_prefix(b->error, "cell (%d, %d)", area.x + i % GR_CHUNK_SIDE,
                            area.y + i / GR_CHUNK_SIDE);
            return false;
        }
        passed[tiles[i] % REMEMBERED] = tiles[i];
        extra->overhang = fmaxf(extra->overhang, gr_pose_overhang(b->map, tiles[i]));
    }
    return true;
}

static bool fill_chunks(gr_map_builder *b, goral_map_layer *layer, const gr_index_array *keys,
                        gr_map_extra *extra) {
    gr_arena *arena = &b->map->arena;
    uint32_t *kept_keys = gr_arena_new(arena, uint32_t, keys->count);
    goral_tile_block *chunks = gr_arena_new(arena, goral_tile_block, keys->count);
    goral_tile *cells = gr_arena_new(arena, goral_tile, (size_t)keys->count * GR_CHUNK_CELLS);
    if (!kept_keys || !chunks || !cells)
        return gr_out_of_memory(b->error);
    for (int32_t i = 0; i < layer->block_count; i++)
        pour(&layer->blocks[i], keys, cells);
    layer->blocks = chunks;
    layer->block_count = 0;
    extra->keys = kept_keys;
    goral_tile passed[REMEMBERED] = {0};
    for (uint32_t i = 0; i < keys->count; i++, cells += GR_CHUNK_CELLS) {
        goral_tile_block chunk = {gr_chunk_area(keys->items[i]), cells};
        if (!check_chunk(b, chunk.area, cells, passed, extra))
            return false;
        if (!has_tiles(&chunk, chunk.area)) // a later block has emptied it
            continue;
        kept_keys[layer->block_count] = keys->items[i];
        chunks[layer->block_count++] = chunk;
        extra->cells = gr_rect_union(extra->cells, chunk.area);
    }
    return true;
}

bool gr_map_keep_cells(gr_map_builder *b, goral_map_layer *layer, gr_map_extra *extra) {
    gr_index_array keys = {0};
    bool done =
        gr_check_array("blocks", layer->blocks, layer->block_count, GR_MAP_MOST_ITEMS, b->error) &&
        list_keys(b, layer, &keys) && fill_chunks(b, layer, &keys, extra);
    gr_array_free(&b->map->arena.allocator, &keys);
    return done;
}
