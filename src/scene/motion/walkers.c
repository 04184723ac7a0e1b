// The walker component. Walkers plan and pose on any thread, and their objects then follow.
#include "base/jobs.h"
#include "character/ragdoll/doll.h"
#include "character/walker/walker.h"
#include "scene/motion/motion.h"
#include "scene/physics/store.h"
#include "scene/placement.h"

enum {
    FEWEST_IN_A_TASK = 4
};

typedef struct hiker {
    goral_walker_desc desc; // only in a description
    goral_walker *walker;
    goral_pose *pose;     // beneath the animator's layers
    goral_transform left; // the object's own transform, as the walker last set it
    goral_walker_status status;
    bool is_working, has_jumped;
} hiker;

static hiker *hiker_in(const goral_scene *scene, uint32_t slot) {
    return (hiker *)gr_plain_find(gr_plain_of(scene, GR_WALKER_TYPE), slot);
}

static void take_pose_away(const goral_scene *scene, uint32_t slot, hiker *own) {
    const gr_actor *actor = gr_actor_animated(scene, slot);
    if (actor && own->pose) {
        gr_animator_underlay(actor->animator, (gr_underlay){0});
        gr_slot_set_add(&gr_animation_of(scene)->awake, slot);
    }
    goral_pose_destroy(own->pose);
    own->pose = NULL;
}

// ---- The step

static bool is_free(const goral_scene *scene, uint32_t slot, goral_error *error) {
    const gr_embodied *own = gr_embodied_in(scene, slot);
    return !own ||
           !(own->has_mover ||
             (own->has_body &&
              goral_body_describe(gr_embodiment_of(scene)->physics, own->body).type ==
                  GORAL_BODY_DYNAMIC)) ||
           gr_fail(error, GORAL_ERROR_ARGUMENT,
                   "the object is moved by a mover or a dynamic body; foot_ik suits those");
}

static bool get_ready(goral_scene *scene, uint32_t slot, hiker *own, goral_error *error) {
    const goral_humanoid *humanoid = gr_performer(scene, slot, error);
    goral_walker *walker = own->walker;
    if (!humanoid || !is_free(scene, slot, error))
        return false;
    if (humanoid != walker->humanoid)
        gr_walker_wear(walker, humanoid);
    if (goral_pose_skeleton(own->pose) != humanoid->info.skeleton) {
        take_pose_away(scene, slot, own);
        if (!(own->pose = goral_pose_create(humanoid->info.skeleton,
                                            &(goral_pose_desc){scene->allocator}, error)))
            return false;
    }
    goral_transform local = gr_object_transform(scene, slot),
                    world = gr_world_transform(scene, slot);
    own->has_jumped = !walker->gait.is_placed || !own->is_working ||
                      !gr_transforms_are_equal(local, own->left) ||
                      fabsf(world.scale.y - walker->placed.scale.y) > 1e-3f * world.scale.y;
    return !own->has_jumped || goral_walker_place(walker, world, error);
}

static void walk_some(void *data, uint32_t first, uint32_t end) {
    const goral_scene *scene = data;
    const gr_plain *all = gr_plain_of(scene, GR_WALKER_TYPE);
    for (uint32_t i = first; i < end; i++) {
        const hiker *own = gr_plain_at(all, i);
        if (!own->is_working)
            continue;
        gr_self self = {scene, all->members.slots.items[i]};
        goral_ground ground = gr_ground_for(&self, own->walker->desc.ground);
        goral_walker_update(own->walker, &ground, gr_scene_dt(scene), NULL);
        goral_walker_pose(own->walker, own->pose);
    }
}

static bool move_object(goral_scene *scene, uint32_t slot, hiker *own, goral_transform world) {
    bool is_moved = gr_performer_move(scene, slot, world);
    own->left = gr_object_transform(scene, slot);
    if (own->has_jumped)
        gr_transforms_flag(&scene->transforms, slot, GR_JUMPED);
    return is_moved;
}

static bool report(goral_scene *scene, uint32_t slot, hiker *own, const goral_walker_state *state) {
    bool whole = gr_report_footfall(scene, slot, 0, state->feet[0]) &&
                 gr_report_footfall(scene, slot, 1, state->feet[1]);
    if (state->status == own->status)
        return whole;
    own->status = state->status;
    if (state->status == GORAL_WALKER_NO_GROUND)
        gr_scene_warn_of(scene, slot, "its walker has no collider beneath it to stand on");
    if (state->status != GORAL_WALKER_ARRIVED && state->status != GORAL_WALKER_BLOCKED)
        return whole;
    goral_event event = {
        state->status == GORAL_WALKER_ARRIVED ? GORAL_EVENT_ARRIVED : GORAL_EVENT_BLOCKED,
        gr_hierarchy_object(&scene->tree, slot), .point = state->transform.position};
    return gr_array_push(&scene->allocator, &scene->events, event) && whole;
}

