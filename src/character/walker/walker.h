// What a scene needs of a walker, beyond its public calls.
#ifndef GR_CHARACTER_WALKER_WALKER_H
#define GR_CHARACTER_WALKER_WALKER_H

#include "character/walker/gait.h"

// One with no humanoid yet, which can be set and steered but does nothing.
goral_walker *gr_walker_create(const goral_allocator *allocator, const goral_walker_desc *desc,
                               goral_error *error);

// Gives it another, or null. It has to be placed again, unless the two are built alike.
void gr_walker_wear(goral_walker *walker, const goral_humanoid *humanoid);

uint64_t gr_walker_hash(const goral_walker *walker);

#endif
