// Time as a whole number of ticks.
#ifndef GR_BASE_CLOCK_H
#define GR_BASE_CLOCK_H

#include <math.h>
#include <stdint.h>

// A tick is a "flick": a millisecond is a whole number of them, and so is a frame at 8, 10, 12, 15,
// 16, 24, 25, 30, 48, 50, 60, 90, 100, 120 or 144 a second. Frames and steps that should end
// together then do. A double holds 147 days of ticks exactly.
#define GR_TICKS_PER_SECOND INT64_C(705600000)

// Leaves room to add times without overflow.
#define GR_LONGEST_SECONDS 4e9

typedef int64_t gr_ticks;

static inline gr_ticks gr_ticks_from_seconds(double seconds) {
    return llround(seconds * (double)GR_TICKS_PER_SECOND);
}

// `0.1f` is a tick more than a tenth of a second, which would show a frame for one step too many. A
// number that is exactly the float of some whole milliseconds is taken for those.
static inline double gr_seconds_as_meant(double seconds) {
    double whole = round(seconds * 1000) / 1000;
    return fabs(seconds) < 1000 && (double)(float)whole == seconds ? whole : seconds;
}

static inline double gr_ticks_to_seconds(gr_ticks ticks) {
    return (double)ticks / (double)GR_TICKS_PER_SECOND;
}

#endif
