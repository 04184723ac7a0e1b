// Accessors of every form, as plain arrays. Each is decoded once, and lasts as the reading does.
#ifndef GR_ASSETS_FORMATS_GLTF_ACCESSORS_H
#define GR_ASSETS_FORMATS_GLTF_ACCESSORS_H

#include "assets/formats/gltf/reader.h"

// Bits, so that a use may allow several.
enum {
    GR_GLTF_SCALAR = 1,
    GR_GLTF_VEC2 = 2,
    GR_GLTF_VEC3 = 4,
    GR_GLTF_VEC4 = 8,
    GR_GLTF_MAT2 = 16,
    GR_GLTF_MAT3 = 32,
    GR_GLTF_MAT4 = 64,
};

typedef struct gr_gltf_values {
    const float *floats; // all finite
    const uint32_t *ints;
    int32_t count; // of elements
    int32_t width; // numbers in each
} gr_gltf_values;

// `at` holds the accessor's number. If it is absent, the values are all zero.
bool gr_gltf_read_floats(gr_gltf *g, gr_json at, unsigned types, gr_gltf_values *values);
bool gr_gltf_read_ints(gr_gltf *g, gr_json at, unsigned types, gr_gltf_values *values);

#endif
