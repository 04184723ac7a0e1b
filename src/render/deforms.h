// The tables from which the vertex stage morphs and skins.
#ifndef GR_RENDER_DEFORMS_H
#define GR_RENDER_DEFORMS_H

#include "render/drawing.h"

// Writes the list's poses to a texture, once a picture.
bool gr_deforms_upload(gr_texture *poses, gr_residents *residents, const goral_draw_list *list,
                       goral_error *error);

// Hands the program in use that texture and the geometry's table, which is uploaded if need be.
bool gr_deforms_bind(const gr_texture *poses, const gr_drawing *d, const gr_program *program,
                     const goral_geometry *geometry);

#endif
