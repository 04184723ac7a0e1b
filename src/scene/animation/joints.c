// Finding the joints of an object's model, and where they are.
#include "scene/animation/joints.h"

#include "scene/animation/actors.h"
#include "scene/animation/poses.h"
#include "scene/animation/rigs.h"
#include "scene/parts/figures.h"

static const char *alias_of(const goral_scene *scene, uint32_t slot, const char *name) {
    const gr_actor *actor = gr_actor_in(scene, slot);
    goral_graph_desc graph =
        gr_given_animator(scene, actor ? actor->given[GR_GIVEN_SETUP] : 0).graph;
    for (int32_t i = 0; i < graph.alias_count; i++)
        if (graph.aliases[i].name && strcmp(graph.aliases[i].name, name) == 0)
            return graph.aliases[i].joint;
    return NULL;
}

// `error` comes in as the failure to find it by name.
static int32_t find_role(goral_scene *scene, uint32_t slot, goral_role role, goral_error *error) {
    goral_error cause = {.code = GORAL_ERROR_MEMORY};
    gr_rig *rig = gr_actor_rig(scene, slot);
    const goral_humanoid *humanoid = rig ? gr_rig_humanoid(scene, rig, &cause) : NULL;
    if (!humanoid && cause.code == GORAL_ERROR_MEMORY)
        gr_out_of_memory(error);
    else
        gr_error_prefix(error, "%s", humanoid ? "no joint has that role" : cause.message);
    return humanoid ? goral_humanoid_joint(humanoid, role) : -1;
}

int32_t gr_joint_find(goral_scene *scene, uint32_t slot, const char *name, goral_error *error) {
    const goral_model *model = gr_model_in(scene, slot);
    if (!model) {
        gr_error_set(error, GORAL_ERROR_NOT_FOUND, "the object has no model");
        return -1;
    }
    goral_error cause;
    int32_t joint = goral_skeleton_find_joint(goral_model_skeleton(model), name, &cause);
    const char *alias = joint < 0 && name ? alias_of(scene, slot, name) : NULL;
    if (alias) {
        name = alias;
        joint = goral_skeleton_find_joint(goral_model_skeleton(model), name, &cause);
    }
    for (goral_role role = 0; joint < 0 && name && goral_role_name(role); role++)
        if (strcmp(goral_role_name(role), name) == 0)
            joint = find_role(scene, slot, role, &cause);
    if (joint < 0)
        *error = cause;
    return joint;
}

int32_t goral_object_find_joint(goral_scene *scene, goral_object object, const char *name) {
    uint32_t slot = gr_scene_slot(scene, object);
    int32_t joint = slot ? gr_joint_find(scene, slot, name, &scene->error) : -1;
    if (slot && joint < 0)
        gr_scene_log_error_in(scene, slot);
    return joint;
}

goral_mat4 goral_object_joint_matrix(const goral_scene *scene, goral_object object, int32_t joint) {
    uint32_t slot = gr_hierarchy_slot(&scene->tree, object);
    gr_actor *actor = gr_actor_in(scene, slot);
    goral_mat4 world = goral_object_world_matrix(scene, object);
    if (!actor || !actor->matrices || !gr_actor_is_behind(scene, slot, actor))
        return goral_mat4_mul(world, gr_joint_matrix(scene, slot, joint));
    // Not from the matrices, which a `pose` call would have to make afresh after each write.
    gr_actor_make_pose(actor, gr_animation_of(scene)->scratch);
    return goral_mat4_mul(world,
                          goral_pose_joint_matrix(gr_animator_pose_now(actor->animator), joint));
}
