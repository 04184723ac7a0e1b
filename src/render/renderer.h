// What the app needs of a renderer beyond its public functions.
#ifndef GR_RENDER_RENDERER_H
#define GR_RENDER_RENDERER_H

#include <goral/render.h>

// Draws as for a capture, and reads nothing back.
bool gr_renderer_draw_offscreen(goral_renderer *renderer, const goral_draw_list *list,
                                goral_error *error);

#endif
