// Runs a state machine for a sprite.
#include "anim/animator/sprite_driver.h"

#include "anim/animator/reports.h"

void gr_driver_play(goral_animator *animator, gr_track track, gr_sprite_start start) {
    start.clip = track.motion;
    start.name = track.motion == GR_NOTHING ? NULL : animator->graph->motions[track.motion].name;
    start.speed = track.speed * track.boost;
    animator->host.sprite->play(animator->host.context, animator->host.owner, &start);
    // From where it began, so that an exit time in what it has already played is not missed.
    gr_sprite_progress now = gr_driver_progress(animator);
    double head_start = now.duration > 0 ? start.late * fabsf(start.speed) / now.duration : 0;
    track.laps = start.phase.set || start.late == 0 ? fmax(0, now.played - head_start) : 0;
    animator->layers->tracks[0] = track;
    animator->cued = true;
    gr_animator_touch(animator, false);
}

void gr_driver_enter(goral_animator *animator, int32_t state, gr_sprite_start start) {
    start.loop = animator->graph->machine.states[state].loop;
    gr_driver_play(animator, gr_state_track(animator, state), start);
    animator->layers->state = state;
    animator->layers->entered = true;
}

void gr_driver_seek(goral_animator *animator, double seconds, bool loop) {
    double duration = gr_driver_progress(animator).duration;
    if (duration <= 0 || animator->layers->tracks[0].motion == GR_NOTHING)
        return;
    double loops = seconds / duration;
    double phase = loop ? loops - floor(loops) : fmax(0, fmin(loops, 1));
    gr_driver_play(animator, animator->layers->tracks[0],
                   (gr_sprite_start){.loop = GORAL_SET(loop), .phase = GORAL_SET(phase)});
}

goral_optional_double gr_driver_phase(const goral_animator *animator) {
    gr_sprite_progress now = gr_driver_progress(animator);
    return (goral_optional_double){now.duration > 0,
                                   now.duration > 0 ? now.time / now.duration : 0};
}

void gr_driver_pace(const goral_animator *animator) {
    const gr_track *track = animator->layers->tracks;
    animator->host.sprite->set_speed(animator->host.context, animator->host.owner,
                                     track->speed * track->boost);
}

// The transition that was due at the start of the step, or fell due in the course of it. `start`
// gets where the next clip begins.
static const gr_transition *find_due(const goral_animator *animator, gr_sprite_progress now,
                                     double seconds, gr_sprite_start *start) {
    const gr_machine *machine = &animator->graph->machine;
    const gr_layer *layer = animator->layers;
    const gr_track *track = layer->tracks;
    double length = round(now.duration * GR_SECOND), played = fmin(track->laps, now.played);
    double laps = now.loop ? floor(played) : 0, distance = 0;
    gr_progress then = {laps, round((played - laps) * length), length, now.loop};
    const gr_transition *due = gr_machine_choose(machine, layer->state, animator->values, &then);
    if (!due)
        due = gr_machine_foresee(machine, layer->state, animator->values, &then, &distance);
    if (!due || distance > round((now.played - played) * length))
        return NULL;
    double speed = fabsf(track->speed * track->boost);
    start->late =
        distance > 0 && speed > 0 ? fmax(0, seconds - distance / speed / GR_SECOND) : seconds;
    if (due->in_phase && length > 0) {
        double phase = (then.at + distance) / length;
        phase -= phase > 1 ? floor(phase) : 0;
        start->phase =
            (goral_optional_double)GORAL_SET(track->flags & GR_TRACK_BACKWARDS ? 1 - phase : phase);
    }
    return due;
}

bool gr_driver_advance(goral_animator *animator, double seconds) {
    gr_layer *layer = animator->layers;
    if (layer->state < 0)
        return true;
    if (!animator->cued)
        gr_driver_enter(animator, layer->state, (gr_sprite_start){.late = seconds});
    bool whole = gr_report_entry(animator, 0);
    gr_track *track = layer->tracks;
    gr_sprite_progress now = gr_driver_progress(animator);
    gr_sprite_start start = {0};
    const gr_transition *due = find_due(animator, now, seconds, &start);
    track->laps = now.played;
    if (due) {
        gr_machine_consume(&animator->graph->machine, due, animator->values);
        gr_driver_enter(animator, due->to, start);
        whole &= gr_report_entry(animator, 0);
    }
    return whole;
}
