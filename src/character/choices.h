// The roles that a user has chosen, and the rules that any set of roles must keep.
#ifndef GR_CHARACTER_CHOICES_H
#define GR_CHARACTER_CHOICES_H

#include "character/survey.h"

bool gr_role_is_optional(goral_role role);

// Fills in `survey->chosen`.
bool gr_read_choices(gr_survey *survey, const goral_humanoid_desc *desc, goral_error *error);

// `joints` is by role. Those below zero are passed over.
bool gr_check_roles(const gr_survey *survey, const int32_t *joints, goral_error *error);

#endif
