// All that a step can change: plain arrays that refer to each other by slot, so that a snapshot is
// a copy of them. In each, slot 0 is none, but body 0 is the world, which is static at the origin.
#ifndef GR_PHYSICS_STATE_H
#define GR_PHYSICS_STATE_H

#include "base/bits.h"
#include "base/ids.h"
#include "physics/collide/patch.h"

// ---- Rings: a pair or a constraint is in a list on each of its two sides

// An *end* is twice its slot, plus its side.
typedef struct gr_ends {
    uint32_t owners[2]; // colliders for a pair, and bodies for a constraint
    uint32_t next[2], previous[2];
} gr_ends;

// ---- Bodies

enum {
    GR_BODY_AWAKE = 1,
    GR_BODY_NO_SLEEP = 2,
    GR_BODY_DISABLED = 4,
    GR_BODY_FAST = 8,      // its latest travel could have taken it through something
    GR_BODY_LOPSIDED = 16, // its inertia depends on the axis
};

typedef struct gr_body {
    // The solver loads these in groups of four.
    goral_vec3 center; // of mass
    float reach;       // from that to its furthest point
    goral_quat rotation;
    goral_vec3 velocity;
    uint8_t flags, type, frozen_position, frozen_rotation;
    goral_vec3 spin;
    float girth;             // the least inner radius of its solid colliders
    goral_vec3 inverse_mass; // along each axis: zero where it is frozen, or is not dynamic
    float mass;
    gr_tensor inverse_inertia; // in the world, and likewise
    float linear_damping, angular_damping;

    goral_vec3 position, local_center;
    goral_vec3 travel; // of its centre in the latest step
    goral_vec3 force, torque;
    gr_tensor inertia, local_inverse_inertia;
    float gravity_scale, given_mass;
    float rest_time; // seconds for which it has been all but still
    bool has_given_center;
    bool awaits_surface; // its owner has declared one, which may be empty for now
    uint32_t first_collider, last_collider;
    uint32_t first_constraint; // an end
    uint32_t mover;            // one more than its place among the movers, or zero
    uint32_t next_to_wake;
    uint64_t user;
} gr_body;

// How far any point of a body may have gone, in all, and how far by the end of the present step.
typedef struct gr_odometer {
    double gone, going;
} gr_odometer;

typedef struct gr_collider {
    gr_form form;
    gr_frame frame; // of the form, in the body
    uint32_t body;
    float friction;
    uint32_t next, previous; // of that body's
    uint32_t first_pair;     // an end
    uint32_t leaf;           // in the tree for its body's type; zero while that is disabled
    goral_aabb box;          // the leaf's, with room to move
    goral_collider_desc desc;
} gr_collider;

// ---- Pairs: colliders whose boxes overlap

enum {
    GR_PAIR_TRIGGER = 1,
    GR_PAIR_TOUCHING = 2, // as the game has been told
    GR_PAIR_CLOSE = 4,    // within GR_SLOP
    GR_PAIR_PASSING = 8,  // through a one-way collider
    GR_PAIR_ONE_WAY = 16,
    GR_PAIR_NEW = 32, // or one side has been changed: if they overlap, that wakes them
    GR_PAIR_HIT = 64, // its first manifold, in the latest step; the next bits are for the others
};

// The first side is the trigger or else, if either is not dynamic, that one.
typedef struct gr_pair {
    gr_ends ends;
    uint32_t bodies[2];
    uint8_t counts[GR_MOST_PATCHES]; // of each manifold's spots; those that have any come first
    uint32_t flags;
    double due; // two that are apart need no look until their odometers add up to this
} gr_pair;

// A patch, from the first body's centre and in its axes, with its impulses for one substep.
typedef struct gr_manifold {
    goral_vec3 normal;
    float friction;
    goral_vec3 lead; // how far the second body has yet to go to where the patch was taken
    float restitution;
    float impulses[GR_PATCH_POINTS];
    goral_vec3 grip; // the friction's impulse, in the world
    float twist;
    float first_separations[GR_PATCH_POINTS];
    gr_spot spots[GR_PATCH_POINTS];
} gr_manifold;

