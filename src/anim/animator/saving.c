// An animator's layers by name, for a saved game and for a graph that has been made anew.
#include "anim/animator/fading.h"
#include "anim/animator/playing.h"

gr_saved_layer gr_animator_save_layer(const goral_animator *animator, int32_t index) {
    const goral_graph *graph = animator->graph;
    const gr_layer *layer = &animator->layers[index];
    const gr_track *lead = gr_layer_lead(layer);
    goral_playing playing = gr_animator_playing(animator, index);
    gr_progress progress = gr_track_progress(graph, lead);
    return (gr_saved_layer){
        .layer = index ? graph->layers[index].name : NULL,
        .state = playing.state,
        .clip = playing.clip,
        .time = playing.time,
        .played = lead->laps + (progress.length > 0 ? progress.at / progress.length : 0),
        .speed = lead->speed,
        .weight = layer->weight,
        .loop = lead->flags & GR_TRACK_LOOPS,
        .fade_at_end = lead->tail != 0,
        .fresh = graph->skeleton
                     ? lead->flags & GR_TRACK_FRESH && (layer->state < 0 || layer->entered)
                     : !animator->started,
    };
}

static bool check(const gr_saved_layer *saved, goral_error *error) {
    return gr_check_speed(saved->speed, error) && gr_check_weight(saved->weight, error) &&
           gr_check_time("time", saved->time, error) &&
           ((saved->played >= 0 && isfinite(saved->played)) ||
            gr_fail(error, GORAL_ERROR_ARGUMENT, "played must be zero or more, not %g",
                    saved->played));
}

static bool find_state(const goral_graph *graph, int32_t layer, const char *name, int32_t *state,
                       goral_error *error) {
    *state = gr_machine_find_state(&graph->machine, name, error);
    return *state >= 0 &&
           (graph->machine.states[*state].layer == layer ||
            gr_fail(error, GORAL_ERROR_ARGUMENT, "the state \"%s\" is of another layer", name));
}

static void set_clock(const goral_graph *graph, gr_track *track, const gr_saved_layer *saved) {
    gr_track_seek_seconds(graph, track, saved->time);
    gr_progress progress = gr_track_progress(graph, track);
    if (progress.loops && progress.length > 0) {
        track->laps = fmax(0, round(saved->played - progress.at / progress.length));
        track->idle_time += track->laps * progress.length / track->pace;
    }
    if (saved->fade_at_end && !saved->loop && track->motion != GR_NOTHING)
        gr_track_fade_at_end(graph, track, gr_ticks_as_meant(GR_USUAL_FADE));
    if (saved->fresh)
        return;
    track->flags &= ~(uint32_t)GR_TRACK_FRESH;
    if (!progress.loops && progress.at >= progress.length && track->motion != GR_NOTHING)
        track->flags |= GR_TRACK_ENDED;
}

bool gr_animator_restore_layer(goral_animator *animator, const gr_saved_layer *saved,
                               goral_error *error) {
    const goral_graph *graph = animator->graph;
    int32_t index = gr_graph_find_layer(graph, saved->layer, error), motion = GR_NOTHING;
    if (index < 0 || !check(saved, error))
        return false;
    gr_layer *layer = &animator->layers[index];
    int32_t state = layer->state;
    if ((saved->state && !find_state(graph, index, saved->state, &state, error)) ||
        (saved->clip && (motion = gr_graph_find_motion(graph, saved->clip, error)) == GR_NOTHING))
        return false;

    bool of_state = state >= 0 && graph->state_motions[state] == motion;
    gr_track track =
        gr_track_begin(graph, motion, saved->speed, of_state ? gr_state_boost(animator, state) : 1,
                       saved->loop, animator->values);
    track.flags |= of_state ? GR_TRACK_OF_STATE : 0;
    if (graph->skeleton)
        set_clock(graph, &track, saved);
    else
        track.laps = saved->played;
    gr_fade_to(animator, index, track, 0, GORAL_FADE_INERTIAL);
    gr_layer_set_weight(layer, saved->weight, 0);
    layer->state = state;
    layer->entered = saved->fresh && state >= 0;
    layer->announced = saved->fresh ? -1 : state;
    animator->started |= !saved->fresh;
    animator->cued = !saved->fresh || !of_state;
    return true;
}

void gr_animator_carry_over(goral_animator *animator, const goral_animator *from) {
    const goral_graph *graph = animator->graph, *old = from->graph;
    for (int32_t i = 0; i < old->machine.parameter_count; i++) {
        const char *name = old->machine.parameters[i].name;
        if (gr_machine_find_parameter(&graph->machine, name, NULL) >= 0)
            goral_animator_set(animator, name, from->values[i], NULL);
    }
    for (int32_t i = 0; i < old->layer_count; i++) {
        gr_saved_layer saved = gr_animator_save_layer(from, i);
        int32_t index = gr_graph_find_layer(graph, saved.layer, NULL);
        if (index < 0)
            continue;
        // A machine that has lost its state, or is new, starts afresh.
        bool has_machine = graph->layers[index].first_state >= 0;
        if (!has_machine)
            saved.state = NULL;
        if ((has_machine && !saved.state) || !gr_animator_restore_layer(animator, &saved, NULL))
            gr_layer_set_weight(&animator->layers[index], saved.weight, 0);
    }
    animator->started |= from->started;
}
