// The GPU's copies of geometry.
#ifndef GR_RENDER_VERTICES_H
#define GR_RENDER_VERTICES_H

#include "render/drawing.h"

// As in mesh_vertex.glsl.
enum {
    GR_ATTRIBUTE_POSITION,
    GR_ATTRIBUTE_NORMAL,
    GR_ATTRIBUTE_TANGENT,
    GR_ATTRIBUTE_UV,
    GR_ATTRIBUTE_SECOND_UV,
    GR_ATTRIBUTE_COLOR,
    GR_ATTRIBUTE_INSTANCE // five of them
};

// Draws some of the list's instances, which lie in a buffer. Uploads the geometry first if that is
// needed, and leaves its vertex array bound. With `to_clip`, it may change the order of the
// triangles and leave out those that cannot show.
bool gr_vertices_draw(const gr_drawing *d, const goral_geometry *geometry, GLuint buffer,
                      gr_span instances, const goral_mat4 *to_clip);

#endif
