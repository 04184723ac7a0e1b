// How a JSON file refers to other files, and they to it: what the scene file needs of the cache.
//
// A "resolved" path is one as the cache keys it: forward slashes, no "." or inner "..", and
// relative to the assets' root unless absolute. `referrer` is the resolved path of the file that
// holds a value. Errors here name the file that they are about, and are not logged.
#ifndef GR_ASSETS_REFERENCES_H
#define GR_ASSETS_REFERENCES_H

#include "base/arena.h"

#include <goral/assets.h>

#include <jansson.h>

// A path as written in `referrer`, or by the caller if that is null, resolved. Null if out of
// memory.
const char *gr_path_resolve(gr_arena *arena, const char *referrer, const char *written);

// The reverse: how `referrer` should write a resolved path. Null if out of memory.
const char *gr_assets_relative_path(const goral_assets *assets, gr_arena *arena,
                                    const char *referrer, const char *path);

// The value of a sheet field: a path, a name added in code, or a sheet file's object in place.
const goral_sheet *gr_sheet_from_json(goral_assets *assets, const char *referrer, json_t *value,
                                      goral_error *error);
const goral_image *gr_image_from_json(goral_assets *assets, const char *referrer, json_t *value,
                                      goral_error *error);

// A new reference to a value that reads back as the same asset. Fails if the cache does not know
// it.
json_t *gr_sheet_to_json(goral_assets *assets, const char *referrer, const goral_sheet *sheet,
                         goral_error *error);
json_t *gr_image_to_json(goral_assets *assets, const char *referrer, const goral_image *image,
                         goral_error *error);

// A new reference to a parsed file, not to be changed. The first reads it every time; the second
// keeps it until the path is forgotten, added or written.
json_t *gr_assets_read_json(goral_assets *assets, const char *path, goral_error *error);
json_t *gr_assets_cached_json(goral_assets *assets, const char *path, goral_error *error);

// Writes through the file hook or, if the path is a file in memory, replaces that.
bool gr_assets_write(goral_assets *assets, const char *path, const void *bytes, size_t size,
                     goral_error *error);

const goral_allocator *gr_assets_allocator(const goral_assets *assets);
const goral_log *gr_assets_log(const goral_assets *assets);

#endif
