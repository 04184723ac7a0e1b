// Blend spaces, weighed by gradient bands (Johansen, "Automated Semi-Procedural Animation for
// Character Locomotion", 2009). They need no triangles, so no layout of points is a special case,
// and along a line they are plain linear interpolation.
#include "anim/animator/blend_space.h"

#include <string.h>

enum {
    LIVELINESS_SAMPLES = 23, // a prime, so that they seldom fall in step with a clip's own rhythm
};

// A clip whose joints turn more slowly than this share of the liveliest clip's is an idle.
#define IDLE_LIVELINESS (1.0 / 6)

void gr_motion_weigh(const gr_motion *motion, const float at[2], float *weights) {
    weights[0] = 1;
    if (motion->point_count == 1)
        return;
    float total = 0;
    for (int32_t i = 0; i < motion->point_count; i++) {
        const float *own = motion->points[i].at;
        float x = at[0] - own[0], y = at[1] - own[1], weight = 1;
        for (int32_t k = 0; k < motion->point_count && weight > 0; k++) {
            float dx = motion->points[k].at[0] - own[0], dy = motion->points[k].at[1] - own[1];
            float along = x * dx + y * dy, square = dx * dx + dy * dy;
            if (along > 0 && square > 0)
                weight = GR_MIN(weight, 1 - along / square);
        }
        weights[i] = GR_MAX(weight, 0);
        total += weights[i];
    }
    // The nearest point has at least a half, unless the place is so far off that rounding hides it.
    for (int32_t i = 0; i < motion->point_count; i++)
        weights[i] = total > 0 ? weights[i] / total : i == 0;
}

bool gr_cues_sort(gr_cues cues, const goral_allocator *allocator) {
    if (cues.count < 2)
        return true;
    size_t count = (size_t)cues.count, bytes = count * sizeof(gr_cue);
    gr_cue *runs = gr_allocate(allocator, bytes);
    if (!runs)
        return false;
    for (size_t width = 1; width < count; width *= 2) {
        memcpy(runs, cues.items, bytes);
        for (size_t start = 0; start < count; start += 2 * width) {
            size_t middle = GR_MIN(start + width, count), end = GR_MIN(middle + width, count);
            for (size_t to = start, a = start, b = middle; to < end; to++)
                cues.items[to] =
                    runs[b == end || (a < middle && runs[a].time <= runs[b].time) ? a++ : b++];
        }
    }
    gr_free(allocator, runs, bytes);
    return true;
}

// How fast its joints turn, in no particular unit.
static double liveliness(const gr_point *point, goral_pose *poses) {
    const gr_graph_clip *clip = point->clip;
    if (clip->still)
        return 0;
    double sum = 0;
    for (int32_t i = 0; i <= LIVELINESS_SAMPLES; i++) {
        goral_pose_sample(&poses[i % 2], clip->clip,
                          clip->duration * (float)i / LIVELINESS_SAMPLES);
        for (int32_t joint = 0; i && joint < poses->skeleton->joint_count; joint++) {
            goral_quat turn =
                goral_quat_mul(gr_pose_get(&poses[0], joint).rotation,
                               goral_quat_conjugate(gr_pose_get(&poses[1], joint).rotation));
            sum += goral_vec3_length((goral_vec3){turn.x, turn.y, turn.z});
        }
    }
    return sum * fabsf(point->speed) / clip->duration;
}

static void find_idles(gr_motion *space, const goral_blend_space *desc, goral_pose *poses) {
    double each[GR_MOST_BLEND_POINTS], most = 0;
    bool any_moves = false;
    for (int32_t i = 0; i < space->point_count; i++) {
        each[i] = liveliness(&space->points[i], poses);
        most = fmax(most, each[i]);
        any_moves |= !space->points[i].clip->still;
    }
    space->still = !any_moves;
    for (int32_t i = 0; i < space->point_count; i++) {
        gr_point *point = &space->points[i];
        goral_optional_bool told = desc->points[i].idle;
        bool calm = (point->clip->still && any_moves) ||
                    (each[i] < most * IDLE_LIVELINESS && !point->clip->path.knots);
        point->idle =
            point->clip->length == 0 || point->speed == 0 || (told.set ? told.value : calm);
    }
}

// From the clip's clock to the cycle's.
static bool move_cues(gr_point *point, gr_arena *arena) {
    point->cues = point->clip->cues;
    if (point->idle)
        return true;
    point->cues.items = gr_arena_new(arena, gr_cue, (size_t)point->cues.count);
    if (!point->cues.items)
        return false;
    for (int32_t i = 0; i < point->cues.count; i++) {
        gr_cue cue = point->clip->cues.items[i];
        double cycle = cue.time / point->clip->length - point->phase;
        cycle += cycle < 0;
        cue.time = round((point->speed < 0 ? 1 - cycle : cycle) * GR_SECOND);
        point->cues.items[i] = cue;
    }
    return gr_cues_sort(point->cues, &arena->allocator);
}

