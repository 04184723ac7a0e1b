// A group's set-up and tear-down, which run its tests in a new, empty working directory.
#ifndef TESTS_ASSETS_SCRATCH_FOLDER_H
#define TESTS_ASSETS_SCRATCH_FOLDER_H

int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);

// Writes over a file where it lies, as many programs do. JSON is written with ' for ".
void save_text(const char *path, const char *text);

#endif
