// The attachment component. It sets only the object's own transform, so attachments may be nested
// and moved in any order, and are drawn between steps as any other child is.
#include "scene/animation/attachment.h"

#include "scene/animation/joints.h"
#include "scene/animation/poses.h"
#include "scene/parts/figures.h"
#include "scene/placement.h"

typedef struct attachment {
    uint32_t given; // in the keeper
    int32_t joint;  // -1 while the parent has no such joint
    goral_transform offset;
} attachment;

typedef struct attachments {
    gr_type type;
    gr_members members;
    GR_ARRAY(attachment) items; // by dense index; its count is not used
    bool any_adrift;            // one has been left with no model to follow since the latest step
} attachments;

static const goral_field fields[] = {
    {GORAL_FIELD(goral_attachment_desc, joint, TEXT)},
    {GORAL_FIELD(goral_attachment_desc, position, VEC3)},
    {GORAL_FIELD(goral_attachment_desc, rotation, ROTATION)},
    {GORAL_OPTIONAL_FIELD(goral_attachment_desc, scale, VEC3)},
};

static const gr_table table = {fields, GR_COUNT_OF(fields), sizeof(goral_attachment_desc)};

static attachments *attachments_of(const goral_scene *scene) {
    return (attachments *)scene->types.items[GR_ATTACHMENT_TYPE];
}

static attachment *attachment_in(const goral_scene *scene, uint32_t slot) {
    const attachments *all = attachments_of(scene);
    uint32_t index = gr_members_find(&all->members, slot);
    return index == GR_ABSENT ? NULL : &all->items.items[index];
}

static goral_attachment_desc desc_of(const goral_scene *scene, const attachment *own) {
    goral_attachment_desc desc = {0};
    gr_keeper_read(&gr_animation_of(scene)->keeper, own->given, &desc);
    return desc;
}

static uint32_t parent_of(const goral_scene *scene, uint32_t slot) {
    return scene->tree.links.items[slot].parent;
}

bool gr_is_attached(const goral_scene *scene, uint32_t slot) {
    const attachment *own = attachment_in(scene, slot);
    return own && own->joint >= 0;
}

// ---- Following

bool gr_attachment_place(const goral_scene *scene, uint32_t slot, const goral_pose *pose,
                         goral_mat4 *place) {
    const attachment *own = attachment_in(scene, slot);
    if (!own || own->joint < 0)
        return false;
    *place = goral_mat4_mul(goral_pose_joint_matrix(pose, own->joint),
                            goral_mat4_from_transform(own->offset));
    return true;
}

static bool place(goral_scene *scene, uint32_t slot, const attachment *own, goral_error *error) {
    if (own->joint < 0)
        return true;
    goral_mat4 local = goral_mat4_mul(gr_joint_matrix(scene, parent_of(scene, slot), own->joint),
                                      goral_mat4_from_transform(own->offset));
    return gr_object_set_transform(scene, slot, goral_mat4_to_transform(local), error);
}

// Zero if no object has an attachment, so that no children are looked through.
static uint32_t first_child(const goral_scene *scene, uint32_t parent) {
    return attachments_of(scene)->members.slots.count ? scene->tree.links.items[parent].first_child
                                                      : 0;
}

void gr_attachments_follow(goral_scene *scene, uint32_t parent, bool jumps) {
    for (uint32_t child = first_child(scene, parent); child;
         child = scene->tree.links.items[child].next) {
        if (!gr_is_attached(scene, child))
            continue;
        if (!place(scene, child, attachment_in(scene, child), &scene->error))
            gr_scene_log_error_in(scene, child);
        else if (jumps)
            gr_transforms_flag(&scene->transforms, child, GR_JUMPED);
    }
}

// While the pose is still drawn on its way from that of the step before, so are they.
void gr_attachments_catch_up(goral_scene *scene, uint32_t parent) {
    if (!gr_actor_catch_up(scene, parent))
        return;
    bool in_step = scene->transforms.in_step;
    scene->transforms.in_step |= gr_actor_in(scene, parent)->glides;
    gr_attachments_follow(scene, parent, false);
    scene->transforms.in_step = in_step;
}

void gr_attachments_catch_up_above(const goral_scene *scene, uint32_t slot) {
    for (; slot && attachments_of(scene)->members.slots.count; slot = parent_of(scene, slot))
        if (gr_is_attached(scene, slot))
            gr_attachments_catch_up((goral_scene *)scene, parent_of(scene, slot));
}

// One whose parent has no model waits for it.
static bool find_joint(goral_scene *scene, uint32_t slot, const char *name, int32_t *joint,
                       goral_error *error) {
    uint32_t parent = parent_of(scene, slot);
    bool waits = !gr_model_in(scene, parent);
    attachments_of(scene)->any_adrift |= waits;
    *joint = waits ? -1 : gr_joint_find(scene, parent, name, error);
    return waits || *joint >= 0;
}

