// An object's "pickable" and "pick_mask" keys. A mask is a list of the numbers of its bits, since a
// JSON number does not hold 64 of them.
#ifndef GR_ASSETS_SCENE_PICKABLE_H
#define GR_ASSETS_SCENE_PICKABLE_H

#include "assets/json.h"
#include "assets/scene/write_fields.h"
#include "scene/pick/pickable.h"

// A key that is left out changes nothing.
bool gr_pickable_read(goral_scene *scene, const gr_json *object, uint32_t slot);

// Writes the keys in which the two differ.
bool gr_pickable_write(gr_field_writer *writer, json_t *object, gr_pickable now, gr_pickable base);

#endif
