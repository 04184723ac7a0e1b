// Finds the pairs of chains in a rig that could be its arms or its legs. They are judged by the
// lengths of their bones, which no pose changes. A cost is in squared standard deviations.
#include "character/limbs.h"

#include "base/sort.h"
#include "character/measures.h"

enum {
    MOST_TWISTS = 3,   // joints along one bone
    MOST_IN_STUMP = 6, // joints of a shin that has no foot
    KEPT_FOR_END = 4,  // the cheapest limbs that end at one joint
    MOST_LIMBS = 1024, // the longest, which are then paired
};

// The upper bone over the lower, as a mismatch.
static const float USUAL_RATIO = 1.08f, RATIO_SPREAD = 0.35f, WORST_RATIO = 1.1f;
// How far a twist joint is from the line of its bone, over the bone's length.
static const float TWIST_COST = 0.3f, TWIST_SPREAD = 0.06f, WORST_TWIST = 0.25f;
static const float SWING_SPREAD = 0.3f; // how far a twist joint ever turns aside
// Between the two sides, as a mismatch.
static const float TWIN_SPREAD = 0.08f, WORST_TWIN = 0.3f, ROOT_SPREAD = 0.2f;
// These are over the length of the limb. The lead is a collar bone, or its like at the hip.
static const float USUAL_SHOULDER = 0.32f, SHOULDER_SPREAD = 0.45f, NARROWEST = 0.03f;
static const float LONGEST_COLLAR = 0.45f, LEAD_SPREAD = 0.25f, PELVIS_SPREAD = 0.3f;
static const float LONGEST_END = 0.45f, END_SPREAD = 0.2f, SHORTEST_END = 0.03f;
static const float ANKLE_SPREAD = 0.16f; // from a shin's end to a foot apart from it, over the shin

static const float ODD = 1, MOST_FOR_ONE_FAULT = 3; // costs
static const float HANDLESS_COST = 1.8f, APART_COST = 0.6f, UNMARKED_COST = 0.8f,
                   STRAIGHT_FOOT_COST = 3;
static const float IN_LINE = 0.98f;    // a cosine
static const float SHORTNESS_COST = 2; // for each unit of mismatch with the longest pair

typedef struct search {
    const gr_survey *survey;
    gr_limb_kind kind;
    goral_role upper_role;
    gr_limb *limbs;
    int32_t count, first_for_end;
} search;

static float capped(float deviations) {
    return GR_MIN(gr_squared(deviations), MOST_FOR_ONE_FAULT);
}

static float length_of(const gr_limb *limb) {
    return limb->lengths[0] + limb->lengths[1];
}

static int32_t bone_above(const gr_survey *s, int32_t joint) {
    do
        joint = s->tree->parents[joint];
    while (joint >= 0 && !s->joints[joint].is_bone);
    return joint;
}

// Of taking the joints between these two as twist joints.
static float twist_cost(const gr_survey *s, int32_t top, int32_t bottom) {
    goral_vec3 bone = gr_figure_span(&s->shape, top, bottom);
    float cost = 0, length = goral_vec3_length(bone);
    for (int32_t joint = bone_above(s, bottom); joint != top; joint = bone_above(s, joint)) {
        goral_vec3 offset = gr_figure_span(&s->shape, top, joint);
        float share = gr_ramp(goral_vec3_dot(offset, bone), 0, length * length);
        float astray = goral_vec3_length(v_step(offset, bone, -share)) / length;
        if (!(astray < WORST_TWIST) || s->joints[joint].chains > 2)
            return GR_CHOICE_COST / 2;
        cost += TWIST_COST + gr_squared(astray / TWIST_SPREAD) +
                2 * capped(s->joints[joint].swing / SWING_SPREAD);
    }
    return cost;
}

goral_vec3 gr_bare_wrist(const gr_survey *s, int32_t upper, int32_t lower) {
    const gr_lineage *tree = s->tree;
    goral_vec3 elbow = gr_figure_at(&s->shape, lower), sum = {0, 0, 0};
    float count = 0;
    for (int32_t i = 1; i < tree->size[lower]; i++) {
        int32_t joint = tree->order[tree->place[lower] + i];
        if (tree->parents[joint] == lower && s->joints[joint].bones) {
            sum = goral_vec3_add(sum, gr_figure_span(&s->shape, lower, joint));
            count++;
        }
    }
    goral_vec3 above = gr_figure_span(&s->shape, upper, lower);
    float least = LONGEST_END * goral_vec3_length(above);
    if (count > 0 && goral_vec3_length(sum) > least * count)
        return v_step(elbow, sum, 1 / count);
    goral_vec3 to_heart = goral_vec3_sub(s->joints[lower].heart, elbow);
    if (goral_vec3_length(to_heart) > least / 2)
        return v_step(elbow, goral_vec3_normalize(to_heart), goral_vec3_length(above));
    return goral_vec3_add(elbow, above);
}

