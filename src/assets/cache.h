// The cache's insides: one entry a path, holding all that has been loaded or added under it.
#ifndef GR_ASSETS_CACHE_H
#define GR_ASSETS_CACHE_H

#include "assets/paths.h"
#include "base/interner.h"

#include <goral/assets.h>

#include <jansson.h>

// A sheet that has no file of its own: it was described in place, with this entry as its source.
typedef struct gr_cut {
    json_t *definition; // a sheet file's object, with an empty "source"
    uint64_t hash;
    goral_sheet *sheet;
} gr_cut;

typedef struct gr_entry {
    char *path;     // resolved, as first asked for; null in an unused entry
    uint8_t *bytes; // of a file in memory, with one to spare so that an empty file has some
    size_t size;
    json_t *json;
    goral_image *image;
    goral_sheet *whole_image; // the image as a sheet of one frame
    goral_sheet *sheet;
    bool image_is_named, sheet_is_named; // added in code
    bool sheet_is_repacked;              // its pages were laid out here, not by its author
    GR_ARRAY(gr_cut) cuts;
} gr_entry;

struct goral_assets {
    goral_allocator allocator;
    goral_log log;
    goral_files files;
    goral_codecs codecs;
    gr_path root;          // as given: the file hook's paths start with it
    gr_path absolute_root; // keys start with it, so that every way to write a path finds one entry
    gr_interner keys;
    GR_ARRAY(gr_entry) entries; // by the key's number
};

// Entries move when one is added. The first gives null if there is none, and the second adds one.
gr_entry *gr_cache_find(const goral_assets *assets, const char *path);
gr_entry *gr_cache_enter(goral_assets *assets, const char *path, goral_error *error);

// Gives an entry new content as a file in memory, and leaves what was loaded from the old.
bool gr_cache_set_bytes(goral_assets *assets, gr_entry *entry, const void *bytes, size_t size,
                        goral_error *error);

// A public call that takes a path. Whatever fails in it writes to `error`.
typedef struct gr_call {
    gr_path path; // resolved
    goral_error error;
} gr_call;

bool gr_call_begin(gr_call *call, const goral_assets *assets, const char *path);

// Delivers the failure, if it is one. Returns `done`.
bool gr_call_end(const gr_call *call, const goral_assets *assets, bool done, goral_error *error);

#endif
