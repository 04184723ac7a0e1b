// Gives one humanoid the pose of another. Both have a standing pose that is alike, so a joint turns
// from it, in the model's space, as its counterpart has.
#include "character/mimic.h"

#include "character/measures.h"
#include "character/trunk.h"
#include "math/basis.h"

enum {
    MOST_IN_COLUMN = 130
};

static void link(gr_mimic *m, int32_t joint, int32_t a, int32_t b, float share) {
    if (joint < 0 || a < 0)
        return;
    m->links[joint] = (gr_link){true, {a, b}, share, -1, gr_figure_rotation(&m->to->stand, joint)};
    m->is_followed[a] = m->is_followed[b] = true;
}

// The joints from `base` up to `top`, each with how far along its bone ends, from 0 to 1.
typedef struct column {
    int32_t joints[MOST_IN_COLUMN];
    float places[MOST_IN_COLUMN];
    int32_t count;
} column;

// `end` is where the last bone ends. The first in the result is the top.
static column column_of(const goral_humanoid *h, int32_t base, int32_t top, goral_vec3 end) {
    column c = {.count = 0};
    float length = 0;
    for (int32_t joint = top; joint != base && c.count < MOST_IN_COLUMN - 1;
         joint = h->tree.parents[joint]) {
        c.joints[c.count] = joint;
        c.places[c.count++] = length;
        length += goral_vec3_distance(gr_figure_at(&h->stand, joint), end);
        end = gr_figure_at(&h->stand, joint);
    }
    for (int32_t i = 0; i < c.count; i++)
        c.places[i] = length > 0 ? 1 - c.places[i] / length : 1;
    c.joints[c.count] = base;
    c.places[c.count++] = 0;
    return c;
}

// Spreads the bend of one column over another, whatever number of joints each has.
static void link_column(gr_mimic *m, const column *from, const column *to) {
    for (int32_t i = 0; i < to->count - 1; i++) {
        int32_t upper = 0;
        while (upper + 2 < from->count && from->places[upper + 1] > to->places[i])
            upper++;
        int32_t lower = GR_MIN(upper + 1, from->count - 1);
        link(m, to->joints[i], from->joints[upper], from->joints[lower],
             gr_ramp(to->places[i], from->places[upper], from->places[lower]));
    }
}

static void columns_of(const goral_humanoid *h, column *spine, column *neck) {
    int32_t head = h->joints[GORAL_ROLE_HEAD], hips = h->joints[GORAL_ROLE_HIPS];
    int32_t chest = gr_fork_of_both(&h->tree, h->joints, GORAL_ROLE_LEFT_UPPER_ARM);
    if (gr_is_within(&h->tree, chest, h->joints[GORAL_ROLE_NECK]))
        chest = h->tree.parents[h->joints[GORAL_ROLE_NECK]];
    *spine =
        column_of(h, hips, chest, gr_between_both(&h->stand, h->joints, GORAL_ROLE_LEFT_UPPER_ARM));
    int32_t base = gr_fork_of(&h->tree, chest, head);
    goral_vec3 end = v_step(gr_figure_at(&h->stand, head),
                            gr_figure_span(&h->stand, h->tree.parents[head], head), 1);
    *neck = column_of(h, base, head, end);
}

static void link_fingers(gr_mimic *m, int side) {
    const gr_arm *from = &m->from->arms[side], *to = &m->to->arms[side];
    for (int32_t i = 0; from->finger_count && i < to->finger_count; i++) {
        // Thumb to thumb, first finger to first, and last to last.
        int32_t spread = GR_MAX(to->finger_count - 2, 1);
        int32_t twin = i ? 1 + ((i - 1) * (from->finger_count - 2) + spread / 2) / spread : 0;
        const gr_finger *a = &from->fingers[twin], *b = &to->fingers[i];
        for (int32_t k = 0; k < b->count; k++) {
            int32_t source = a->joints[GR_MIN(k, a->count - 1)];
            link(m, b->joints[k], source, source, 0);
            m->links[b->joints[k]].finger_side = side;
        }
    }
}

