// Cross-fades, and inertialization (Bollo, "Inertialization: High-Performance Animation Transitions
// in Gears of War", GDC 2018).
//
// The velocities on both sides of a change come from the clips themselves, at moments a millisecond
// apart. So they do not depend on the length of the last step, nor on there having been one.
#include "anim/animator/fading.h"

#include "anim/animator/mixing.h"
#include "anim/animator/snapshot.h"
#include "anim/animator/travel.h"

#define GAP_SECONDS ((float)(GR_PROBE / GR_SECOND))

enum {
    MOMENTS = 1 + GR_PROBE_COUNT, // now, and then the probes
};

typedef union workbench {
    goral_pose all[GR_SCRATCH_POSES];
    struct {
        goral_pose differences[MOMENTS], under, other, spares[GR_MIX_SPARES];
    };
} workbench;

_Static_assert(sizeof(workbench) == GR_SCRATCH_POSES * sizeof(goral_pose), "the scratch fits");

static workbench workbench_of(const goral_animator *animator) {
    workbench bench;
    gr_scratch_poses(animator->host.scratch, animator->graph, bench.all, GR_SCRATCH_POSES);
    return bench;
}

static int32_t gaps_to(int32_t moment) {
    return moment ? moment - 1 : GR_AS_IT_IS;
}

static float seconds_to(int32_t moment) {
    return moment ? (float)(moment - 1) * GAP_SECONDS : 0;
}

static void subtract(goral_pose *pose, const goral_pose *other) {
    gr_offset_math(pose->skeleton)->subtract(pose, other);
}

static bool take_offsets(goral_animator *animator, int32_t index, const workbench *bench) {
    const goral_graph *graph = animator->graph;
    gr_differences differences = {bench->differences, bench->differences + 1, GAP_SECONDS,
                                  index < graph->layer_count ? graph->layers[index].mask : NULL};
    return gr_offsets_take(&animator->offsets[index], &differences,
                           gr_animator_allocator(animator));
}

static void mix_at(const goral_animator *animator, int32_t index, const gr_layer *layer,
                   int32_t moment, goral_pose *pose, workbench *bench) {
    gr_layer then = moment ? gr_layer_probe(animator->graph, layer, gaps_to(moment)) : *layer;
    gr_mix_layer(animator, index, &then, &bench->under, pose, bench->spares);
}

// Gives `next`, which has one track and no inertia, the offsets with which it starts as `old` is.
static bool take_over(goral_animator *animator, int32_t index, const gr_layer *old, gr_layer *next,
                      double fade) {
    workbench bench = workbench_of(animator);
    for (int32_t moment = 0; moment < MOMENTS; moment++) {
        gr_mix_layers(animator, index, gaps_to(moment), &bench.under, bench.spares);
        mix_at(animator, index, old, moment, &bench.differences[moment], &bench);
        mix_at(animator, index, next, moment, &bench.other, &bench);
        subtract(&bench.differences[moment], &bench.other);
    }
    if (!take_offsets(animator, index, &bench))
        return false;
    gr_travel_match(animator, index, old, next);
    next->inertia = (gr_decay){0, fade};
    return true;
}

static gr_layer with_only(const gr_layer *layer, gr_track track) {
    gr_layer next = *layer;
    next.tracks[next.track_count - 1] = track;
    gr_layer_drop_before(&next, next.track_count - 1);
    return next;
}

// Makes room for a track: the oldest gives way to the second by inertia.
static bool fold_oldest(goral_animator *animator, int32_t index, double least_fade) {
    gr_layer *layer = &animator->layers[index], oldest = *layer;
    oldest.track_count = 2;
    gr_layer folded = with_only(layer, layer->tracks[1]);
    double left = layer->tracks[1].fade - layer->tracks[1].age;
    if (!take_over(animator, index, &oldest, &folded, fmax(left, least_fade)))
        return false;
    for (int32_t i = 2; i < layer->track_count; i++)
        folded.tracks[folded.track_count++] = layer->tracks[i];
    *layer = folded;
    return true;
}

bool gr_fade_to(goral_animator *animator, int32_t index, gr_track track, double fade,
                goral_fade_kind kind) {
    gr_layer *layer = &animator->layers[index];
    if (fade > 0 && kind == GORAL_FADE_CROSS) {
        if (layer->track_count == GR_MOST_TRACKS && !fold_oldest(animator, index, fade))
            return false;
        track.fade = fade;
        layer->tracks[layer->track_count++] = track;
    } else {
        gr_layer next = with_only(layer, track);
        if (fade > 0 && !take_over(animator, index, layer, &next, fade))
            return false;
        *layer = next;
    }
    gr_animator_touch(animator, fade == 0);
    return true;
}

bool gr_fade_from(goral_animator *animator, const goral_pose_snapshot *snapshot, double fade) {
    const goral_graph *graph = animator->graph;
    workbench bench = workbench_of(animator);
    for (int32_t moment = 0; fade > 0 && moment < MOMENTS; moment++) {
        gr_snapshot_ahead(snapshot, seconds_to(moment), &bench.differences[moment]);
        subtract(&bench.differences[moment], graph->skeleton->rest);
    }
    if (fade > 0 && !take_offsets(animator, graph->layer_count, &bench))
        return false;
    animator->back = (gr_return){{0, fade}, fade > 0};
    gr_animator_touch(animator, true);
    return true;
}

bool gr_fade_from_settle(goral_animator *animator) {
    const goral_graph *graph = animator->graph;
    workbench bench = workbench_of(animator);
    for (int32_t moment = 0; moment < MOMENTS; moment++) {
        goral_pose *difference = &bench.differences[moment];
        goral_pose_reset(difference);
        gr_offset_math(graph->skeleton)
            ->apply(difference, &animator->offsets[graph->layer_count], 1, seconds_to(moment));
        gr_mix_layers(animator, graph->layer_count, gaps_to(moment), &bench.other, bench.spares);
        subtract(difference, &bench.other);
    }
    animator->back.from_rest = false;
    if (take_offsets(animator, graph->layer_count, &bench))
        return true;
    animator->back = (gr_return){0};
    gr_animator_touch(animator, true);
    return false;
}
