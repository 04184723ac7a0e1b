// Reads and writes files for the cache.
#include "assets/files.h"

#include "assets/cache.h"
#include "assets/disk.h"
#include "assets/json.h"
#include "assets/reload/formers.h"
#include "base/hash.h"

#include <stdio.h>

// The path that the file hook is given.
static bool locate(gr_path *full, const goral_assets *assets, const char *path,
                   goral_error *error) {
    const char *own = gr_path_in_user_folder(path);
    if (own && !*assets->user_folder.text)
        return gr_fail(error, GORAL_ERROR_NOT_FOUND, "%s: no user_folder has been given", path);
    if (!own)
        return gr_path_join(full, assets->root.text, path, error);
    // So that nothing after the mark, such as "C:/", is taken for the start of a path.
    char within[GR_PATH_BYTES + 2];
    (void)snprintf(within, sizeof within, "./%s", own);
    return gr_path_join(full, assets->user_folder.text, within, error);
}

static bool read_through_hook(goral_assets *assets, gr_file *file, goral_error *error) {
    gr_path full;
    if (!locate(&full, assets, file->path, error))
        return false;
    const char *path = *full.text ? full.text : ".";
    goral_error cause = {GORAL_ERROR_IO, "it could not be read"};
    goral_file_sink sink = {.allocator = assets->allocator, .error = &cause};
    if (!assets->files.read(&(goral_file_read){path, &sink, &cause}, assets->files.context) ||
        sink.failed) {
        gr_free(&assets->allocator, sink.bytes, sink.capacity);
        return gr_fail(error, cause.code, "%s: %s", path, cause.message);
    }
    *file = (gr_file){file->path, sink.bytes, sink.size, .capacity = sink.capacity};
    return true;
}

uint64_t gr_file_stamp(const goral_assets *assets, const char *path) {
    gr_path full;
    return locate(&full, assets, path, NULL)
               ? assets->files.stamp(&(goral_file_query){full.text}, assets->files.context)
               : 0;
}

static uint64_t digest_of(const gr_file *file) {
    return gr_hash_bytes(0, file->bytes, file->size) | 1;
}

bool gr_file_digest(goral_assets *assets, const char *path, uint64_t *digest) {
    gr_file file = {.path = path};
    goral_error cause = {0};
    *digest = read_through_hook(assets, &file, &cause) ? digest_of(&file) : 0;
    gr_file_close(assets, &file);
    return cause.code != GORAL_ERROR_MEMORY;
}

// The stamp is taken first, so that a write during the read counts as a change.
static bool read_watched(goral_assets *assets, gr_entry *entry, gr_file *file, goral_error *error) {
    gr_history *history = &entry->history;
    uint64_t stamp = gr_file_stamp(assets, file->path);
    goral_error cause = {0};
    bool read = read_through_hook(assets, file, &cause);
    if (cause.code != GORAL_ERROR_MEMORY) {
        uint64_t digest = read ? digest_of(file) : 0;
        // A load may come upon a change that matters to what was loaded earlier.
        bool others_need_it = history->needed_by > (assets->reading != 0);
        if (history->was_read && digest != history->digest &&
            (history->is_in_group || others_need_it || gr_entry_is_loaded(entry))) {
            history->is_changed = true;
            history->is_due = assets->has_news = true;
        }
        history->was_read = true;
        history->stamp = stamp;
        history->digest = digest;
    }
    return read || gr_fail(error, cause.code, "%s", cause.message);
}

static void note_last_line(gr_history *history, gr_file *file) {
    bool ends_line = file->size && file->bytes[file->size - 1] == '\n';
    file->is_reload = history->is_in_group;
    file->stops_mid_line = file->is_reload && !ends_line && file->size < history->accepted_lines;
    history->read_lines = ends_line ? file->size : 0;
    if (!history->is_in_group)
        history->accepted_lines = history->read_lines;
}

bool gr_file_open(goral_assets *assets, const char *path, gr_file *file, goral_error *error) {
    gr_entry *entry = gr_cache_use(assets, path, error);
    if (!entry)
        return false;
    *file = (gr_file){path, entry->bytes, .size = entry->size};
    if (!file->bytes && !(assets->files.stamp ? read_watched(assets, entry, file, error)
                                              : read_through_hook(assets, file, error)))
        return false;
    note_last_line(&entry->history, file);
    if (file->size > 0)
        return true;
    gr_file_close(assets, file);
    return gr_fail(error, GORAL_ERROR_FORMAT, "%s: the file is empty", path);
}

