// A graph's clips: their names, events, root paths and first poses.
#include "anim/animator/graph_clips.h"

#include "anim/animator/blend_space.h"
#include "base/interner.h"

static bool is_still(const goral_clip *clip, int32_t joint_count) {
    for (int32_t joint = 0; joint < joint_count; joint++)
        for (goral_channel_path path = 0; path <= GORAL_CHANNEL_WEIGHTS; path++)
            if (gr_clip_moves(clip, joint, path))
                return false;
    return true;
}

// One with no name, or with an earlier one's, goes by its number, so that every name that an
// animator reports plays the same clip again.
static const char *name_clip(goral_graph *graph, const char *name, gr_interner *taken) {
    uint32_t number = gr_interner_add_text(taken, &graph->arena.allocator, name);
    if (!number)
        return NULL;
    if (!*name || gr_interner_uses(taken, number) > 1)
        return gr_arena_format(&graph->arena, "#%d", graph->clip_count);
    return gr_arena_text(&graph->arena, name, strlen(name));
}

static bool take_clip(goral_graph *graph, const goral_named_clip *given, gr_interner *taken,
                      goral_error *error) {
    goral_clip_info info = goral_clip_get_info(given->clip);
    if (!given->clip)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "clip is required");
    if (info.skeleton != graph->skeleton)
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "\"%s\" is of another skeleton; see goral_clip_transfer", info.name);
    const char *name = name_clip(graph, given->name ? given->name : info.name, taken);
    if (!name)
        return gr_out_of_memory(error);
    double length = gr_ticks_as_meant(info.duration);
    graph->clips[graph->clip_count++] = (gr_graph_clip){
        .clip = goral_clip_retain(given->clip),
        .name = name,
        .duration = info.duration,
        .length = length,
        .still = length == 0 || is_still(given->clip, graph->skeleton->joint_count),
        .cues.count = info.event_count,
    };
    return true;
}

// Null is a failure.
static gr_graph_clip *clip_of_event(goral_graph *graph, const goral_graph_event *event,
                                    goral_error *error) {
    if (!event->clip || !event->name) {
        gr_error_set(error, GORAL_ERROR_ARGUMENT, "clip and name are required");
        return NULL;
    }
    gr_roster clips = GR_ROSTER(graph->clips, name, graph->clip_count);
    int32_t found = gr_find_in_graph(clips, event->clip, "clip", error);
    if (found < 0)
        return NULL;
    gr_graph_clip *clip = &graph->clips[found];
    if (event->time >= 0 && event->time <= clip->duration)
        return clip;
    gr_error_set(error, GORAL_ERROR_ARGUMENT, "time must be from 0 to %.9g seconds, not %.9g",
                 (double)clip->duration, (double)event->time);
    return NULL;
}

static void add_cue(gr_graph_clip *clip, const char *name, float seconds) {
    clip->cues.items[clip->cues.count++] =
        (gr_cue){name, fmin(gr_ticks_as_meant(seconds), clip->length)};
}

static bool take_events(goral_graph *graph, const goral_graph_desc *desc, goral_error *error) {
    if (!gr_check_array("events", desc->events, desc->event_count, GR_MOST_GRAPH_ITEMS, error))
        return false;
    for (int32_t i = 0; i < desc->event_count; i++) {
        gr_graph_clip *clip = clip_of_event(graph, &desc->events[i], error);
        if (!clip) {
            gr_error_prefix(error, "events[%d]", i);
            return false;
        }
        clip->cues.count++;
    }
    for (gr_graph_clip *clip = graph->clips; clip < graph->clips + graph->clip_count; clip++) {
        clip->cues = (gr_cues){gr_arena_new(&graph->arena, gr_cue, (size_t)clip->cues.count), 0};
        if (!clip->cues.items)
            return gr_out_of_memory(error);
        goral_clip_info info = goral_clip_get_info(clip->clip);
        for (int32_t i = 0; i < info.event_count; i++)
            add_cue(clip, info.events[i].name, info.events[i].time);
    }
    for (int32_t i = 0; i < desc->event_count; i++) {
        const goral_graph_event *event = &desc->events[i];
        const char *name = gr_arena_text(&graph->arena, event->name, strlen(event->name));
        if (!name)
            return gr_out_of_memory(error);
        add_cue(clip_of_event(graph, event, NULL), name, event->time);
    }
    return true;
}

bool gr_graph_take_clips(goral_graph *graph, const goral_graph_desc *desc, goral_error *error) {
    gr_point *points = gr_arena_new(&graph->arena, gr_point, (size_t)desc->clip_count);
    graph->clips = gr_arena_new(&graph->arena, gr_graph_clip, (size_t)desc->clip_count);
    if (!points || !graph->clips)
        return gr_out_of_memory(error);
    gr_interner taken = {0};
    bool ok = true;
    for (int32_t i = 0; ok && i < desc->clip_count; i++) {
        ok = take_clip(graph, &desc->clips[i], &taken, error);
        if (!ok)
            gr_error_prefix(error, "clips[%d]", i);
    }
    gr_interner_free(&taken, &graph->arena.allocator);
    if (!ok || !take_events(graph, desc, error))
        return false;
    for (int32_t i = 0; i < graph->clip_count; i++) {
        const gr_graph_clip *clip = &graph->clips[i];
        if (!gr_cues_sort(clip->cues, &graph->arena.allocator))
            return gr_out_of_memory(error);
        points[i] = (gr_point){.clip = clip, .speed = 1, .cues = clip->cues};
        graph->motions[graph->motion_count++] = (gr_motion){
            .name = clip->name,
            .points = &points[i],
            .point_count = 1,
            .still = clip->still,
            .length = clip->length,
        };
    }
    return true;
}

const goral_pose *gr_graph_first_pose(goral_graph *graph, int32_t clip) {
    if (!graph->clips[clip].first) {
        void *memory = gr_arena_allocate(&graph->arena, gr_pose_size(graph->skeleton), 1);
        if (!memory)
            return NULL;
        goral_pose *pose = gr_pose_place(memory, graph->skeleton);
        goral_pose_sample(pose, graph->clips[clip].clip, 0);
        graph->clips[clip].first = pose;
    }
    return graph->clips[clip].first;
}
