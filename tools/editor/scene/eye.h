// The editor's own camera.
#ifndef ED_SCENE_EYE_H
#define ED_SCENE_EYE_H

#include "shell/widgets.h"

#include <goral/scene.h>

typedef struct ed_eye {
    goral_vec3 target;
    float yaw, pitch; // radians
    float height;     // that shows at the target, in world units
    bool is_flat;     // it looks along -Z, with no perspective
} ed_eye;

// The wheel zooms, the middle button pans, and the right one orbits, or pans if it is flat.
void ed_eye_steer(ed_eye *eye, const edui_area *area);
// An empty box changes nothing.
void ed_eye_frame(ed_eye *eye, goral_aabb box);
void ed_eye_apply(const ed_eye *eye, goral_scene *scene, goral_object camera);

#endif
