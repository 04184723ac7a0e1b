// Paths as text. Nothing here looks at the disk, so ".." undoes a name even if that is a link.
#ifndef GR_ASSETS_PATHS_H
#define GR_ASSETS_PATHS_H

#include "base/arena.h"

enum {
    GR_PATH_BYTES = 4096
};

typedef struct gr_path {
    char text[GR_PATH_BYTES];
} gr_path;

// What begins a path in the player's folder, which counts as absolute, and one in the assets' root.
#define GR_USER_MARK "user:"
#define GR_ROOT_MARK "root:"

// The rest of such a path, or null for any other.
const char *gr_path_in_user_folder(const char *path);

bool gr_path_is_absolute(const char *path);

// What follows the last slash of either kind.
const char *gr_path_file_name(const char *path);

// `path` from within `folder`, with forward slashes and no "." or inner "..". False if too long.
bool gr_path_join(gr_path *joined, const char *folder, const char *path, goral_error *error);

// As above, from the folder that holds the file `referrer`, which may be null. Null if out of
// memory.
const char *gr_path_resolve(gr_arena *arena, const char *referrer, const char *written);

// The way from the folder that holds one file to another file. Both are tidy and absolute, on one
// drive. Null if out of memory.
const char *gr_path_between(gr_arena *arena, const char *from, const char *to);

#endif
