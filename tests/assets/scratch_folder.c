// Makes and removes a temporary working directory.
#include "assets/scratch_folder.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int enter_scratch_folder(void **state) {
    char *path = strdup("/tmp/goral-test-XXXXXX");
    *state = path;
    return path && mkdtemp(path) ? chdir(path) : -1;
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

int leave_scratch_folder(void **state) {
    int result = chdir("/") | nftw(*state, remove_one, 8, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return result;
}
