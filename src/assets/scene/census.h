// Counts a scene file's objects before any is made: a few small prefabs, each placed twice in the
// next, can ask for billions.
#ifndef GR_ASSETS_SCENE_CENSUS_H
#define GR_ASSETS_SCENE_CENSUS_H

#include "assets/json.h"

#include <goral/assets.h>

enum {
    GR_SCENE_FILE_MOST_OBJECTS = 1 << 21
};

// Fails only past a limit, or for want of memory. Other faults are left for the reading to name.
bool gr_scene_census(goral_assets *assets, gr_json top);

#endif
