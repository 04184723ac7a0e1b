// Blends the strides of points, tracks and layers with the weights that blend their poses.
#include "anim/animator/travel.h"

#include "anim/animator/blend_space.h"

static gr_stride point_stride(const goral_graph *graph, const gr_point *point, const gr_track *from,
                              const gr_track *to) {
    const gr_graph_clip *clip = point->clip;
    if (!clip->path.knots)
        return (gr_stride){0};
    if (point->idle) {
        double rate = point->speed / clip->length;
        return gr_root_path_between(&clip->path, point->phase + from->idle_time * rate,
                                    point->phase + to->idle_time * rate);
    }
    double laps = from->flags & GR_TRACK_BACKWARDS ? from->laps - to->laps : to->laps - from->laps;
    return gr_root_path_between(&clip->path, gr_point_loops(point, gr_track_phase(graph, from)),
                                gr_point_loops(point, gr_track_phase(graph, to) + laps));
}

static gr_stride motion_stride(const goral_graph *graph, const gr_track *from, const gr_track *to) {
    const gr_motion *motion = &graph->motions[from->motion];
    float weights[GR_MOST_BLEND_POINTS], total = 0;
    const float at[] = {(from->at[0] + to->at[0]) / 2, (from->at[1] + to->at[1]) / 2};
    gr_motion_weigh(motion, at, weights);
    gr_stride sum = {0};
    for (int32_t i = 0; i < motion->point_count; i++)
        if (weights[i] > 0) {
            total += weights[i];
            sum = gr_stride_mix(sum, point_stride(graph, &motion->points[i], from, to),
                                weights[i] / total);
        }
    return sum;
}

static gr_stride drifted(gr_stride stride, const gr_layer *layer, double ticks) {
    gr_decay later = {layer->inertia.age + ticks, layer->inertia.fade};
    double carry = gr_decay_carry(later) - gr_decay_carry(layer->inertia);
    return (gr_stride){stride.x + layer->drift[0] * carry, stride.y + layer->drift[1] * carry,
                       stride.z + layer->drift[2] * carry, stride.turn + layer->drift[3] * carry};
}

// Were it to have all the weight.
static gr_stride layer_stride(const goral_graph *graph, int32_t index, const gr_layer *layer,
                              gr_stride under, double ticks) {
    gr_stride sum = {0};
    for (int32_t i = 0; i < layer->track_count; i++) {
        const gr_track *from = &layer->tracks[i];
        gr_track to = *from;
        gr_track_move(graph, &to, ticks);
        gr_stride own =
            from->motion == GR_NOTHING ? (gr_stride){0} : motion_stride(graph, from, &to);
        if (graph->layers[index].additive)
            own = gr_stride_then(under, own);
        own = gr_stride_mix(under, own,
                            (gr_track_presence(graph, from) + gr_track_presence(graph, &to)) / 2);
        if (i > 0)
            sum = gr_stride_mix(sum, own, (gr_track_entrance(from) + gr_track_entrance(&to)) / 2);
        else
            sum = layer->inertia.fade > 0 ? drifted(own, layer, ticks) : own;
    }
    return sum;
}

static gr_stride stride_of_first(const goral_animator *animator, int32_t count, double ticks) {
    const goral_graph *graph = animator->graph;
    gr_stride sum = {0};
    for (int32_t i = 0; i < count; i++) {
        const goral_joint_mask *mask = graph->layers[i].mask;
        gr_layer layer = animator->layers[i];
        gr_decay_move(&layer.ramp, ticks / 2);
        float weight = gr_layer_weight(&layer) * (mask ? mask->weights[graph->root_joint] : 1);
        if (weight > 0)
            sum = gr_stride_mix(sum, layer_stride(graph, i, &layer, sum, ticks), weight);
    }
    return sum;
}

gr_stride gr_travel(const goral_animator *animator, double ticks) {
    return stride_of_first(animator, animator->graph->layer_count, ticks);
}

void gr_travel_match(const goral_animator *animator, int32_t index, const gr_layer *old,
                     gr_layer *next) {
    const goral_graph *graph = animator->graph;
    if (graph->root_joint < 0)
        return;
    gr_stride under = stride_of_first(animator, index, GR_PROBE);
    gr_layer arriving = gr_layer_probe(graph, old, 0);
    gr_stride was = layer_stride(graph, index, &arriving, under, GR_PROBE);
    gr_stride is = layer_stride(graph, index, next, under, GR_PROBE);
    const double gaps[] = {was.x - is.x, was.y - is.y, was.z - is.z, was.turn - is.turn};
    for (size_t i = 0; i < GR_COUNT_OF(gaps); i++)
        next->drift[i] = (float)(gaps[i] * (GR_SECOND / GR_PROBE));
}
