// Which seat each body that is awake has.
#ifndef GR_PHYSICS_SOLVER_SEATING_H
#define GR_PHYSICS_SOLVER_SEATING_H

#include "physics/solver/plan.h"

// Fills in the plan's seats and its count of districts. False if out of memory.
bool gr_seat_bodies(gr_plan *plan, const gr_physics_state *s, const goral_allocator *allocator);

static inline uint32_t gr_district_of(const gr_plan *plan, uint32_t seat) {
    return (uint32_t)(seat * plan->district_rate >> 32);
}

#endif
