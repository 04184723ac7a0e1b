// Starts what the game asks a layer to play, and says what it is playing.
#include "anim/animator/playing.h"

#include "anim/animator/fading.h"
#include "anim/animator/sprite_driver.h"

// A goral_play, checked and with its defaults filled in.
typedef struct request {
    const goral_play *play;
    int32_t layer, motion;
    float speed;
    double fade; // ticks
    bool loop;
} request;

bool gr_check_time(const char *field, double seconds, goral_error *error) {
    return fabs(seconds) <= GR_LONGEST_SECONDS ||
           gr_fail(error, GORAL_ERROR_ARGUMENT, "%s must be from -%g to %g seconds, not %g", field,
                   GR_LONGEST_SECONDS, GR_LONGEST_SECONDS, seconds);
}

static bool check_together(const goral_graph *graph, const goral_play *play, goral_error *error) {
    const char *fault = NULL;
    if (play->clip && play->snapshot)
        fault = "give a clip or a snapshot, not both";
    else if (play->time.set && play->in_phase)
        fault = "give a time or in_phase, not both";
    else if (play->fade_at_end && play->loop.set && play->loop.value)
        fault = "a clip that loops has no end to fade at";
    else if (play->snapshot &&
             goral_pose_snapshot_pose(play->snapshot)->skeleton != graph->skeleton)
        fault = "the snapshot is of another skeleton";
    return !fault || gr_fail(error, GORAL_ERROR_ARGUMENT, "%s", fault);
}

static bool read_request(const goral_animator *animator, const goral_play *play, request *wanted,
                         goral_error *error) {
    const goral_graph *graph = animator->graph;
    float fade = gr_value_or(play->fade, animator->started ? GR_USUAL_FADE : 0);
    *wanted = (request){
        .play = play,
        .layer = gr_graph_find_layer(graph, play->layer, error),
        .motion = GR_NOTHING,
        .speed = gr_value_or(play->speed, 1),
        .fade = gr_ticks_as_meant(fade),
        .loop = play->loop.set ? play->loop.value : !play->fade_at_end,
    };
    if (wanted->layer < 0 || !check_together(graph, play, error) ||
        !gr_check_speed(wanted->speed, error) ||
        !gr_check_fade("fade", fade, play->fade_kind, error) ||
        (play->time.set && !gr_check_time("time", play->time.value, error)))
        return false;
    if (play->clip && *play->clip)
        wanted->motion = gr_graph_find_motion(graph, play->clip, error);
    return wanted->motion != GR_NOTHING || !play->clip || !*play->clip;
}

// A gesture that has faded away is over, and one that holds its last pose is not.
static bool goes_on(const gr_track *lead, const request *wanted) {
    const goral_play *play = wanted->play;
    return !play->restart && !play->snapshot && !lead->held && lead->motion == wanted->motion &&
           !(lead->tail != 0 && lead->flags & GR_TRACK_FINISHED);
}

static void give_tail(const goral_graph *graph, gr_track *track, const goral_play *play) {
    if (play->fade_at_end && track->motion != GR_NOTHING)
        gr_track_fade_at_end(graph, track,
                             gr_ticks_as_meant(gr_value_or(play->fade, GR_USUAL_FADE)));
}

static bool adjust(goral_animator *animator, const request *wanted) {
    const goral_graph *graph = animator->graph;
    gr_track *lead = gr_layer_lead(&animator->layers[wanted->layer]), track = *lead;
    track.flags &= ~(uint32_t)(GR_TRACK_OF_STATE | GR_TRACK_LOOPS);
    if (wanted->loop)
        track.flags = (track.flags | GR_TRACK_LOOPS) & ~(uint32_t)GR_TRACK_ENDED;
    gr_track_set_speed(&track, wanted->speed, 1);
    if (track.tail == 0)
        give_tail(graph, &track, wanted->play);
    else if (!wanted->play->fade_at_end)
        track.tail = 0;
    // It would jump, if a fade at its end that had begun were called off, or the other way about.
    if (gr_track_presence(graph, &track) != gr_track_presence(graph, lead)) {
        track.age = track.fade = 0;
        return gr_fade_to(animator, wanted->layer, track, wanted->fade, GORAL_FADE_INERTIAL);
    }
    *lead = track;
    gr_animator_touch(animator, false);
    return true;
}

