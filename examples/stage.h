// What the snake, walk and mask examples share: a window, a camera, a backdrop and the frame loop.
#ifndef STAGE_H
#define STAGE_H

#include <goral/goral.h>

// A world unit is a pixel of the art. The view is centred on the origin, and the path runs across
// it at this height.
#define STAGE_PATH_Y (-64.0f)

// Adds an example's objects. On failure the cause is in `error`, or else in goral_scene_error.
typedef bool stage_build(goral_scene *scene, goral_assets *assets, goral_error *error);

// Runs until the window is closed or Escape is pressed, and returns the program's exit status.
int stage_run(const char *title, stage_build *build);

#endif
