// The camera component.
#ifndef GR_SCENE_CAMERA_H
#define GR_SCENE_CAMERA_H

#include "scene/plain.h"

enum {
    GR_MOST_CAMERAS_DRAWN = 64
};

extern const gr_type gr_camera_type;

// Null if the object has none.
static inline const goral_camera_desc *gr_camera_in(const goral_scene *scene, uint32_t slot) {
    return gr_plain_find(gr_plain_of(scene, GR_CAMERA_TYPE), slot);
}

static inline const gr_index_array *gr_camera_slots(const goral_scene *scene) {
    return &gr_plain_of(scene, GR_CAMERA_TYPE)->members.slots;
}

// Whether it draws even if it is not the scene's camera.
static inline bool gr_camera_has_output(const goral_camera_desc *desc) {
    return desc->target || desc->viewport.width > 0;
}

static inline bool gr_camera_covers(const goral_camera_desc *desc, int32_t layer) {
    return (!desc->first_layer.set || layer >= desc->first_layer.value) &&
           (!desc->last_layer.set || layer <= desc->last_layer.value);
}

// The slot of the scene's camera; zero for none.
uint32_t gr_main_camera(const goral_scene *scene);

static inline bool gr_camera_is_pixel_perfect(const goral_camera_desc *desc) {
    return desc->resolution.width > 0 || desc->resolution.height > 0;
}

static inline bool gr_camera_is_orthographic(const goral_camera_desc *desc) {
    return desc->ortho_height > 0 || (gr_camera_is_pixel_perfect(desc) && desc->fov == 0);
}

float gr_camera_near(const goral_camera_desc *desc);
float gr_camera_far(const goral_camera_desc *desc);

#endif
