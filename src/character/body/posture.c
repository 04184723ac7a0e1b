// From a posture in body space to a rig's own pose.
#include "anim/ik/limb.h"
#include "character/humanoid.h"
#include "math/basis.h"

// About X, by the angle from 0 to a half turn that has this cosine.
static goral_quat pitch_by_cosine(float cosine, float sign) {
    cosine = gr_clamp(cosine, -1, 1);
    return (goral_quat){sign * sqrtf((1 - cosine) / 2), 0, 0, sqrtf((1 + cosine) / 2)};
}

void gr_posture_reach(const goral_humanoid *h, gr_posture *posture, int side, goral_vec3 left) {
    const gr_physique *p = &h->physique;
    goral_vec3 hip = gr_hip_at(p, side, posture->pelvis, posture->turns[GORAL_ROLE_HIPS]);
    goral_vec3 way = v_sub(hip, posture->ankles[side]);
    goral_vec3 up = v_square(way) > FLT_MIN ? v_unit(way) : v_axis(1, 1);
    goral_vec3 hinge = gr_perpendicular(up, left, v_axis(0, 1));
    float thigh = p->thighs[side], shin = p->shins[side];
    float bend = gr_limb_bend(thigh, shin, v_length(way));
    float span = sqrtf(thigh * thigh + shin * shin + 2 * thigh * shin * bend);
    float sign = h->legs[side].bends_backward ? -1.0f : 1.0f;
    goral_quat *turns = &posture->turns[gr_sided(GORAL_ROLE_LEFT_UPPER_LEG, side)];
    turns[0] = q_mul(gr_quat_from_axes(hinge, up, v_cross(hinge, up)),
                     pitch_by_cosine((thigh + shin * bend) / span, -sign));
    turns[1] = q_mul(turns[0], pitch_by_cosine(bend, sign));
    posture->ankles[side] = v_step(hip, up, -span);
}

static void put_at(const goral_humanoid *h, goral_pose *pose, goral_role role, goral_vec3 at) {
    gr_pose_move(pose, h->joints[role], gr_to_model(h, at));
}

void gr_posture_show(const goral_humanoid *h, const gr_posture *posture, goral_pose *pose) {
    const gr_physique *p = &h->physique;
    goral_pose_copy(pose, p->at_ease);
    for (int32_t role = 0; role < GR_ROLE_COUNT; role++) {
        const gr_fitting *fitting = &p->fittings[role];
        if (h->joints[role] < 0)
            continue;
        goral_quat turn = fitting->above < 0 ? posture->turns[role]
                                             : q_mul(q_inverse(posture->turns[fitting->above]),
                                                     posture->turns[role]);
        goral_transform local = gr_pose_get(pose, h->joints[role]);
        local.rotation = goral_quat_normalize(q_mul(fitting->before, q_mul(turn, fitting->after)));
        gr_pose_put(pose, h->joints[role], local);
    }
    goral_quat hips = posture->turns[GORAL_ROLE_HIPS];
    put_at(h, pose, GORAL_ROLE_HIPS,
           v_add(posture->pelvis, q_rotate(hips, v_sub(p->at[GORAL_ROLE_HIPS], p->pelvis))));
    for (int side = 0; side < 2; side++) {
        goral_role thigh = gr_sided(GORAL_ROLE_LEFT_UPPER_LEG, side);
        goral_role foot = gr_sided(GORAL_ROLE_LEFT_FOOT, side);
        if (p->fittings[thigh].is_apart)
            put_at(h, pose, thigh, gr_hip_at(p, side, posture->pelvis, hips));
        if (p->fittings[foot].is_apart)
            put_at(h, pose, foot, posture->ankles[side]);
    }
}
