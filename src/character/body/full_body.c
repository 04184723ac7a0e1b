// Full-body IK. The limbs are tethers on the trunk while that is solved, and are then solved
// exactly, which is why no knee or elbow can flip.
#include "base/numbers.h"
#include "character/body/reach.h"
#include "character/body/trunk_solver.h"

#include "character/measures.h"

enum {
    LIMBS = 4,
    HEAD_TETHER = LIMBS,
    HIPS_TETHER,
    MOST_LIMITS = 64,
    TUGS = 6, // of the hips back to the feet, at the end
};

// Strengths of pulls.
#define HAND_PULL 500.0f
#define FOOT_PULL 20000.0f
#define HEAD_PULL 1500.0f
#define HIPS_PULL 4000.0f
#define RIGID 1e5f

#define EASY_ARM 0.94f // of its length, past which the trunk helps
#define EASY_LEG 0.985f
#define LEAST_SLACK 0.02f // legs, by which the weight may be off the feet

static const goral_role ends[LIMBS] = {GORAL_ROLE_LEFT_FOOT, GORAL_ROLE_RIGHT_FOOT,
                                       GORAL_ROLE_LEFT_HAND, GORAL_ROLE_RIGHT_HAND};

// Radians: forward, to the left and to the right; and back.
static const struct {
    goral_role role;
    float stiffness;
    goral_vec3 most;
    float back;
} anatomy[GR_TRUNK_JOINTS] = {
    {GORAL_ROLE_HIPS, 0.7f, {1.2f, 0.7f, 0.3f}, 0.25f},
    {GORAL_ROLE_SPINE, 1, {0.45f, 0.3f, 0.3f}, 0.2f},
    {GORAL_ROLE_CHEST, 1.2f, {0.35f, 0.3f, 0.25f}, 0.15f},
    {GORAL_ROLE_UPPER_CHEST, 1.4f, {0.25f, 0.3f, 0.2f}, 0.15f},
    {GORAL_ROLE_NECK, 0.3f, {0.6f, 0.7f, 0.4f}, 0.5f},
    {GORAL_ROLE_LEFT_SHOULDER, 0.25f, {0.1f, 0.35f, 0.4f}, 0.1f},
    {GORAL_ROLE_RIGHT_SHOULDER, 0.25f, {0.1f, 0.35f, 0.4f}, 0.1f},
};

// Shares of a person's mass (Winter, "Biomechanics and Motor Control of Human Movement").
#define HEAD_MASS 0.08f
#define TRUNK_MASS 0.5f
#define LEG_MASS 0.16f
#define ARM_MASS 0.05f

typedef struct work {
    const goral_humanoid *h;
    goral_pose *pose;
    const goral_body_ik *ik;
    gr_trunk_problem problem;
    goral_role roles[GR_TRUNK_JOINTS];
    goral_body_target limbs[LIMBS]; // a weight of zero is none
} work;

static goral_vec3 body_at(const work *w, goral_role role) {
    return gr_to_body(w->h, gr_role_at(w->h, w->pose, role));
}

static const goral_body_target *target_for(const goral_body_ik *ik, goral_role role) {
    for (int32_t i = 0; i < ik->target_count; i++)
        if (ik->targets[i].role == role)
            return &ik->targets[i];
    return NULL;
}

// The lowest of the trunk's joints that is above it.
static gr_trunk_point point_of(const work *w, goral_role role) {
    gr_trunk_point point = {0, body_at(w, role)};
    for (int i = 1; i < w->problem.joint_count; i++)
        if (w->roles[i] != role &&
            gr_is_within(&w->h->tree, w->h->joints[role], w->h->joints[w->roles[i]]))
            point.joint = i;
    return point;
}

static void add_joints(work *w) {
    gr_trunk_problem *p = &w->problem;
    for (int i = 0; i < GR_TRUNK_JOINTS; i++) {
        goral_role role = anatomy[i].role;
        if (w->h->joints[role] < 0)
            continue;
        gr_trunk_point point = point_of(w, role);
        gr_trunk_joint joint = {i ? point.joint : -1, point.at, anatomy[i].stiffness,
                                v_negate(anatomy[i].most), anatomy[i].most};
        joint.least.x = -anatomy[i].back;
        for (const goral_role_limit *l = w->ik->limits; l && l < w->ik->limits + w->ik->limit_count;
             l++) {
            if (l->role != role)
                continue;
            joint.stiffness =
                anatomy[i].stiffness / GR_MAX(gr_squared(1 - l->stiffness), 1 / RIGID);
            joint.most = goral_vec3_min(joint.most, v_all(gr_value_or(l->cone, GORAL_PI)));
            joint.least = goral_vec3_max(joint.least, v_all(-gr_value_or(l->cone, GORAL_PI)));
        }
        w->roles[p->joint_count] = role;
        p->joints[p->joint_count++] = joint;
    }
}

