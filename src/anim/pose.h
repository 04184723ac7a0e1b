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
    const int32_t *order;        // by depth, so parents come before their children
    const int32_t *first_weight; // by joint
    const goral_pose *rest;
};

// The head of its block of memory, or of a part of someone else's.
struct goral_pose {
    const goral_skeleton *skeleton;
    gr_pose_block *blocks;
    float *weights; // straight after the blocks, and filled out to a multiple of the lanes
};

struct goral_joint_mask {
    const goral_skeleton *skeleton;
    float *weights; // by joint, in whole blocks
};

// All of a pose's numbers can be seen as rows of GR_POSE_LANES floats.
enum {
    GR_POSE_BLOCK_ROWS = sizeof(gr_pose_block) / sizeof(float) / GR_POSE_LANES
};

static inline size_t gr_pose_row_count(const goral_skeleton *skeleton) {
    return (size_t)skeleton->block_count * GR_POSE_BLOCK_ROWS +
           ((size_t)skeleton->weight_count + GR_POSE_LANES - 1) / GR_POSE_LANES;
}

// Makes a pose at rest in that many bytes of any alignment that malloc gives. It retains nothing.
size_t gr_pose_size(const goral_skeleton *skeleton);
goral_pose *gr_pose_place(void *memory, const goral_skeleton *skeleton);

static inline goral_transform gr_pose_get(const goral_pose *pose, int32_t joint) {
    const gr_pose_block *b = &pose->blocks[joint / GR_POSE_LANES];
    int32_t n = joint % GR_POSE_LANES;
    return (goral_transform){
        {b->position[0][n], b->position[1][n], b->position[2][n]},
        {b->rotation[0][n], b->rotation[1][n], b->rotation[2][n], b->rotation[3][n]},
        {b->scale[0][n], b->scale[1][n], b->scale[2][n]},
    };
}

static inline void gr_pose_put(goral_pose *pose, int32_t joint, goral_transform t) {
    gr_pose_block *b = &pose->blocks[joint / GR_POSE_LANES];
    int32_t n = joint % GR_POSE_LANES;
    b->position[0][n] = t.position.x;
    b->position[1][n] = t.position.y;
    b->position[2][n] = t.position.z;
    b->rotation[0][n] = t.rotation.x;
    b->rotation[1][n] = t.rotation.y;
    b->rotation[2][n] = t.rotation.z;
    b->rotation[3][n] = t.rotation.w;
    b->scale[0][n] = t.scale.x;
    b->scale[1][n] = t.scale.y;
    b->scale[2][n] = t.scale.z;
}

// One joint of a clip, with the bits that goral_pose_sample gives it.
goral_transform gr_clip_sample_joint(const goral_clip *clip, int32_t joint, float seconds);

// Whether it has keys for the joint, even if they only hold it at rest.
bool gr_clip_keys_joint(const goral_clip *clip, int32_t joint);

// Whether that of the joint changes in the course of the clip.
bool gr_clip_moves(const goral_clip *clip, int32_t joint, goral_channel_path path);

#endif
