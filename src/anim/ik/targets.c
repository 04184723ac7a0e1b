// Checks targets and limits, and eases a target that is out of reach.
#include "anim/ik/targets.h"

#include "anim/skeleton.h"
#include "base/numbers.h"

bool gr_ik_check_joints(const goral_pose *pose, const int32_t *joints, int count, bool may_meet,
                        goral_error *error) {
    if (!pose)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "pose is null");
    const goral_skeleton *skeleton = pose->skeleton;
    for (int i = 0; i < count; i++) {
        if (!gr_skeleton_has(skeleton, joints[i]))
            return gr_fail(error, GORAL_ERROR_ARGUMENT, "there is no joint %d, among %d", joints[i],
                           skeleton->joint_count);
        if (i && ((joints[i] == joints[i - 1] && !may_meet) ||
                  !gr_skeleton_is_within(skeleton, joints[i], joints[i - 1])))
            return gr_fail(error, GORAL_ERROR_ARGUMENT,
                           "joint %d (\"%s\") is not beneath joint %d (\"%s\")", joints[i],
                           skeleton->joints[joints[i]].name, joints[i - 1],
                           skeleton->joints[joints[i - 1]].name);
    }
    return true;
}

bool gr_ik_check_optional(const char *name, goral_optional_float value, float most,
                          goral_error *error) {
    return !value.set || gr_check_between(name, value.value, 0, most, error);
}

bool gr_ik_check_target(const goral_ik_target *target, goral_error *error) {
    return gr_check_numbers("position", &target->position, 1, sizeof target->position, error) &&
           gr_check_numbers("rotation", &target->rotation, 1, sizeof target->rotation, error) &&
           gr_ik_check_optional("weight", target->weight, 1, error);
}

bool gr_ik_check_limit(const goral_ik_limit *limit, goral_error *error) {
    float lower = gr_value_or(limit->lower, -GORAL_PI);
    return gr_check_numbers("hinge", &limit->hinge, 1, sizeof limit->hinge, error) &&
           gr_check_between("lower", lower, -GORAL_PI, GORAL_PI, error) &&
           gr_check_between("upper", gr_value_or(limit->upper, GORAL_PI), lower, GORAL_PI, error) &&
           gr_ik_check_optional("cone", limit->cone, GORAL_PI, error) &&
           gr_check_between("stiffness", limit->stiffness, 0, 1, error);
}

goral_vec3 gr_ik_soften(goral_vec3 way, float length, float softness) {
    float distance = v_length(way), soft = softness * length, past = distance - (length - soft);
    if (past <= 0)
        return way;
    float eased = length - soft + soft * past / sqrtf(soft * soft + past * past + FLT_MIN);
    return v_scale(way, eased / distance);
}

void gr_ik_finish(goral_pose *pose, int32_t tip, const goral_ik_target *target, float length,
                  goral_ik_result *result) {
    gr_site site = gr_pose_site(pose, tip, -1);
    float weight = gr_value_or(target->weight, 1);
    if (gr_ik_has_rotation(target) && weight > 0) {
        // As goral_mat4_to_transform reads a mirror.
        gr_site wanted = gr_site_of((goral_transform){
            .rotation = goral_quat_normalize(target->rotation), .scale = {site.scale, 1, 1}});
        gr_pose_orient(pose, tip, goral_quat_slerp(site.rotation, wanted.rotation, weight));
    }
    gr_ik_report(result, goral_vec3_distance(site.position, target->position), length);
}
