// The files that make up one Tiled map or tileset, and what reading them has taken so far.
#ifndef GR_ASSETS_FORMATS_TILED_FILES_H
#define GR_ASSETS_FORMATS_TILED_FILES_H

#include "assets/formats/format.h"
#include "assets/node.h"
#include "base/interner.h"

#include <goral/map.h>

typedef enum gr_tiled_kind {
    GR_TILED_NONE,
    GR_TILED_MAP,
    GR_TILED_TILESET,
    GR_TILED_TEMPLATE,
} gr_tiled_kind;

// Of a parsed file, which is one of the two.
gr_tiled_kind gr_tiled_kind_of(json_t *json, const gr_xml *xml);

// Start as `gr_tiled tiled = {.reading = reading}`. All that is read lasts until it is freed.
typedef struct gr_tiled {
    const gr_reading *reading;
    GR_ARRAY(json_t *) documents;
    GR_ARRAY(goral_sheet *) sheets;
    gr_interner template_paths;
    GR_ARRAY(const struct gr_tiled_object *) templates; // by the path's number, from 1
    uint64_t spent;                                     // bytes
} gr_tiled;

void gr_tiled_free(gr_tiled *tiled);

// The root of a file, which must be of this kind.
const gr_node *gr_tiled_parse(gr_tiled *tiled, const gr_file *file, gr_tiled_kind kind);
const gr_node *gr_tiled_open(gr_tiled *tiled, const char *path, gr_tiled_kind kind);

// Compression and inheritance let a small file stand for a vast map. This counts what it comes to
// against a limit, and is called before the memory is taken.
bool gr_tiled_spend(gr_tiled *tiled, const gr_node *node, uint64_t bytes);

#endif
