// Traces a clip's root joint through the model's space, and parts its travel from its sway.
//
// The path is a table. What the table misses stays in the pose, so the path and the pose together
// always put each joint exactly where the clip did.
#include "anim/animator/root_path.h"

#include "anim/pose.h"

#include <string.h>

enum {
    KNOTS_A_SECOND = 120, // they fall on the keys of clips at 24, 30, 40 and 60 frames a second
    MOST_SPANS = 16384,
    TURN = 3, // a knot's fourth number
};

#define FULL_TURN 6.283185307179586

// Motion along an axis is sway, and is left in the pose, if the clip ends within the first of these
// of where it began and never strays past the second. Lengths are shares of the character's size.
#define SWAY_ENDS_WITHIN 0.01f
#define SWAY_STAYS_WITHIN 0.25f
#define TWIST_ENDS_WITHIN 0.05f // radians
#define TWIST_STAYS_WITHIN 1.57f

// The squared cosine of half the tilt, here 120 degrees, past which a heading means nothing.
#define OVERTURNED 0.25f

static gr_stride turned(gr_stride stride, double radians) {
    if (radians == 0)
        return stride;
    float angle = (float)fmod(radians, FULL_TURN);
    double sine = goral_sin(angle), cosine = goral_cos(angle);
    return (gr_stride){cosine * stride.x + sine * stride.z, stride.y,
                       cosine * stride.z - sine * stride.x, stride.turn};
}

gr_stride gr_stride_then(gr_stride first, gr_stride second) {
    second = turned(second, first.turn);
    return (gr_stride){first.x + second.x, first.y + second.y, first.z + second.z,
                       first.turn + second.turn};
}

static gr_stride undone(gr_stride stride) {
    return turned((gr_stride){-stride.x, -stride.y, -stride.z, -stride.turn}, -stride.turn);
}

gr_stride gr_stride_repeat(gr_stride stride, double times) {
    gr_stride sum = {0};
    if (times < 0)
        stride = undone(stride);
    times = fabs(times);
    while (times >= 1) {
        if (fmod(times, 2) == 1)
            sum = gr_stride_then(sum, stride);
        stride = gr_stride_then(stride, stride);
        times = floor(times / 2);
    }
    return sum;
}

// Seen from half way through its turn, a stride is nearly its velocity times its time, and those
// can be averaged.
gr_stride gr_stride_mix(gr_stride a, gr_stride b, double weight) {
    if (weight <= 0 || weight >= 1)
        return weight <= 0 ? a : b;
    a = turned(a, -a.turn / 2);
    b = turned(b, -b.turn / 2);
    gr_stride mixed = {a.x + (b.x - a.x) * weight, a.y + (b.y - a.y) * weight,
                       a.z + (b.z - a.z) * weight, a.turn + (b.turn - a.turn) * weight};
    return turned(mixed, mixed.turn / 2);
}

goral_transform gr_stride_transform(gr_stride stride) {
    goral_transform result = goral_transform_identity();
    result.position = (goral_vec3){(float)stride.x, (float)stride.y, (float)stride.z};
    if (stride.turn != 0)
        result.rotation =
            goral_quat_from_axis_angle((goral_vec3){0, 1, 0}, (float)fmod(stride.turn, FULL_TURN));
    return result;
}

static goral_vec3 position_of(goral_mat4 m) {
    return (goral_vec3){m.m[12], m.m[13], m.m[14]};
}

// Twice the reach of the joints beneath it: a person's height, from the hips.
static float size_beneath(const goral_pose *pose, int32_t root, goral_vec3 start) {
    const goral_skeleton *skeleton = pose->skeleton;
    float reach = 0;
    for (int32_t joint = 0; joint < skeleton->joint_count; joint++) {
        int32_t above = joint;
        while (above >= 0 && above != root)
            above = skeleton->parents[above];
        if (above == root) {
            goral_vec3 at = position_of(goral_pose_joint_matrix(pose, joint));
            reach = fmaxf(reach, goral_vec3_distance(at, start));
        }
    }
    return 2 * reach;
}

