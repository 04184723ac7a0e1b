// Turns the stretch of time that a track has played into events.
#include "anim/animator/reports.h"

// A stretch of a clock that may have come round. Its ends are counted in the direction of play.
typedef struct passage {
    double length;
    double from, to;
    double laps;
    bool backwards;
    bool fresh;   // what lies at `from` itself is passed too
    bool leaving; // what lies at the start of the last loop is not, if it ends there
} passage;

typedef struct reporter {
    goral_animator *animator;
    const char *layer, *clip;
    bool whole;
} reporter;

static void report(reporter *to, goral_animator_event_type type, const char *name) {
    goral_animator_event event = {type, to->layer, to->clip, name};
    to->whole &= gr_array_push(gr_animator_allocator(to->animator), &to->animator->events, event);
}

static bool has_room(const reporter *to) {
    return to->whole && to->animator->events.count < GR_MOST_EVENTS;
}

// Those after `from`, up to and with `until`.
static void report_cues(reporter *to, gr_cues cues, const passage *span, double from,
                        double until) {
    for (int32_t i = 0; i < cues.count && has_room(to); i++) {
        const gr_cue *cue = &cues.items[span->backwards ? cues.count - 1 - i : i];
        double at = span->backwards ? span->length - cue->time : cue->time;
        if (at > from && at <= until)
            report(to, GORAL_ANIMATOR_EVENT, cue->name);
    }
}

// The first loop has the cues of `first`, and later ones those of `rest`.
static void report_loops(reporter *to, const passage *span, gr_cues first, gr_cues rest,
                         bool with_loops) {
    bool stops_at_seam = span->leaving && span->laps > 0 && span->to == 0;
    double laps = span->laps - stops_at_seam, end = stops_at_seam ? span->length : span->to;
    report_cues(to, first, span, span->fresh ? span->from - GR_SNAP : span->from,
                laps > 0 ? span->length : end);
    for (int32_t lap = 1; lap <= fmin(laps, GR_MOST_EVENTS) && has_room(to); lap++) {
        if (with_loops)
            report(to, GORAL_ANIMATOR_LOOP, NULL);
        report_cues(to, rest, span, -1, lap < laps ? span->length : end);
    }
}

// A blend space's idle has a clock of its own.
static void report_idle(reporter *to, const gr_point *point, const gr_track *from,
                        const gr_track *now) {
    double length = point->clip->length, moved = (now->idle_time - from->idle_time) * point->speed;
    if (length == 0 || moved == 0)
        return;
    passage span = {length, gr_idle_time(point, from), gr_idle_time(point, now),
                    .backwards = moved < 0, .fresh = from->flags & GR_TRACK_FRESH};
    if (span.backwards) {
        span.from = span.from > 0 ? length - span.from : 0;
        span.to = span.to > 0 ? length - span.to : 0;
    }
    span.laps = round((span.from + fabs(moved) - span.to) / length);
    report_loops(to, &span, point->cues, point->cues, false);
}

static gr_cues cycle_cues(const gr_point *point) {
    return point->idle ? (gr_cues){0} : point->cues;
}

bool gr_report_passage(goral_animator *animator, int32_t layer, const gr_track *from,
                       bool leaving) {
    if (!gr_track_runs(from))
        return true;
    const goral_graph *graph = animator->graph;
    const gr_track *now = gr_layer_lead(&animator->layers[layer]);
    const gr_motion *motion = &graph->motions[from->motion];
    const gr_point *leader = &motion->points[from->leader];
    reporter to = {animator, graph->layers[layer].name, motion->name, true};
    if (leader->idle && leader->cues.count)
        report_idle(&to, leader, from, now);
    if (leader->cues.count || now->laps != from->laps) {
        passage span = {
            motion->length,
            gr_track_progress(graph, from).at,
            gr_track_progress(graph, now).at,
            now->laps - from->laps,
            from->flags & GR_TRACK_BACKWARDS,
            from->flags & GR_TRACK_FRESH,
            leaving,
        };
        report_loops(&to, &span, cycle_cues(leader), cycle_cues(&motion->points[from->heaviest]),
                     true);
    }
    if (now->flags & ~from->flags & GR_TRACK_FINISHED)
        report(&to, GORAL_ANIMATOR_FINISH, NULL);
    return to.whole;
}

static void report_state(reporter *to, goral_animator_event_type type, int32_t state) {
    const goral_graph *graph = to->animator->graph;
    int32_t motion = graph->state_motions[state];
    to->clip = motion == GR_NOTHING ? NULL : graph->motions[motion].name;
    report(to, type, graph->machine.states[state].name);
}

bool gr_report_entry(goral_animator *animator, int32_t index) {
    gr_layer *layer = &animator->layers[index];
    if (!layer->entered)
        return true;
    reporter to = {animator, animator->graph->layers[index].name, .whole = true};
    if (layer->announced >= 0)
        report_state(&to, GORAL_ANIMATOR_EXIT, layer->announced);
    report_state(&to, GORAL_ANIMATOR_ENTER, layer->state);
    layer->announced = layer->state;
    layer->entered = false;
    return to.whole;
}

goral_animator_events goral_animator_get_events(const goral_animator *animator) {
    if (!animator)
        return (goral_animator_events){0};
    return (goral_animator_events){animator->events.items, (int32_t)animator->events.count};
}
