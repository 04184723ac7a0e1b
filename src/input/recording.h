// How a recording is stored: as runs of steps with one input.
#ifndef GR_INPUT_RECORDING_H
#define GR_INPUT_RECORDING_H

#include "base/array.h"

#include <goral/input.h>

typedef struct gr_input_run {
    goral_input input;
    int32_t end; // the step after its last
} gr_input_run;

struct goral_recording {
    goral_allocator allocator;
    GR_ARRAY(gr_input_run) runs;
};

// To at most so many steps.
void gr_recording_cut(goral_recording *recording, int32_t length);

#endif
