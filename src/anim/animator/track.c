// A track's clock, and its place in a blend space.
#include "anim/animator/track.h"

#include "anim/animator/blend_space.h"

// In spans of a blend space's points.
#define NEAR_ENOUGH 1e-5
#define FARTHEST 1e4

#define LEAST_CYCLE 1e-6 // seconds
#define LEAST_TAIL 1e-6  // of a loop; zero would mean none
#define LN_2 0.6931471805599453

static double length_of(const goral_graph *graph, const gr_track *track) {
    return track->motion == GR_NOTHING ? 0 : graph->motions[track->motion].length;
}

// Finds the cycle's length from the points that are in phase, so that an idle among walks shortens
// the stride and leaves the cadence alone.
static void retune(const gr_motion *space, gr_track *track) {
    float weights[GR_MOST_BLEND_POINTS];
    gr_motion_weigh(space, track->at, weights);
    double cycle = 0, total = 0;
    float most = 0;
    for (int32_t i = 0; i < space->point_count; i++) {
        const gr_point *point = &space->points[i];
        float claim = weights[i] > 0 && !point->idle ? weights[i] + 1 : weights[i];
        if (claim > most) {
            most = claim;
            track->heaviest = (uint16_t)i;
        }
        if (weights[i] > 0 && !point->idle) {
            cycle += weights[i] * (point->clip->length / GR_SECOND) / fabsf(point->speed);
            total += weights[i];
        }
    }
    const gr_point *heaviest = &space->points[track->heaviest];
    if (total > 0)
        cycle /= total;
    else if (heaviest->speed != 0)
        cycle = heaviest->clip->length / GR_SECOND / fabsf(heaviest->speed);
    track->pace = cycle > 0 ? (float)(1 / fmax(cycle, LEAST_CYCLE)) : 0;
    // Two clips' footfalls are seldom at just the same phase, so a change of leader waits for the
    // next loop if it can.
    if (weights[track->leader] == 0 || space->points[track->leader].idle ||
        track->flags & GR_TRACK_FRESH)
        track->leader = track->heaviest;
}

bool gr_track_aim(const goral_graph *graph, gr_track *track, const float *parameters,
                  bool at_once) {
    if (track->motion == GR_NOTHING || !graph->motions[track->motion].space)
        return false;
    const gr_motion *space = &graph->motions[track->motion];
    for (int axis = 0; axis < 2 && space->parameters[axis] >= 0; axis++) {
        double at =
            (parameters[space->parameters[axis]] - space->origin[axis]) * space->scale[axis];
        track->goal[axis] = (float)GR_MAX(GR_MIN(at, FARTHEST), -FARTHEST);
    }
    if (!gr_track_glides(track) || (space->half_life > 0 && !at_once))
        return false;
    track->at[0] = track->goal[0];
    track->at[1] = track->goal[1];
    retune(space, track);
    return true;
}

void gr_track_rewind(const goral_graph *graph, gr_track *track) {
    track->time = track->flags & GR_TRACK_BACKWARDS ? length_of(graph, track) : 0;
}

gr_track gr_track_begin(const goral_graph *graph, int32_t motion, float speed, float boost,
                        bool loop, const float *parameters) {
    gr_track track = {.motion = motion, .flags = GR_TRACK_FRESH | (loop ? GR_TRACK_LOOPS : 0)};
    track.flags |= speed < 0 ? GR_TRACK_BACKWARDS : 0;
    gr_track_set_speed(&track, speed, boost);
    track.pace = length_of(graph, &track) > 0;
    gr_track_rewind(graph, &track);
    if (motion != GR_NOTHING && graph->motions[motion].space &&
        !gr_track_aim(graph, &track, parameters, true))
        retune(&graph->motions[motion], &track);
    return track;
}

void gr_track_set_speed(gr_track *track, float speed, float boost) {
    track->speed = speed;
    track->boost = GR_MAX(GR_MIN(boost, GR_MOST_SPEED), -GR_MOST_SPEED);
    float product = speed * track->boost;
    if (product != 0 && (product < 0) != !!(track->flags & GR_TRACK_BACKWARDS))
        track->flags = (track->flags ^ GR_TRACK_BACKWARDS) & ~(uint32_t)GR_TRACK_ENDED;
}

void gr_track_seek(const goral_graph *graph, gr_track *track, double time) {
    double length = length_of(graph, track);
    track->idle_time = track->pace > 0 ? time / track->pace : 0;
    if (track->flags & GR_TRACK_LOOPS && length > 0) {
        time = fmod(time, length);
        if (time < 0 || (time == 0 && track->flags & GR_TRACK_BACKWARDS))
            time += length;
    }
    track->time = fmax(0, fmin(gr_snap(time), length));
    track->flags &= ~(uint32_t)GR_TRACK_ENDED;
}

