// Where the pieces of a figure are.
#ifndef GR_SCENE_PARTS_BOUNDS_H
#define GR_SCENE_PARTS_BOUNDS_H

#include "mesh/spheres.h"
#include "scene/parts/store.h"

// From the one piece of a mesh or a set of lines to the world, given the matrix of its object.
static inline goral_mat4 gr_figure_matrix(const gr_figure *figure, goral_mat4 object) {
    for (int i = 0; i < 3; i++) {
        object.m[i] *= figure->stretch.x;
        object.m[4 + i] *= figure->stretch.y;
        object.m[8 + i] *= figure->stretch.z;
    }
    return object;
}

// In its object's space, and for a model at rest.
static inline goral_sphere gr_piece_bounds(const gr_figure *figure, const gr_look_piece *piece) {
    if (piece->rest)
        return piece->rest->bounds;
    goral_mat4 to_object = gr_figure_matrix(figure, goral_mat4_identity());
    return gr_sphere_round(piece->geometry, &to_object);
}

#endif
