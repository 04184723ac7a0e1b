// Where a glTF file's bytes come from: URIs, buffers and views of them.
#ifndef GR_ASSETS_FORMATS_GLTF_BUFFERS_H
#define GR_ASSETS_FORMATS_GLTF_BUFFERS_H

#include "assets/formats/gltf/reader.h"

// One of the two: a resolved path, or what a data URI holds.
typedef struct gr_gltf_source {
    const char *path;
    gr_gltf_bytes data;
} gr_gltf_source;

bool gr_gltf_read_uri(gr_gltf *g, gr_json at, gr_gltf_source *source);

// The view that the key "bufferView" of `owner` refers to. A stride of zero is none.
bool gr_gltf_read_view(gr_gltf *g, const gr_json *owner, gr_gltf_bytes *view, int32_t *stride);

#endif
