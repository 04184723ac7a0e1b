// Makes a scene file's objects, with their prefabs and overrides.
#ifndef GR_ASSETS_SCENE_READ_OBJECTS_H
#define GR_ASSETS_SCENE_READ_OBJECTS_H

#include "assets/scene/read_fields.h"

// One file that is being read.
typedef struct gr_scene_reader {
    gr_field_reader fields;
    gr_json_file file;
    const struct gr_scene_reader *placed_by;
    gr_arena arena;
    gr_interner ids;    // that the file has given
    gr_byte_array desc; // of the component that is being read
} gr_scene_reader;

void gr_scene_reader_begin(gr_scene_reader *reader, goral_scene *scene, goral_assets *assets,
                           gr_json_file file);
void gr_scene_reader_end(gr_scene_reader *reader);

bool gr_scene_check_version(gr_json top);

// Makes the file's objects beneath `root`, which counts as `depth` deep.
// Then settles the object fields that wait, those of `settings` too. On failure some may remain.
bool gr_scene_read_objects(gr_scene_reader *reader, gr_json top, uint32_t root, uint32_t depth,
                           goral_scene_settings *settings);

// Makes a prefab's objects beneath `root`, which has no children yet. `file.path` is resolved.
// `inside` is null, or a file that the prefab must not lead back to.
bool gr_prefab_read(goral_scene *scene, goral_assets *assets, gr_json_file file, const char *inside,
                    uint32_t root);

#endif
