// Bounds how far matrices stretch, and how far joints have moved within their parents.
#include "mesh/sway.h"

#include "math/wide.h"

GR_WIDE_INLINE gr_wide dot(gr_wide4 a, gr_wide4 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

// As gr_sphere_transform does.
static void measure_matrices(gr_sway *sways, const goral_mat4 *matrices, size_t count) {
    for (size_t first = 0; first < count; first += GR_WIDTH) {
        gr_wide4 axes[3];
        GR_UNROLL
        for (size_t axis = 0; axis < 3; axis++) {
            const float *columns[GR_WIDTH];
            GR_UNROLL
            for (size_t lane = 0; lane < GR_WIDTH; lane++)
                columns[lane] = matrices[GR_MIN(first + lane, count - 1)].m + 4 * axis;
            axes[axis] = gr_wide_gather4(columns);
        }
        gr_wide xy = gr_wide_abs(dot(axes[0], axes[1])), yz = gr_wide_abs(dot(axes[1], axes[2]));
        gr_wide zx = gr_wide_abs(dot(axes[2], axes[0]));
        gr_wide most =
            gr_wide_max(dot(axes[0], axes[0]) + xy + zx, dot(axes[1], axes[1]) + xy + yz);
        most = gr_wide_max(most, dot(axes[2], axes[2]) + yz + zx);
        gr_wide zero = gr_wide_splat(0);
        gr_wide_store4((float *)(sways + first), 4,
                       (gr_wide4){gr_wide_sqrt(most), zero, zero, zero});
    }
}

GR_WIDE_INLINE void compare_lanes(gr_local_sway *sways, const gr_pose_block *now,
                                  const gr_pose_block *before, size_t at) {
    gr_wide zero = gr_wide_splat(0), apart = zero, opposed = zero;
    GR_UNROLL
    for (size_t k = 0; k < 4; k++) {
        gr_wide a = gr_wide_load(now->rotation[k] + at), b = gr_wide_load(before->rotation[k] + at);
        apart += (a - b) * (a - b);
        opposed += (a + b) * (a + b);
    }
    gr_wide stretch = zero, growth = zero, shift = zero, far_now = zero, far_before = zero;
    GR_UNROLL
    for (size_t k = 0; k < 3; k++) {
        gr_wide a = gr_wide_load(now->scale[k] + at), b = gr_wide_load(before->scale[k] + at);
        stretch = gr_wide_max(stretch, gr_wide_max(gr_wide_abs(a), gr_wide_abs(b)));
        growth = gr_wide_max(growth, gr_wide_abs(a - b));
        a = gr_wide_load(now->position[k] + at);
        b = gr_wide_load(before->position[k] + at);
        shift += (a - b) * (a - b);
        far_now += a * a;
        far_before += b * b;
    }
    // A turn moves a point on the unit sphere by no more than twice what it moves the quaternion.
    gr_wide chord = 2.0f * gr_wide_sqrt(gr_wide_min(apart, opposed));
    gr_wide_store4((float *)(sways + at), 4,
                   (gr_wide4){stretch, chord * stretch + growth, gr_wide_sqrt(shift),
                              gr_wide_sqrt(gr_wide_max(far_now, far_before))});
}

static void compare_poses(gr_local_sway *sways, const gr_pose_block *now,
                          const gr_pose_block *before, size_t block_count) {
    for (size_t i = 0; i < block_count; i++)
        for (size_t at = 0; at < GR_POSE_LANES; at += GR_WIDTH)
            compare_lanes(sways + i * GR_POSE_LANES, now + i, before + i, at);
}

const gr_sway_kernels GR_WIDE_NAME(gr_sway) = {measure_matrices, compare_poses};
