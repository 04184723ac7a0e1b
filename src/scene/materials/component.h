// The material component.
#ifndef GR_SCENE_MATERIALS_COMPONENT_H
#define GR_SCENE_MATERIALS_COMPONENT_H

#include "scene/state.h"

extern const gr_type gr_material_type;

// Describes a goral_material_param. A scene file gives a list of these as an object. The fields
// from GR_PARAM_IMAGE on are an image's.
enum {
    GR_PARAM_IMAGE = 2,
    GR_PARAM_FIELDS = 5
};
extern const goral_field gr_param_fields[GR_PARAM_FIELDS];

// Null if none has that name.
goral_material_param *gr_param_find(const goral_material_param *params, size_t count,
                                    const char *name);

#endif
