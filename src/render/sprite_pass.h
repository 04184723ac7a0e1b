// Draws a pass's records.
#ifndef GR_RENDER_SPRITE_PASS_H
#define GR_RENDER_SPRITE_PASS_H

#include "render/drawing.h"

// None of these draws is a batch's. The pass's lights are filled already.
bool gr_sprite_pass_draw(const gr_drawing *d, const gr_draw *draws, uint32_t count);

#endif