void gr_attachment_renew(goral_scene *scene, uint32_t slot) {
    attachment *own = attachment_in(scene, slot);
    if (!own)
        return;
    goral_error cause;
    gr_actor_catch_up(scene, parent_of(scene, slot));
    if (find_joint(scene, slot, desc_of(scene, own).joint, &own->joint, &cause) &&
        place(scene, slot, own, &cause))
        return;
    gr_error_prefix(&cause, "an attachment has lost its joint");
    gr_scene_warn(scene, cause.message);
}

void gr_attachments_renew(goral_scene *scene, uint32_t parent) {
    for (uint32_t child = first_child(scene, parent); child;
         child = scene->tree.links.items[child].next)
        gr_attachment_renew(scene, child);
}

// ---- The component

static bool put(goral_scene *scene, gr_type *type, uint32_t slot, const void *description,
                goral_error *error) {
    const goral_allocator *allocator = &scene->allocator;
    gr_keeper *keeper = &gr_animation_of(scene)->keeper;
    attachments *all = (attachments *)type;
    const goral_attachment_desc *desc = description;
    attachment made = {.offset =
                           gr_transform_from_desc(desc->position, desc->rotation, desc->scale)};
    if (!desc->joint)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "an attachment needs a joint");
    if (!gr_transform_check(&made.offset, error) ||
        !find_joint(scene, slot, desc->joint, &made.joint, error))
        return false;
    size_t count = (size_t)all->members.slots.count + 1;
    if (!gr_array_reserve(allocator, &all->items, count) ||
        !gr_array_reserve(allocator, &all->members.slots, count) ||
        !gr_array_reserve(allocator, &all->members.places, (size_t)slot + 1))
        return gr_out_of_memory(error);
    gr_attachments_catch_up(scene, parent_of(scene, slot));
    if (!gr_keeper_take(keeper, allocator, &table, desc, &made.given, error) ||
        !place(scene, slot, &made, error)) {
        gr_keeper_drop(keeper, allocator, made.given);
        return false;
    }
    if (attachment_in(scene, slot))
        gr_keeper_drop(keeper, allocator, attachment_in(scene, slot)->given);
    else
        gr_members_add(&all->members, allocator, slot);
    *attachment_in(scene, slot) = made;
    return true;
}

static const void *describe(const goral_scene *scene, const gr_type *type, uint32_t slot,
                            gr_description *room) {
    (void)type;
    const attachment *own = attachment_in(scene, slot);
    if (!own)
        return NULL;
    goral_attachment_desc desc = desc_of(scene, own);
    return memcpy(room, &desc, sizeof desc);
}

static void remove_attachment(goral_scene *scene, gr_type *type, uint32_t slot) {
    attachments *all = (attachments *)type;
    attachment *own = attachment_in(scene, slot);
    if (!own)
        return;
    gr_keeper_drop(&gr_animation_of(scene)->keeper, &scene->allocator, own->given);
    *own = all->items.items[gr_members_remove(&all->members, gr_members_find(&all->members, slot))];
}

static void free_attachments(goral_scene *scene, gr_type *type) {
    attachments *all = (attachments *)type;
    gr_members_free(&all->members, &scene->allocator);
    gr_array_free(&scene->allocator, &all->items);
}

static void begin_step(goral_scene *scene, gr_type *type) {
    attachments *all = (attachments *)type;
    for (uint32_t i = 0; all->any_adrift && i < all->members.slots.count; i++)
        if (!gr_model_in(scene, parent_of(scene, all->members.slots.items[i])))
            gr_scene_warn_of(scene, all->members.slots.items[i],
                             "its attachment does nothing, since its parent has no model");
    all->any_adrift = false;
}

const gr_type gr_attachment_type = {
    .name = "attachment",
    .size = sizeof(goral_attachment_desc),
    .defaults = &(const goral_attachment_desc){0},
    .fields = fields,
    .field_count = GR_COUNT_OF(fields),
    .calls = &(const gr_type_calls){put, describe, remove_attachment, free_attachments,
                                    .begin_step = begin_step},
    .storage_size = sizeof(attachments),
};

bool goral_attachment_add(goral_scene *scene, goral_object object,
                          const goral_attachment_desc *desc) {
    return gr_engine_add(scene, object, GR_ATTACHMENT_TYPE, desc);
}

void goral_attachment_remove(goral_scene *scene, goral_object object) {
    gr_attachments_catch_up_above(scene, gr_hierarchy_slot(&scene->tree, object));
    gr_engine_remove(scene, object, GR_ATTACHMENT_TYPE);
}