static goral_quat frame_of(const goral_humanoid *h) {
    return gr_quat_from_axes(h->left, h->info.up, h->info.facing);
}

bool gr_mimic_init(gr_mimic *m, const goral_humanoid *from, const goral_humanoid *to,
                   gr_arena *arena) {
    size_t count = (size_t)from->tree.count;
    *m = (gr_mimic){.from = from,
                    .to = to,
                    .frame = goral_quat_mul(frame_of(to), goral_quat_conjugate(frame_of(from))),
                    .scale = to->info.leg_length / from->info.leg_length,
                    .source_origin = from->origin,
                    .source_root = -1,
                    .links = gr_arena_new(arena, gr_link, (size_t)to->tree.count),
                    .is_followed = gr_arena_new(arena, bool, count),
                    .unstand = gr_arena_new(arena, goral_quat, count),
                    .turns = gr_arena_new(arena, goral_quat, count)};
    if (!m->links || !m->is_followed || !m->unstand || !m->turns ||
        !gr_figure_init(&m->source, &from->tree, from->info.skeleton, arena) ||
        !gr_figure_init(&m->target, &to->tree, to->info.skeleton, arena))
        return false;
    column spines[2], necks[2];
    columns_of(from, &spines[0], &necks[0]);
    columns_of(to, &spines[1], &necks[1]);
    link_column(m, &spines[0], &spines[1]);
    link_column(m, &necks[0], &necks[1]);
    for (int role = 0; role < GR_ROLE_COUNT; role++)
        if (role == GORAL_ROLE_HIPS || role >= GORAL_ROLE_HEAD)
            link(m, to->joints[role], from->joints[role], from->joints[role], 0);
    for (int side = 0; side < 2; side++) {
        link_fingers(m, side);
        m->is_followed[gr_palm_joint(from, side)] = true;
    }
    for (int32_t joint = 0; joint < from->tree.count; joint++)
        m->unstand[joint] =
            goral_quat_conjugate(goral_quat_mul(m->frame, gr_figure_rotation(&from->stand, joint)));
    return true;
}

goral_vec3 gr_mimic_point(const gr_mimic *m, goral_vec3 point) {
    goral_vec3 offset = goral_quat_rotate(m->frame, goral_vec3_sub(point, m->source_origin));
    return v_step(m->to->origin, offset, m->scale);
}

// From standing, in the target's axes.
static goral_quat turn_of(const gr_mimic *m, int32_t joint) {
    return goral_quat_mul(goral_quat_mul(m->frame, gr_figure_rotation(&m->source, joint)),
                          m->unstand[joint]);
}

// A clip may move joints as well as turn them, and then a bone points where its end has gone.
static void aim_bones(gr_mimic *m, const int32_t *limb, goral_vec3 along) {
    for (int i = 0; i < 2 && limb[i + 1] >= 0; i++) {
        goral_quat *turn = &m->turns[limb[i]];
        goral_vec3 bone =
            goral_quat_rotate(m->frame, gr_figure_span(&m->source, limb[i], limb[i + 1]));
        *turn = goral_quat_mul(goral_quat_between(goral_quat_rotate(*turn, along), bone), *turn);
    }
}

// From how the source's palm has turned to how the target's has, and how the two lie standing.
static goral_quat finger_turn(const gr_mimic *m, int side, goral_quat turn) {
    goral_quat source_lie = goral_quat_mul(goral_quat_mul(m->frame, m->from->arms[side].palm),
                                           goral_quat_conjugate(m->frame));
    goral_quat lie = goral_quat_mul(m->to->arms[side].palm, goral_quat_conjugate(source_lie));
    goral_quat curl =
        goral_quat_mul(goral_quat_conjugate(m->turns[gr_palm_joint(m->from, side)]), turn);
    const gr_link *palm = &m->links[gr_palm_joint(m->to, side)];
    if (!palm->is_driven)
        palm = &m->links[gr_arm_joints(m->to, side)[1]];
    return goral_quat_mul(goral_quat_mul(m->turns[palm->sources[0]], lie),
                          goral_quat_mul(curl, goral_quat_conjugate(lie)));
}

