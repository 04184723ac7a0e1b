// Builds the grounds, and measures feet against them by rays.
#include "trail.h"

#define CONTACT 0.008f // metres
#define CELL 0.25f

enum {
    SAMPLES = 81
};

goral_physics *new_world(void) {
    goral_physics *physics = goral_physics_create(NULL, NULL);
    assert_non_null(physics);
    return physics;
}

goral_collider add_slab(goral_physics *physics, goral_vec3 top, goral_vec3 size) {
    goral_collider_desc desc = {.form.size = size, .position = v_add(top, v_axis(1, -size.y / 2))};
    return goral_collider_create(physics, (goral_body){0}, &desc);
}

goral_body add_platform(goral_physics *physics, goral_vec3 velocity, float spin) {
    goral_body body =
        goral_body_create(physics, &(goral_body_desc){GORAL_BODY_KINEMATIC, .velocity = velocity,
                                                      .angular_velocity.y = spin});
    goral_collider_create(physics, body,
                          &(goral_collider_desc){.form.size = {12, 1, 12}, .position.y = -0.5f});
    return body;
}

static void add_hill(goral_physics *physics, float along, float across, float bumps,
                     test_random *random) {
    static float heights[SAMPLES * SAMPLES];
    float phase = random_between(random, 0, 6);
    for (int row = 0; row < SAMPLES; row++)
        for (int column = 0; column < SAMPLES; column++) {
            float x = CELL * (float)column - 10, z = CELL * (float)row - 10;
            float waves =
                goral_sin(2 * z + x + phase) + 0.5f * goral_sin(4.5f * z - 3 * x + 2 * phase);
            heights[row * SAMPLES + column] =
                along * fmaxf(z - 1, 0) + gr_ramp(z, 0.5f, 1.5f) * (across * x + bumps * waves);
        }
    goral_solid *solid = goral_solid_create_height_field(
        &(goral_heights_desc){heights, {SAMPLES, SAMPLES}, .size = {20, 20}}, NULL);
    goral_collider_create(physics, (goral_body){0}, &(goral_collider_desc){.form.solid = solid});
    goral_solid_release(solid);
}

goral_physics *new_terrain(terrain kind, uint64_t seed) {
    static const float slopes[] = {[ROUGH] = 0.12f, [UPHILL] = 0.53f, [DOWNHILL] = -0.45f};
    goral_physics *physics = new_world();
    test_random random = {seed};
    if (kind == FLAT) {
        add_slab(physics, VEC(0, 0, 0), VEC(60, 1, 60));
    } else if (kind < STAIRS_UP) {
        add_hill(physics, slopes[kind], kind == ROUGH ? 0.15f : 0, kind == ROUGH ? 0.06f : 0.01f,
                 &random);
    } else {
        float edge = random_between(&random, 1, 1.3f), rise = kind == STAIRS_UP ? 0.16f : -0.16f;
        add_slab(physics, VEC(0, 0, edge - 5), VEC(20, 1, 10));
        for (int i = 0; i < 8; i++) {
            float tread = i < 7 ? 0.34f : 10;
            add_slab(physics, VEC(0, rise * (float)(i + 1), edge + 0.34f * (float)i + tread / 2),
                     VEC(20, 1, tread));
        }
    }
    return physics;
}

rig_plan walking_plan(uint64_t seed) {
    rig_plan plan = seed ? telling_plan(seed) : plain_plan();
    float legs = fmaxf(0.72f / (plan.thigh + plan.shin), 1);
    plan.thigh *= legs;
    plan.shin *= legs;
    plan.foot = fminf(plan.foot, 0.14f);
    plan.skinned = true;
    return plan;
}

goral_transform standing_at(const rig *r, goral_vec3 position, float heading) {
    return (goral_transform){position, q_mul(q_about(1, heading), q_inverse(r->plan.frame)),
                             v_all(1 / r->plan.unit)};
}

static gr_frame node_in_world(const rig *r, const goral_pose *pose, goral_transform model,
                              int node) {
    goral_transform own = rig_placement(r, pose, node);
    return gr_frame_then((gr_frame){model.position, q_mul(model.rotation, r->plan.frame)},
                         (gr_frame){own.position, own.rotation});
}

gr_frame role_in_world(const rig *r, const goral_pose *pose, goral_transform model,
                       goral_role role) {
    return node_in_world(r, pose, model, r->roles[role]);
}

// Nine beneath the foot, and nine beneath the toes or else the foot again.
static void place_sole(const rig *r, const goral_pose *pose, goral_transform model, int side,
                       goral_vec3 *points) {
    for (int part = 0; part < 2; part++) {
        int toes = r->roles[sided(GORAL_ROLE_LEFT_TOES, side)];
        int number = part && toes >= 0 ? toes : r->roles[sided(GORAL_ROLE_LEFT_FOOT, side)];
        const rig_node *node = &r->nodes[number];
        gr_frame frame = node_in_world(r, pose, model, number);
        for (int along = 0; along < 3; along++)
            for (int across = -1; across <= 1; across++) {
                float z =
                    gr_mix(-node->girth, node->tip.z - node->at.z + node->girth, (float)along / 2);
                *points++ = gr_frame_out(frame, VEC(node->girth * (float)across, -node->at.y, z));
            }
    }
}

