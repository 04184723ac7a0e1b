// From its front it pushes up, comes to all fours, brings a foot through and stands on that. From
// its back it sits up on its hands, draws its feet in, and rocks forward over them.
#include "character/ragdoll/rise_keys.h"

#include "character/body/hold.h"
#include "character/body/reach.h"

// In legs.
#define HEADROOM 0.7f // from which the ground is sounded
#define KNEE 0.065f   // from its joint to the ground, as it kneels
#define STANCE 0.25f  // by which the standing pose's feet may stray from beneath it
#define FOLDED 0.3f   // from the hip to the ankle of a leg that is as bent as it likes to be
#define PASSING 0.48f // likewise, as it is brought through
#define LIFT 0.25f    // of a hand or foot that moves, for each that it goes

#define EASY_ARM 0.92f // of its length
#define LYING (GORAL_PI / 2)

typedef enum footing {
    STRAIGHT, // it lies along the ground
    TUCKED,   // on its toes, behind the knee
    FLAT,     // where it will stand
} footing;

// A height of zero lies on the ground, and one of -1 kneels. The others are shares of standing.
typedef struct sketch {
    float time, height, ahead;
    float pitch, bend, roll, nod, lie;
    footing feet[2];
    float palms[2];
    float reach; // radians forward from hanging, of an arm that is free
} sketch;

#define KNEELS (-0.45f) // where its knees are
#define PRONE 0.05f     // and its pelvis, as it lies
#define SUPINE (-0.48f)

static const sketch from_front[GR_RISE_KEYS] = {
    {0, 0, PRONE, LYING, 0, 0, 1.45f, 1, {STRAIGHT, STRAIGHT}, {1, 1}, 0},
    {0.75f, 0.17f, 0.02f, 1.42f, -0.22f, 0, 0.95f, 1, {TUCKED, TUCKED}, {1, 1}, 0},
    {1.35f, -1, -0.38f, 1.3f, 0.12f, 0, 1.1f, 1, {TUCKED, TUCKED}, {1, 1}, 0},
    {1.95f, 0.55f, -0.4f, 1.1f, 0.35f, 0.1f, 0.9f, 0.8f, {FLAT, TUCKED}, {1, 1}, 0},
    {2.55f, 0.66f, -0.28f, 0.62f, 0.2f, 0, 0.45f, 0.3f, {FLAT, TUCKED}, {0, 0}, 0.15f},
    {3.15f, 0.94f, -0.06f, 0.22f, 0.1f, 0, 0.15f, 0, {FLAT, FLAT}, {0, 0}, 0.1f},
    {3.6f, 1, 0, 0, 0, 0, 0, 0, {FLAT, FLAT}, {0, 0}, 0},
};

static const sketch from_back[GR_RISE_KEYS] = {
    {0, 0, SUPINE, -LYING, 0, 0, -1.45f, 1, {STRAIGHT, STRAIGHT}, {1, 1}, 0},
    {0.85f, 0, SUPINE, -0.95f, 0.4f, 0, -0.05f, 1, {FLAT, STRAIGHT}, {1, 1}, 0},
    {1.4f, 0, SUPINE, -0.55f, 0.5f, 0.3f, 0.2f, 1, {FLAT, FLAT}, {0, 1}, 1.2f},
    {2.0f, 0.3f, -0.3f, 0.3f, 0.5f, 0.1f, 0.45f, 0.5f, {FLAT, FLAT}, {0, 0}, 1.05f},
    {2.5f, 0.62f, -0.25f, 0.6f, 0.25f, 0, 0.4f, 0.1f, {FLAT, FLAT}, {0, 0}, 0.45f},
    {3.0f, 0.94f, -0.06f, 0.2f, 0.1f, 0, 0.15f, 0, {FLAT, FLAT}, {0, 0}, 0.1f},
    {3.4f, 1, 0, 0, 0, 0, 0, 0, {FLAT, FLAT}, {0, 0}, 0},
};

float gr_rise_travel(bool is_face_up) {
    return is_face_up ? -SUPINE : -PRONE;
}

