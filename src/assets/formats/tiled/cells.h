// The cells of a tile layer, however they are encoded.
#ifndef GR_ASSETS_FORMATS_TILED_CELLS_H
#define GR_ASSETS_FORMATS_TILED_CELLS_H

#include "assets/formats/tiled/files.h"

// Fills in the layer's blocks: its chunks, or one for the whole of it.
bool gr_tiled_cells(gr_tiled *tiled, const gr_node *node, const goral_map_desc *map,
                    goral_map_layer *layer);

#endif
