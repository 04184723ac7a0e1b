// Conditions on parameters, such as "speed > 0.1 and not falling", compiled to a few steps.
#ifndef GR_STATES_CONDITION_H
#define GR_STATES_CONDITION_H

#include "base/arena.h"
#include "base/roster.h"

enum {
    GR_CONDITION_MOST_BYTES = 1024,
    GR_CONDITION_MOST_DEPTH = 24, // of brackets and `not`
};

// All zero always holds.
typedef struct gr_condition {
    const struct gr_condition_step *steps;
    int32_t count;
} gr_condition;

// The text may be null. An error gives the column.
bool gr_condition_compile(gr_condition *condition, const char *text, gr_roster parameters,
                          gr_arena *arena, goral_error *error);

bool gr_condition_holds(const gr_condition *condition, const float *values);
bool gr_condition_reads(const gr_condition *condition, int32_t parameter);

// Whether a condition would read this as the name of a parameter.
bool gr_condition_can_name(const char *name);

#endif
