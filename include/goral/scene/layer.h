// How a scene's layers are sorted and seen. Include <goral/scene.h>, which says how calls fail.
#ifndef GORAL_SCENE_LAYER_H
#define GORAL_SCENE_LAYER_H

#include <goral/scene/object.h>
#include <goral/sprite.h>

GORAL_BEGIN_DECLARATIONS

// Decides between things of one layer and order.
typedef enum goral_sort {
    GORAL_SORT_DEPTH, // from far to near
    GORAL_SORT_Y,     // from the highest origin to the lowest, for a view from above
} goral_sort;

// A layer is a number, and needs no descriptor unless it differs from this one's zero.
typedef struct goral_layer_desc {
    int32_t layer; // -32768 to 32767
    goral_sort sort;
    // The share of the camera's motion in X and Y that the layer shows: 0 for a sky, and above 1
    // for a foreground. With the camera over the origin, all layers agree. Unset is 1.
    goral_optional_vec2 parallax;
    bool unlit;

    // A screen layer is for a HUD: no camera moves it and no light falls on it. Y is up, and a unit
    // is a sprite's pixel and a window unit, or one pixel of a pixel-perfect camera.
    bool screen;
    goral_optional_vec2 anchor; // its origin, in fractions from the top left; unset is the centre
    float
        height; // if above zero, the layer is scaled so that this many units fill the view's height
    bool sharp; // under a pixel-perfect camera it has the same units, but all the window's pixels
} goral_layer_desc;

// Replaces what was set for that layer. A scene may describe 256.
bool goral_scene_set_layer(goral_scene *scene, const goral_layer_desc *desc);
goral_layer_desc goral_scene_layer(const goral_scene *scene, int32_t layer);

GORAL_END_DECLARATIONS

#endif
