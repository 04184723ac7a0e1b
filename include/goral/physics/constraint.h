// Joints between bodies. They are called constraints, since a joint is a part of a skeleton.
// Include <goral/physics.h>, which says how calls fail.
#ifndef GORAL_PHYSICS_CONSTRAINT_H
#define GORAL_PHYSICS_CONSTRAINT_H

#include <goral/physics/body.h>

GORAL_BEGIN_DECLARATIONS

typedef struct goral_constraint {
    uint32_t index, generation;
} goral_constraint;

typedef GORAL_OPTIONAL(goral_quat) goral_optional_quat;

// Each but the last two has a *value*, which `lower` and `upper` bound.
typedef enum goral_constraint_kind {
    GORAL_CONSTRAINT_BALL,     // the anchors stay together; the twist about the axis
    GORAL_CONSTRAINT_HINGE,    // it only turns about the axis; the angle
    GORAL_CONSTRAINT_SLIDER,   // it only moves along the axis; how far
    GORAL_CONSTRAINT_DISTANCE, // that between the anchors. With no bound and no drive, it stays as
                               // it is
    GORAL_CONSTRAINT_WELD,     // it neither moves nor turns, but for a drive's spring
    GORAL_CONSTRAINT_PULL, // only its drive, which draws one anchor to the other: for a mouse or a
                           // hand
} goral_constraint_kind;

// A spring, a motor, or both at once. All zero is neither.
typedef struct goral_drive {
    float hertz;                        // of a spring toward the target
    goral_optional_float damping_ratio; // unset is 1, the least with which it does not overshoot
    // The most force, or torque, that it uses; zero is no limit. With no spring it makes a motor
    // that holds `speed` or, if that is zero, friction.
    float strength;
    float target, speed; // of the value, and of that a second
    // For a ball, in place of those two: the body's turn from rest, and its angular velocity, both
    // in the other's space.
    goral_quat rotation;
    goral_vec3 angular_velocity;
} goral_drive;

typedef struct goral_constraint_desc {
    goral_constraint_kind kind;
    goral_vec3 anchor; // these two are in the body's own space
    goral_vec3 axis;   // zero is Y
    // In the other's space: its own anchor, and the body's rotation at which angles are zero. Unset
    // is as the two lie now.
    goral_optional_vec3 other_anchor;
    goral_optional_quat rest;

    goral_optional_float lower, upper; // two angles are at most a whole turn apart
    goral_optional_float cone;         // how far a ball's axis may swing from rest, 0 to pi
    goral_drive drive;

    float break_force, break_torque; // zero never breaks
    bool collides;                   // the two still collide with each other
} goral_constraint_desc;

// With a zero `other`, the body is joined to the world.
goral_constraint goral_constraint_create(goral_physics *physics, goral_body body, goral_body other,
                                         const goral_constraint_desc *desc);
void goral_constraint_destroy(goral_physics *physics, goral_constraint constraint);
bool goral_constraint_exists(const goral_physics *physics, goral_constraint constraint);

// With what was unset filled in. To move an anchor or a limit, change this and set it.
goral_constraint_desc goral_constraint_describe(const goral_physics *physics,
                                                goral_constraint constraint);
bool goral_constraint_set(goral_physics *physics, goral_constraint constraint,
                          const goral_constraint_desc *desc);
bool goral_constraint_set_drive(goral_physics *physics, goral_constraint constraint,
                                const goral_drive *drive);

typedef struct goral_constraint_state {
    goral_body body, other;
    goral_vec3 anchor, other_anchor; // in the world
    float value;
    float swing;              // of the axis from rest, in radians
    goral_vec3 force, torque; // on the body in the latest step; the torque is about its anchor
} goral_constraint_state;

goral_constraint_state goral_constraint_get_state(const goral_physics *physics,
                                                  goral_constraint constraint);

GORAL_END_DECLARATIONS

#endif
