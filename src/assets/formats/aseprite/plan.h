// What one frame draws, in what order, and what that will cost.
#ifndef GR_ASSETS_FORMATS_ASEPRITE_PLAN_H
#define GR_ASSETS_FORMATS_ASEPRITE_PLAN_H

#include "assets/formats/aseprite/sprite.h"

typedef struct gr_ase_step {
    int32_t group; // the layer that it is drawn into; GR_ASE_NO_LAYER for the frame itself
    int32_t order, z_index;
    int32_t layer;
    const gr_ase_cel *cel; // null for a group
    goral_rect area;       // of the canvas, that the cel covers
} gr_ase_step;

// All zero is empty, and one plan can be made again and again.
typedef struct gr_ase_plan {
    GR_ARRAY(gr_ase_step) steps; // by group, and within one from back to front
    goral_rect area;             // around all the cels
    int32_t depth;               // the most groups that are being drawn at once
    uint64_t work;               // pixels to inflate and to blend
} gr_ase_plan;

bool gr_ase_plan_frame(const gr_ase_sprite *sprite, const gr_ase_frame *frame, gr_ase_plan *plan);

// The first step of a group.
uint32_t gr_ase_plan_find(const gr_ase_plan *plan, int32_t group);

#endif
