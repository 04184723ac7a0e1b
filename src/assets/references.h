// How a JSON file refers to other files, and they to it: what the scene file needs of the cache.
//
// A "resolved" path is one as the cache keys it: forward slashes, no "." or inner "..", and
// relative to the assets' root unless absolute. `referrer` is the resolved path of the file that
// holds a value. Errors here name the file that they are about, and are not logged.
#ifndef GR_ASSETS_REFERENCES_H
#define GR_ASSETS_REFERENCES_H

// Between them these declare gr_assets_read_json, gr_assets_cached_json, gr_assets_write,
// gr_assets_relative_path and gr_path_resolve.
#include "assets/files.h"
#include "assets/names.h"
#include "assets/paths.h"

// The value of a sheet field: a path, a name added in code, a sheet file's object in place, or one
// of a map's tilesets.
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

// The same two, for a field of any asset's type.
const void *gr_asset_from_json(goral_assets *assets, goral_field_type type, const char *referrer,
                               json_t *value, goral_error *error);
json_t *gr_asset_to_json(goral_assets *assets, goral_field_type type, const char *referrer,
                         const void *asset, goral_error *error);

#endif
