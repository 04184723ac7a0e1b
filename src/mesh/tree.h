// The tree over a geometry's triangles, segments or points.
#ifndef GR_MESH_TREE_H
#define GR_MESH_TREE_H

#include "mesh/geometry.h"
#include "spatial/static_tree.h"

static inline uint32_t gr_corners_each(goral_topology topology) {
    return topology == GORAL_TOPOLOGY_TRIANGLES ? 3 : topology == GORAL_TOPOLOGY_LINES ? 2 : 1;
}

// Made when first asked for, and kept with the geometry. Null if out of memory.
const gr_static_tree *gr_geometry_tree(const goral_geometry *geometry);

#endif
