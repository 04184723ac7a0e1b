// Mending a tree of spheres, a branch at a time, at a bounded cost for each change.
#ifndef GR_SPATIAL_SPHERES_UPKEEP_H
#define GR_SPATIAL_SPHERES_UPKEEP_H

#include "spatial/spheres/tree.h"

// Notes a change among a branch's children. Afterwards any entry may be in another node.
void gr_branch_wear(gr_sphere_tree *tree, uint32_t level, uint32_t node);

#endif
