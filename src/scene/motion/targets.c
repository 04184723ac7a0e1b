// The IK component: its descriptor, and the joints that it names.
#include "scene/motion/targets.h"

#include "anim/ik/targets.h"
#include "base/numbers.h"
#include "character/body/reach.h"
#include "scene/animation/joints.h"

enum {
    MOST_LIMITS = 4096
};

static const char *const kinds[] = {"limb", "chain", "aim", "look", "body"};

static const goral_field limit_fields[] = {
    {GORAL_FIELD(goral_joint_limit, joint, TEXT)},
    {GORAL_FIELD(goral_joint_limit, stiffness, FLOAT)},
    {GORAL_FIELD(goral_joint_limit, hinge, VEC3)},
    {GORAL_OPTIONAL_FIELD(goral_joint_limit, lower, ANGLE)},
    {GORAL_OPTIONAL_FIELD(goral_joint_limit, upper, ANGLE)},
    {GORAL_OPTIONAL_FIELD(goral_joint_limit, cone, ANGLE)},
};

// The descriptor comes first in what is stored.
static const goral_field fields[] = {
    {GORAL_FIELD(goral_ik_desc, character, OBJECT)},
    {GORAL_FIELD(goral_ik_desc, kind, CHOICE), GR_CHOICES(kinds)},
    {GORAL_FIELD(goral_ik_desc, joint, TEXT)},
    {GORAL_FIELD(goral_ik_desc, root, TEXT)},
    {GORAL_FIELD(goral_ik_desc, limits, LIST),
     GR_ITEMS(limit_fields, goral_joint_limit, goral_ik_desc, limit_count), .keyed = true},
    {GORAL_OPTIONAL_FIELD(goral_ik_desc, weight, FLOAT)},
    {GORAL_FIELD(goral_ik_desc, turns, BOOL)},
    {GORAL_FIELD(goral_ik_desc, pole, OBJECT)},
    {GORAL_FIELD(goral_ik_desc, axis, VEC3)},
    {GORAL_OPTIONAL_FIELD(goral_ik_desc, softness, FLOAT)},
    {GORAL_OPTIONAL_FIELD(goral_ik_desc, limit, ANGLE)},
    {GORAL_OPTIONAL_FIELD(goral_ik_desc, support, FLOAT)},
    {GORAL_OPTIONAL_FIELD(goral_ik_desc, balance, FLOAT)},
};

static const gr_table names = {fields + 2, 3, sizeof(goral_ik_desc)};

static gr_target *target_in(const goral_scene *scene, uint32_t slot) {
    return (gr_target *)gr_plain_find(gr_plain_of(scene, GR_IK_TYPE), slot);
}

static int32_t role_named(const char *name) {
    for (goral_role role = 0; name && goral_role_name(role); role++)
        if (strcmp(goral_role_name(role), name) == 0)
            return (int32_t)role;
    return -1;
}

// ---- Joints

static bool find_ends(goral_scene *scene, gr_target *t, uint32_t character,
                      const goral_skeleton *skeleton, goral_error *error) {
    const goral_ik_desc *d = &t->desc;
    t->role = role_named(d->joint);
    if (d->kind == GORAL_IK_LIMB &&
        (d->root || t->role < 0 || !gr_is_limb_end((goral_role)t->role)))
        t->role = -1;
    else if (d->kind != GORAL_IK_CHAIN && d->kind != GORAL_IK_AIM)
        return true;
    if ((t->joint = gr_joint_find(scene, character, d->joint, error)) < 0)
        return false;
    if (d->root)
        return (t->root = gr_joint_find(scene, character, d->root, error)) >= 0;
    t->root = t->joint;
    for (int i = 0; d->kind != GORAL_IK_AIM && i < 2 && t->root >= 0; i++)
        t->root = skeleton->parents[t->root];
    return t->root >= 0 ||
           gr_fail(error, GORAL_ERROR_ARGUMENT, "\"%s\" has not two joints above it", d->joint);
}

bool gr_target_resolve(goral_scene *scene, gr_target *t, uint32_t character, goral_error *error) {
    const gr_actor *actor = gr_actor_in(scene, character);
    const goral_skeleton *skeleton = gr_animator_pose_now(actor->animator)->skeleton;
    uint32_t rig = actor->rig;
    if (t->skeleton == skeleton && t->rig == rig)
        return true;
    gr_shared_release(t->skeleton);
    t->skeleton = NULL;
    if (!find_ends(scene, t, character, skeleton, error))
        return false;
    for (int32_t i = 0; t->desc.kind == GORAL_IK_CHAIN && i < t->desc.limit_count; i++)
        if ((t->limits[i].joint = gr_joint_find(scene, character, t->desc.limits[i].joint, error)) <
            0)
            return false;
    t->skeleton = goral_skeleton_retain(skeleton);
    t->rig = rig;
    return true;
}

// ---- The component

static goral_ik_limit limit_of(const goral_joint_limit *l) {
    return (goral_ik_limit){role_named(l->joint), l->hinge, l->lower, l->upper, l->cone,
                            l->stiffness};
}

static bool check_limits(const goral_ik_desc *d, goral_error *error) {
    if (!gr_check_array("limits", d->limits, d->limit_count, MOST_LIMITS, error))
        return false;
    if (d->limit_count && d->kind != GORAL_IK_CHAIN && d->kind != GORAL_IK_BODY)
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "only a \"chain\" and the \"body\" have limits");
    for (int32_t i = 0; i < d->limit_count; i++) {
        goral_ik_limit limit = limit_of(&d->limits[i]);
        if (!d->limits[i].joint || (d->kind == GORAL_IK_BODY && limit.joint < 0))
            return gr_fail(error, GORAL_ERROR_ARGUMENT, "limits[%d] needs %s", i,
                           d->kind == GORAL_IK_BODY ? "a role, such as \"spine\"" : "a joint");
        if (!gr_ik_check_limit(&limit, error))
            return false;
    }
    return true;
}

