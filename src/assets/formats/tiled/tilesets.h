// The tilesets of one map, and what they give to its tile objects.
#ifndef GR_ASSETS_FORMATS_TILED_TILESETS_H
#define GR_ASSETS_FORMATS_TILED_TILESETS_H

#include "assets/formats/tiled/objects.h"

// Start as `gr_tiled_tilesets tilesets = {.tiled = tiled}`.
typedef struct gr_tiled_tilesets {
    gr_tiled *tiled;
    GR_ARRAY(goral_tileset) list;
    gr_interner files;      // absolute, since a template may spell the way to one otherwise
    gr_index_array numbers; // in the list, by the file's number from 1
} gr_tiled_tilesets;

bool gr_tiled_read_tilesets(gr_tiled_tilesets *tilesets, const gr_node *map);
void gr_tiled_free_tilesets(gr_tiled_tilesets *tilesets);

// Reads an object of a layer. A template's tile gets its number in this map, whose list grows if it
// lacks that tileset, and the object inherits its tile's class and properties.
bool gr_tiled_place_object(gr_tiled_tilesets *tilesets, const gr_node *node,
                           goral_map_object *object);

#endif
