// Chooses where a foot goes next.
#ifndef GR_CHARACTER_WALKER_STEP_PLANNER_H
#define GR_CHARACTER_WALKER_STEP_PLANNER_H

#include "character/walker/gait.h"

typedef struct gr_step_request {
    gr_footprint stance; // of the foot that stays
    int side;            // of the one that moves
    gr_wish wish;
    goral_vec3 prior_velocity;
    const gr_footprint *shunned; // a place that has been tried, and leads nowhere; may be null
} gr_step_request;

// The request's wish, turned along any wall that it would meet at a slant.
gr_wish gr_deflected_wish(const goral_walker *w, const gr_ground *ground,
                          const gr_step_request *request);

// It has no duration if there is nowhere to go.
gr_pace gr_plan_pace(const goral_walker *walker, const gr_ground *ground,
                     const gr_step_request *request);

// Whether nothing has come to stand in the way of one that was planned earlier.
bool gr_pace_is_open(const goral_walker *walker, const gr_ground *ground,
                     const gr_footprint *stance, const gr_pace *pace);

#endif
