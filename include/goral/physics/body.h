// Bodies and their colliders. Include <goral/physics.h>, which says how calls fail.
#ifndef GORAL_PHYSICS_BODY_H
#define GORAL_PHYSICS_BODY_H

#include <goral/physics/form.h>

GORAL_BEGIN_DECLARATIONS

typedef struct goral_physics goral_physics;

// In each, zero is none.
typedef struct goral_body {
    uint32_t index, generation;
} goral_body;

typedef struct goral_collider {
    uint32_t index, generation;
} goral_collider;

// ---- Bodies

typedef enum goral_body_type {
    GORAL_BODY_DYNAMIC,
    GORAL_BODY_KINEMATIC, // it keeps its velocity, whatever is in the way
    GORAL_BODY_STATIC,
} goral_body_type;

// The world's axes, as bits: GORAL_AXES_X | GORAL_AXES_Z is GORAL_AXES_XZ.
typedef enum goral_axes {
    GORAL_AXES_NONE,
    GORAL_AXES_X,
    GORAL_AXES_Y,
    GORAL_AXES_XY,
    GORAL_AXES_Z,
    GORAL_AXES_XZ,
    GORAL_AXES_YZ,
    GORAL_AXES_XYZ,
} goral_axes;

typedef struct goral_body_desc {
    goral_body_type type;
    goral_vec3 position;
    goral_quat rotation;         // zero is no rotation
    goral_vec3 velocity;         // of its centre of mass
    goral_vec3 angular_velocity; // radians a second, about its own direction in the world

    float mass;                            // kilograms; zero is what its colliders weigh
    goral_optional_vec3 center_of_mass;    // in its own space; unset is that of its colliders
    float linear_damping, angular_damping; // about the share of its speed that it loses a second
    goral_optional_float gravity_scale;    // unset is 1
    // Nothing moves its centre of mass along these, or turns it about these.
    goral_axes freeze_position, freeze_rotation;

    bool asleep;
    bool no_sleep;
    bool disabled; // it keeps its place, and nothing touches or finds it
    uint64_t user; // for the game; events and queries hand it back
} goral_body_desc;

goral_body goral_body_create(goral_physics *physics, const goral_body_desc *desc);

// With its colliders and constraints.
void goral_body_destroy(goral_physics *physics, goral_body body);
bool goral_body_exists(const goral_physics *physics, goral_body body);

// As it is now. To change anything that has no call of its own, change this and set it.
// A sleeping body wakes if that changes its place, mass, gravity or freezes.
goral_body_desc goral_body_describe(const goral_physics *physics, goral_body body);
bool goral_body_set(goral_physics *physics, goral_body body, const goral_body_desc *desc);

// Its scale is 1.
goral_transform goral_body_transform(const goral_physics *physics, goral_body body);

// A jump, which passes through what lies between.
bool goral_body_teleport(goral_physics *physics, goral_body body, goral_vec3 position,
                         goral_quat rotation);

// Gives it the velocities that take it there in so many seconds. It keeps them afterwards.
bool goral_body_move_to(goral_physics *physics, goral_body body, goral_vec3 position,
                        goral_quat rotation, float seconds);

goral_vec3 goral_body_velocity(const goral_physics *physics, goral_body body);
goral_vec3 goral_body_angular_velocity(const goral_physics *physics, goral_body body);
goral_vec3 goral_body_velocity_at(const goral_physics *physics, goral_body body, goral_vec3 point);
bool goral_body_set_velocity(goral_physics *physics, goral_body body, goral_vec3 velocity);
bool goral_body_set_angular_velocity(goral_physics *physics, goral_body body, goral_vec3 velocity);

bool goral_body_freeze(goral_physics *physics, goral_body body, goral_axes position,
                       goral_axes rotation);

// Vectors and points are in the world. A force or a torque acts through the next step, and an
// impulse at once. Each wakes the body, and does nothing to one that is not dynamic.
bool goral_body_add_force(goral_physics *physics, goral_body body, goral_vec3 force);
bool goral_body_add_force_at(goral_physics *physics, goral_body body, goral_vec3 force,
                             goral_vec3 point);
bool goral_body_add_torque(goral_physics *physics, goral_body body, goral_vec3 torque);
bool goral_body_add_impulse(goral_physics *physics, goral_body body, goral_vec3 impulse);
bool goral_body_add_impulse_at(goral_physics *physics, goral_body body, goral_vec3 impulse,
                               goral_vec3 point);
bool goral_body_add_angular_impulse(goral_physics *physics, goral_body body, goral_vec3 impulse);

// With all that it touches or is joined to.
bool goral_body_wake(goral_physics *physics, goral_body body);

typedef struct goral_mass {
    float mass;            // one with no solid collider is as a sphere of 1 kg and 1 m across
    goral_vec3 center;     // in the world
    goral_vec3 inertia[3]; // the tensor about that, in the body's own axes
} goral_mass;

goral_mass goral_body_mass(const goral_physics *physics, goral_body body);

// ---- Colliders

// Two colliders meet unless either ignores a category of the other's.
typedef struct goral_collision_filter {
    uint64_t categories; // bits; zero is the first alone
    uint64_t ignores;
} goral_collision_filter;

typedef struct goral_collider_desc {
    goral_form form;     // a dynamic body cannot have a mesh or a height field
    goral_vec3 position; // these two are relative to the body
    goral_quat rotation;
    float density;                 // kilograms a cubic metre; zero is 1000
    goral_optional_float friction; // unset is 0.6; a pair uses the geometric mean
    float restitution;             // 0 to 1; a pair uses the larger
    goral_collision_filter filter;
    bool trigger; // it reports what overlaps it, and has no mass or substance
    bool one_way; // it holds up what lands on its +Y side, and lets all else through
} goral_collider_desc;

// With a zero body it is static, and placed in the world. A solid is retained.
goral_collider goral_collider_create(goral_physics *physics, goral_body body,
                                     const goral_collider_desc *desc);
void goral_collider_destroy(goral_physics *physics, goral_collider collider);
bool goral_collider_exists(const goral_physics *physics, goral_collider collider);

goral_collider_desc goral_collider_describe(const goral_physics *physics, goral_collider collider);
bool goral_collider_set(goral_physics *physics, goral_collider collider,
                        const goral_collider_desc *desc);

goral_body goral_collider_body(const goral_physics *physics, goral_collider collider);

// Each of these fills in up to `capacity`, and returns how many there are.

// In the order in which they were made.
int32_t goral_body_colliders(const goral_physics *physics, goral_body body,
                             goral_collider *colliders, int32_t capacity);
int32_t goral_physics_colliders(const goral_physics *physics, goral_collider *colliders,
                                int32_t capacity);

// Those that have entered it or begun to touch it, and the triggers that it is in.
int32_t goral_collider_touching(const goral_physics *physics, goral_collider collider,
                                goral_collider *others, int32_t capacity);

// For drawing: two points in the world for each of its edges.
int32_t goral_collider_outline(const goral_physics *physics, goral_collider collider,
                               goral_vec3 *points, int32_t capacity);

GORAL_END_DECLARATIONS

#endif
