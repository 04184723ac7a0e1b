// An animator's memory: making, copying and hashing it, and lending its pose.
#include "anim/animator/instance.h"

#include "base/hash.h"

enum {
    ROW_BYTES = GR_POSE_LANES * sizeof(float),
};

static float *first_row(void *memory) {
    return (float *)((char *)memory + -(uintptr_t)memory % ROW_BYTES);
}

static size_t pose_bytes(const goral_graph *graph) {
    return graph->pose_floats * sizeof(float);
}

// ---- Scratch

bool gr_scratch_reserve(gr_scratch *scratch, const goral_allocator *allocator,
                        const goral_graph *graph) {
    size_t size = GR_SCRATCH_POSES * pose_bytes(graph) + ROW_BYTES;
    if (size <= scratch->size)
        return true;
    void *memory = gr_allocate(allocator, size);
    if (!memory)
        return false;
    gr_scratch_free(scratch, allocator);
    *scratch = (gr_scratch){memory, size};
    return true;
}

void gr_scratch_free(gr_scratch *scratch, const goral_allocator *allocator) {
    gr_free(allocator, scratch->memory, scratch->size);
    *scratch = (gr_scratch){0};
}

void gr_scratch_poses(const gr_scratch *scratch, const goral_graph *graph, goral_pose *poses,
                      size_t count) {
    for (size_t i = 0; i < count; i++)
        poses[i] = gr_graph_pose(graph, first_row(scratch->memory) + i * graph->pose_floats);
}

// ---- Making

gr_track gr_state_track(const goral_animator *animator, int32_t state) {
    const goral_graph *graph = animator->graph;
    const gr_state *kind = &graph->machine.states[state];
    gr_track track = gr_track_begin(graph, graph->state_motions[state], kind->speed,
                                    gr_state_boost(animator, state),
                                    !kind->loop.set || kind->loop.value, animator->values);
    track.flags |= GR_TRACK_OF_STATE;
    return track;
}

static void begin(goral_animator *animator) {
    const goral_graph *graph = animator->graph;
    for (int32_t i = 0; i < graph->machine.parameter_count; i++)
        animator->values[i] = graph->machine.parameters[i].value;
    for (int32_t i = 0; i < graph->layer_count; i++) {
        int32_t state = graph->layers[i].first_state;
        animator->layers[i] = (gr_layer){
            .tracks = {state >= 0 ? gr_state_track(animator, state)
                                  : gr_track_begin(graph, GR_NOTHING, 1, 1, true, NULL)},
            .track_count = 1,
            .weight = graph->layers[i].weight,
            .state = state,
            .announced = -1,
            .entered = state >= 0,
        };
    }
    animator->flags = graph->skeleton ? GR_POSE_STALE : 0;
}

goral_animator *gr_animator_create(const goral_graph *graph, const gr_animator_host *host,
                                   goral_error *error) {
    size_t layers = (size_t)graph->layer_count, values = (size_t)graph->machine.parameter_count;
    size_t size = sizeof(goral_animator) + layers * sizeof(gr_layer) +
                  (layers + 1) * sizeof(gr_offsets) + values * sizeof(float) + ROW_BYTES +
                  2 * pose_bytes(graph);
    goral_animator *animator = gr_allocate(&host->allocator, size);
    if (!animator) {
        gr_out_of_memory(error);
        return NULL;
    }
    *animator = (goral_animator){.graph = goral_graph_retain(graph), .host = *host, .size = size};
    animator->layers = (gr_layer *)(animator + 1);
    animator->offsets = (gr_offsets *)(animator->layers + layers);
    animator->values = (float *)(animator->offsets + layers + 1);
    if (graph->skeleton) {
        float *numbers = first_row(animator->values + values);
        animator->now = gr_graph_pose(graph, numbers);
        animator->before = gr_graph_pose(graph, numbers + graph->pose_floats);
        goral_pose_reset(&animator->now);
    }
    if (!host->scratch) {
        animator->host.scratch = &animator->own_scratch;
        if (!gr_scratch_reserve(&animator->own_scratch, &host->allocator, graph)) {
            goral_animator_destroy(animator);
            gr_out_of_memory(error);
            return NULL;
        }
    }
    begin(animator);
    return animator;
}

goral_animator *goral_animator_create(const goral_graph *graph,
                                      const goral_animator_create_desc *desc, goral_error *error) {
    goral_log log = desc ? desc->log : (goral_log){0};
    goral_error cause;
    goral_animator *animator = NULL;
    if (graph)
        animator = gr_animator_create(
            graph, &(gr_animator_host){.log = log, .allocator = graph->arena.allocator}, &cause);
    else
        gr_error_set(&cause, GORAL_ERROR_ARGUMENT, "an animator needs a graph");
    if (!animator)
        gr_error_deliver(&cause, error, &log);
    return animator;
}

void goral_animator_destroy(goral_animator *animator) {
    if (!animator)
        return;
    const goral_graph *graph = animator->graph;
    const goral_allocator kept = animator->host.allocator, *allocator = &kept;
    for (int32_t i = 0; i <= graph->layer_count; i++)
        gr_array_free(allocator, &animator->offsets[i]);
    gr_array_free(allocator, &animator->events);
    gr_array_free(allocator, &animator->held);
    gr_scratch_free(&animator->own_scratch, allocator);
    gr_free(allocator, animator, animator->size);
    goral_graph_release((goral_graph *)graph);
}