static float height_at(const goral_physics *physics, goral_vec3 at) {
    goral_touch touch;
    return goral_physics_ray(physics, v_add(at, v_axis(1, 0.6f)), v_axis(1, -3), NULL, &touch)
               ? touch.point.y
               : -1e9f;
}

// What grazes a riser is only as deep as its way out.
static float depth_of(const goral_physics *physics, goral_vec3 at) {
    float height = height_at(physics, at);
    for (int i = 0; i < 4 && height > at.y; i++)
        height =
            fminf(height, height_at(physics, v_add(at, v_axis(i & 2, i & 1 ? 0.01f : -0.01f))));
    return height - at.y;
}

// Gives whether it is down. A foot may roll and pivot: its slide is that of its stillest point.
static bool judge_foot(judge *j, int side, const goral_vec3 *points) {
    verdict *v = &j->verdict;
    goral_transform base = j->platform.index ? goral_body_transform(j->physics, j->platform)
                                             : goral_transform_identity();
    float slip = INFINITY;
    bool is_down = false;
    for (int i = 0; i < SOLE_POINTS; i++) {
        float depth = depth_of(j->physics, points[i]);
        goral_vec3 at = gr_frame_in((gr_frame){base.position, base.rotation}, points[i]);
        bool touches = depth > -CONTACT;
        if (touches && j->touches[side][i])
            slip = fminf(slip, v_length(v_level(v_sub(at, j->soles[side][i]))));
        v->sunk = fmaxf(v->sunk, depth);
        j->soles[side][i] = at;
        j->touches[side][i] = touches;
        is_down |= touches;
    }
    if (slip == INFINITY) {
        j->slides[side] = -1;
        return is_down;
    }
    v->stances += j->slides[side] < 0;
    j->slides[side] = fmaxf(j->slides[side], 0) + slip;
    v->slide += slip;
    v->worst_slide = fmaxf(v->worst_slide, j->slides[side]);
    return true;
}

static void track(judge *j, int number, goral_vec3 at, float *worst) {
    goral_vec3 *before = j->tracks[number];
    if (j->frames > 1)
        *worst =
            fmaxf(*worst, v_length(v_step(v_add(at, before[1]), before[0], -2)) / (STEP * STEP));
    before[1] = before[0];
    before[0] = at;
}

// Between the lines from the knees to the middles of the soles, by way of the ankles.
static float gap_between(goral_vec3 legs[2][3]) {
    goral_vec3 points[2][9];
    for (int side = 0; side < 2; side++)
        for (int i = 0; i < 9; i++)
            points[side][i] = goral_vec3_lerp(legs[side][i > 5], legs[side][1 + (i > 5)],
                                              i > 5 ? (float)(i - 5) / 3 : (float)i / 5);
    float least = INFINITY;
    for (int i = 0; i < 9; i++)
        for (int k = 0; k < 9; k++)
            least = fminf(least, goral_vec3_distance(points[0][i], points[1][k]));
    return least;
}

void judge_frame(judge *j, const goral_pose *pose, goral_transform model) {
    verdict *v = &j->verdict;
    if (!j->frames)
        *v = (verdict){.least_gap = INFINITY, .lowest_head = INFINITY};
    goral_vec3 legs[2][3], head = role_in_world(j->r, pose, model, GORAL_ROLE_HEAD).position;
    bool is_down = false;
    for (int side = 0; side < 2; side++) {
        goral_vec3 points[SOLE_POINTS];
        place_sole(j->r, pose, model, side, points);
        is_down |= judge_foot(j, side, points);
        legs[side][0] =
            role_in_world(j->r, pose, model, sided(GORAL_ROLE_LEFT_LOWER_LEG, side)).position;
        legs[side][1] =
            role_in_world(j->r, pose, model, sided(GORAL_ROLE_LEFT_FOOT, side)).position;
        legs[side][2] = points[13];
        track(j, side, points[4], &v->foot_acceleration);
    }
    track(j, 2, head, &v->head_acceleration);
    v->airborne += is_down ? 0 : STEP;
    v->least_gap = fminf(v->least_gap, gap_between(legs));
    float feet = (legs[0][2].y + legs[1][2].y) / 2;
    v->lowest_head =
        fminf(v->lowest_head, (head.y - feet) / j->r->nodes[j->r->roles[GORAL_ROLE_HEAD]].at.y);
    j->frames++;
}

void assert_planted(const verdict *v, const char *label, int number) {
    float slide = v->slide / fmaxf((float)v->stances, 1);
    if (!(v->stances > 0 && slide <= 0.005f && v->worst_slide <= 0.02f && v->sunk <= 0.01f))
        fail_msg("%s %d: %d stances slid by %.1f mm, %.1f at worst, and sank by %.1f", label,
                 number, v->stances, (double)(1000 * slide), (double)(1000 * v->worst_slide),
                 (double)(1000 * v->sunk));
}
