// A hierarchy of bounding boxes over items that never move. It knows an item only by its number.
#ifndef GR_SPATIAL_STATIC_TREE_H
#define GR_SPATIAL_STATIC_TREE_H

#include "base/array.h"

#include <goral/math.h>

enum {
    GR_STATIC_LEAF = 8,     // the most items in one
    GR_STATIC_DEEPEST = 64, // nodes from the root to a leaf, whatever the items are
};

typedef struct gr_static_node {
    goral_aabb box;
    uint32_t first; // of a leaf's items; else of two children, side by side
    uint32_t count; // of those items; zero if it has children
} gr_static_node;

// All zero is empty.
typedef struct gr_static_tree {
    GR_ARRAY(gr_static_node) nodes; // the root is the first
    gr_index_array items;
} gr_static_tree;

// Boxes are finite. False, with the tree empty, if out of memory.
bool gr_static_tree_build(gr_static_tree *tree, const goral_allocator *allocator, uint32_t count,
                          goral_aabb (*box_of)(const void *context, uint32_t item),
                          const void *context);
void gr_static_tree_free(gr_static_tree *tree, const goral_allocator *allocator);

// ---- Queries
//
// They are in doubles, so that rounding loses nothing that a caller's exact test would keep. Each
// visits the items of every leaf that it meets, nearer leaves first, and passes over what lies
// beyond `limit`. A visit may lower that.

typedef struct gr_static_visitor {
    void (*visit)(void *context, uint32_t item, double *limit);
    void *context;
    double limit;
} gr_static_visitor;

// Distances count lengths of the direction.
typedef struct gr_static_ray {
    double origin[3], direction[3];
    double start;
    double reach; // every box grows by this much on each side
} gr_static_ray;

void gr_static_tree_along(const gr_static_tree *tree, const gr_static_ray *ray,
                          gr_static_visitor visitor);

// A point's value is dot(normal, point) + offset. The normal may have any length, or none.
typedef struct gr_static_plane {
    double normal[3], offset;
} gr_static_plane;

// Where the values of up to 32 planes are all zero or more. Distances are values of `depth`.
void gr_static_tree_within(const gr_static_tree *tree, const gr_static_plane *planes,
                           int32_t plane_count, gr_static_plane depth, gr_static_visitor visitor);

#endif
