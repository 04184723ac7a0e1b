// What reading and writing both know of an object's keys.
#ifndef GR_ASSETS_SCENE_OBJECT_KEYS_H
#define GR_ASSETS_SCENE_OBJECT_KEYS_H

#include "scene/names.h"
#include "scene/placement.h"

// It lists the components whose keys are changes to the prefab's, and mean nothing without that.
#define GR_INHERITS_KEY "inherits"

enum {
    GR_MOST_TYPES_NAMED = 4096 // in that list, or in "started"
};

// The scale is not in the table, because it may be written as one number.
static const goral_field gr_placement_fields[] = {
    {GORAL_FIELD(goral_transform, position, VEC3)},
    {GORAL_FIELD(goral_transform, rotation, ROTATION)},
};

static const goral_transform gr_no_transform = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};

// The key under which an object lists its types of this kind; null for the engine's, which are keys
// of the object itself.
static inline const char *gr_group_key(gr_type_kind kind) {
    return kind == GR_TYPE_BEHAVIOUR   ? "behaviours"
           : kind == GR_TYPE_COMPONENT ? "components"
                                       : NULL;
}

#endif