// Where its weight leaves a target.
static goral_vec3 goal_of(const work *w, const goral_body_target *t) {
    return goral_vec3_lerp(body_at(w, t->role), gr_to_body(w->h, t->target.position),
                           gr_value_or(t->target.weight, 1));
}

// A foot has its whole weight from here on, since where it stands is a target too.
static void add_limb(work *w, int limb) {
    goral_role end = ends[limb];
    const goral_body_target *given = target_for(w->ik, end);
    goral_body_target *t = &w->limbs[limb];
    *t = given ? *given : (goral_body_target){end, .target.weight = GORAL_SET(0)};
    float weight = gr_value_or(t->target.weight, 1);
    goral_vec3 root = body_at(w, end - 2), middle = body_at(w, end - 1), tip = body_at(w, end);
    float length = goral_vec3_distance(root, middle) + goral_vec3_distance(middle, tip);
    float span = goral_vec3_distance(root, tip);
    bool is_leg = limb < 2;
    w->problem.tethers[limb] =
        (gr_tether){point_of(w, end - 2), goal_of(w, t), GR_MIN(0.3f * length, span),
                    is_leg ? GR_MAX(EASY_LEG * length, span)
                           : gr_mix(GR_MAX(EASY_ARM * length, span), EASY_ARM * length, weight),
                    is_leg ? FOOT_PULL : HAND_PULL * weight};
    if (!is_leg)
        return;
    goral_quat turn = gr_role_turn(w->h, w->pose, end);
    t->target = (goral_ik_target){
        gr_to_model(w->h, w->problem.tethers[limb].goal),
        .rotation = gr_ik_has_rotation(&t->target)
                        ? goral_quat_slerp(turn, goral_quat_normalize(t->target.rotation), weight)
                        : turn};
    t->softness =
        (goral_optional_float)GORAL_SET(weight * gr_value_or(t->softness, GR_FOOT_SOFTNESS));
}

static void add_core(work *w, goral_role role, int tether, float pull) {
    const goral_body_target *t = target_for(w->ik, role);
    if (!t)
        return;
    float weight = gr_value_or(t->target.weight, 1);
    gr_trunk_point point = point_of(w, role);
    w->problem.tethers[tether] = (gr_tether){point, goal_of(w, t), .strength = pull * weight};
    if (!gr_ik_has_rotation(&t->target))
        return;
    goral_quat turn = q_mul(goral_quat_normalize(t->target.rotation),
                            q_inverse(gr_role_turn(w->h, w->pose, role)));
    // The neck goes only part of the way with the head.
    w->problem.bearings[tether - LIMBS] = (gr_bearing){
        point.joint,
        q_seen(w->h->physique.axes, goral_quat_slerp(goral_quat_identity(), turn, weight)),
        weight * (role == GORAL_ROLE_HIPS ? HIPS_PULL / 10 : 0.25f)};
}

// ---- Balance

static goral_vec3 limb_center(const goral_humanoid *h, const goral_pose *pose, goral_role end) {
    goral_vec3 ends_middle =
        goral_vec3_lerp(gr_role_at(h, pose, end - 2), gr_role_at(h, pose, end), 0.42f);
    return goral_vec3_lerp(ends_middle, gr_role_at(h, pose, end - 1), 0.45f);
}

goral_vec3 goral_humanoid_center_of_mass(const goral_humanoid *h, const goral_pose *pose) {
    if (!gr_check_humanoid_pose(h, pose, NULL))
        return (goral_vec3){0};
    goral_vec3 center = v_scale(gr_role_at(h, pose, GORAL_ROLE_HEAD), HEAD_MASS);
    for (int limb = 0; limb < LIMBS; limb++) {
        center = v_step(center, limb_center(h, pose, ends[limb]), limb < 2 ? LEG_MASS : ARM_MASS);
        center = v_step(center, gr_role_at(h, pose, ends[limb] - 2), TRUNK_MASS / LIMBS);
    }
    return center;
}

static goral_vec3 sole_middle(const work *w, int side, goral_vec3 ankle, goral_quat turn) {
    const gr_sole *sole = &w->h->physique.soles[side];
    return v_add(ankle, q_rotate(q_seen(w->h->physique.axes, turn),
                                 v_axis(2, 0.7f * (sole->back + sole->front) / 2)));
}

