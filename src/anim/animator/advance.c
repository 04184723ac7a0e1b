// The first half of an update: transitions, clocks, events and root motion.
//
// A step is cut at each exit time that falls within it, so one long step goes through the same
// states, at the same moments, as many short ones.
#include "anim/animator/fading.h"
#include "anim/animator/reports.h"
#include "anim/animator/sprite_driver.h"
#include "anim/animator/travel.h"

enum {
    MOST_CUTS = 16384, // in one step; what is left of it after those goes by in one piece
};

// Root motion and a blend space's glide are summed in pieces no longer than this.
#define LONGEST_PIECE (GR_SECOND / 60)

typedef struct due {
    const gr_transition *transition; // or null
    double ticks;                    // from now
} due;

static bool take(goral_animator *animator, int32_t index, const gr_transition *transition) {
    const goral_graph *graph = animator->graph;
    gr_layer *layer = &animator->layers[index];
    gr_track track = gr_state_track(animator, transition->to);
    if (transition->in_phase)
        gr_track_follow(graph, &track, gr_layer_lead(layer));
    bool whole = gr_fade_to(animator, index, track, gr_ticks_as_meant(transition->fade),
                            transition->fade_kind);
    if (!whole)
        gr_fade_to(animator, index, track, 0, transition->fade_kind);
    layer->state = transition->to;
    layer->entered = true;
    return gr_report_entry(animator, index) && whole;
}

// Every layer has chosen before any trigger is lowered, so that one trigger can move several.
static bool take_all(goral_animator *animator, const due *dues, double ticks) {
    bool whole = true;
    for (int32_t i = 0; i < animator->graph->layer_count; i++)
        if (dues[i].transition && dues[i].ticks <= ticks) {
            gr_machine_consume(&animator->graph->machine, dues[i].transition, animator->values);
            whole &= take(animator, i, dues[i].transition);
        }
    return whole;
}

static bool take_those_ready(goral_animator *animator) {
    const goral_graph *graph = animator->graph;
    due dues[GR_MOST_LAYERS] = {0};
    bool whole = true;
    for (int32_t i = 0; i < graph->layer_count; i++) {
        const gr_layer *layer = &animator->layers[i];
        if (layer->state < 0)
            continue;
        whole &= gr_report_entry(animator, i);
        gr_progress progress = gr_track_progress(graph, gr_layer_lead(layer));
        dues[i].transition =
            gr_machine_choose(&graph->machine, layer->state, animator->values, &progress);
    }
    return take_all(animator, dues, 0) && whole;
}

// Passes the parameters to the tracks, and gives the traits of all the layers together.
static uint32_t steer(goral_animator *animator) {
    const goral_graph *graph = animator->graph;
    uint32_t all = 0;
    for (int32_t i = 0; i < graph->layer_count; i++) {
        gr_layer *layer = &animator->layers[i];
        bool jumps = false;
        for (int32_t k = 0; k < layer->track_count; k++)
            jumps |= gr_track_aim(graph, &layer->tracks[k], animator->values, false);
        uint32_t traits = gr_layer_traits(graph, i, layer) | (jumps ? GR_LAYER_MOVES : 0);
        if (traits & GR_LAYER_COVERS)
            all &= ~(uint32_t)GR_LAYER_MOVES;
        all |= traits & GR_LAYER_SHOWS ? traits : traits & ~(uint32_t)GR_LAYER_MOVES;
    }
    return all;
}

static due next_exit(const goral_animator *animator, const gr_layer *layer) {
    const gr_track *lead = gr_layer_lead(layer);
    if (layer->state < 0 || !gr_track_runs(lead) || gr_track_rate(lead) == 0)
        return (due){0};
    gr_progress progress = gr_track_progress(animator->graph, lead);
    due next;
    next.transition = gr_machine_foresee(&animator->graph->machine, layer->state, animator->values,
                                         &progress, &next.ticks);
    next.ticks /= gr_track_rate(lead);
    return next;
}

