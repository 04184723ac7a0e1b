// How a text meets a camera's pixels: the size at which to paint its glyphs, and where they go.
#ifndef GR_SCENE_TEXT_FITTING_H
#define GR_SCENE_TEXT_FITTING_H

#include "scene/picture.h"
#include "scene/text/label.h"

// What a text's size on screen has been doing lately, for each of a few cameras.
typedef struct gr_zooming {
    struct gr_zoom {
        float size;
        int8_t trend; // changes in a row, below zero if it shrank
        uint8_t calm; // pictures since the last
    } by_camera[4];
} gr_zooming;

// A texel is a pixel of a painted glyph.
typedef struct gr_fitting {
    gr_finish finish;
    float size;                   // at which glyphs are painted
    float em;                     // texels; within a rounding of `size`
    goral_vec3 origin, right, up; // in the world; the axes are a texel long
    bool upright;           // its axes are the screen's, and its origin is on a pixel's corner
    bool whole;             // and so is each texel's corner
    goral_vec2 least, most; // texels from the origin beyond which nothing is in view
} gr_fitting;

// Only its origin and its axes, which are the object's unless it is a billboard.
gr_fitting gr_text_plane(const gr_lens *lens, const gr_layer_view *seen,
                         const goral_text_look *look, const goral_mat4 *world);

// Round all that it may draw, for any camera. `margin` is its material's.
goral_sphere gr_text_bounds(const gr_label *label, const goral_mat4 *world, float pixels_per_unit,
                            float margin);

// False if none of the text can be seen.
bool gr_text_fit(const gr_picture *picture, const gr_label *label, const goral_mat4 *world,
                 gr_zooming *zooming, gr_fitting *fitting);

#endif
