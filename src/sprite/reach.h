// How far a sheet's frames extend from a pivot.
#ifndef GR_SPRITE_REACH_H
#define GR_SPRITE_REACH_H

#include "image/atlas.h"

#include <goral/math.h>

// The greatest of any frame, in pixels along each axis. All zero is that of no frames.
typedef struct gr_reach {
    goral_vec2 from_pivot, from_middle; // of its canvas
    goral_vec2 canvas;
} gr_reach;

void gr_reach_extend(gr_reach *reach, const gr_region *frame);

// From a pivot in fractions of the canvas or, for null, from each frame's own.
static inline goral_vec2 gr_reach_from(const gr_reach *reach, const goral_vec2 *pivot) {
    if (!pivot)
        return reach->from_pivot;
    return (goral_vec2){reach->from_middle.x + fabsf(pivot->x - 0.5f) * reach->canvas.x,
                        reach->from_middle.y + fabsf(pivot->y - 0.5f) * reach->canvas.y};
}

#endif
