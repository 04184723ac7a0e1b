// The constraint component. It waits as a descriptor until both objects have bodies, and is then
// in the physics alone.
#include "physics/constraints.h"
#include "scene/physics/step.h"
#include "scene/plain.h"

// A file gives angles in degrees, so they have keys of their own.
typedef struct tie {
    goral_object other;
    goral_constraint_desc desc;
    goral_optional_float lower_angle, upper_angle;
    float target_angle, turn_speed;
    goral_constraint made;
} tie;

static bool turns(const tie *l) {
    return l->desc.kind == GORAL_CONSTRAINT_BALL || l->desc.kind == GORAL_CONSTRAINT_HINGE;
}

// Either way: from a descriptor's own members to the keys for angles, or back.
static tie with_angles_swapped(tie l) {
    if (turns(&l)) {
        GR_SWAP(l.desc.lower, l.lower_angle);
        GR_SWAP(l.desc.upper, l.upper_angle);
        GR_SWAP(l.desc.drive.target, l.target_angle);
        GR_SWAP(l.desc.drive.speed, l.turn_speed);
    }
    return l;
}

static tie *tie_in(const goral_scene *scene, uint32_t slot) {
    return (tie *)gr_plain_find(gr_plain_of(scene, GR_CONSTRAINT_TYPE), slot);
}

// One that has broken, or whose other object has gone, is as good as removed.
static bool has_ended(const goral_scene *scene, const tie *l) {
    return l->made.index ? !goral_constraint_exists(gr_embodiment_of(scene)->physics, l->made)
                         : l->other.index && !goral_object_exists(scene, l->other);
}

static void remove_tie(goral_scene *scene, gr_type *type, uint32_t slot) {
    const tie *l = tie_in(scene, slot);
    if (l && l->made.index)
        goral_constraint_destroy(gr_embodiment_of(scene)->physics, l->made);
    gr_plain_remove(scene, type, slot);
}

static bool put(goral_scene *scene, gr_type *type, uint32_t slot, const void *desc,
                goral_error *error) {
    tie l = with_angles_swapped(*(const tie *)desc);
    goral_constraint_desc checked = l.desc;
    if (l.lower_angle.set || l.upper_angle.set || l.target_angle != 0 || l.turn_speed != 0)
        return gr_fail(
            error, GORAL_ERROR_ARGUMENT,
            "a ball or a hinge has lower_angle, upper_angle, target_angle and turn_speed; "
            "the other kinds have lower, upper, target and speed");
    if (gr_hierarchy_slot(&scene->tree, l.other) == slot)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "an object cannot be joined to itself");
    if (!gr_constraint_check(&checked, error))
        return false;
    l.made = (goral_constraint){0};
    gr_embodiment_of(scene)->has_loose_ties = true;
    const tie *old = tie_in(scene, slot);
    if (old && old->made.index)
        goral_constraint_destroy(gr_embodiment_of(scene)->physics, old->made);
    return gr_plain_put(scene, type, slot, &l, error);
}

static const void *describe(const goral_scene *scene, const gr_type *type, uint32_t slot,
                            gr_description *room) {
    (void)type;
    const tie *kept = tie_in(scene, slot);
    if (!kept || has_ended(scene, kept))
        return NULL;
    tie l = *kept;
    if (l.made.index)
        l.desc = goral_constraint_describe(gr_embodiment_of(scene)->physics, l.made);
    l = with_angles_swapped(l);
    return memcpy(room, &l, sizeof l);
}

static void make(goral_scene *scene, uint32_t slot) {
    gr_type *type = scene->types.items[GR_CONSTRAINT_TYPE];
    tie *l = tie_in(scene, slot);
    if (l && has_ended(scene, l))
        remove_tie(scene, type, slot);
    if (!(l = tie_in(scene, slot)) || l->made.index)
        return;
    goral_body body = goral_object_body(scene, gr_hierarchy_object(&scene->tree, slot));
    goral_body other = goral_object_body(scene, l->other);
    if (!body.index || (l->other.index && !other.index)) {
        gr_scene_warn_of(scene, slot, "its constraint waits for both objects to have bodies");
        return;
    }
    goral_error cause;
    l->made = goral_constraint_create(gr_physics_hush(scene), body, other, &l->desc);
    if (!gr_physics_unhush(scene, l->made.index, &cause))
        gr_scene_warn_of(scene, slot, cause.message);
}

