// Checks a skeleton's joints, orders them, and makes its rest pose.
#include "anim/skeleton.h"

#include "base/numbers.h"
#include "base/roster.h"

#include <string.h>

static void empty(void *block) {
    gr_arena_free(&((goral_skeleton *)block)->arena);
}

static bool check_joint(const goral_joint *joint, int32_t count, int32_t weights_before,
                        goral_error *error) {
    if (joint->parent.set && (joint->parent.value < 0 || joint->parent.value >= count))
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "parent is %d, but there are %d to choose from",
                       joint->parent.value, count);
    if (joint->weight_count < 0)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "weight_count is %d", joint->weight_count);
    if (joint->weight_count > GR_SKELETON_MOST_WEIGHTS - weights_before)
        return gr_fail(error, GORAL_ERROR_LIMIT, "the skeleton is past the limit of %d weights",
                       GR_SKELETON_MOST_WEIGHTS);
    size_t weights = joint->weights ? (size_t)joint->weight_count : 0;
    return gr_check_numbers("position", &joint->position, 1, sizeof(goral_vec3), error) &&
           gr_check_numbers("rotation", &joint->rotation, 1, sizeof(goral_quat), error) &&
           gr_check_numbers("scale", &joint->scale.value, joint->scale.set, sizeof(goral_vec3),
                            error) &&
           gr_check_numbers("weights", joint->weights, weights, sizeof(float), error);
}

static bool copy_joints(goral_skeleton *skeleton, const goral_joint *given, const char *list,
                        goral_error *error) {
    size_t count = (size_t)skeleton->joint_count;
    goral_joint *joints = gr_arena_new(&skeleton->arena, goral_joint, count);
    int32_t *parents = gr_arena_new(&skeleton->arena, int32_t, count);
    int32_t *first_weight = gr_arena_new(&skeleton->arena, int32_t, count);
    if (!joints || !parents || !first_weight)
        return gr_out_of_memory(error);
    for (size_t i = 0; i < count; i++) {
        goral_joint joint = given[i];
        if (!check_joint(&joint, skeleton->joint_count, skeleton->weight_count, error)) {
            gr_error_prefix(error, "%s[%zu]", list, i);
            return false;
        }
        joint.name = joint.name && *joint.name
                         ? gr_arena_text(&skeleton->arena, joint.name, strlen(joint.name))
                         : "";
        if (!joint.name)
            return gr_out_of_memory(error);
        joint.rotation = goral_quat_normalize(joint.rotation);
        if (!joint.scale.set)
            joint.scale = (goral_optional_vec3){true, {1, 1, 1}};
        joints[i] = joint;
        parents[i] = joint.parent.set ? joint.parent.value : -1;
        first_weight[i] = skeleton->weight_count;
        skeleton->weight_count += joint.weight_count;
    }
    skeleton->joints = joints;
    skeleton->parents = parents;
    skeleton->first_weight = first_weight;
    return true;
}

// Each joint's count of ancestors, plus one. It climbs to a joint whose depth is known, marking the
// way with -1, and then climbs again to fill that way in.
static bool find_depths(const goral_skeleton *skeleton, int32_t *depths, const char *list,
                        goral_error *error) {
    for (int32_t start = 0; start < skeleton->joint_count; start++) {
        int32_t top = start, steps = 0;
        for (; top >= 0 && !depths[top]; top = skeleton->parents[top], steps++)
            depths[top] = -1;
        int32_t known = top < 0 ? 0 : depths[top];
        if (known < 0)
            return gr_fail(error, GORAL_ERROR_ARGUMENT, "%s[%d]: it is its own ancestor", list,
                           top);
        for (int32_t at = start; steps; at = skeleton->parents[at])
            depths[at] = known + steps--;
    }
    return true;
}

// A counting sort by depth. Neighbours in that order seldom wait for each other's matrices.
static bool order_joints(goral_skeleton *skeleton, gr_arena *scratch, const char *list,
                         goral_error *error) {
    int32_t count = skeleton->joint_count;
    int32_t *order = gr_arena_new(&skeleton->arena, int32_t, (size_t)count);
    int32_t *depths = gr_arena_new(scratch, int32_t, (size_t)count);
    int32_t *ends = gr_arena_new(scratch, int32_t, (size_t)count + 1); // by depth
    if (!order || !depths || !ends)
        return gr_out_of_memory(error);
    if (!find_depths(skeleton, depths, list, error))
        return false;
    for (int32_t i = 0; i < count; i++)
        ends[depths[i]]++;
    for (int32_t depth = 1; depth <= count; depth++)
        ends[depth] += ends[depth - 1];
    for (int32_t i = count; i-- > 0;)
        order[--ends[depths[i]]] = i;
    skeleton->order = order;
    return true;
}