float gr_floor_height(const gr_floor *floor, goral_vec3 at, float otherwise) {
    goral_vec3 top = gr_frame_out(floor->frame, v_add(at, v_axis(1, HEADROOM)));
    float height = gr_ground_sound(&floor->ground, top, 2 * HEADROOM, NULL);
    return height > GR_ABYSS && height < top.y ? height - floor->frame.position.y : otherwise;
}

goral_quat gr_floor_tilt(const gr_floor *floor, float back, float front) {
    const float aside = 0.3f, steepest = 0.9f;
    float middle = (back + front) / 2, rear = gr_floor_height(floor, v_axis(2, back), 0);
    float pitch = (gr_floor_height(floor, v_axis(2, front), 0) - rear) / (front - back);
    float level = rear + pitch * (middle - back);
    float bank = (gr_floor_height(floor, (goral_vec3){aside, level, middle}, level) -
                  gr_floor_height(floor, (goral_vec3){-aside, level, middle}, level)) /
                 (2 * aside);
    return goral_quat_between(v_axis(1, 1),
                              gr_grade_normal(v_at_most((goral_vec3){bank, 0, pitch}, steepest)));
}

// ---- The trunk

static void turn_trunk(const gr_rise_plan *plan, const gr_rise_key *key, goral_quat *turns) {
    goral_quat slope = goral_quat_nlerp(goral_quat_identity(), plan->tilt, key->lie);
    goral_quat base = q_mul(slope, q_about(2, key->roll));
    turns[GORAL_ROLE_HIPS] = q_mul(base, q_about(0, key->pitch));
    turns[GORAL_ROLE_SPINE] = q_mul(base, q_about(0, key->pitch + 0.5f * key->bend));
    turns[GORAL_ROLE_CHEST] = q_mul(base, q_about(0, key->pitch + 0.85f * key->bend));
    turns[GORAL_ROLE_UPPER_CHEST] = q_mul(base, q_about(0, key->pitch + key->bend));
    float nod = gr_clamp(key->nod - key->pitch - key->bend, -0.7f, 0.6f);
    turns[GORAL_ROLE_NECK] = q_mul(turns[GORAL_ROLE_UPPER_CHEST], q_about(0, nod / 2));
    turns[GORAL_ROLE_HEAD] = q_mul(turns[GORAL_ROLE_UPPER_CHEST], q_about(0, nod));
}

// ---- Planning

typedef struct planner {
    const gr_anatomy *anatomy;
    const gr_physique *p;
    const gr_floor *floor;
    gr_rise_plan *plan;
    bool is_face_up;
    goral_vec3 ankles[2], pelvis; // as it will stand
} planner;

// So high above the real ground, at that place on the slope.
static goral_vec3 on_ground(const planner *w, float x, float height, float z) {
    goral_vec3 at = q_rotate(w->plan->tilt, (goral_vec3){x, 0, z});
    at.y = gr_clamp(gr_floor_height(w->floor, at, at.y), at.y - 0.3f, at.y + 0.3f);
    return v_add(at, q_rotate(w->plan->tilt, v_axis(1, height)));
}

// From a part's joint to its front or back, whichever it lies on.
static float depth_of(const planner *w, const gr_segment *part) {
    return (gr_segment_extent(part).z + (w->is_face_up ? -1.0f : 1.0f) * part->place.position.z) /
           w->anatomy->size;
}

static void place_foot(const planner *w, gr_rise_key *key, int side, footing how) {
    const gr_physique *p = w->p;
    float x = p->at[gr_sided(GORAL_ROLE_LEFT_UPPER_LEG, side)].x - p->pelvis.x;
    float toes = GR_MAX(0.8f * p->soles[side].front, 0.1f);
    key->foot_pitches[side] = how == FLAT     ? 0
                              : how == TUCKED ? 1.3f
                              : w->is_face_up ? -1.15f
                                              : 2.0f;
    key->ends[side] = how == FLAT     ? w->ankles[side]
                      : how == TUCKED ? on_ground(w, x, toes, KNEELS - 0.92f * p->shins[side])
                      : w->is_face_up ? on_ground(w, x, 0.02f - p->soles[side].back, SUPINE + 0.95f)
                                      : on_ground(w, x, 0.8f * toes, PRONE - 0.96f);
}