// Level, from the nearest point of the line between the supports.
static goral_vec3 off_balance(const goral_vec3 supports[2], goral_vec3 center) {
    goral_vec3 line = v_level(v_sub(supports[1], supports[0]));
    goral_vec3 way = v_level(v_sub(center, supports[0]));
    return v_step(way, line, -gr_clamp(v_dot(way, line) / (v_square(line) + FLT_MIN), 0, 1));
}

// A limb with a goal has some of its mass there, and the rest at its root.
static void add_balance(work *w) {
    gr_trunk_problem *p = &w->problem;
    goral_vec3 center = gr_to_body(w->h, goral_humanoid_center_of_mass(w->h, w->pose));
    goral_vec3 before[2], after[2];
    p->rest_of_mass = center;
    for (int limb = 0; limb < LIMBS; limb++) {
        const gr_tether *t = &p->tethers[limb];
        float mass = limb < 2 ? LEG_MASS : ARM_MASS;
        float held = 0.45f * mass * gr_value_or(w->limbs[limb].target.weight, 1);
        goral_vec3 tip = body_at(w, ends[limb]);
        goral_vec3 goal =
            v_add(t->point.at, v_at_most(v_sub(t->goal, t->point.at), 1.3f * t->longest));
        p->masses[limb] = t->point;
        p->shares[limb] = TRUNK_MASS / LIMBS + mass - held;
        p->rest_of_mass = v_step(p->rest_of_mass, v_sub(goal, tip), held);
        if (limb < 2) {
            before[limb] = sole_middle(w, limb, tip, gr_role_turn(w->h, w->pose, ends[limb]));
            after[limb] = sole_middle(w, limb, t->goal, w->limbs[limb].target.rotation);
        }
    }
    p->masses[LIMBS] = point_of(w, GORAL_ROLE_HEAD);
    p->shares[LIMBS] = HEAD_MASS;
    for (int i = 0; i <= LIMBS; i++)
        p->rest_of_mass = v_step(p->rest_of_mass, p->masses[i].at, -p->shares[i]);
    for (int side = 0; side < 2; side++) {
        float lifted = after[side].y - after[!side].y - GR_MAX(before[side].y - before[!side].y, 0);
        float far = goral_vec3_distance(after[side], before[side]) -
                    goral_vec3_distance(after[!side], before[!side]);
        float support = gr_value_or(w->limbs[side].support, gr_ease(gr_ramp(lifted, 0.3f, 0.02f) *
                                                                    gr_ramp(far, 1.4f, 0.7f)));
        p->supports[side] = goral_vec3_lerp(after[!side], after[side], support);
        p->tethers[side].strength = gr_mix(HAND_PULL, FOOT_PULL, support * support);
    }
    // It is at ease anywhere from where the pose has its weight to the middle of the soles.
    goral_vec3 off = off_balance(before, center);
    for (int side = 0; side < 2; side++)
        p->supports[side] = v_step(p->supports[side], off, 0.5f);
    p->slack = GR_MAX(LEAST_SLACK, v_length(off) / 2);
    p->balance = gr_squared(gr_value_or(w->ik->balance, 1));
}

// ---- The result

// What is left of a standing leg's strain is taken up by moving the whole trunk.
static goral_vec3 tug_of_feet(const work *w, const gr_trunk_solution *solution) {
    goral_vec3 shift = {0};
    for (int i = 0; i < 2 * TUGS; i++) {
        const gr_tether *t = &w->problem.tethers[i % 2];
        goral_vec3 way =
            v_sub(t->goal, v_add(gr_trunk_point_at(&w->problem, solution, t->point), shift));
        float strain = gr_clamp(v_length(way) - t->longest, 0, 0.01f);
        shift = v_step(shift, v_unit(way), strain * gr_ramp(t->strength, FOOT_PULL / 2, FOOT_PULL));
    }
    return shift;
}

static void show_trunk(const work *w, const gr_trunk_solution *solution) {
    const goral_humanoid *h = w->h;
    goral_quat turns[GR_TRUNK_JOINTS], head = gr_role_turn(h, w->pose, GORAL_ROLE_HEAD);
    for (int i = 0; i < w->problem.joint_count; i++)
        turns[i] = q_mul(q_seen(q_inverse(h->physique.axes), solution->frames[i].rotation),
                         gr_role_turn(h, w->pose, w->roles[i]));
    gr_hips_move(h, w->pose,
                 gr_to_model(h, v_add(solution->frames[0].position, tug_of_feet(w, solution))));
    for (int i = 0; i < w->problem.joint_count; i++)
        gr_role_set_turn(h, w->pose, w->roles[i], turns[i]);
    // With no say from a target, the head keeps some of its old bearing, as a person's does.
    const goral_body_target *t = target_for(w->ik, GORAL_ROLE_HEAD);
    head = goral_quat_slerp(gr_role_turn(h, w->pose, GORAL_ROLE_HEAD), head, 0.3f);
    if (t && gr_ik_has_rotation(&t->target))
        head = goral_quat_slerp(head, goral_quat_normalize(t->target.rotation),
                                gr_value_or(t->target.weight, 1));
    gr_role_set_turn(h, w->pose, GORAL_ROLE_HEAD, head);
}

