// A state machine's constant part, and the choice of its next transition. It knows nothing of
// clips: the owner keeps the present state and the parameters' values, and says how far a state has
// played.
#ifndef GR_STATES_MACHINE_H
#define GR_STATES_MACHINE_H

#include "states/condition.h"

#include <goral/states.h>

enum {
    GR_MOST_PARAMETERS = 256,
    GR_MOST_STATES = 1024,
    GR_MOST_TRANSITIONS = 4096,
};

#define GR_USUAL_FADE 0.2f   // seconds
#define GR_LONGEST_FADE 3600 // seconds
#define GR_MOST_SPEED 1000

typedef struct gr_transition {
    int32_t from, to; // `from` is -1 for any state
    gr_condition when;
    double exit_time; // zero for none
    float fade;
    goral_fade_kind fade_kind;
    bool in_phase;
} gr_transition;

typedef struct gr_state {
    const char *name;
    int32_t layer;
    int32_t speed_by; // a parameter, or -1
    float speed;
    goral_optional_bool loop;
    bool timed;           // a transition that may leave it has an exit time
    int32_t first, count; // its own transitions
} gr_state;

// Start one as all zero, declare its parameters, and then build it. The arena holds all of it.
typedef struct gr_machine {
    goral_parameter *parameters;
    gr_state *states;
    gr_transition *transitions; // those from any state, and then each state's
    int32_t parameter_count, state_count, any_count;
} gr_machine;

// It leaves room for `spare` calls of gr_machine_need.
bool gr_machine_declare(gr_machine *machine, const goral_parameter *parameters, int32_t count,
                        int32_t spare, gr_arena *arena, goral_error *error);

// The parameter of that name, which is added if there is none. -1 is a failure.
int32_t gr_machine_need(gr_machine *machine, const char *name, gr_arena *arena, goral_error *error);

typedef struct gr_machine_desc {
    const goral_state *states;
    int32_t state_count;
    const goral_transition *transitions;
    int32_t transition_count;
    gr_roster layers; // the first is that of a state which names none
} gr_machine_desc;

bool gr_machine_build(gr_machine *machine, const gr_machine_desc *desc, gr_arena *arena,
                      goral_error *error);

// Each gives -1 and lists the names, if there is no such thing.
int32_t gr_machine_find_parameter(const gr_machine *machine, const char *name, goral_error *error);
int32_t gr_machine_find_state(const gr_machine *machine, const char *name, goral_error *error);
int32_t gr_find_in_graph(gr_roster roster, const char *name, const char *noun, goral_error *error);

bool gr_check_fade(const char *field, float seconds, goral_fade_kind kind, goral_error *error);
bool gr_check_speed(float speed, goral_error *error);

// ---- Running

// How far a state has played, in any unit so small that exit times may be rounded to it.
typedef struct gr_progress {
    double laps;   // whole loops before this one
    double at;     // from 0 to `length`, in the direction of play
    double length; // with zero, every exit time has passed
    bool loops;
} gr_progress;

// The first transition that can be taken now, or null.
const gr_transition *gr_machine_choose(const gr_machine *machine, int32_t state,
                                       const float *values, const gr_progress *progress);

// Of those whose conditions hold, the one whose exit time comes next, or null. `distance` is how
// much further the state has to play, and is above zero.
const gr_transition *gr_machine_foresee(const gr_machine *machine, int32_t state,
                                        const float *values, const gr_progress *progress,
                                        double *distance);

// Lowers the triggers that a taken transition asked for.
void gr_machine_consume(const gr_machine *machine, const gr_transition *taken, float *values);

#endif
