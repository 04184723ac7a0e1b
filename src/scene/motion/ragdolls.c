// The ragdoll component. Its descriptor waits in the keeper until the object has a model.
#include "character/ragdoll/members.h"
#include "scene/animation/rigs.h"
#include "scene/motion/motion.h"
#include "scene/physics/colliders.h"
#include "scene/placement.h"

typedef struct doll {
    goral_ragdoll_desc desc; // its texts, clips and parts are in the animation's keeper
    uint32_t given;          // there
    goral_ragdoll *ragdoll;
    goral_transform left; // the object's own transform after the latest step
    goral_vec3 left_at;   // and where that was in the world
    uint32_t phase;       // as the game has been told
    bool is_moved;        // by the game, since then
    goral_body deck;      // that it rises on, if that can move
    gr_frame on_deck;
} doll;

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

#define KEY(key, member, kind) \
    .name = #key, .type = GORAL_FIELD_##kind, .offset = offsetof(goral_ragdoll_desc, member)

enum {
    KEPT_FIELDS = 5
};

// The descriptor comes first in what is stored.
static const goral_field fields[] = {
    {GORAL_FIELD(goral_ragdoll_desc, parts, LIST),
     GR_ITEMS(part_fields, goral_ragdoll_part, goral_ragdoll_desc, part_count), .keyed = true},
    {KEY(face_up, face_up.name, TEXT)},
    {KEY(face_down, face_down.name, TEXT)},
    {KEY(face_up_clip, face_up.clip, CLIP)},
    {KEY(face_down_clip, face_down.clip, CLIP)},
    {GORAL_FIELD(goral_ragdoll_desc, mode, CHOICE), GR_CHOICES(modes)},
    {GORAL_FIELD(goral_ragdoll_desc, mass, FLOAT)},
    {GORAL_OPTIONAL_FIELD(goral_ragdoll_desc, strength, FLOAT)},
    {GORAL_FIELD(goral_ragdoll_desc, unpinned, BOOL)},
    {GORAL_OPTIONAL_FIELD(goral_ragdoll_desc, friction, FLOAT)},
    GR_FILTER_FIELDS(goral_ragdoll_desc),
    {GORAL_FIELD(goral_ragdoll_desc, topple_speed, FLOAT)},
    {GORAL_OPTIONAL_FIELD(goral_ragdoll_desc, rise_after, FLOAT)},
};

static const gr_table kept = {fields, KEPT_FIELDS, sizeof(goral_ragdoll_desc)};

static doll *doll_in(const goral_scene *scene, uint32_t slot) {
    return (doll *)gr_plain_find(gr_plain_of(scene, GR_RAGDOLL_TYPE), slot);
}

const goral_ragdoll *gr_ragdoll_in(const goral_scene *scene, uint32_t slot) {
    const doll *own = doll_in(scene, slot);
    return own ? own->ragdoll : NULL;
}

bool gr_is_floored(const goral_scene *scene, uint32_t slot) {
    const goral_ragdoll *ragdoll = gr_ragdoll_in(scene, slot);
    return ragdoll && ragdoll->state.phase != GR_DOLL_UP;
}

static goral_ragdoll_desc desc_of(const doll *own) {
    goral_ragdoll_desc desc = own->desc;
    desc.mode = own->ragdoll ? (goral_ragdoll_mode)own->ragdoll->state.mode : desc.mode;
    return desc;
}

static void dismiss(doll *own) {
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

static bool get_ready(goral_scene *scene, uint32_t slot, doll *own, goral_error *error) {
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

// ---- The step

static bool report(goral_scene *scene, uint32_t slot, doll *own) {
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
static void board(const goral_scene *scene, uint32_t slot, doll *own, goral_transform world) {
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

static bool ride(goral_scene *scene, uint32_t slot, doll *own) {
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

static bool update(goral_scene *scene, uint32_t slot, doll *own, goral_error *error) {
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
    bool is_done = gr_physics_unhush(scene, goral_ragdoll_update(r, &step, error), NULL);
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
static bool is_moved_by_game(const goral_scene *scene, uint32_t slot, const doll *own) {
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
        doll *own = gr_plain_at(all, i);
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
        doll *own = gr_plain_at(all, i);
        goral_error cause;
        if (!get_ready(scene, slot, own, &cause) || !update(scene, slot, own, &cause))
            whole &= gr_motion_warn(scene, slot, "ragdoll", &cause);
    }
    return whole;
}

// ---- The component

static bool put(goral_scene *scene, gr_type *type, uint32_t slot, const void *description,
                goral_error *error) {
    gr_keeper *keeper = &gr_animation_of(scene)->keeper;
    doll *old = doll_in(scene, slot), own = old ? *old : (doll){.given = 0};
    uint32_t former = own.given;
    own.desc = ((const doll *)description)->desc;
    if (!gr_ragdoll_check(&own.desc, error) ||
        !gr_keeper_take(keeper, &scene->allocator, &kept, &own.desc, &own.given, error))
        return false;
    gr_keeper_read(keeper, own.given, &own.desc);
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
    _Static_assert(sizeof(doll) <= sizeof *room, "a descriptor fits");
    (void)type;
    const doll *own = doll_in(scene, slot);
    return own ? memcpy(room, &(doll){.desc = desc_of(own)}, sizeof *own) : NULL;
}

static void remove_doll(goral_scene *scene, gr_type *type, uint32_t slot) {
    doll *own = doll_in(scene, slot);
    if (!own)
        return;
    dismiss(own);
    gr_keeper_drop(&gr_animation_of(scene)->keeper, &scene->allocator, own->given);
    gr_plain_remove(scene, type, slot);
}

static uint64_t undescribed(const gr_type *type, uint32_t slot) {
    return gr_ragdoll_hash(((const doll *)gr_plain_find((const gr_plain *)type, slot))->ragdoll);
}

static void list_held(const gr_type *type, gr_census *census) {
    const gr_plain *all = (const gr_plain *)type;
    gr_plain_list_held(type, census);
    for (uint32_t i = 0; i < all->members.slots.count; i++) {
        const goral_ragdoll *r = ((const doll *)gr_plain_at(all, i))->ragdoll;
        if (!r)
            continue;
        gr_census_add(census, r->anatomy);
        gr_census_add(census, r->desc.face_up.clip);
        gr_census_add(census, r->desc.face_down.clip);
    }
}

const gr_type gr_ragdoll_type = {
    .name = "ragdoll",
    .size = sizeof(doll),
    .defaults = &(const doll){.given = 0},
    .fields = fields,
    .field_count = GR_COUNT_OF(fields),
    .calls = &(const gr_type_calls){put, describe, remove_doll, gr_plain_free, undescribed,
                                    .list_held = list_held},
    .storage_size = sizeof(gr_plain),
};

bool goral_ragdoll_add(goral_scene *scene, goral_object object, const goral_ragdoll_desc *desc) {
    return gr_engine_add(scene, object, GR_RAGDOLL_TYPE,
                         &(doll){.desc = desc ? *desc : (goral_ragdoll_desc){.mass = 0}});
}

void goral_ragdoll_remove(goral_scene *scene, goral_object object) {
    gr_engine_remove(scene, object, GR_RAGDOLL_TYPE);
}

goral_ragdoll *goral_object_ragdoll(goral_scene *scene, goral_object object) {
    uint32_t slot = gr_hierarchy_slot(&scene->tree, object);
    doll *own = doll_in(scene, slot);
    if (own && !own->ragdoll && !get_ready(scene, slot, own, &scene->error))
        gr_scene_log_error_in(scene, slot);
    return own ? own->ragdoll : NULL;
}