void gr_track_seek_seconds(const goral_graph *graph, gr_track *track, double seconds) {
    gr_track_seek(graph, track, gr_seconds_as_meant(seconds) * GR_SECOND * track->pace);
}

void gr_track_follow(const goral_graph *graph, gr_track *track, const gr_track *other) {
    if (other->motion == GR_NOTHING)
        return;
    gr_track_seek(graph, track, gr_track_phase(graph, other) * length_of(graph, track));
    track->flags &= other->flags | ~(uint32_t)GR_TRACK_FRESH;
}

void gr_track_fade_at_end(const goral_graph *graph, gr_track *track, double ticks) {
    double length = length_of(graph, track);
    double share = length > 0 ? ticks * gr_track_rate(track) / length : 0;
    share = fmax(LEAST_TAIL, fmin(share, 0.5));
    track->tail = (float)(track->flags & GR_TRACK_BACKWARDS ? -share : share);
}

gr_progress gr_track_progress(const goral_graph *graph, const gr_track *track) {
    double length = length_of(graph, track);
    double at = track->flags & GR_TRACK_BACKWARDS ? length - track->time : track->time;
    return (gr_progress){track->laps, at, track->pace > 0 ? length : 0,
                         track->flags & GR_TRACK_LOOPS};
}

double gr_track_phase(const goral_graph *graph, const gr_track *track) {
    double length = length_of(graph, track);
    return length > 0 ? track->time / length : 0;
}

double gr_idle_time(const gr_point *point, const gr_track *track) {
    double length = point->clip->length;
    if (length == 0)
        return 0;
    double time = gr_snap(fmod(point->phase * length + track->idle_time * point->speed, length));
    return time < 0 ? time + length : time;
}

static float smooth(double share) {
    return share >= 1 ? 1 : (float)(share * share * (3 - 2 * share));
}

float gr_track_entrance(const gr_track *track) {
    return track->fade > 0 ? smooth(track->age / track->fade) : 1;
}

float gr_track_presence(const goral_graph *graph, const gr_track *track) {
    if (track->tail == 0)
        return track->motion != GR_NOTHING || track->held;
    if (track->pace == 0)
        return !(track->flags & GR_TRACK_FINISHED);
    double phase = gr_track_phase(graph, track);
    return smooth(track->tail > 0 ? (1 - phase) / track->tail : phase / -track->tail);
}

// Two to the power of minus that, by a series: the C library's has other bits on other systems.
static double halved(double times) {
    if (times > 64)
        return 0;
    double whole = floor(times), x = (whole - times) * LN_2, sum = 1;
    for (int n = 12; n > 0; n--)
        sum = 1 + sum * x / n;
    return ldexp(sum, -(int)whole);
}

static void glide(const gr_motion *space, gr_track *track, double ticks) {
    double left = halved(ticks / space->half_life);
    for (int axis = 0; axis < 2; axis++) {
        float goal = track->goal[axis], gap = (float)((track->at[axis] - goal) * left);
        track->at[axis] = fabsf(gap) < NEAR_ENOUGH * (1 + fabsf(goal)) ? goal : goal + gap;
    }
    retune(space, track);
}

bool gr_track_runs(const gr_track *track) {
    if (track->motion == GR_NOTHING || track->flags & GR_TRACK_RESTING)
        return false;
    return track->speed * track->boost != 0;
}

static void run_clock(const goral_graph *graph, gr_track *track, double ticks) {
    gr_progress progress = gr_track_progress(graph, track);
    double at = gr_snap(progress.at + gr_track_rate(track) * ticks), played = ticks;
    track->flags &= ~(uint32_t)GR_TRACK_FRESH;
    if (at >= progress.length && !progress.loops) {
        bool past = at > progress.length || progress.length == 0;
        track->flags |= past ? GR_TRACK_ENDED : GR_TRACK_FINISHED;
        played = progress.length > 0 ? (progress.length - progress.at) / gr_track_rate(track) : 0;
        at = progress.length;
    } else if (at >= progress.length && progress.length > 0) {
        double rest = fmod(at, progress.length);
        track->laps += round((at - rest) / progress.length);
        track->leader = track->heaviest;
        at = rest;
    }
    track->idle_time += played * (track->speed * track->boost);
    if (progress.length > 0)
        track->time = track->flags & GR_TRACK_BACKWARDS ? progress.length - at : at;
}

void gr_track_move(const goral_graph *graph, gr_track *track, double ticks) {
    if (gr_track_runs(track))
        run_clock(graph, track, ticks);
    if (gr_track_glides(track))
        glide(&graph->motions[track->motion], track, ticks);
    if (track->fade > 0)
        track->age += ticks;
}
