// Finds a way for a walker over the colliders of a world, with no navigation mesh.
#ifndef GORAL_CHARACTER_ROUTE_H
#define GORAL_CHARACTER_ROUTE_H

#include <goral/character/feet.h>

GORAL_BEGIN_DECLARATIONS

typedef struct goral_route_desc {
    goral_ground ground; // required
    goral_vec3 from, to; // their heights do not matter
    // Required: within which it searches. The ground is what is first seen from the top of this, so
    // a route does not pass beneath anything lower.
    goral_aabb bounds;
    float cell; // metres between the places that it tries; zero is 0.4. There may be 4 million

    goral_optional_float slope_limit; // radians, to 80 degrees; unset is 35
    goral_optional_float step_height; // metres; unset is 0.3
    bool nearest;                     // with no way there, it ends as near as it can
    goral_allocator allocator;
} goral_route_desc;

// It prefers gentle ground, winds up what is steep, and keeps clear of edges. Fills in up to
// `capacity` points on the ground, as a path for a walker, and returns how many there are. That is
// zero for a failure; if there is no way, the code is GORAL_ERROR_NOT_FOUND.
int32_t goral_route_find(const goral_route_desc *desc, goral_vec3 *points, int32_t capacity,
                         goral_error *error);

GORAL_END_DECLARATIONS

#endif
