// Reading and writing by resolved path: files in memory first, and then the file hook. Errors name
// the file.
#ifndef GR_ASSETS_FILES_H
#define GR_ASSETS_FILES_H

#include <goral/assets.h>

#include <jansson.h>

typedef struct gr_file {
    const char *path;
    const uint8_t *bytes;
    size_t size;     // above zero
    size_t capacity; // zero if the bytes are the cache's
    // For a format that reads as whole when cut short.
    bool is_reload;
    bool stops_mid_line; // it is a reload, is shorter than it was, and has lost its last line break
} gr_file;

bool gr_file_open(goral_assets *assets, const char *path, gr_file *file, goral_error *error);
void gr_file_close(goral_assets *assets, const gr_file *file);

// The file hook's stamp, which it must have, and a hash of the content: zero if it cannot be read,
// and false if that is for want of memory.
uint64_t gr_file_stamp(const goral_assets *assets, const char *path);
bool gr_file_digest(goral_assets *assets, const char *path, uint64_t *digest);

// A new reference to a parsed file, not to be changed. The first reads it every time; the second
// keeps it until the path is forgotten, added, written or reloaded.
json_t *gr_assets_read_json(goral_assets *assets, const char *path, goral_error *error);
json_t *gr_assets_cached_json(goral_assets *assets, const char *path, goral_error *error);

// Writes through the file hook or, if the path is a file in memory, replaces that.
bool gr_assets_write(goral_assets *assets, const char *path, const void *bytes, size_t size,
                     goral_error *error);

#endif
