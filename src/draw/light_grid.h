// Which lights may reach each part of the view, so that a pixel pays only for those near it.
#ifndef GR_DRAW_LIGHT_GRID_H
#define GR_DRAW_LIGHT_GRID_H

#include "draw/light.h"

#include <stdint.h>

enum {
    GR_GRID_COLUMNS = 32,
    GR_GRID_ROWS = 18,
    GR_GRID_CELLS = GR_GRID_COLUMNS * GR_GRID_ROWS
};

// Writes `count` + 1 bytes for each cell, from the bottom left: how many lights it has, and their
// numbers. Ambient lights are left out.
void gr_light_grid_fill(const gr_light *lights, uint32_t count, uint8_t *cells);

// The sum of the ambient lights that reach a layer; white if none does.
goral_vec3 gr_lights_ambient(const gr_light *lights, uint32_t count, int32_t layer);

#endif