void gr_file_close(goral_assets *assets, const gr_file *file) {
    if (file->capacity)
        gr_free(&assets->allocator, (void *)file->bytes, file->capacity);
}

json_t *gr_assets_read_json(goral_assets *assets, const char *path, goral_error *error) {
    gr_file file;
    if (!gr_file_open(assets, path, &file, error))
        return NULL;
    json_t *json = NULL;
    if (gr_json_looks_like_object(file.bytes, file.size))
        json = gr_json_parse(path, file.bytes, file.size, error);
    else
        gr_error_set(error, GORAL_ERROR_FORMAT,
                     "%s: it is not JSON, as a scene or an atlas must be", path);
    gr_file_close(assets, &file);
    return json;
}

json_t *gr_assets_cached_json(goral_assets *assets, const char *path, goral_error *error) {
    gr_entry *entry = gr_cache_use(assets, path, error);
    if (entry && !entry->json)
        entry->json = gr_assets_read_json(assets, path, error);
    return entry ? json_incref(entry->json) : NULL;
}

static bool write_through_hook(goral_assets *assets, const char *path, const void *bytes,
                               size_t size, goral_error *error) {
    gr_path full;
    if (!locate(&full, assets, path, error))
        return false;
    goral_error cause = {GORAL_ERROR_IO, "it could not be written"};
    goral_file_write request = {full.text, bytes, size, &cause};
    // What could not be read back is not written.
    return (gr_file_check_size(size, &cause) &&
            assets->files.write(&request, assets->files.context)) ||
           gr_fail(error, cause.code, "%s: %s", full.text, cause.message);
}

bool gr_assets_write(goral_assets *assets, const char *path, const void *bytes, size_t size,
                     goral_error *error) {
    gr_entry *entry = gr_cache_find(assets, path);
    if (entry) {
        json_decref(entry->json);
        entry->json = NULL;
    }
    return entry && entry->bytes ? gr_cache_set_bytes(assets, entry, bytes, size, error)
                                 : write_through_hook(assets, path, bytes, size, error);
}

bool goral_assets_add_file(goral_assets *assets, const char *path, const void *bytes, size_t size,
                           goral_error *error) {
    gr_call call;
    gr_entry *entry = gr_call_begin_adding(&call, assets, path, bytes || size == 0);
    bool added = entry && gr_formers_make_room(assets, entry, &call.error) &&
                 gr_cache_set_bytes(assets, entry, bytes, size, &call.error);
    if (added) {
        gr_history *history = &entry->history;
        if (!entry->image_is_named && !entry->sheet_is_named)
            gr_formers_set_aside(entry);
        gr_entry_unload(entry, true);
        history->stamp = history->digest = 0;
        if (history->is_wanted || history->needed_by)
            history->is_changed = history->is_due = assets->has_news = true;
    }
    return gr_call_end(&call, assets, added, error);
}

bool goral_assets_has_file(goral_assets *assets, const char *path) {
    gr_call call;
    if (!gr_call_begin(&call, assets, path))
        return false;
    const gr_entry *entry = gr_cache_find(assets, call.path.text);
    if (entry && entry->bytes)
        return true;
    if (assets->files.stamp)
        return gr_file_stamp(assets, call.path.text) != 0;
    gr_file file = {.path = call.path.text};
    bool read = read_through_hook(assets, &file, &call.error);
    gr_file_close(assets, &file);
    return read || call.error.code == GORAL_ERROR_LIMIT || call.error.code == GORAL_ERROR_MEMORY;
}

static bool remove_through_hook(goral_assets *assets, const char *path, goral_error *error) {
    gr_path full;
    if (!gr_path_in_user_folder(path))
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "%s: only a file whose path begins \"user:\" can be deleted", path);
    if (!assets->files.remove)
        return gr_fail(error, GORAL_ERROR_UNSUPPORTED,
                       "%s: the file hooks have a write, but no remove", path);
    if (!locate(&full, assets, path, error))
        return false;
    goral_error cause = {GORAL_ERROR_IO, "it could not be deleted"};
    return assets->files.remove(&(goral_file_removal){full.text, &cause}, assets->files.context) ||
           cause.code == GORAL_ERROR_NOT_FOUND ||
           gr_fail(error, cause.code, "%s: %s", full.text, cause.message);
}

bool goral_assets_delete_file(goral_assets *assets, const char *path, goral_error *error) {
    gr_call call;
    bool deleted = gr_call_begin(&call, assets, path) &&
                   remove_through_hook(assets, call.path.text, &call.error);
    if (deleted)
        goral_assets_forget(assets, call.path.text);
    return gr_call_end(&call, assets, deleted, error);
}
