// A character mover: an upright capsule that goes where it is told, as far as the world lets it.
// Include <goral/physics.h>, which says how calls fail.
#ifndef GORAL_PHYSICS_MOVER_H
#define GORAL_PHYSICS_MOVER_H

#include <goral/physics/body.h>

GORAL_BEGIN_DECLARATIONS

typedef struct goral_mover_desc {
    goral_vec3 position; // of its feet
    float radius;        // zero is 0.3
    float height;        // zero is 1.8
    // The most that it steps up or down; unset is 0.35, or a quarter of its height if that is less.
    goral_optional_float step_height;
    goral_optional_float slope_limit; // radians; it slides off what is steeper. Unset is 45 degrees
    goral_optional_float gravity_scale; // unset is 1. Only gravity's Y counts
    float mass;                         // with which it weighs on bodies; zero is 70
    goral_optional_float strength;      // the most force with which it pushes them; unset is 600
    goral_axes freeze_position;         // Z, in a game that is seen from the side
    goral_collision_filter filter;
    goral_vec3 walk;    // as goral_mover_walk gives it
    float rising_speed; // below zero as it falls
    uint64_t user;
} goral_mover_desc;

// A mover is a kinematic body with one collider, and is read, teleported and destroyed as one.
goral_body goral_mover_create(goral_physics *physics, const goral_mover_desc *desc);

goral_mover_desc goral_mover_describe(const goral_physics *physics, goral_body mover);
bool goral_mover_set(goral_physics *physics, goral_body mover, const goral_mover_desc *desc);

// The velocity that it tries for from now on, over what it stands on. Its Y counts only with no
// gravity.
bool goral_mover_walk(goral_physics *physics, goral_body mover, goral_vec3 velocity);

// Sends it upwards at that speed, on the ground or not: the game decides when it may.
bool goral_mover_jump(goral_physics *physics, goral_body mover, float speed);

// Lets it fall through the one-way collider that it stands on.
bool goral_mover_drop(goral_physics *physics, goral_body mover);

// After the latest step.
typedef struct goral_mover_state {
    goral_vec3 velocity; // at which it really went, in the world
    bool on_ground;
    goral_collider ground;
    goral_vec3 ground_normal;
    goral_collider wall; // the last that stood in its way, or zero
    goral_vec3 wall_normal;
    bool hit_ceiling;
} goral_mover_state;

goral_mover_state goral_mover_get_state(const goral_physics *physics, goral_body mover);

GORAL_END_DECLARATIONS

#endif
