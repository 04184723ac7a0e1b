// Measures a humanoid as it stands in its T-pose.
#include "anim/ik/site.h"
#include "character/humanoid.h"
#include "character/measures.h"
#include "math/basis.h"

// Radians.
#define FINGER_CURL 0.33f
#define LEAST_SPREAD 0.12f
#define MOST_SPREAD 0.75f
// Of a leg.
#define FEET_APART 0.025f
#define BARE_ARM 0.045f // its radius, if it has no flesh

static goral_vec3 in_body(const goral_humanoid *h, goral_vec3 point) {
    return v_scale(q_unrotate(h->physique.axes, v_sub(point, h->origin)), 1 / h->info.leg_length);
}

static void curl_fingers(const goral_humanoid *h, int side) {
    goral_quat curl = goral_quat_from_axis_angle(h->info.facing, -FINGER_CURL * gr_leftness(side));
    for (int32_t i = 1; i < h->arms[side].finger_count; i++) {
        const gr_finger *finger = &h->arms[side].fingers[i];
        for (int32_t k = 0; k < finger->count; k++)
            gr_pose_turn(h->physique.at_ease, finger->joints[k], curl);
    }
    // The thumb comes in to lie beside them.
    const gr_finger *thumb = h->arms[side].fingers;
    if (h->arms[side].finger_count < 2 || thumb->count < 2)
        return;
    goral_vec3 bone = gr_figure_span(&h->stand, thumb->joints[0], thumb->joints[thumb->count - 1]);
    goral_vec3 beside =
        v_step(v_step(gr_outward(h, side), h->info.facing, 0.3f), h->info.up, -0.5f);
    gr_pose_turn(h->physique.at_ease, thumb->joints[0], goral_quat_between(bone, beside));
}

static int32_t role_above(const goral_humanoid *h, int32_t joint) {
    while ((joint = h->tree.parents[joint]) >= 0)
        for (int32_t role = 0; role < GR_ROLE_COUNT; role++)
            if (h->joints[role] == joint)
                return role;
    return -1;
}

static gr_fitting fitting_of(const goral_humanoid *h, goral_role role) {
    const gr_physique *p = &h->physique;
    int32_t joint = h->joints[role];
    goral_quat parent =
        q_mul(q_inverse(p->axes), gr_pose_site(p->at_ease, h->tree.parents[joint], -1).rotation);
    goral_role kind = gr_kind_of(role);
    return (gr_fitting){role_above(h, joint), q_inverse(parent),
                        q_mul(parent, gr_pose_get(p->at_ease, joint).rotation),
                        gr_pose_site(p->at_ease, joint, -1).rotation,
                        kind == GORAL_ROLE_LEFT_FOOT
                            ? h->legs[gr_side_of(role)].has_foot_apart
                            : kind == GORAL_ROLE_LEFT_UPPER_LEG &&
                                  !gr_is_within(&h->tree, joint, h->joints[GORAL_ROLE_HIPS])};
}

static bool carries_a_leg(const goral_humanoid *h, int32_t joint) {
    for (int i = 0; i < 4; i++) {
        int32_t part = gr_leg_joints(h, i / 2)[i % 2 * 2];
        if (gr_is_within(&h->tree, joint, part) || gr_is_within(&h->tree, part, joint))
            return true;
    }
    return false;
}

static bool is_of_trunk_or_thigh(const goral_humanoid *h, int32_t joint) {
    for (goral_role role = 0; role < GORAL_ROLE_NECK; role++)
        if (joint == h->joints[role])
            return true;
    return joint == gr_leg_joints(h, 0)[0] || joint == gr_leg_joints(h, 1)[0];
}

// The lower half of the hanging arm has to pass whatever is beside it.
static float spread_of_arm(const goral_humanoid *h, const gr_survey *s, int side) {
    const gr_physique *p = &h->physique;
    goral_role upper = gr_sided(GORAL_ROLE_LEFT_UPPER_ARM, side);
    goral_vec3 shoulder = p->at[upper], elbow = p->at[upper + 1];
    float length = 1.2f * goral_vec3_distance(shoulder, p->at[upper + 2]), girth = 0, count = 0;
    for (const gr_flesh *v = s->flesh; v < s->flesh + s->flesh_count; v++) {
        if (v->joint != h->joints[upper + 1])
            continue;
        goral_vec3 at = in_body(h, gr_figure_point(&h->stand, v->joint, v->pin));
        girth += v_length(v_across(v_sub(at, elbow), v_axis(0, 1)));
        count++;
    }
    girth = count > 0 ? girth / count : BARE_ARM;
    float tangent = 0;
    for (const gr_flesh *v = s->flesh; v < s->flesh + s->flesh_count; v++) {
        if (!is_of_trunk_or_thigh(h, v->joint))
            continue;
        goral_vec3 at = v_sub(in_body(h, gr_figure_point(&h->stand, v->joint, v->pin)), shoulder);
        if (-at.y > length / 2 && -at.y < length)
            tangent = GR_MAX(tangent, (at.x * gr_leftness(side) + girth) / -at.y);
    }
    return gr_clamp(goral_atan(tangent), LEAST_SPREAD, MOST_SPREAD);
}