const goral_graph *gr_animator_graph(const goral_animator *animator) {
    return animator->graph;
}

uint32_t gr_animator_flags(const goral_animator *animator) {
    return animator->flags;
}

// Of two layers, since to read how many there are would be to wait.
void gr_animator_prefetch(const goral_animator *animator) {
    for (size_t at = 0; at < sizeof *animator + 2 * sizeof(gr_layer); at += GR_CACHE_LINE)
        __builtin_prefetch((const char *)animator + at);
}

// ---- Poses

static bool is_held(const goral_animator *animator, int32_t held) {
    for (int32_t i = 0; i < animator->graph->layer_count; i++)
        for (int32_t k = 0; k < animator->layers[i].track_count; k++)
            if (animator->layers[i].tracks[k].held == held)
                return true;
    return false;
}

int32_t gr_animator_hold(goral_animator *animator, const goral_pose *pose) {
    int32_t held = 1;
    while (is_held(animator, held))
        held++;
    size_t floats = (size_t)held * animator->graph->pose_floats + 1; // never none
    if (!gr_array_reserve(gr_animator_allocator(animator), &animator->held, floats))
        return 0;
    animator->held.count = GR_MAX(animator->held.count, (uint32_t)floats);
    goral_pose kept = gr_animator_held(animator, held);
    goral_pose_copy(&kept, pose);
    return held;
}

const goral_pose *gr_animator_pose_now(const goral_animator *animator) {
    return animator->graph->skeleton ? &animator->now : NULL;
}

const goral_pose *gr_animator_pose_before(const goral_animator *animator) {
    return animator->has_past ? &animator->before : gr_animator_pose_now(animator);
}

void gr_animator_cut(goral_animator *animator) {
    animator->flags |= GR_POSE_CUT;
}

void gr_animator_underlay(goral_animator *animator, gr_underlay underlay) {
    animator->underlay = underlay;
    animator->flags |= animator->graph->skeleton ? GR_POSE_STALE : 0;
    gr_animator_touch(animator, underlay.jumps || !underlay.pose);
}

goral_pose *goral_animator_pose(goral_animator *animator) {
    if (!animator || !animator->graph->skeleton)
        return NULL;
    gr_animator_evaluate(animator, animator->host.scratch);
    if (!animator->has_past)
        goral_pose_copy(&animator->before, &animator->now);
    animator->has_past = true;
    animator->flags |= GR_POSE_LENT;
    gr_animator_touch(animator, false);
    return &animator->now;
}

// ---- All its state

static uint64_t hash_offsets(uint64_t hash, const gr_offsets *offsets, gr_decay decay) {
    if (decay.fade == 0)
        return hash;
    return gr_hash_bytes(hash, offsets->items, offsets->count * sizeof *offsets->items);
}

uint64_t gr_animator_hash(const goral_animator *animator, uint64_t hash) {
    const goral_graph *graph = animator->graph;
    hash = gr_hash_bytes(hash, animator->values,
                         (size_t)graph->machine.parameter_count * sizeof(float));
    for (int32_t i = 0; i < graph->layer_count; i++) {
        const gr_layer *layer = &animator->layers[i];
        hash = gr_hash_bytes(hash, layer->tracks, (size_t)layer->track_count * sizeof(gr_track));
        hash = gr_hash_bytes(hash, &layer->inertia, sizeof *layer - offsetof(gr_layer, inertia));
        hash = hash_offsets(hash, &animator->offsets[i], layer->inertia);
        for (const gr_track *track = layer->tracks; track <= gr_layer_lead(layer); track++)
            if (track->held)
                hash = gr_hash_bytes(hash, gr_animator_held(animator, track->held).blocks,
                                     pose_bytes(graph));
    }
    hash = gr_hash_bytes(hash, &animator->back, sizeof animator->back);
    return hash_offsets(hash, &animator->offsets[graph->layer_count], animator->back.decay);
}

bool gr_animator_copy(goral_animator *animator, const goral_animator *from) {
    const goral_graph *graph = animator->graph;
    const goral_allocator *allocator = gr_animator_allocator(animator);
    for (int32_t i = 0; i <= graph->layer_count; i++)
        if (!gr_offsets_reserve(&animator->offsets[i], from->offsets[i].count, allocator))
            return false;
    if (!gr_array_reserve(allocator, &animator->held, from->held.count) ||
        !gr_array_reserve(allocator, &animator->events, from->events.count))
        return false;
    for (int32_t i = 0; i <= graph->layer_count; i++)
        gr_array_copy(&animator->offsets[i], &from->offsets[i]);
    gr_array_copy(&animator->held, &from->held);
    gr_array_copy(&animator->events, &from->events);
    memcpy(animator->layers, from->layers, (size_t)graph->layer_count * sizeof(gr_layer));
    memcpy(animator->values, from->values, (size_t)graph->machine.parameter_count * sizeof(float));
    if (graph->skeleton) {
        goral_pose_copy(&animator->now, &from->now);
        goral_pose_copy(&animator->before, gr_animator_pose_before(from));
    }
    animator->flags = from->flags;
    animator->started = from->started;
    animator->cued = from->cued;
    animator->reweighed = from->reweighed;
    animator->posed = from->posed;
    animator->has_past = from->has_past;
    animator->step = from->step;
    animator->stride = from->stride;
    animator->back = from->back;
    return true;
}
