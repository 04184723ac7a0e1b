// A pass while it is being drawn, and what sprites and meshes both need for that.
#ifndef GR_RENDER_DRAWING_H
#define GR_RENDER_DRAWING_H

#include "draw/draw_list.h"
#include "render/light_tables.h"
#include "render/programs.h"

#include <goral/render.h>

// Ready to use once the residents and programs have their allocator.
typedef struct gr_kit {
    gr_residents residents;
    gr_programs programs;
    gr_light_tables lights, lamps;
    GLuint no_attributes;        // a vertex array
    GLuint param_samplers[2][2]; // by filter and by whether they repeat
    goral_render_stats stats;
} gr_kit;

typedef struct gr_drawing {
    gr_kit *kit;
    const goral_draw_list *list;
    const gr_pass *pass;
    const gr_world *world; // null if the pass has neither parts nor fog
    goral_rect viewport;   // the one that is set, in OpenGL's terms
    goral_error *error;
} gr_drawing;

// These set uniforms of the program in use.
void gr_drawing_set_view(const gr_drawing *d, const gr_program *program);
bool gr_drawing_set_params(const gr_drawing *d, const gr_program *program,
                           const gr_shading *shading);

// Binds a style's regions, page and mask, and sets its colour key.
bool gr_drawing_bind_frames(const gr_drawing *d, const gr_program *program,
                            const gr_sprite_style *style, int32_t page);

void gr_kit_free(gr_kit *kit);

#endif
