// How skeletons, poses and masks are stored, and the operations on poses with no checks.
#ifndef GR_ANIM_POSE_H
#define GR_ANIM_POSE_H

#include "base/arena.h"
#include "base/shared.h"
#include "math/simd.h"

#include <goral/anim.h>

// Joint n is lane n % 8 of block n / 8, on every SIMD path. Spare lanes hold the identity.
enum {
    GR_POSE_LANES = 8
};

typedef struct gr_pose_block {
    float rotation[4][GR_POSE_LANES];
    float position[3][GR_POSE_LANES];
    float scale[3][GR_POSE_LANES];
} gr_pose_block;

struct goral_skeleton {
    gr_shared shared;
    gr_arena arena;
    gr_simd simd;
    int32_t joint_count, block_count;
    int32_t weight_count; // of all its joints
    const goral_joint *joints;
    const int32_t *parents;      // -1 for none
    const int32_t *order;        // parents come before their children
    const int32_t *first_weight; // by joint
    const goral_pose *rest;
};

// The head of its block of memory, or of a part of someone else's.
struct goral_pose {
    const goral_skeleton *skeleton;
    gr_pose_block *blocks;
    float *weights;
};

struct goral_joint_mask {
    const goral_skeleton *skeleton;
    float *weights; // by joint, in whole blocks
};

// Makes a pose at rest in that many bytes of any alignment that malloc gives. It retains nothing.
size_t gr_pose_size(const goral_skeleton *skeleton);
goral_pose *gr_pose_place(void *memory, const goral_skeleton *skeleton);

// One joint of a clip, with the bits that goral_pose_sample gives it.
goral_transform gr_clip_sample_joint(const goral_clip *clip, int32_t joint, float seconds);

// Whether that of the joint changes in the course of the clip.
bool gr_clip_moves(const goral_clip *clip, int32_t joint, goral_channel_path path);

#endif
