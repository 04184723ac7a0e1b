// Stands a humanoid in the pose that all rigs share, and measures it.
#include "character/stance.h"

#include "character/hands.h"
#include "character/limbs.h"
#include "character/measures.h"
#include "character/rehearsal.h"
#include "character/soles.h"
#include "character/trunk.h"

// Cosines within which a direction is taken to be an axis of the model's.
static const float UP_SNAP = 0.85f, STANDING_SNAP = 0.9995f, POSED_SNAP = 0.95f;
static const float EVEN_LEGS = 0.06f; // how far apart they may be, but sideways, over their length
static const float CLEAR_BEND = 0.2f, CLEAR_MEAN_BEND = 0.1f; // sines
static const float LIKELY_KNEE = 0.5f; // cosine with the facing, either way, of a rig that stands
static const float USUAL_SKULL = 0.4f; // above the head's joint, over the length of the trunk

typedef struct stance {
    goral_humanoid *h;
    const gr_survey *survey;
    gr_figure room;
    bool is_standing; // in the survey's shape, as against mid-stride or mid-air
} stance;

static goral_vec3 snapped(goral_vec3 unit, float cosine) {
    float parts[] = {unit.x, unit.y, unit.z};
    for (int i = 0; i < 3; i++) {
        float sign = parts[i] < 0 ? -1.0f : 1.0f;
        if (parts[i] * sign > cosine)
            return (goral_vec3){i == 0 ? sign : 0, i == 1 ? sign : 0, i == 2 ? sign : 0};
    }
    return unit;
}

static void find_axes(stance *st) {
    goral_humanoid *h = st->h;
    const gr_figure *shape = &st->survey->shape;
    goral_vec3 tall = goral_vec3_sub(gr_between_both(shape, h->joints, GORAL_ROLE_LEFT_UPPER_ARM),
                                     gr_between_both(shape, h->joints, GORAL_ROLE_LEFT_FOOT));
    goral_vec3 up = snapped(goral_vec3_normalize(tall), UP_SNAP);
    goral_vec3 wide = goral_vec3_add(gr_leftward(shape, h->joints, GORAL_ROLE_LEFT_UPPER_LEG),
                                     gr_leftward(shape, h->joints, GORAL_ROLE_LEFT_UPPER_ARM));
    goral_vec3 left = goral_vec3_normalize(v_across(wide, up));
    st->is_standing = true;
    for (goral_role role = GORAL_ROLE_LEFT_LOWER_LEG; role <= GORAL_ROLE_LEFT_FOOT; role++)
        st->is_standing &= goral_vec3_length(v_across(gr_leftward(shape, h->joints, role), left)) <
                           EVEN_LEGS * h->info.leg_length;
    h->left = goral_vec3_normalize(
        v_across(snapped(left, st->is_standing ? STANDING_SNAP : POSED_SNAP), up));
    h->info.up = up;
    h->info.facing = goral_vec3_cross(h->left, up);
}

// The body takes the rotations of the survey's shape, and keeps the lengths of its bones at rest.
static void take_shape(stance *st) {
    goral_humanoid *h = st->h;
    const gr_figure *shape = &st->survey->shape;
    for (int32_t joint = 0; joint < h->tree.count; joint++) {
        if (!gr_carries_a_role(&h->tree, h->joints, joint))
            continue;
        h->stand.local[joint].rotation = shape->local[joint].rotation;
        if (gr_is_within(&h->tree, h->joints[GORAL_ROLE_HIPS], joint))
            h->stand.local[joint].position = shape->local[joint].position;
    }
    gr_figure_place_all(&h->stand);
    for (int side = 0; side < 2; side++) {
        const int32_t *leg = gr_leg_joints(h, side), *arm = gr_arm_joints(h, side);
        h->legs[side].has_foot_apart = !gr_is_within(&h->tree, leg[2], leg[1]);
        const gr_figure *joined = h->legs[side].has_foot_apart ? shape : &h->stand;
        h->legs[side].ankle = gr_figure_pin(joined, leg[1], gr_figure_at(joined, leg[2]));
        h->arms[side].wrist =
            arm[2] >= 0 ? gr_figure_pin(&h->stand, arm[1], gr_figure_at(&h->stand, arm[2]))
                        : gr_figure_pin(shape, arm[1], gr_bare_wrist(st->survey, arm[0], arm[1]));
        gr_attach_foot(h, &h->stand, side);
        h->info.leg_length += (gr_figure_distance(&h->stand, leg[0], leg[1]) +
                               gr_figure_distance(&h->stand, leg[1], leg[2])) /
                              2;
    }
}

