// The camera component, and the way between the screen and the world.
// Include <goral/scene.h>, which says how calls fail.
#ifndef GORAL_SCENE_CAMERA_H
#define GORAL_SCENE_CAMERA_H

#include <goral/draw.h>
#include <goral/input.h>
#include <goral/scene/object.h>

GORAL_BEGIN_DECLARATIONS

// A part of the view, in fractions from its top left.
typedef struct goral_viewport {
    float x, y, width, height;
} goral_viewport;

// A camera looks down its object's -Z and ignores its scale and its parents'. The scene's camera
// always draws. Any other draws if it has a target, before that one, or a viewport, over it.
typedef struct goral_camera_desc {
    float ortho_height; // world units from the bottom of the view to the top; zero is perspective
    float fov;          // radians, vertical; zero is 60 degrees
    // World units. Unset is 0.1; for an orthographic camera it is -far_plane, so that one level
    // with its sprites sees them.
    goral_optional_float near_plane;
    float far_plane; // zero is 1000

    // Makes it pixel-perfect: it draws this many pixels, and each becomes the largest whole square
    // that fits, with black round the rest. A side of zero is as long as fills the view. With
    // neither ortho_height nor fov, each is one pixel of a sprite.
    goral_size resolution;

    goral_viewport viewport; // zero is the whole view
    // It draws into the renderer's copy of this image, so that sheets and materials made with the
    // image show what it sees. The image's own pixels stay as they are.
    const goral_image *target;
    goral_optional_color background; // unset is the scene's; a transparent one makes an overlay

    goral_optional_int first_layer,
        last_layer; // those of the world that it shows; unset is no limit
    // It takes the screen layers in that range for its own, and shows them within its viewport.
    bool hud;
} goral_camera_desc;

// Adds a camera, or replaces the object's.
bool goral_camera_add(goral_scene *scene, goral_object object, const goral_camera_desc *desc);
void goral_camera_remove(goral_scene *scene, goral_object object);

// False if the object has no camera.
bool goral_camera_describe(const goral_scene *scene, goral_object object, goral_camera_desc *desc);

// The camera that the scene is drawn through, if any: see goral_scene_settings.
goral_object goral_scene_camera(const goral_scene *scene);

// ---- Screen and world
//
// Pixels count from the top left of the whole view or, for a camera that has one, of its target.
// They are not rounded: the middle of the first is (0.5, 0.5).

typedef struct goral_sight {
    goral_view view;     // see goral_app_view and goral_view_of_input
    goral_object camera; // zero is the scene's
    int32_t layer;       // one with parallax, or a screen layer, has a world of its own
} goral_sight;

// Where a point of the world is drawn. False if it is behind the camera.
bool goral_world_to_screen(const goral_scene *scene, const goral_sight *sight, goral_vec3 point,
                           goral_vec2 *pixel);

// The point with this z that is drawn at a pixel. False if there is none in front of the camera.
bool goral_screen_to_world(const goral_scene *scene, const goral_sight *sight, goral_vec2 pixel,
                           float z, goral_vec3 *point);

// From the near plane through a pixel; its direction has length one.
goral_ray goral_screen_ray(const goral_scene *scene, const goral_sight *sight, goral_vec2 pixel);

// The pixels that the camera fills.
goral_rect goral_screen_area(const goral_scene *scene, const goral_sight *sight);

// The box round what the camera sees of the plane with this z. False if its view reaches that
// plane's horizon.
bool goral_screen_bounds(const goral_scene *scene, const goral_sight *sight, float z,
                         goral_aabb *bounds);

// The camera as it is in that view, or the one that stands in for none, with its ortho_height or
// fov and its planes filled in.
goral_camera_desc goral_screen_camera(const goral_scene *scene, const goral_sight *sight);

// The view that a step's input was gathered in, so that a replay finds the same points.
goral_view goral_view_of_input(const goral_input *input);

// The point of a layer, at z = 0, that lies under the mouse; the origin if there is none.
goral_vec3 goral_mouse_in_layer(const goral_scene *scene, const goral_input *input, int32_t layer);

GORAL_END_DECLARATIONS

#endif