// Of what lies beyond the wrist or ankle: not much, and for a foot, at an angle to the shin.
static float end_cost(const search *f, const gr_limb *limb) {
    const gr_survey *s = f->survey;
    const gr_joint_facts *end = &s->joints[limb->end];
    goral_vec3 beyond = goral_vec3_sub(end->far, limb->wrist);
    float reach = goral_vec3_length(beyond) / length_of(limb);
    float cost = gr_role_cost(s, limb->end, f->upper_role + 2);
    if (reach > LONGEST_END)
        cost += capped((reach - LONGEST_END) / END_SPREAD);
    if (f->kind == GR_ARM)
        return cost + (reach < SHORTEST_END ? ODD / 2 : 0) - (end->chains > 1 ? ODD : 0);
    if (reach < SHORTEST_END)
        return cost + ODD;
    goral_vec3 shin = gr_figure_span(&s->shape, limb->lower, limb->end);
    if (end->heir >= 0 &&
        gr_cosine(shin, gr_figure_span(&s->shape, limb->end, end->heir)) > IN_LINE)
        return cost + STRAIGHT_FOOT_COST;
    return cost + STRAIGHT_FOOT_COST * gr_ramp(gr_cosine(shin, beyond), 0.85f, IN_LINE);
}

static void keep(search *f, const gr_limb *limb) {
    if (f->count - f->first_for_end < KEPT_FOR_END) {
        f->limbs[f->count++] = *limb;
        return;
    }
    gr_limb *worst = &f->limbs[f->first_for_end];
    for (gr_limb *other = worst; other < f->limbs + f->count; other++)
        worst = other->cost > worst->cost ? other : worst;
    if (limb->cost < worst->cost)
        *worst = *limb;
}

// `limb` has its joints and its wrist, and the cost of its lower bone.
static void offer(search *f, gr_limb limb) {
    const gr_survey *s = f->survey;
    limb.lengths[0] = gr_figure_distance(&s->shape, limb.upper, limb.lower);
    limb.lengths[1] = goral_vec3_distance(gr_figure_at(&s->shape, limb.lower), limb.wrist);
    float ratio = gr_mismatch(limb.lengths[0], USUAL_RATIO * limb.lengths[1]);
    if (!(limb.lengths[0] > 0 && limb.lengths[1] > 0 && fabsf(ratio) < WORST_RATIO))
        return;
    limb.cost += gr_squared(ratio / RATIO_SPREAD) + twist_cost(s, limb.upper, limb.lower) +
                 gr_role_cost(s, limb.upper, f->upper_role) +
                 gr_role_cost(s, limb.lower, f->upper_role + 1);
    if (s->joints[limb.upper].chains > 2) // fingers part further down
        limb.cost += MOST_FOR_ONE_FAULT;
    if (s->joints[limb.lower].bones == 1 && s->joints[bone_above(s, limb.lower)].bones > 2)
        limb.cost += MOST_FOR_ONE_FAULT; // it is beside the limb's way
    if (limb.end >= 0)
        limb.cost += end_cost(f, &limb);
    if (limb.cost < GR_CHOICE_COST / 4)
        keep(f, &limb);
}

// Whether the arm ends in fingers that have no hand to hang from.
static bool is_one_of_fingers(const gr_survey *s, int32_t joint) {
    return s->joints[s->tree->parents[joint]].chains > 2 && s->joints[joint].chains < 2 &&
           gr_role_cost(s, joint, GORAL_ROLE_LEFT_HAND) >= 0;
}

static void offer_ending_at(search *f, int32_t end) {
    const gr_survey *s = f->survey;
    int32_t lower = bone_above(s, end);
    for (int i = 0; i <= MOST_TWISTS && lower >= 0; i++, lower = bone_above(s, lower)) {
        gr_limb limb = {.upper = bone_above(s, lower),
                        .lower = lower,
                        .end = end,
                        .wrist = gr_figure_at(&s->shape, end),
                        .cost = twist_cost(s, lower, end)};
        if (gr_is_end(s, end) || (f->kind == GR_ARM && is_one_of_fingers(s, end))) {
            if (f->kind == GR_LEG)
                return;
            limb.end = -1;
            limb.cost += gr_is_end(s, end) ? HANDLESS_COST : -ODD;
        }
        for (int k = 0; k <= MOST_TWISTS && limb.upper >= 0; k++) {
            offer(f, limb);
            limb.upper = bone_above(s, limb.upper);
        }
    }
}

