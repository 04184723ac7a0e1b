// Cuts a new layer's blocks into chunks.
#ifndef GR_SPRITE_MAP_CELLS_H
#define GR_SPRITE_MAP_CELLS_H

#include "sprite/map/copy.h"

// Replaces the layer's blocks. The map has its tilesets already.
bool gr_map_keep_cells(gr_map_builder *b, goral_map_layer *layer, gr_map_extra *extra);

#endif
