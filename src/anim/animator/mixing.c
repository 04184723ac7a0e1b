// Samples each track, and lays the tracks and then the layers over one another.
#include "anim/animator/mixing.h"

#include "anim/animator/blend_space.h"

static void sample_point(const goral_graph *graph, const gr_track *track, const gr_point *point,
                         goral_pose *pose) {
    const gr_graph_clip *clip = point->clip;
    double time = track->time;
    if (point->idle) {
        time = gr_idle_time(point, track);
    } else if (graph->motions[track->motion].space) {
        double loops = gr_point_loops(point, gr_track_phase(graph, track));
        time = (loops > 1 ? loops - 1 : loops) * clip->length;
    }
    goral_pose_sample(pose, clip->clip, (float)(time / GR_SECOND));
    if (clip->path.knots && clip->length > 0)
        gr_root_path_remove(&clip->path, time / clip->length, pose);
}

static void sample_motion(const goral_graph *graph, const gr_track *track, goral_pose *pose,
                          goral_pose *spare) {
    const gr_motion *motion = &graph->motions[track->motion];
    float weights[GR_MOST_BLEND_POINTS], total = 0;
    gr_motion_weigh(motion, track->at, weights);
    for (int32_t i = 0; i < motion->point_count; i++) {
        if (weights[i] == 0)
            continue;
        sample_point(graph, track, &motion->points[i], total > 0 ? spare : pose);
        if (total > 0)
            goral_pose_blend(pose, pose, spare, weights[i] / (total + weights[i]), NULL);
        total += weights[i];
    }
}

static void add_motion(const goral_graph *graph, const gr_track *track, const goral_pose *reference,
                       float share, goral_pose *pose, goral_pose *spare) {
    const gr_motion *motion = &graph->motions[track->motion];
    float weights[GR_MOST_BLEND_POINTS];
    gr_motion_weigh(motion, track->at, weights);
    for (int32_t i = 0; i < motion->point_count; i++) {
        if (weights[i] == 0)
            continue;
        sample_point(graph, track, &motion->points[i], spare);
        goral_pose_add(pose, spare, reference ? reference : motion->points[i].clip->first,
                       weights[i] * share, NULL);
    }
}

static void mix_track(const goral_animator *animator, const gr_graph_layer *kind,
                      const gr_track *track, const goral_pose *under, goral_pose *pose,
                      goral_pose *spare) {
    const goral_graph *graph = animator->graph;
    float presence = gr_track_presence(graph, track);
    goral_pose held = track->held ? gr_animator_held(animator, track->held) : (goral_pose){0};
    if (presence == 0 || kind->additive)
        goral_pose_copy(pose, under);
    if (presence == 0)
        return;
    if (kind->additive && track->held)
        goral_pose_add(pose, &held, kind->reference, presence, NULL);
    else if (kind->additive)
        add_motion(graph, track, kind->reference, presence, pose, spare);
    else if (track->held)
        goral_pose_copy(pose, &held);
    else
        sample_motion(graph, track, pose, spare);
    if (!kind->additive && presence < 1)
        goral_pose_blend(pose, under, pose, presence, NULL);
}

static void add_remainder(const gr_offsets *offsets, gr_decay decay, goral_pose *pose) {
    if (decay.fade == 0)
        return;
    gr_remainder left = gr_decay_remainder(decay);
    gr_offset_math(pose->skeleton)->apply(pose, offsets, left.position, left.velocity);
}

void gr_mix_layer(const goral_animator *animator, int32_t index, const gr_layer *layer,
                  const goral_pose *under, goral_pose *pose, goral_pose *spares) {
    const gr_graph_layer *kind = &animator->graph->layers[index];
    mix_track(animator, kind, &layer->tracks[0], under, pose, &spares[0]);
    add_remainder(&animator->offsets[index], layer->inertia, pose);
    for (int32_t i = 1; i < layer->track_count; i++) {
        mix_track(animator, kind, &layer->tracks[i], under, &spares[1], &spares[0]);
        goral_pose_blend(pose, pose, &spares[1], gr_track_entrance(&layer->tracks[i]), NULL);
    }
}

void gr_mix_layers(const goral_animator *animator, int32_t count, int32_t gaps, goral_pose *pose,
                   goral_pose *spares) {
    const goral_graph *graph = animator->graph;
    uint32_t traits[GR_MOST_LAYERS];
    int32_t lowest = count;
    bool covered = false;
    while (lowest > 0 && !covered) {
        lowest--;
        traits[lowest] = gr_layer_traits(graph, lowest, &animator->layers[lowest]);
        covered = traits[lowest] & GR_LAYER_COVERS;
    }
    const gr_underlay *underlay = &animator->underlay;
    const goral_pose *bottom = underlay->pose ? underlay->pose : graph->skeleton->rest;
    bool is_overlaid = false;
    if (!covered)
        goral_pose_copy(pose, bottom);
    for (int32_t i = lowest; i < count; i++) {
        if (!(traits[i] & GR_LAYER_SHOWS))
            continue;
        const gr_layer *layer = &animator->layers[i];
        gr_layer later;
        is_overlaid = true;
        if (gaps != GR_AS_IT_IS) {
            later = gr_layer_probe(graph, layer, gaps);
            layer = &later;
        }
        if (traits[i] & GR_LAYER_COVERS) {
            gr_mix_layer(animator, i, layer, bottom, pose, spares);
            continue;
        }
        goral_pose *own = &spares[GR_MIX_SPARES - 1];
        gr_mix_layer(animator, i, layer, pose, own, spares);
        goral_pose_blend(pose, pose, own, gr_layer_weight(layer), graph->layers[i].mask);
    }
    if (is_overlaid && underlay->pose)
        goral_pose_blend(pose, pose, underlay->pose, underlay->weight, underlay->kept);
}

void gr_animator_evaluate(goral_animator *animator, gr_scratch *scratch) {
    if (!(animator->flags & GR_POSE_STALE))
        return;
    const goral_graph *graph = animator->graph;
    // The numbers change places, and not the poses, so that the game may keep its pointer.
    if (animator->posed && !animator->has_past) {
        goral_pose past = animator->now;
        animator->now = animator->before;
        animator->before = past;
        animator->has_past = true;
    }
    goral_pose spares[GR_MIX_SPARES];
    gr_scratch_poses(scratch, graph, spares, GR_MIX_SPARES);
    if (animator->back.from_rest)
        goral_pose_reset(&animator->now);
    else
        gr_mix_layers(animator, graph->layer_count, GR_AS_IT_IS, &animator->now, spares);
    add_remainder(&animator->offsets[graph->layer_count], animator->back.decay, &animator->now);
    animator->posed = true;
    animator->flags = (animator->flags & ~(uint32_t)GR_POSE_STALE) | GR_POSE_CHANGED;
}
