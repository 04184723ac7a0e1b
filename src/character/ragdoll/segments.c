// A humanoid's parts go by its roles. In any other skeleton, a joint is a part if it moves enough
// flesh and is far enough from the part above.
#include "character/ragdoll/segments.h"

#include "anim/ik/site.h"

// Of the model's size.
#define LEAST_BULK 0.06f
#define LEAST_SPACING 0.07f

// For the left side. Shares are near Winter's, with the light parts made heavier for the solver's
// sake. Angles are radians, and `middle` is a turn from the T-pose.
// clang-format off
static const struct {
    goral_role role, parent;
    float share;
    goral_constraint_kind kind;
    goral_vec3 axis, middle;
    float cone, lower, upper;
} table[] = {
    {GORAL_ROLE_HIPS, GORAL_ROLE_HIPS, .share = 0.15f},
    {GORAL_ROLE_SPINE, GORAL_ROLE_HIPS, 0.12f, GORAL_CONSTRAINT_BALL,
     {0, 1, 0}, {0.15f, 0, 0}, 0.45f, -0.35f, 0.35f},
    {GORAL_ROLE_CHEST, GORAL_ROLE_SPINE, 0.2f, GORAL_CONSTRAINT_BALL,
     {0, 1, 0}, {0.1f, 0, 0}, 0.35f, -0.3f, 0.3f},
    {GORAL_ROLE_HEAD, GORAL_ROLE_CHEST, 0.08f, GORAL_CONSTRAINT_BALL,
     {0, 1, 0}, {0.1f, 0, 0}, 0.65f, -0.8f, 0.8f},
    {GORAL_ROLE_LEFT_UPPER_ARM, GORAL_ROLE_CHEST, 0.035f, GORAL_CONSTRAINT_BALL,
     {1, 0, 0}, {0, -0.5f, -0.5f}, 1.45f, -1.1f, 1.1f},
    {GORAL_ROLE_LEFT_LOWER_ARM, GORAL_ROLE_LEFT_UPPER_ARM, 0.028f, GORAL_CONSTRAINT_HINGE,
     {0, -1, 0}, .lower = 0.05f, 2.3f},
    {GORAL_ROLE_LEFT_UPPER_LEG, GORAL_ROLE_HIPS, 0.095f, GORAL_CONSTRAINT_BALL,
     {0, -1, 0}, {-0.6f, 0, 0.15f}, 0.9f, -0.5f, 0.5f},
    {GORAL_ROLE_LEFT_LOWER_LEG, GORAL_ROLE_LEFT_UPPER_LEG, 0.045f, GORAL_CONSTRAINT_HINGE,
     {1, 0, 0}, .lower = 0.05f, 2.2f},
    {GORAL_ROLE_LEFT_FOOT, GORAL_ROLE_LEFT_LOWER_LEG, 0.022f, GORAL_CONSTRAINT_BALL,
     {0, -1, 0}, {0.15f, 0, 0}, 0.5f, -0.25f, 0.25f},
};
// clang-format on

// ---- Humanoids

// The role whose joint turns the part. A rig may lack it.
static goral_role pivot_of(const goral_humanoid *h, goral_role role) {
    return role == GORAL_ROLE_HEAD && h->joints[GORAL_ROLE_NECK] >= 0 ? GORAL_ROLE_NECK
           : role == GORAL_ROLE_CHEST && h->joints[GORAL_ROLE_UPPER_CHEST] >= 0 &&
                   h->physique.at[GORAL_ROLE_CHEST].y - h->physique.at[GORAL_ROLE_SPINE].y <
                       h->physique.at[GORAL_ROLE_NECK].y - h->physique.at[GORAL_ROLE_UPPER_CHEST].y
               ? GORAL_ROLE_UPPER_CHEST
               : role;
}

// In legs.
static goral_vec3 end_of(const goral_humanoid *h, goral_role role) {
    const gr_physique *p = &h->physique;
    switch (gr_kind_of(role)) {
    case GORAL_ROLE_HIPS:
    case GORAL_ROLE_SPINE:
    case GORAL_ROLE_CHEST:
        return p->at[role == GORAL_ROLE_HIPS ? GORAL_ROLE_SPINE
                     : role == GORAL_ROLE_SPINE && h->joints[GORAL_ROLE_CHEST] >= 0
                         ? pivot_of(h, GORAL_ROLE_CHEST)
                         : pivot_of(h, GORAL_ROLE_HEAD)];
    case GORAL_ROLE_HEAD:
        return (goral_vec3){p->at[role].x, GR_MAX(p->height, p->at[role].y + 0.1f), p->at[role].z};
    case GORAL_ROLE_LEFT_FOOT:
        return v_add(p->at[role], (goral_vec3){0, -p->at[role].y / 2,
                                               p->soles[gr_side_of(role)].front -
                                                   0.75f * p->soles[gr_side_of(role)].toe_length});
    default:
        return p->at[role + 1];
    }
}

// A turn, or the axis of a hinge, in the mirror.
static goral_vec3 sided_turn(goral_vec3 turn, int side) {
    return side == 1 ? (goral_vec3){turn.x, -turn.y, -turn.z} : turn;
}

