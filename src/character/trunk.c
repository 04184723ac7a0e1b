// Finds the roles between and beyond a rig's limbs, once those are known.
#include "character/trunk.h"

#include "character/measures.h"

enum {
    MOST_SPINE = 128
};

// These are over the length of the trunk, and from between the shoulders.
static const float USUAL_HEAD = 0.28f, HEAD_SPREAD = 0.7f, LOWEST_HEAD = -0.1f;
static const float SIDE_SPREAD = 0.05f, FORWARD_SPREAD = 0.3f;
static const float LOWEST_NECK = 0.05f, HEAD_BULK = 0.4f;
static const float PELVIS_SPREAD = 0.1f;

static const float ODD = 1, BULK_COST = 3;
static const float NECK_BONE = 0.6f;      // at most, over the head's
static const float SHORTEST_FOOT = 0.06f; // over the length of the shin

static bool is_free(const gr_survey *s, const int32_t *joints, int32_t joint) {
    for (int side = 0; side < 2; side++)
        if (gr_is_within(s->tree, joint, joints[gr_sided(GORAL_ROLE_LEFT_UPPER_ARM, side)]) ||
            gr_is_within(s->tree, joints[gr_sided(GORAL_ROLE_LEFT_UPPER_ARM, side)], joint))
            return false;
    return s->joints[joint].is_bone && !gr_is_end(s, joint);
}

// A neck is a short bone that leads up to a longer one, or to one from which much branches.
static float neck_likeness(const gr_survey *s, int32_t joint, goral_vec3 up) {
    const gr_lineage *tree = s->tree;
    int32_t children = 0, child = -1;
    for (int32_t i = 1; i < tree->size[joint];) {
        int32_t next = tree->order[tree->place[joint] + i];
        if (s->joints[next].bones) {
            children++;
            child = next;
        }
        i += tree->size[next];
    }
    if (children != 1)
        return children ? -ODD : 0;
    float own = gr_figure_distance(&s->shape, joint, child);
    float next =
        goral_vec3_dot(goral_vec3_sub(s->joints[child].far, gr_figure_at(&s->shape, child)), up);
    return own < NECK_BONE * next && !gr_is_end(s, child) ? 2 * ODD : 0;
}

int32_t gr_find_head(const gr_survey *s, const int32_t *joints, float *cost) {
    const gr_lineage *tree = s->tree;
    int32_t chest = gr_fork_of_both(tree, joints, GORAL_ROLE_LEFT_UPPER_ARM), head = -1;
    int32_t hips = gr_fork_of(tree, chest, joints[GORAL_ROLE_LEFT_UPPER_LEG]);
    if (hips < 0 || hips == chest)
        return -1;
    goral_vec3 trunk = gr_trunk_of(&s->shape, joints), up = goral_vec3_normalize(trunk);
    goral_vec3 left =
        goral_vec3_normalize(gr_leftward(&s->shape, joints, GORAL_ROLE_LEFT_UPPER_ARM));
    goral_vec3 collar = gr_between_both(&s->shape, joints, GORAL_ROLE_LEFT_UPPER_ARM);
    int32_t spine = gr_branch_to(tree, hips, chest);
    float length = goral_vec3_length(trunk);
    *cost = FLT_MAX;
    for (int32_t i = 1; i < tree->size[spine]; i++) {
        int32_t joint = tree->order[tree->place[spine] + i];
        goral_vec3 offset =
            goral_vec3_scale(goral_vec3_sub(gr_figure_at(&s->shape, joint), collar), 1 / length);
        float height = goral_vec3_dot(offset, up);
        if (height < LOWEST_HEAD || !is_free(s, joints, joint))
            continue;
        float here =
            gr_squared(gr_mismatch(GR_MAX(height, 0), USUAL_HEAD) / HEAD_SPREAD) +
            gr_squared(goral_vec3_dot(offset, left) / SIDE_SPREAD) / (1 + gr_squared(2 * height)) +
            gr_squared(goral_vec3_dot(offset, goral_vec3_cross(left, up)) / FORWARD_SPREAD) +
            neck_likeness(s, joint, up) + gr_role_cost(s, joint, GORAL_ROLE_HEAD) +
            (gr_is_within(tree, joint, chest) ? 0 : ODD);
        // Hair, eyes and hats hang from a joint that is itself a fair way up.
        int32_t parent = tree->parents[joint];
        if (is_free(s, joints, parent) && neck_likeness(s, parent, up) < 0)
            here += ODD;
        if (s->flesh_count) {
            float bulk = s->joints[joint].bulk;
            here += BULK_COST * (1 - bulk / (bulk + HEAD_BULK * length)) * 2 - BULK_COST;
        }
        if (here < *cost) {
            *cost = here;
            head = joint;
        }
    }
    return head;
}

