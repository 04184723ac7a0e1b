// The GPU's copies of geometry.
#ifndef GR_RENDER_VERTICES_H
#define GR_RENDER_VERTICES_H

#include "render/drawing.h"

// As in mesh_vertex.glsl and deform.glsl.
enum {
    GR_ATTRIBUTE_POSITION,
    GR_ATTRIBUTE_NORMAL,
    GR_ATTRIBUTE_TANGENT,
    GR_ATTRIBUTE_UV,
    GR_ATTRIBUTE_SECOND_UV,
    GR_ATTRIBUTE_COLOR,
    GR_ATTRIBUTE_INSTANCE,                          // five of them
    GR_ATTRIBUTE_SKIN = GR_ATTRIBUTE_INSTANCE + 5,  // joints and then weights, for up to two sets
    GR_ATTRIBUTE_LINE_ENDS = GR_ATTRIBUTE_SKIN + 4, // their vertices' numbers
};

enum {
    GR_JOINTS_IN_A_SET = 4
};

// Draws some of the list's instances, which lie in a buffer. Uploads the geometry first if that is
// needed, and leaves its vertex array bound. With `to_clip`, it may change the order of the
// triangles and leave out those that cannot show.
bool gr_vertices_draw(const gr_drawing *d, const goral_geometry *geometry, GLuint buffer,
                      gr_span instances, const goral_mat4 *to_clip);

#endif
