// What a scene keeps for its shapes.
#ifndef GR_SCENE_SHAPES_STORE_H
#define GR_SCENE_SHAPES_STORE_H

#include "scene/cull/crowd.h"
#include "scene/plain.h"

// A line is one of these for each of its segments.
typedef struct gr_shape_stamp {
    goral_shape_desc desc; // with no points
    goral_vec3 ends[2];    // the first is the position of a rectangle or circle
    gr_stamp_life life;
} gr_shape_stamp;

typedef struct gr_shapes {
    gr_plain plain; // it owns the points of each descriptor
    gr_crowd crowd;
    GR_ARRAY(gr_shape_stamp) stamps;
} gr_shapes;

static inline gr_shapes *gr_shapes_of(const goral_scene *scene) {
    return (gr_shapes *)scene->types.items[GR_SHAPE_TYPE];
}

#endif
