// Where a ray first meets a plane, a sphere, a box or a triangle.
#include <goral/math/geometry.h>

// Not for what is behind the origin, nor for the infinity or NaN of a ray that runs edge on.
static bool hit_at(float along, float *distance) {
    if (!(along >= 0 && along <= FLT_MAX))
        return false;
    if (distance)
        *distance = along;
    return true;
}

bool goral_ray_hit_plane(goral_ray ray, goral_plane plane, float *distance) {
    float approach = -goral_vec3_dot(plane.normal, ray.direction);
    return hit_at(goral_plane_distance(plane, ray.origin) / approach, distance);
}

bool goral_ray_hit_sphere(goral_ray ray, goral_sphere sphere, float *distance) {
    goral_ray local = {goral_vec3_sub(ray.origin, sphere.center), ray.direction};
    float radius_squared = sphere.radius * sphere.radius;
    if (goral_vec3_dot(local.origin, local.origin) <= radius_squared)
        return hit_at(0, distance);

    // From the nearest point, because the quadratic's discriminant loses a small, far sphere.
    float speed_squared = goral_vec3_dot(local.direction, local.direction);
    float nearest = -goral_vec3_dot(local.origin, local.direction) / speed_squared;
    goral_vec3 gap = goral_ray_at(local, nearest);
    float half_chord_squared = radius_squared - goral_vec3_dot(gap, gap);
    if (!(nearest > 0 && half_chord_squared >= 0))
        return false;
    float entry = nearest - sqrtf(half_chord_squared / speed_squared);
    return hit_at(entry > 0 ? entry : 0, distance);
}

typedef struct span {
    float enter, leave;
} span;

// Narrows a stretch of the ray to where one coordinate is in low..high. False if none is left.
static bool clip(span *inside, float origin, float direction, float low, float high) {
    if (direction == 0)
        return origin >= low && origin <= high;
    float enter = ((direction > 0 ? low : high) - origin) / direction;
    float leave = ((direction > 0 ? high : low) - origin) / direction;
    inside->enter = enter > inside->enter ? enter : inside->enter;
    inside->leave = leave < inside->leave ? leave : inside->leave;
    return enter <= leave && inside->enter <= inside->leave;
}

bool goral_ray_hit_aabb(goral_ray ray, goral_aabb box, float *distance) {
    span inside = {0, INFINITY};
    return clip(&inside, ray.origin.x, ray.direction.x, box.min.x, box.max.x) &&
           clip(&inside, ray.origin.y, ray.direction.y, box.min.y, box.max.y) &&
           clip(&inside, ray.origin.z, ray.direction.z, box.min.z, box.max.z) &&
           hit_at(inside.enter, distance);
}

// Cycles the axes so that the one along which `direction` is longest comes last.
static goral_vec3 longest_last(goral_vec3 v, goral_vec3 direction) {
    float x = fabsf(direction.x), y = fabsf(direction.y), z = fabsf(direction.z);
    if (z >= x && z >= y)
        return v;
    return x >= y ? (goral_vec3){v.y, v.z, v.x} : (goral_vec3){v.z, v.x, v.y};
}

// A point in the sheared space where the ray runs from zero up the Z axis, and Z is its distance.
static goral_vec3 seen_along(goral_ray ray, goral_vec3 point) {
    goral_vec3 p = longest_last(goral_vec3_sub(point, ray.origin), ray.direction);
    goral_vec3 d = longest_last(ray.direction, ray.direction);
    float along = p.z / d.z;
    return (goral_vec3){p.x - d.x * along, p.y - d.y * along, along};
}

// Twice the area that an edge makes with the ray. Its sign is exact, as products of floats are.
static double edge_area(goral_vec3 from, goral_vec3 to) {
    return (double)from.x * to.y - (double)from.y * to.x;
}

// Woop, Benthin and Wald's watertight test: a corner lands on the same point for every triangle
// that has it, so neighbours agree on which side of their edge the ray passes.
bool goral_ray_hit_triangle(goral_ray ray, goral_vec3 a, goral_vec3 b, goral_vec3 c,
                            float *distance) {
    goral_vec3 p = seen_along(ray, a), q = seen_along(ray, b), r = seen_along(ray, c);
    double u = edge_area(q, r), v = edge_area(r, p), w = edge_area(p, q);
    if ((u < 0 || v < 0 || w < 0) && (u > 0 || v > 0 || w > 0))
        return false;
    return hit_at((float)((u * p.z + v * q.z + w * r.z) / (u + v + w)), distance);
}
