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

static inline bool gr_transforms_are_equal(goral_transform a, goral_transform b) {
    return a.position.x == b.position.x && a.position.y == b.position.y &&
           a.position.z == b.position.z && a.rotation.x == b.rotation.x &&
           a.rotation.y == b.rotation.y && a.rotation.z == b.rotation.z &&
           a.rotation.w == b.rotation.w && a.scale.x == b.scale.x && a.scale.y == b.scale.y &&
           a.scale.z == b.scale.z;
}

goral_transform gr_object_transform(const goral_scene *scene, uint32_t slot);
bool gr_object_set_transform(goral_scene *scene, uint32_t slot, goral_transform transform,
                             goral_error *error);

#endif
