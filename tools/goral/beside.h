// Finds the programs that are built or installed beside this one.
#ifndef BESIDE_H
#define BESIDE_H

#include <libgen.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

// False, with errno set, if this program's own place is unknown.
static inline bool path_beside(char *path, size_t size, const char *folder, const char *name) {
    char own[PATH_MAX] = "";
    return readlink("/proc/self/exe", own, sizeof own - 1) >= 0 &&
           snprintf(path, size, "%s/%s%s", dirname(own), folder, name) > 0;
}

#endif
