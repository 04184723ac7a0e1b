// What the steps share that make a model of Assimp's scene.
#ifndef GR_CODECS_ASSIMP_IMPORT_H
#define GR_CODECS_ASSIMP_IMPORT_H

#include "assets/cache.h"

#include <assimp/scene.h>

// One of Assimp's nodes. It spells out an FBX node's pivots and offsets as a chain of helpers,
// which here are all parts of the one node.
typedef struct gr_link {
    const struct aiNode *source;
    int32_t node;
} gr_link;

typedef struct gr_origin {
    uint32_t first_link, link_count; // its own first, and then outwards
    goral_mat4 to_node;              // from its meshes: FBX's geometric transform
    int32_t mesh_node;               // itself, or a child if that is not the identity
    int32_t morph_count;
} gr_origin;

typedef struct gr_import {
    const goral_model_decode *request;
    const goral_allocator *allocator;
    goral_error *error;
    gr_arena arena;
    GR_ARRAY(const void *) owned; // images and geometry, until the model has them

    const struct aiScene *scene;
    float metres; // in one of the file's units
    GR_ARRAY(gr_link) links;
    gr_interner names;
    gr_index_array named_links; // by a name's number; the first that has it

    GR_ARRAY(gr_origin) origins; // for each node but those added for a mesh, camera or light
    GR_ARRAY(goral_model_node) nodes;
    goral_model_data data; // its nodes are set last
} gr_import;

// The steps, in order. Their errors do not name the file.
bool gr_import_nodes(gr_import *import);
bool gr_import_surfaces(gr_import *import);
bool gr_import_meshes(gr_import *import);
bool gr_import_cameras_and_lights(gr_import *import);
bool gr_import_clips(gr_import *import);

// ---- For those steps

GR_PRINTF(2, 3) void gr_import_warn(const gr_import *import, const char *format, ...);

// Each of these sets the error when it fails.
void *gr_import_allocate(gr_import *import, size_t count, size_t item_size);
#define gr_import_new(import, type, count) ((type *)gr_import_allocate(import, count, sizeof(type)))
const char *gr_import_name(gr_import *import, const struct aiString *name); // as valid UTF-8
bool gr_import_own(gr_import *import, void *block); // a null block has failed already
bool gr_import_add_node(gr_import *import, goral_model_node node, goral_mat4 transform);

// Null if there is none.
const gr_link *gr_import_find(const gr_import *import, const char *name);

goral_mat4 gr_import_matrix(const struct aiMatrix4x4 *rows);

static inline goral_vec3 gr_import_vector(struct aiVector3D v) {
    return (goral_vec3){v.x, v.y, v.z};
}

// NaN gives `least`.
static inline float gr_import_clamp(float value, float least, float most) {
    return value > least ? GR_MIN(value, most) : least;
}

#endif
