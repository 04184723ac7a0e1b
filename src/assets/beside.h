// Finds a file that a model names by a path from its author's machine.
#ifndef GR_ASSETS_BESIDE_H
#define GR_ASSETS_BESIDE_H

#include "assets/files.h"
#include "base/arena.h"

// Loads from a resolved path, which lasts as long as the arena.
typedef bool gr_taker(const char *path, void *context, goral_error *error);

// Offers the places where the file may be, until one is taken or fails for a cause other than
// GORAL_ERROR_NOT_FOUND: where `written` says, from `referrer`; the last few parts of that, from
// there too; and the folders that exporters make. Each is then tried without regard to case.
bool gr_find_beside(const goral_assets *assets, gr_arena *arena, const char *referrer,
                    const char *written, gr_taker *take, void *context, goral_error *error);

#endif