// Moves every layer on, as far as the first exit time or by `ticks`, and takes that off `*left`.
static bool play_piece(goral_animator *animator, double ticks, bool with_exits, double *left) {
    const goral_graph *graph = animator->graph;
    due dues[GR_MOST_LAYERS] = {0};
    for (int32_t i = 0; i < graph->layer_count; i++) {
        dues[i] = with_exits ? next_exit(animator, &animator->layers[i]) : (due){0};
        if (dues[i].transition)
            ticks = fmin(ticks, dues[i].ticks);
    }
    if (graph->root_joint >= 0)
        animator->stride = gr_stride_then(animator->stride, gr_travel(animator, ticks));
    bool whole = true, any_leaves = false;
    for (int32_t i = 0; i < graph->layer_count; i++) {
        gr_layer *layer = &animator->layers[i];
        gr_track from = *gr_layer_lead(layer);
        // By its own clock, which would snap past an exit time that is only a rounding away.
        if (dues[i].transition && (dues[i].ticks - ticks) * gr_track_rate(&from) <= GR_SNAP)
            dues[i].ticks = 0;
        bool leaves = dues[i].transition && dues[i].ticks == 0;
        any_leaves |= leaves;
        gr_layer_move(graph, layer, ticks);
        whole &= gr_report_passage(animator, i, &from, leaves);
    }
    *left -= ticks;
    return (!any_leaves || take_all(animator, dues, 0)) && whole;
}

static bool advance_layers(goral_animator *animator, double ticks) {
    const goral_graph *graph = animator->graph;
    bool whole = !graph->machine.state_count || take_those_ready(animator);
    uint32_t traits = steer(animator);
    if (animator->back.from_rest)
        whole &= gr_fade_from_settle(animator);
    if (animator->back.decay.fade > 0) {
        traits |= GR_LAYER_RUNS | GR_LAYER_MOVES;
        gr_decay_move(&animator->back.decay, ticks);
    }
    for (int32_t cuts = 0; ticks > 0 && traits & GR_LAYER_RUNS; cuts++) {
        bool is_fine = cuts < MOST_CUTS && (graph->root_joint >= 0 || traits & GR_LAYER_GLIDES);
        uint32_t events = animator->events.count;
        whole &= play_piece(animator, is_fine ? fmin(ticks, LONGEST_PIECE) : ticks,
                            cuts < MOST_CUTS, &ticks);
        if (animator->events.count != events && graph->machine.state_count)
            traits |= steer(animator);
    }
    gr_stride moved = animator->stride;
    if (moved.x != 0 || moved.y != 0 || moved.z != 0 || moved.turn != 0)
        animator->flags |= GR_ANIMATOR_MOVED;
    if (traits & GR_LAYER_MOVES)
        animator->flags |= GR_POSE_STALE;
    else if (!(traits & GR_LAYER_RUNS) && !animator->events.count)
        animator->flags |= GR_ANIMATOR_ASLEEP;
    return whole;
}

// The step starts from the pose that the game's cuts and seeks have left.
static void begin_step(goral_animator *animator, double ticks) {
    bool stale = animator->flags & (GR_POSE_STALE | GR_POSE_LENT) ||
                 (animator->reweighed && animator->graph->skeleton);
    // With no scene to say how long a pose is lent for, it is lent for good.
    bool lent = animator->flags & GR_POSE_LENT && animator->host.scratch == &animator->own_scratch;
    gr_animator_evaluate(animator, animator->host.scratch);
    bool stays_cut = ticks == 0 && animator->flags & GR_POSE_CUT;
    animator->flags =
        (stale ? GR_POSE_STALE : 0) | (lent ? GR_POSE_LENT : 0) | (stays_cut ? GR_POSE_CUT : 0);
    if (ticks > 0) {
        animator->has_past = false;
        animator->step = ticks;
    }
    animator->events.count = 0;
    animator->stride = (gr_stride){0};
    animator->started = true;
    animator->reweighed = false;
}

bool gr_animator_advance(goral_animator *animator, double seconds, goral_error *error) {
    if (!(seconds >= 0 && seconds <= GR_LONGEST_SECONDS))
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "seconds must be from 0 to %g, not %g",
                       GR_LONGEST_SECONDS, seconds);
    double ticks = round(seconds * GR_SECOND);
    begin_step(animator, ticks);
    bool whole = animator->graph->skeleton ? advance_layers(animator, ticks)
                                           : gr_driver_advance(animator, seconds);
    return whole || gr_out_of_memory(error);
}

goral_transform goral_animator_root_motion(const goral_animator *animator) {
    return gr_stride_transform(animator ? animator->stride : (gr_stride){0});
}
