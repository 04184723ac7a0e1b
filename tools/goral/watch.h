// Remembers which files a load read, and notices when they change.
#ifndef WATCH_H
#define WATCH_H

#include <goral/assets.h>

typedef struct watch {
    struct watched_file *files;
    size_t count;
    bool changed; // since the files were read
} watch;

// A hook that reads from the disk and remembers each path, whether or not the file was there.
goral_files watch_hook(watch *list);
void watch_free(watch *list);

// Looks at the disk. True if a file has changed and all have been left alone since the last call,
// so that a save under way is not taken for a finished one.
bool watch_poll(watch *list);

// Whether this is one of the files, by any name.
bool watch_includes(const watch *list, const char *path);

#endif