static void add_role(gr_anatomy *a, size_t row, int side, int32_t *parts) {
    const goral_humanoid *h = a->humanoid;
    const gr_physique *p = &h->physique;
    goral_role role = side > 0 ? gr_sided(table[row].role, 1) : table[row].role;
    goral_role above = table[row].parent, pivot = pivot_of(h, role);
    int32_t parent =
        row ? parts[side > 0 && gr_side_of(above) == 0 ? gr_sided(above, 1) : above] : -1;
    if (h->joints[pivot] < 0) {
        parts[role] = parent;
        a->parts[parent].share += table[row].share;
        return;
    }
    bool is_birds = table[row].role == GORAL_ROLE_LEFT_LOWER_LEG && h->legs[side].bends_backward;
    parts[role] = a->count;
    a->parts[a->count++] = (gr_segment){
        h->joints[pivot],
        parent,
        q_mul(q_inverse(p->fittings[pivot].standing), p->axes),
        row && !gr_is_within(&h->tree, h->joints[pivot], a->parts[parent].joint),
        table[row].role == GORAL_ROLE_LEFT_FOOT,
        {table[row].kind, v_scale(sided_turn(table[row].axis, side), is_birds ? -1.0f : 1.0f),
         q_of_turn(sided_turn(table[row].middle, side)), table[row].cone, table[row].lower,
         table[row].upper},
        v_scale(v_sub(end_of(h, role), p->at[pivot]), a->size),
        .form.shape = role < GORAL_ROLE_NECK || table[row].role == GORAL_ROLE_LEFT_FOOT
                          ? GORAL_FORM_BOX
                          : GORAL_FORM_CAPSULE,
        .share = table[row].share};
}

void gr_segments_of_humanoid(gr_anatomy *a) {
    int32_t parts[GR_ROLE_COUNT] = {0};
    a->size = a->humanoid->info.leg_length;
    for (size_t row = 0; row < GR_COUNT_OF(table); row++)
        for (int side = 0; side <= (gr_side_of(table[row].role) == 0); side++)
            add_role(a, row, side, parts);
}

// ---- Other skeletons

// In a skeleton with no flesh, a bone is as bulky as it is long.
static float bulk_of(const gr_survey *s, int32_t joint) {
    const gr_joint_facts *facts = &s->joints[joint];
    return s->flesh_count     ? facts->bulk
           : facts->heir >= 0 ? gr_figure_distance(&s->shape, joint, facts->heir)
                              : 0;
}

static void add_joint(gr_anatomy *a, const gr_survey *s, const gr_figure *rest, int32_t joint,
                      int32_t parent) {
    const gr_joint_facts *facts = &s->joints[joint];
    goral_vec3 heart = gr_figure_point(rest, joint, gr_figure_pin(&s->shape, joint, facts->heart));
    goral_vec3 bone = facts->heir >= 0 && facts->chains < 2
                          ? gr_figure_span(rest, joint, facts->heir)
                          : v_scale(v_sub(heart, gr_figure_at(rest, joint)), 2);
    if (v_length(bone) < LEAST_BULK * a->size)
        bone = v_axis(1, LEAST_BULK * a->size);
    a->parts[a->count++] =
        (gr_segment){joint,
                     parent,
                     q_inverse(gr_pose_site(a->skeleton->rest, joint, -1).rotation),
                     .mobility = {GORAL_CONSTRAINT_BALL, v_unit(bone), goral_quat_identity(), 0.6f,
                                  -0.25f, 0.25f},
                     bone,
                     .form.shape = parent < 0 ? GORAL_FORM_BOX : GORAL_FORM_CAPSULE};
}

// False if that makes too many.
static bool choose_joints(gr_anatomy *a, const gr_survey *s, const gr_figure *rest, int32_t root,
                          float least) {
    const gr_lineage *tree = s->tree;
    a->count = 0;
    add_joint(a, s, rest, root, -1);
    for (int32_t i = 1; i < tree->size[root]; i++) {
        int32_t joint = tree->order[tree->place[root] + i], parent = a->count - 1;
        while (!gr_is_within(tree, joint, a->parts[parent].joint))
            parent = a->parts[parent].parent;
        bool branches = s->joints[tree->parents[joint]].chains > 1;
        if (bulk_of(s, joint) < LEAST_BULK * least ||
            (!branches &&
             gr_figure_distance(rest, joint, a->parts[parent].joint) < LEAST_SPACING * least))
            continue;
        if (a->count == GR_MOST_RAGDOLL_PARTS)
            return false;
        add_joint(a, s, rest, joint, parent);
    }
    return true;
}

static goral_aabb grown(goral_aabb box, goral_vec3 point) {
    return goral_aabb_union(box, (goral_aabb){point, point});
}

void gr_segments_of_hierarchy(gr_anatomy *a, const gr_survey *s, const gr_figure *rest) {
    goral_aabb box = goral_aabb_from_points(NULL, 0);
    int32_t root = -1;
    for (int32_t i = 0; i < s->flesh_count; i++)
        box = grown(box, gr_figure_point(rest, s->flesh[i].joint, s->flesh[i].pin));
    for (int32_t joint = 0; joint < s->tree->count; joint++) {
        if (bulk_of(s, joint) <= 0)
            continue;
        box = grown(box, gr_figure_at(rest, joint));
        int32_t fork = root < 0 ? joint : gr_fork_of(s->tree, root, joint);
        root = fork >= 0 ? fork : s->tree->size[joint] > s->tree->size[root] ? joint : root;
    }
    float span = root < 0 ? 0 : goral_vec3_distance(box.min, box.max);
    a->size = span / 2;
    while (span > 0 && !choose_joints(a, s, rest, root, span))
        span *= 1.2f;
}
