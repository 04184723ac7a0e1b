// The convex hull of many points, as triangles over a few of them.
#ifndef GR_PHYSICS_FORMS_WRAPPING_H
#define GR_PHYSICS_FORMS_WRAPPING_H

#include "physics/forms/solid.h"

typedef struct gr_wrapping {
    goral_vec3 corners[GR_HULL_CORNERS];
    uint8_t triangles[2 * GR_HULL_CORNERS][3]; // anticlockwise from outside
    uint32_t corner_count, triangle_count;
} gr_wrapping;

// The points are finite, and there is at least one. It is an error if they are flat.
bool gr_wrap(const goral_hull_desc *desc, gr_wrapping *wrapping, goral_error *error);

#endif
