// In Goral's own files, text that refers to an asset is a name added in code, or else a path.
#ifndef GR_ASSETS_NAMES_H
#define GR_ASSETS_NAMES_H

#include "assets/cache.h"

// A name that begins so makes its own image, a blank one for a camera to draw into.
#define GR_BLANK_PREFIX "blank:"

static inline bool gr_name_is_blank(const char *name) {
    return strncmp(name, GR_BLANK_PREFIX, sizeof GR_BLANK_PREFIX - 1) == 0;
}

// The resolved path under which the cache holds what `referrer` calls `written`. Null if out of
// memory.
const char *gr_name_resolve(const goral_assets *assets, gr_arena *arena, const char *referrer,
                            const char *written);

// The reverse: how `referrer` should write an entry. Null if out of memory.
const char *gr_name_write(const goral_assets *assets, gr_arena *arena, const char *referrer,
                          const gr_entry *entry);

// How `referrer` should write a resolved path. Null if out of memory.
const char *gr_assets_relative_path(const goral_assets *assets, gr_arena *arena,
                                    const char *referrer, const char *path);

#endif
