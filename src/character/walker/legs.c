// Rolls a foot on its footprint, rests it on whichever pad touches first, and bends the leg to it.
#include "character/walker/legs.h"

#include "anim/ik/targets.h"
#include "character/walker/swing.h"

#define ROCKER \
    0.2f // radians of roll, over which a foot in the air passes from one pivot to the other
#define TIPTOE 0.5f     // radians
#define SOFTNESS 0.025f // of a leg in the air

typedef struct foot {
    const gr_sole *sole;
    gr_footprint print;
    goral_quat flat; // the rotation of that
    float air, roll, toe_bend;
    goral_vec3 ankle; // on the print
} foot;

// `shin` is its turn on the print.
static float height_to_touch(const foot *f, goral_quat shin) {
    const gr_sole *sole = f->sole;
    goral_vec3 ups[] = {q_unrotate(q_about(0, f->roll), v_axis(1, 1)),
                        q_unrotate(q_about(0, f->roll - f->toe_bend), v_axis(1, 1)),
                        q_unrotate(shin, v_axis(1, 1))};
    goral_vec3 by_toes = v_sub(ups[1], ups[0]), by_shin = v_sub(ups[2], ups[0]);
    float give = gr_sole_give(sole, f->roll), least = FLT_MAX;
    for (int32_t i = 0; i < sole->pad_count; i++) {
        const gr_pad *pad = &sole->pads[i];
        float height = v_dot(pad->at, ups[0]) +
                       pad->toes * v_dot(v_sub(pad->at, sole->ball), by_toes) +
                       pad->shin * v_dot(pad->at, by_shin) + give * (1 - pad->toes) +
                       (1 - f->air) * f->print.gaps[i];
        least = GR_MIN(least, height);
    }
    float near_flat = gr_ramp(fabsf(f->roll), ROCKER, 0);
    return f->air * (sole->front - sole->back) * ROCKER / 5 * near_flat * near_flat - least;
}

static foot foot_at(const goral_walker *w, int side, float time) {
    foot f = {.sole = &w->humanoid->physique.soles[side]};
    f.print = gr_gait_print(&w->gait, side, time, &f.air);
    f.flat = gr_footprint_rotation(&f.print);
    // On a steep slope it is on its toes, since no ankle bends so far.
    float tiptoe = TIPTOE * gr_roll_share(w) *
                   gr_ramp(v_dot(f.print.grade, q_rotate(f.flat, v_axis(2, 1))), 0.56f, 0.8f);
    float roll = gr_gait_value(&w->gait, GR_ROLL + side, time);
    f.roll = gr_clamp(tiptoe + roll * (1 - tiptoe), -GR_FLAT_ROLL * GR_ROLL_STEP, GR_MOST_ROLL);
    f.toe_bend = gr_toe_bend(f.roll) * (1 - 0.6f * f.air);
    f.ankle =
        (goral_vec3){0, height_to_touch(&f, q_about(0, f.roll)), gr_sole_ahead(f.sole, f.roll)};
    return f;
}

static goral_vec3 ankle_of(const foot *f) {
    return v_add(f->print.position, q_rotate(f->flat, f->ankle));
}

goral_vec3 gr_gait_ankle(const goral_walker *w, int side, float time) {
    foot f = foot_at(w, side, time);
    return ankle_of(&f);
}

// A heel that is partly skinned to the shin shifts as the ankle bends, so it would slide if the
// foot stood on it. A flat foot tips onto its ball by as much as the heel would lift it.
static void allow_for_shin(foot *f, goral_quat shin) {
    const gr_sole *sole = f->sole;
    float lever = GR_MAX(sole->front * 0.7f - sole->heel.at.z, 0.05f);
    float share = gr_ramp(fabsf(f->roll), 0.1f, 0);
    for (int round = 0; round < 3; round++) {
        float lift = height_to_touch(f, shin) - height_to_touch(f, q_about(0, f->roll));
        f->roll += share * GR_MAX(lift, 0) / lever;
        f->toe_bend = GR_MAX(f->toe_bend, gr_toe_bend(f->roll) * (1 - 0.6f * f->air));
    }
    f->ankle = (goral_vec3){0, height_to_touch(f, shin), gr_sole_ahead(sole, f->roll)};
}

static void bend_leg(const goral_walker *w, int side, const foot *f, gr_frame body,
                     gr_posture *posture) {
    const gr_physique *p = &w->humanoid->physique;
    goral_quat hips = posture->turns[GORAL_ROLE_HIPS];
    goral_vec3 hip = gr_hip_at(p, side, posture->pelvis, hips);
    float length = GR_FULL_REACH * (p->thighs[side] + p->shins[side]);
    posture->ankles[side] = v_add(
        hip, gr_ik_soften(v_sub(gr_frame_in(body, ankle_of(f)), hip), length, SOFTNESS * f->air));
    goral_quat *turns = &posture->turns[gr_sided(GORAL_ROLE_LEFT_FOOT, side)];
    turns[0] = q_mul(q_mul(q_inverse(body.rotation), f->flat), q_about(0, f->roll));
    turns[1] = q_mul(turns[0], q_about(0, -f->toe_bend));
    goral_vec3 left = v_unit(v_level(q_rotate(turns[0], v_axis(0, 1))));
    gr_posture_reach(w->humanoid, posture, side, v_step(left, q_rotate(hips, v_axis(0, 1)), 0.6f));
}

void gr_gait_leg(const goral_walker *w, int side, gr_frame body, gr_posture *posture) {
    foot f = foot_at(w, side, w->gait.time);
    bend_leg(w, side, &f, body, posture);
    // Allowing for the shin bends the knee, which turns the shin again.
    for (int round = 0; f.sole->heel.shin > 0.01f && round < 3; round++) {
        goral_quat shin = posture->turns[gr_sided(GORAL_ROLE_LEFT_LOWER_LEG, side)];
        foot allowing = f;
        allow_for_shin(&allowing, q_mul(q_inverse(f.flat), q_mul(body.rotation, shin)));
        bend_leg(w, side, &allowing, body, posture);
    }
}