// For a rig that rests in some action. Its head is taken to have been looking ahead.
static void square_trunk(goral_humanoid *h) {
    gr_figure *stand = &h->stand;
    int32_t hips = h->joints[GORAL_ROLE_HIPS];
    goral_quat head = gr_figure_rotation(stand, h->joints[GORAL_ROLE_HEAD]);
    gr_figure_turn(
        stand, hips,
        goral_quat_between(gr_leftward(stand, h->joints, GORAL_ROLE_LEFT_UPPER_LEG), h->left));
    gr_figure_turn(stand, hips, gr_twist(h->left, gr_trunk_of(stand, h->joints), h->info.up));
    gr_figure_turn(
        stand, gr_fork_of_both(&h->tree, h->joints, GORAL_ROLE_LEFT_UPPER_ARM),
        goral_quat_between(gr_leftward(stand, h->joints, GORAL_ROLE_LEFT_UPPER_ARM), h->left));
    gr_figure_orient(stand, h->joints[GORAL_ROLE_HEAD], head);
}

// Points the upper bone `along`, and returns the way that the limb then juts as it bends: by how it
// is bent now, or else in the clips. Zero if neither tells.
static goral_vec3 aim_upper(stance *st, goral_role upper, goral_vec3 wrist, goral_vec3 along) {
    gr_figure *stand = &st->h->stand;
    const int32_t *limb = &st->h->joints[upper];
    gr_figure_turn(stand, limb[0],
                   goral_quat_between(gr_figure_span(stand, limb[0], limb[1]), along));
    goral_vec3 hinge = gr_bend(along, goral_mat4_transform_vector(stand->world[limb[1]], wrist));
    goral_vec3 rehearsed = gr_rehearsed_hinge(st->survey, st->room, st->h->joints, upper,
                                              gr_figure_point(&st->survey->shape, limb[1], wrist));
    if (goral_vec3_length(hinge) < CLEAR_BEND) {
        if (goral_vec3_length(rehearsed) < CLEAR_MEAN_BEND)
            return (goral_vec3){0, 0, 0};
        hinge = goral_quat_rotate(gr_figure_rotation(stand, limb[0]), rehearsed);
    }
    return goral_vec3_normalize(goral_vec3_cross(along, hinge));
}

static void straighten(gr_figure *stand, const int32_t *limb, goral_vec3 wrist, goral_vec3 along,
                       goral_quat twist) {
    gr_figure_turn(stand, limb[0], twist);
    goral_vec3 lower = goral_mat4_transform_vector(stand->world[limb[1]], wrist);
    gr_figure_turn(stand, limb[1], goral_quat_between(lower, along));
}

static void stand_leg(stance *st, int side) {
    goral_humanoid *h = st->h;
    gr_leg *leg = &h->legs[side];
    const int32_t *joints = gr_leg_joints(h, side);
    goral_vec3 down = goral_vec3_scale(h->info.up, -1);
    goral_quat shin = gr_figure_rotation(&h->stand, joints[1]);
    goral_vec3 jut = aim_upper(st, gr_sided(GORAL_ROLE_LEFT_UPPER_LEG, side), leg->ankle, down);
    float ahead = goral_vec3_dot(jut, h->info.facing);
    leg->bends_backward = ahead < -LIKELY_KNEE;
    goral_vec3 proper = goral_vec3_scale(h->info.facing, leg->bends_backward ? -1.0f : 1.0f);
    if (goral_vec3_length(jut) == 0 || (st->is_standing && fabsf(ahead) < LIKELY_KNEE))
        jut = proper;
    h->info.knee_directions[side] = st->is_standing ? jut : proper;
    straighten(&h->stand, joints, leg->ankle, down, gr_twist(down, jut, proper));
    gr_attach_foot(h, &h->stand, side);
    if (leg->has_foot_apart)
        gr_figure_turn(
            &h->stand, joints[2],
            goral_quat_mul(gr_figure_rotation(&h->stand, joints[1]), goral_quat_conjugate(shin)));
}

static void stand_arm(stance *st, int side) {
    goral_humanoid *h = st->h;
    goral_vec3 out = gr_outward(h, side), back = goral_vec3_scale(h->info.facing, -1);
    goral_vec3 jut =
        aim_upper(st, gr_sided(GORAL_ROLE_LEFT_UPPER_ARM, side), h->arms[side].wrist, out);
    if (goral_vec3_length(jut) == 0)
        jut = back;
    h->info.elbow_directions[side] = st->is_standing ? jut : back;
    straighten(&h->stand, gr_arm_joints(h, side), h->arms[side].wrist, out,
               gr_twist(out, jut, back));
    gr_stand_hand(h, st->survey, side);
}

