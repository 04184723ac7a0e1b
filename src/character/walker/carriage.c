// Places the pelvis, and carries the trunk, head and arms.
#include "character/walker/carriage.h"

#include "character/body/hold.h"

// Radians.
#define SHOULDER_DROOP 0.07f
#define BREATH 0.014f

#define REELING 2.6f  // radians, for each leg that its weight is thrown
#define ARM_LAG 0.35f // beats by which a forearm trails

static goral_quat turn_by(float yaw, float pitch, float roll) {
    return q_mul(q_about(1, yaw), q_mul(q_about(0, pitch), q_about(2, roll)));
}

// From the heading.
static goral_quat pelvis_turn(const float *v) {
    return turn_by(v[GR_TWIST], 0.45f * v[GR_LEAN], v[GR_LIST] + 0.5f * v[GR_BANK]);
}

// From the root, and with no height. The hips go back as the trunk leans forward.
static goral_vec3 pelvis_offset(const float *v) {
    return (goral_vec3){v[GR_SWAY] - 0.4f * v[GR_BANK], 0, 0.025f - 0.15f * v[GR_LEAN]};
}

static void read_channels(const gr_gait *gait, float time, float *values, int count) {
    for (int i = 0; i < count; i++)
        values[i] = gr_gait_value(gait, i, time);
    if (v_is_zero(gait->reel))
        return;
    goral_vec3 reel = q_unrotate(q_about(1, values[GR_HEADING]), gait->reel);
    values[GR_LEAN] += REELING * reel.z;
    values[GR_BANK] -= REELING * reel.x;
    values[GR_SWAY] -= 0.4f * REELING * reel.x - reel.x / 2;
}

float gr_gait_ceiling(const goral_walker *w, int side, float time, float reach) {
    const gr_physique *p = &w->humanoid->physique;
    float v[GR_BANK + 1];
    read_channels(&w->gait, time, v, GR_BANK + 1);
    goral_vec3 hip = v_add(
        (goral_vec3){v[GR_ROOT_X], 0, v[GR_ROOT_Z]},
        q_rotate(q_about(1, v[GR_HEADING]), gr_hip_at(p, side, pelvis_offset(v), pelvis_turn(v))));
    goral_vec3 way = v_sub(gr_gait_ankle(w, side, time), hip);
    float length = reach * (p->thighs[side] + p->shins[side]);
    return way.y + sqrtf(GR_MAX(length * length - v_square(v_level(way)), 0));
}

// The shoulders turn against the hips, and stay level; the head keeps to the gaze.
static void carry_trunk(const float *v, float breath, goral_quat *turns) {
    float chest_yaw = -0.45f * v[GR_TWIST] + 0.1f * v[GR_ARMS] + 0.3f * v[GR_GAZE];
    goral_quat chest = turn_by(chest_yaw, v[GR_LEAN] - BREATH * breath,
                               v[GR_BANK] - 0.3f * v[GR_LIST] - 0.35f * v[GR_SWAY]);
    turns[GORAL_ROLE_HEAD] = turn_by(v[GR_GAZE], v[GR_NOD], 0.3f * v[GR_BANK]);
    turns[GORAL_ROLE_SPINE] = goral_quat_nlerp(turns[GORAL_ROLE_HIPS], chest, 0.6f);
    turns[GORAL_ROLE_CHEST] = goral_quat_nlerp(turns[GORAL_ROLE_HIPS], chest, 0.9f);
    turns[GORAL_ROLE_UPPER_CHEST] = chest;
    turns[GORAL_ROLE_NECK] = goral_quat_nlerp(chest, turns[GORAL_ROLE_HEAD], 0.45f);
}

// Arms hang by gravity, so they take the chest's turn and not its lean.
static void carry_arm(const goral_walker *w, int side, const float *v, float breath,
                      goral_quat *turns) {
    float out = gr_leftness(side), swing = -out * v[GR_ARMS];
    float rate = -out * gr_curve_at(&w->gait.curves[GR_ARMS], w->gait.time).rate;
    float trailing = swing - ARM_LAG * rate;
    goral_quat chest = turns[GORAL_ROLE_UPPER_CHEST];
    goral_quat *arm = &turns[gr_sided(GORAL_ROLE_LEFT_SHOULDER, side)];
    arm[0] =
        q_mul(chest, turn_by(-out * 0.14f * swing, 0, out * (BREATH * breath - SHOULDER_DROOP)));
    float forward = 0.8f * swing - 0.38f * v[GR_ELBOWS] + 0.03f - 0.3f * v[GR_LEAN];
    float spread =
        w->humanoid->physique.arm_spread + 0.05f + 2.4f * REELING * v_length(w->gait.reel);
    arm[1] = q_mul(
        q_mul(q_yaw(chest), q_about(0, -forward)),
        q_mul(q_about(2, out * (spread - GORAL_PI / 2) + 0.6f * v[GR_BANK]), q_about(0, -0.05f)));
    float bend =
        v[GR_ELBOWS] + 2 * REELING * v_length(w->gait.reel) + (0.55f + 0.7f * trailing) * trailing;
    arm[2] = q_mul(arm[1], q_about(1, -out * GR_MAX(bend, 0.05f)));
    arm[3] = q_mul(arm[2], turn_by(out * 0.16f * rate, 0.15f, -out * 0.1f));
}

static void carry_body(const gr_gait *gait, const float *v, float breath, gr_posture *posture) {
    posture->pelvis = pelvis_offset(v);
    posture->pelvis.y = v[GR_HEIGHT] - gait->sag - v[GR_ROOT_Y];
    posture->turns[GORAL_ROLE_HIPS] = pelvis_turn(v);
    carry_trunk(v, breath, posture->turns);
}

goral_vec3 gr_gait_shoulder(const goral_walker *w, int side, float time) {
    float v[GR_ROLL];
    gr_posture posture;
    read_channels(&w->gait, time, v, GR_ROLL);
    carry_body(&w->gait, v, 0, &posture);
    return gr_frame_out(
        gr_gait_frame(&w->gait, time),
        gr_posture_trunk_at(w->humanoid, &posture, gr_sided(GORAL_ROLE_LEFT_UPPER_ARM, side)));
}

void gr_gait_posture(const goral_walker *w, gr_posture *posture) {
    const gr_gait *gait = &w->gait;
    float v[GR_ROLL], breath = goral_sin(2 * GORAL_PI * gait->breath);
    read_channels(gait, gait->time, v, GR_ROLL);
    carry_body(gait, v, breath, posture);
    for (int side = 0; side < 2; side++) {
        gr_gait_leg(
            w, side,
            (gr_frame){{v[GR_ROOT_X], v[GR_ROOT_Y], v[GR_ROOT_Z]}, q_about(1, v[GR_HEADING])},
            posture);
        carry_arm(w, side, v, breath, posture->turns);
    }
}