static goral_vec3 place_of_palm(const planner *w, int side) {
    goral_vec3 shoulder = v_sub(w->p->at[gr_sided(GORAL_ROLE_LEFT_UPPER_ARM, side)], w->p->pelvis);
    float arm = gr_arm_length(w->p, side);
    return on_ground(w, shoulder.x + gr_leftness(side) * 0.22f * arm, GR_PALM_DEPTH,
                     w->is_face_up ? SUPINE - 0.42f * shoulder.y
                                   : KNEELS + shoulder.y + 0.25f * arm);
}

// The trunk comes down until the hands reach the ground, or the head would.
static void lower_trunk(const planner *w, gr_rise_key *key) {
    const goral_humanoid *h = w->anatomy->humanoid;
    const gr_segment *head = &w->anatomy->parts[w->anatomy->part_of[h->joints[GORAL_ROLE_HEAD]]];
    goral_vec3 up = q_rotate(w->plan->tilt, v_axis(1, 1));
    float sign = w->is_face_up ? -1.0f : 1.0f, room = head->form.radius / w->anatomy->size;
    for (int tries = 0; tries < 30; tries++) {
        gr_posture posture = {.pelvis = key->pelvis};
        turn_trunk(w->plan, key, posture.turns);
        goral_vec3 skull = v_add(gr_posture_trunk_at(h, &posture, GORAL_ROLE_HEAD),
                                 q_rotate(posture.turns[GORAL_ROLE_HEAD], v_axis(1, 0.8f * room)));
        bool is_short = false, is_low = v_dot(skull, up) < room;
        for (int side = 0; side < 2; side++)
            is_short |=
                key->palms[side] > 0 &&
                goral_vec3_distance(
                    gr_posture_trunk_at(h, &posture, gr_sided(GORAL_ROLE_LEFT_UPPER_ARM, side)),
                    key->ends[2 + side]) > EASY_ARM * gr_arm_length(w->p, side);
        if (is_low || !is_short || sign * key->pitch > LYING) {
            key->pitch -= is_low ? sign * 0.04f : 0;
            if (!is_low || tries > 12)
                return;
        } else {
            key->pitch += sign * 0.04f;
        }
    }
}

static gr_rise_key key_of(const planner *w, const sketch *s) {
    const gr_physique *p = w->p;
    float lying = GR_MAX(depth_of(w, &w->anatomy->parts[0]), 0.08f);
    // The keys are for ankles as low as a person's.
    float stilts = s->feet[0] == FLAT && s->height > 0
                       ? (1 - s->height) * GR_MAX(p->at[GORAL_ROLE_LEFT_FOOT].y - 0.1f, 0)
                       : 0;
    float height = s->height < 0 ? 0.97f * p->thighs[0] + KNEE
                                 : GR_MAX(s->height * p->pelvis.y + stilts, lying);
    gr_rise_key key = {s->time, .pitch = s->pitch, s->bend, s->roll, s->nod, s->lie};
    goral_vec3 upright = {w->pelvis.x, s->height * w->pelvis.y + stilts, w->pelvis.z + s->ahead};
    key.pelvis = goral_vec3_lerp(upright, on_ground(w, 0, height, s->ahead), s->lie);
    for (int side = 0; side < 2; side++) {
        place_foot(w, &key, side, s->feet[side]);
        key.palms[side] = s->palms[side];
        key.ends[2 + side] = place_of_palm(w, side);
    }
    if (s->lie > 0.7f)
        lower_trunk(w, &key);
    for (int side = 0; side < 2; side++) {
        goral_vec3 way =
            q_rotate(q_about(0, -s->reach), (goral_vec3){gr_leftness(side) * p->arm_spread, -1, 0});
        if (s->palms[side] == 0)
            key.ends[2 + side] =
                v_scale(v_unit(way), gr_mix(0.98f, 0.8f, gr_ramp(s->pitch + s->reach, 0, 0.8f)) *
                                         gr_arm_length(p, side));
    }
    return key;
}

