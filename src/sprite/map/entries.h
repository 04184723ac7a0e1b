// Indexes a new map's objects.
#ifndef GR_SPRITE_MAP_ENTRIES_H
#define GR_SPRITE_MAP_ENTRIES_H

#include "sprite/map/map.h"

// Gives each object an id of its own, and fills in the layers' entries and the map's.
bool gr_map_index_objects(goral_map *map, goral_error *error);

#endif
