// Blends and adds poses.
#include "anim/pose.h"

#include <math.h>

static bool fits(const goral_pose *pose, const goral_pose *a, const goral_pose *b, float weight,
                 const goral_joint_mask *mask) {
    return pose && a && b && a->skeleton == pose->skeleton && b->skeleton == pose->skeleton &&
           (!mask || mask->skeleton == pose->skeleton) && isfinite(weight);
}

bool goral_pose_blend(goral_pose *pose, const goral_pose *a, const goral_pose *b, float weight,
                      const goral_joint_mask *mask) {
    if (!fits(pose, a, b, weight, mask))
        return false;
    const goral_skeleton *skeleton = pose->skeleton;
    for (int32_t i = 0; i < skeleton->joint_count; i++) {
        float t = GR_MIN(GR_MAX(weight, 0), 1) * (mask ? mask->weights[i] : 1);
        goral_transform from = gr_pose_get(a, i), to = gr_pose_get(b, i);
        goral_transform mixed = {goral_vec3_lerp(from.position, to.position, t),
                                 goral_quat_slerp(from.rotation, to.rotation, t),
                                 goral_vec3_lerp(from.scale, to.scale, t)};
        gr_pose_put(pose, i, t == 0 ? from : t == 1 ? to : mixed);
        for (int32_t k = 0, at = skeleton->first_weight[i]; k < skeleton->joints[i].weight_count;
             k++, at++)
            pose->weights[at] = a->weights[at] * (1 - t) + b->weights[at] * t;
    }
    return true;
}

bool goral_pose_add(goral_pose *pose, const goral_pose *addition, const goral_pose *reference,
                    float weight, const goral_joint_mask *mask) {
    if (pose && !reference)
        reference = pose->skeleton->rest;
    if (!fits(pose, addition, reference, weight, mask))
        return false;
    const goral_skeleton *skeleton = pose->skeleton;
    for (int32_t i = 0; i < skeleton->joint_count; i++) {
        float t = weight * (mask ? mask->weights[i] : 1);
        if (t == 0)
            continue;
        goral_transform from = gr_pose_get(reference, i), to = gr_pose_get(addition, i);
        goral_transform sum = gr_pose_get(pose, i);
        goral_quat turn = goral_quat_mul(goral_quat_conjugate(from.rotation), to.rotation);
        sum.rotation = goral_quat_normalize(
            goral_quat_mul(sum.rotation, goral_quat_slerp(goral_quat_identity(), turn, t)));
        sum.position = goral_vec3_add(
            sum.position, goral_vec3_scale(goral_vec3_sub(to.position, from.position), t));
        sum.scale =
            goral_vec3_add(sum.scale, goral_vec3_scale(goral_vec3_sub(to.scale, from.scale), t));
        gr_pose_put(pose, i, sum);
        for (int32_t k = 0, at = skeleton->first_weight[i]; k < skeleton->joints[i].weight_count;
             k++, at++)
            pose->weights[at] += (addition->weights[at] - reference->weights[at]) * t;
    }
    return true;
}
