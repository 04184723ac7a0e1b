// How a camera sees a view, and each layer in it.
#ifndef GR_SCENE_LENS_H
#define GR_SCENE_LENS_H

#include "scene/hud.h"

typedef struct gr_lens {
    uint32_t slot;             // of the camera; zero for one that stands in
    goral_camera_desc camera;  // with its ortho_height or fov filled in
    goral_rect viewport, area; // as in gr_pass
    goral_size size;           // pixels that are drawn
    float density;             // those pixels to a unit of a screen layer
    float pixel;               // world units to which things snap; zero if they do not
    goral_vec3 eye;
    goral_quat facing;
    goral_vec3 toward_viewer;
    goral_mat4 world_to_clip;
    bool shows_world;
    gr_layer_mask screen_layers; // those that it shows
} gr_lens;

typedef struct gr_layer_view {
    bool shown;
    bool screen, lit, sorts_by_y;
    float pixels_per_unit; // of a sprite that has none of its own
    // What is at a point of the layer is drawn at world_to_clip * (point + shift).
    goral_vec3 shift;
    goral_mat4 world_to_clip;
} gr_layer_view;

// Through the camera in a slot or, for zero, through the one that stands in where there is none.
gr_lens gr_lens_with_hud(const goral_scene *scene, const gr_hud *hud, uint32_t slot,
                         const goral_view *view);

// Likewise, for a caller that needs only the one lens.
static inline gr_lens gr_lens_of_camera(const goral_scene *scene, uint32_t slot,
                                        const goral_view *view) {
    gr_hud hud = gr_hud_of(scene);
    return gr_lens_with_hud(scene, &hud, slot, view);
}

// For the screen layers that lie over all cameras. `place` is GR_HUD_OVER or GR_HUD_SHARP.
gr_lens gr_lens_of_hud(const goral_scene *scene, const gr_hud *hud, gr_hud_place place,
                       const goral_view *view);

// As `world_to_clip`, for places that are measured from the eye.
goral_mat4 gr_lens_from_eye(const gr_lens *lens);

// Of a matrix of this lens's, with so many pixels to spare beyond each side.
goral_frustum gr_lens_frustum(const gr_lens *lens, goral_mat4 to_clip, float spare);

bool gr_lens_shows(const goral_scene *scene, const gr_lens *lens, int32_t layer);
gr_layer_view gr_lens_layer(const goral_scene *scene, const gr_lens *lens, int32_t layer);

// How far a parallax factor moves what it applies to, for a camera that is `from_origin` away from
// where all layers agree. In whole pixels, if the lens snaps.
goral_vec3 gr_lens_parallax(const gr_lens *lens, goral_vec2 factor, goral_vec2 from_origin);

#endif
