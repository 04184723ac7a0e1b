// Reads and turns single joints of a pose, by walking up from them.
#include "anim/ik/site.h"

static goral_vec3 carried(goral_transform t, goral_vec3 point) {
    return v_add(t.position, q_rotate(t.rotation, v_mul(t.scale, point)));
}

gr_site gr_pose_site(const goral_pose *pose, int32_t joint, int32_t above) {
    gr_site site = gr_no_site;
    for (; joint != above; joint = pose->skeleton->parents[joint]) {
        goral_transform t = gr_pose_get(pose, joint);
        gr_site own = gr_site_of(t);
        site = (gr_site){carried(t, site.position), q_mul(own.rotation, site.rotation),
                         own.scale * site.scale};
    }
    return site;
}

goral_vec3 gr_pose_point(const goral_pose *pose, int32_t joint, goral_vec3 pin, int32_t above) {
    for (; joint != above; joint = pose->skeleton->parents[joint])
        pin = carried(gr_pose_get(pose, joint), pin);
    return pin;
}

bool gr_pose_pin(const goral_pose *pose, int32_t joint, goral_vec3 point, goral_vec3 *pin) {
    goral_mat4 inverse;
    if (!goral_mat4_invert(goral_pose_joint_matrix(pose, joint), &inverse))
        return false;
    *pin = goral_mat4_transform_point(inverse, point);
    return v_square(*pin) < INFINITY;
}

void gr_pose_turn_within(goral_pose *pose, int32_t joint, goral_quat turn, goral_quat parent) {
    goral_transform t = gr_pose_get(pose, joint);
    t.rotation = goral_quat_normalize(q_mul(q_seen(parent, turn), t.rotation));
    gr_pose_put(pose, joint, t);
}

void gr_pose_turn(goral_pose *pose, int32_t joint, goral_quat turn) {
    gr_pose_turn_within(pose, joint, turn,
                        gr_pose_site(pose, pose->skeleton->parents[joint], -1).rotation);
}

void gr_pose_orient(goral_pose *pose, int32_t joint, goral_quat rotation) {
    goral_quat parent = gr_pose_site(pose, pose->skeleton->parents[joint], -1).rotation;
    goral_quat now = q_mul(parent, gr_site_of(gr_pose_get(pose, joint)).rotation);
    gr_pose_turn_within(pose, joint, q_mul(rotation, q_inverse(now)), parent);
}

void gr_pose_move(goral_pose *pose, int32_t joint, goral_vec3 position) {
    goral_transform t = gr_pose_get(pose, joint);
    if (gr_pose_pin(pose, pose->skeleton->parents[joint], position, &t.position))
        gr_pose_put(pose, joint, t);
}

bool gr_skeleton_is_within(const goral_skeleton *skeleton, int32_t joint, int32_t top) {
    while (joint >= 0 && joint != top)
        joint = skeleton->parents[joint];
    return joint >= 0;
}