// The joint that carries both legs and spine, or one above it that is clearly more at the pelvis.
static int32_t find_hips(const gr_survey *s, const int32_t *joints, int32_t fork) {
    goral_vec3 pelvis = gr_between_both(&s->shape, joints, GORAL_ROLE_LEFT_UPPER_LEG);
    float spread = PELVIS_SPREAD * goral_vec3_length(gr_trunk_of(&s->shape, joints));
    int32_t hips = fork;
    float least = FLT_MAX, handicap = 0;
    for (int32_t joint = fork; joint >= 0; joint = s->tree->parents[joint]) {
        float cost = goral_vec3_distance(gr_figure_at(&s->shape, joint), pelvis) / spread +
                     gr_role_cost(s, joint, GORAL_ROLE_HIPS) + handicap;
        if (s->joints[joint].is_bone && cost < least) {
            least = cost;
            hips = joint;
        }
        handicap += ODD / 2;
    }
    return hips;
}

// The bone nearest beneath `top` on the way to `bottom`, which is neither; or -1.
static int32_t first_between(const gr_survey *s, int32_t top, int32_t bottom, goral_role kind) {
    int32_t best = -1;
    float least = GR_CHOICE_COST / 2;
    for (int32_t up = s->tree->parents[bottom]; up >= 0 && !gr_is_within(s->tree, top, up);
         up = s->tree->parents[up]) {
        float cost = gr_role_cost(s, up, kind);
        if (s->joints[up].is_bone && cost <= least) {
            least = cost;
            best = up;
        }
    }
    return best;
}

static int32_t find_toes(const gr_survey *s, int32_t shin, int32_t foot) {
    const gr_lineage *tree = s->tree;
    float shortest = SHORTEST_FOOT * gr_figure_distance(&s->shape, shin, foot);
    goral_vec3 along = goral_vec3_sub(s->joints[foot].far, gr_figure_at(&s->shape, foot));
    int32_t toes = -1;
    float least = GR_CHOICE_COST / 2;
    for (int32_t i = 1; i < tree->size[foot]; i++) {
        int32_t joint = tree->order[tree->place[foot] + i];
        goral_vec3 offset = gr_figure_span(&s->shape, foot, joint);
        float aim = gr_cosine(offset, along);
        if (!s->joints[joint].is_bone || gr_is_end(s, joint) || aim < 0.5f ||
            goral_vec3_length(offset) < shortest)
            continue;
        float cost = gr_role_cost(s, joint, GORAL_ROLE_LEFT_TOES) - aim +
                     ODD * (float)(tree->depth[joint] - tree->depth[foot]);
        if (cost < least) {
            least = cost;
            toes = joint;
        }
    }
    return toes;
}

static void fill(const gr_survey *s, int32_t *joints, goral_role role, int32_t found) {
    for (int other = 0; other < GR_ROLE_COUNT; other++)
        found = s->chosen[other] == found ? -1 : found;
    joints[role] = s->chosen[role] == GR_UNCHOSEN ? found : s->chosen[role];
}

