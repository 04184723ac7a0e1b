// The draw list: what a scene hands to a renderer. It is plain data, with no OpenGL in it.
// A game on <goral/app.h> never needs to touch one.
#ifndef GORAL_DRAW_H
#define GORAL_DRAW_H

#include <goral/image.h>

GORAL_BEGIN_DECLARATIONS

typedef enum goral_blend {
    GORAL_BLEND_ALPHA,
    GORAL_BLEND_ADDITIVE,
    GORAL_BLEND_MULTIPLY,
    GORAL_BLEND_CUTOUT, // opaque where alpha is a half or more, and absent elsewhere
} goral_blend;

typedef enum goral_filter {
    GORAL_FILTER_NEAREST,
    GORAL_FILTER_LINEAR,
} goral_filter;

// Turns a sprite to the camera. Of its object's rotation, only that about Z is kept.
typedef enum goral_billboard {
    GORAL_BILLBOARD_NONE,
    GORAL_BILLBOARD_FACING,  // flat to the screen, as a spark is
    GORAL_BILLBOARD_UPRIGHT, // about the world's Y alone, as a tree is
} goral_billboard;

typedef struct goral_draw_list goral_draw_list;

typedef struct goral_draw_list_desc {
    goral_allocator allocator;
} goral_draw_list_desc;

// The picture that a list is for.
typedef struct goral_view {
    goral_size size; // pixels
    float density;   // pixels to a window unit, above 1 on a high-DPI screen; zero is 1
    float lag;       // 0 shows the latest step, 1 the step before, and the rest lie between
    bool again;      // for a screenshot: see goral_scene_draw_frame
} goral_view;

goral_draw_list *goral_draw_list_create(const goral_draw_list_desc *desc, goral_error *error);
void goral_draw_list_destroy(goral_draw_list *list);

// Empties the list for a new picture. Fill it with goral_scene_draw, and hand it to a renderer
// before those scenes are stepped or drawn again.
void goral_draw_list_begin(goral_draw_list *list, const goral_view *view);

GORAL_END_DECLARATIONS

#endif
