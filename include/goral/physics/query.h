// Rays, casts and overlaps. Include <goral/physics.h>.
//
// These only read, so one that is given a wrong number or form finds nothing. Each fills in up to
// `capacity`, and returns how many there are, with one for each collider.
#ifndef GORAL_PHYSICS_QUERY_H
#define GORAL_PHYSICS_QUERY_H

#include <goral/physics/body.h>

GORAL_BEGIN_DECLARATIONS

typedef struct goral_touch {
    goral_body body;
    goral_collider collider;
    uint64_t user;     // the body's
    goral_vec3 point;  // on the collider
    goral_vec3 normal; // out of it
    float distance;    // travelled, in metres. For an overlap, the gap: below zero by its depth
} goral_touch;

// All zero, or null, finds every collider but triggers.
typedef struct goral_query_filter {
    uint64_t categories; // it finds only those with one of these; zero is any
    goral_body ignored;
    bool triggers;
    bool only_static; // and kinematic: the ground, and not what lies on it
    bool (*accepts)(const goral_touch *touch, void *context); // it must not change the world
    void *context;
} goral_query_filter;

// Hits along `way` from the origin, nearest first. A ray that starts inside a collider hits it at
// zero.
int32_t goral_physics_ray_all(const goral_physics *physics, goral_vec3 origin, goral_vec3 way,
                              const goral_query_filter *filter, goral_touch *touches,
                              int32_t capacity);

// The nearest alone, which is quicker. `touch` may be null.
bool goral_physics_ray(const goral_physics *physics, goral_vec3 origin, goral_vec3 way,
                       const goral_query_filter *filter, goral_touch *touch);

// A form in the world. It cannot be a mesh or a height field.
typedef struct goral_probe {
    goral_form form;
    goral_vec3 position;
    goral_quat rotation; // zero is no rotation
} goral_probe;

// As the rays. It hits at zero what it starts in, unless it is moving out of that or along it.
int32_t goral_physics_cast_all(const goral_physics *physics, const goral_probe *probe,
                               goral_vec3 way, const goral_query_filter *filter,
                               goral_touch *touches, int32_t capacity);
bool goral_physics_cast(const goral_physics *physics, const goral_probe *probe, goral_vec3 way,
                        const goral_query_filter *filter, goral_touch *touch);

// Deepest first.
int32_t goral_physics_overlap(const goral_physics *physics, const goral_probe *probe,
                              const goral_query_filter *filter, goral_touch *touches,
                              int32_t capacity);

GORAL_END_DECLARATIONS

#endif
