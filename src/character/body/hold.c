// Targets for arms that bear weight.
#include "character/body/hold.h"

#include "character/body/reach.h"

goral_vec3 gr_posture_trunk_at(const goral_humanoid *h, const gr_posture *posture,
                               goral_role role) {
    const gr_physique *p = &h->physique;
    goral_vec3 at = posture->pelvis, from = p->pelvis;
    goral_quat turn = posture->turns[GORAL_ROLE_HIPS];
    for (goral_role above = GORAL_ROLE_SPINE;
         above <= (role == GORAL_ROLE_HEAD ? GORAL_ROLE_NECK : GORAL_ROLE_UPPER_CHEST); above++) {
        if (h->joints[above] < 0)
            continue;
        at = v_add(at, q_rotate(turn, v_sub(p->at[above], from)));
        from = p->at[above];
        turn = posture->turns[above];
    }
    return v_add(at, q_rotate(turn, v_sub(p->at[role], from)));
}

goral_body_target gr_hold_target(const goral_humanoid *h, const gr_posture *posture, int side,
                                 goral_vec3 wrist, float weight) {
    goral_vec3 shoulder =
        gr_posture_trunk_at(h, posture, gr_sided(GORAL_ROLE_LEFT_UPPER_ARM, side));
    goral_quat chest = posture->turns[GORAL_ROLE_UPPER_CHEST];
    goral_vec3 way = q_unrotate(chest, v_unit(v_sub(wrist, shoulder)));
    // An arm that is out to the side has its elbow down.
    goral_vec3 jut =
        v_add(v_cross(v_axis(0, 1), way),
              (goral_vec3){0.5f * gr_leftness(side), -fabsf(way.x), -0.5f * fabsf(way.x)});
    return (goral_body_target){gr_sided(GORAL_ROLE_LEFT_HAND, side),
                               {gr_to_model(h, wrist), .weight = GORAL_SET(weight)},
                               GORAL_SET(gr_to_model(h, v_add(shoulder, q_rotate(chest, jut)))),
                               .softness = GORAL_SET(0.004f)};
}

void gr_hold_lay_palm(const goral_humanoid *h, goral_pose *pose, int side, goral_quat turn,
                      float weight) {
    goral_role hand = gr_sided(GORAL_ROLE_LEFT_HAND, side);
    if (h->joints[hand] < 0 || weight <= 0)
        return;
    goral_quat now = gr_role_turn(h, pose, hand);
    goral_vec3 way = q_turn(q_mul(q_seen(q_inverse(h->physique.axes), turn), q_inverse(now)));
    // Near a half turn there is no telling which way round it should go, so it does not.
    way = v_scale(way, weight * gr_ramp(v_length(way), GORAL_PI, 2.5f));
    goral_vec3 along = v_unit(v_sub(gr_role_at(h, pose, hand), gr_role_at(h, pose, hand - 1)));
    gr_pose_turn(pose, h->joints[hand - 1], q_of_turn(v_scale(along, 0.5f * v_dot(way, along))));
    gr_role_set_turn(h, pose, hand, q_mul(q_of_turn(way), now));
}
