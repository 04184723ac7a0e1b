// The calls by which a game drives an animator: their checks, and where their failures go.
#include "anim/animator/fading.h"
#include "anim/animator/playing.h"
#include "anim/animator/sprite_driver.h"

static bool exists(const goral_animator *animator, goral_error *cause) {
    return animator || gr_fail(cause, GORAL_ERROR_ARGUMENT, "the animator is null");
}

static bool outcome(const goral_animator *animator, bool ok, const goral_error *cause,
                    goral_error *error) {
    if (!ok && !error && animator && animator->host.hear)
        animator->host.hear(animator->host.context, animator->host.owner, cause);
    else if (!ok)
        gr_error_deliver(cause, error, animator ? &animator->host.log : &(goral_log){0});
    return ok;
}

// Null is a failure.
static gr_layer *find_layer(const goral_animator *animator, const char *name, goral_error *cause) {
    int32_t index =
        exists(animator, cause) ? gr_graph_find_layer(animator->graph, name, cause) : -1;
    return index < 0 ? NULL : &animator->layers[index];
}

bool goral_animator_update(goral_animator *animator, double seconds, goral_error *error) {
    goral_error cause;
    bool ok = exists(animator, &cause) && gr_animator_advance(animator, seconds, &cause);
    if (animator)
        gr_animator_evaluate(animator, animator->host.scratch);
    return outcome(animator, ok, &cause, error);
}

// ---- Playing

bool goral_animator_play(goral_animator *animator, const goral_play *play, goral_error *error) {
    goral_error cause;
    bool ok = exists(animator, &cause) &&
              gr_animator_play(animator, play ? play : &(goral_play){0}, &cause);
    return outcome(animator, ok, &cause, error);
}

bool goral_animator_seek(goral_animator *animator, const char *layer, double seconds,
                         goral_error *error) {
    goral_error cause;
    gr_layer *found = find_layer(animator, layer, &cause);
    if (!found || !gr_check_time("the time", seconds, &cause))
        return outcome(animator, false, &cause, error);
    if (!animator->graph->skeleton) {
        gr_driver_seek(animator, seconds, gr_driver_progress(animator).loop);
        return true;
    }
    gr_track *lead = gr_layer_lead(found);
    gr_track_seek_seconds(animator->graph, lead, seconds);
    lead->flags &= ~(uint32_t)GR_TRACK_FRESH;
    gr_animator_touch(animator, true);
    return true;
}

static void set_speed(goral_animator *animator, gr_track *lead, float speed, float boost) {
    gr_track_set_speed(lead, speed, boost);
    if (!animator->graph->skeleton && animator->cued)
        gr_driver_pace(animator);
    gr_animator_touch(animator, false);
}

bool goral_animator_set_speed(goral_animator *animator, const char *layer, float speed,
                              goral_error *error) {
    goral_error cause;
    gr_layer *found = find_layer(animator, layer, &cause);
    if (!found || !gr_check_speed(speed, &cause))
        return outcome(animator, false, &cause, error);
    set_speed(animator, gr_layer_lead(found), speed, gr_layer_lead(found)->boost);
    return true;
}

bool goral_animator_set_weight(goral_animator *animator, const char *layer, float weight,
                               float fade, goral_error *error) {
    goral_error cause;
    gr_layer *found = find_layer(animator, layer, &cause);
    if (!found || !gr_check_weight(weight, &cause) ||
        !gr_check_fade("fade", fade, GORAL_FADE_INERTIAL, &cause))
        return outcome(animator, false, &cause, error);
    // A game may drive a weight from step to step, and that is drawn as motion and not as cuts.
    animator->reweighed |= fade == 0 && weight != gr_layer_weight(found);
    gr_layer_set_weight(found, weight, animator->graph->skeleton ? gr_ticks_as_meant(fade) : 0);
    gr_animator_touch(animator, !animator->started);
    return true;
}

goral_playing goral_animator_playing(const goral_animator *animator, const char *layer) {
    int32_t index = animator ? gr_graph_find_layer(animator->graph, layer, NULL) : -1;
    return index < 0 ? (goral_playing){0} : gr_animator_playing(animator, index);
}

// ---- Parameters and states

static int32_t find_parameter(const goral_animator *animator, const char *name,
                              goral_error *cause) {
    return exists(animator, cause)
               ? gr_machine_find_parameter(&animator->graph->machine, name, cause)
               : -1;
}

