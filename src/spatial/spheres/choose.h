// Where in a tree of spheres something new does least harm.
#ifndef GR_SPATIAL_SPHERES_CHOOSE_H
#define GR_SPATIAL_SPHERES_CHOOSE_H

#include "spatial/spheres/tree.h"

// Of the nodes at a level below the root's, the one to hold this box.
uint32_t gr_best_node(const gr_sphere_tree *tree, uint32_t level, goral_aabb box);

#endif
