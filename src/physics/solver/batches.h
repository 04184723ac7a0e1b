// How eight manifolds, or eight constraints of one kind, lie in the solver's memory: as rows with a
// lane for each. A spare lane has no mass, and so does nothing.
#ifndef GR_PHYSICS_SOLVER_BATCHES_H
#define GR_PHYSICS_SOLVER_BATCHES_H

#include "physics/solver/plan.h"

typedef float gr_row[GR_LANES];

// How readily each of the two bodies moves and turns.
typedef struct gr_yield {
    gr_row mass[3];    // its inverse, along each axis
    gr_row inertia[6]; // likewise, as a gr_tensor
} gr_yield;

typedef struct gr_contact_point {
    gr_row arms[2][3];  // from each centre to the point, across the normal
    gr_row turns[2][3]; // the spin that a unit of impulse gives each
    gr_row mass, impulse;
    gr_row separation; // now
    gr_row first_separation;
    gr_row lever;   // from the middle of the patch, for its friction against twisting
    gr_row closing; // its speed before the step
    gr_row pushed;  // the sum of its impulses
} gr_contact_point;

// Friction is solved once, at the middle of the patch.
typedef struct gr_contact_batch {
    uint32_t seats[2][GR_LANES];
    gr_yield yields[2];
    gr_row normal[3], tangents[2][3];
    gr_row middles[2][3]; // from each centre
    gr_row grip_mass[3], grip[2];
    gr_row twist_mass, twist;
    gr_row friction, restitution;
    gr_contact_point points[];
} gr_contact_batch;

// A spring, as the solver uses it (Catto, "Solver2D", 2024): an impulse becomes that share of
// the one which would leave a speed of `rate` times the error.
typedef struct gr_softness {
    float rate, share;
} gr_softness;

// One way in which two bodies can move against each other.
typedef struct gr_freedom {
    gr_row line[3], arms[2][3], turns[2][3];
    gr_row error; // or, for a limit or a drive, the value
    gr_row impulse, total;
} gr_freedom;

// Its freedoms are those that are locked, then those that are driven, and then those with limits.
typedef struct gr_joint_batch {
    uint32_t seats[2][GR_LANES];
    gr_yield yields[2];
    gr_row offset[3]; // between the centres; this and the next two as the step began
    gr_row anchors[2][3], frames[2][4];
    gr_row lower[2], upper[2], middle;
    gr_row target[4], speed[3], strength;
    gr_row drive_softness[2], lock_softness[2][2]; // the second is for relaxing
    gr_row flags;                                  // the first is whether any lane has a drive

    gr_row arm[3]; // the second anchor, now
    gr_freedom freedoms[GR_CONSTRAINT_ROWS];
    gr_row lock_factors[21], drive_factors[6], limit_masses[2];
} gr_joint_batch;

typedef struct gr_joint_shape {
    int locks, drives, limits;
} gr_joint_shape;

static inline gr_joint_shape gr_joint_shape_of(goral_constraint_kind kind) {
    static const gr_joint_shape shapes[GR_JOINT_KINDS] = {
        [GORAL_CONSTRAINT_BALL] = {3, 3, 2},   [GORAL_CONSTRAINT_HINGE] = {5, 1, 1},
        [GORAL_CONSTRAINT_SLIDER] = {5, 1, 1}, [GORAL_CONSTRAINT_DISTANCE] = {0, 1, 1},
        [GORAL_CONSTRAINT_WELD] = {6, 0, 0},   [GORAL_CONSTRAINT_PULL] = {0, 3, 0},
    };
    return shapes[kind];
}

// ---- The kernels

typedef struct gr_solving {
    const gr_plan *plan;
    const gr_physics_state *state;
    float substep;
    gr_softness contact[2]; // between two dynamic bodies, and with what is not
    gr_softness joint;
} gr_solving;

typedef enum gr_pass {
    GR_PREPARE, // this and the last touch no speeds, so each may go with its neighbour
    GR_WARM,
    GR_PUSH,  // solves, and mends what is out of place
    GR_RELAX, // takes away the speed that that gave
    GR_BOUNCE,
    GR_STORE,
    GR_PASSES
} gr_pass;

typedef struct gr_batch_kernels {
    void (*passes[GR_PASSES])(const gr_solving *solving, uint32_t batch); // any may be null
} gr_batch_kernels;

// These take whole batches of seats.
typedef struct gr_seat_kernels {
    void (*accelerate)(const gr_solving *solving, uint32_t first, uint32_t end);
    void (*move)(const gr_solving *solving, uint32_t first, uint32_t end);
} gr_seat_kernels;

GR_WIDE_DECLARE(gr_batch_kernels, gr_contact_kernels)
GR_WIDE_DECLARE(gr_batch_kernels, gr_joint_kernels)
GR_WIDE_DECLARE(gr_seat_kernels, gr_seat_math)

gr_softness gr_softness_of(float hertz, float damping_ratio, float substep);

// Fills in a batch of constraints from their descriptors, but for what the kernels work out.
void gr_joints_load(const gr_solving *solving, uint32_t batch);

#endif