static bool is_travel(float (*knots)[4], int32_t spans, int axis, float ends, float stays) {
    for (int32_t i = 1; i < spans; i++)
        if (fabsf(knots[i][axis]) > stays)
            return true;
    return fabsf(knots[spans][axis]) > ends;
}

// The twist about Y of a rotation, on from the last that was seen.
static float heading_of(goral_quat q, float before) {
    if (q.y * q.y + q.w * q.w < OVERTURNED)
        return before;
    double angle = 2 * (double)goral_atan2(q.y, q.w);
    return (float)(angle + FULL_TURN * round((before - angle) / FULL_TURN));
}

static void follow(const gr_root_path *path, const goral_clip *clip, int32_t root,
                   goral_mat4 from_start, goral_pose *pose, float (*knots)[4]) {
    double duration = goral_clip_get_info(clip).duration;
    for (int32_t i = 1; i <= path->span_count; i++) {
        goral_pose_sample(pose, clip, (float)(duration * i / path->span_count));
        goral_mat4 now = goral_pose_joint_matrix(pose, root);
        goral_vec3 moved = goral_vec3_sub(position_of(now), path->start);
        goral_quat rotation = goral_mat4_to_transform(goral_mat4_mul(now, from_start)).rotation;
        knots[i][0] = moved.x;
        knots[i][1] = moved.y;
        knots[i][2] = moved.z;
        knots[i][TURN] = heading_of(rotation, knots[i - 1][TURN]);
    }
}

// False if nothing is left.
static bool drop_sway(const gr_root_path *path, float (*knots)[4], goral_root_motion kind,
                      float size) {
    int32_t spans = path->span_count;
    bool keep[4];
    for (int axis = 0; axis < TURN; axis++)
        keep[axis] =
            is_travel(knots, spans, axis, SWAY_ENDS_WITHIN * size, SWAY_STAYS_WITHIN * size);
    keep[TURN] = kind >= GORAL_ROOT_MOTION_GROUND &&
                 is_travel(knots, spans, TURN, TWIST_ENDS_WITHIN, TWIST_STAYS_WITHIN);
    keep[0] |= keep[TURN];
    keep[1] &= kind == GORAL_ROOT_MOTION_FULL;
    keep[2] |= keep[TURN];
    for (int32_t i = 0; i <= spans; i++)
        for (int axis = 0; axis <= TURN; axis++)
            knots[i][axis] = keep[axis] ? knots[i][axis] : 0;
    return keep[0] || keep[1] || keep[2];
}

// `pose` is the clip's first. False if the joint's parent is scaled to nothing.
static bool seat(gr_rider *rider, const goral_clip *clip, int32_t joint, const goral_pose *pose) {
    const int32_t *parents = pose->skeleton->parents;
    *rider = (gr_rider){joint, .to_model = goral_pose_joint_matrix(pose, parents[joint])};
    for (int32_t above = parents[joint]; above >= 0; above = parents[above])
        for (goral_channel_path part = 0; part <= GORAL_CHANNEL_SCALE; part++)
            rider->parent_moves |= gr_clip_moves(clip, above, part);
    return goral_mat4_invert(rider->to_model, &rider->from_model);
}

static bool seat_all(gr_root_path *path, const goral_clip *clip, const int32_t *joints,
                     int32_t count, goral_pose *pose, gr_arena *arena) {
    gr_rider *riders = gr_arena_new(arena, gr_rider, (size_t)count);
    goral_pose_sample(pose, clip, 0);
    for (int32_t i = 0; riders && i < count; i++)
        path->rider_count += seat(&riders[path->rider_count], clip, joints[i], pose);
    path->riders = riders;
    return riders != NULL;
}

