// What a camera's descriptor leaves to its default.
#ifndef OPTICS_H
#define OPTICS_H

#include <goral/scene.h>

// Radians, for a perspective camera.
static inline float camera_fov(const goral_camera_desc *camera) {
    return camera->fov > 0 ? camera->fov : GORAL_PI / 3;
}

#endif
