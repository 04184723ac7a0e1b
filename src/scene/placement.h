// Reading and setting where an object is, with the checks that user's numbers need.
#ifndef GR_SCENE_PLACEMENT_H
#define GR_SCENE_PLACEMENT_H

#include "scene/state.h"

// Refuses numbers that are not finite, and brings the rotation to length one. One that is so
// already keeps its bits, so that saving and loading change nothing.
bool gr_transform_check(goral_transform *transform, goral_error *error);

static inline goral_transform gr_transform_from_desc(goral_vec3 position, goral_quat rotation,
                                                     goral_optional_vec3 scale) {
    return (goral_transform){position, rotation, scale.set ? scale.value : (goral_vec3){1, 1, 1}};
}

goral_transform gr_object_transform(const goral_scene *scene, uint32_t slot);
bool gr_object_set_transform(goral_scene *scene, uint32_t slot, goral_transform transform,
                             goral_error *error);

#endif
