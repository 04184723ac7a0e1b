// Draws a list's sprites.
#ifndef GR_RENDER_SPRITE_PASS_H
#define GR_RENDER_SPRITE_PASS_H

#include "draw/draw_list.h"
#include "render/residents.h"

typedef struct gr_sprite_program {
    GLuint name;
    GLint world_to_clip, nudge, color_key, cutout, coverage;
} gr_sprite_program;

// All zero is ready to use. Programs are built when first needed.
typedef struct gr_sprite_pass {
    GLuint no_attributes;
    gr_sprite_program programs[2][2]; // by whether it is linear, and whether it is masked
} gr_sprite_pass;

bool gr_sprite_pass_draw(gr_sprite_pass *pass, gr_residents *residents, const goral_draw_list *list,
                         goral_error *error);
void gr_sprite_pass_free(gr_sprite_pass *pass);

#endif
