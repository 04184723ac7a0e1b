// A model's insides.
#ifndef GR_MESH_MODEL_H
#define GR_MESH_MODEL_H

#include "anim/pose.h"
#include "base/array.h"
#include "mesh/deform.h"

#include <goral/model.h>

enum {
    GR_MODEL_MOST_ITEMS = 1 << 20, // in any one list, and parts on show
    GR_MODEL_MOST_JOINTS = 1 << 16,
};

// A joint of a skin.
typedef struct gr_bind {
    gr_affine inverse;
    int32_t node;
} gr_bind;

// What one joint has a share in, of one part.
typedef struct gr_limb {
    goral_sphere sphere; // in the node's space
    float distance;      // of its centre
    float stretch;       // no length grows more than this, from the geometry's space to the node's
    int32_t node;
} gr_limb;

// One thing that the model shows.
typedef struct gr_rest_part {
    const goral_geometry *geometry;
    const goral_surface *surface; // never null
    goral_sphere bounds;          // in the model's space, at rest
    int32_t node;
    bool is_skinned; // the rest are zero if it is not
    int32_t first_bind;
    int32_t limb_count;
    const gr_limb *limbs;
} gr_rest_part;

struct goral_model {
    gr_shared shared;
    gr_arena arena;
    goral_model_data data;
    goral_mat4 *node_matrices;
    bool *node_is_shown;
    gr_rest_part *parts;
    int32_t part_count;
    goral_aabb bounds;
    gr_bind *binds;
    int32_t bind_count;
    int32_t *first_binds; // by skin
    size_t morph_count;   // of all its parts
    const goral_skeleton *skeleton;
    goral_named_clip *clips;
    // What it has retained, which is safe to release however far its making got.
    GR_ARRAY(const void *) owned;
};

// Becomes an owner of a shared block, or of null. False if out of memory.
static inline bool gr_model_own(goral_model *model, const void *block) {
    if (block && !gr_array_push(&model->shared.allocator, &model->owned, block))
        return false;
    gr_shared_retain(block);
    return true;
}

#endif
