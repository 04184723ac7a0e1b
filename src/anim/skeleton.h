// Making a skeleton for a list that goes by another name.
#ifndef GR_ANIM_SKELETON_H
#define GR_ANIM_SKELETON_H

#include "anim/pose.h"

enum {
    GR_SKELETON_MOST_JOINTS = 1 << 20,
    GR_SKELETON_MOST_WEIGHTS = 1 << 24, // of all its joints
};

// As goral_skeleton_create. Its errors call the joints `list`.
goral_skeleton *gr_skeleton_create(const goral_skeleton_desc *desc, const char *list,
                                   goral_error *error);

static inline bool gr_skeleton_has(const goral_skeleton *skeleton, int32_t joint) {
    return joint >= 0 && joint < skeleton->joint_count;
}

#endif
