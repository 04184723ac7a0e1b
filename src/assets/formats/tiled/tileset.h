// A tileset, in a map or in a file of its own.
#ifndef GR_ASSETS_FORMATS_TILED_TILESET_H
#define GR_ASSETS_FORMATS_TILED_TILESET_H

#include "assets/formats/tiled/files.h"

// Fills in all but `first_tile`. Its tiles are in the order of their ids.
bool gr_tiled_tileset(gr_tiled *tiled, const gr_node *node, goral_tileset *tileset);

#endif
