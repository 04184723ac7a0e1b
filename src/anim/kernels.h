// The kernels behind the operations on poses, one set for each SIMD path.
#ifndef GR_ANIM_KERNELS_H
#define GR_ANIM_KERNELS_H

#include "anim/pose.h"

// The time is within the clip.
typedef struct gr_sampling_kernels {
    void (*pose)(goral_pose *pose, const goral_clip *clip, float seconds);
    // Writes the joint's lane, where the clip has tracks for it, in a copy of its block.
    void (*joint)(gr_pose_block *block, const goral_clip *clip, int32_t joint, float seconds);
} gr_sampling_kernels;

// These leave morphs' weights alone. `mask` is a joint mask's weights, or null.
typedef struct gr_pose_kernels {
    void (*blend)(goral_pose *pose, const goral_pose *a, const goral_pose *b, float weight,
                  const float *mask);
    void (*add)(goral_pose *pose, const goral_pose *addition, const goral_pose *reference,
                float weight, const float *mask);
    void (*to_model)(const goral_pose *pose, goral_mat4 *matrices);
} gr_pose_kernels;

GR_WIDE_DECLARE(gr_sampling_kernels, gr_sampling)
GR_WIDE_DECLARE(gr_pose_kernels, gr_posing)

#endif
