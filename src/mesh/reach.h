// What each joint and each morph of a geometry moves.
#ifndef GR_MESH_REACH_H
#define GR_MESH_REACH_H

#include "mesh/geometry.h"

// Fills in the geometry's fields on that. False if out of memory.
bool gr_geometry_find_reaches(goral_geometry *geometry);

#endif
