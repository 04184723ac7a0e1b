// What a document's history offers to its dealings with the disk.
#ifndef ED_EDITS_STEPS_H
#define ED_EDITS_STEPS_H

#include "edits/document.h"

// The text of a step, which the caller frees.
char *ed_step_of(const json_t *json);

// Makes this the first step of a new document, and takes it.
void ed_steps_begin(ed_document *document, json_t *json, goral_codecs codecs);
void ed_steps_free(ed_document *document);

// Commits other content as a step of its own, and takes it.
bool ed_steps_replace(ed_document *document, json_t *json);

#endif
