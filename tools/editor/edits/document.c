// A document's file on the disk, and its recovery file.
#include "edits/steps.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    MOST_BYTES = 256 << 20
};

static bool read_bytes(const char *path, ed_bytes *bytes, goral_error *error) {
    *bytes = (ed_bytes){0};
    struct stat status;
    if (stat(path, &status) != 0)
        return errno == ENOENT || ed_fail(error, "%s: %s", path, strerror(errno));
    if (!S_ISREG(status.st_mode) || status.st_size > MOST_BYTES)
        return ed_fail(error, "%s: the editor opens plain files of up to %d MiB", path,
                       MOST_BYTES >> 20);
    FILE *file = fopen(path, "rb");
    if (!file)
        return ed_fail(error, "%s: %s", path, strerror(errno));
    bytes->items = ed_resize(NULL, (size_t)status.st_size, 1);
    bytes->size = fread(bytes->items, 1, (size_t)status.st_size, file);
    (void)fclose(file);
    return true;
}

static bool are_equal(ed_bytes a, ed_bytes b) {
    return a.items && b.items ? a.size == b.size && memcmp(a.items, b.items, a.size) == 0
                              : a.items == b.items;
}

static json_t *parse(const char *path, ed_bytes bytes, goral_error *error) {
    if (!bytes.items) {
        ed_set_error(error, "%s: %s", path, strerror(ENOENT));
        return NULL;
    }
    size_t mark = bytes.size >= 3 && memcmp(bytes.items, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    json_error_t cause;
    json_t *json =
        json_loadb(bytes.items + mark, bytes.size - mark, JSON_REJECT_DUPLICATES, &cause);
    if (!json)
        ed_set_error(error, "%s:%d:%d: %s", path, cause.line, cause.column, cause.text);
    return json;
}

json_t *ed_read_json(const char *path, goral_error *error) {
    ed_bytes bytes;
    json_t *json = read_bytes(path, &bytes, error) ? parse(path, bytes, error) : NULL;
    free(bytes.items);
    return json;
}

static uint64_t stamp_of(const char *path) {
    return goral_files_stamp_disk(&(goral_file_query){path}, NULL);
}

// The stamp comes first, so that a write between the two is seen at the next look.
static bool note_disk(ed_document *d) {
    free(d->disk.items);
    d->stamp = stamp_of(d->path);
    return read_bytes(d->path, &d->disk, &d->error);
}

static void set_text(char **text, const char *value) {
    free(*text);
    *text = value ? ed_print("%s", value) : NULL;
}

bool ed_document_open(ed_document *document, const char *path, json_t *start, goral_codecs codecs) {
    ed_document *d = document;
    *d = (ed_document){.path = ed_print("%s", path)};
    json_t *json = !note_disk(d)             ? NULL
                   : d->disk.items || !start ? parse(path, d->disk, &d->error)
                                             : json_incref(start);
    json_decref(start);
    if (!json)
        return false;
    ed_steps_begin(d, json, codecs);
    set_text(&d->saved, d->steps[0]);
    set_text(&d->first, d->steps[0]);
    if (d->disk.items)
        d->first_bytes = (ed_bytes){
            memcpy(ed_resize(NULL, d->disk.size, 1), d->disk.items, d->disk.size), d->disk.size};
    return d->assets != NULL;
}

void ed_document_close(ed_document *document) {
    ed_steps_free(document);
    free(document->path);
    free(document->recovery_path);
    free(document->saved);
    free(document->first);
    free(document->recoverable);
    free(document->disk.items);
    free(document->first_bytes.items);
}

// ---- Saving

static bool write_bytes(const char *path, const char *bytes, size_t size, goral_error *error) {
    goral_error cause = {0};
    return goral_files_write_disk(&(goral_file_write){path, bytes, size, &cause}, NULL) ||
           ed_fail(error, "%s: %s", path, cause.message);
}

// The document's own assets would write to the copy that they have in memory.
static bool write_json(const char *path, const char *text, goral_error *error) {
    goral_assets *disk = goral_assets_create(NULL, error);
    bool written = disk && goral_assets_save_json(disk, path, text, error);
    goral_assets_destroy(disk);
    return written;
}

bool ed_document_save(ed_document *document) {
    ed_document *d = document;
    const char *text = d->steps[d->at];
    ed_document_settle(d);
    if (ed_document_changed_on_disk(d))
        return ed_fail(&d->error, "%s has changed on the disk", d->path);
    if (d->disk.items && !ed_document_has_changes(d))
        return true;
    bool is_as_opened = d->first_bytes.items && strcmp(text, d->first) == 0;
    if (!(is_as_opened ? write_bytes(d->path, d->first_bytes.items, d->first_bytes.size, &d->error)
                       : write_json(d->path, text, &d->error)))
        return false;
    set_text(&d->saved, text);
    ed_document_drop_recovery(d);
    return note_disk(d);
}

// ---- Changes by other programs

bool ed_document_changed_on_disk(ed_document *document) {
    uint64_t stamp = stamp_of(document->path);
    if (stamp == document->stamp)
        return false;
    ed_bytes now;
    goral_error unused;
    bool is_same = read_bytes(document->path, &now, &unused) && are_equal(now, document->disk);
    free(now.items);
    if (is_same)
        document->stamp = stamp;
    return !is_same;
}

void ed_document_overrule_disk(ed_document *document) {
    note_disk(document);
    set_text(&document->saved, "");
}

bool ed_document_take_disk(ed_document *document) {
    json_t *json = ed_read_json(document->path, &document->error);
    if (!json || !ed_steps_replace(document, json))
        return false;
    set_text(&document->saved, document->steps[document->at]);
    return note_disk(document);
}

// ---- Recovery

bool ed_document_keep_recovery(ed_document *document) {
    ed_document *d = document;
    const char *text = d->steps[d->at];
    if (!d->recovery_path || (d->recoverable && strcmp(text, d->recoverable) == 0))
        return true;
    if (!ed_document_has_changes(d)) {
        if (d->recoverable)
            ed_document_drop_recovery(d);
        return true;
    }
    if (!write_bytes(d->recovery_path, text, strlen(text), &d->error))
        return false;
    set_text(&d->recoverable, text);
    return true;
}

bool ed_document_has_recovery(const ed_document *document) {
    goral_error unused;
    json_t *json = document->recovery_path ? ed_read_json(document->recovery_path, &unused) : NULL;
    bool differs = json && !json_equal(json, document->json);
    json_decref(json);
    return differs;
}

bool ed_document_is_newer_than_recovery(const ed_document *document) {
    struct stat file, recovery;
    return stat(document->path, &file) == 0 && stat(document->recovery_path, &recovery) == 0 &&
           (file.st_ctim.tv_sec != recovery.st_ctim.tv_sec
                ? file.st_ctim.tv_sec > recovery.st_ctim.tv_sec
                : file.st_ctim.tv_nsec > recovery.st_ctim.tv_nsec);
}

bool ed_document_recover(ed_document *document) {
    json_t *json = ed_read_json(document->recovery_path, &document->error);
    return json && ed_steps_replace(document, json);
}

void ed_document_drop_recovery(ed_document *document) {
    if (document->recovery_path)
        (void)remove(document->recovery_path);
    set_text(&document->recoverable, NULL);
}