static bool play_on_layer(goral_animator *animator, const request *wanted) {
    const goral_graph *graph = animator->graph;
    const goral_play *play = wanted->play;
    const gr_track *lead = gr_layer_lead(&animator->layers[wanted->layer]);
    if (goes_on(lead, wanted))
        return adjust(animator, wanted);
    gr_track track =
        gr_track_begin(graph, wanted->motion, wanted->speed, 1, wanted->loop, animator->values);
    if (play->snapshot &&
        !(track.held = gr_animator_hold(animator, goral_pose_snapshot_pose(play->snapshot))))
        return false;
    if (play->in_phase)
        gr_track_follow(graph, &track, lead);
    else if (play->time.set)
        gr_track_seek_seconds(graph, &track, play->time.value);
    give_tail(graph, &track, play);
    return gr_fade_to(animator, wanted->layer, track, wanted->fade, play->fade_kind);
}

static void play_on_sprite(goral_animator *animator, const request *wanted) {
    const goral_play *play = wanted->play;
    gr_track track = gr_track_begin(animator->graph, wanted->motion, wanted->speed, 1, wanted->loop,
                                    animator->values);
    gr_sprite_start start = {.loop = {play->loop.set || play->fade_at_end, wanted->loop}};
    bool continues = animator->cued && goes_on(animator->layers->tracks, wanted);
    if (continues && (!start.loop.set || wanted->loop == gr_driver_progress(animator).loop)) {
        track.laps = animator->layers->tracks[0].laps;
        animator->layers->tracks[0] = track;
        gr_driver_pace(animator);
        return;
    }
    if (continues || play->in_phase)
        start.phase = gr_driver_phase(animator);
    gr_driver_play(animator, track, start);
    if (play->time.set && !continues)
        gr_driver_seek(animator, play->time.value, gr_driver_progress(animator).loop);
}

bool gr_animator_play(goral_animator *animator, const goral_play *play, goral_error *error) {
    request wanted;
    if (!read_request(animator, play, &wanted, error))
        return false;
    if (animator->graph->skeleton)
        return play_on_layer(animator, &wanted) || gr_out_of_memory(error);
    play_on_sprite(animator, &wanted);
    return true;
}

goral_playing gr_animator_playing(const goral_animator *animator, int32_t index) {
    const goral_graph *graph = animator->graph;
    const gr_layer *layer = &animator->layers[index];
    const gr_track *lead = gr_layer_lead(layer);
    goral_playing playing = {
        .state = layer->state < 0 ? NULL : graph->machine.states[layer->state].name,
        .speed = lead->speed * lead->boost,
        .weight = gr_layer_weight(layer),
        .loop = lead->flags & GR_TRACK_LOOPS,
        .finished = lead->flags & GR_TRACK_FINISHED,
        .fading = layer->track_count > 1 || layer->inertia.fade > 0,
    };
    if (lead->motion == GR_NOTHING)
        return playing;
    const gr_motion *motion = &graph->motions[lead->motion];
    playing.clip = motion->name;
    if (!graph->skeleton) {
        gr_sprite_progress now = gr_driver_progress(animator);
        playing.time = now.time;
        playing.duration = (float)now.duration;
        playing.loop = now.loop;
        playing.finished = now.finished;
    } else if (lead->pace > 0) {
        playing.time = lead->time / GR_SECOND / lead->pace;
        playing.duration = motion->space ? 1 / lead->pace : motion->points->clip->duration;
    }
    return playing;
}
