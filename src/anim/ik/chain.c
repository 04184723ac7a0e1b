// Chains, by damped least squares (Wampler, 1986; Buss, 2004), with the limits applied after each
// round. A round walks from the tip to the root twice and stores nothing, so no chain is too long.
#include "anim/ik/targets.h"
#include "base/numbers.h"
#include "math/basis.h"

enum {
    ROUNDS = 96,
    MOST_LIMITS = 4096,
};

// Of the chain's length.
#define LONGEST_PULL 0.2f // in one round
#define DAMPING 0.02f
#define EXACT 1e-5f
#define CURL 0.5f // radians over the whole, for a straight chain that has to become shorter

typedef struct solver {
    goral_pose *pose;
    const goral_ik_chain *chain;
    int32_t above; // the joint in whose space the work is done
    int32_t count; // of the joints that turn
    float length;
} solver;

// A joint on the way up from the tip.
typedef struct link {
    int32_t joint;
    gr_site site;
    goral_vec3 bone; // to the joint before, in its own space
    const goral_ik_limit *limit;
} link;

static link first_link(const solver *s) {
    return (link){s->chain->tip, .site = gr_pose_site(s->pose, s->chain->tip, s->above)};
}

// False at the end. `local` is what the present joint had when its site was right.
static bool climb(const solver *s, link *l, goral_transform local) {
    static const goral_ik_limit free_joint;
    if (l->joint == s->chain->root)
        return false;
    gr_site own = gr_site_of(local), *site = &l->site;
    site->rotation = q_mul(site->rotation, q_inverse(own.rotation));
    site->scale = own.scale != 0 ? site->scale / own.scale : 0;
    site->position = v_step(site->position, q_rotate(site->rotation, own.position), -site->scale);
    l->joint = s->pose->skeleton->parents[l->joint];
    l->bone = own.position;
    l->limit = &free_joint;
    for (int32_t i = 0; i < s->chain->limit_count; i++)
        if (s->chain->limits[i].joint == l->joint)
            l->limit = &s->chain->limits[i];
    return true;
}

// ---- Limits

typedef struct bearing {
    float twist;
    goral_vec3 swing; // an axis times an angle
} bearing;

static bearing bearing_of(goral_quat turn, goral_vec3 axis) {
    float along = v_dot((goral_vec3){turn.x, turn.y, turn.z}, axis);
    float twist = 2 * goral_atan2(turn.w < 0 ? -along : along, fabsf(turn.w));
    return (bearing){twist, q_turn(q_mul(turn, goral_quat_from_axis_angle(axis, -twist)))};
}

static goral_quat limited(const link *l, goral_quat rest, goral_quat before, goral_quat after) {
    const goral_ik_limit *limit = l->limit;
    bool is_hinge = !v_is_zero(limit->hinge);
    if (!is_hinge && !limit->lower.set && !limit->upper.set && !limit->cone.set)
        return after;
    goral_vec3 axis = v_unit(is_hinge ? limit->hinge : l->bone);
    bearing was = bearing_of(q_mul(q_inverse(rest), before), axis);
    bearing now = bearing_of(q_mul(q_inverse(rest), after), axis);
    if (fabsf(now.twist - was.twist) > GORAL_PI)
        now.twist += now.twist < was.twist ? 2 * GORAL_PI : -2 * GORAL_PI;
    now.twist = gr_clamp(now.twist, GR_MIN(gr_value_or(limit->lower, -FLT_MAX), was.twist),
                         GR_MAX(gr_value_or(limit->upper, FLT_MAX), was.twist));
    float cone = GR_MAX(gr_value_or(limit->cone, GORAL_PI), v_length(was.swing));
    now.swing = is_hinge ? was.swing : v_at_most(now.swing, cone);
    return q_mul(rest, q_mul(q_of_turn(now.swing), goral_quat_from_axis_angle(axis, now.twist)));
}

// ---- Rounds

// What a joint would do about that wish to turn, in the solver's space.
static goral_vec3 yielded(const solver *s, const link *l, goral_vec3 wish) {
    if (!v_is_zero(l->limit->hinge)) {
        goral_transform local = gr_pose_get(s->pose, l->joint);
        goral_quat parent = q_mul(l->site.rotation, q_inverse(gr_site_of(local).rotation));
        goral_vec3 axis = q_rotate(q_mul(parent, local.rotation), v_unit(l->limit->hinge));
        wish = v_scale(axis, v_dot(axis, wish));
    }
    return v_scale(wish, 1 - l->limit->stiffness);
}

// Each joint turns by the moment of the pull about it, and by the curl.
static void turn_all(const solver *s, goral_vec3 pull, goral_vec3 curl) {
    link l = first_link(s);
    goral_vec3 tip = l.site.position;
    for (goral_transform local = gr_pose_get(s->pose, l.joint); climb(s, &l, local);) {
        goral_transform next = local = gr_pose_get(s->pose, l.joint);
        goral_vec3 arm = v_scale(v_sub(tip, l.site.position), 1 / s->length);
        goral_vec3 turn = yielded(s, &l, v_add(v_cross(arm, pull), curl));
        goral_quat parent = q_mul(l.site.rotation, q_inverse(gr_site_of(local).rotation));
        next.rotation = q_mul(q_of_turn(q_unrotate(parent, turn)), local.rotation);
        next.rotation =
            goral_quat_normalize(limited(&l, gr_pose_get(s->pose->skeleton->rest, l.joint).rotation,
                                         local.rotation, next.rotation));
        gr_pose_put(s->pose, l.joint, next);
    }
}

