// Makes a scene file's objects, with their prefabs and overrides.
#ifndef GR_ASSETS_SCENE_READ_OBJECTS_H
#define GR_ASSETS_SCENE_READ_OBJECTS_H

#include "assets/scene/reader.h"

bool gr_scene_check_version(gr_json top);

// Makes the file's objects beneath `root`, which counts as `depth` deep.
// Then settles the object fields that wait, those of `settings` too. On failure some may remain.
bool gr_scene_read_objects(gr_scene_reader *reader, gr_json top, uint32_t root, uint32_t depth,
                           goral_scene_settings *settings);

typedef struct gr_placing {
    gr_json_file file; // its path is resolved
    uint32_t root;     // has no names, children or components yet, and is left with no id
    gr_placed_parts given;
    const char *copy_of; // may be null
    uint32_t edition;    // as for gr_prefab_json
} gr_placing;

// Reads a prefab into its root. `inside` is null, or a file that the prefab must not lead back to.
bool gr_prefab_read(goral_scene *scene, goral_assets *assets, gr_placing placing,
                    const char *inside);

#endif
