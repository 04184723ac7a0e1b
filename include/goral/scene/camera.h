// The camera component. Include <goral/scene.h>, which says how calls fail.
#ifndef GORAL_SCENE_CAMERA_H
#define GORAL_SCENE_CAMERA_H

#include <goral/scene/object.h>

GORAL_BEGIN_DECLARATIONS

// A camera looks down its object's -Z and ignores its scale and its parents'.
typedef struct goral_camera_desc {
    float ortho_height; // world units from the bottom of the view to the top; zero is perspective
    float fov;          // radians, vertical; zero is 60 degrees
    // World units. Unset is 0.1; for an orthographic camera it is -far_plane, so that one level
    // with its sprites sees them.
    goral_optional_float near_plane;
    float far_plane; // zero is 1000
} goral_camera_desc;

// Adds a camera, or replaces the object's.
bool goral_camera_add(goral_scene *scene, goral_object object, const goral_camera_desc *desc);
void goral_camera_remove(goral_scene *scene, goral_object object);

// False if the object has no camera.
bool goral_camera_describe(const goral_scene *scene, goral_object object, goral_camera_desc *desc);

// The camera that the scene is drawn through, if any: see goral_scene_settings.
goral_object goral_scene_camera(const goral_scene *scene);

GORAL_END_DECLARATIONS

#endif