// The bones from beneath `top` to `bottom`, the last first.
static int32_t list_bones(const gr_survey *s, int32_t top, int32_t bottom, int32_t *list) {
    int32_t count = 0;
    for (; bottom >= 0 && !gr_is_within(s->tree, top, bottom) && count < MOST_SPINE;
         bottom = s->tree->parents[bottom])
        if (s->joints[bottom].is_bone)
            list[count++] = bottom;
    return count;
}

// Some rigs hang their collar bones from the neck.
static bool is_neck(const gr_survey *s, const int32_t *joints, int32_t fork) {
    float evidence = gr_role_cost(s, fork, GORAL_ROLE_NECK);
    if (evidence != 0)
        return evidence < 0;
    goral_vec3 trunk = gr_trunk_of(&s->shape, joints);
    goral_vec3 offset =
        goral_vec3_sub(gr_figure_at(&s->shape, fork),
                       gr_between_both(&s->shape, joints, GORAL_ROLE_LEFT_UPPER_ARM));
    return first_between(s, fork, joints[GORAL_ROLE_HEAD], GORAL_ROLE_NECK) < 0 &&
           goral_vec3_dot(offset, trunk) > LOWEST_NECK * goral_vec3_dot(trunk, trunk);
}

static void fill_spine(const gr_survey *s, int32_t *joints, int32_t base, int32_t chest) {
    int32_t bones[MOST_SPINE];
    int32_t top = gr_fork_of(s->tree, chest, joints[GORAL_ROLE_HEAD]);
    int32_t count = list_bones(s, base, top, bones), *spine = bones;
    bool has_arms_on_neck = count > 1 && is_neck(s, joints, spine[0]);
    fill(s, joints, GORAL_ROLE_NECK,
         has_arms_on_neck ? spine[0]
                          : first_between(s, top, joints[GORAL_ROLE_HEAD], GORAL_ROLE_NECK));
    while (count > 1 && gr_is_within(s->tree, spine[0], joints[GORAL_ROLE_NECK])) {
        spine++;
        count--;
    }
    while (count > 1 && s->chosen[GORAL_ROLE_SPINE] >= 0 &&
           spine[count - 1] != s->chosen[GORAL_ROLE_SPINE])
        count--;
    fill(s, joints, GORAL_ROLE_SPINE, count ? spine[count - 1] : -1);
    fill(s, joints, GORAL_ROLE_CHEST, count > 1 ? spine[(count - 1) / 2] : -1);
    bool has_room = count > 2 && spine[0] != joints[GORAL_ROLE_CHEST];
    fill(s, joints, GORAL_ROLE_UPPER_CHEST, has_room ? spine[0] : -1);
}

void gr_fill_trunk(const gr_survey *s, int32_t *joints) {
    const gr_lineage *tree = s->tree;
    int32_t chest = gr_fork_of_both(tree, joints, GORAL_ROLE_LEFT_UPPER_ARM);
    int32_t fork =
        gr_fork_of(tree, gr_fork_of_both(tree, joints, GORAL_ROLE_LEFT_UPPER_LEG), chest);
    fill(s, joints, GORAL_ROLE_HIPS, find_hips(s, joints, fork));
    // The spine starts above the legs, so that a mask from the spine up leaves them out.
    fill_spine(s, joints, s->chosen[GORAL_ROLE_SPINE] >= 0 ? joints[GORAL_ROLE_HIPS] : fork, chest);
    for (int side = 0; side < 2; side++) {
        int32_t arm = joints[gr_sided(GORAL_ROLE_LEFT_UPPER_ARM, side)];
        fill(s, joints, gr_sided(GORAL_ROLE_LEFT_SHOULDER, side),
             first_between(s, chest, arm, GORAL_ROLE_LEFT_SHOULDER));
        fill(s, joints, gr_sided(GORAL_ROLE_LEFT_TOES, side),
             find_toes(s, joints[gr_sided(GORAL_ROLE_LEFT_LOWER_LEG, side)],
                       joints[gr_sided(GORAL_ROLE_LEFT_FOOT, side)]));
    }
}
