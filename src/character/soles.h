// Lays a humanoid's feet flat, and measures its soles and where its ground is.
#ifndef GR_CHARACTER_SOLES_H
#define GR_CHARACTER_SOLES_H

#include "character/humanoid.h"
#include "character/survey.h"

// The legs are already straight in `humanoid->stand`. `is_standing` says whether the survey's shape
// has both feet on the ground, and `room` is overwritten. Returns the height of the ground.
float gr_stand_feet(goral_humanoid *humanoid, const gr_survey *survey, bool is_standing,
                    gr_figure room);

#endif
