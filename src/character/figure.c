// A skeleton in some pose, which can be read and turned in the model's space.
#include "character/figure.h"

bool gr_lineage_init(gr_lineage *tree, const goral_skeleton *skeleton, gr_arena *arena) {
    size_t count = (size_t)skeleton->joint_count;
    int32_t *numbers = gr_arena_new(arena, int32_t, 5 * count);
    if (!numbers)
        return false;
    *tree = (gr_lineage){.count = skeleton->joint_count,
                         .parents = skeleton->parents,
                         .order = numbers,
                         .place = numbers + count,
                         .size = numbers + 2 * count,
                         .depth = numbers + 3 * count};
    for (size_t i = count; i-- > 0;) {
        int32_t joint = skeleton->order[i], parent = tree->parents[joint];
        tree->size[joint]++;
        if (parent >= 0)
            tree->size[parent] += tree->size[joint];
    }
    int32_t *next_child = numbers + 4 * count, next_root = 0;
    for (size_t i = 0; i < count; i++) {
        int32_t joint = skeleton->order[i], parent = tree->parents[joint];
        int32_t *next = parent >= 0 ? &next_child[parent] : &next_root;
        tree->place[joint] = *next;
        tree->order[*next] = joint;
        tree->depth[joint] = parent >= 0 ? tree->depth[parent] + 1 : 0;
        next_child[joint] = *next + 1;
        *next += tree->size[joint];
    }
    return true;
}

int32_t gr_fork_of(const gr_lineage *tree, int32_t a, int32_t b) {
    while (a >= 0 && !gr_is_within(tree, b, a))
        a = tree->parents[a];
    return a;
}

int32_t gr_branch_to(const gr_lineage *tree, int32_t top, int32_t joint) {
    while (tree->parents[joint] != top)
        joint = tree->parents[joint];
    return joint;
}

bool gr_figure_init(gr_figure *figure, const gr_lineage *tree, const goral_skeleton *skeleton,
                    gr_arena *arena) {
    figure->tree = tree;
    figure->local = gr_arena_new(arena, goral_transform, (size_t)tree->count);
    figure->world = gr_arena_new(arena, goral_mat4, (size_t)tree->count);
    if (!figure->local || !figure->world)
        return false;
    gr_figure_set_pose(figure, skeleton->rest);
    return true;
}

void gr_figure_set_pose(gr_figure *figure, const goral_pose *pose) {
    for (int32_t joint = 0; joint < figure->tree->count; joint++)
        figure->local[joint] = goral_pose_joint(pose, joint);
    gr_figure_place_all(figure);
}

void gr_figure_place(gr_figure *figure, int32_t joint) {
    int32_t parent = figure->tree->parents[joint];
    goral_mat4 local = goral_mat4_from_transform(figure->local[joint]);
    figure->world[joint] = parent >= 0 ? goral_mat4_mul(figure->world[parent], local) : local;
}

void gr_figure_place_branch(gr_figure *figure, int32_t joint) {
    const gr_lineage *tree = figure->tree;
    for (int32_t i = 0; i < tree->size[joint]; i++)
        gr_figure_place(figure, tree->order[tree->place[joint] + i]);
}

void gr_figure_place_all(gr_figure *figure) {
    for (int32_t i = 0; i < figure->tree->count; i++)
        gr_figure_place(figure, figure->tree->order[i]);
}

goral_quat gr_figure_rotation(const gr_figure *figure, int32_t joint) {
    return goral_mat4_to_transform(figure->world[joint]).rotation;
}

goral_vec3 gr_figure_pin(const gr_figure *figure, int32_t joint, goral_vec3 point) {
    goral_mat4 inverse;
    if (!goral_mat4_invert(figure->world[joint], &inverse))
        return (goral_vec3){0, 0, 0};
    return goral_mat4_transform_point(inverse, point);
}

static void turn_local(gr_figure *figure, int32_t joint, goral_quat turn) {
    int32_t parent = figure->tree->parents[joint];
    if (parent >= 0) {
        goral_transform above = goral_mat4_to_transform(figure->world[parent]);
        goral_vec3 axis = goral_quat_rotate(goral_quat_conjugate(above.rotation),
                                            (goral_vec3){turn.x, turn.y, turn.z});
        float hand = above.scale.x < 0 ? -1.0f : 1.0f; // a mirror reverses turns within its plane
        turn = (goral_quat){axis.x, axis.y * hand, axis.z * hand, turn.w};
    }
    goral_quat *rotation = &figure->local[joint].rotation;
    *rotation = goral_quat_normalize(goral_quat_mul(turn, *rotation));
}

static goral_quat turn_to(const gr_figure *figure, int32_t joint, goral_quat rotation) {
    return goral_quat_mul(rotation, goral_quat_conjugate(gr_figure_rotation(figure, joint)));
}

void gr_figure_turn(gr_figure *figure, int32_t joint, goral_quat turn) {
    turn_local(figure, joint, turn);
    gr_figure_place_branch(figure, joint);
}

void gr_figure_orient(gr_figure *figure, int32_t joint, goral_quat rotation) {
    gr_figure_turn(figure, joint, turn_to(figure, joint, rotation));
}

void gr_figure_orient_alone(gr_figure *figure, int32_t joint, goral_quat rotation) {
    gr_figure_place(figure, joint);
    turn_local(figure, joint, turn_to(figure, joint, rotation));
    gr_figure_place(figure, joint);
}

void gr_figure_move(gr_figure *figure, int32_t joint, goral_vec3 position) {
    int32_t parent = figure->tree->parents[joint];
    figure->local[joint].position =
        parent >= 0 ? gr_figure_pin(figure, parent, position) : position;
    gr_figure_place_branch(figure, joint);
}
