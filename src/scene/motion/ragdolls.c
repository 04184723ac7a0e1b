// The ragdoll component. Its descriptor waits in the keeper until the object has a model.
#include "scene/motion/ragdolls.h"

#include "scene/animation/rigs.h"
#include "scene/physics/colliders.h"

static const char *const modes[] = {"animated", "powered", "limp"};

static const goral_field part_fields[] = {
    {GORAL_FIELD(goral_ragdoll_part, joint, TEXT)},
    {GORAL_OPTIONAL_FIELD(goral_ragdoll_part, strength, FLOAT)},
    {GORAL_FIELD(goral_ragdoll_part, loose, BOOL)},
    {GORAL_FIELD(goral_ragdoll_part, mass, FLOAT)},
    {GORAL_OPTIONAL_FIELD(goral_ragdoll_part, thickness, FLOAT)},
    {GORAL_OPTIONAL_FIELD(goral_ragdoll_part, cone, ANGLE)},
    {GORAL_OPTIONAL_FIELD(goral_ragdoll_part, lower, ANGLE)},
    {GORAL_OPTIONAL_FIELD(goral_ragdoll_part, upper, ANGLE)},
};

static const goral_field lie_fields[] = {
    {GORAL_FIELD(gr_lie, joint, TEXT)},
    {GORAL_FIELD(gr_lie, rotation, ROTATION)},
    {GORAL_OPTIONAL_FIELD(gr_lie, position, VEC3)},
};

#define KEY(key, member, kind) \
    .name = #key, .type = GORAL_FIELD_##kind, .offset = offsetof(goral_ragdoll_desc, member)

enum {
    KEPT_FIELDS = 6
};

// The descriptor comes first in what is stored.
static const goral_field fields[] = {
    {GORAL_FIELD(goral_ragdoll_desc, parts, LIST),
     GR_ITEMS(part_fields, goral_ragdoll_part, goral_ragdoll_desc, part_count), .keyed = true},
    {KEY(face_up, face_up.name, TEXT)},
    {KEY(face_down, face_down.name, TEXT)},
    {KEY(face_up_clip, face_up.clip, CLIP)},
    {KEY(face_down_clip, face_down.clip, CLIP)},
    {GORAL_FIELD(gr_scene_doll, lying, LIST),
     GR_ITEMS(lie_fields, gr_lie, gr_scene_doll, lying_count), .keyed = true},
    {GORAL_FIELD(goral_ragdoll_desc, mode, CHOICE), GR_CHOICES(modes)},
    {GORAL_FIELD(goral_ragdoll_desc, mass, FLOAT)},
    {GORAL_OPTIONAL_FIELD(goral_ragdoll_desc, strength, FLOAT)},
    {GORAL_FIELD(goral_ragdoll_desc, unpinned, BOOL)},
    {GORAL_OPTIONAL_FIELD(goral_ragdoll_desc, friction, FLOAT)},
    GR_FILTER_FIELDS(goral_ragdoll_desc),
    {GORAL_FIELD(goral_ragdoll_desc, topple_speed, FLOAT)},
    {GORAL_OPTIONAL_FIELD(goral_ragdoll_desc, rise_after, FLOAT)},
};

static const gr_table kept = {fields, KEPT_FIELDS, sizeof(gr_scene_doll)};

static gr_scene_doll *doll_in(const goral_scene *scene, uint32_t slot) {
    return (gr_scene_doll *)gr_plain_find(gr_plain_of(scene, GR_RAGDOLL_TYPE), slot);
}

const goral_ragdoll *gr_ragdoll_in(const goral_scene *scene, uint32_t slot) {
    const gr_scene_doll *own = doll_in(scene, slot);
    return own ? own->ragdoll : NULL;
}

bool gr_is_floored(const goral_scene *scene, uint32_t slot) {
    const gr_scene_doll *own = doll_in(scene, slot);
    return own && (own->lying_count || (own->ragdoll && own->ragdoll->state.phase != GR_DOLL_UP));
}

static goral_ragdoll_desc desc_of(const gr_scene_doll *own) {
    goral_ragdoll_desc desc = own->desc;
    desc.mode = own->ragdoll ? (goral_ragdoll_mode)own->ragdoll->state.mode : desc.mode;
    return desc;
}

static void dismiss(gr_scene_doll *own) {
    own->desc = desc_of(own);
    goral_ragdoll_destroy(own->ragdoll);
    own->ragdoll = NULL;
}

static const gr_anatomy *anatomy_of(goral_scene *scene, uint32_t slot, goral_error *error) {
    if (!gr_performer_pose(scene, slot, error))
        return NULL;
    gr_rig *rig = gr_rig_at(scene, gr_actor_in(scene, slot)->rig);
    goral_error cause = {0};
    if (!rig->anatomy && (gr_rig_humanoid(scene, rig, &cause) || cause.code != GORAL_ERROR_MEMORY))
        rig->anatomy = gr_anatomy_create(rig->model, rig->humanoid, &scene->lasting, &cause);
    if (!rig->anatomy)
        *error = cause;
    return rig->anatomy;
}

static const goral_graph *graph_of(const goral_scene *scene, uint32_t slot) {
    return gr_animator_graph(gr_actor_in(scene, slot)->animator);
}

