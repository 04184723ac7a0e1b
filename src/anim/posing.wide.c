// Blends and adds poses' joints, and takes them to the model's space.
#include "anim/kernels.h"
#include "anim/rotations.h"
#include "math/wide_matrix.h"

enum {
    LANES = GR_POSE_LANES
};

// A reference's scale below this has no ratio to another, and their difference is added instead.
#define LEAST_SCALE 1e-6f

GR_WIDE_INLINE gr_wide4 slerp_the_short_way(gr_wide4 a, gr_wide4 b, gr_wide t) {
    gr_wide cosine = gr_turns_dot(a, b);
    gr_wide sign = gr_wide_select(GR_MASK(cosine < 0.0f), gr_wide_splat(-1), gr_wide_splat(1));
    return gr_turns_slerp(a, gr_turns_scale(b, sign), gr_wide_abs(cosine), t);
}

// With `has_ends`, a lane whose `t` is 0 or 1 gets the very bits of `a` or `b`.
GR_WIDE_INLINE void blend_row(float *to, const float *a, const float *b, gr_wide t, bool has_ends) {
    gr_wide from = gr_wide_load(a), onto = gr_wide_load(b), mixed = from + (onto - from) * t;
    if (has_ends)
        mixed = gr_wide_select(GR_MASK(t == 0.0f), from,
                               gr_wide_select(GR_MASK(t == 1.0f), onto, mixed));
    gr_wide_store(to, mixed);
}

GR_WIDE_INLINE void blend_lanes(gr_pose_block *to, const gr_pose_block *a, const gr_pose_block *b,
                                size_t lane, gr_wide t, bool has_ends) {
    gr_wide4 from = gr_turns_load((const float *)a + lane),
             onto = gr_turns_load((const float *)b + lane);
    gr_wide4 q = slerp_the_short_way(from, onto, t);
    if (has_ends)
        q = gr_turns_select(GR_MASK(t == 0.0f), from, gr_turns_select(GR_MASK(t == 1.0f), onto, q));
    gr_turns_store((float *)to + lane, q);
    GR_UNROLL
    for (size_t i = 0; i < 3; i++) {
        blend_row(to->position[i] + lane, a->position[i] + lane, b->position[i] + lane, t,
                  has_ends);
        blend_row(to->scale[i] + lane, a->scale[i] + lane, b->scale[i] + lane, t, has_ends);
    }
}

// With no mask, the weight is neither 0 nor 1.
static void blend(goral_pose *pose, const goral_pose *a, const goral_pose *b, float weight,
                  const float *mask) {
    gr_pose_block *to = pose->blocks;
    const gr_pose_block *from = a->blocks, *onto = b->blocks;
    size_t count = (size_t)pose->skeleton->block_count;
    for (size_t i = 0; !mask && i < count; i++)
        for (size_t lane = 0; lane < LANES; lane += GR_WIDTH)
            blend_lanes(to + i, from + i, onto + i, lane, gr_wide_splat(weight), false);
    for (size_t i = 0; mask && i < count; i++)
        for (size_t lane = 0; lane < LANES; lane += GR_WIDTH)
            blend_lanes(to + i, from + i, onto + i, lane,
                        gr_wide_load(mask + i * LANES + lane) * weight, true);
}

// For shares beyond 0 to 1, where the wide slerp does not hold.
static gr_wide4 any_share_of(gr_wide4 turn, gr_wide t) {
    goral_quat turns[GR_WIDTH];
    float shares[GR_WIDTH];
    gr_wide_store4((float *)turns, 4, turn);
    gr_wide_store(shares, t);
    for (size_t i = 0; i < GR_WIDTH; i++)
        turns[i] = goral_quat_slerp(goral_quat_identity(), turns[i], shares[i]);
    return gr_wide_load4((const float *)turns, 4);
}

