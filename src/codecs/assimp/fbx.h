// What is read from an FBX file without Assimp, which loses curves' tangents, the keys round a
// take, and blend shapes that have no normals.
#ifndef GR_CODECS_ASSIMP_FBX_H
#define GR_CODECS_ASSIMP_FBX_H

#include "codecs/assimp/fbx_records.h"
#include "codecs/assimp/import.h"

typedef struct gr_fbx_object {
    const gr_fbx_record *record;
    struct gr_fbx_link *inputs;       // in the file's order
    struct gr_fbx_link *target;       // the first link that makes it drive a property
    const struct gr_fbx_curve *curve; // once it has been read as one
} gr_fbx_object;

typedef struct gr_fbx_link {
    gr_fbx_object *from, *to;
    gr_fbx_text property; // of `to`; empty if `from` is simply a part of it
    struct gr_fbx_link *next;
} gr_fbx_link;

typedef struct gr_fbx {
    const gr_fbx_record *root;
    gr_fbx_object *objects; // the first is the scene's root
    size_t object_count;
    const gr_fbx_object **models; // for each origin; null if it is not known
} gr_fbx;

// The step after gr_import_nodes. It sets all but `root`.
bool gr_fbx_link_objects(gr_import *import);

// The first link from this one on whose `from` is that kind of record and, unless it is null, of
// that type: "Deformer", "Cluster".
const gr_fbx_link *gr_fbx_find(const gr_fbx_link *link, const char *kind, const char *type);
#define GR_FBX_EACH(link, object, kind, type)                                           \
    for (const gr_fbx_link *(link) = gr_fbx_find((object)->inputs, kind, type); (link); \
         (link) = gr_fbx_find((link)->next, kind, type))

gr_fbx_text gr_fbx_name(const gr_fbx_object *object);
struct aiString gr_fbx_string(gr_fbx_text text); // cut short if need be

// ---- Curves

// Seconds in the file's unit of time.
#define GR_FBX_TICK (1 / 46186158000.0)

typedef struct gr_fbx_curve {
    gr_fbx_array times; // seconds, never going back
    const double *values;
    const struct gr_fbx_span *spans; // from each key to the next
} gr_fbx_curve;

// Sets the object's `curve`, which may have no keys.
bool gr_fbx_read_curve(gr_import *import, gr_fbx_object *object);

// It has a key. Before the first and after the last it holds that key.
double gr_fbx_curve_at(const gr_fbx_curve *curve, double seconds);

// ---- Blend shapes

// Sets the origin's morphs, one for each blend shape channel, and their weights.
bool gr_fbx_list_shapes(gr_import *import, gr_origin *origin);

// Gives those morphs, as differences, to a copy of one of the origin's meshes.
bool gr_fbx_add_shapes(gr_import *import, gr_arena *scratch, const gr_origin *origin,
                       struct aiMesh *mesh);

// ---- Takes

// In place of gr_import_clips.
bool gr_fbx_import_clips(gr_import *import);

#endif
