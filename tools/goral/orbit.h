// A camera in space that the mouse and the keys orbit, pan, zoom and fly.
#ifndef ORBIT_H
#define ORBIT_H

#include <goral/scene.h>

typedef struct orbit {
    goral_vec3 eye;
    goral_quat rotation;
    float distance;     // ahead, to the point that it turns about
    float fov;          // radians, vertical; zero if it is orthographic
    float ortho_height; // world units; zero if it is in perspective
} orbit;

static inline goral_vec3 orbit_ahead(const orbit *camera) {
    return goral_quat_rotate(camera->rotation, (goral_vec3){0, 0, -1});
}

// True if the input moved it. `size` is the radius of what is on show, and sets the speed of
// flight and the limits of zoom.
bool orbit_update(orbit *camera, const goral_input *input, float size, float seconds);

// Takes the place of a camera with this world matrix, and turns about the depth of `subject`.
void orbit_adopt(orbit *camera, goral_mat4 pose, goral_sphere subject);

// Makes `object` this camera, with planes that hold the subject. `optics` gives the rest.
bool orbit_apply(const orbit *camera, goral_scene *scene, goral_object object,
                 goral_camera_desc optics, goral_sphere subject);

#endif