GR_WIDE_INLINE void add_lanes(gr_pose_block *to, const gr_pose_block *addition,
                              const gr_pose_block *reference, size_t lane, gr_wide t,
                              bool is_within) {
    gr_mask is_idle = GR_MASK(t == 0.0f);
    gr_wide4 q = gr_turns_load((float *)to + lane),
             back = gr_turns_load((const float *)reference + lane);
    gr_wide4 turn = gr_turns_mul((gr_wide4){-back.x, -back.y, -back.z, back.w},
                                 gr_turns_load((const float *)addition + lane));
    turn = is_within ? slerp_the_short_way(gr_turns_identity(), turn, t) : any_share_of(turn, t);
    gr_turns_store((float *)to + lane,
                   gr_turns_select(is_idle, q, gr_turns_normalize(gr_turns_mul(q, turn))));
    GR_UNROLL
    for (size_t i = 0; i < 3; i++) {
        gr_wide position = gr_wide_load(to->position[i] + lane);
        gr_wide shift = gr_wide_load(addition->position[i] + lane) -
                        gr_wide_load(reference->position[i] + lane);
        gr_wide_store(to->position[i] + lane,
                      gr_wide_select(is_idle, position, position + shift * t));

        gr_wide scale = gr_wide_load(to->scale[i] + lane),
                base = gr_wide_load(reference->scale[i] + lane);
        gr_mask has_ratio = GR_MASK(gr_wide_abs(base) >= LEAST_SCALE);
        gr_wide ratio = gr_wide_select(has_ratio, scale, gr_wide_splat(1)) /
                        gr_wide_select(has_ratio, base, gr_wide_splat(1));
        gr_wide growth = (gr_wide_load(addition->scale[i] + lane) - base) * ratio;
        gr_wide_store(to->scale[i] + lane, gr_wide_select(is_idle, scale, scale + growth * t));
    }
}

static void add(goral_pose *pose, const goral_pose *addition, const goral_pose *reference,
                float weight, const float *mask) {
    for (size_t i = 0; i < (size_t)pose->skeleton->block_count; i++)
        for (size_t lane = 0; lane < LANES; lane += GR_WIDTH)
            add_lanes(pose->blocks + i, addition->blocks + i, reference->blocks + i, lane,
                      mask ? gr_wide_load(mask + i * LANES + lane) * weight : gr_wide_splat(weight),
                      weight >= 0 && weight <= 1);
}

GR_WIDE_INLINE gr_wide3 load_vectors(const float rows[3][LANES], size_t lane) {
    return (gr_wide3){gr_wide_load(rows[0] + lane), gr_wide_load(rows[1] + lane),
                      gr_wide_load(rows[2] + lane)};
}

GR_WIDE_INLINE void local_matrices(const gr_pose_block *blocks, size_t joint,
                                   goral_mat4 matrices[GR_WIDTH]) {
    const gr_pose_block *block = blocks + joint / LANES;
    size_t lane = joint % LANES;
    gr_wide4 q = gr_turns_load((const float *)block + lane);
    gr_wide_store_axes(matrices, gr_wide_axes_of(q, load_vectors(block->scale, lane)));
    gr_wide3 p = load_vectors(block->position, lane);
    gr_wide_store4((float *)matrices + 12, 16, (gr_wide4){p.x, p.y, p.z, gr_wide_splat(1)});
}

static void to_model(const goral_pose *pose, goral_mat4 *matrices) {
    const gr_pose_block *blocks = pose->blocks;
    const int32_t *order = pose->skeleton->order, *parents = pose->skeleton->parents;
    size_t count = (size_t)pose->skeleton->joint_count, whole = count - count % GR_WIDTH;
    // In a crowd the matrices have left the cache since the last frame.
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(matrices + i, 1);
    for (size_t i = 0; i < whole; i += GR_WIDTH)
        local_matrices(blocks, i, matrices + i);
    if (whole < count) {
        goral_mat4 last[GR_WIDTH];
        local_matrices(blocks, whole, last);
        memcpy(matrices + whole, last, (count - whole) * sizeof *last);
    }
    for (size_t i = 0; i < count; i++) {
        int32_t joint = order[i], parent = parents[joint];
        if (parent >= 0)
            gr_wide_mat4_mul(&matrices[parent], &matrices[joint], &matrices[joint]);
    }
}

const gr_pose_kernels GR_WIDE_NAME(gr_posing) = {blend, add, to_model};
