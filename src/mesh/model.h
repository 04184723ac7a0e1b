// A model's insides.
#ifndef GR_MESH_MODEL_H
#define GR_MESH_MODEL_H

#include "anim/pose.h"
#include "base/array.h"
#include "mesh/geometry.h"

#include <goral/model.h>

enum {
    GR_MODEL_MOST_ITEMS = 1 << 20, // in any one list, and parts on show
    GR_MODEL_MOST_JOINTS = 1 << 16,
};

// One thing that the model shows in its rest pose. A part with a skin, or with morphs whose weights
// are not zero, has a geometry of its own with those worked in.
typedef struct gr_rest_part {
    const goral_geometry *geometry;
    const goral_surface *surface; // never null
    goral_mat4 to_model;
    int32_t node;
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
