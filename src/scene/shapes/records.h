// From shapes to the records of one camera's picture.
#ifndef GR_SCENE_SHAPES_RECORDS_H
#define GR_SCENE_SHAPES_RECORDS_H

#include "scene/picture.h"

// How a camera sees a layer, worked out once for the shapes that follow each other in it.
typedef struct gr_easel {
    const gr_picture *picture;
    bool ready;
    int32_t layer;
    gr_layer_view seen;
    goral_vec3 right, up, away; // the view's axes
    goral_vec3 eye;             // among the layer's own points
    float pixel;                // its size where w is 1
    bool perspective;
} gr_easel;

// False if the camera does not show the layer.
bool gr_easel_turn_to(gr_easel *easel, int32_t layer);

// Moves a point to a corner between pixels, if the camera does that to sprites.
goral_vec3 gr_easel_snap(const gr_easel *easel, goral_vec3 point);

// A piece of the scratch set with no records yet, and no tie.
gr_piece gr_shape_piece(const goral_pen *pen, goral_vec3 origin);

// A rounded rectangle in the world.
typedef struct gr_shape_record {
    goral_vec3 centre, right, up;
    float radius, stroke; // see gr_shape_corner
    bool oval;
} gr_shape_record;

// That of a rectangle or a circle, or of one segment of a line.
gr_shape_record gr_shape_record_at(const gr_easel *easel, const goral_shape_desc *desc,
                                   const goral_mat4 *world, int32_t segment);

// Appends a shape's records to the scratch set, and to the piece, whose own are the last there.
// False if out of memory.
bool gr_shape_add_records(const gr_easel *easel, const goral_shape_desc *desc,
                          const goral_mat4 *world, gr_piece *piece);

// Round its records for any camera, but for their smooth edges. `margin` is its material's.
goral_sphere gr_shape_bounds(const goral_shape_desc *desc, const goral_mat4 *world, float margin);

static inline int32_t gr_shape_segments(const goral_shape_desc *desc) {
    return desc->closed && desc->point_count > 2 ? desc->point_count : desc->point_count - 1;
}

static inline void gr_shape_segment(const goral_shape_desc *desc, const goral_mat4 *world,
                                    int32_t segment, goral_vec3 ends[2]) {
    for (int32_t i = 0; i < 2; i++)
        ends[i] =
            goral_mat4_transform_point(*world, desc->points[(segment + i) % desc->point_count]);
}

static inline bool gr_shape_is_round(const goral_shape_desc *desc) {
    return desc->round || desc->point_count > 2;
}

#endif
