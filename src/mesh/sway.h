// Spheres that hold a model's parts in a pose, and in every blend of it with the pose before.
#ifndef GR_MESH_SWAY_H
#define GR_MESH_SWAY_H

#include "anim/pose.h"
#include "mesh/model.h"

// Bounds on a node's matrix. In any blend, a point at a distance r from the node lies within
// `shift + turn * r` of where it is now.
typedef struct gr_sway {
    float stretch; // no length grows more than this, now
    float turn, shift;
    float unused;
} gr_sway;

// The same of one node within its parent, over both poses.
typedef struct gr_local_sway {
    float stretch, turn, shift;
    float distance;
} gr_local_sway;

// Both write whole blocks of joints.
typedef struct gr_sway_kernels {
    void (*measure_matrices)(gr_sway *sways, const goral_mat4 *matrices, size_t count);
    void (*compare_poses)(gr_local_sway *sways, const gr_pose_block *now,
                          const gr_pose_block *before, size_t block_count);
} gr_sway_kernels;

GR_WIDE_DECLARE(gr_sway_kernels, gr_sway)

typedef struct gr_swaying {
    const goral_model *model;
    const goral_pose *now;      // null at rest
    const goral_pose *before;   // may be null
    const goral_mat4 *matrices; // of `now`
    void *room;                 // of gr_sway_room bytes
} gr_swaying;

size_t gr_sway_room(const goral_model *model);

// Fills the room, for any number of the next call.
void gr_sway_measure(const gr_swaying *swaying);

// In the model's space.
goral_sphere gr_sway_bound(const gr_swaying *swaying, const gr_rest_part *part);

#endif