static float share_within(const goral_humanoid *h, const gr_flesh *v, int32_t top) {
    return (gr_is_within(&h->tree, v->joint, top) ? 1 - v->other_share : 0) +
           (gr_is_within(&h->tree, v->other, top) ? v->other_share : 0);
}

static bool measure_foot(goral_humanoid *h, const gr_survey *s, int side, gr_arena *scratch) {
    const int32_t *leg = gr_leg_joints(h, side);
    goral_role foot = gr_sided(GORAL_ROLE_LEFT_FOOT, side);
    goral_vec3 ankle = h->physique.at[foot];
    gr_pad *points = gr_arena_new(scratch, gr_pad,
                                  (size_t)s->joints[leg[2]].vertices_within + 2 * GR_SOLE_POINTS);
    if (!points)
        return false;
    int32_t count = 0;
    for (const gr_flesh *v = s->flesh; v < s->flesh + s->flesh_count; v++)
        if (gr_is_within(&h->tree, v->joint, leg[2]))
            points[count++] =
                (gr_pad){v_sub(in_body(h, gr_figure_point(&h->stand, v->joint, v->pin)), ankle),
                         share_within(h, v, leg[3]), 1 - share_within(h, v, leg[2])};
    if (count < 2 * GR_SOLE_POINTS)
        for (count = 0; count < 2 * GR_SOLE_POINTS; count++) {
            gr_sole_point point = (gr_sole_point)(count / 2);
            goral_vec3 at = v_sub(in_body(h, gr_sole_at(h, &h->stand, side, point)), ankle);
            at.x += GR_BARE_HALF_WIDTH * gr_leftness(count % 2);
            points[count] = (gr_pad){at, .toes = point != GR_HEEL && leg[3] >= 0 ? 1.0f : 0};
        }
    h->physique.soles[side] =
        gr_sole_measure(points, count, v_sub(h->physique.at[foot + 1], ankle));
    return true;
}

static void measure_lengths(goral_humanoid *h) {
    gr_physique *p = &h->physique;
    for (int32_t role = 0; role < GR_ROLE_COUNT; role++)
        p->at[role] = h->joints[role] >= 0 ? in_body(h, gr_figure_at(&h->stand, h->joints[role]))
                                           : p->at[role - 1];
    for (int side = 0; side < 2; side++) {
        const goral_vec3 *leg = &p->at[gr_sided(GORAL_ROLE_LEFT_UPPER_LEG, side)];
        p->thighs[side] = goral_vec3_distance(leg[0], leg[1]);
        p->shins[side] = goral_vec3_distance(leg[1], leg[2]);
        p->at[gr_sided(GORAL_ROLE_LEFT_HAND, side)] =
            in_body(h, gr_figure_point(&h->stand, gr_arm_joints(h, side)[1], h->arms[side].wrist));
    }
    p->pelvis =
        goral_vec3_lerp(p->at[GORAL_ROLE_LEFT_UPPER_LEG], p->at[GORAL_ROLE_RIGHT_UPPER_LEG], 0.5f);
    p->height = h->info.height / h->info.leg_length;
    p->girth = gr_clamp(fabsf(p->at[GORAL_ROLE_LEFT_UPPER_ARM].x - p->pelvis.x), 0.2f, 0.6f);
    p->track = 0.85f * fabsf(p->at[GORAL_ROLE_LEFT_UPPER_LEG].x - p->pelvis.x);
}

bool gr_physique_measure(goral_humanoid *h, const gr_survey *survey, gr_arena *scratch) {
    gr_physique *p = &h->physique;
    const goral_skeleton *skeleton = h->info.skeleton;
    void *memory = gr_arena_allocate(&h->arena, 1, gr_pose_size(skeleton));
    p->lower = (goral_joint_mask){
        skeleton, gr_arena_new(&h->arena, float, (size_t)skeleton->block_count *GR_POSE_LANES)};
    if (!memory || !p->lower.weights)
        return false;
    p->axes = gr_quat_from_axes(h->left, h->info.up, h->info.facing);
    p->at_ease = gr_pose_place(memory, skeleton);
    for (int32_t joint = 0; joint < skeleton->joint_count; joint++) {
        gr_pose_put(p->at_ease, joint, h->stand.local[joint]);
        p->lower.weights[joint] = carries_a_leg(h, joint);
    }
    for (goral_role role = 0; goral_role_name(role); role++)
        if (h->joints[role] >= 0)
            p->fittings[role] = fitting_of(h, role);
    measure_lengths(h);
    for (int side = 0; side < 2; side++) {
        if (!measure_foot(h, survey, side, scratch))
            return false;
        const gr_sole *sole = &p->soles[side];
        p->track =
            GR_MAX(p->track, sole->half_width - sole->middle * gr_leftness(side) + FEET_APART);
        p->arm_spread += spread_of_arm(h, survey, side) / 2;
        curl_fingers(h, side);
    }
    return true;
}
