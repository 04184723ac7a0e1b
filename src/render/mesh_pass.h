// Draws batches of meshes, lines and points.
#ifndef GR_RENDER_MESH_PASS_H
#define GR_RENDER_MESH_PASS_H

#include "render/drawing.h"

enum {
    GR_WRAPS = GORAL_WRAP_MIRROR + 1
};

// All zero is ready to use.
typedef struct gr_mesh_pass {
    GLuint instances; // a buffer
    gr_texture poses;
    GLuint samplers[2][GR_WRAPS][GR_WRAPS]; // by whether they are nearest
} gr_mesh_pass;

// Once a picture.
bool gr_mesh_pass_upload(gr_mesh_pass *meshes, gr_kit *kit, const goral_draw_list *list,
                         goral_error *error);

// Some of a batch's instances, or only their depths if there is a cascade. It sets the culling of
// faces, and leaves depth and blending as they are.
bool gr_mesh_pass_draw(gr_mesh_pass *meshes, const gr_drawing *d, const gr_batch *batch,
                       gr_span instances, const gr_cascade *cascade);

// Puts back the state that sprites rely on.
void gr_mesh_pass_leave(const gr_kit *kit);

void gr_mesh_pass_free(gr_mesh_pass *meshes);

#endif
