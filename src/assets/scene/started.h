// An object's "started" key: those of its behaviours whose `start` had run when it was saved.
#ifndef GR_ASSETS_SCENE_STARTED_H
#define GR_ASSETS_SCENE_STARTED_H

#include "assets/json.h"
#include "assets/scene/write_fields.h"

// After its behaviours. A name that is none of them is passed over.
bool gr_started_read(goral_scene *scene, const gr_json *object, uint32_t slot);
bool gr_started_write(gr_field_writer *writer, json_t *object, uint32_t slot);

#endif
