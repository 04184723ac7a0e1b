// Chooses a machine's transitions.
#include "states/machine.h"

#include <math.h>

// The nth that may leave a state, in the order in which they are tried; null for one that may not.
static const gr_transition *candidate(const gr_machine *machine, int32_t state, int32_t n) {
    const gr_state *from = &machine->states[state];
    if (n >= machine->any_count)
        return &machine->transitions[from->first + n - machine->any_count];
    const gr_transition *any = &machine->transitions[n];
    return any->to != state && machine->states[any->to].layer == from->layer ? any : NULL;
}

// Zero or less if it need not wait.
static double distance_to_exit(const gr_transition *transition, const gr_progress *progress) {
    double exit_time = transition->exit_time;
    if (exit_time == 0 || progress->length == 0)
        return 0;
    if (progress->loops && exit_time > 1)
        return round((exit_time - progress->laps) * progress->length) - progress->at;
    double distance = fmax(1, round(fmin(exit_time, 1) * progress->length)) - progress->at;
    return progress->loops && distance <= 0 ? distance + progress->length : distance;
}

const gr_transition *gr_machine_choose(const gr_machine *machine, int32_t state,
                                       const float *values, const gr_progress *progress) {
    for (int32_t n = 0; n < machine->any_count + machine->states[state].count; n++) {
        const gr_transition *transition = candidate(machine, state, n);
        if (transition && gr_condition_holds(&transition->when, values) &&
            distance_to_exit(transition, progress) <= 0)
            return transition;
    }
    return NULL;
}

const gr_transition *gr_machine_foresee(const gr_machine *machine, int32_t state,
                                        const float *values, const gr_progress *progress,
                                        double *distance) {
    const gr_transition *next = NULL;
    *distance = INFINITY;
    if (!machine->states[state].timed)
        return NULL;
    for (int32_t n = 0; n < machine->any_count + machine->states[state].count; n++) {
        const gr_transition *transition = candidate(machine, state, n);
        double away = transition ? distance_to_exit(transition, progress) : 0;
        if (away > 0 && away < *distance && gr_condition_holds(&transition->when, values)) {
            next = transition;
            *distance = away;
        }
    }
    return next;
}

void gr_machine_consume(const gr_machine *machine, const gr_transition *taken, float *values) {
    for (int32_t i = 0; i < machine->parameter_count; i++)
        if (machine->parameters[i].trigger && values[i] != 0 && gr_condition_reads(&taken->when, i))
            values[i] = 0;
}
