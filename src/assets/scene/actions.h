// The "actions" of a scene file.
#ifndef GR_ASSETS_SCENE_ACTIONS_H
#define GR_ASSETS_SCENE_ACTIONS_H

#include "assets/json.h"
#include "assets/scene/write_fields.h"

// Adds to a list that the caller frees. The actions' names are the JSON's own.
bool gr_actions_read(const gr_json *top, const goral_allocator *allocator, gr_bindings *bindings);

// With no bindings, it writes nothing.
bool gr_actions_write(gr_field_writer *writer, json_t *top, const goral_binding *bindings,
                      uint32_t count);

#endif
