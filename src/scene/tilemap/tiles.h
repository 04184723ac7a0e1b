// Changes to what a tilemap holds.
#ifndef GR_SCENE_TILEMAP_TILES_H
#define GR_SCENE_TILEMAP_TILES_H

#include "scene/tilemap/store.h"

// Null, with the failure reported, if the object has none.
gr_tilemap *gr_tilemap_of(goral_scene *scene, goral_object object);

// Makes a descriptor's edits, and warns of those that do not fit.
bool gr_tilemap_replay(goral_scene *scene, gr_tilemap *t, const goral_tile_edit *edits,
                       int32_t count, goral_error *error);

// Adds an id to `spawned`, which has room for it.
void gr_tilemap_leave_out(gr_tilemap *t, int32_t id);

#endif
