// A bounding volume hierarchy over spheres that move, come and go.
//
// It is an R-tree (Guttman, 1984): all leaves are equally deep, and a full node splits in two. A
// leaf's box has room to spare, and a sphere that moves within it changes nothing else. One that
// leaves is put in afresh from the top. A branch that has seen many such changes is mended (see
// upkeep.h), so the tree stays near one newly built, and no move ever rebuilds it as a whole.
#ifndef GR_SPATIAL_SPHERES_TREE_H
#define GR_SPATIAL_SPHERES_TREE_H

#include "base/array.h"
#include "math/simd.h"

#include <goral/math.h>

enum {
    GR_MOST_PLANES = 8,
    GR_BRANCH_SIZE = 8,
    GR_LEAF_SIZE = 32,
};

typedef struct gr_cull_counts {
    uint32_t nodes_tested, spheres_tested;
} gr_cull_counts;

// Nodes are numbered from 1, leaves and branches apart. A place is a node's number times its size,
// plus a lane. Each node's first lanes are those in use.
typedef struct gr_tree_node {
    goral_aabb box;
    uint32_t place; // in its parent; zero for the root. In a vacant node, the next vacant one
    uint16_t count;
    uint16_t wear; // changes beneath it since it was last mended; a leaf counts its strays
} gr_tree_node;

typedef struct gr_tree_branch {
    float sides[6][GR_BRANCH_SIZE]; // of its children: least x, y and z, and then the greatest
    uint32_t children[GR_BRANCH_SIZE];
} gr_tree_branch;

typedef struct gr_node_pool {
    GR_ARRAY(gr_tree_node) nodes;
    uint32_t first_vacant, vacant_count;
} gr_node_pool;

// All zero is empty. Its spheres are numbered from zero, with no gaps.
typedef struct gr_sphere_tree {
    gr_index_array places; // by a sphere's number
    gr_node_pool leaves, branches;
    uint32_t root;   // a branch, or zero
    uint32_t height; // the root's level; leaves are at level zero

    // These do not use their counts.
    GR_ARRAY(goral_sphere) spheres; // by place
    gr_index_array numbers;         // likewise
    GR_ARRAY(gr_tree_branch) lanes; // by branch
} gr_sphere_tree;

static inline uint32_t gr_sphere_tree_count(const gr_sphere_tree *tree) {
    return tree->places.count;
}

void gr_sphere_tree_free(gr_sphere_tree *tree, const goral_allocator *allocator);

#define GR_TREE_REACH 1e17f

// Any other, such as one that is not finite, is kept as a sphere of that radius round the origin.
static inline bool gr_tree_can_keep(goral_sphere s) {
    return fabsf(s.center.x) + fabsf(s.center.y) + fabsf(s.center.z) < GR_TREE_REACH &&
           s.radius < GR_TREE_REACH;
}

// They take the next numbers. False if out of memory, when only the first few may have been added.
bool gr_sphere_tree_add(gr_sphere_tree *tree, const goral_allocator *allocator,
                        const goral_sphere *spheres, uint32_t count);

// The last sphere takes its number.
void gr_sphere_tree_remove(gr_sphere_tree *tree, uint32_t number);

// These allocate nothing. The second keeps each one's radius.
void gr_sphere_tree_move(gr_sphere_tree *tree, const uint32_t *numbers, const goral_sphere *spheres,
                         uint32_t count);
void gr_sphere_tree_shift(gr_sphere_tree *tree, const uint32_t *numbers, const goral_vec3 *centres,
                          uint32_t count);

static inline goral_sphere gr_sphere_tree_get(const gr_sphere_tree *tree, uint32_t number) {
    return tree->spheres.items[tree->places.items[number]];
}

// Round them all, loosely.
goral_aabb gr_sphere_tree_bounds(const gr_sphere_tree *tree);

// ---- Queries
//
// Each writes the numbers of the spheres that it finds, in an order that is the same on every
// machine, and returns how many. `found` has room for all the spheres and GR_FOUND_SLACK more.

enum {
    GR_FOUND_SLACK = GR_LEAF_SIZE
};

// Those that are not wholly outside one of up to GR_MOST_PLANES planes. It adds to `counts`.
uint32_t gr_sphere_tree_cull(const gr_sphere_tree *tree, gr_simd simd, const goral_plane *planes,
                             int32_t plane_count, uint32_t *found, gr_cull_counts *counts);

// Those within `reach` of a ray. One with no direction is a point.
uint32_t gr_sphere_tree_along(const gr_sphere_tree *tree, gr_simd simd, goral_ray ray, float reach,
                              uint32_t *found);

// ---- With no tree

enum {
    GR_SWEEP_SIZE = 64
};

// A bit for each of up to GR_SWEEP_SIZE spheres that a tree's cull would find.
uint64_t gr_spheres_sweep(gr_simd simd, const goral_vec3 *centres, const float *radii,
                          uint32_t count, const goral_plane *planes, int32_t plane_count);

#endif