// How far `point` is from where a shin with no foot beneath it could end, in deviations. A joint
// that marks the very place counts for much, and the lie of the shin for less.
static float misplacement(const gr_survey *s, const gr_limb *limb, goral_vec3 point) {
    const gr_lineage *tree = s->tree;
    goral_vec3 knee = gr_figure_at(&s->shape, limb->lower), shin = goral_vec3_sub(point, knee);
    goral_vec3 lie = goral_vec3_sub(s->joints[limb->lower].far, knee);
    float length = goral_vec3_length(shin), spread = ANKLE_SPREAD * length;
    if (goral_vec3_length(lie) < SHORTEST_END * length) {
        lie = gr_figure_span(&s->shape, limb->upper, limb->lower);
        spread *= 2;
    }
    goral_vec3 in_line = goral_vec3_scale(goral_vec3_normalize(lie), length);
    float least = UNMARKED_COST + gr_squared(goral_vec3_distance(shin, in_line) / spread);
    for (int32_t i = 1; i < tree->size[limb->lower]; i++) {
        int32_t mark = tree->order[tree->place[limb->lower] + i];
        float cost = gr_squared(goral_vec3_distance(point, gr_figure_at(&s->shape, mark)) / spread);
        least = s->joints[mark].bones == 1 ? GR_MIN(least, cost) : least;
    }
    return least;
}

// A rig made for IK may hang its feet from its root.
static void offer_feet_apart(search *f, gr_limb limb) {
    const gr_survey *s = f->survey;
    for (limb.end = 0; limb.end < s->tree->count; limb.end++) {
        limb.wrist = gr_figure_at(&s->shape, limb.end);
        if (!s->joints[limb.end].is_bone || gr_is_within(s->tree, limb.end, limb.upper) ||
            gr_is_within(s->tree, limb.upper, limb.end) ||
            s->tree->depth[limb.end] > s->tree->depth[limb.lower] + MOST_TWISTS)
            continue;
        limb.cost = APART_COST + misplacement(s, &limb, limb.wrist);
        if (limb.cost < 3 * MOST_FOR_ONE_FAULT && !gr_is_end(s, limb.end))
            offer(f, limb);
    }
}

// For a lower bone with no hand or foot beneath it.
static void offer_cut_off_at(search *f, int32_t lower) {
    const gr_survey *s = f->survey;
    if ((f->kind == GR_LEG ? s->tree->size[lower] > MOST_IN_STUMP : s->joints[lower].bones > 1) ||
        gr_is_end(s, lower))
        return;
    int32_t upper = bone_above(s, lower);
    for (int i = 0; i <= MOST_TWISTS && upper >= 0; i++, upper = bone_above(s, upper)) {
        gr_limb limb = {upper, lower, -1, gr_bare_wrist(s, upper, lower), .cost = HANDLESS_COST};
        if (f->kind == GR_ARM)
            offer(f, limb);
        else if (twist_cost(s, upper, lower) < GR_CHOICE_COST / 4)
            offer_feet_apart(f, limb);
    }
}

// ---- Pairs

static float twin_cost(const gr_survey *s, const gr_limb *a, const gr_limb *b) {
    float upper = gr_mismatch(a->lengths[0], b->lengths[0]);
    float lower = gr_mismatch(a->lengths[1], b->lengths[1]);
    if (fabsf(upper) > WORST_TWIN || fabsf(lower) > WORST_TWIN ||
        gr_is_within(s->tree, a->upper, b->upper) || gr_is_within(s->tree, b->upper, a->upper) ||
        gr_is_within(s->tree, a->end, b->upper) || gr_is_within(s->tree, b->end, a->upper) ||
        (a->end >= 0 && a->end == b->end))
        return FLT_MAX;
    float bones = gr_mismatch((float)s->joints[a->upper].bones, (float)s->joints[b->upper].bones);
    return gr_squared(upper / TWIN_SPREAD) + gr_squared(lower / TWIN_SPREAD) + fabsf(bones) +
           (s->tree->depth[a->upper] == s->tree->depth[b->upper] ? 0 : 2 * MOST_FOR_ONE_FAULT);
}

