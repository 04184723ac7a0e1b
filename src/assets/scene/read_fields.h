// Reads JSON into a struct by its field table.
#ifndef GR_ASSETS_SCENE_READ_FIELDS_H
#define GR_ASSETS_SCENE_READ_FIELDS_H

#include "assets/json.h"
#include "base/arena.h"
#include "scene/state.h"

#include <goral/assets.h>

// An object field that waits until all the objects of its file exist.
typedef struct gr_link {
    goral_object owner;
    gr_type *type; // null for the scene's settings
    const goral_field *field;
    const char *target;
    const char *place; // file and key, for an error
} gr_link;

typedef struct gr_field_reader {
    goral_scene *scene;
    goral_assets *assets;
    gr_arena *arena;
    GR_ARRAY(gr_link) links;

    // What is being read.
    goral_object owner;
    gr_type *type;
    const gr_json *owner_json;
    json_t *unknown; // see gr_unknown_keep; null until there is one
} gr_field_reader;

// Changes the fields that the JSON object has keys for; null puts back the default. A key that is
// in neither the table nor `other_keys`, which ends with null or is null, is kept as unknown.
bool gr_fields_read(gr_field_reader *reader, gr_json at, const goral_field *fields, int32_t count,
                    const void *defaults, void *owner, const char *const *other_keys);

// One field, whose value is not absent.
bool gr_field_read(gr_field_reader *reader, gr_json at, const goral_field *field, void *owner);

// An array of the numbers of its bits.
bool gr_bits_read(gr_json at, uint64_t *mask);

#endif
