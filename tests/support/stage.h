// Scenes and sheets for tests to work on.
#ifndef TESTS_SUPPORT_STAGE_H
#define TESTS_SUPPORT_STAGE_H

#include "support/testing.h"

#include <goral/scene.h>

#define assert_vec3(got, want_x, want_y, want_z, tolerance)                                     \
    check_vec3(got, (goral_vec3){(float)(want_x), (float)(want_y), (float)(want_z)}, tolerance, \
               __FILE__, __LINE__)
#define assert_object(got, want) assert_true(goral_object_equal(got, want))
#define assert_scene_error(scene, part) assert_contains(goral_scene_error(scene)->message, part)

void check_vec3(goral_vec3 got, goral_vec3 want, double tolerance, const char *file, int line);

extern const goral_object no_object;

goral_scene *new_scene(void);
goral_object new_object(goral_scene *scene, const char *name, goral_object parent);
void run_steps(goral_scene *scene, int steps);

// Transparent.
goral_image *new_image(int32_t width, int32_t height);

// Sixteen frames of 4x4 pixels and 0.1 s, for the clips to pick from by index.
goral_sheet *new_sheet(const goral_sprite_clip *clips, int32_t clip_count);

// The scene's objects as "a(b c) d". Good until the next call.
const char *outline(const goral_scene *scene);

#endif
