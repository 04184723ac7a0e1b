// Steps a scene's ragdolls, and moves their objects with them: as they fall, and on a moving deck.
#include "scene/animation/rigs.h"
#include "scene/motion/ragdolls.h"
#include "scene/physics/colliders.h"
#include "scene/placement.h"

static bool report(goral_scene *scene, uint32_t slot, gr_scene_doll *own) {
    uint32_t before = own->phase, now = own->phase = own->ragdoll->state.phase;
    if (now == before || now > GR_DOLL_DOWN)
        return true;
    goral_event event = {now == GR_DOLL_DOWN ? GORAL_EVENT_FALL : GORAL_EVENT_RISEN,
                         gr_hierarchy_object(&scene->tree, slot),
                         .point = own->ragdoll->members[0].shown.position};
    return gr_array_push(&scene->allocator, &scene->events, event);
}

static gr_frame frame_of(goral_transform transform) {
    return (gr_frame){transform.position, transform.rotation};
}

static void note_own_bodies(const goral_scene *scene, uint32_t slot, goral_ragdoll_step *step,
                            goral_body worn[GR_MOST_OWN_BODIES]) {
    const gr_embodied *owner = gr_embodied_in(scene, gr_owner_of(scene, slot));
    step->owner = owner ? owner->body : (goral_body){0};
    step->worn = worn;
    for (uint32_t at = slot;
         (at = gr_hierarchy_next(&scene->tree, at, slot)) && step->worn_count < GR_MOST_OWN_BODIES;)
        if (gr_is_worn(scene, at))
            worn[step->worn_count++] = gr_embodied_in(scene, at)->body;
}

// A model that hangs beneath a mover takes the mover along, and keeps its place in that.
static bool move_to(goral_scene *scene, uint32_t slot, goral_transform world) {
    uint32_t owner = gr_owner_of(scene, slot);
    if (!owner || owner == slot || !gr_embodied_in(scene, owner)->has_mover)
        return gr_performer_move(scene, slot, world);
    gr_frame to =
        gr_frame_then(frame_of(world), gr_frame_seen(frame_of(gr_world_transform(scene, slot)),
                                                     frame_of(gr_world_transform(scene, owner))));
    return gr_performer_move(scene, owner,
                             (goral_transform){to.position, to.rotation, world.scale});
}

// A walker or a mover rides what it stands on by itself.
static void board(const goral_scene *scene, uint32_t slot, gr_scene_doll *own,
                  goral_transform world) {
    const goral_ragdoll *r = own->ragdoll;
    gr_self self = {scene, slot};
    goral_ground ground = gr_ground_for(&self, 0);
    float reach = gr_doll_unit(r) / 4;
    goral_touch beneath = {0};
    if (!gr_is_walked(scene, slot) && (!gr_owner_of(scene, slot) || gr_is_worn(scene, slot)))
        goral_physics_ray(r->physics, v_add(world.position, v_axis(1, reach)),
                          v_axis(1, -2 * reach), &ground.filter, &beneath);
    own->deck = goral_body_describe(r->physics, beneath.body).type == GORAL_BODY_STATIC
                    ? (goral_body){0}
                    : beneath.body;
    if (own->deck.index)
        own->on_deck =
            gr_frame_seen(frame_of(goral_body_transform(r->physics, own->deck)), frame_of(world));
}

static bool ride(goral_scene *scene, uint32_t slot, gr_scene_doll *own) {
    const goral_ragdoll *r = own->ragdoll;
    if (own->is_moved || r->state.phase <= GR_DOLL_DOWN ||
        !goral_body_exists(r->physics, own->deck))
        own->deck = (goral_body){0};
    if (!own->deck.index)
        return true;
    gr_frame to =
        gr_frame_then(frame_of(goral_body_transform(r->physics, own->deck)), own->on_deck);
    return gr_performer_move(scene, slot,
                             (goral_transform){to.position, q_yaw(to.rotation), {1, 1, 1}});
}

