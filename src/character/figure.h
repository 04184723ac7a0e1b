// A skeleton in some pose, which can be read and turned in the model's space.
#ifndef GR_CHARACTER_FIGURE_H
#define GR_CHARACTER_FIGURE_H

#include "anim/pose.h"

// A skeleton's joints in an order that keeps all that is beneath a joint together, after it.
typedef struct gr_lineage {
    int32_t count;
    const int32_t *parents; // -1 for none
    int32_t *order;
    int32_t *place, *size, *depth; // by joint; the size counts the joint and all beneath it
} gr_lineage;

bool gr_lineage_init(gr_lineage *tree, const goral_skeleton *skeleton, gr_arena *arena);

// Whether `joint` is `top` or beneath it. False if either is -1.
static inline bool gr_is_within(const gr_lineage *tree, int32_t joint, int32_t top) {
    return joint >= 0 && top >= 0 && tree->place[joint] >= tree->place[top] &&
           tree->place[joint] < tree->place[top] + tree->size[top];
}

// The lowest joint that both are within, or -1.
int32_t gr_fork_of(const gr_lineage *tree, int32_t a, int32_t b);

// The child of `top` that `joint`, which is beneath `top`, is within.
int32_t gr_branch_to(const gr_lineage *tree, int32_t top, int32_t joint);

typedef struct gr_figure {
    const gr_lineage *tree;
    goral_transform *local;
    goral_mat4 *world;
} gr_figure;

// At rest.
bool gr_figure_init(gr_figure *figure, const gr_lineage *tree, const goral_skeleton *skeleton,
                    gr_arena *arena);
void gr_figure_set_pose(gr_figure *figure, const goral_pose *pose);

// Work `world` out from `local`: for one joint, for it and all beneath it, and for all.
void gr_figure_place(gr_figure *figure, int32_t joint);
void gr_figure_place_branch(gr_figure *figure, int32_t joint);
void gr_figure_place_all(gr_figure *figure);

static inline goral_vec3 gr_figure_at(const gr_figure *figure, int32_t joint) {
    const float *m = figure->world[joint].m;
    return (goral_vec3){m[12], m[13], m[14]};
}

static inline goral_vec3 gr_figure_span(const gr_figure *figure, int32_t from, int32_t to) {
    return goral_vec3_sub(gr_figure_at(figure, to), gr_figure_at(figure, from));
}

static inline float gr_figure_distance(const gr_figure *figure, int32_t a, int32_t b) {
    return goral_vec3_length(gr_figure_span(figure, a, b));
}

static inline goral_vec3 gr_figure_between(const gr_figure *figure, int32_t a, int32_t b) {
    return goral_vec3_lerp(gr_figure_at(figure, a), gr_figure_at(figure, b), 0.5f);
}

// With scale and mirroring taken out.
goral_quat gr_figure_rotation(const gr_figure *figure, int32_t joint);

// A point of the model's space in the joint's own, and back.
goral_vec3 gr_figure_pin(const gr_figure *figure, int32_t joint, goral_vec3 point);
static inline goral_vec3 gr_figure_point(const gr_figure *figure, int32_t joint, goral_vec3 pin) {
    return goral_mat4_transform_point(figure->world[joint], pin);
}

// Each acts in the model's space, and takes along all that is beneath the joint.
void gr_figure_turn(gr_figure *figure, int32_t joint, goral_quat turn);
void gr_figure_orient(gr_figure *figure, int32_t joint, goral_quat rotation);
void gr_figure_move(gr_figure *figure, int32_t joint, goral_vec3 position);

// As gr_figure_orient for a joint whose parent is placed, but places that joint alone.
void gr_figure_orient_alone(gr_figure *figure, int32_t joint, goral_quat rotation);

#endif
