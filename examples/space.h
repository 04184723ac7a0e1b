// What the 3D examples share: a window or `-o FILE.png`, the frame loop, cameras and captions.
#ifndef SPACE_H
#define SPACE_H

#include <goral/goral.h>

// Adds an example's objects. On failure the cause is in `error`, or else in goral_scene_error.
typedef bool space_build(goral_scene *scene, goral_assets *assets, goral_error *error);

typedef struct space_example {
    const char *title;
    space_build *build;
    goral_vec2 click;  // where the picture's player clicks, in fractions of it; zero is nowhere
    bool second_frame; // the picture follows another, whose counts it shows
    float seconds;     // for which the scene runs before the picture
    goral_key held[2]; // by the picture's player meanwhile
    void (*after_frame)(goral_app *app); // may be null
} space_example;

// Runs until the window is closed or Escape is pressed, and returns the program's exit status.
int space_run(int argc, char **argv, const space_example *example);

// Each gives the zero id if it fails.
goral_object space_camera(goral_scene *scene, goral_vec3 eye, goral_vec3 target,
                          const goral_camera_desc *desc);
goral_object space_caption(goral_scene *scene, const char *text); // at the top left

// In solids.c. The first loads a floor that collides, and shows the colliders. The second makes an
// object whose mesh is its collider's shape, and which is static with no `body`.
bool space_physics(goral_scene *scene, goral_assets *assets, goral_error *error);
goral_object space_solid(goral_scene *scene, const goral_object_desc *desc,
                         const goral_object_collider *collider, goral_color color,
                         const goral_body_desc *body);

#endif