static bool update(goral_scene *scene, uint32_t slot, gr_scene_doll *own, goral_error *error) {
    goral_ragdoll *r = own->ragdoll;
    if (!ride(scene, slot, own))
        return gr_out_of_memory(error);
    goral_transform world = gr_world_transform(scene, slot), given = world;
    const goral_walker *walker =
        goral_object_walker(scene, gr_hierarchy_object(&scene->tree, slot));
    goral_ragdoll_step step = {
        gr_performer_pose(scene, slot, error), &world, gr_scene_dt(scene),
        .ground = goral_walker_describe(walker).ground,
        .teleported = r->state.phase == GR_DOLL_UP ? gr_has_jumped(scene, slot) : own->is_moved};
    goral_body worn[GR_MOST_OWN_BODIES];
    note_own_bodies(scene, slot, &step, worn);
    gr_physics_hush(scene);
    bool is_done = gr_physics_unhush(
        scene,
        own->lying_count ? gr_lying_begin(r, own->lying, own->lying_count, &step, error)
                         : goral_ragdoll_update(r, &step, error),
        NULL);
    // Its fall has been heard of already.
    own->phase = own->lying_count && is_done ? GR_DOLL_DOWN : own->phase;
    if (!is_done)
        gr_members_destroy(r);
    bool has_moved =
        r->state.phase == GR_DOLL_READY ||
        (r->state.phase == GR_DOLL_DOWN && !v_is_zero(v_sub(world.position, given.position)));
    if (has_moved && !move_to(scene, slot, world))
        return gr_out_of_memory(error);
    if (r->state.phase == GR_DOLL_READY)
        board(scene, slot, own, world);
    // The model is turned about beneath a body that stays as it is, which is not to be
    // interpolated.
    if (r->state.phase == GR_DOLL_READY ||
        (r->state.phase == GR_DOLL_RISING && own->phase == GR_DOLL_READY)) {
        gr_transforms_flag(&scene->transforms, slot, GR_JUMPED);
        if (gr_owner_of(scene, slot))
            gr_transforms_flag(&scene->transforms, gr_owner_of(scene, slot), GR_JUMPED);
        gr_animator_cut(gr_actor_in(scene, slot)->animator);
    }
    own->left = gr_object_transform(scene, slot);
    own->left_at = gr_world_transform(scene, slot).position;
    return is_done && (report(scene, slot, own) || gr_out_of_memory(error));
}

// So far in this step only the game has moved anything. A little at a time, it may be moving a
// parent that the ragdoll lies on, or turning a mover.
static bool is_moved_by_game(const goral_scene *scene, uint32_t slot, const gr_scene_doll *own) {
    const goral_ragdoll *r = own->ragdoll;
    return r->state.phase != GR_DOLL_UP &&
           (goral_vec3_distance(gr_world_transform(scene, slot).position, own->left_at) >
                gr_doll_unit(r) / 2 ||
            (own->phase == GR_DOLL_DOWN && !gr_owner_of(scene, slot) &&
             !gr_transforms_are_equal(gr_object_transform(scene, slot), own->left)));
}

bool gr_ragdolls_prepare(goral_scene *scene) {
    const gr_plain *all = gr_plain_of(scene, GR_RAGDOLL_TYPE);
    bool whole = true;
    for (uint32_t i = 0; i < all->members.slots.count; i++) {
        uint32_t slot = all->members.slots.items[i];
        gr_scene_doll *own = gr_plain_at(all, i);
        goral_ragdoll *r = own->ragdoll;
        own->is_moved = r && r->state.scale > 0 && is_moved_by_game(scene, slot, own);
        if (!r || r->state.scale == 0)
            continue;
        goral_ragdoll_step step = {0};
        goral_body worn[GR_MOST_OWN_BODIES];
        note_own_bodies(scene, slot, &step, worn);
        whole &= gr_members_ignore(r, &step) ||
                 goral_physics_error(r->physics)->code != GORAL_ERROR_MEMORY;
    }
    return whole;
}

bool gr_ragdolls_step(goral_scene *scene) {
    const gr_plain *all = gr_plain_of(scene, GR_RAGDOLL_TYPE);
    bool whole = true;
    for (uint32_t i = 0; i < all->members.slots.count; i++) {
        uint32_t slot = all->members.slots.items[i];
        gr_scene_doll *own = gr_plain_at(all, i);
        goral_error cause;
        if (!gr_doll_get_ready(scene, slot, own, &cause) || !update(scene, slot, own, &cause))
            whole &= gr_motion_warn(scene, slot, "ragdoll", &cause);
        own->lying_count = 0;
    }
    return whole;
}