bool gr_root_path_trace(gr_root_path *path, const goral_clip *clip, const int32_t *joints,
                        int32_t count, goral_root_motion kind, goral_pose *pose, gr_arena *arena) {
    double spans = round((double)goral_clip_get_info(clip).duration * KNOTS_A_SECOND);
    gr_root_path made = {.span_count = (int32_t)fmin(fmax(spans, 1), MOST_SPANS)};
    goral_pose_sample(pose, clip, 0);
    goral_mat4 first = goral_pose_joint_matrix(pose, joints[0]), from_start;
    made.start = position_of(first);
    if (!goral_mat4_invert(first, &from_start))
        return true;

    float size = size_beneath(pose, joints[0], made.start);
    size_t bytes = sizeof *made.knots * ((size_t)made.span_count + 1);
    float(*knots)[4] = gr_allocate(&arena->allocator, bytes);
    if (!knots)
        return false;
    follow(&made, clip, joints[0], from_start, pose, knots);
    bool travels = drop_sway(&made, knots, kind, size);
    void *kept = travels && seat_all(&made, clip, joints, count, pose, arena)
                     ? gr_arena_allocate(arena, bytes, 1)
                     : NULL;
    if (kept) {
        made.knots = memcpy(kept, knots, bytes);
        *path = made;
    }
    gr_free(&arena->allocator, knots, bytes);
    return kept || !travels;
}

// From the clip's start. The turn is about the joint, wherever the model's origin is.
static gr_stride reached(const gr_root_path *path, double phase) {
    double place = phase * path->span_count;
    int32_t span = GR_MIN((int32_t)place, path->span_count - 1);
    double knot[4];
    for (int i = 0; i <= TURN; i++) {
        double from = path->knots[span][i];
        knot[i] = from + (path->knots[span + 1][i] - from) * (place - span);
    }
    gr_stride start = {.x = path->start.x, .z = path->start.z}, swung = turned(start, knot[TURN]);
    return (gr_stride){knot[0] + (start.x - swung.x), knot[1], knot[2] + (start.z - swung.z),
                       knot[TURN]};
}

gr_stride gr_root_path_between(const gr_root_path *path, double from, double to) {
    if (!path->knots || from == to)
        return (gr_stride){0};
    double first = floor(from), last = floor(to);
    gr_stride stride = undone(reached(path, from - first));
    if (last != first)
        stride = gr_stride_then(stride, gr_stride_repeat(reached(path, 1), last - first));
    return gr_stride_then(stride, reached(path, to - last));
}

static bool is_mirror(const goral_mat4 *m) {
    const float *n = m->m;
    goral_vec3 x = {n[0], n[1], n[2]}, y = {n[4], n[5], n[6]}, z = {n[8], n[9], n[10]};
    return goral_vec3_dot(goral_vec3_cross(x, y), z) < 0;
}

static void carry(const gr_rider *rider, gr_stride back, goral_pose *pose) {
    goral_mat4 to_model = rider->to_model, from_model = rider->from_model;
    if (rider->parent_moves) {
        to_model = goral_pose_joint_matrix(pose, pose->skeleton->parents[rider->joint]);
        if (!goral_mat4_invert(to_model, &from_model))
            return;
    }
    goral_transform joint = gr_pose_get(pose, rider->joint);
    goral_vec3 was = goral_mat4_transform_point(to_model, joint.position);
    gr_stride now = gr_stride_then(back, (gr_stride){was.x, was.y, was.z, 0});
    goral_vec3 shift = {(float)(now.x - was.x), (float)(now.y - was.y), (float)(now.z - was.z)};
    joint.position = goral_vec3_add(joint.position, goral_mat4_transform_vector(from_model, shift));
    if (back.turn != 0) {
        goral_vec3 up = {0, is_mirror(&to_model) ? -1 : 1, 0};
        goral_quat turn = goral_quat_from_axis_angle(goral_mat4_transform_vector(from_model, up),
                                                     (float)back.turn);
        joint.rotation = goral_quat_mul(turn, joint.rotation);
    }
    gr_pose_put(pose, rider->joint, joint);
}

void gr_root_path_remove(const gr_root_path *path, double phase, goral_pose *pose) {
    if (!path->knots)
        return;
    gr_stride back = undone(reached(path, phase));
    for (int32_t i = 0; i < path->rider_count; i++)
        carry(&path->riders[i], back, pose);
}
