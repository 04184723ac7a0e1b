// Finds a humanoid's fingers, and lays its hands flat.
#ifndef GR_CHARACTER_HANDS_H
#define GR_CHARACTER_HANDS_H

#include "character/humanoid.h"
#include "character/survey.h"

// That arm is already straight in `humanoid->stand`.
void gr_stand_hand(goral_humanoid *humanoid, const gr_survey *survey, int side);

#endif
