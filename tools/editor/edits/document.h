// The JSON file that is being edited: its undo history, and its dealings with the disk.
//
// An edit changes `json` in place and touches the document. A commit then has the engine load the
// result, so the editor shows what a game will get, and nothing that does not load is ever saved.
#ifndef ED_EDITS_DOCUMENT_H
#define ED_EDITS_DOCUMENT_H

#include "edits/values.h"

#include <goral/assets.h>

typedef struct ed_bytes {
    char *items; // null if there is no file
    size_t size;
} ed_bytes;

typedef struct ed_document {
    char *path;          // absolute
    char *recovery_path; // may be null
    goral_assets *assets;
    json_t *json;
    bool is_touched;

    // Loads `path` from the assets. On failure it keeps what it had.
    bool (*load)(void *context, goral_error *error);
    void (*rebind)(void *context); // `json` is a new copy of what it has; may be null
    void *context;
    json_t *warnings;  // the engine's texts, since the latest load began
    goral_error error; // the latest failure

    char **steps; // compact JSON; the one `at` is on show
    size_t step_count, at, step_bytes;
    bool is_step_open; // further commits replace it

    char *saved; // the step that the disk has, or that a new file began as
    ed_bytes disk;
    uint64_t stamp;
    char *first; // as it was opened
    ed_bytes first_bytes;
    char *recoverable; // the step that the recovery file has, if this editor wrote it
} ed_document;

// `start` is the content if there is no such file yet; it is taken. Close it after a failure too.
bool ed_document_open(ed_document *document, const char *path, json_t *start, goral_codecs codecs);
void ed_document_close(ed_document *document);

// Puts this content where loaders will find it, under `path`.
bool ed_document_stage(ed_document *document, const json_t *content, goral_error *error);

// Loads the present step again.
bool ed_document_reload(ed_document *document);

// ---- History

static inline void ed_document_touch(ed_document *document) {
    document->is_touched = true;
}

// False if the engine refuses the change, which is then taken back.
bool ed_document_commit(ed_document *document);

// Ends a gesture: all commits since the last one are one step.
static inline void ed_document_settle(ed_document *document) {
    document->is_step_open = false;
}

bool ed_document_undo(ed_document *document);
bool ed_document_redo(ed_document *document);
bool ed_document_has_changes(const ed_document *document);

// ---- The disk

// Refused while the file has changed on the disk.
bool ed_document_save(ed_document *document);

bool ed_document_changed_on_disk(ed_document *document);

// The two answers to that. Taking the disk's version is a step that can be undone.
bool ed_document_take_disk(ed_document *document);
void ed_document_overrule_disk(ed_document *document);

// Brings the recovery file up to date, or removes it if there is nothing to recover.
bool ed_document_keep_recovery(ed_document *document);
bool ed_document_has_recovery(const ed_document *document);
bool ed_document_is_newer_than_recovery(const ed_document *document);
bool ed_document_recover(ed_document *document);
void ed_document_drop_recovery(ed_document *document);

// Null, with the error filled in, unless the file is JSON.
json_t *ed_read_json(const char *path, goral_error *error);

#endif
