// What the steps share that make a model of Assimp's scene.
#ifndef GR_CODECS_ASSIMP_IMPORT_H
#define GR_CODECS_ASSIMP_IMPORT_H

#include "assets/cache.h"

#include <assimp/scene.h>
#include <float.h>

// Where a node came from.
typedef struct gr_origin {
    const struct aiNode *source;
    goral_mat4 to_node; // from its meshes: FBX's geometric transform
    int32_t mesh_node;  // itself, or a child if that is not the identity
    int32_t morph_count;
    const struct gr_fbx_object **shapes; // for each morph
    float *weights;                      // likewise, at rest
} gr_origin;

typedef struct gr_import {
    const goral_model_decode *request;
    const goral_allocator *allocator;
    goral_error *error;
    gr_arena arena;
    GR_ARRAY(const void *) owned; // images and geometry, until the model has them

    const struct aiScene *scene;
    struct gr_fbx *fbx; // null for any other format
    float metres;       // in one of the file's units
    gr_interner names;
    gr_index_array named_nodes; // by a name's number; the first that has it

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
const char *gr_import_file_name(gr_import *import); // with no folder or extension
bool gr_import_own(gr_import *import, void *block); // a null block has failed already
bool gr_import_add_node(gr_import *import, goral_model_node node, goral_mat4 transform);

// The node of that name, or -1.
int32_t gr_import_find(const gr_import *import, const char *name);

goral_mat4 gr_import_matrix(const struct aiMatrix4x4 *rows);

static inline goral_vec3 gr_import_vector(struct aiVector3D v) {
    return (goral_vec3){v.x, v.y, v.z};
}

// Keys of every kind begin with their time.
static inline double gr_import_time_of(const void *keys, size_t key_size, size_t number) {
    double time;
    memcpy(&time, (const char *)keys + number * key_size, sizeof time);
    return time;
}

// The last key that is not after the time, or else the first.
size_t gr_import_locate(const void *keys, size_t key_size, size_t count, double time);

static inline float gr_import_float(double number) {
    return (float)fmin(fmax(number, -FLT_MAX), FLT_MAX);
}

// NaN gives `least`.
static inline float gr_import_clamp(float value, float least, float most) {
    return value > least ? GR_MIN(value, most) : least;
}

#endif
