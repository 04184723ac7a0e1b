// One reading of a glTF file: its lists, its allowance of memory, and its warnings.
#ifndef GR_ASSETS_FORMATS_GLTF_READER_H
#define GR_ASSETS_FORMATS_GLTF_READER_H

#include "assets/formats/gltf/container.h"
#include "assets/json.h"
#include "base/arena.h"
#include "base/interner.h"

typedef enum gr_gltf_list {
    GR_GLTF_ACCESSORS,
    GR_GLTF_ANIMATIONS,
    GR_GLTF_BUFFERS,
    GR_GLTF_VIEWS,
    GR_GLTF_CAMERAS,
    GR_GLTF_IMAGES,
    GR_GLTF_MATERIALS,
    GR_GLTF_MESHES,
    GR_GLTF_NODES,
    GR_GLTF_SAMPLERS,
    GR_GLTF_SCENES,
    GR_GLTF_SKINS,
    GR_GLTF_TEXTURES,
    GR_GLTF_LIGHTS,
    GR_GLTF_LISTS,
} gr_gltf_list;

enum {
    GR_GLTF_MOST_ITEMS = 1 << 20, // of any array in the JSON
    GR_GLTF_KINDS_OF_FAULT = 32
};

typedef struct gr_gltf_decoded {
    const float *floats;
    const uint32_t *ints;
} gr_gltf_decoded;

typedef struct gr_gltf_image {
    const goral_image *image; // null if it could not be read
    bool was_tried;
} gr_gltf_image;

// What nodes and clips need to know of a mesh.
typedef struct gr_gltf_mesh_facts {
    int32_t morph_count;
    int32_t joint_count; // that a skin must have
} gr_gltf_mesh_facts;

typedef struct gr_gltf {
    goral_assets *assets;
    const gr_file *file;
    goral_error *error; // never null
    gr_arena arena;
    gr_gltf_bytes chunk;

    gr_json_file json_file;
    gr_json root, extensions, punctual;
    gr_json lists[GR_GLTF_LISTS]; // each item is an object

    uint64_t bytes_read, bytes_spent, pixel_bytes;
    int32_t damaged_images;
    const char *faults[GR_GLTF_KINDS_OF_FAULT]; // the formats of the warnings so far

    // Each by its number in the file, and filled in when first needed.
    gr_gltf_bytes *buffers;
    gr_gltf_decoded *accessors;
    gr_gltf_image *images;
    gr_gltf_mesh_facts *meshes;

    gr_interner paths; // of `files`, from 1
    GR_ARRAY(gr_file) files;
    GR_ARRAY(void *) owned; // shared blocks
    goral_model_data data;
} gr_gltf;

// End it whether or not it began.
bool gr_gltf_begin(gr_gltf *g, goral_assets *assets, const gr_file *file, goral_error *error);
void gr_gltf_end(gr_gltf *g);

static inline int32_t gr_gltf_count(const gr_gltf *g, gr_gltf_list list) {
    return (int32_t)json_array_size(g->lists[list].value);
}

static inline gr_json gr_gltf_item(const gr_gltf *g, gr_gltf_list list, int32_t number) {
    return gr_json_item(&g->lists[list], (size_t)number);
}

static inline const char *gr_gltf_name(const gr_json *object) {
    return json_string_value(json_object_get(object->value, "name"));
}

// A number that refers to an item of a list: as it is, or as that item. Either may be absent.
bool gr_gltf_index(const gr_gltf *g, gr_json at, gr_gltf_list list, goral_optional_int *index);
bool gr_gltf_follow(const gr_gltf *g, gr_json at, gr_gltf_list list, gr_json *item);

// A number that is brought into range, with a warning. If it is absent, `out` stays.
bool gr_gltf_float(gr_gltf *g, gr_json at, float least, float most, float *out);

// Three or four factors, in linear light. If they are absent, `out` stays.
bool gr_gltf_factors(gr_gltf *g, gr_json at, goral_color *out);

// Only the first with each format is heard.
GR_PRINTF(3, 4) void gr_gltf_warn(gr_gltf *g, gr_json at, const char *format, ...);

// Counts memory or work that the file's size does not bound, before it is taken.
bool gr_gltf_spend(gr_gltf *g, gr_json at, uint64_t bytes);

bool gr_gltf_out_of_memory(const gr_gltf *g);

// Zeroed, and good until the reading ends.
void *gr_gltf_allocate(gr_gltf *g, size_t count, size_t item_size);
#define gr_gltf_new(g, type, count) ((type *)gr_gltf_allocate(g, (size_t)(count), sizeof(type)))

// Takes a shared block, and releases it when the reading ends, or at once on failure.
bool gr_gltf_own(gr_gltf *g, void *block);

#endif
