// Lights: one kind for meshes and models, and one for sprites and tiles.
// Include <goral/scene.h>, which says how calls fail.
#ifndef GORAL_SCENE_LIGHT_H
#define GORAL_SCENE_LIGHT_H

#include <goral/mesh.h>
#include <goral/scene/object.h>

GORAL_BEGIN_DECLARATIONS

// ---- For meshes and models

// The object's size makes no difference.
typedef struct goral_light_desc {
    goral_light_kind kind;
    goral_optional_color color; // unset is white; alpha is not used
    // At 1, a white surface that faces it is white: anywhere for a directional light, and one unit
    // away for the others, which fall off with the square of the distance. Unset is 1.
    goral_optional_float intensity;
    float range; // world units at which it has faded out; zero is where it grows too faint to see
    float cone;  // radians from edge to edge of a spot; zero is 60 degrees
    goral_optional_float softness; // the share of the cone over which it fades; unset is 0.5
    bool no_shadow;                // only a directional light casts any
    bool off;
} goral_light_desc;

// Adds a light, or replaces the object's.
bool goral_light_add(goral_scene *scene, goral_object object, const goral_light_desc *desc);
void goral_light_remove(goral_scene *scene, goral_object object);

// False if the object has no light.
bool goral_light_describe(const goral_scene *scene, goral_object object, goral_light_desc *desc);

// Each changes one part of the light, and leaves the rest.
bool goral_light_set_color(goral_scene *scene, goral_object object, goral_color color);
bool goral_light_set_intensity(goral_scene *scene, goral_object object, float intensity);

// ---- For sprites and tiles

typedef enum goral_light_2d_kind {
    GORAL_LIGHT_2D_POINT,
    GORAL_LIGHT_2D_SPOT,        // a cone along its object's +X
    GORAL_LIGHT_2D_DIRECTIONAL, // shines along its object's +X, everywhere
    GORAL_LIGHT_2D_AMBIENT,     // everywhere, and from no side
} goral_light_2d_kind;

// Lights add up, in linear light, and multiply what they fall on. A layer that no ambient light
// reaches has a white one, so add a dark one first. Z and the object's size make no difference.
typedef struct goral_light_2d_desc {
    goral_light_2d_kind kind;
    goral_optional_color color;     // unset is white; alpha is not used
    goral_optional_float intensity; // 0 to 1000; unset is 1
    float radius; // world units at which a point or spot has faded out; zero is 128 sprite pixels

    // These two matter only under a normal map: the lower a light, the deeper the relief.
    goral_optional_float height;    // of a point or spot, in world units; unset is radius / 4
    goral_optional_float elevation; // of a directional light, in radians; unset is 45 degrees

    float cone;                    // radians from edge to edge of a spot; zero is 60 degrees
    goral_optional_float softness; // the share of the cone over which it fades; unset is 0.5

    goral_optional_int first_layer, last_layer; // those that it reaches; unset is no limit
    int32_t layer;                              // whose parallax it moves with
    bool off;
} goral_light_2d_desc;

// Adds a light, or replaces the object's. A camera shows the 255 nearest of those in its view.
bool goral_light_2d_add(goral_scene *scene, goral_object object, const goral_light_2d_desc *desc);
void goral_light_2d_remove(goral_scene *scene, goral_object object);

// False if the object has no light.
bool goral_light_2d_describe(const goral_scene *scene, goral_object object,
                             goral_light_2d_desc *desc);

// Each changes one part of the light, and leaves the rest.
bool goral_light_2d_set_color(goral_scene *scene, goral_object object, goral_color color);
bool goral_light_2d_set_intensity(goral_scene *scene, goral_object object, float intensity);

GORAL_END_DECLARATIONS

#endif
