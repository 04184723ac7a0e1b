// What holds for a surface wherever it is given.
#ifndef GR_MESH_SURFACE_H
#define GR_MESH_SURFACE_H

#include <goral/mesh.h>

enum {
    GR_SURFACE_MAP_COUNT = 5
};

// In the order of the struct's fields.
const goral_texture *gr_surface_map(const goral_surface *surface, int number);

bool gr_surface_check(const goral_surface *surface, goral_error *error);

#endif
