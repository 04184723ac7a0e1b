// The camera component.
#ifndef GR_SCENE_CAMERA_H
#define GR_SCENE_CAMERA_H

#include "scene/state.h"

extern const gr_type gr_camera_type;

typedef struct gr_viewpoint {
    goral_mat4 world_to_clip;
    goral_vec3 toward_viewer;
} gr_viewpoint;

// Through the scene's camera, or the view that stands in for one.
gr_viewpoint gr_scene_viewpoint(const goral_scene *scene, const goral_view *view);

#endif
