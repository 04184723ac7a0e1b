// A pose's memory, and its joints and weights one at a time.
#include "anim/skeleton.h"
#include "base/numbers.h"

#include <math.h>
#include <stdalign.h>
#include <string.h>

enum {
    ROW_BYTES = GR_POSE_LANES * sizeof(float), // rows are aligned, so none straddles a cache line
};

// What goral_pose_create puts before the pose.
typedef struct owner {
    alignas(max_align_t) goral_allocator allocator;
} owner;

static size_t bytes_of_numbers(const goral_skeleton *skeleton) {
    return gr_pose_row_count(skeleton) * ROW_BYTES;
}

size_t gr_pose_size(const goral_skeleton *skeleton) {
    size_t size = sizeof(goral_pose) + ROW_BYTES + bytes_of_numbers(skeleton);
    return (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
}

goral_pose *gr_pose_place(void *memory, const goral_skeleton *skeleton) {
    goral_pose *pose = memory;
    char *after = (char *)(pose + 1);
    pose->skeleton = skeleton;
    pose->blocks = (void *)(after + -(uintptr_t)after % ROW_BYTES);
    pose->weights = (void *)(pose->blocks + skeleton->block_count);
    goral_pose_reset(pose);
    return pose;
}

goral_pose *goral_pose_create(const goral_skeleton *skeleton, const goral_pose_desc *desc,
                              goral_error *error) {
    goral_allocator allocator = desc ? desc->allocator : (goral_allocator){0};
    if (!skeleton) {
        gr_error_set(error, GORAL_ERROR_ARGUMENT, "a pose needs a skeleton");
        return NULL;
    }
    owner *head = gr_allocate(&allocator, sizeof *head + gr_pose_size(skeleton));
    if (!head) {
        gr_out_of_memory(error);
        return NULL;
    }
    head->allocator = allocator;
    return gr_pose_place(head + 1, goral_skeleton_retain(skeleton));
}

void goral_pose_destroy(goral_pose *pose) {
    if (!pose)
        return;
    const goral_skeleton *skeleton = pose->skeleton;
    owner *head = (owner *)(void *)pose - 1;
    goral_allocator allocator = head->allocator;
    gr_free(&allocator, head, sizeof *head + gr_pose_size(skeleton));
    gr_shared_release(skeleton);
}

const goral_skeleton *goral_pose_skeleton(const goral_pose *pose) {
    return pose ? pose->skeleton : NULL;
}

void goral_pose_reset(goral_pose *pose) {
    if (pose)
        goral_pose_copy(pose, pose->skeleton->rest);
}

bool goral_pose_copy(goral_pose *pose, const goral_pose *from) {
    if (!pose || !from || pose->skeleton != from->skeleton)
        return false;
    if (pose != from)
        memcpy(pose->blocks, from->blocks, bytes_of_numbers(pose->skeleton));
    return true;
}

goral_transform goral_pose_joint(const goral_pose *pose, int32_t joint) {
    return pose && gr_skeleton_has(pose->skeleton, joint) ? gr_pose_get(pose, joint)
                                                          : goral_transform_identity();
}

bool goral_pose_set_joint(goral_pose *pose, int32_t joint, goral_transform transform) {
    if (!pose || !gr_skeleton_has(pose->skeleton, joint) ||
        !gr_check_numbers("transform", &transform, 1, sizeof transform, NULL))
        return false;
    // What was read from a pose goes back with the same bits.
    if (fabsf(goral_quat_dot(transform.rotation, transform.rotation) - 1) > 8 * FLT_EPSILON)
        transform.rotation = goral_quat_normalize(transform.rotation);
    gr_pose_put(pose, joint, transform);
    return true;
}

static float *weight_at(const goral_pose *pose, int32_t joint, int32_t morph) {
    bool is_there = pose && gr_skeleton_has(pose->skeleton, joint) && morph >= 0 &&
                    morph < pose->skeleton->joints[joint].weight_count;
    return is_there ? pose->weights + pose->skeleton->first_weight[joint] + morph : NULL;
}

float goral_pose_weight(const goral_pose *pose, int32_t joint, int32_t morph) {
    const float *kept = weight_at(pose, joint, morph);
    return kept ? *kept : 0;
}

bool goral_pose_set_weight(goral_pose *pose, int32_t joint, int32_t morph, float weight) {
    float *kept = weight_at(pose, joint, morph);
    if (!kept || !gr_check_numbers("weight", &weight, 1, sizeof weight, NULL))
        return false;
    *kept = weight;
    return true;
}