static void show(const work *w, const gr_trunk_solution *solution) {
    show_trunk(w, solution);
    for (int limb = 0; limb < LIMBS; limb++)
        gr_role_reach(w->h, w->pose, &w->limbs[limb], NULL);
}

// Where knees and elbows go is known only afterwards, so the first try weighs them for the second.
static void solve_twice(work *w) {
    gr_trunk_problem *p = &w->problem;
    gr_trunk_solution solution = gr_trunk_solve(p);
    if (p->balance > 0) {
        goral_transform kept[GR_ROLE_COUNT];
        for (int role = 0; role < GR_ROLE_COUNT; role++)
            kept[role] = goral_pose_joint(w->pose, w->h->joints[role]);
        show(w, &solution);
        goral_vec3 center = gr_to_body(w->h, goral_humanoid_center_of_mass(w->h, w->pose));
        p->rest_of_mass = v_add(p->rest_of_mass, v_sub(center, gr_trunk_center(p, &solution)));
        for (int role = 0; role < GR_ROLE_COUNT; role++)
            if (w->h->joints[role] >= 0)
                gr_pose_put(w->pose, w->h->joints[role], kept[role]);
        solution = gr_trunk_solve(p);
    }
    show(w, &solution);
}

static bool check_target(const goral_body_ik *ik, const goral_body_target *t, goral_error *error) {
    if (!goral_role_name(t->role) ||
        !(gr_is_limb_end(t->role) || t->role == GORAL_ROLE_HEAD || t->role == GORAL_ROLE_HIPS))
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "only the hands, the feet, the head and the hips can have targets");
    if (target_for(ik, t->role) != t)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "%s has two targets", goral_role_name(t->role));
    return gr_check_body_target(t, error);
}

static bool check_limit(const goral_role_limit *limit, goral_error *error) {
    for (int i = 0; i < GR_TRUNK_JOINTS; i++)
        if (anatomy[i].role == limit->role)
            return gr_check_between("stiffness", limit->stiffness, 0, 1, error) &&
                   gr_ik_check_optional("cone", limit->cone, GORAL_PI, error);
    return gr_fail(error, GORAL_ERROR_ARGUMENT,
                   "only the hips, the spine's joints, the neck and the shoulders can have limits");
}

static bool check(const goral_body_ik *ik, goral_error *error) {
    if (!ik)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "ik is null");
    bool is_right =
        gr_check_array("targets", ik->targets, ik->target_count, GR_ROLE_COUNT, error) &&
        gr_check_array("limits", ik->limits, ik->limit_count, MOST_LIMITS, error) &&
        gr_ik_check_optional("balance", ik->balance, 1, error);
    for (int32_t i = 0; is_right && i < ik->target_count; i++)
        is_right = check_target(ik, &ik->targets[i], error);
    for (int32_t i = 0; is_right && i < ik->limit_count; i++)
        is_right = check_limit(&ik->limits[i], error);
    return is_right;
}

bool goral_humanoid_solve(const goral_humanoid *h, goral_pose *pose, const goral_body_ik *ik,
                          goral_ik_result *results, goral_error *error) {
    if (!gr_check_humanoid_pose(h, pose, error) || !check(ik, error))
        return false;
    bool has_weight = false;
    for (int32_t i = 0; i < ik->target_count; i++)
        has_weight |= gr_value_or(ik->targets[i].target.weight, 1) > 0;
    if (has_weight) {
        work w = {h, pose, .ik = ik};
        add_joints(&w);
        for (int limb = 0; limb < LIMBS; limb++)
            add_limb(&w, limb);
        add_core(&w, GORAL_ROLE_HEAD, HEAD_TETHER, HEAD_PULL);
        add_core(&w, GORAL_ROLE_HIPS, HIPS_TETHER, HIPS_PULL);
        add_balance(&w);
        solve_twice(&w);
    }
    for (int32_t i = 0; results && i < ik->target_count; i++) {
        const goral_body_target *t = &ik->targets[i];
        // The head and hips are drawn by springs, and so stop a little short.
        gr_ik_report(&results[i],
                     goral_vec3_distance(gr_role_at(h, pose, t->role), t->target.position),
                     h->info.leg_length * (gr_is_limb_end(t->role) ? 1.0f : 5.0f));
    }
    return true;
}
