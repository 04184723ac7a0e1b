// Runs the solver.
#ifndef GR_PHYSICS_SOLVER_SUBSTEPS_H
#define GR_PHYSICS_SOLVER_SUBSTEPS_H

#include "physics/solver/plan.h"

// Leaves each seat's speeds and shift in the plan, and the impulses in the state.
void gr_solve(const gr_plan *plan, const gr_physics_state *s, const goral_jobs *jobs);

#endif
