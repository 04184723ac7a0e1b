// Small glTF files for the tests of their reader. All text is written with ' for ".
#ifndef TESTS_ASSETS_GLTF_FILES_H
#define TESTS_ASSETS_GLTF_FILES_H

#include "assets/loading.h"
#include "support/stage.h"

#define ASSET "'asset':{'version':'2.0'}"
#define MESH(primitive) "'meshes':[{'primitives':[{" primitive "}]}]"
#define TRIANGLE MESH("'attributes':{'POSITION':0}")

// A cache, and a buffer with its views and accessors as they are added.
typedef struct draft {
    goral_assets *assets;
    test_log log;
    uint8_t bytes[4096];
    size_t size;
    json_t *views, *accessors;
} draft;

// Accessor 0 and view 0 are then the triangle (0, 0, 0), (1, 0, 0), (0, 2, 0).
void open_draft(draft *d);
void close_draft(draft *d);

// The first adds a view, with `keys` besides its place; the second adds an accessor.
void add_view(draft *d, const void *bytes, size_t size, const char *keys);
void add_accessor(draft *d, const char *keys);

// Both, for tightly packed elements.
void add_packed(draft *d, const char *type, int component, bool normalised, const void *bytes,
                size_t size);
#define ADD(d, type, component, normalised, item, ...) \
    add_packed(d, type, component, normalised, (item[]){__VA_ARGS__}, sizeof((item[]){__VA_ARGS__}))
#define ADD_FLOATS(d, type, ...) ADD(d, type, 5126, false, float, __VA_ARGS__)

// A GLB of the draft and these keys, which replace its own. The caller frees it.
uint8_t *pack_draft(const draft *d, const char *keys, size_t *size);

// These add that as the file "m", and empty the log.
const goral_model_data *model_of(draft *d, const char *keys);
void assert_model_refused(draft *d, const char *keys, goral_error_code code, const char *part);

const goral_model *must_load_model(goral_assets *assets, const char *path);
void assert_file_refused(goral_assets *assets, const char *path, goral_error_code code,
                         const char *part);

const goral_geometry_desc *part_of(const goral_model_data *model, int mesh, int part);
void assert_floats(const void *got, const float *want, size_t count);
#define ASSERT_FLOATS(got, ...) \
    assert_floats(got, (float[]){__VA_ARGS__}, COUNT_OF(((float[]){__VA_ARGS__})))

#endif
