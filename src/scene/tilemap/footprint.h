// The part of a plane that a camera sees.
#ifndef GR_SCENE_TILEMAP_FOOTPRINT_H
#define GR_SCENE_TILEMAP_FOOTPRINT_H

#include <goral/math.h>

typedef struct gr_footprint {
    goral_vec2 low, high; // a box round it
    goral_vec2 focus;     // its middle or, under perspective, a point toward its near side
} gr_footprint;

// Of a box in the plane z = 0. False if none of it is in view.
bool gr_footprint_of(goral_mat4 to_clip, goral_vec2 low, goral_vec2 high, gr_footprint *seen);

#endif
