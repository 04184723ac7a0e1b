// Remembers which files a load read, and notices when they change. It polls, which also sees a file
// that is replaced by a rename, or that is on a network drive.
#include "watch.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct watched_file {
    char *path;
    struct stat seen; // all zero while there is no such file
} watched_file;

static struct stat look_at(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status : (struct stat){0};
}

static bool same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

// The status time, unlike the modification time, cannot be set back by a copy that preserves it.
static bool same_version(const struct stat *a, const struct stat *b) {
    return same_file(a, b) && a->st_size == b->st_size && a->st_ctim.tv_sec == b->st_ctim.tv_sec &&
           a->st_ctim.tv_nsec == b->st_ctim.tv_nsec;
}

static bool remember(watch *list, const char *path) {
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->files[i].path, path) == 0)
            return true;
    watched_file *files = realloc(list->files, (list->count + 1) * sizeof *files);
    if (!files)
        return false;
    list->files = files;
    char *copy = strdup(path);
    if (copy)
        files[list->count++] = (watched_file){copy, look_at(path)};
    return copy != NULL;
}

// The file is looked at before it is read, so that a write in between counts as a change.
static bool read_and_remember(const goral_file_read *request, void *context) {
    if (remember(context, request->path))
        return goral_files_read_disk(request, NULL);
    *request->error = (goral_error){GORAL_ERROR_MEMORY, "out of memory"};
    return false;
}

goral_files watch_hook(watch *list) {
    return (goral_files){.read = read_and_remember, .context = list};
}

void watch_free(watch *list) {
    for (size_t i = 0; i < list->count; i++)
        free(list->files[i].path);
    free(list->files);
    *list = (watch){0};
}

bool watch_poll(watch *list) {
    bool quiet = true;
    for (size_t i = 0; i < list->count; i++) {
        struct stat now = look_at(list->files[i].path);
        quiet = quiet && same_version(&now, &list->files[i].seen);
        list->files[i].seen = now;
    }
    list->changed = list->changed || !quiet;
    return list->changed && quiet;
}

bool watch_includes(const watch *list, const char *path) {
    struct stat status = look_at(path);
    for (size_t i = 0; status.st_nlink && i < list->count; i++)
        if (same_file(&status, &list->files[i].seen))
            return true;
    return false;
}