static void put_on_ground(stance *st, float ground) {
    goral_humanoid *h = st->h;
    goral_vec3 up = h->info.up;
    goral_vec3 pelvis =
        v_across(gr_between_both(&h->stand, h->joints, GORAL_ROLE_LEFT_UPPER_LEG), up);
    bool is_adrift = !st->is_standing && goral_vec3_length(pelvis) < h->info.leg_length / 2;
    h->origin = v_step(is_adrift ? (goral_vec3){0, 0, 0} : pelvis, up, ground);
    goral_vec3 heels = goral_vec3_lerp(gr_sole_at(h, &h->stand, 0, GR_HEEL),
                                       gr_sole_at(h, &h->stand, 1, GR_HEEL), 0.5f);
    goral_vec3 shift = goral_vec3_sub(h->origin, v_step(pelvis, up, goral_vec3_dot(heels, up)));
    int32_t hips = h->joints[GORAL_ROLE_HIPS];
    gr_figure_move(&h->stand, hips, goral_vec3_add(gr_figure_at(&h->stand, hips), shift));
    for (int side = 0; side < 2; side++)
        gr_attach_foot(h, &h->stand, side);
}

static float top_of_head(const goral_humanoid *h, const gr_survey *s) {
    int32_t head = h->joints[GORAL_ROLE_HEAD];
    goral_vec3 up = h->info.up, end = gr_figure_pin(&s->shape, head, s->joints[head].far);
    float base = goral_vec3_dot(gr_figure_at(&h->stand, head), up);
    float top = goral_vec3_dot(gr_figure_point(&h->stand, head, end), up);
    float skull = USUAL_SKULL * goral_vec3_length(gr_trunk_of(&h->stand, h->joints));
    if (!s->joints[head].vertices_within)
        return top > base + skull / 2 ? top : base + skull;
    top = base;
    for (const gr_flesh *v = s->flesh; v < s->flesh + s->flesh_count; v++)
        if (gr_is_within(s->tree, v->joint, head))
            top = GR_MAX(top, goral_vec3_dot(gr_figure_point(&h->stand, v->joint, v->pin), up));
    return top;
}

static int32_t find_root(const goral_humanoid *h) {
    int32_t hips = h->joints[GORAL_ROLE_HIPS];
    int32_t root =
        gr_fork_of(&h->tree, hips, gr_fork_of_both(&h->tree, h->joints, GORAL_ROLE_LEFT_FOOT));
    if (root != hips)
        return root;
    do
        root = h->tree.parents[root];
    while (root >= 0 &&
           goral_vec3_distance(gr_figure_at(&h->stand, root), h->origin) > h->info.leg_length / 2);
    return root;
}

static bool has_substance(const goral_humanoid *h) {
    bool has = goral_vec3_length(h->info.facing) > 0.5f && isfinite(h->info.height);
    for (int side = 0; side < 2; side++) {
        const int32_t *leg = gr_leg_joints(h, side), *arm = gr_arm_joints(h, side);
        has &= gr_figure_distance(&h->stand, leg[0], leg[1]) > 0 &&
               gr_figure_distance(&h->stand, leg[1], leg[2]) > 0 &&
               gr_figure_distance(&h->stand, arm[0], arm[1]) > 0;
    }
    return has;
}

bool gr_stand(goral_humanoid *h, const gr_survey *survey, gr_arena *scratch, goral_error *error) {
    stance st = {.h = h, .survey = survey};
    if (!gr_figure_init(&h->stand, &h->tree, survey->skeleton, &h->arena) ||
        !gr_figure_init(&st.room, &h->tree, survey->skeleton, scratch))
        return gr_out_of_memory(error);
    take_shape(&st);
    find_axes(&st);
    if (!st.is_standing)
        square_trunk(h);
    for (int side = 0; side < 2; side++) {
        stand_leg(&st, side);
        stand_arm(&st, side);
    }
    float ground = gr_stand_feet(h, survey, st.is_standing, st.room);
    put_on_ground(&st, ground);
    h->info.height = top_of_head(h, survey) - ground;
    h->root = find_root(h);
    return has_substance(h) ||
           gr_fail(error, GORAL_ERROR_UNSUPPORTED,
                   "not a humanoid: a limb has no length, or its two sides are in one place");
}
