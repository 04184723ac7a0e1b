// Draws the frames of a parsed sprite.
#ifndef GR_ASSETS_FORMATS_ASEPRITE_PAINTER_H
#define GR_ASSETS_FORMATS_ASEPRITE_PAINTER_H

#include "assets/formats/aseprite/plan.h"

// Start one as `gr_ase_painter painter = {.sprite = sprite}`.
typedef struct gr_ase_painter {
    const gr_ase_sprite *sprite;
    const gr_ase_frame *frame;
    gr_ase_plan plan;
    GR_ARRAY(gr_ase_pixel) pixels; // the plan's area: the frame, and then each group being drawn
    GR_ARRAY(gr_ase_pixel) row;
    gr_byte_array inflated;
} gr_ase_painter;

// Leaves the picture in `pixels`.
bool gr_ase_paint(gr_ase_painter *painter, const gr_ase_frame *frame);

void gr_ase_painter_free(gr_ase_painter *painter);

#endif
