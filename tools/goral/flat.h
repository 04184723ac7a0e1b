// Uses a scene as a flat picture, whose units are pixels from the top left of the view.
#ifndef FLAT_H
#define FLAT_H

#include <goral/scene.h>

// Makes `camera` one that sees a view of this size.
static inline bool flat_camera(goral_scene *scene, goral_object camera, goral_vec2 size) {
    return goral_camera_add(scene, camera, &(goral_camera_desc){.ortho_height = size.y}) &&
           goral_object_set_position(scene, camera, (goral_vec3){size.x / 2, -size.y / 2, 0});
}

static inline bool flat_place(goral_scene *scene, goral_object object, goral_vec2 at,
                              goral_vec2 scale) {
    return goral_object_set_position(scene, object, (goral_vec3){at.x, -at.y, 0}) &&
           goral_object_set_scale(scene, object, (goral_vec3){scale.x, scale.y, 1});
}

// Nearest keeps enlarged pixels sharp, but would drop thin lines from a reduced picture.
static inline goral_filter flat_filter(float zoom) {
    return zoom < 1 ? GORAL_FILTER_LINEAR : GORAL_FILTER_NEAREST;
}

#endif
