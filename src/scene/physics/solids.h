// Hulls and meshes for colliders, from models, meshes and tilemaps.
#ifndef GR_SCENE_PHYSICS_SOLIDS_H
#define GR_SCENE_PHYSICS_SOLIDS_H

#include "scene/state.h"

// Three for each triangle.
typedef GR_ARRAY(goral_vec3) gr_corners;

// In the space of the object's body. It is null if there is as yet nothing to make it from, or if
// that is too flat, small or large; in that case `stand_in` is given the box round it, with a
// warning.
bool gr_solid_make(goral_scene *scene, uint32_t slot, const goral_object_collider *collider,
                   goral_vec3 scale, goral_solid **solid, goral_collider_desc *stand_in,
                   goral_error *error);

// `scale` only mirrors it.
goral_solid *gr_solid_of_heights(const goral_scene *scene, const goral_image *map, goral_vec3 size,
                                 goral_vec3 scale, goral_error *error);

// Changes when the object's own model, mesh or tiles do. It is never zero.
uint64_t gr_solid_source(const goral_scene *scene, uint32_t slot);

// Adds the walls round a tilemap's solid tiles, in its object's space.
bool gr_tile_walls(goral_scene *scene, uint32_t slot, const goral_object_collider *collider,
                   gr_corners *corners, goral_error *error);

#endif
