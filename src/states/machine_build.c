// Checks the description of a state machine, and resolves its names to numbers.
#include "states/machine.h"

#include "base/clock.h"
#include "base/memory.h"

#include <string.h>

#define LATEST_EXIT_TIME 1e6f

int32_t gr_find_in_graph(gr_roster roster, const char *name, const char *noun, goral_error *error) {
    int32_t found = gr_roster_find(roster, name);
    if (found < 0)
        gr_roster_refuse(roster, name, noun, "the graph", error);
    return found;
}

static gr_roster parameters_of(const gr_machine *machine) {
    return GR_ROSTER(machine->parameters, name, machine->parameter_count);
}

int32_t gr_machine_find_parameter(const gr_machine *machine, const char *name, goral_error *error) {
    return gr_find_in_graph(parameters_of(machine), name, "parameter", error);
}

int32_t gr_machine_find_state(const gr_machine *machine, const char *name, goral_error *error) {
    gr_roster states = GR_ROSTER(machine->states, name, machine->state_count);
    return gr_find_in_graph(states, name, "state", error);
}

bool gr_check_fade(const char *field, float seconds, goral_fade_kind kind, goral_error *error) {
    if (!(seconds >= 0 && seconds <= GR_LONGEST_FADE))
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "%s must be from 0 to %d seconds, not %g",
                       field, GR_LONGEST_FADE, (double)seconds);
    if (kind != GORAL_FADE_INERTIAL && kind != GORAL_FADE_CROSS)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "fade_kind %d is no goral_fade_kind", kind);
    return true;
}

bool gr_check_speed(float speed, goral_error *error) {
    return fabsf(speed) <= GR_MOST_SPEED ||
           gr_fail(error, GORAL_ERROR_ARGUMENT, "speed must be from -%d to %d, not %g",
                   GR_MOST_SPEED, GR_MOST_SPEED, (double)speed);
}

static bool add_parameter(gr_machine *machine, goral_parameter parameter, gr_arena *arena,
                          goral_error *error) {
    if (!parameter.name)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "name is required");
    if (!gr_condition_can_name(parameter.name))
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "\"%s\" cannot name a parameter: it must be one word with none of "
                       "( ) < > = ! & |, and not a number, and, or, not, true or false",
                       parameter.name);
    if (gr_machine_find_parameter(machine, parameter.name, NULL) >= 0)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "two are named \"%s\"", parameter.name);
    if (!isfinite(parameter.value))
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "value is not finite");
    parameter.name = gr_arena_text(arena, parameter.name, strlen(parameter.name));
    if (!parameter.name)
        return gr_out_of_memory(error);
    machine->parameters[machine->parameter_count++] = parameter;
    return true;
}

bool gr_machine_declare(gr_machine *machine, const goral_parameter *parameters, int32_t count,
                        int32_t spare, gr_arena *arena, goral_error *error) {
    if (!gr_check_array("parameters", parameters, count, GR_MOST_PARAMETERS, error))
        return false;
    machine->parameters = gr_arena_new(arena, goral_parameter, (size_t)(count + spare));
    if (!machine->parameters)
        return gr_out_of_memory(error);
    for (int32_t i = 0; i < count; i++)
        if (!add_parameter(machine, parameters[i], arena, error)) {
            gr_error_prefix(error, "parameters[%d]", i);
            return false;
        }
    return true;
}

int32_t gr_machine_need(gr_machine *machine, const char *name, gr_arena *arena,
                        goral_error *error) {
    int32_t found = gr_machine_find_parameter(machine, name, NULL);
    if (found >= 0 || !add_parameter(machine, (goral_parameter){.name = name}, arena, error))
        return found;
    return machine->parameter_count - 1;
}

