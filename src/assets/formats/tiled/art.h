// A tileset's pictures: its sheet, with a clip for each animated tile, and its normal map.
#ifndef GR_ASSETS_FORMATS_TILED_ART_H
#define GR_ASSETS_FORMATS_TILED_ART_H

#include "assets/formats/tiled/files.h"

// The tiles that a tileset lists, in the order of their ids, and the node that each came from.
typedef struct gr_tiled_tiles {
    goral_tile_info *items;
    gr_node *nodes;
    int32_t count;
} gr_tiled_tiles;

// Null if the tile is not listed.
const goral_tile_info *gr_tiled_find_tile(const goral_tile_info *tiles, int32_t count, int32_t id);

// Sets the tileset's sheets, which are the reader's, and its tiles' frames and clips. The tileset
// has its properties already.
bool gr_tiled_art(gr_tiled *tiled, const gr_node *node, const gr_tiled_tiles *tiles,
                  goral_tileset *tileset);

#endif
