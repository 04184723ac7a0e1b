// The light that the sky sheds.
#ifndef GR_DRAW_SKY_H
#define GR_DRAW_SKY_H

#include "draw/world.h"

// Works out `irradiance` from the three colours.
void gr_sky_convolve(gr_ambience *ambience);

#endif
