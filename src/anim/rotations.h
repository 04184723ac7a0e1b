// A rotation in each lane, for wide kernels.
#ifndef GR_ANIM_ROTATIONS_H
#define GR_ANIM_ROTATIONS_H

#include "anim/pose.h"
#include "math/wide.h"

// From four rows of a pose.
GR_WIDE_INLINE gr_wide4 gr_turns_load(const float *first) {
    const size_t row = GR_POSE_LANES;
    return (gr_wide4){gr_wide_load(first), gr_wide_load(first + row), gr_wide_load(first + 2 * row),
                      gr_wide_load(first + 3 * row)};
}

GR_WIDE_INLINE void gr_turns_store(float *first, gr_wide4 q) {
    const size_t row = GR_POSE_LANES;
    gr_wide_store(first, q.x);
    gr_wide_store(first + row, q.y);
    gr_wide_store(first + 2 * row, q.z);
    gr_wide_store(first + 3 * row, q.w);
}

GR_WIDE_INLINE gr_wide4 gr_turns_select(gr_mask mask, gr_wide4 a, gr_wide4 b) {
    return (gr_wide4){gr_wide_select(mask, a.x, b.x), gr_wide_select(mask, a.y, b.y),
                      gr_wide_select(mask, a.z, b.z), gr_wide_select(mask, a.w, b.w)};
}

GR_WIDE_INLINE gr_wide4 gr_turns_identity(void) {
    return (gr_wide4){gr_wide_splat(0), gr_wide_splat(0), gr_wide_splat(0), gr_wide_splat(1)};
}

GR_WIDE_INLINE gr_wide gr_turns_dot(gr_wide4 a, gr_wide4 b) {
    return (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w);
}

GR_WIDE_INLINE gr_wide4 gr_turns_scale(gr_wide4 q, gr_wide factor) {
    return (gr_wide4){q.x * factor, q.y * factor, q.z * factor, q.w * factor};
}

GR_WIDE_INLINE gr_wide4 gr_turns_mul(gr_wide4 a, gr_wide4 b) {
    return (gr_wide4){
        (a.w * b.x - a.z * b.y) + (a.x * b.w + a.y * b.z),
        (a.w * b.y - a.x * b.z) + (a.y * b.w + a.z * b.x),
        (a.w * b.z - a.y * b.x) + (a.z * b.w + a.x * b.y),
        (a.w * b.w - a.z * b.z) - (a.x * b.x + a.y * b.y),
    };
}

// Zero stays zero, with no floating-point exception.
GR_WIDE_INLINE gr_wide4 gr_turns_normalize(gr_wide4 q) {
    return gr_turns_scale(
        q, 1.0f / gr_wide_sqrt(gr_wide_max(gr_turns_dot(q, q), gr_wide_splat(FLT_MIN))));
}

// The share of the chord between two rotations that points a share `t` of the way along their arc.
// `cosine` is their dot product, from 0 to 1. With s = 2t - 1 and h half their angle, that is
// (1 + tan(sh) / tan(h)) / 2. This polynomial is a minimax fit to it, exact at t = 0, 1/2 and 1,
// and the rotation that it gives is at most 3.5e-5 radians out.
GR_WIDE_INLINE gr_wide gr_turns_chord_share(gr_wide cosine, gr_wide t) {
    gr_wide x = 1.0f - cosine, s = t + t - 1.0f, ss = s * s, xx = x * x;
    gr_wide low = 0.3279072f + (0.0936993f + 0.0799260f * ss) * x;
    gr_wide high =
        (-0.0247177f - 0.0137377f * ss) + (0.0326327f + (0.0360585f + 0.0374046f * ss) * ss) * x;
    return t + (t * (t - 1.0f) * s * x) * (low + high * xx);
}

// Slerp, for `t` from 0 to 1. The two have any one length, and a dot product that is not negative.
GR_WIDE_INLINE gr_wide4 gr_turns_slerp(gr_wide4 a, gr_wide4 b, gr_wide cosine, gr_wide t) {
    gr_wide share = gr_turns_chord_share(cosine, t);
    return gr_turns_normalize((gr_wide4){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share,
                                         a.z + (b.z - a.z) * share, a.w + (b.w - a.w) * share});
}

#endif
