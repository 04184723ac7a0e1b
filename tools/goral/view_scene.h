// Shows a scene in the viewer, through a camera that rides on the scene's own.
#ifndef VIEW_SCENE_H
#define VIEW_SCENE_H

#include "document.h"
#include "lens.h"

typedef struct scene_view {
    goral_scene *scene;
    goral_object own_camera; // zero if the scene has none
    bool has_own_optics;
    goral_camera_desc own_optics;
    goral_object camera;
    float focus; // world units: under perspective, the depth that follows the pointer
} scene_view;

bool scene_view_open(scene_view *view, const document *file, goral_error *error);
bool scene_view_look(const scene_view *view, const lens *through, float density);

#endif
