// How long something drawn with no object stays. One from a step shows until the next step. One
// from outside a step shows in the next picture, and in any drawn `again` before another is given.
#ifndef GR_SCENE_STAMP_H
#define GR_SCENE_STAMP_H

#include <stdbool.h>
#include <stdint.h>

typedef struct gr_stamp_life {
    uint64_t turn; // among all the scene's stamps; its piece's tie is GR_TIE_STAMPS plus this
    bool from_step;
} gr_stamp_life;

typedef struct gr_stamp_clock {
    uint64_t turns;
    uint64_t first_of_step, first_of_picture; // earlier turns are over
    bool shown;                               // all from outside a step have been
} gr_stamp_clock;

static inline gr_stamp_life gr_stamp_begin(gr_stamp_clock *clock, bool in_step) {
    if (!in_step && clock->shown) {
        clock->first_of_picture = clock->turns;
        clock->shown = false;
    }
    return (gr_stamp_life){clock->turns++, in_step};
}

// A type drops those that are over in its `begin_step` and `prepare`.
static inline bool gr_stamp_is_over(const gr_stamp_clock *clock, gr_stamp_life life) {
    return life.turn < (life.from_step ? clock->first_of_step : clock->first_of_picture);
}

static inline void gr_stamp_clock_step(gr_stamp_clock *clock) {
    clock->first_of_step = clock->turns;
}

static inline void gr_stamp_clock_picture(gr_stamp_clock *clock, bool again) {
    if (clock->shown && !again)
        clock->first_of_picture = clock->turns;
    clock->shown = true;
}

#endif