bool gr_walkers_step(goral_scene *scene) {
    const gr_plain *all = gr_plain_of(scene, GR_WALKER_TYPE);
    const gr_index_array *slots = &all->members.slots;
    bool whole = true;
    for (uint32_t i = 0; i < slots->count; i++) {
        hiker *own = gr_plain_at(all, i);
        const goral_ragdoll *ragdoll = gr_ragdoll_in(scene, slots->items[i]);
        own->walker->is_held = gr_is_floored(scene, slots->items[i]);
        if (ragdoll && ragdoll->state.phase == GR_DOLL_DOWN) {
            own->is_working = false;
            continue;
        }
        goral_error cause;
        own->is_working = get_ready(scene, slots->items[i], own, &cause);
        if (own->is_working)
            continue;
        take_pose_away(scene, slots->items[i], own);
        whole &= gr_motion_warn(scene, slots->items[i], "walker", &cause);
    }
    gr_jobs_spread(&scene->jobs, slots->count, FEWEST_IN_A_TASK, walk_some, scene);
    for (uint32_t i = 0; i < slots->count; i++) {
        hiker *own = gr_plain_at(all, i);
        if (!own->is_working)
            continue;
        goral_walker_state state = goral_walker_get_state(own->walker);
        whole &= move_object(scene, slots->items[i], own, state.transform);
        whole &= report(scene, slots->items[i], own, &state);
        gr_animator_underlay(gr_actor_in(scene, slots->items[i])->animator,
                             (gr_underlay){own->pose, &own->walker->humanoid->physique.lower,
                                           gr_value_or(own->walker->desc.weight, 1),
                                           own->has_jumped});
    }
    return whole;
}

// ---- The component

static bool put(goral_scene *scene, gr_type *type, uint32_t slot, const void *description,
                goral_error *error) {
    const goral_walker_desc *desc = &((const hiker *)description)->desc;
    const hiker *old = hiker_in(scene, slot);
    if (old)
        return goral_walker_set(old->walker, desc, error);
    hiker own = {.walker = gr_walker_create(&scene->allocator, desc, error)};
    if (own.walker && gr_plain_put(scene, type, slot, &own, error))
        return true;
    goral_walker_destroy(own.walker);
    return false;
}

static const void *describe(const goral_scene *scene, const gr_type *type, uint32_t slot,
                            gr_description *room) {
    _Static_assert(sizeof(hiker) <= sizeof *room, "a descriptor fits");
    (void)type;
    const hiker *own = hiker_in(scene, slot);
    return own ? memcpy(room, &(hiker){.desc = goral_walker_describe(own->walker)}, sizeof *own)
               : NULL;
}

static void remove_walker(goral_scene *scene, gr_type *type, uint32_t slot) {
    hiker *own = hiker_in(scene, slot);
    if (!own)
        return;
    take_pose_away(scene, slot, own);
    goral_walker_destroy(own->walker);
    gr_plain_remove(scene, type, slot);
}

static uint64_t undescribed(const gr_type *type, uint32_t slot) {
    return gr_walker_hash(((const hiker *)gr_plain_find((const gr_plain *)type, slot))->walker);
}

static void list_held(const gr_type *type, gr_census *census) {
    const gr_plain *all = (const gr_plain *)type;
    for (uint32_t i = 0; i < all->members.slots.count; i++) {
        const hiker *own = gr_plain_at(all, i);
        gr_census_add(census, own->walker->humanoid);
        gr_census_add(census, goral_pose_skeleton(own->pose));
    }
}

#define KEY(key, member, kind) \
    .name = #key, .type = GORAL_FIELD_##kind, .offset = offsetof(hiker, desc.member)

static const goral_field point_fields[] = {{.name = "", .type = GORAL_FIELD_VEC3}};

static const goral_field fields[] = {
    {KEY(path, path, LIST), GR_ITEMS(point_fields, goral_vec3, hiker, desc.path_count)},
    {KEY(next_point, next_point, INT)},
    {KEY(loop, loop, BOOL)},
    {KEY(speed, speed, FLOAT), .optional = true},
    {KEY(velocity, velocity, VEC3)},
    {KEY(facing, facing, VEC3)},
    {KEY(step_height, step_height, FLOAT), .optional = true},
    {KEY(slope_limit, slope_limit, ANGLE), .optional = true},
    {KEY(stride, style.stride, FLOAT), .optional = true},
    {KEY(lift, style.lift, FLOAT), .optional = true},
    {KEY(bounce, style.bounce, FLOAT), .optional = true},
    {KEY(sway, style.sway, FLOAT), .optional = true},
    {KEY(arm_swing, style.arm_swing, FLOAT), .optional = true},
    {KEY(crouch, style.crouch, FLOAT)},
    {KEY(lean, style.lean, ANGLE)},
    {KEY(width, style.width, FLOAT)},
    {KEY(ground, ground, BITS)},
    {KEY(weight, weight, FLOAT), .optional = true},
    {KEY(scrambles, scrambles, BOOL)},
    {KEY(touches_walls, touches_walls, BOOL)},
};

const gr_type gr_walker_type = {
    .name = "walker",
    .size = sizeof(hiker),
    .defaults = &(const hiker){0},
    .fields = fields,
    .field_count = GR_COUNT_OF(fields),
    .calls = &(const gr_type_calls){put, describe, remove_walker, gr_plain_free,
                                    .undescribed = undescribed, .list_held = list_held},
    .storage_size = sizeof(gr_plain),
};

bool goral_walker_add(goral_scene *scene, goral_object object, const goral_walker_desc *desc) {
    return gr_engine_add(scene, object, GR_WALKER_TYPE,
                         &(hiker){.desc = desc ? *desc : (goral_walker_desc){0}});
}

void goral_walker_remove(goral_scene *scene, goral_object object) {
    gr_engine_remove(scene, object, GR_WALKER_TYPE);
}

goral_walker *goral_object_walker(const goral_scene *scene, goral_object object) {
    const hiker *own = hiker_in(scene, gr_hierarchy_slot(&scene->tree, object));
    return own ? own->walker : NULL;
}
