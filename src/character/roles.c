// Finds which joint of a rig has each role: the legs, arms and head that together cost least, and
// then which side is the left.
#include "character/roles.h"

#include "character/choices.h"
#include "character/limbs.h"
#include "character/measures.h"
#include "character/rehearsal.h"
#include "character/trunk.h"

enum {
    MOST_HEAD_SEARCHES = 4096
};

// Over the length of the trunk, and of the legs; each spread is of a mismatch.
static const float USUAL_LEG = 1.5f, USUAL_ARM = 0.8f, SIZE_SPREAD = 0.55f;
static const float SKEW_SPREAD = 0.3f;   // of a cosine that should be zero
static const float OFFSET_SPREAD = 0.2f; // of the shoulders from the spine, over the trunk
static const float STOOP_COST = 4, MOST_STOOP = 0.5f; // the cosine of the legs with the trunk
static const float HEADLESS_COST = 12, MOST_COST = 24;
static const float MOST_HEAD_CREDIT = 6; // how far below zero a head's cost can be, unless chosen

// How much each sign counts for which way a rig faces.
static const float TOES_VOTE = 3, KNEE_VOTE = 2, ELBOW_VOTE = 1, CLIPS_VOTE = 2;
static const float NAME_VOTE = 0.1f, CUSTOM_VOTE = 0.05f;

typedef struct body {
    int32_t joints[GR_ROLE_COUNT];
    goral_vec3 wrists[2];
    float cost;
    const char *fault; // null if it will do
} body;

static void put_limbs(body *b, const gr_limb_pair *pair, goral_role upper, bool swapped) {
    for (int side = 0; side < 2; side++) {
        const gr_limb *limb = &pair->limbs[side ^ swapped];
        int32_t *joints = &b->joints[gr_sided(upper, side)];
        joints[0] = limb->upper;
        joints[1] = limb->lower;
        joints[2] = limb->end;
        if (upper == GORAL_ROLE_LEFT_UPPER_ARM)
            b->wrists[side] = limb->wrist;
    }
}

static float uprightness(const gr_survey *s, const int32_t *joints) {
    goral_vec3 legs = goral_vec3_sub(gr_between_both(&s->shape, joints, GORAL_ROLE_LEFT_UPPER_LEG),
                                     gr_between_both(&s->shape, joints, GORAL_ROLE_LEFT_FOOT));
    return gr_cosine(legs, gr_trunk_of(&s->shape, joints));
}

static bool can_join(const gr_survey *s, const gr_limb_pair *legs, const gr_limb_pair *arms) {
    for (int side = 0; side < 2; side++)
        if (gr_is_within(s->tree, arms->fork, legs->limbs[side].upper) ||
            gr_is_within(s->tree, legs->limbs[side].end, arms->fork))
            return false;
    return !gr_is_within(s->tree, legs->fork, arms->fork) &&
           gr_fork_of(s->tree, legs->fork, arms->fork) >= 0;
}

static float build_cost(const gr_survey *s, const int32_t *joints, const gr_limb_pair *legs,
                        const gr_limb_pair *arms) {
    const gr_figure *shape = &s->shape;
    goral_vec3 trunk = gr_trunk_of(shape, joints);
    goral_vec3 hips = gr_leftward(shape, joints, GORAL_ROLE_LEFT_UPPER_LEG);
    goral_vec3 shoulders = gr_leftward(shape, joints, GORAL_ROLE_LEFT_UPPER_ARM);
    goral_vec3 offset = goral_vec3_sub(gr_between_both(shape, joints, GORAL_ROLE_LEFT_UPPER_ARM),
                                       gr_figure_at(shape, arms->fork));
    float length = goral_vec3_length(trunk);
    float behind = goral_vec3_length(v_across(offset, goral_vec3_normalize(trunk))) / length;
    return gr_squared(gr_mismatch(legs->length, USUAL_LEG * length) / SIZE_SPREAD) +
           gr_squared(gr_mismatch(arms->length, USUAL_ARM * legs->length) / SIZE_SPREAD) +
           gr_squared(gr_cosine(hips, trunk) / SKEW_SPREAD) +
           gr_squared(gr_cosine(shoulders, trunk) / SKEW_SPREAD) +
           gr_squared((1 - gr_cosine(hips, shoulders)) / SKEW_SPREAD) +
           gr_squared(behind / OFFSET_SPREAD) + STOOP_COST * (1 - uprightness(s, joints));
}