// Where the standing pose has its feet on the ground, they are used as they are.
static void read_stance(planner *w, const goral_pose *standing) {
    const goral_humanoid *h = w->anatomy->humanoid;
    const gr_physique *p = w->p;
    float lowest = FLT_MAX;
    for (int side = 0; side < 2; side++) {
        goral_role foot = gr_sided(GORAL_ROLE_LEFT_FOOT, side);
        goral_vec3 usual = {gr_leftness(side) * p->track, 0, 0};
        goral_vec3 ankle = gr_to_body(h, gr_role_at(h, standing, foot));
        goral_vec3 at = v_add(usual, v_at_most(v_level(v_sub(ankle, usual)), STANCE));
        at.y = gr_floor_height(w->floor, at, 0) + p->at[foot].y;
        bool is_on_ground = goral_vec3_distance(at, ankle) < 0.04f;
        w->ankles[side] = is_on_ground ? ankle : at;
        w->plan->feet[side] =
            is_on_ground ? q_seen(p->axes, gr_role_turn(h, standing, foot)) : w->plan->tilt;
        float turn = w->is_face_up ? 0.3f : -1.3f; // of the fingers, from straight out
        w->plan->hands[side] = q_mul(w->plan->tilt, q_about(1, gr_leftness(side) * turn));
        lowest = GR_MIN(lowest, w->ankles[side].y);
    }
    w->pelvis = goral_vec3_lerp(w->ankles[0], w->ankles[1], 0.5f);
    w->pelvis.y = lowest + 0.98f * (p->pelvis.y - p->at[GORAL_ROLE_LEFT_FOOT].y);
}

gr_rise_plan gr_rise_plan_make(const gr_anatomy *anatomy, const gr_floor *floor, bool is_face_up,
                               const goral_pose *standing) {
    gr_rise_plan plan = {.tilt = gr_floor_tilt(floor, -0.7f, 0.3f)};
    planner w = {anatomy, &anatomy->humanoid->physique, floor, &plan, .is_face_up = is_face_up};
    read_stance(&w, standing);
    for (int i = 0; i < GR_RISE_KEYS; i++)
        plan.keys[i] = key_of(&w, is_face_up ? &from_back[i] : &from_front[i]);
    return plan;
}

// ---- Playing

// A cubic through the keys that overshoots none (Fritsch and Butland, 1984). `at` is a number in
// the key that the span begins with.
static float glide(const gr_rise_plan *plan, int span, const float *at, float t) {
    const ptrdiff_t stride = sizeof(gr_rise_key) / sizeof(float);
    float rates[2] = {0, 0}, change = at[stride] - *at;
    for (int end = 0; end < 2; end++) {
        float other = end ? (span + 2 < GR_RISE_KEYS ? at[2 * stride] - at[stride] : 0)
                          : (span > 0 ? *at - at[-stride] : 0);
        const gr_rise_key *k = &plan->keys[span];
        if (other * change <= 0)
            continue;
        other *= (k[1].time - k->time) / (end ? k[2].time - k[1].time : k->time - k[-1].time);
        rates[end] = 2 * other * change / (other + change);
    }
    return *at + change * gr_ease(t) + t * (1 - t) * (rates[0] * (1 - t) - rates[1] * t);
}

// Of a foot, or of a hand that stays on the ground.
static goral_vec3 stepping(goral_vec3 from, goral_vec3 to, float t) {
    float lift = GR_MIN(LIFT * goral_vec3_distance(from, to), 0.1f) * gr_ease(1 - fabsf(2 * t - 1));
    return v_add(goral_vec3_lerp(from, to, gr_ease(t)), v_axis(1, lift));
}

// A free hand swings round its shoulder, by the outside.
static goral_vec3 wrist_at(const gr_rise_key *a, int side, goral_vec3 shoulder, float arm,
                           float t) {
    goral_vec3 from = a->ends[2 + side], to = a[1].ends[2 + side];
    if (a[1].palms[side] > 0)
        return stepping(from, to, t);
    from = a->palms[side] > 0 ? v_sub(from, shoulder) : from;
    float length = gr_mix(GR_MIN(v_length(from), 1.1f * arm), v_length(to), gr_ease(t));
    float bow = gr_leftness(side) * v_square(v_sub(v_unit(from), v_unit(to))) * gr_ease(t) *
                (1 - gr_ease(t));
    goral_vec3 way = v_add(goral_vec3_lerp(v_unit(from), v_unit(to), gr_ease(t)),
                           (goral_vec3){0.6f * bow, -0.4f * fabsf(bow), 0});
    return v_step(shoulder, v_unit(way), length);
}

