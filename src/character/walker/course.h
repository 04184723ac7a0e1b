// Where a walker wants to go: along its path, or as it is steered.
#ifndef GR_CHARACTER_WALKER_COURSE_H
#define GR_CHARACTER_WALKER_COURSE_H

#include "character/walker/gait.h"

// If it were at that place. `next_point` is moved past the points that it would have reached.
gr_wish gr_course_wish(const goral_walker *walker, goral_vec3 at, int32_t *next_point);

#endif
