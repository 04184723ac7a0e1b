// One thing that a layer plays. Times are in ticks.
#ifndef GR_ANIM_ANIMATOR_TRACK_H
#define GR_ANIM_ANIMATOR_TRACK_H

#include "anim/animator/graph.h"

// A time this near to a whole tick is that tick, so that rounding never misses an event.
#define GR_SNAP 1e-3

static inline double gr_snap(double ticks) {
    double whole = floor(ticks + 0.5);
    return fabs(ticks - whole) <= GR_SNAP ? whole : ticks;
}

enum {
    GR_TRACK_LOOPS = 1,
    GR_TRACK_BACKWARDS = 2, // the way that it last went
    GR_TRACK_FRESH = 4,     // it has not moved yet, and events at its very start are still to come
    GR_TRACK_FINISHED = 8,
    GR_TRACK_RESTING = 16, // time has passed since it finished
    GR_TRACK_ENDED = GR_TRACK_FINISHED | GR_TRACK_RESTING,
    GR_TRACK_OF_STATE = 32,
};

// One clip, blend space or held pose, or nothing, with its clock.
typedef struct gr_track {
    double time;      // from 0 to the motion's length
    double laps;      // whole loops so far
    double idle_time; // all that it has played, for a blend space's idle points
    double age, fade; // of the cross-fade that brings it in; `fade` is zero once that is over
    float pace; // its clock's ticks for each real one at a speed of 1; zero if it has no length
    float tail; // the share at its end, or below zero at its start, over which it fades away
    float at[2], goal[2]; // in a blend space
    float speed, boost;   // the second is the state's parameter
    int32_t motion;
    int32_t held; // one more than the number of its pose among the animator's, or zero
    uint16_t leader,
        heaviest; // points: the one that reports events, and the one that will next loop
    uint32_t flags;
} gr_track;

// To its start, which is its end if it goes backwards.
void gr_track_rewind(const goral_graph *graph, gr_track *track);

// At its start. `boost` multiplies the speed.
gr_track gr_track_begin(const goral_graph *graph, int32_t motion, float speed, float boost,
                        bool loop, const float *parameters);

void gr_track_set_speed(gr_track *track, float speed, float boost);

// To a time on its own clock, which is wrapped or clamped.
void gr_track_seek(const goral_graph *graph, gr_track *track, double time);
void gr_track_seek_seconds(const goral_graph *graph, gr_track *track, double seconds);

// To as far through as another is. What lies at that very moment has been reported by the other.
void gr_track_follow(const goral_graph *graph, gr_track *track, const gr_track *other);

// Has it fade away over its last ticks, or over its second half if it is shorter.
void gr_track_fade_at_end(const goral_graph *graph, gr_track *track, double ticks);

// Sends a blend space toward its parameters. True if that moved it at once.
bool gr_track_aim(const goral_graph *graph, gr_track *track, const float *parameters, bool at_once);

// Its clock's ticks for each real one, whichever way it goes.
static inline double gr_track_rate(const gr_track *track) {
    return fabs((double)(track->speed * track->boost * track->pace));
}

gr_progress gr_track_progress(const goral_graph *graph, const gr_track *track);
double gr_track_phase(const goral_graph *graph, const gr_track *track); // 0 to 1, from its start
double gr_idle_time(const gr_point *point, const gr_track *track);      // on the clip's own clock

// How much of it shows over the tracks before it, and how much over the layers beneath.
float gr_track_entrance(const gr_track *track);
float gr_track_presence(const goral_graph *graph, const gr_track *track);

bool gr_track_runs(const gr_track *track);

static inline bool gr_track_glides(const gr_track *track) {
    return track->at[0] != track->goal[0] || track->at[1] != track->goal[1];
}

// By more than no time.
void gr_track_move(const goral_graph *graph, gr_track *track, double ticks);

#endif
