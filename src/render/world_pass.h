// Draws all of a pass in its order: shadows, sky, backdrop, opaque parts, and then the rest.
#ifndef GR_RENDER_WORLD_PASS_H
#define GR_RENDER_WORLD_PASS_H

#include "render/mesh_pass.h"
#include "render/target.h"

// All zero is ready to use.
typedef struct gr_world_pass {
    gr_mesh_pass meshes;
    GLuint ambience;                // a uniform buffer
    GLuint shadows, shadow_drawing; // an array of depth textures, and a framebuffer
    int32_t shadow_side, shadow_layers;
} gr_world_pass;

// Into the bound framebuffer, which has its background. A pass with parts needs a stage, which is
// that framebuffer's, and clears it itself; otherwise `stage` may be null.
bool gr_world_pass_draw(gr_world_pass *pass, const gr_drawing *d, gr_target *stage);

void gr_world_pass_free(gr_world_pass *pass);

#endif