// Before the first update, a change of direction is a change of the end from which it starts.
static void set_boost(goral_animator *animator, gr_track *lead, float boost) {
    uint32_t was = lead->flags;
    set_speed(animator, lead, lead->speed, boost);
    if (animator->started || !(was & GR_TRACK_FRESH) || !((was ^ lead->flags) & GR_TRACK_BACKWARDS))
        return;
    gr_track_rewind(animator->graph, lead);
    gr_animator_touch(animator, true);
}

// Blend spaces read their parameters at each advance, and start at them with no glide.
static void pass_on(goral_animator *animator, int32_t parameter) {
    const goral_graph *graph = animator->graph;
    for (int32_t i = 0; i < graph->layer_count; i++) {
        gr_layer *layer = &animator->layers[i];
        gr_track *lead = gr_layer_lead(layer);
        if (lead->flags & GR_TRACK_OF_STATE &&
            graph->machine.states[layer->state].speed_by == parameter)
            set_boost(animator, lead, animator->values[parameter]);
        if (!animator->started && gr_track_aim(graph, lead, animator->values, true))
            gr_animator_touch(animator, true);
    }
}

bool goral_animator_set(goral_animator *animator, const char *parameter, float value,
                        goral_error *error) {
    goral_error cause;
    int32_t index = find_parameter(animator, parameter, &cause);
    if (index >= 0 && !isfinite(value))
        gr_error_set(&cause, GORAL_ERROR_ARGUMENT, "the value for \"%s\" is not finite", parameter);
    if (index < 0 || !isfinite(value))
        return outcome(animator, false, &cause, error);
    animator->values[index] = value;
    pass_on(animator, index);
    gr_animator_touch(animator, false);
    return true;
}

float goral_animator_get(const goral_animator *animator, const char *parameter) {
    goral_error cause;
    int32_t index = find_parameter(animator, parameter, &cause);
    return outcome(animator, index >= 0, &cause, NULL) ? animator->values[index] : 0;
}

static bool enter(goral_animator *animator, const char *name, float fade, goral_error *cause) {
    const gr_machine *machine = &animator->graph->machine;
    int32_t state = gr_machine_find_state(machine, name, cause);
    if (state < 0 || !gr_check_fade("fade", fade, GORAL_FADE_INERTIAL, cause))
        return false;
    if (!animator->graph->skeleton) {
        gr_driver_enter(animator, state, (gr_sprite_start){0});
        return true;
    }
    int32_t layer = machine->states[state].layer;
    if (!gr_fade_to(animator, layer, gr_state_track(animator, state), gr_ticks_as_meant(fade),
                    GORAL_FADE_INERTIAL))
        return gr_out_of_memory(cause);
    animator->layers[layer].state = state;
    animator->layers[layer].entered = true;
    return true;
}

bool goral_animator_enter(goral_animator *animator, const char *state, float fade,
                          goral_error *error) {
    goral_error cause;
    return outcome(animator, exists(animator, &cause) && enter(animator, state, fade, &cause),
                   &cause, error);
}

// ---- Snapshots

static bool suits(const goral_animator *animator, const goral_pose_snapshot *snapshot,
                  goral_error *cause) {
    if (!exists(animator, cause))
        return false;
    if (!snapshot)
        return gr_fail(cause, GORAL_ERROR_ARGUMENT, "the snapshot is null");
    return goral_pose_snapshot_pose(snapshot)->skeleton == animator->graph->skeleton ||
           gr_fail(cause, GORAL_ERROR_ARGUMENT, "the snapshot is of another skeleton");
}

bool goral_animator_capture(goral_animator *animator, goral_pose_snapshot *snapshot,
                            goral_error *error) {
    goral_error cause;
    if (!suits(animator, snapshot, &cause))
        return outcome(animator, false, &cause, error);
    const goral_pose *pose = goral_animator_pose(animator);
    bool moving = animator->step > 0 && !(animator->flags & GR_POSE_CUT);
    return goral_pose_snapshot_take(snapshot, pose, moving ? &animator->before : NULL,
                                    (float)(animator->step / GR_SECOND));
}

bool goral_animator_blend_from(goral_animator *animator, const goral_pose_snapshot *snapshot,
                               float seconds, goral_error *error) {
    goral_error cause;
    bool ok =
        suits(animator, snapshot, &cause) &&
        gr_check_fade("seconds", seconds, GORAL_FADE_INERTIAL, &cause) &&
        (gr_fade_from(animator, snapshot, gr_ticks_as_meant(seconds)) || gr_out_of_memory(&cause));
    return outcome(animator, ok, &cause, error);
}
