// How each of a tilemap's layers is drawn, and where.
#ifndef GR_SCENE_TILEMAP_LOOKS_H
#define GR_SCENE_TILEMAP_LOOKS_H

#include "scene/tilemap/store.h"

bool gr_tilemap_check_look(const goral_tilemap_look *look, goral_error *error);

// Adds an override, or replaces that of the same name.
bool gr_tilemap_override(goral_scene *scene, gr_tilemap *t, goral_tilemap_layer change,
                         goral_error *error);

// Works out the layers' looks again.
void gr_tilemap_restyle(gr_tilemap *t);

// A layer's number, or -1. The error offers the nearest name.
int32_t gr_tilemap_find_layer(const goral_map *map, const char *name, goral_error *error);

// From a layer's pixels to the world, with no parallax. A layer of -1 has no offset.
goral_mat4 gr_tilemap_to_world(const goral_scene *scene, const gr_tilemap *t, goral_mat4 object,
                               int32_t layer);

#endif
