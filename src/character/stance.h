// Stands a humanoid in the pose that all rigs share, and measures it.
#ifndef GR_CHARACTER_STANCE_H
#define GR_CHARACTER_STANCE_H

#include "character/humanoid.h"
#include "character/survey.h"

// Fills in all that follows from `humanoid->joints`, but for the aliases.
bool gr_stand(goral_humanoid *humanoid, const gr_survey *survey, gr_arena *scratch,
              goral_error *error);

#endif
