// What the solver will do in one step, and its working memory.
//
// Each body that is awake has a *seat*, and seat 0 is for all that is still. The seats are cut into
// *districts* of bodies that lie together. A manifold belongs to the *zone* of one district, or of
// a seam between several. In a zone, manifolds or constraints are given *colours* such that no two
// of one colour share a dynamic body, and a colour is cut into *batches* of eight. A *run* is
// batches that are solved in order. The runs of a *stage* share no dynamic body, so they may be
// solved at any width and on any threads, to the same bits.
#ifndef GR_PHYSICS_SOLVER_PLAN_H
#define GR_PHYSICS_SOLVER_PLAN_H

#include "math/simd.h"
#include "physics/state.h"

enum {
    GR_LANES = 8,
    GR_JOINT_KINDS = GORAL_CONSTRAINT_PULL + 1,
};

#define GR_NO_ITEM UINT32_MAX

// Makes room, and sets that many to zero.
#define GR_CLEARED(allocator, array, wanted)                                                   \
    (gr_array_reserve(allocator, array, (size_t)(wanted) + 1) &&                               \
     (memset((array)->items, 0, (wanted) * sizeof *(array)->items), (array)->count = (wanted), \
      true))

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

// Zones that are solved at different times colour a body afresh, each sort from its own palette.
enum {
    GR_WITHIN, // a district
    GR_ACROSS, // a seam
    GR_ONE_SIDED,
    GR_PALETTES
};

typedef struct gr_colours {
    uint32_t taken[GR_PALETTES]; // as bits
    uint32_t overflow;           // the next that it may have, past those
} gr_colours;

typedef struct gr_solver_batch {
    uint32_t offset; // in rows of the plan's memory
    uint8_t kind;    // of its constraints, or the most spots that any of its manifolds has
    bool is_joint;
    bool is_one_sided; // no first body in it is dynamic
} gr_solver_batch;

typedef struct gr_plan {
    gr_simd simd;
    gr_index_array awake;
    gr_index_array seat_of; // by body
    gr_index_array seated;  // by seat, in whole batches; zero for none
    uint32_t first_dynamic_seat;
    uint32_t districts;     // a power of two
    uint64_t district_rate; // for each 2^32 seats

    gr_index_array near;      // the pairs that have manifolds
    GR_ARRAY(gr_want) wanted; // constraints, and then manifolds
    uint32_t wanted_joints;
    gr_index_array lanes;    // the item in each lane of each batch, or GR_NO_ITEM
    GR_ARRAY(float) impacts; // by lane: the speed at which a manifold met, or -1 if it bore nothing
    GR_ARRAY(gr_solver_batch) batches;
    gr_index_array runs;   // the end of each, in batches
    gr_index_array stages; // the end of each, in runs

    GR_ARRAY(gr_colours) colours; // by seat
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