static bool check(const goral_ik_desc *d, goral_error *error) {
    int32_t role = role_named(d->joint);
    if ((unsigned)d->kind > GORAL_IK_BODY)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "kind is no goral_ik_kind");
    if (!d->joint && d->kind != GORAL_IK_LOOK)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "it needs a joint");
    if (d->kind == GORAL_IK_BODY &&
        (role < 0 ||
         !(gr_is_limb_end((goral_role)role) || role == GORAL_ROLE_HEAD || role == GORAL_ROLE_HIPS)))
        return gr_fail(
            error, GORAL_ERROR_ARGUMENT,
            "for the body, joint is leftHand, rightHand, leftFoot, rightFoot, head or hips");
    return gr_ik_check_optional("weight", d->weight, 1, error) &&
           gr_check_numbers("axis", &d->axis, 1, sizeof d->axis, error) &&
           gr_ik_check_optional("softness", d->softness, 0.5f, error) &&
           gr_ik_check_optional("limit", d->limit, GORAL_PI, error) &&
           gr_ik_check_optional("support", d->support, 1, error) &&
           gr_ik_check_optional("balance", d->balance, 1, error) && check_limits(d, error);
}

static size_t limits_size(const gr_target *t) {
    return (size_t)t->desc.limit_count * sizeof *t->limits;
}

static void let_go(goral_scene *scene, const gr_target *t) {
    gr_keeper_drop(&gr_animation_of(scene)->keeper, &scene->allocator, t->given);
    gr_free(&scene->allocator, t->limits, limits_size(t));
    gr_shared_release(t->skeleton);
}

static bool put(goral_scene *scene, gr_type *type, uint32_t slot, const void *description,
                goral_error *error) {
    gr_keeper *keeper = &gr_animation_of(scene)->keeper;
    gr_targets *all = (gr_targets *)type;
    gr_target t = {.desc = ((const gr_target *)description)->desc};
    gr_target old = target_in(scene, slot) ? *target_in(scene, slot) : (gr_target){0};
    if (!check(&t.desc, error) ||
        !gr_keeper_take(keeper, &scene->allocator, &names, &t.desc, &t.given, error))
        return false;
    gr_keeper_read(keeper, t.given, &t.desc);
    t.limits = limits_size(&t) ? gr_allocate(&scene->allocator, limits_size(&t)) : NULL;
    for (int32_t i = 0; t.limits && i < t.desc.limit_count; i++)
        t.limits[i] = limit_of(&t.desc.limits[i]);
    bool has_room = (t.limits || !limits_size(&t)) &&
                    gr_array_reserve(&scene->allocator, &all->order,
                                     (size_t)all->plain.members.slots.count + 1);
    bool is_put = has_room ? gr_plain_put(scene, type, slot, &t, error) : gr_out_of_memory(error);
    let_go(scene, is_put ? &old : &t);
    return is_put;
}

static void remove_target(goral_scene *scene, gr_type *type, uint32_t slot) {
    if (target_in(scene, slot))
        let_go(scene, target_in(scene, slot));
    gr_plain_remove(scene, type, slot);
}

static void free_targets(goral_scene *scene, gr_type *type) {
    gr_array_free(&scene->allocator, &((gr_targets *)type)->order);
    gr_plain_free(scene, type);
}

static void list_held(const gr_type *type, gr_census *census) {
    const gr_plain *all = (const gr_plain *)type;
    for (uint32_t i = 0; i < all->members.slots.count; i++)
        gr_census_add(census, ((const gr_target *)gr_plain_at(all, i))->skeleton);
}

const gr_type gr_ik_type = {
    .name = "ik",
    .size = sizeof(gr_target),
    .defaults = &(const gr_target){.given = 0},
    .fields = fields,
    .field_count = GR_COUNT_OF(fields),
    .calls = &(const gr_type_calls){put, gr_plain_describe, remove_target, .free = free_targets,
                                    .list_held = list_held},
    .storage_size = sizeof(gr_targets),
};

bool goral_ik_add(goral_scene *scene, goral_object object, const goral_ik_desc *desc) {
    return gr_engine_add(scene, object, GR_IK_TYPE,
                         &(gr_target){.desc = desc ? *desc : (goral_ik_desc){.joint = NULL}});
}

void goral_ik_remove(goral_scene *scene, goral_object object) {
    gr_engine_remove(scene, object, GR_IK_TYPE);
}

bool goral_ik_set_weight(goral_scene *scene, goral_object object, float weight) {
    const gr_plain *all = gr_plain_of(scene, GR_IK_TYPE);
    uint32_t index = gr_engine_member(scene, object, &all->type, &all->members);
    if (index == GR_ABSENT)
        return false;
    if (!gr_check_between("weight", weight, 0, 1, &scene->error))
        return gr_scene_report_in(scene, object.index);
    ((gr_target *)gr_plain_at(all, index))->desc.weight = (goral_optional_float)GORAL_SET(weight);
    return true;
}

goral_ik_result goral_object_ik_result(const goral_scene *scene, goral_object object) {
    const gr_target *t = target_in(scene, gr_hierarchy_slot(&scene->tree, object));
    return t && t->is_solved ? t->result : (goral_ik_result){0};
}

bool gr_ik_line(const goral_scene *scene, uint32_t slot, goral_vec3 ends[2]) {
    const gr_target *t = target_in(scene, slot);
    ends[0] = t->reached;
    ends[1] = goral_object_world_position(scene, gr_hierarchy_object(&scene->tree, slot));
    return t->is_solved;
}