typedef struct gr_contact {
    gr_frame then; // the second body's centre as the first saw it, when the patches were taken
    float slack;   // how far it may go from there before they are taken again
    float swing;   // the length by which a turn counts as going
    uint32_t more; // a surface's further manifolds
    gr_manifold manifold;
} gr_contact;

typedef struct gr_more_manifolds {
    gr_manifold items[GR_MOST_PATCHES - 1];
} gr_more_manifolds;

// ---- Constraints and movers

enum {
    GR_CONSTRAINT_ROWS = 8
};

// Its first side is the `other`.
typedef struct gr_constraint {
    gr_ends ends;
    goral_constraint_desc desc;
    goral_quat frames[2]; // in each body; X is the axis
    float impulses[GR_CONSTRAINT_ROWS];
    goral_vec3 force, torque;
} gr_constraint;

// An angle is counted within half a turn of this, so that it comes to the nearer limit.
static inline float gr_middle_angle(const goral_constraint_desc *desc) {
    return desc->lower.set && desc->upper.set ? (desc->lower.value + desc->upper.value) / 2
           : desc->lower.set                  ? desc->lower.value + GORAL_PI * 0.9f
           : desc->upper.set                  ? desc->upper.value - GORAL_PI * 0.9f
                                              : 0;
}

typedef struct gr_mover {
    uint32_t body;
    goral_mover_desc desc; // with its defaults filled in, and no position
    goral_mover_state state;
    goral_vec3 foothold; // its feet, in the space of the body that it stands on
    float floor;         // the height of that ground above its feet, where it stands on an edge
    goral_vec3 drift;    // the velocity that its latest platform gave it
    bool drops;
} gr_mover;

// ---- The whole

typedef GR_ARRAY(goral_physics_event) gr_physics_events;

// By slot, their counts are one more than the last slot.
// clang-format off
#define GR_PHYSICS_ARRAYS(X) \
    X(bodies) X(odometers) X(colliders) X(pairs) X(contacts) X(more) X(constraints) X(movers) \
    X(trees[0].nodes) X(trees[1].nodes) X(awake_bodies) X(awake_pairs) X(awake_triggers) \
    X(moved_colliders) X(events) X(pending) X(moved_bodies)
// clang-format on
#define GR_PHYSICS_IDS(X) X(body_ids) X(collider_ids) X(pair_ids) X(more_ids) X(constraint_ids)

typedef struct gr_physics_clock {
    goral_physics_settings settings; // with its defaults filled in
    uint64_t steps;
    float seconds;         // of the latest step
    uint32_t solid_count;  // of colliders that retain one
    uint32_t bouncy_count; // and of those with any restitution
    bool lost_events;
} gr_physics_clock;

typedef struct gr_physics_state {
    gr_physics_clock clock;
    gr_ids body_ids, collider_ids, pair_ids, more_ids, constraint_ids;
    GR_ARRAY(gr_body) bodies;
    GR_ARRAY(gr_odometer) odometers; // by body
    GR_ARRAY(gr_collider) colliders;
    GR_ARRAY(gr_pair) pairs;
    GR_ARRAY(gr_contact) contacts; // by the pair's slot
    GR_ARRAY(gr_more_manifolds) more;
    GR_ARRAY(gr_constraint) constraints;
    GR_ARRAY(gr_mover) movers;
    gr_box_tree trees[2]; // of static colliders, and of the rest

    gr_bits awake_bodies;
    gr_bits awake_pairs, awake_triggers; // a step takes out those that it finds asleep
    gr_bits moved_colliders;             // whose pairs are to be found again

    gr_physics_events events, pending; // the latest step's, and the next one's so far
    GR_ARRAY(goral_body) moved_bodies;
} gr_physics_state;

#endif
