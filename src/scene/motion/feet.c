// The foot IK component.
#include "anim/ik/targets.h"
#include "base/jobs.h"
#include "character/feet/foot_ik.h"
#include "character/humanoid.h"
#include "scene/motion/motion.h"
#include "scene/physics/store.h"

enum {
    FEWEST_IN_A_TASK = 2
};

typedef struct feet {
    goral_foot_ik_desc desc;
    goral_foot_ik *ik; // null until it has a humanoid
    goral_pose *pose;  // for the present step; null if it is not working
} feet;

static feet *feet_in(const goral_scene *scene, uint32_t slot) {
    return (feet *)gr_plain_find(gr_plain_of(scene, GR_FOOT_IK_TYPE), slot);
}

goral_foot gr_foot_ik_foot(const goral_scene *scene, uint32_t slot, int32_t side) {
    const feet *own = feet_in(scene, slot);
    return goral_foot_ik_foot(own ? own->ik : NULL, side);
}

// ---- The step

static bool get_ready(goral_scene *scene, uint32_t slot, feet *own, goral_error *error) {
    const goral_humanoid *humanoid = gr_performer(scene, slot, error);
    goral_transform world = gr_world_transform(scene, slot);
    if (!humanoid || !gr_check_standing(humanoid, &world, error))
        return false;
    if (gr_foot_ik_humanoid(own->ik) != humanoid) {
        goral_foot_ik_destroy(own->ik);
        if (!(own->ik = gr_foot_ik_create(humanoid, &scene->allocator, error)))
            return false;
    }
    own->pose = gr_performer_pose(scene, slot, error);
    return own->pose;
}

static bool is_off_ground(const goral_scene *scene, const goral_ground *ground) {
    goral_object carrier = goral_body_object(scene, ground->filter.ignored);
    const gr_embodied *own = gr_embodied_in(scene, carrier.index);
    return own && own->has_mover && !goral_mover_get_state(ground->physics, own->body).on_ground;
}

static void place_some(void *data, uint32_t first, uint32_t end) {
    const goral_scene *scene = data;
    const gr_plain *all = gr_plain_of(scene, GR_FOOT_IK_TYPE);
    for (uint32_t i = first; i < end; i++) {
        const feet *own = gr_plain_at(all, i);
        uint32_t slot = all->members.slots.items[i];
        if (!own->pose)
            continue;
        gr_self self = {scene, slot};
        goral_ground ground = gr_ground_for(&self, own->desc.ground);
        goral_foot_ik_step step = {own->pose,
                                   gr_world_transform(scene, slot),
                                   ground,
                                   gr_scene_dt(scene),
                                   own->desc.weight,
                                   own->desc.airborne || is_off_ground(scene, &ground),
                                   gr_has_jumped(scene, slot)};
        goral_foot_ik_update(own->ik, &step, NULL);
    }
}

bool gr_foot_iks_step(goral_scene *scene) {
    const gr_plain *all = gr_plain_of(scene, GR_FOOT_IK_TYPE);
    const gr_index_array *slots = &all->members.slots;
    bool whole = true;
    for (uint32_t i = 0; i < slots->count; i++) {
        feet *own = gr_plain_at(all, i);
        goral_error cause;
        own->pose = NULL;
        if (!gr_is_walked(scene, slots->items[i]) && !gr_is_floored(scene, slots->items[i]) &&
            !get_ready(scene, slots->items[i], own, &cause))
            whole &= gr_motion_warn(scene, slots->items[i], "foot_ik", &cause);
    }
    gr_jobs_spread(&scene->jobs, slots->count, FEWEST_IN_A_TASK, place_some, scene);
    for (uint32_t i = 0; i < slots->count; i++) {
        const feet *own = gr_plain_at(all, i);
        for (int side = 0; own->pose && side < 2; side++)
            whole &=
                gr_report_footfall(scene, slots->items[i], side, goral_foot_ik_foot(own->ik, side));
    }
    return whole;
}

// ---- The component

static bool put(goral_scene *scene, gr_type *type, uint32_t slot, const void *description,
                goral_error *error) {
    const feet *old = feet_in(scene, slot);
    feet own = {.desc = ((const feet *)description)->desc, .ik = old ? old->ik : NULL};
    return gr_ik_check_optional("weight", own.desc.weight, 1, error) &&
           gr_plain_put(scene, type, slot, &own, error);
}

static void remove_feet(goral_scene *scene, gr_type *type, uint32_t slot) {
    const feet *own = feet_in(scene, slot);
    if (own)
        goral_foot_ik_destroy(own->ik);
    gr_plain_remove(scene, type, slot);
}

static uint64_t undescribed(const gr_type *type, uint32_t slot) {
    return gr_foot_ik_hash(((const feet *)gr_plain_find((const gr_plain *)type, slot))->ik);
}

static void list_held(const gr_type *type, gr_census *census) {
    const gr_plain *all = (const gr_plain *)type;
    for (uint32_t i = 0; i < all->members.slots.count; i++)
        gr_census_add(census, gr_foot_ik_humanoid(((const feet *)gr_plain_at(all, i))->ik));
}

// The descriptor comes first in what is stored.
static const goral_field fields[] = {
    {GORAL_OPTIONAL_FIELD(goral_foot_ik_desc, weight, FLOAT)},
    {GORAL_FIELD(goral_foot_ik_desc, ground, BITS)},
    {GORAL_FIELD(goral_foot_ik_desc, airborne, BOOL)},
};

const gr_type gr_foot_ik_type = {
    .name = "foot_ik",
    .size = sizeof(feet),
    .defaults = &(const feet){.ik = NULL},
    .fields = fields,
    .field_count = GR_COUNT_OF(fields),
    .calls = &(const gr_type_calls){put, gr_plain_describe, remove_feet, gr_plain_free,
                                    .undescribed = undescribed, .list_held = list_held},
    .storage_size = sizeof(gr_plain),
};

bool goral_foot_ik_add(goral_scene *scene, goral_object object, const goral_foot_ik_desc *desc) {
    return gr_engine_add(scene, object, GR_FOOT_IK_TYPE,
                         &(feet){.desc = desc ? *desc : (goral_foot_ik_desc){.ground = 0}});
}

void goral_foot_ik_remove(goral_scene *scene, goral_object object) {
    gr_engine_remove(scene, object, GR_FOOT_IK_TYPE);
}