static body cheapest_body(const gr_survey *s, gr_limb_pairs legs, gr_limb_pairs arms) {
    body best = {.cost = FLT_MAX, .fault = "it has no pair of arms on a spine above its legs"},
         b = best;
    for (int role = 0; role < GR_ROLE_COUNT; role++)
        b.joints[role] = -1;
    float credit = MOST_HEAD_CREDIT + (s->chosen[GORAL_ROLE_HEAD] >= 0 ? GR_CHOICE_COST : 0);
    int searches = 0;
    for (const gr_limb_pair *leg = legs.items; leg < legs.items + legs.count; leg++) {
        put_limbs(&b, leg, GORAL_ROLE_LEFT_UPPER_LEG, false);
        goral_vec3 left = gr_leftward(&s->shape, b.joints, GORAL_ROLE_LEFT_UPPER_LEG);
        for (const gr_limb_pair *arm = arms.items;
             arm < arms.items + arms.count && leg->cost + arm->cost - credit < best.cost; arm++) {
            if (!can_join(s, leg, arm))
                continue;
            goral_vec3 across = gr_figure_span(&s->shape, arm->limbs[1].upper, arm->limbs[0].upper);
            put_limbs(&b, arm, GORAL_ROLE_LEFT_UPPER_ARM, goral_vec3_dot(across, left) < 0);
            b.cost = leg->cost + arm->cost + build_cost(s, b.joints, leg, arm);
            if (!(b.cost - credit < best.cost) || searches++ > MOST_HEAD_SEARCHES)
                continue;
            float head_cost = FLT_MAX;
            b.joints[GORAL_ROLE_HEAD] = gr_find_head(s, b.joints, &head_cost);
            b.fault = head_cost < HEADLESS_COST ? NULL : "it has no head above its arms";
            b.cost += GR_MIN(head_cost, HEADLESS_COST);
            best = b.cost < best.cost ? b : best;
        }
    }
    return best;
}

static bool search(const gr_survey *s, body *found, gr_arena *scratch) {
    gr_limb_pairs legs, arms;
    if (!gr_find_limb_pairs(s, GR_LEG, &legs, scratch) ||
        !gr_find_limb_pairs(s, GR_ARM, &arms, scratch))
        return false;
    *found = cheapest_body(s, legs, arms);
    if (!legs.count)
        found->fault = "it has no pair of legs, each with a thigh, a shin and a foot";
    else if (found->cost < FLT_MAX && uprightness(s, found->joints) < MOST_STOOP)
        found->fault = "its spine lies across its legs, as an animal's does on all fours";
    else if (!found->fault && found->cost > MOST_COST)
        found->fault = "its limbs and trunk are too far from a person's in their proportions";
    return true;
}

// Names are believed if they mostly agree with what the shape alone shows.
static bool names_agree(const gr_survey *s, const body *b) {
    int balance = 0;
    for (goral_role role = 0; goral_role_name(role); role++) {
        if (b->joints[role] < 0)
            continue;
        gr_hint hint = s->joints[b->joints[role]].hint;
        if (hint.kinds || hint.is_end || hint.is_helper)
            balance += hint.kinds >> gr_kind_of(role) & 1 ? 1 : -1;
    }
    return balance > 0;
}

static float signed_ramp(float x, float full) {
    return gr_ramp(x, 0, full) - gr_ramp(-x, 0, full);
}

// Above zero if that side's limbs say that the sides are the right way round. Toes point forwards,
// knees bend backwards and elbows forwards.
static float side_vote(const gr_survey *s, const body *b, int side, gr_figure room) {
    const gr_figure *shape = &s->shape;
    goral_role upper_leg = gr_sided(GORAL_ROLE_LEFT_UPPER_LEG, side);
    const int32_t *leg = &b->joints[upper_leg];
    const int32_t *arm = &b->joints[gr_sided(GORAL_ROLE_LEFT_UPPER_ARM, side)];
    goral_vec3 left =
        goral_vec3_normalize(gr_leftward(shape, b->joints, GORAL_ROLE_LEFT_UPPER_LEG));
    goral_vec3 forward = gr_bend(left, gr_trunk_of(shape, b->joints));
    goral_vec3 thigh = gr_figure_span(shape, leg[0], leg[1]);
    goral_vec3 shin = gr_figure_span(shape, leg[1], leg[2]), ankle = gr_figure_at(shape, leg[2]);
    goral_vec3 foot = goral_vec3_sub(s->joints[leg[2]].far, ankle);
    float toes = goral_vec3_dot(goral_vec3_cross(foot, shin), left) / goral_vec3_dot(shin, shin);
    goral_vec3 upper_arm = goral_vec3_normalize(gr_figure_span(shape, arm[0], arm[1]));
    goral_vec3 forearm =
        goral_vec3_normalize(goral_vec3_sub(b->wrists[side], gr_figure_at(shape, arm[1])));
    goral_vec3 hinge = goral_quat_rotate(gr_figure_rotation(shape, leg[0]),
                                         gr_rehearsed_hinge(s, room, b->joints, upper_leg, ankle));
    int names = 0;
    for (int i = 0; i < 2; i++)
        names += s->joints[leg[i]].hint.leftness + s->joints[arm[i]].hint.leftness;
    return TOES_VOTE * signed_ramp(toes, 0.15f) +
           KNEE_VOTE * signed_ramp(goral_vec3_dot(gr_bend(thigh, shin), left), 0.4f) +
           CLIPS_VOTE * signed_ramp(goral_vec3_dot(hinge, left), 0.2f) +
           ELBOW_VOTE * signed_ramp(goral_vec3_dot(v_across(forearm, upper_arm), forward), 0.4f) +
           NAME_VOTE * (float)(side ? -names : names) + CUSTOM_VOTE * (forward.z - forward.y);
}

