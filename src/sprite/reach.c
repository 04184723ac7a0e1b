// Measures frames from their pivots and from the middles of their canvases.
#include "sprite/reach.h"

static void extend(goral_vec2 *reach, const gr_region *frame, float pivot_x, float pivot_y) {
    float left = frame->left - pivot_x * frame->canvas_width;
    float top = frame->top - pivot_y * frame->canvas_height;
    reach->x = fmaxf(reach->x, fmaxf(-left, left + frame->width));
    reach->y = fmaxf(reach->y, fmaxf(-top, top + frame->height));
}

void gr_reach_extend(gr_reach *reach, const gr_region *frame) {
    extend(&reach->from_pivot, frame, frame->pivot_x, frame->pivot_y);
    extend(&reach->from_middle, frame, 0.5f, 0.5f);
    reach->canvas.x = fmaxf(reach->canvas.x, frame->canvas_width);
    reach->canvas.y = fmaxf(reach->canvas.y, frame->canvas_height);
}
