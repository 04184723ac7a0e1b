// Assets of which a path holds at most one each, and which are all cached, named and referred to
// alike. Each is a shared block. A new kind is a reader, and a row in the table in kinds.c.
#ifndef GR_ASSETS_KINDS_H
#define GR_ASSETS_KINDS_H

#include "assets/files.h"

typedef enum gr_asset_kind {
    GR_ASSET_SHADER,
    GR_ASSET_MAP,
    GR_ASSET_FONT,
    GR_ASSET_MODEL,
    GR_ASSET_GEOMETRY,
    GR_ASSET_SOUND,
    GR_ASSET_KINDS,
} gr_asset_kind;

typedef struct gr_asset_reader {
    const char *noun; // as in goral_assets_add_NOUN
    goral_field_type field_type;
    // A new block, which the cache then owns. Errors name the file.
    void *(*read)(goral_assets *assets, const gr_file *file, goral_error *error);
} gr_asset_reader;

// The bodies of the public functions.
const void *gr_asset_load(goral_assets *assets, gr_asset_kind kind, const char *path,
                          goral_error *error);
bool gr_asset_add(goral_assets *assets, gr_asset_kind kind, const char *name, const void *asset,
                  goral_error *error);

// By resolved path; nothing is logged.
const void *gr_asset_fetch(goral_assets *assets, gr_asset_kind kind, const char *path,
                           goral_error *error);

// GR_ASSET_KINDS if such a field holds none of them.
gr_asset_kind gr_asset_kind_of(goral_field_type type);
const char *gr_asset_noun(gr_asset_kind kind);

#endif
