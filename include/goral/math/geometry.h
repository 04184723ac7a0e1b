// Planes, bounds, view frustums and rays. Shapes include their surfaces: to touch is to overlap.
#ifndef GORAL_MATH_GEOMETRY_H
#define GORAL_MATH_GEOMETRY_H

#include <goral/math/matrix.h>

#include <stdint.h>

GORAL_BEGIN_DECLARATIONS

// ---- Planes

// The points p for which dot(normal, p) is `offset`. The normal has length one.
typedef struct goral_plane {
    goral_vec3 normal;
    float offset;
} goral_plane;

// The normal may have any length but zero.
goral_plane goral_plane_from_point(goral_vec3 point, goral_vec3 normal);

// Positive on the side that the normal points to.
static inline float goral_plane_distance(goral_plane plane, goral_vec3 point) {
    return goral_vec3_dot(plane.normal, point) - plane.offset;
}

// ---- Bounds

typedef struct goral_sphere {
    goral_vec3 center;
    float radius;
} goral_sphere;

// A box along the axes.
typedef struct goral_aabb {
    goral_vec3 min, max;
} goral_aabb;

// No points give the empty box, whose `min` is above its `max`. It contains and overlaps nothing,
// adds nothing to a union, and stays empty when transformed.
goral_aabb goral_aabb_from_points(const goral_vec3 *points, int32_t count);

static inline goral_aabb goral_aabb_union(goral_aabb a, goral_aabb b) {
    goral_aabb result = {goral_vec3_min(a.min, b.min), goral_vec3_max(a.max, b.max)};
    return result;
}

// The least box that holds the transformed one.
goral_aabb goral_aabb_transform(goral_aabb box, goral_mat4 m);

bool goral_aabb_contains(goral_aabb box, goral_vec3 point);
bool goral_aabb_overlaps(goral_aabb a, goral_aabb b);

// ---- Frustums

typedef struct goral_frustum {
    goral_plane planes[6]; // left, right, bottom, top, near, far; all face inwards
} goral_frustum;

// What a camera sees, from `goral_mat4_mul(projection, view)`.
goral_frustum goral_frustum_from_mat4(goral_mat4 view_projection);

// For culling: true if the shape is wholly outside one of the planes. Nothing in view is ever
// culled, but a shape that lies just off a corner may be kept.
bool goral_frustum_culls_sphere(goral_frustum frustum, goral_sphere sphere);
bool goral_frustum_culls_aabb(goral_frustum frustum, goral_aabb box);

// ---- Rays

// Distances along a ray count lengths of its direction, which need not be one.
typedef struct goral_ray {
    goral_vec3 origin, direction;
} goral_ray;

static inline goral_vec3 goral_ray_at(goral_ray ray, float distance) {
    return goral_vec3_add(ray.origin, goral_vec3_scale(ray.direction, distance));
}

// On a hit, each writes the distance to it, unless `distance` is null. Spheres and boxes are solid,
// so a ray that starts inside hits at zero. Planes and triangles are hit from either side, but not
// edge on. No ray slips between two triangles that share an edge.
bool goral_ray_hit_plane(goral_ray ray, goral_plane plane, float *distance);
bool goral_ray_hit_sphere(goral_ray ray, goral_sphere sphere, float *distance);
bool goral_ray_hit_aabb(goral_ray ray, goral_aabb box, float *distance);
bool goral_ray_hit_triangle(goral_ray ray, goral_vec3 a, goral_vec3 b, goral_vec3 c,
                            float *distance);

GORAL_END_DECLARATIONS

#endif
