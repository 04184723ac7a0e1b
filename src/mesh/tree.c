// Makes a geometry's tree.
#include "mesh/tree.h"

typedef struct kept_tree {
    gr_shared shared;
    gr_static_tree tree;
} kept_tree;

static void empty(void *block) {
    kept_tree *kept = block;
    gr_static_tree_free(&kept->tree, &kept->shared.allocator);
}

static goral_aabb box_of(const void *context, uint32_t item) {
    const goral_geometry_desc *desc = context;
    size_t each = gr_corners_each(desc->topology);
    const uint32_t *indices = desc->indices + item * each;
    goral_aabb box = {desc->positions[indices[0]], desc->positions[indices[0]]};
    for (size_t i = 1; i < each; i++)
        box = goral_aabb_union(
            box, (goral_aabb){desc->positions[indices[i]], desc->positions[indices[i]]});
    return box;
}

const gr_static_tree *gr_geometry_tree(const goral_geometry *geometry) {
    const kept_tree *kept = atomic_load(&((goral_geometry *)geometry)->derived[GR_DERIVED_TREE]);
    if (kept)
        return &kept->tree;
    const goral_geometry_desc *desc = &geometry->desc;
    const goral_allocator *allocator = &geometry->shared.allocator;
    uint32_t count = (uint32_t)desc->index_count / gr_corners_each(desc->topology);
    kept_tree *fresh = gr_shared_create(allocator, sizeof *fresh, empty);
    if (!fresh || !gr_static_tree_build(&fresh->tree, allocator, count, box_of, desc)) {
        gr_shared_release(fresh);
        return NULL;
    }
    kept = gr_geometry_keep(geometry, GR_DERIVED_TREE, fresh);
    return &kept->tree;
}