static void settle_sides(const gr_survey *s, body *b, gr_figure room) {
    float vote = side_vote(s, b, 0, room) + side_vote(s, b, 1, room);
    goral_vec3 left = gr_leftward(&s->shape, b->joints, GORAL_ROLE_LEFT_UPPER_LEG);
    for (goral_role role = GORAL_ROLE_LEFT_SHOULDER; goral_role_name(role); role++) {
        if (s->chosen[role] < 0)
            continue;
        goral_role top = role < GORAL_ROLE_LEFT_UPPER_LEG ? GORAL_ROLE_LEFT_UPPER_ARM
                                                          : GORAL_ROLE_LEFT_UPPER_LEG;
        int32_t joint = s->chosen[role], own = b->joints[gr_sided(top, gr_side_of(role))];
        int32_t other = b->joints[gr_sided(top, 1 - gr_side_of(role))];
        int lean = s->tree->depth[gr_fork_of(s->tree, own, other)];
        int32_t with_own = gr_fork_of(s->tree, joint, own);
        int32_t with_other = gr_fork_of(s->tree, joint, other);
        bool is_own = with_own >= 0 && s->tree->depth[with_own] > lean;
        if (with_own == with_other) { // a foot that is apart from its leg
            goral_vec3 offset = goral_vec3_sub(gr_figure_at(&s->shape, joint),
                                               gr_figure_between(&s->shape, own, other));
            is_own = (goral_vec3_dot(offset, left) > 0) == (gr_side_of(role) == 0);
        }
        vote += is_own ? GR_CHOICE_COST : -GR_CHOICE_COST;
    }
    for (goral_role role = GORAL_ROLE_LEFT_SHOULDER; vote < 0 && goral_role_name(role); role++)
        if (gr_side_of(role) == 0)
            GR_SWAP(b->joints[role], b->joints[gr_sided(role, 1)]);
}

static bool are_limbs_chosen(const gr_survey *s) {
    for (goral_role role = GORAL_ROLE_HEAD; goral_role_name(role); role++)
        if (!gr_role_is_optional(role) && s->chosen[role] < 0)
            return false;
    return true;
}

static bool refuse(const char *fault, goral_error *error) {
    return gr_fail(error, GORAL_ERROR_UNSUPPORTED,
                   "not a humanoid: %s. If it is one, choose the joints of its limbs and head",
                   fault);
}

bool gr_find_roles(gr_survey *s, int32_t *joints, gr_arena *scratch, goral_error *error) {
    body plain, named;
    gr_figure room;
    gr_rehearse_swings(s);
    if (!gr_figure_init(&room, s->tree, s->skeleton, scratch) || !search(s, &plain, scratch))
        return gr_out_of_memory(error);
    s->trusts_names = true;
    if (!search(s, &named, scratch))
        return gr_out_of_memory(error);
    s->trusts_names = !named.fault && names_agree(s, plain.fault ? &named : &plain);
    body *found = s->trusts_names ? &named : &plain;
    if (found->fault && !are_limbs_chosen(s))
        return refuse(found->fault, error);
    if (!found->fault)
        settle_sides(s, found, room);
    for (int role = 0; role < GR_ROLE_COUNT; role++) {
        int32_t otherwise = found->fault ? -1 : found->joints[role];
        joints[role] = s->chosen[role] == GR_UNCHOSEN ? otherwise : s->chosen[role];
    }
    if (!gr_check_roles(s, joints, error))
        return false;
    gr_fill_trunk(s, joints);
    if (joints[GORAL_ROLE_HIPS] < 0 || joints[GORAL_ROLE_SPINE] < 0)
        return refuse("it has no spine between its legs and its arms", error);
    return gr_check_roles(s, joints, error);
}