// The joints' weights come to lie in it.
static bool make_rest_pose(goral_skeleton *skeleton, goral_error *error) {
    void *memory = gr_arena_allocate(&skeleton->arena, 1, gr_pose_size(skeleton));
    if (!memory)
        return gr_out_of_memory(error);
    goral_pose *rest = gr_pose_place(memory, skeleton);
    for (int32_t i = 0; i < skeleton->joint_count; i++) {
        goral_joint *joint = (goral_joint *)&skeleton->joints[i];
        gr_pose_put(rest, i,
                    (goral_transform){joint->position, joint->rotation, joint->scale.value});
        float *weights = rest->weights + skeleton->first_weight[i];
        if (joint->weights)
            memcpy(weights, joint->weights, (size_t)joint->weight_count * sizeof *weights);
        joint->weights = weights;
    }
    for (int32_t i = skeleton->joint_count; i % GR_POSE_LANES; i++)
        gr_pose_put(rest, i, goral_transform_identity());
    skeleton->rest = rest;
    return true;
}

goral_skeleton *gr_skeleton_create(const goral_skeleton_desc *desc, const char *list,
                                   goral_error *error) {
    goral_skeleton_desc d = desc ? *desc : (goral_skeleton_desc){0};
    if (!gr_check_array(list, d.joints, d.joint_count, GR_SKELETON_MOST_JOINTS, error))
        return NULL;
    goral_skeleton *skeleton = gr_shared_create(&d.allocator, sizeof *skeleton, empty);
    if (!skeleton) {
        gr_out_of_memory(error);
        return NULL;
    }
    skeleton->arena.allocator = d.allocator;
    skeleton->simd = gr_simd_choose();
    skeleton->joint_count = d.joint_count;
    skeleton->block_count = (d.joint_count + GR_POSE_LANES - 1) / GR_POSE_LANES;
    gr_arena scratch = {.allocator = d.allocator};
    bool is_made = copy_joints(skeleton, d.joints, list, error) &&
                   order_joints(skeleton, &scratch, list, error) && make_rest_pose(skeleton, error);
    gr_arena_free(&scratch);
    if (is_made)
        return skeleton;
    gr_shared_release(skeleton);
    return NULL;
}

goral_skeleton *goral_skeleton_create(const goral_skeleton_desc *desc, goral_error *error) {
    return gr_skeleton_create(desc, "joints", error);
}

goral_skeleton *goral_skeleton_retain(const goral_skeleton *skeleton) {
    return gr_shared_retain(skeleton);
}

void goral_skeleton_release(goral_skeleton *skeleton) {
    gr_shared_release(skeleton);
}

int32_t goral_skeleton_joint_count(const goral_skeleton *skeleton) {
    return skeleton ? skeleton->joint_count : 0;
}

const goral_joint *goral_skeleton_joint(const goral_skeleton *skeleton, int32_t joint) {
    return skeleton && gr_skeleton_has(skeleton, joint) ? &skeleton->joints[joint] : NULL;
}

// A file often names a mesh as it does a bone, and the bone is the one with children.
static int32_t first_parent_named(const goral_skeleton *skeleton, const char *name) {
    int32_t first = -1;
    for (int32_t i = 0; i < skeleton->joint_count; i++) {
        int32_t parent = skeleton->parents[i];
        if (parent >= 0 && (first < 0 || parent < first) &&
            strcmp(skeleton->joints[parent].name, name) == 0)
            first = parent;
    }
    return first;
}

int32_t goral_skeleton_find_joint(const goral_skeleton *skeleton, const char *name,
                                  goral_error *error) {
    if (!skeleton) {
        gr_error_set(error, GORAL_ERROR_ARGUMENT, "the skeleton is null");
        return -1;
    }
    gr_roster names = GR_ROSTER(skeleton->joints, name, skeleton->joint_count);
    int32_t found = name ? first_parent_named(skeleton, name) : -1;
    if (found < 0)
        found = gr_roster_find(names, name);
    if (found < 0)
        gr_roster_refuse(names, name, "joint", "the skeleton", error);
    return found;
}
