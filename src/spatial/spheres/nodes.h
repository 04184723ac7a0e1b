// The nodes of a tree of spheres: their memory, their entries and their boxes. Leaves and branches
// are told apart by level.
#ifndef GR_SPATIAL_SPHERES_NODES_H
#define GR_SPATIAL_SPHERES_NODES_H

#include "spatial/spheres/deal.h"
#include "spatial/spheres/tree.h"

// Entries that a node is dealt, which leaves room for more.
enum {
    GR_LEAF_SHARE = GR_LEAF_SIZE * 3 / 4,
    GR_BRANCH_SHARE = GR_BRANCH_SIZE - 1,
};

static inline gr_tree_node *gr_node_at(const gr_sphere_tree *tree, uint32_t level, uint32_t node) {
    return &(level ? &tree->branches : &tree->leaves)->nodes.items[node];
}

static inline goral_aabb gr_box_of_sphere(goral_sphere sphere) {
    goral_vec3 half = {sphere.radius, sphere.radius, sphere.radius};
    return (goral_aabb){goral_vec3_sub(sphere.center, half), goral_vec3_add(sphere.center, half)};
}

// Half of it.
static inline float gr_box_area(goral_aabb box) {
    goral_vec3 size = goral_vec3_sub(box.max, box.min);
    return size.x * (size.y + size.z) + size.y * size.z;
}

// False for NaN. It has no branches, since a move waits for it.
static inline bool gr_box_holds(const goral_aabb *outer, goral_aabb inner) {
    return (inner.min.x >= outer->min.x) & (inner.min.y >= outer->min.y) &
           (inner.min.z >= outer->min.z) & (inner.max.x <= outer->max.x) &
           (inner.max.y <= outer->max.y) & (inner.max.z <= outer->max.z);
}

// Makes nodes enough for so many spheres, and for any one more. False if out of memory.
bool gr_nodes_reserve(gr_sphere_tree *tree, const goral_allocator *allocator, size_t spheres);

// Whether there are enough for the splits that one more sphere may cause.
static inline bool gr_nodes_suffice(const gr_sphere_tree *tree) {
    return tree->leaves.vacant_count > 0 && tree->branches.vacant_count > tree->height;
}

// Gives back every node.
void gr_nodes_vacate(gr_sphere_tree *tree);

// An empty one.
uint32_t gr_node_take(gr_sphere_tree *tree, uint32_t level);
void gr_node_give_back(gr_sphere_tree *tree, uint32_t level, uint32_t node);

// A node as an entry of its parent.
gr_tree_entry gr_node_as_entry(const gr_sphere_tree *tree, uint32_t level, uint32_t node);

// Copies out its entries, and returns how many.
uint32_t gr_node_entries(const gr_sphere_tree *tree, uint32_t level, uint32_t node,
                         gr_tree_entry *entries);

// These two leave the node's own box as it was. Its last entry takes the lane of one that is cut.
void gr_node_append(gr_sphere_tree *tree, uint32_t level, uint32_t node, gr_tree_entry entry);
void gr_node_cut(gr_sphere_tree *tree, uint32_t level, uint32_t place);

// The box that a node would have if it were new.
goral_aabb gr_node_measure(const gr_sphere_tree *tree, uint32_t level, uint32_t node);

// Replaces its entries and its box. Its parent is not told.
void gr_node_fill(gr_sphere_tree *tree, uint32_t level, uint32_t node, const gr_tree_entry *entries,
                  uint32_t count);

// Gives a node a box, and fits those above it to that.
void gr_node_set_box(gr_sphere_tree *tree, uint32_t level, uint32_t node, goral_aabb box);

static inline void gr_node_refit(gr_sphere_tree *tree, uint32_t level, uint32_t node) {
    gr_node_set_box(tree, level, node, gr_node_measure(tree, level, node));
}

#endif
