// A mesh's primitives, as geometry.
#ifndef GR_ASSETS_FORMATS_GLTF_PRIMITIVES_H
#define GR_ASSETS_FORMATS_GLTF_PRIMITIVES_H

#include "assets/formats/gltf/reader.h"

// What lasts from one primitive to the next.
typedef struct gr_gltf_renumbering {
    uint32_t *places; // by a vertex's number in the file; all zero between primitives
    int32_t room;
} gr_gltf_renumbering;

// It gets `morph_count` morphs, however many targets it has. `names` is an array, or null. The
// geometry is the reading's, and is null if there is nothing to show.
bool gr_gltf_read_primitive(gr_gltf *g, const gr_json *at, int32_t morph_count, const json_t *names,
                            gr_gltf_renumbering *renumbering, const goral_geometry **geometry);

#endif
