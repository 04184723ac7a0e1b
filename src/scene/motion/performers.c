// What walkers, foot IK, IK targets and ragdolls all need of the scene.
#include "math/algebra.h"
#include "scene/animation/component.h"
#include "scene/animation/rigs.h"
#include "scene/motion/motion.h"
#include "scene/parts/figures.h"
#include "scene/physics/store.h"
#include "scene/placement.h"

const goral_humanoid *gr_performer(goral_scene *scene, uint32_t slot, goral_error *error) {
    const gr_actor *actor = gr_actor_animated(scene, slot);
    if (!(actor && actor->matrices) && !gr_model_in(scene, slot)) {
        gr_error_set(error, GORAL_ERROR_NOT_FOUND, "the object has no model");
        return NULL;
    }
    actor = gr_actor_rouse(scene, slot, error);
    return actor ? gr_rig_humanoid(scene, gr_rig_at(scene, actor->rig), error) : NULL;
}

goral_pose *gr_performer_pose(goral_scene *scene, uint32_t slot, goral_error *error) {
    if (!gr_model_in(scene, slot)) {
        gr_error_set(error, GORAL_ERROR_NOT_FOUND,
                     "its character, or else its parent, must have a model");
        return NULL;
    }
    return gr_actor_rouse(scene, slot, error) ? goral_animator_pose(goral_object_animator(
                                                    scene, gr_hierarchy_object(&scene->tree, slot)))
                                              : NULL;
}

bool gr_performer_move(goral_scene *scene, uint32_t slot, goral_transform world) {
    goral_transform local = {world.position, world.rotation,
                             gr_object_transform(scene, slot).scale};
    uint32_t parent = scene->tree.links.items[slot].parent;
    goral_mat4 to_parent;
    if (parent &&
        goral_mat4_invert(gr_transforms_world(&scene->transforms, &scene->tree, parent, 0),
                          &to_parent)) {
        local.position = goral_mat4_transform_point(to_parent, world.position);
        local.rotation =
            q_mul(q_inverse(gr_world_transform(scene, parent).rotation), world.rotation);
    }
    return gr_object_set_transform(scene, slot, local, NULL);
}

bool gr_has_jumped(const goral_scene *scene, uint32_t slot) {
    for (; slot; slot = scene->tree.links.items[slot].parent)
        if (scene->transforms.flags.items[slot] & GR_JUMPED)
            return true;
    return false;
}

bool gr_motion_warn(goral_scene *scene, uint32_t slot, const char *what, goral_error *cause) {
    if (cause->code == GORAL_ERROR_MEMORY)
        return false;
    gr_error_prefix(cause, "its %s does nothing", what);
    gr_scene_warn_of(scene, slot, cause->message);
    return true;
}

bool gr_is_worn(const goral_scene *scene, uint32_t slot) {
    const gr_embodied *own = gr_embodied_in(scene, slot);
    return own && !own->has_mover &&
           goral_body_describe(gr_embodiment_of(scene)->physics, own->body).type !=
               GORAL_BODY_DYNAMIC;
}

uint32_t gr_owner_of(const goral_scene *scene, uint32_t slot) {
    uint32_t at = slot;
    while (at && !(gr_embodied_in(scene, at) && (at == slot || !gr_is_worn(scene, at))))
        at = scene->tree.links.items[at].parent;
    return at;
}

// A ragdoll's bodies are its object's.
static bool is_not_of_self(const goral_touch *touch, void *context) {
    const gr_self *self = context;
    const gr_hierarchy *tree = &self->scene->tree;
    uint32_t slot = gr_hierarchy_slot(tree, gr_object_of_user(touch->user));
    return !slot || !gr_hierarchy_is_within(tree, slot, self->slot) ||
           (slot != self->slot && !gr_is_worn(self->scene, slot));
}

goral_ground gr_ground_for(const gr_self *self, uint64_t categories) {
    const goral_scene *scene = self->scene;
    const gr_embodied *owner = gr_embodied_in(scene, gr_owner_of(scene, self->slot));
    bool has_more =
        gr_ragdoll_in(scene, self->slot) || scene->tree.links.items[self->slot].first_child;
    return (goral_ground){gr_embodiment_of(scene)->physics,
                          {categories, owner ? owner->body : (goral_body){0},
                           .accepts = has_more ? is_not_of_self : NULL, .context = (void *)self}};
}

bool gr_report_footfall(goral_scene *scene, uint32_t slot, int side, goral_foot foot) {
    const goral_physics *physics = gr_embodiment_of(scene)->physics;
    if (!foot.landed || !physics)
        return true;
    goral_event event = {GORAL_EVENT_FOOTFALL,
                         gr_hierarchy_object(&scene->tree, slot),
                         .name = side ? "right" : "left",
                         .other =
                             goral_body_object(scene, goral_collider_body(physics, foot.collider)),
                         .other_collider = foot.collider,
                         .point = foot.position,
                         .normal = foot.normal};
    return gr_array_push(&scene->allocator, &scene->events, event);
}

goral_foot goral_object_foot(const goral_scene *scene, goral_object object, int32_t side) {
    const goral_walker *walker = goral_object_walker(scene, object);
    return walker && (side == 0 || side == 1)
               ? goral_walker_get_state(walker).feet[side]
               : gr_foot_ik_foot(scene, gr_hierarchy_slot(&scene->tree, object), side);
}
