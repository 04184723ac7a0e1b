// Joint masks.
#include "anim/skeleton.h"

typedef struct owned_mask {
    goral_joint_mask mask;
    goral_allocator allocator;
    float weights[]; // and after them, a flag for each joint, for goral_joint_mask_set to work in
} owned_mask;

static size_t lanes_of(const goral_skeleton *skeleton) {
    return (size_t)skeleton->block_count * GR_POSE_LANES;
}

static size_t size_for(const goral_skeleton *skeleton) {
    return sizeof(owned_mask) + lanes_of(skeleton) * (sizeof(float) + sizeof(bool));
}

goral_joint_mask *goral_joint_mask_create(const goral_skeleton *skeleton,
                                          const goral_joint_mask_desc *desc, goral_error *error) {
    goral_allocator allocator = desc ? desc->allocator : (goral_allocator){0};
    if (!skeleton) {
        gr_error_set(error, GORAL_ERROR_ARGUMENT, "a joint mask needs a skeleton");
        return NULL;
    }
    owned_mask *owned = gr_allocate(&allocator, size_for(skeleton));
    if (!owned) {
        gr_out_of_memory(error);
        return NULL;
    }
    owned->allocator = allocator;
    owned->mask = (goral_joint_mask){goral_skeleton_retain(skeleton), owned->weights};
    return &owned->mask;
}

void goral_joint_mask_destroy(goral_joint_mask *mask) {
    if (!mask)
        return;
    const goral_skeleton *skeleton = mask->skeleton;
    goral_allocator allocator = ((owned_mask *)mask)->allocator;
    gr_free(&allocator, mask, size_for(skeleton));
    gr_shared_release(skeleton);
}

bool goral_joint_mask_set(goral_joint_mask *mask, int32_t joint, float weight) {
    if (!mask || !gr_skeleton_has(mask->skeleton, joint) || !(weight >= 0 && weight <= 1))
        return false;
    const goral_skeleton *skeleton = mask->skeleton;
    bool *is_beneath = (bool *)(mask->weights + lanes_of(skeleton));
    for (int32_t i = 0; i < skeleton->joint_count; i++) {
        int32_t at = skeleton->order[i], parent = skeleton->parents[at];
        is_beneath[at] = at == joint || (parent >= 0 && is_beneath[parent]);
        if (is_beneath[at])
            mask->weights[at] = weight;
    }
    return true;
}

float goral_joint_mask_get(const goral_joint_mask *mask, int32_t joint) {
    return mask && gr_skeleton_has(mask->skeleton, joint) ? mask->weights[joint] : 0;
}