bool gr_doll_get_ready(goral_scene *scene, uint32_t slot, gr_scene_doll *own, goral_error *error) {
    const gr_anatomy *anatomy = anatomy_of(scene, slot, error);
    if (own->ragdoll && (!anatomy || anatomy->model != own->ragdoll->anatomy->model))
        dismiss(own);
    if (!anatomy || own->ragdoll)
        return anatomy;
    goral_ragdoll_subject subject = {goral_scene_physics(scene),
                                     .user = gr_user_of(gr_hierarchy_object(&scene->tree, slot)),
                                     scene->allocator};
    if (!subject.physics)
        return gr_out_of_memory(error);
    own->ragdoll = gr_ragdoll_create(&subject, anatomy, &own->desc, graph_of(scene, slot), error);
    return own->ragdoll;
}

// ---- The component

static bool put(goral_scene *scene, gr_type *type, uint32_t slot, const void *description,
                goral_error *error) {
    gr_keeper *keeper = &gr_animation_of(scene)->keeper;
    gr_scene_doll *old = doll_in(scene, slot), own = old ? *old : (gr_scene_doll){.given = 0};
    uint32_t former = own.given;
    const gr_scene_doll *wanted = description;
    own.desc = wanted->desc;
    own.lying = wanted->lying;
    own.lying_count = own.ragdoll && own.ragdoll->state.scale > 0 ? 0 : wanted->lying_count;
    if (!gr_ragdoll_check(&own.desc, error) || !gr_lying_check(own.lying, own.lying_count, error) ||
        !gr_keeper_take(keeper, &scene->allocator, &kept, &own, &own.given, error))
        return false;
    gr_keeper_read(keeper, own.given, &own);
    bool is_put =
        !own.ragdoll ||
        gr_ragdoll_set(own.ragdoll, &own.desc,
                       gr_actor_animated(scene, slot) ? graph_of(scene, slot) : NULL, error);
    is_put = is_put && gr_plain_put(scene, type, slot, &own, error);
    gr_keeper_drop(keeper, &scene->allocator, is_put ? former : own.given);
    return is_put;
}

static const void *describe(const goral_scene *scene, const gr_type *type, uint32_t slot,
                            gr_description *room) {
    _Static_assert(sizeof(gr_scene_doll) <= sizeof *room, "a descriptor fits");
    (void)type;
    const gr_scene_doll *own = doll_in(scene, slot);
    if (!own)
        return NULL;
    gr_scene_doll now = {desc_of(own), .lying = own->lying, own->lying_count};
    if (own->ragdoll && !own->lying_count) {
        now.lying = own->ragdoll->lies;
        now.lying_count = gr_lying_read(own->ragdoll);
    }
    return memcpy(room, &now, sizeof now);
}

static void remove_doll(goral_scene *scene, gr_type *type, uint32_t slot) {
    gr_scene_doll *own = doll_in(scene, slot);
    if (!own)
        return;
    dismiss(own);
    gr_keeper_drop(&gr_animation_of(scene)->keeper, &scene->allocator, own->given);
    gr_plain_remove(scene, type, slot);
}

static uint64_t undescribed(const gr_type *type, uint32_t slot) {
    return gr_ragdoll_hash(
        ((const gr_scene_doll *)gr_plain_find((const gr_plain *)type, slot))->ragdoll);
}

static void list_held(const gr_type *type, gr_census *census) {
    const gr_plain *all = (const gr_plain *)type;
    gr_plain_list_held(type, census);
    for (uint32_t i = 0; i < all->members.slots.count; i++) {
        const goral_ragdoll *r = ((const gr_scene_doll *)gr_plain_at(all, i))->ragdoll;
        if (!r)
            continue;
        gr_census_add(census, r->anatomy);
        gr_census_add(census, r->desc.face_up.clip);
        gr_census_add(census, r->desc.face_down.clip);
    }
}

const gr_type gr_ragdoll_type = {
    .name = "ragdoll",
    .size = sizeof(gr_scene_doll),
    .defaults = &(const gr_scene_doll){.given = 0},
    .fields = fields,
    .field_count = GR_COUNT_OF(fields),
    .calls = &(const gr_type_calls){put, describe, remove_doll, gr_plain_free, undescribed,
                                    .list_held = list_held},
    .storage_size = sizeof(gr_plain),
};

bool goral_ragdoll_add(goral_scene *scene, goral_object object, const goral_ragdoll_desc *desc) {
    return gr_engine_add(scene, object, GR_RAGDOLL_TYPE,
                         &(gr_scene_doll){.desc = desc ? *desc : (goral_ragdoll_desc){.mass = 0}});
}

void goral_ragdoll_remove(goral_scene *scene, goral_object object) {
    gr_engine_remove(scene, object, GR_RAGDOLL_TYPE);
}

goral_ragdoll *goral_object_ragdoll(goral_scene *scene, goral_object object) {
    uint32_t slot = gr_hierarchy_slot(&scene->tree, object);
    gr_scene_doll *own = doll_in(scene, slot);
    if (own && !own->ragdoll && !gr_doll_get_ready(scene, slot, own, &scene->error))
        gr_scene_log_error_in(scene, slot);
    return own ? own->ragdoll : NULL;
}