// Of how the pair is joined to the body.
static float root_cost(const search *f, const gr_limb_pair *pair) {
    const gr_survey *s = f->survey;
    const gr_figure *shape = &s->shape;
    int32_t a = pair->limbs[0].upper, b = pair->limbs[1].upper;
    float half_width = gr_figure_distance(shape, a, b) / 2 / pair->length;
    if (half_width < NARROWEST)
        return GR_CHOICE_COST / 2;
    float lead = 0;
    for (int side = 0; side < 2; side++) {
        int32_t upper = pair->limbs[side].upper, first = upper;
        for (int32_t up = upper; up != pair->fork; up = s->tree->parents[up])
            first = s->joints[up].is_bone ? up : first;
        lead += gr_figure_distance(shape, first, upper) / 2 / pair->length;
    }
    float cost = gr_squared(gr_mismatch(gr_figure_distance(shape, pair->fork, a),
                                        gr_figure_distance(shape, pair->fork, b)) /
                            ROOT_SPREAD);
    if (f->kind == GR_ARM)
        return cost + gr_squared(gr_mismatch(half_width, USUAL_SHOULDER) / SHOULDER_SPREAD) +
               gr_squared(GR_MAX(lead - LONGEST_COLLAR, 0) / LEAD_SPREAD);
    float drop =
        goral_vec3_distance(gr_figure_between(shape, a, b), gr_figure_at(shape, pair->fork));
    return cost + gr_squared(lead / LEAD_SPREAD) + capped(drop / pair->length / PELVIS_SPREAD);
}

static gr_limb_pair best_pair(const search *f, const gr_limb *a, const uint32_t *others) {
    gr_limb_pair best = {.cost = FLT_MAX};
    for (int32_t i = 0; i < f->count; i++) {
        const gr_limb *b = &f->limbs[others[i]];
        float cost = twin_cost(f->survey, a, b);
        if (cost == FLT_MAX || (cost += a->cost + b->cost) / 2 >= best.cost)
            continue;
        gr_limb_pair pair = {{*a, *b},
                             gr_fork_of(f->survey->tree, a->upper, b->upper),
                             .length = (length_of(a) + length_of(b)) / 2};
        pair.cost = pair.fork < 0 ? FLT_MAX : cost / 2 + root_cost(f, &pair);
        best = pair.cost < best.cost ? pair : best;
    }
    return best;
}

static bool is_longer(const void *limbs, uint32_t a, uint32_t b) {
    return length_of((const gr_limb *)limbs + a) > length_of((const gr_limb *)limbs + b);
}

static bool is_cheaper(const void *pairs, uint32_t a, uint32_t b) {
    return ((const gr_limb_pair *)pairs)[a].cost < ((const gr_limb_pair *)pairs)[b].cost;
}

static void sort(uint32_t *order, int32_t count, gr_precedes *precedes, const void *items) {
    for (int32_t i = 0; i < count; i++)
        order[i] = (uint32_t)i;
    gr_sort_indices(order, (size_t)count, precedes, items);
}

bool gr_find_limb_pairs(const gr_survey *s, gr_limb_kind kind, gr_limb_pairs *pairs,
                        gr_arena *arena) {
    size_t room = (size_t)s->tree->count * 2 * KEPT_FOR_END, most = GR_MIN(room, MOST_LIMBS);
    search f = {s, kind, kind == GR_ARM ? GORAL_ROLE_LEFT_UPPER_ARM : GORAL_ROLE_LEFT_UPPER_LEG,
                .limbs = gr_arena_new(arena, gr_limb, room)};
    uint32_t *order = gr_arena_new(arena, uint32_t, room);
    gr_limb_pair *found = gr_arena_new(arena, gr_limb_pair, 2 * most);
    if (!f.limbs || !order || !found)
        return false;
    for (int32_t joint = 0; joint < s->tree->count; joint++) {
        if (!s->joints[joint].is_bone)
            continue;
        f.first_for_end = f.count;
        offer_ending_at(&f, joint);
        f.first_for_end = f.count;
        offer_cut_off_at(&f, joint);
    }
    sort(order, f.count, is_longer, f.limbs);
    f.count = GR_MIN(f.count, MOST_LIMBS);
    *pairs = (gr_limb_pairs){found + most, 0};
    for (int32_t i = 0; i < f.count; i++) {
        gr_limb_pair pair = best_pair(&f, &f.limbs[order[i]], order);
        if (pair.cost >= GR_CHOICE_COST / 4)
            continue;
        if (pairs->count)
            pair.cost += SHORTNESS_COST * gr_mismatch(found[0].length, pair.length);
        found[pairs->count++] = pair;
    }
    sort(order, pairs->count, is_cheaper, found);
    for (int32_t i = 0; i < pairs->count; i++)
        pairs->items[i] = found[order[i]];
    return true;
}
