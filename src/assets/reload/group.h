// Reloads a group of entries together, or not at all.
#ifndef GR_ASSETS_RELOAD_GROUP_H
#define GR_ASSETS_RELOAD_GROUP_H

#include "assets/cache.h"

// Marks as `is_in_group` a changed entry, all that is built on it, and any other changed entry that
// those are built on, and so on. Each other entry loses the mark, as all do for entry zero.
void gr_group_gather(goral_assets *assets, uint32_t changed);

// On failure all that is loaded is as it was.
bool gr_group_reload(goral_assets *assets, goral_error *error);

// The first member after entry `number`, or zero.
static inline uint32_t gr_group_next(const goral_assets *assets, uint32_t number) {
    while (++number < assets->entries.count)
        if (assets->entries.items[number].history.is_in_group)
            return number;
    return 0;
}

#endif
