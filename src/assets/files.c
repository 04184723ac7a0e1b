// Reads and writes files for the cache.
#include "assets/files.h"

#include "assets/cache.h"
#include "assets/disk.h"
#include "assets/json.h"

static bool read_through_hook(goral_assets *assets, gr_file *file, goral_error *error) {
    gr_path full;
    if (!gr_path_join(&full, assets->root.text, file->path, error))
        return false;
    const char *path = *full.text ? full.text : ".";
    goral_error cause = {GORAL_ERROR_IO, "it could not be read"};
    goral_file_sink sink = {.allocator = assets->allocator, .error = &cause};
    if (!assets->files.read(&(goral_file_read){path, &sink, &cause}, assets->files.context) ||
        sink.failed) {
        gr_free(&assets->allocator, sink.bytes, sink.capacity);
        return gr_fail(error, cause.code, "%s: %s", path, cause.message);
    }
    *file = (gr_file){file->path, sink.bytes, sink.size, sink.capacity};
    return true;
}

bool gr_file_open(goral_assets *assets, const char *path, gr_file *file, goral_error *error) {
    const gr_entry *entry = gr_cache_find(assets, path);
    *file = (gr_file){path, entry ? entry->bytes : NULL, entry ? entry->size : 0, 0};
    if (!file->bytes && !read_through_hook(assets, file, error))
        return false;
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
    gr_entry *entry = gr_cache_find(assets, path);
    if (!entry || !entry->json) {
        json_t *json = gr_assets_read_json(assets, path, error);
        entry = json ? gr_cache_enter(assets, path, error) : NULL;
        if (!entry) {
            json_decref(json);
            return NULL;
        }
        entry->json = json;
    }
    return json_incref(entry->json);
}

static bool write_through_hook(goral_assets *assets, const char *path, const void *bytes,
                               size_t size, goral_error *error) {
    gr_path full;
    if (!gr_path_join(&full, assets->root.text, path, error))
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
