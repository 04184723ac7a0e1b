// The cells in which a tilemap differs from its map.
#ifndef GR_SCENE_TILEMAP_EDITS_H
#define GR_SCENE_TILEMAP_EDITS_H

#include "base/array.h"
#include "sprite/map/chunk.h"
#include "sprite/map/map.h"

#include <goral/scene.h>

// Lies over a chunk of the map.
typedef struct gr_tile_patch {
    goral_tile cells[GR_CHUNK_CELLS]; // GR_UNEDITED where the map shows through
} gr_tile_patch;

// An empty cell is kept with no flags, so this is no tile's value.
#define GR_UNEDITED GORAL_TILE_FLIP_X

typedef struct gr_layer_edits {
    gr_index_array keys;               // sorted
    GR_ARRAY(gr_tile_patch *) patches; // likewise; its count is not used
    goral_rect cells;                  // these two are as in gr_map_extra, with the edits
    float overhang;
} gr_layer_edits;

typedef struct gr_edits {
    const goral_map *map;            // not owned
    GR_ARRAY(gr_layer_edits) layers; // one for each of the map's
    uint32_t patch_count;            // over all of them

    // Describing cannot fail, so the list always has room for every run in a row of a patch.
    GR_ARRAY(goral_tile_edit) list;
    size_t runs;
    bool list_is_stale;
} gr_edits;

// These two are false if out of memory, and then no cell has changed.
bool gr_edits_begin(gr_edits *edits, const goral_allocator *allocator, const goral_map *map);
// The area lies within the map, and the tile is one of its own.
bool gr_edits_fill(gr_edits *edits, const goral_allocator *allocator, int32_t layer,
                   goral_rect area, goral_tile tile);
void gr_edits_free(gr_edits *edits, const goral_allocator *allocator);

// Copies out the cells of an area, row by row, as they now are.
void gr_edits_read(const gr_edits *edits, int32_t layer, goral_rect area, goral_tile *tiles);

// The map's own number for an edit's tile. False if the tileset that it names has none.
bool gr_edit_tile(const goral_map *map, const goral_tile_edit *edit, goral_tile *tile,
                  goral_error *error);

// Brings `list` up to date. It depends on the cells alone, and not on how they came about.
void gr_edits_list(gr_edits *edits);

#endif
