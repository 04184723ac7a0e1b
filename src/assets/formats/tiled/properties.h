// Tiled's custom properties.
#ifndef GR_ASSETS_FORMATS_TILED_PROPERTIES_H
#define GR_ASSETS_FORMATS_TILED_PROPERTIES_H

#include "assets/formats/tiled/files.h"

// Those of a map, layer, tileset, tile or object, in the order of their names.
bool gr_tiled_properties(gr_tiled *tiled, const gr_node *owner, goral_properties *out);

// Adds to an object's properties those of its template or tile that it does not have itself.
bool gr_tiled_inherit(gr_tiled *tiled, const gr_node *owner, goral_properties inherited,
                      goral_properties *own);

#endif
