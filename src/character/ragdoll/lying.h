// How a ragdoll lies, for a saved game or a clone to begin from.
#ifndef GR_CHARACTER_RAGDOLL_LYING_H
#define GR_CHARACTER_RAGDOLL_LYING_H

#include "character/ragdoll/doll.h"

// Fills in its `lies`, and returns how many there are: none unless it is down.
int32_t gr_lying_read(goral_ragdoll *ragdoll);

bool gr_lying_check(const gr_lie *lies, int32_t count, goral_error *error);

// In place of its first update. It begins down, and gets up if its mode says so. A joint that the
// skeleton lacks is passed over.
bool gr_lying_begin(goral_ragdoll *ragdoll, const gr_lie *lies, int32_t count,
                    const goral_ragdoll_step *step, goral_error *error);

#endif