// A root goes as the source's does. If feet hang from it, it must at least follow the body.
static void move_root(gr_mimic *m, goral_vec3 pelvis) {
    const goral_humanoid *to = m->to;
    goral_vec3 travel = v_across(goral_vec3_sub(pelvis, to->origin), to->info.up);
    if (m->source_root >= 0) {
        travel = goral_vec3_sub(gr_mimic_point(m, gr_figure_at(&m->source, m->source_root)),
                                gr_mimic_point(m, gr_figure_at(&m->from->stand, m->source_root)));
        gr_figure_turn(&m->target, to->root, turn_of(m, m->source_root));
    } else if (gr_is_within(&to->tree, gr_fork_of_both(&to->tree, to->joints, GORAL_ROLE_LEFT_FOOT),
                            to->joints[GORAL_ROLE_HIPS])) {
        return;
    }
    gr_figure_move(&m->target, to->root,
                   goral_vec3_add(gr_figure_at(&to->stand, to->root), travel));
}

// Legs scale, but ankles are as high as they are. The difference lies along the body.
static goral_vec3 pelvis_of(const gr_mimic *m) {
    const goral_humanoid *from = m->from, *to = m->to;
    goral_vec3 standing = gr_between_both(&from->stand, from->joints, GORAL_ROLE_LEFT_UPPER_LEG);
    float lift =
        goral_vec3_distance(gr_between_both(&to->stand, to->joints, GORAL_ROLE_LEFT_UPPER_LEG),
                            to->origin) -
        m->scale * goral_vec3_distance(standing, from->origin);
    goral_vec3 pelvis = gr_between_both(&m->source, from->joints, GORAL_ROLE_LEFT_UPPER_LEG);
    return v_step(gr_mimic_point(m, pelvis), to->info.up, lift);
}

void gr_mimic_pose(gr_mimic *m) {
    const goral_humanoid *to = m->to;
    for (int32_t joint = 0; joint < m->from->tree.count; joint++)
        if (m->is_followed[joint])
            m->turns[joint] = turn_of(m, joint);
    for (int side = 0; side < 2; side++) {
        aim_bones(m, gr_leg_joints(m->from, side), goral_vec3_scale(to->info.up, -1));
        aim_bones(m, gr_arm_joints(m->from, side), gr_outward(to, side));
    }
    for (int32_t joint = 0; joint < to->tree.count; joint++) {
        m->target.local[joint] = to->stand.local[joint];
        m->target.world[joint] = to->stand.world[joint];
    }
    goral_vec3 pelvis = pelvis_of(m);
    if (to->root >= 0)
        move_root(m, pelvis);
    for (int32_t i = 0; i < to->tree.count; i++) {
        int32_t joint = to->tree.order[i];
        const gr_link *l = &m->links[joint];
        if (!l->is_driven) {
            gr_figure_place(&m->target, joint);
            continue;
        }
        goral_quat turn =
            goral_quat_nlerp(m->turns[l->sources[0]], m->turns[l->sources[1]], l->share);
        if (l->finger_side >= 0)
            turn = finger_turn(m, l->finger_side, turn);
        gr_figure_orient_alone(&m->target, joint, goral_quat_mul(turn, l->stand));
    }
    int32_t hips = to->joints[GORAL_ROLE_HIPS];
    goral_vec3 shift =
        goral_vec3_sub(pelvis, gr_between_both(&m->target, to->joints, GORAL_ROLE_LEFT_UPPER_LEG));
    gr_figure_move(&m->target, hips, goral_vec3_add(gr_figure_at(&m->target, hips), shift));
    for (int side = 0; side < 2; side++)
        gr_attach_foot(to, &m->target, side);
}
