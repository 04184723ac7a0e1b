// The cache's insides: one entry a path, holding all that has been loaded or added under it.
#ifndef GR_ASSETS_CACHE_H
#define GR_ASSETS_CACHE_H

#include "assets/kinds.h"
#include "assets/paths.h"
#include "base/interner.h"

#include <goral/assets.h>

#include <jansson.h>

// A sheet that has no file of its own: it was described in place, with this entry as its source.
typedef struct gr_cut {
    json_t *definition; // a sheet file's object, with an empty "source"
    uint64_t hash;
    goral_sheet *sheet;
    bool is_wanted; // as an entry is
} gr_cut;

typedef struct gr_held {
    void *asset;
    bool is_named; // added in code
} gr_held;

// Where in an entry an asset lies. Those below these are the kinds, in `held`.
enum {
    GR_PLACE_IMAGE = GR_ASSET_KINDS,
    GR_PLACE_WHOLE_IMAGE,
    GR_PLACE_SHEET,
    GR_PLACE_CUT,
};

// An earlier version of one of an entry's assets, kept because a game may point to it.
typedef struct gr_former {
    void *asset;
    int place;
    bool is_repacked;
    gr_cut cut; // if it was one
} gr_former;

// Another entry that was used in loading this one, whether or not its file was there.
typedef struct gr_need {
    uint32_t entry;
    uint32_t attempt; // the latest reload that had been begun by then
} gr_need;

// What reloading knows of an entry. It outlasts what is loaded.
typedef struct gr_history {
    GR_ARRAY(gr_former) formers;
    GR_ARRAY(gr_need) needs;
    uint32_t needed_by;
    bool is_wanted;     // the game or a scene asked for it, and not only another file
    bool copies_pixels; // of an image that it needs

    bool was_read;
    uint64_t stamp;  // the file hook's, at the latest look
    uint64_t digest; // of the content, at the latest read; zero if that failed
    // The size, if the file ended with a line break: as last read, and as last accepted.
    size_t read_lines, accepted_lines;

    double quiet_at; // if above zero, the stamp has moved and the file is left alone until then
    bool is_changed; // since what is loaded was read
    bool is_due;     // a reload has not been tried since
    bool has_warned;

    // These last for one attempt.
    bool is_affected, is_in_group;
    goral_image *old_pixels; // of an image that has been repainted
    json_t *old_json;
} gr_history;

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
    gr_held held[GR_ASSET_KINDS];
    gr_history history;
} gr_entry;

struct goral_assets {
    goral_allocator allocator;
    goral_log log;
    goral_files files;
    goral_codecs codecs;
    gr_path root;          // as given: the file hook's paths start with it
    gr_path absolute_root; // keys start with it, so that every way to write a path finds one entry
    gr_path user_folder;   // empty if there is none
    gr_interner keys;
    GR_ARRAY(gr_entry) entries; // by the key's number
    uint32_t reading;           // the entry whose file is being made into an asset; zero is none

    json_t *prefabs;         // each version of each that has been placed
    uint32_t prefab_edition; // from 1; it goes up when one is found to have changed

    uint32_t attempts, reloads; // begun, and succeeded
    bool has_news;              // an entry may be due, or waiting to be quiet
    double clock;               // seconds, as given to goral_assets_watch
    double looks_owed;
    uint32_t last_looked_at;
    GR_ARRAY(goral_change) changes;
};

// Entries move when one is added. The first gives null if there is none, and the second adds one.
gr_entry *gr_cache_find(const goral_assets *assets, const char *path);
gr_entry *gr_cache_enter(goral_assets *assets, const char *path, goral_error *error);

// As gr_cache_enter, for a loader: it notes that the file being read, or else the game, needs this.
gr_entry *gr_cache_use(goral_assets *assets, const char *path, goral_error *error);

// What is used from here on is needed by `entry`, until `reading` is given back what this returns.
uint32_t gr_cache_begin_reading(goral_assets *assets, const gr_entry *entry);

// Drops the needs that have not been noted since the latest attempt began, or else all.
void gr_entry_drop_needs(goral_assets *assets, gr_entry *entry, bool all);

// Whether it has an asset that came from its file.
bool gr_entry_is_loaded(const gr_entry *entry);

// Releases its assets and its JSON; what was named in code too, if `all`.
void gr_entry_unload(gr_entry *entry, bool all);

// Gives an entry new content as a file in memory, and leaves what was loaded from the old.
bool gr_cache_set_bytes(goral_assets *assets, gr_entry *entry, const void *bytes, size_t size,
                        goral_error *error);

// A public call that takes a path. Whatever fails in it writes to `error`.
typedef struct gr_call {
    gr_path path; // resolved
    goral_error error;
} gr_call;

bool gr_call_begin(gr_call *call, const goral_assets *assets, const char *path);

// For a call that adds something under the path. `given` is whether that thing is not null.
gr_entry *gr_call_begin_adding(gr_call *call, goral_assets *assets, const char *path, bool given);

// Delivers the failure, if it is one. Returns `done`.
bool gr_call_end(const gr_call *call, const goral_assets *assets, bool done, goral_error *error);

#endif
