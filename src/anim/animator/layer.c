// Moves a layer's tracks, fades and weight on through time.
//
// An offset x with velocity v dies away over a time T as (1 - u)^3 (x (1 + 3u) + v T u), where u
// runs from 0 to 1. That sets off as briskly as a critically damped spring, but ends exactly, with
// no velocity or acceleration left.
#include "anim/animator/layer.h"

#include <string.h>

gr_remainder gr_decay_remainder(gr_decay decay) {
    double u = decay.age / decay.fade, cube = (1 - u) * (1 - u) * (1 - u);
    return (gr_remainder){(float)(cube * (1 + 3 * u)), (float)(cube * decay.age / GR_SECOND)};
}

// The integral of the remainder's `position`.
double gr_decay_carry(gr_decay decay) {
    double u = fmin(decay.age / decay.fade, 1);
    return decay.fade / GR_SECOND * u * (1 + u * u * (-2 + u * (2 - 0.6 * u)));
}

bool gr_decay_move(gr_decay *decay, double ticks) {
    decay->age += ticks;
    if (decay->age + GR_SNAP >= decay->fade)
        *decay = (gr_decay){0};
    return decay->fade > 0;
}

float gr_layer_weight(const gr_layer *layer) {
    if (layer->ramp.fade == 0)
        return layer->weight;
    gr_remainder left = gr_decay_remainder(layer->ramp);
    float weight =
        layer->weight + layer->weight_gap * left.position + layer->weight_rate * left.velocity;
    return GR_MAX(GR_MIN(weight, 1), 0);
}

void gr_layer_set_weight(gr_layer *layer, float weight, double fade) {
    // A game may ask for the same thing in every step, and the fade must still end.
    if (weight == layer->weight && fade > 0)
        return;
    float now = gr_layer_weight(layer), rate = 0;
    if (layer->ramp.fade > 0 && (layer->ramp.age == 0 || (now > 0 && now < 1))) {
        double u = layer->ramp.age / layer->ramp.fade, seconds = layer->ramp.fade / GR_SECOND;
        rate = (float)((1 - u) * (1 - u) *
                       (layer->weight_rate * (1 - 4 * u) - layer->weight_gap * 12 * u / seconds));
    }
    layer->weight = weight;
    layer->weight_gap = fade > 0 ? now - weight : 0;
    layer->weight_rate = fade > 0 ? rate : 0;
    layer->ramp = (gr_decay){0, fade};
}

void gr_layer_drop_before(gr_layer *layer, int32_t track) {
    layer->track_count -= track;
    memmove(layer->tracks, layer->tracks + track, (size_t)layer->track_count * sizeof(gr_track));
    memset(layer->tracks + layer->track_count, 0, (size_t)track * sizeof(gr_track));
    layer->tracks[0].age = layer->tracks[0].fade = 0;
    layer->inertia = (gr_decay){0};
    memset(layer->drift, 0, sizeof layer->drift);
}

void gr_layer_move(const goral_graph *graph, gr_layer *layer, double ticks) {
    if (ticks <= 0)
        return;
    gr_decay_move(&layer->inertia, ticks);
    gr_decay_move(&layer->ramp, ticks);
    for (int32_t i = layer->track_count - 1; i >= 0; i--) {
        gr_track *track = &layer->tracks[i];
        gr_track_move(graph, track, ticks);
        if (i > 0 && track->age + GR_SNAP >= track->fade) {
            gr_layer_drop_before(layer, i);
            break;
        }
    }
}

gr_layer gr_layer_probe(const goral_graph *graph, const gr_layer *layer, int32_t gaps) {
    gr_layer later = *layer;
    for (gr_track *track = later.tracks; track < later.tracks + later.track_count; track++) {
        gr_progress progress = gr_track_progress(graph, track);
        double latest = fmax(0, progress.length - 2 * GR_PROBE * gr_track_rate(track));
        if (!progress.loops && gr_track_runs(track) && progress.length > 0 && progress.at > latest)
            track->time = track->flags & GR_TRACK_BACKWARDS ? progress.length - latest : latest;
    }
    gr_layer_move(graph, &later, gaps * GR_PROBE);
    return later;
}

uint32_t gr_layer_traits(const goral_graph *graph, int32_t index, const gr_layer *layer) {
    const gr_graph_layer *kind = &graph->layers[index];
    bool fades = layer->track_count > 1 || layer->inertia.fade > 0, ramps = layer->ramp.fade > 0;
    bool shows = fades, covers = !kind->mask && !kind->additive && layer->weight == 1 && !ramps;
    uint32_t traits = fades || ramps ? GR_LAYER_RUNS | GR_LAYER_MOVES | GR_LAYER_FADES : 0;
    for (int32_t i = 0; i < layer->track_count; i++) {
        const gr_track *track = &layer->tracks[i];
        float presence = gr_track_presence(graph, track);
        shows |= presence > 0;
        covers &= presence == 1 && track->tail == 0;
        if (gr_track_glides(track))
            traits |= GR_LAYER_RUNS | GR_LAYER_MOVES | GR_LAYER_GLIDES;
        if (!gr_track_runs(track))
            continue;
        const gr_motion *motion = &graph->motions[track->motion];
        if (!motion->still || !(track->flags & GR_TRACK_LOOPS) || track->pace > 0 ||
            track->flags & GR_TRACK_FRESH)
            traits |= GR_LAYER_RUNS;
        if (!(track->flags & GR_TRACK_FINISHED))
            traits |= track->tail != 0 ? GR_LAYER_MOVES | GR_LAYER_FADES
                      : motion->still  ? 0
                                       : GR_LAYER_MOVES;
    }
    if (shows && (layer->weight > 0 || ramps))
        traits |= GR_LAYER_SHOWS;
    return covers ? traits | GR_LAYER_COVERS : traits;
}
