// The operations on whole poses: their checks, and the choice of a kernel.
#include "anim/clip.h"
#include "anim/kernels.h"
#include "anim/skeleton.h"
#include "base/numbers.h"

#include <math.h>

enum {
    CHAIN = 256 // ancestors that goral_pose_joint_matrix takes in one stretch
};

static const gr_pose_kernels *kernels_for(const goral_pose *pose) {
    return GR_WIDE_PICK(gr_posing, pose->skeleton->simd);
}

static float within(const goral_clip *clip, float seconds) {
    return seconds > 0 ? GR_MIN(seconds, clip->info.duration) : 0;
}

bool goral_pose_sample(goral_pose *pose, const goral_clip *clip, float seconds) {
    if (!pose || !clip || pose->skeleton != clip->info.skeleton || !isfinite(seconds))
        return false;
    GR_WIDE_PICK(gr_sampling, pose->skeleton->simd)->pose(pose, clip, within(clip, seconds));
    return true;
}

goral_transform gr_clip_sample_joint(const goral_clip *clip, int32_t joint, float seconds) {
    const goral_skeleton *skeleton = clip->info.skeleton;
    gr_pose_block block = skeleton->rest->blocks[joint / GR_POSE_LANES];
    GR_WIDE_PICK(gr_sampling, skeleton->simd)->joint(&block, clip, joint, within(clip, seconds));
    return gr_pose_get(&(goral_pose){.blocks = &block}, joint % GR_POSE_LANES);
}

static bool fit(const goral_pose *pose, const goral_pose *a, const goral_pose *b,
                const goral_joint_mask *mask) {
    return pose && a && b && a->skeleton == pose->skeleton && b->skeleton == pose->skeleton &&
           (!mask || mask->skeleton == pose->skeleton);
}

// Each weight becomes that of `base`, plus a share of the way from `from` to `to`.
static void shift_weights(goral_pose *pose, const goral_pose *base, const goral_pose *from,
                          const goral_pose *to, float weight, const goral_joint_mask *mask) {
    const goral_skeleton *skeleton = pose->skeleton;
    for (int32_t joint = 0, i = 0; i < skeleton->weight_count; joint++) {
        float t = mask ? mask->weights[joint] * weight : weight;
        int32_t end = mask ? i + skeleton->joints[joint].weight_count : skeleton->weight_count;
        for (; i < end; i++)
            pose->weights[i] = t == 0 ? base->weights[i]
                               : t == 1 && base == from
                                   ? to->weights[i]
                                   : base->weights[i] + (to->weights[i] - from->weights[i]) * t;
    }
}

bool goral_pose_blend(goral_pose *pose, const goral_pose *a, const goral_pose *b, float weight,
                      const goral_joint_mask *mask) {
    if (!fit(pose, a, b, mask) || !isfinite(weight))
        return false;
    if (weight <= 0 || (weight >= 1 && !mask))
        return goral_pose_copy(pose, weight <= 0 ? a : b);
    weight = GR_MIN(weight, 1);
    kernels_for(pose)->blend(pose, a, b, weight, mask ? mask->weights : NULL);
    shift_weights(pose, a, a, b, weight, mask);
    return true;
}

bool goral_pose_add(goral_pose *pose, const goral_pose *addition, const goral_pose *reference,
                    float weight, const goral_joint_mask *mask) {
    if (pose && !reference)
        reference = pose->skeleton->rest;
    if (!fit(pose, addition, reference, mask) || !(fabsf(weight) <= GR_LARGEST_NUMBER))
        return false;
    kernels_for(pose)->add(pose, addition, reference, weight, mask ? mask->weights : NULL);
    shift_weights(pose, pose, reference, addition, weight, mask);
    return true;
}

bool goral_pose_to_model(const goral_pose *pose, goral_mat4 *matrices, int32_t capacity) {
    if (!pose || capacity < pose->skeleton->joint_count || (!matrices && capacity))
        return false;
    kernels_for(pose)->to_model(pose, matrices);
    return true;
}

// Multiplies downwards from the top of a stretch of ancestors, to round as goral_pose_to_model
// does.
static goral_mat4 stretch_matrix(const goral_pose *pose, int32_t *joint) {
    int32_t chain[CHAIN], count = 0;
    do {
        chain[count++] = *joint;
        *joint = pose->skeleton->parents[*joint];
    } while (*joint >= 0 && count < CHAIN);
    goral_mat4 m = goral_mat4_from_transform(gr_pose_get(pose, chain[--count]));
    while (count)
        m = goral_mat4_mul(m, goral_mat4_from_transform(gr_pose_get(pose, chain[--count])));
    return m;
}

goral_mat4 goral_pose_joint_matrix(const goral_pose *pose, int32_t joint) {
    if (!pose || !gr_skeleton_has(pose->skeleton, joint))
        return goral_mat4_identity();
    goral_mat4 m = stretch_matrix(pose, &joint);
    while (joint >= 0)
        m = goral_mat4_mul(stretch_matrix(pose, &joint), m);
    return m;
}
