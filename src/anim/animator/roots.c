// Chooses each clip's root, and the joints beside it that travel too.
#include "anim/animator/roots.h"

#include "anim/clip.h"
#include "anim/track.h"

// Each array has an item for each joint.
typedef struct survey {
    const goral_skeleton *skeleton;
    int32_t *sizes; // how many joints are beneath it, with itself
    bool *slides;   // some clip moves its position
    bool *carried;
    int32_t *riders;
} survey;

static bool open_survey(survey *s, const goral_graph *graph, gr_arena *arena) {
    const goral_skeleton *skeleton = graph->skeleton;
    size_t count = (size_t)skeleton->joint_count;
    *s = (survey){skeleton, gr_arena_new(arena, int32_t, count), gr_arena_new(arena, bool, count),
                  gr_arena_new(arena, bool, count), gr_arena_new(arena, int32_t, count)};
    if (!s->sizes || !s->slides || !s->carried || !s->riders)
        return false;
    for (int32_t i = skeleton->joint_count - 1; i >= 0; i--) {
        int32_t joint = skeleton->order[i];
        s->sizes[joint]++;
        if (skeleton->parents[joint] >= 0)
            s->sizes[skeleton->parents[joint]] += s->sizes[joint];
        for (int32_t k = 0; k < graph->clip_count && !s->slides[joint]; k++)
            s->slides[joint] = gr_clip_moves(graph->clips[k].clip, joint, GORAL_CHANNEL_POSITION);
    }
    return true;
}

// Of the joints whose position the clip moves, or with null any clip; -1 if there is none. By size
// and not by depth, since a foot's control may hang as high as the hips do.
static int32_t largest_moved(const survey *s, const goral_clip *clip) {
    int32_t best = -1;
    for (int32_t joint = 0; joint < s->skeleton->joint_count; joint++)
        if (s->slides[joint] && (best < 0 || s->sizes[joint] > s->sizes[best]) &&
            (!clip || gr_clip_moves(clip, joint, GORAL_CHANNEL_POSITION)))
            best = joint;
    return best;
}

// A clip goes by the other clips' root if it slides only a jaw, or only turns, or has keys that
// hold that root at rest.
static int32_t root_of(const survey *s, const goral_clip *clip, int32_t common) {
    gr_slot position = gr_slot_of(common, GORAL_CHANNEL_POSITION);
    if (gr_clip_has_track(clip, position) && !gr_clip_find_group(clip, position))
        return common;
    int32_t own = largest_moved(s, clip);
    return own >= 0 && 2 * s->sizes[own] >= s->sizes[common] ? own : common;
}

// The root, and then those that clips place without hanging them from it, such as feet.
static int32_t list_riders(const survey *s, int32_t root) {
    int32_t count = 0;
    s->riders[count++] = root;
    for (int32_t i = 0; i < s->skeleton->joint_count; i++) {
        int32_t joint = s->skeleton->order[i], parent = s->skeleton->parents[joint];
        s->carried[joint] = joint == root || (parent >= 0 && s->carried[parent]);
        if (!s->carried[joint] && s->slides[joint] && s->sizes[joint] < s->sizes[root]) {
            s->carried[joint] = true;
            s->riders[count++] = joint;
        }
    }
    return count;
}

bool gr_graph_trace_roots(goral_graph *graph, goral_root_motion kind, int32_t root,
                          goral_pose *pose, goral_error *error) {
    gr_arena scratch = {.allocator = graph->arena.allocator};
    survey s;
    bool ok = open_survey(&s, graph, &scratch);
    if (ok)
        graph->root_joint = root >= 0 ? root : largest_moved(&s, NULL);
    for (int32_t i = 0; ok && graph->root_joint >= 0 && i < graph->clip_count; i++) {
        gr_graph_clip *clip = &graph->clips[i];
        if (clip->still)
            continue;
        int32_t own = root >= 0 ? root : root_of(&s, clip->clip, graph->root_joint);
        int32_t count = list_riders(&s, own);
        ok =
            gr_root_path_trace(&clip->path, clip->clip, s.riders, count, kind, pose, &graph->arena);
    }
    gr_arena_free(&scratch);
    return ok || gr_out_of_memory(error);
}
