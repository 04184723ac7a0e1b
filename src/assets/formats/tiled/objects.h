// The objects of a layer, and the collision shapes of a tile.
#ifndef GR_ASSETS_FORMATS_TILED_OBJECTS_H
#define GR_ASSETS_FORMATS_TILED_OBJECTS_H

#include "assets/formats/tiled/files.h"

typedef struct gr_tiled_object {
    goral_map_object object; // its class is null if it has none
    // If its tile is a template's: the path of the tileset, and then `object.tile` holds the
    // tile's id in that, with the flags.
    const char *tileset;
} gr_tiled_object;

// Those in an object group.
bool gr_tiled_list_objects(gr_tiled *tiled, const gr_node *group, gr_nodes *list);

// It has all that its template gives it, but nothing yet of its tile's.
bool gr_tiled_read_object(gr_tiled *tiled, const gr_node *node, gr_tiled_object *out);

#endif