static bool read_point(const goral_graph *graph, const goral_blend_point *desc, gr_point *point,
                       goral_error *error) {
    if (!desc->clip)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "clip is required");
    gr_roster clips = GR_ROSTER(graph->clips, name, graph->clip_count);
    int32_t clip = gr_find_in_graph(clips, desc->clip, "clip", error);
    point->speed = gr_value_or(desc->speed, 1);
    point->phase = desc->phase;
    if (clip < 0 || !gr_check_speed(point->speed, error))
        return false;
    point->clip = &graph->clips[clip];
    if (!isfinite(desc->x) || !isfinite(desc->y))
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "x and y must be finite");
    return (desc->phase >= 0 && desc->phase <= 1) ||
           gr_fail(error, GORAL_ERROR_ARGUMENT, "phase must be from 0 to 1, not %g",
                   (double)desc->phase);
}

// Each axis is scaled by its points' spread, so that the units of its parameter do not matter.
static void place_points(gr_motion *space, const goral_blend_space *desc, int axis) {
    double low = INFINITY, high = -INFINITY;
    for (int32_t i = 0; i < desc->point_count; i++) {
        double value = axis ? desc->points[i].y : desc->points[i].x;
        low = fmin(low, value);
        high = fmax(high, value);
    }
    space->origin[axis] = low;
    space->scale[axis] = high > low ? 1 / (high - low) : 0;
    for (int32_t i = 0; i < desc->point_count; i++) {
        double value = axis ? desc->points[i].y : desc->points[i].x;
        space->points[i].at[axis] = (float)((value - low) * space->scale[axis]);
    }
}

static bool are_apart(const goral_blend_space *desc, goral_error *error) {
    const goral_blend_point *points = desc->points;
    for (int32_t i = 0; i < desc->point_count; i++) {
        if (points[i].y != 0 && !desc->y)
            return gr_fail(error, GORAL_ERROR_ARGUMENT,
                           "points[%d] has a y, but the blend space names no parameter for y", i);
        for (int32_t k = 0; k < i; k++)
            if (points[k].x == points[i].x && points[k].y == points[i].y)
                return gr_fail(error, GORAL_ERROR_ARGUMENT,
                               "points[%d] and points[%d] are in one place", k, i);
    }
    return true;
}

static bool check_space(const goral_graph *graph, const goral_blend_space *desc,
                        goral_error *error) {
    if (!desc->name || !*desc->name || !desc->x)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "name and x are required");
    if (gr_graph_find_motion(graph, desc->name, NULL) != GR_NOTHING)
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "a clip or another blend space is already named \"%s\"", desc->name);
    if (desc->point_count == 0)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "it has no points");
    return gr_check_array("points", desc->points, desc->point_count, GR_MOST_BLEND_POINTS, error) &&
           are_apart(desc, error) &&
           gr_check_fade("smoothing", desc->smoothing, GORAL_FADE_INERTIAL, error);
}

bool gr_blend_space_add(goral_graph *graph, const goral_blend_space *desc, goral_pose *poses,
                        goral_error *error) {
    if (!check_space(graph, desc, error))
        return false;
    gr_motion space = {
        .name = gr_arena_text(&graph->arena, desc->name, strlen(desc->name)),
        .points = gr_arena_new(&graph->arena, gr_point, (size_t)desc->point_count),
        .point_count = desc->point_count,
        .space = true,
        .length = GR_SECOND,
        .parameters = {-1, -1},
        .half_life = gr_ticks_as_meant(desc->smoothing),
    };
    if (!space.name || !space.points)
        return gr_out_of_memory(error);
    for (int32_t i = 0; i < desc->point_count; i++)
        if (!read_point(graph, &desc->points[i], &space.points[i], error)) {
            gr_error_prefix(error, "points[%d]", i);
            return false;
        }
    for (int axis = 0; axis < (desc->y ? 2 : 1); axis++) {
        space.parameters[axis] =
            gr_machine_need(&graph->machine, axis ? desc->y : desc->x, &graph->arena, error);
        if (space.parameters[axis] < 0)
            return false;
        place_points(&space, desc, axis);
    }
    find_idles(&space, desc, poses);
    for (int32_t i = 0; i < desc->point_count; i++)
        if (!move_cues(&space.points[i], &graph->arena))
            return gr_out_of_memory(error);
    graph->motions[graph->motion_count++] = space;
    return true;
}