// All but its hands.
static gr_rise_key key_at(const gr_rise_plan *plan, int span, float t) {
    const size_t count = sizeof(gr_rise_key) / sizeof(float);
    gr_rise_key key;
    for (size_t i = 0; i < count; i++)
        ((float *)&key)[i] =
            glide(plan, span, (const float *)plan->keys + (size_t)span * count + i, t);
    for (int side = 0; side < 2; side++)
        key.ends[side] = stepping(plan->keys[span].ends[side], plan->keys[span + 1].ends[side], t);
    return key;
}

// A leg whose ankle came near its hip would whip round, so the pelvis rides over it.
static float room_for_legs(const gr_physique *p, const gr_rise_key *key, float folded) {
    float rise = 0;
    for (int side = 0; side < 2; side++) {
        goral_vec3 way =
            v_sub(gr_hip_at(p, side, key->pelvis, goral_quat_identity()), key->ends[side]);
        float lack = folded - way.y,
              own = lack * gr_ease(gr_ramp(lack, 0, folded)) *
                    gr_ease(gr_ramp(v_length(v_level(way)), 1.6f * folded, 0));
        rise = sqrtf(rise * rise + own * own);
    }
    return rise;
}

void gr_rise_plan_pose(const gr_rise_plan *plan, const goral_humanoid *h, float time,
                       goral_pose *pose) {
    int span = 0;
    while (span + 2 < GR_RISE_KEYS && time > plan->keys[span + 1].time)
        span++;
    float t = gr_ramp(time, plan->keys[span].time, plan->keys[span + 1].time);
    gr_rise_key key = key_at(plan, span, t);
    key.pelvis.y += room_for_legs(&h->physique, &key, plan->keys[0].pitch > 0 ? PASSING : FOLDED);
    gr_posture posture = {key.pelvis, .ankles = {key.ends[0], key.ends[1]}};
    turn_trunk(plan, &key, posture.turns);
    for (int side = 0; side < 2; side++) {
        goral_quat *arm = &posture.turns[gr_sided(GORAL_ROLE_LEFT_SHOULDER, side)];
        arm[0] = posture.turns[GORAL_ROLE_UPPER_CHEST];
        arm[1] = q_mul(arm[0], q_about(2, -gr_leftness(side) * 0.9f));
        arm[2] = arm[3] = q_mul(arm[1], q_about(1, -gr_leftness(side) * 0.8f));
        goral_quat *foot = &posture.turns[gr_sided(GORAL_ROLE_LEFT_FOOT, side)];
        float pitch = key.foot_pitches[side];
        goral_quat base =
            goral_quat_nlerp(plan->feet[side], plan->tilt, gr_ramp(fabsf(pitch), 0, 1));
        foot[0] = q_mul(base, q_about(0, pitch));
        foot[1] = q_mul(foot[0], q_about(0, -gr_toe_bend(pitch) * gr_ramp(pitch, 2, 1.4f)));
        goral_vec3 hip = gr_hip_at(&h->physique, side, key.pelvis, posture.turns[GORAL_ROLE_HIPS]);
        posture.ankles[side] =
            v_add(hip, gr_ik_soften(v_sub(key.ends[side], hip),
                                    h->physique.thighs[side] + h->physique.shins[side],
                                    0.004f + 0.06f * gr_ramp(fabsf(pitch), 0, 1)));
        gr_posture_reach(h, &posture, side,
                         q_rotate(base, (goral_vec3){1, 0, -0.15f * gr_leftness(side)}));
    }
    gr_posture_show(h, &posture, pose);
    for (int side = 0; side < 2; side++) {
        goral_vec3 shoulder =
            gr_posture_trunk_at(h, &posture, gr_sided(GORAL_ROLE_LEFT_UPPER_ARM, side));
        goral_vec3 wrist =
            wrist_at(&plan->keys[span], side, shoulder, gr_arm_length(&h->physique, side), t);
        goral_body_target target = gr_hold_target(h, &posture, side, wrist, 1);
        target.softness.value = 0.03f;
        gr_role_reach(h, pose, &target, NULL);
        gr_hold_lay_palm(h, pose, side, plan->hands[side], key.palms[side]);
    }
}
