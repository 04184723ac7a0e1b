// From a pose's joints to the model.
#include "anim/skeleton.h"

bool goral_pose_to_model(const goral_pose *pose, goral_mat4 *matrices, int32_t capacity) {
    if (!pose || capacity < pose->skeleton->joint_count || (!matrices && capacity))
        return false;
    const goral_skeleton *skeleton = pose->skeleton;
    for (int32_t i = 0; matrices && i < skeleton->joint_count; i++) {
        int32_t at = skeleton->order[i], parent = skeleton->parents[at];
        goral_mat4 local = goral_mat4_from_transform(gr_pose_get(pose, at));
        matrices[at] = parent < 0 ? local : goral_mat4_mul(matrices[parent], local);
    }
    return true;
}

goral_mat4 goral_pose_joint_matrix(const goral_pose *pose, int32_t joint) {
    if (!pose || !gr_skeleton_has(pose->skeleton, joint))
        return goral_mat4_identity();
    goral_mat4 m = goral_mat4_from_transform(gr_pose_get(pose, joint));
    while ((joint = pose->skeleton->parents[joint]) >= 0)
        m = goral_mat4_mul(goral_mat4_from_transform(gr_pose_get(pose, joint)), m);
    return m;
}