static bool add_state(gr_machine *machine, const goral_state *desc, gr_roster layers,
                      gr_arena *arena, goral_error *error) {
    if (!desc->name || !*desc->name)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "name is required");
    if (gr_machine_find_state(machine, desc->name, NULL) >= 0)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "two are named \"%s\"", desc->name);
    gr_state state = {.speed_by = -1, .speed = gr_value_or(desc->speed, 1), .loop = desc->loop};
    if (desc->layer)
        state.layer = gr_find_in_graph(layers, desc->layer, "layer", error);
    if (state.layer < 0 || !gr_check_speed(state.speed, error))
        return false;
    if (desc->speed_by) {
        state.speed_by = gr_machine_find_parameter(machine, desc->speed_by, error);
        if (state.speed_by < 0)
            return false;
    }
    state.name = gr_arena_text(arena, desc->name, strlen(desc->name));
    if (!state.name)
        return gr_out_of_memory(error);
    machine->states[machine->state_count++] = state;
    return true;
}

static bool read_transition(const gr_machine *machine, const goral_transition *desc,
                            gr_transition *made, gr_arena *arena, goral_error *error) {
    if (!desc->to)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "to is required");
    float exit_time = gr_value_or(desc->exit_time, 0);
    *made = (gr_transition){
        .from = desc->from ? gr_machine_find_state(machine, desc->from, error) : -1,
        .to = gr_machine_find_state(machine, desc->to, error),
        .exit_time = gr_seconds_as_meant(exit_time),
        .fade = gr_value_or(desc->fade, GR_USUAL_FADE),
        .fade_kind = desc->fade_kind,
        .in_phase = desc->in_phase,
    };
    if (made->to < 0 || (desc->from && made->from < 0) ||
        !gr_check_fade("fade", made->fade, made->fade_kind, error))
        return false;
    if (desc->from && machine->states[made->from].layer != machine->states[made->to].layer)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "\"%s\" and \"%s\" are in different layers",
                       desc->from, desc->to);
    if (!(exit_time >= 0 && exit_time <= LATEST_EXIT_TIME))
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "exit_time must be from 0 to %g, not %g",
                       (double)LATEST_EXIT_TIME, (double)exit_time);
    if (gr_condition_compile(&made->when, desc->when, parameters_of(machine), arena, error))
        return true;
    gr_error_prefix(error, "when");
    return false;
}

// A counting sort by the state that they leave, which keeps each state's in order.
static void group_transitions(gr_machine *machine, const gr_transition *given, int32_t count) {
    bool any_timed = false;
    for (int32_t i = 0; i < count; i++)
        if (given[i].from < 0) {
            machine->transitions[machine->any_count++] = given[i];
            any_timed |= given[i].exit_time > 0;
        } else {
            machine->states[given[i].from].count++;
        }
    int32_t first = machine->any_count;
    for (int32_t i = 0; i < machine->state_count; i++) {
        gr_state *state = &machine->states[i];
        state->first = first;
        first += state->count;
        state->count = 0;
        state->timed = any_timed;
    }
    for (int32_t i = 0; i < count; i++)
        if (given[i].from >= 0) {
            gr_state *state = &machine->states[given[i].from];
            machine->transitions[state->first + state->count++] = given[i];
            state->timed |= given[i].exit_time > 0;
        }
}

bool gr_machine_build(gr_machine *machine, const gr_machine_desc *desc, gr_arena *arena,
                      goral_error *error) {
    int32_t count = desc->transition_count;
    if (!gr_check_array("states", desc->states, desc->state_count, GR_MOST_STATES, error) ||
        !gr_check_array("transitions", desc->transitions, count, GR_MOST_TRANSITIONS, error))
        return false;
    machine->states = gr_arena_new(arena, gr_state, (size_t)desc->state_count);
    machine->transitions = gr_arena_new(arena, gr_transition, (size_t)count);
    gr_transition *given = gr_arena_new(arena, gr_transition, (size_t)count);
    if (!machine->states || !machine->transitions || !given)
        return gr_out_of_memory(error);
    for (int32_t i = 0; i < desc->state_count; i++)
        if (!add_state(machine, &desc->states[i], desc->layers, arena, error)) {
            gr_error_prefix(error, "states[%d]", i);
            return false;
        }
    for (int32_t i = 0; i < count; i++)
        if (!read_transition(machine, &desc->transitions[i], &given[i], arena, error)) {
            gr_error_prefix(error, "transitions[%d]", i);
            return false;
        }
    group_transitions(machine, given, count);
    return true;
}
