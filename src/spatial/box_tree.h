// A tree over boxes that come, go and move. It is plain arrays, so a copy of it is a snapshot.
#ifndef GR_SPATIAL_BOX_TREE_H
#define GR_SPATIAL_BOX_TREE_H

#include "base/array.h"

#include <goral/math.h>

typedef struct gr_box_node {
    goral_aabb box;
    uint32_t children[2]; // a leaf has zero, and then its item
    uint32_t parent;      // or the next vacant node
    uint32_t height;
} gr_box_node;

// All zero is empty. Node 0 is never used.
typedef struct gr_box_tree {
    GR_ARRAY(gr_box_node) nodes;
    uint32_t root, first_vacant;
    uint32_t leaf_count;
} gr_box_tree;

// Makes room for so many more leaves. False if out of memory.
bool gr_box_tree_reserve(gr_box_tree *tree, const goral_allocator *allocator, uint32_t more);

// There is room. Gives the leaf.
uint32_t gr_box_tree_add(gr_box_tree *tree, goral_aabb box, uint32_t item);
void gr_box_tree_remove(gr_box_tree *tree, uint32_t leaf);
void gr_box_tree_move(gr_box_tree *tree, uint32_t leaf, goral_aabb box);

static inline bool gr_boxes_meet(const goral_aabb *a, const goral_aabb *b) {
    return (a->min.x <= b->max.x) & (b->min.x <= a->max.x) & (a->min.y <= b->max.y) &
           (b->min.y <= a->max.y) & (a->min.z <= b->max.z) & (b->min.z <= a->max.z);
}

static inline bool gr_box_holds(const goral_aabb *outer, const goral_aabb *inner) {
    return (outer->min.x <= inner->min.x) & (inner->max.x <= outer->max.x) &
           (outer->min.y <= inner->min.y) & (inner->max.y <= outer->max.y) &
           (outer->min.z <= inner->min.z) & (inner->max.z <= outer->max.z);
}

// A box that goes along a way, from a share of 0 to one of `limit`, which a visit may lower.
typedef struct gr_sweep {
    goral_aabb box;
    goral_vec3 inverse; // of each part of the way
    float limit;
} gr_sweep;

gr_sweep gr_sweep_of(goral_aabb box, goral_vec3 way);

// The share at which it comes to that box, which is past its limit if it never does.
static inline float gr_sweep_entry(const gr_sweep *sweep, const goral_aabb *box) {
    goral_vec3 a = goral_vec3_mul(goral_vec3_sub(box->min, sweep->box.max), sweep->inverse);
    goral_vec3 b = goral_vec3_mul(goral_vec3_sub(box->max, sweep->box.min), sweep->inverse);
    goral_vec3 in = goral_vec3_min(a, b), out = goral_vec3_max(a, b);
    float entry = GR_MAX(GR_MAX(in.x, in.y), GR_MAX(in.z, 0.0f));
    return entry <= GR_MIN(GR_MIN(out.x, out.y), out.z) ? entry : INFINITY;
}

typedef void gr_box_visit(void *context, uint32_t item);

void gr_box_tree_overlap(const gr_box_tree *tree, goral_aabb box, gr_box_visit *visit,
                         void *context);

// Nearer branches come first.
void gr_box_tree_sweep(const gr_box_tree *tree, const gr_sweep *sweep, gr_box_visit *visit,
                       void *context);

#endif
