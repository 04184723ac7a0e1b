// Makes and removes a temporary working directory.
#include "assets/scratch_folder.h"

#include "support/testing.h"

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

void save_text(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    for (; *text; text++)
        assert_int_not_equal(fputc(*text == '\'' ? '"' : *text, file), EOF);
    assert_int_equal(fclose(file), 0);
}
