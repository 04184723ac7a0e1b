// A pose with the velocities of its joints and weights.
#include "anim/animator/snapshot.h"

#include "anim/pose.h"

#include <stdalign.h>

struct goral_pose_snapshot {
    alignas(max_align_t) goral_allocator allocator;
    goral_pose *pose;
    goral_pose *rates; // for each second; a rotation's x, y and z are its angular velocity
};

static size_t size_for(const goral_skeleton *skeleton) {
    return sizeof(goral_pose_snapshot) + 2 * gr_pose_size(skeleton);
}

goral_pose_snapshot *goral_pose_snapshot_create(const goral_skeleton *skeleton,
                                                const goral_pose_snapshot_desc *desc,
                                                goral_error *error) {
    goral_allocator allocator = desc ? desc->allocator : (goral_allocator){0};
    if (!skeleton) {
        gr_error_set(error, GORAL_ERROR_ARGUMENT, "a snapshot needs a skeleton");
        return NULL;
    }
    goral_pose_snapshot *snapshot = gr_allocate(&allocator, size_for(skeleton));
    if (!snapshot) {
        gr_out_of_memory(error);
        return NULL;
    }
    snapshot->allocator = allocator;
    snapshot->pose = gr_pose_place(snapshot + 1, goral_skeleton_retain(skeleton));
    snapshot->rates = gr_pose_place((char *)(snapshot + 1) + gr_pose_size(skeleton), skeleton);
    goral_pose_snapshot_take(snapshot, snapshot->pose, NULL, 0);
    return snapshot;
}

void goral_pose_snapshot_destroy(goral_pose_snapshot *snapshot) {
    if (!snapshot)
        return;
    goral_allocator allocator = snapshot->allocator;
    const goral_skeleton *skeleton = snapshot->pose->skeleton;
    gr_free(&allocator, snapshot, size_for(skeleton));
    goral_skeleton_release((goral_skeleton *)skeleton);
}

static goral_transform rates_between(goral_transform from, goral_transform to, float frequency) {
    goral_quat turn = goral_quat_mul(to.rotation, goral_quat_conjugate(from.rotation));
    float sine = goral_vec3_length((goral_vec3){turn.x, turn.y, turn.z});
    float factor = sine > 0 ? 2 * goral_atan2(sine, fabsf(turn.w)) / sine * frequency : 0;
    factor = turn.w < 0 ? -factor : factor;
    return (goral_transform){
        goral_vec3_scale(goral_vec3_sub(to.position, from.position), frequency),
        {turn.x * factor, turn.y * factor, turn.z * factor, 0},
        goral_vec3_scale(goral_vec3_sub(to.scale, from.scale), frequency),
    };
}

bool goral_pose_snapshot_take(goral_pose_snapshot *snapshot, const goral_pose *pose,
                              const goral_pose *earlier, float seconds) {
    if (!snapshot || !pose || pose->skeleton != snapshot->pose->skeleton)
        return false;
    if (earlier && (earlier->skeleton != pose->skeleton || !(seconds >= FLT_MIN) || isinf(seconds)))
        return false;
    const goral_pose *from = earlier ? earlier : pose;
    float frequency = earlier ? 1 / seconds : 0;
    for (int32_t i = 0; i < pose->skeleton->joint_count; i++)
        gr_pose_put(snapshot->rates, i,
                    rates_between(gr_pose_get(from, i), gr_pose_get(pose, i), frequency));
    for (int32_t i = 0; i < pose->skeleton->weight_count; i++)
        snapshot->rates->weights[i] = (pose->weights[i] - from->weights[i]) * frequency;
    return goral_pose_copy(snapshot->pose, pose);
}

const goral_pose *goral_pose_snapshot_pose(const goral_pose_snapshot *snapshot) {
    return snapshot ? snapshot->pose : NULL;
}

goral_joint_velocity goral_pose_snapshot_velocity(const goral_pose_snapshot *snapshot,
                                                  int32_t joint) {
    if (!snapshot || joint < 0 || joint >= snapshot->pose->skeleton->joint_count)
        return (goral_joint_velocity){0};
    goral_transform rate = gr_pose_get(snapshot->rates, joint);
    return (goral_joint_velocity){rate.position,
                                  {rate.rotation.x, rate.rotation.y, rate.rotation.z}};
}

void gr_snapshot_ahead(const goral_pose_snapshot *snapshot, float seconds, goral_pose *pose) {
    goral_pose_copy(pose, snapshot->pose);
    for (int32_t i = 0; seconds > 0 && i < pose->skeleton->joint_count; i++) {
        goral_transform joint = gr_pose_get(pose, i), rate = gr_pose_get(snapshot->rates, i);
        goral_vec3 spin = goral_pose_snapshot_velocity(snapshot, i).angular;
        joint.position = goral_vec3_add(joint.position, goral_vec3_scale(rate.position, seconds));
        joint.scale = goral_vec3_add(joint.scale, goral_vec3_scale(rate.scale, seconds));
        joint.rotation = goral_quat_mul(
            goral_quat_from_axis_angle(spin, goral_vec3_length(spin) * seconds), joint.rotation);
        gr_pose_put(pose, i, joint);
    }
    for (int32_t i = 0; i < pose->skeleton->weight_count; i++)
        pose->weights[i] += snapshot->rates->weights[i] * seconds;
}
