// What the solver will do in one step, and its working memory.
//
// Each body that is awake has a *seat*. Manifolds and constraints are given *colours* such that no
// two of one colour share a dynamic body. A colour is then a *stage* of *batches* of eight, which
// may be solved in any order, at any width and on any threads, to the same bits.
#ifndef GR_PHYSICS_SOLVER_PLAN_H
#define GR_PHYSICS_SOLVER_PLAN_H

#include "math/simd.h"
#include "physics/state.h"

enum {
    GR_LANES = 8,
    // Seat 0 is for all that is still. The next is for the spare lanes of manifolds, which only the
    // last batch of a stage has.
    GR_SPARE_SEAT = 1,
    GR_FIRST_SEAT,
    GR_JOINT_KINDS = GORAL_CONSTRAINT_PULL + 1,
};

#define GR_NO_ITEM UINT32_MAX

typedef struct gr_speeds {
    goral_vec3 velocity;
    float unused;
    goral_vec3 spin;
    float also_unused;
} gr_speeds;

// Since the step began.
typedef struct gr_shift {
    goral_vec3 way;
    float unused;
    goral_vec3 turn; // the sum of its spins, times the substep
    float also_unused;
    goral_quat rotation;
} gr_shift;

typedef struct gr_pull {
    gr_speeds gain, keep; // in each substep: speeds become (speeds + gain) times keep
    gr_speeds free;       // as they would be in this one, with nothing to hold the body
} gr_pull;

typedef struct gr_want {
    uint32_t item; // a constraint; or a pair, times GR_MOST_PATCHES, plus its manifold
    uint32_t lane; // at first, its group: its colour and its kind
} gr_want;

typedef struct gr_solver_batch {
    uint32_t offset; // in rows of the plan's memory
    uint8_t kind;    // of its constraints, or the most spots that any of its manifolds has
    bool is_joint;
    bool is_one_sided; // no first body in it is dynamic
} gr_solver_batch;

typedef struct gr_plan {
    gr_simd simd;
    gr_index_array seat_of; // by body
    gr_index_array seated;  // by seat, in whole batches; zero for none
    uint32_t first_dynamic_seat;

    GR_ARRAY(gr_want) wanted; // constraints, and then manifolds
    uint32_t wanted_joints;
    gr_index_array lanes;    // the item in each lane of each batch, or GR_NO_ITEM
    GR_ARRAY(float) impacts; // by lane: the speed at which a manifold met, or -1 if it bore nothing
    GR_ARRAY(gr_solver_batch) batches;
    gr_index_array stages; // the end of each, in batches

    GR_ARRAY(uint64_t) colours; // by seat: those that it has
    gr_index_array overflow;    // by seat: the next that it may have, past those
    gr_index_array groups;
    gr_byte_array memory;
    // These lie in that.
    gr_speeds *speeds;
    gr_shift *shifts;
    gr_pull *pulls;
    float (*rows)[GR_LANES];
} gr_plan;

// `pairs` are those that are awake. False if out of memory.
bool gr_plan_make(gr_plan *plan, const gr_physics_state *s, const gr_index_array *pairs,
                  const goral_allocator *allocator);
void gr_plan_free(gr_plan *plan, const goral_allocator *allocator);

#endif
