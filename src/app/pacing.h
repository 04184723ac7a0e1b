// Shares real time out into fixed steps.
#ifndef GR_APP_PACING_H
#define GR_APP_PACING_H

#include <stdint.h>

// After a stall the game slows down, rather than fall further behind by trying to catch up.
#define GR_LONGEST_FRAME_SECONDS 0.25

// Start `owed` at 1, which shows the latest step and runs the next as soon as any time has passed.
typedef struct gr_pacing {
    double owed;  // steps that time has called for and that have not run; 0 to 1 between frames
    double scale; // game seconds to a real second
} gr_pacing;

// How many steps to run for a frame of this length. A paused game shows its latest step.
static inline int32_t gr_pacing_steps(gr_pacing *pacing, double seconds, int32_t step_rate) {
    if (pacing->scale == 0) {
        pacing->owed = 1;
        return 0;
    }
    seconds = seconds < GR_LONGEST_FRAME_SECONDS ? seconds : GR_LONGEST_FRAME_SECONDS;
    pacing->owed += seconds * pacing->scale * step_rate;
    int32_t steps = (int32_t)pacing->owed;
    pacing->owed -= steps;
    return steps;
}

// As in goral_view.
static inline float gr_pacing_lag(const gr_pacing *pacing) {
    return (float)(1 - pacing->owed);
}

#endif
