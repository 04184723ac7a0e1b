// Turns a draw list into pixels with OpenGL 3.3 core. <goral/app.h> runs one for you; use it
// directly to draw into a window of your own. Every call needs the same context to be current.
#ifndef GORAL_RENDER_H
#define GORAL_RENDER_H

#include <goral/draw.h>

GORAL_BEGIN_DECLARATIONS

typedef struct goral_renderer goral_renderer;

typedef struct goral_renderer_desc {
    goral_allocator allocator;
    goral_log log; // hears of each shader that does not compile
} goral_renderer_desc;

// Of the latest picture.
typedef struct goral_render_stats {
    int32_t draws;
    int32_t sprites;
    size_t uploaded_bytes;
    size_t resident_bytes; // images, geometry and sprite records that the GPU holds
    int64_t triangles;     // of meshes, shadows included; a line or a point is two
} goral_render_stats;

goral_renderer *goral_renderer_create(const goral_renderer_desc *desc, goral_error *error);
void goral_renderer_destroy(goral_renderer *renderer);

// Draws into the bound framebuffer, with premultiplied alpha. It sets the OpenGL state that it
// needs and does not put it back.
bool goral_renderer_draw(goral_renderer *renderer, const goral_draw_list *list, goral_error *error);

// Draws into a new image, which the caller releases.
goral_image *goral_renderer_capture(goral_renderer *renderer, const goral_draw_list *list,
                                    goral_error *error);

goral_render_stats goral_renderer_stats(const goral_renderer *renderer);

GORAL_END_DECLARATIONS

#endif
