// Lays out the curves that the body follows through one step, or one spell of rest.
#ifndef GR_CHARACTER_WALKER_PHRASING_H
#define GR_CHARACTER_WALKER_PHRASING_H

#include "character/walker/gait.h"

// Both go on from the curves' present values and rates, and set the gait's time to zero. For the
// first, its pace, the next pace and its swing are planned, with the swing's times from now.
void gr_phrase_step(goral_walker *walker, const gr_wish *wish);
void gr_phrase_rest(goral_walker *walker);

#endif
