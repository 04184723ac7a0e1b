// What a glTF file comes in: JSON alone, or JSON and a buffer as the chunks of a GLB.
#ifndef GR_ASSETS_FORMATS_GLTF_CONTAINER_H
#define GR_ASSETS_FORMATS_GLTF_CONTAINER_H

#include "assets/files.h"

typedef struct gr_gltf_bytes {
    const uint8_t *bytes; // null for none
    size_t size;
} gr_gltf_bytes;

bool gr_gltf_is_binary(const gr_file *file);
bool gr_gltf_is_root(const json_t *json);

// Whether it is glTF once its JSON is allowed what ours is not, such as a key given twice.
bool gr_gltf_is_loose_json(const gr_file *file);

// A new reference to its JSON. `chunk` gets a GLB's own buffer, which lies in the file's bytes.
json_t *gr_gltf_unpack(const gr_file *file, gr_gltf_bytes *chunk, goral_error *error);

#endif