// The pull at the tip that would move it by `way`, which is in lengths of the chain.
static goral_vec3 pull_for(const solver *s, goral_vec3 way) {
    // More damping while the way is long keeps it steady where it cannot get there.
    float damping = (float)s->count * (DAMPING * DAMPING + v_square(way) / 2);
    goral_vec3 m[3] = {v_axis(0, damping), v_axis(1, damping), v_axis(2, damping)};
    link l = first_link(s);
    goral_vec3 tip = l.site.position;
    while (climb(s, &l, gr_pose_get(s->pose, l.joint))) {
        goral_vec3 arm = v_scale(v_sub(tip, l.site.position), 1 / s->length);
        for (int i = 0; i < 3; i++)
            m[i] = v_add(m[i], v_cross(yielded(s, &l, v_cross(arm, v_axis(i, 1))), arm));
    }
    goral_vec3 rows[] = {v_cross(m[1], m[2]), v_cross(m[2], m[0]), v_cross(m[0], m[1])};
    return v_scale((goral_vec3){v_dot(rows[0], way), v_dot(rows[1], way), v_dot(rows[2], way)},
                   1 / v_dot(rows[0], m[0]));
}

// A straight chain cannot tell which way to buckle, so it is given a slight curl towards the goal.
static void unstraighten(const solver *s, goral_vec3 line, goral_vec3 way) {
    float straightness = gr_ramp(v_length(line) / s->length, 0.99f, 1);
    float shortening = gr_ramp((v_length(line) - v_length(way)) / s->length, 0, 0.1f);
    goral_vec3 bias = v_scale(v_perpendicular(v_add(v_unit(line), v_all(0.1f))), 0.02f);
    goral_vec3 axis = v_unit(v_add(v_cross(v_unit(line), v_scale(way, 1 / s->length)), bias));
    if (straightness * shortening > 0)
        turn_all(s, (goral_vec3){0},
                 v_scale(axis, CURL * straightness * shortening / (float)s->count));
}

static void solve(const solver *s, goral_vec3 goal) {
    const goral_ik_chain *chain = s->chain;
    goral_vec3 root = gr_pose_get(s->pose, chain->root).position;
    goral_vec3 line = v_sub(first_link(s).site.position, root);
    goral_vec3 way =
        gr_ik_soften(v_sub(goal, root), s->length, gr_value_or(chain->softness, GR_USUAL_SOFTNESS));
    way = goral_vec3_lerp(line, way, gr_value_or(chain->target.weight, 1));
    unstraighten(s, line, way);
    for (int round = 0; round < ROUNDS; round++) {
        goral_vec3 left =
            v_scale(v_sub(v_add(root, way), first_link(s).site.position), 1 / s->length);
        if (v_length(left) < EXACT)
            break;
        turn_all(s, pull_for(s, v_at_most(left, LONGEST_PULL)), (goral_vec3){0});
    }
}

static bool check(const goral_pose *pose, const goral_ik_chain *chain, goral_error *error) {
    if (!chain)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "chain is null");
    if (!gr_ik_check_joints(pose, (int32_t[]){chain->root, chain->tip}, 2, false, error) ||
        !gr_ik_check_target(&chain->target, error) ||
        !gr_ik_check_optional("softness", chain->softness, 0.5f, error) ||
        !gr_check_array("limits", chain->limits, chain->limit_count, MOST_LIMITS, error))
        return false;
    for (int32_t i = 0; i < chain->limit_count; i++) {
        if (!gr_ik_check_joints(pose, &chain->limits[i].joint, 1, false, error) ||
            !gr_ik_check_limit(&chain->limits[i], error)) {
            gr_error_prefix(error, "limits[%d]", i);
            return false;
        }
    }
    return true;
}

bool goral_pose_solve_chain(goral_pose *pose, const goral_ik_chain *chain, goral_ik_result *result,
                            goral_error *error) {
    if (!check(pose, chain, error))
        return false;
    solver s = {pose, chain, .above = pose->skeleton->parents[chain->root]};
    for (link l = first_link(&s); climb(&s, &l, gr_pose_get(pose, l.joint)); s.count++)
        s.length += v_length(l.bone) * fabsf(l.site.scale);
    goral_vec3 goal;
    if (s.length > FLT_MIN && s.length < GR_LARGEST_NUMBER &&
        gr_value_or(chain->target.weight, 1) > 0 &&
        gr_pose_pin(pose, s.above, chain->target.position, &goal))
        solve(&s, goal);
    gr_ik_finish(pose, chain->tip, &chain->target,
                 s.length * fabsf(gr_pose_site(pose, s.above, -1).scale), result);
    return true;
}
