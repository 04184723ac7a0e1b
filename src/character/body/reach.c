// One limb at a time, and the gaze.
#include "character/body/reach.h"

#include "anim/ik/aim.h"
#include "base/numbers.h"

#define GAZE_GROWTH 1.8f // from each joint's share of a look to that of the next one up

bool gr_check_humanoid_pose(const goral_humanoid *h, const goral_pose *pose, goral_error *error) {
    if (!h || !pose)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "%s is null", h ? "pose" : "humanoid");
    return pose->skeleton == h->info.skeleton ||
           gr_fail(error, GORAL_ERROR_ARGUMENT, "pose is not of the humanoid's skeleton");
}

bool gr_check_body_target(const goral_body_target *t, goral_error *error) {
    return gr_ik_check_target(&t->target, error) &&
           gr_check_numbers("pole", &t->pole.value, t->pole.set, sizeof(goral_vec3), error) &&
           gr_ik_check_optional("softness", t->softness, 0.5f, error) &&
           gr_ik_check_optional("support", t->support, 1, error);
}

static gr_bone_pair limb_of(const goral_humanoid *h, const goral_pose *pose, goral_role end) {
    int side = gr_side_of(end);
    bool is_leg = gr_kind_of(end) == GORAL_ROLE_LEFT_FOOT;
    const int32_t *joints = &h->joints[end - 2];
    gr_bone_pair limb = {joints[0], joints[1], is_leg ? h->legs[side].ankle : h->arms[side].wrist,
                         .is_sure = true};
    if (gr_is_within(&h->tree, joints[2], joints[1]))
        limb.tip = gr_pose_point(pose, joints[2], (goral_vec3){0}, joints[1]);
    goral_vec3 hinge = is_leg ? v_scale(h->left, h->legs[side].bends_backward ? -1.0f : 1.0f)
                              : v_cross(gr_outward(h, side), h->info.facing);
    limb.hinge = q_unrotate(h->physique.fittings[end - 2].standing, hinge);
    return limb;
}

goral_vec3 gr_role_at(const goral_humanoid *h, const goral_pose *pose, goral_role role) {
    if (!gr_is_limb_end(role))
        return gr_pose_point(pose, h->joints[role], (goral_vec3){0}, -1);
    gr_bone_pair limb = limb_of(h, pose, role);
    return gr_pose_point(pose, limb.middle, limb.tip, -1);
}

goral_quat gr_role_turn(const goral_humanoid *h, const goral_pose *pose, goral_role role) {
    return q_mul(gr_pose_site(pose, h->joints[role], -1).rotation,
                 q_inverse(h->physique.fittings[role].standing));
}

void gr_role_set_turn(const goral_humanoid *h, goral_pose *pose, goral_role role, goral_quat turn) {
    gr_pose_orient(pose, h->joints[role], q_mul(turn, h->physique.fittings[role].standing));
}

void gr_role_reach(const goral_humanoid *h, goral_pose *pose, const goral_body_target *t,
                   goral_ik_result *result) {
    gr_bone_pair limb = limb_of(h, pose, t->role);
    int32_t end = h->joints[t->role];
    float weight = gr_value_or(t->target.weight, 1);
    float usual =
        gr_kind_of(t->role) == GORAL_ROLE_LEFT_FOOT ? GR_FOOT_SOFTNESS : GR_USUAL_SOFTNESS;
    float length = gr_limb_solve(pose, &limb, &t->target, t->pole, gr_value_or(t->softness, usual));
    goral_vec3 at = gr_pose_point(pose, limb.middle, limb.tip, -1);
    if (weight > 0 && h->physique.fittings[t->role].is_apart)
        gr_pose_move(pose, end, at);
    if (weight > 0 && end >= 0 && gr_ik_has_rotation(&t->target))
        gr_role_set_turn(h, pose, t->role,
                         goral_quat_slerp(gr_role_turn(h, pose, t->role),
                                          goral_quat_normalize(t->target.rotation), weight));
    gr_ik_report(result, goral_vec3_distance(at, t->target.position), length);
}

void gr_hips_move(const goral_humanoid *h, goral_pose *pose, goral_vec3 position) {
    goral_vec3 shift = v_sub(position, gr_role_at(h, pose, GORAL_ROLE_HIPS));
    gr_pose_move(pose, h->joints[GORAL_ROLE_HIPS], position);
    for (int side = 0; side < 2; side++) {
        goral_role thigh = gr_sided(GORAL_ROLE_LEFT_UPPER_LEG, side);
        if (h->physique.fittings[thigh].is_apart)
            gr_pose_move(pose, h->joints[thigh], v_add(gr_role_at(h, pose, thigh), shift));
    }
}

bool goral_humanoid_reach(const goral_humanoid *humanoid, goral_pose *pose,
                          const goral_body_target *target, goral_ik_result *result,
                          goral_error *error) {
    if (!gr_check_humanoid_pose(humanoid, pose, error))
        return false;
    if (!target || !goral_role_name(target->role) || !gr_is_limb_end(target->role))
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "it needs a target for a hand or a foot");
    if (!gr_check_body_target(target, error))
        return false;
    gr_role_reach(humanoid, pose, target, result);
    return true;
}

bool goral_humanoid_look(const goral_humanoid *h, goral_pose *pose, const goral_gaze *gaze,
                         goral_ik_result *result, goral_error *error) {
    if (!gr_check_humanoid_pose(h, pose, error))
        return false;
    if (!gaze)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "gaze is null");
    int32_t head = h->joints[GORAL_ROLE_HEAD], spine = h->joints[GORAL_ROLE_SPINE];
    goral_vec3 face = gr_figure_pin(
        &h->stand, head, v_step(gr_figure_at(&h->stand, head), h->info.facing, h->info.leg_length));
    goral_ik_aim aim = {gr_is_within(&h->tree, head, spine) ? spine : head,
                        head,
                        face,
                        h->info.up,
                        gaze->target,
                        gaze->weight,
                        gaze->limit};
    return gr_pose_aim(pose, &aim, GAZE_GROWTH, result, error);
}
