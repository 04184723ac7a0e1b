// Moves an animated foot's landing off an edge.
#ifndef GR_CHARACTER_FEET_FOOTHOLD_H
#define GR_CHARACTER_FEET_FOOTHOLD_H

#include "character/feet/ground.h"
#include "character/feet/sole.h"

// How far along `way`, which the foot points, it should land from `ankle`. Ground counts within
// `reach` of that place's height. Of equal places it takes the nearest to `former`.
float gr_foothold_shift(const gr_ground *ground, const gr_sole *sole, goral_vec3 ankle,
                        goral_vec3 way, float reach, float former);

#endif
