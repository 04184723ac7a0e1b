// One scene file that is being read.
#ifndef GR_ASSETS_SCENE_READER_H
#define GR_ASSETS_SCENE_READER_H

#include "assets/scene/read_fields.h"

// The parts of a transform that a placing object has given, and so does not take from its prefab.
typedef struct gr_placed_parts {
    bool position, rotation, scale;
} gr_placed_parts;

typedef struct gr_scene_reader {
    gr_field_reader fields;
    gr_json_file file;
    const struct gr_scene_reader *placed_by;
    uint32_t lone; // for a prefab of one object: the placing object, which that is read into
    gr_placed_parts given; // by that
    bool has_orphans;      // overrides whose objects are gone, and so is all that they added
    uint32_t edition;      // of the prefabs that it reads: see gr_prefab_json
    gr_arena arena;
    gr_interner ids;    // that the file has given
    gr_byte_array desc; // of the component that is being read
} gr_scene_reader;

void gr_scene_reader_begin(gr_scene_reader *reader, goral_scene *scene, goral_assets *assets,
                           gr_json_file file);
void gr_scene_reader_end(gr_scene_reader *reader);

static inline bool gr_reader_out_of_memory(const gr_scene_reader *reader) {
    return gr_fail(reader->file.error, GORAL_ERROR_MEMORY, "%s: out of memory", reader->file.path);
}

// Even if its value is null.
static inline bool gr_has_key(gr_json object, const char *key) {
    return json_object_get(object.value, key) != NULL;
}

#endif
