// Things in 3D for the darkroom, and the formulas of light in doubles, to hold its pictures
// against.
#ifndef TESTS_RENDER_OPTICS_H
#define TESTS_RENDER_OPTICS_H

#include "render/darkroom.h"

#include <goral/model.h>

#define PI 3.14159265358979323846

// A direction, or red, green and blue.
typedef struct triple {
    double v[3];
} triple;

triple triple_of(goral_vec3 v);
triple unit(triple t);
double dot(triple a, triple b);

double decoded(double display);
double encoded(double linear);
triple linear_of(uint32_t color);

// Appendix B of the glTF specification, times the cosine and pi.
triple reflected(triple color, double metallic, double roughness, triple normal, triple toward_eye,
                 triple toward_light);

// `want` is from 0 to 1, and the tolerance is in levels of 255.
#define assert_shown(x, y, want, tolerance) check_shown(x, y, want, tolerance, __FILE__, __LINE__)
#define assert_light(x, y, want) check_shown(x, y, encoded_all(want), 1.5, __FILE__, __LINE__)
void check_shown(int32_t x, int32_t y, triple want, double tolerance, const char *file, int line);
triple encoded_all(triple linear);

// A new scene with no sun, no light from the sky, no shadows and no tone mapping.
void empty_dark_world(uint32_t background);

#define CHANGE_SETTINGS(...)                                           \
    do {                                                               \
        goral_scene_settings s = goral_scene_get_settings(room.scene); \
        __VA_ARGS__;                                                   \
        assert_true(goral_scene_set_settings(room.scene, &s));         \
    } while (0)

goral_object put_mesh(goral_vec3 position, goral_mesh_desc desc);
goral_object put_lamp(goral_vec3 position, goral_vec3 direction, goral_light_desc desc);
goral_object put_sun(goral_vec3 toward);

// Of one node, with a light if that is not null.
goral_object put_surface(goral_geometry_desc geometry, goral_surface surface,
                         const goral_model_light *light);

// Two units square and facing +Z, with normals, and uvs from its top left.
goral_geometry_desc square_geometry(void);

// Through the centre of a pixel of the latest picture.
goral_ray ray_through(int32_t x, int32_t y);

goral_render_stats render_stats(void);

#endif
