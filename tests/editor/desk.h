// A scratch folder with files to edit, and a document open on one of them.
#ifndef TESTS_EDITOR_DESK_H
#define TESTS_EDITOR_DESK_H

#include "assets/loading.h"
#include "edits/opening.h"

typedef struct desk {
    char folder[32];
    ed_document document;
} desk;

void desk_begin(desk *d);
void desk_end(desk *d); // closes the document, and removes the folder

ed_words desk_path(const desk *d, const char *name);

// With ' for ".
void desk_write(const desk *d, const char *name, const char *text);

// Good until the next call; empty if there is no such file.
const char *desk_read(const desk *d, const char *name);

// Closes what was open.
void desk_open(desk *d, const char *name);

// Commits it as a step of its own.
void desk_commit(desk *d);

// `expected` has ' for ".
void assert_json(const json_t *value, const char *expected);

#endif
