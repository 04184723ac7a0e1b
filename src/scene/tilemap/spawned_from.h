// The component that leads from a spawned sprite back to its map's object.
#ifndef GR_SCENE_TILEMAP_SPAWNED_FROM_H
#define GR_SCENE_TILEMAP_SPAWNED_FROM_H

#include "scene/type.h"

// It names the map and not the tilemap, so it holds wherever the sprite is moved to.
typedef struct gr_spawned_from {
    const goral_map *file;
    int32_t id;
} gr_spawned_from;

extern const gr_type gr_spawned_from_type;

#endif
