// Dealing the entries of a tree into equal groups of neighbours.
#ifndef GR_SPATIAL_SPHERES_DEAL_H
#define GR_SPATIAL_SPHERES_DEAL_H

#include <goral/math.h>

#include <stdint.h>

// A sphere or, by the centre of its box, a node.
typedef struct gr_tree_entry {
    goral_sphere sphere;
    uint32_t number;
} gr_tree_entry;

// So that none has more than `share`.
static inline uint32_t gr_groups_for(uint64_t count, uint64_t share) {
    return (uint32_t)((count + share - 1) / share);
}

// Where a group begins, and the one before it ends.
static inline uint32_t gr_group_start(uint32_t count, uint32_t groups, uint32_t group) {
    return (uint32_t)((uint64_t)count * group / groups);
}

// Reorders the entries. There are no more groups than entries.
void gr_deal(gr_tree_entry *entries, uint32_t count, uint32_t groups);

#endif
