// Finds what an object that places a prefab is to be made from.
#ifndef GR_ASSETS_SCENE_PREFABS_H
#define GR_ASSETS_SCENE_PREFABS_H

#include "assets/json.h"

#include <goral/assets.h>

// A new reference to a prefab's JSON: as it is now for an `edition` of zero, and else as it was
// when the assets' `prefab_edition` was that. A save needs the file that a copy was made from.
json_t *gr_prefab_json(goral_assets *assets, const char *path, uint32_t edition,
                       goral_error *error);

typedef struct gr_prefab_choice {
    const char *name; // that will choose the same again; null if the placing object is a group
    size_t index;     // among the file's objects
} gr_prefab_choice;

// The object that has that id or name, unless it is null; or else the file's only one.
bool gr_prefab_choose(goral_scene *scene, gr_json top, const char *copy_of,
                      gr_prefab_choice *choice);

#endif
