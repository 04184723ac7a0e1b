// What a triangle's place in its surface means for contacts with it.
#ifndef GR_PHYSICS_COLLIDE_TRIANGLES_H
#define GR_PHYSICS_COLLIDE_TRIANGLES_H

#include "physics/collide/gap.h"

// Whether the surface, as a whole, faces that way at a point of it: nothing that meets there stands
// further out. At an inner edge it does not, and such a normal would be a bump.
bool gr_surface_faces(const goral_solid *surface, goral_vec3 point, goral_vec3 normal);

// The triangle's normal on the side of that point.
static inline goral_vec3 gr_triangle_side(const goral_vec3 *corners, goral_vec3 point) {
    goral_vec3 normal = gr_triangle_normal(corners);
    return v_dot(normal, v_sub(point, corners[0])) < 0 ? v_negate(normal) : normal;
}

// Whether a point is over the triangle, or within `slack` of being so.
bool gr_is_over_triangle(const goral_vec3 *corners, goral_vec3 point, float slack);

#endif
