// How one pose differs from another, in position and in velocity, for an inertial fade.
#ifndef GR_ANIM_ANIMATOR_OFFSETS_H
#define GR_ANIM_ANIMATOR_OFFSETS_H

#include "anim/pose.h"
#include "base/array.h"

enum {
    GR_OFFSET_FLOATS = 3 * GR_POSE_LANES,
    GR_PROBE_COUNT = 3,
};

// The positions, the rotations or the scales of one block's joints, or so many morph weights. Only
// those that differ are kept, which for most characters is the rotations and one block's positions.
typedef struct gr_offset {
    uint16_t path; // a goral_channel_path
    uint16_t unused;
    uint32_t first; // the block, or the weight
    float position[GR_OFFSET_FLOATS], velocity[GR_OFFSET_FLOATS];
} gr_offset;

typedef GR_ARRAY(gr_offset) gr_offsets;

typedef struct gr_offset_kernels {
    // Makes `pose` its difference from `other`. A rotation's is three numbers.
    void (*subtract)(goral_pose *pose, const goral_pose *other);
    void (*apply)(goral_pose *pose, const gr_offsets *offsets, float position, float velocity);
} gr_offset_kernels;

GR_WIDE_DECLARE(gr_offset_kernels, gr_offset_math)

static inline const gr_offset_kernels *gr_offset_math(const goral_skeleton *skeleton) {
    return GR_WIDE_PICK(gr_offset_math, skeleton->simd);
}

typedef struct gr_differences {
    const goral_pose *now;
    const goral_pose *probes; // GR_PROBE_COUNT of them, `gap` seconds apart
    float gap;
    const goral_joint_mask *mask; // blocks with no weight are left out; may be null
} gr_differences;

// False, with no change, if out of memory. The array never shrinks.
bool gr_offsets_take(gr_offsets *offsets, const gr_differences *differences,
                     const goral_allocator *allocator);

// Room for just so many, since a crowd has thousands of these arrays.
bool gr_offsets_reserve(gr_offsets *offsets, uint32_t count, const goral_allocator *allocator);

#endif
