// Finds which joint of a rig has each role.
#ifndef GR_CHARACTER_ROLES_H
#define GR_CHARACTER_ROLES_H

#include "character/survey.h"

// `joints` is by role. It also settles whether the survey trusts names.
bool gr_find_roles(gr_survey *survey, int32_t *joints, gr_arena *scratch, goral_error *error);

#endif