void gr_constraints_follow(goral_scene *scene) {
    const gr_members *members = &gr_plain_of(scene, GR_CONSTRAINT_TYPE)->members;
    gr_embodiment *e = gr_embodiment_of(scene);
    uint32_t count = e->has_loose_ties ? members->slots.count : 0;
    e->has_loose_ties = false;
    for (uint32_t i = count; i-- > 0;) {
        uint32_t slot = members->slots.items[i];
        make(scene, slot);
        e->has_loose_ties |= tie_in(scene, slot) && !tie_in(scene, slot)->made.index;
    }
}

static const char *const kinds[] = {"ball", "hinge", "slider", "distance", "weld", "pull"};

#define KEY(key, member, kind) \
    .name = #key, .type = GORAL_FIELD_##kind, .offset = offsetof(tie, desc.member)

static const goral_field fields[] = {
    {KEY(kind, kind, CHOICE), GR_CHOICES(kinds)},
    {GORAL_FIELD(tie, other, OBJECT)},
    {KEY(anchor, anchor, VEC3)},
    {KEY(axis, axis, VEC3)},
    {KEY(other_anchor, other_anchor, VEC3), .optional = true},
    {KEY(rest, rest, ROTATION), .optional = true},
    {KEY(lower, lower, FLOAT), .optional = true},
    {KEY(upper, upper, FLOAT), .optional = true},
    {GORAL_OPTIONAL_FIELD(tie, lower_angle, ANGLE)},
    {GORAL_OPTIONAL_FIELD(tie, upper_angle, ANGLE)},
    {KEY(cone, cone, ANGLE), .optional = true},
    {KEY(hertz, drive.hertz, FLOAT)},
    {KEY(damping_ratio, drive.damping_ratio, FLOAT), .optional = true},
    {KEY(strength, drive.strength, FLOAT)},
    {KEY(target, drive.target, FLOAT)},
    {KEY(speed, drive.speed, FLOAT)},
    {GORAL_FIELD(tie, target_angle, ANGLE)},
    {GORAL_FIELD(tie, turn_speed, ANGLE)},
    {KEY(target_rotation, drive.rotation, ROTATION)},
    {KEY(angular_velocity, drive.angular_velocity, VEC3)},
    {KEY(break_force, break_force, FLOAT)},
    {KEY(break_torque, break_torque, FLOAT)},
    {KEY(collides, collides, BOOL)},
};

const gr_type gr_constraint_type = {
    .name = "constraint",
    .size = sizeof(tie),
    .defaults = &(const tie){0},
    .fields = fields,
    .field_count = GR_COUNT_OF(fields),
    .calls = &(const gr_type_calls){put, describe, remove_tie, .free = gr_plain_free},
    .storage_size = sizeof(gr_plain),
};

bool goral_constraint_add(goral_scene *scene, goral_object object, goral_object other,
                          const goral_constraint_desc *desc) {
    tie l = with_angles_swapped((tie){other, .desc = desc ? *desc : (goral_constraint_desc){0}});
    return (!other.index || gr_scene_slot(scene, other)) &&
           gr_engine_add(scene, object, GR_CONSTRAINT_TYPE, &l);
}

void goral_constraint_remove(goral_scene *scene, goral_object object) {
    gr_engine_remove(scene, object, GR_CONSTRAINT_TYPE);
}

goral_constraint goral_object_constraint(goral_scene *scene, goral_object object) {
    uint32_t slot = gr_hierarchy_slot(&scene->tree, object);
    make(scene, slot);
    const tie *l = tie_in(scene, slot);
    return l ? l->made : (goral_constraint){0};
}
