#include "scene/physics/step.h"

#include "physics/bodies.h"
#include "scene/physics/colliders.h"
#include "scene/physics/solids.h"
#include "scene/placement.h"
#include "scene/tilemap/store.h"

#define SAME_SCALE 1e-4f // a share; one that comes out of a matrix is never the same twice

static bool is_at(const goral_transform *a, const goral_transform *b) {
    return v_is_zero(v_sub(a->position, b->position));
}

static bool is_turned_as(goral_quat a, goral_quat b) {
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

static bool move_body(goral_scene *scene, uint32_t slot, gr_embodied *own, goral_transform to) {
    goral_physics *physics = gr_physics_hush(scene);
    if (own->has_mover && is_at(&to, &own->seen)) { // it turns, and keeps its footing
        gr_body_place(
            &physics->state, own->body.index,
            (gr_frame){physics->state.bodies.items[own->body.index].position, q_yaw(to.rotation)});
        return true;
    }
    if (own->has_body && own->born < physics->state.clock.steps && scene->transforms.in_step &&
        !(scene->transforms.flags.items[slot] & GR_JUMPED) &&
        physics->state.bodies.items[own->body.index].type == GORAL_BODY_KINEMATIC) {
        own->is_led = true;
        gr_bits_add(&gr_embodiment_of(scene)->led, slot);
        return goral_body_move_to(physics, own->body, to.position, to.rotation, gr_scene_dt(scene));
    }
    return goral_body_teleport(physics, own->body, to.position, to.rotation);
}

static bool follow(goral_scene *scene, uint32_t slot, gr_embodied *own, goral_error *error) {
    if (!goral_body_exists(gr_embodiment_of(scene)->physics, own->body))
        return gr_embody(scene, slot, error) && gr_colliders_build(scene, slot, own, error);
    goral_transform now = gr_place_for_body(scene, slot);
    bool done = (is_at(&now, &own->seen) && is_turned_as(now.rotation, own->seen.rotation)) ||
                gr_physics_unhush(scene, move_body(scene, slot, own, now), error);
    own->seen.position = now.position;
    own->seen.rotation = now.rotation;
    if (v_square(v_sub(now.scale, own->seen.scale)) <=
            SAME_SCALE * SAME_SCALE * v_square(now.scale) &&
        (!own->source || own->source == gr_solid_source(scene, slot)))
        return done;
    own->seen.scale = now.scale;
    return gr_colliders_refit(scene, slot, own, error) && done;
}

void gr_body_follow(goral_scene *scene, uint32_t slot) {
    gr_embodied *own = gr_embodied_in(scene, slot);
    goral_error cause;
    if (!own)
        return;
    if (!follow(scene, slot, own, &cause)) {
        gr_scene_warn_of(scene, slot, cause.message);
        gr_bits_add(&scene->transforms.nudged, slot);
    }
    gr_embodied_tidy(scene, slot);
}

gr_embodied *gr_embody_in_place(goral_scene *scene, uint32_t slot, goral_error *error) {
    gr_body_follow(scene, slot);
    return gr_embody(scene, slot, error);
}

goral_body goral_object_body(goral_scene *scene, goral_object object) {
    uint32_t slot = gr_hierarchy_slot(&scene->tree, object);
    gr_body_follow(scene, slot);
    const gr_embodied *own = gr_embodied_in(scene, slot);
    return own ? own->body : (goral_body){0};
}

bool gr_mover_drive(goral_scene *scene, uint32_t slot, goral_vec3 way) {
    gr_embodiment *e = gr_embodiment_of(scene);
    gr_embodied *own = gr_embodied_in(scene, slot);
    if (!own || !own->has_mover)
        return false;
    own->walk = goral_mover_describe(e->physics, own->body).walk;
    own->is_driven =
        goral_mover_walk(e->physics, own->body, v_step(own->walk, way, (float)scene->step_rate));
    gr_bits_add(&e->led, slot);
    return true;
}

// ---- Objects follow their bodies

// A mover's object faces as the game likes.
static bool place(goral_scene *scene, uint32_t slot, gr_embodied *own) {
    const gr_body *body = &gr_embodiment_of(scene)->physics->state.bodies.items[own->body.index];
    gr_transforms *transforms = &scene->transforms;
    uint32_t parent = scene->tree.links.items[slot].parent;
    gr_basis basis = gr_transforms_basis(transforms, slot);
    gr_frame local = gr_body_frame(body);
    goral_mat4 to_parent;
    if (parent) {
        if (!goral_mat4_invert(gr_transforms_world(transforms, &scene->tree, parent, 0),
                               &to_parent))
            return true;
        // By the turn that it has still to make in the world, which is right under a mirror too.
        goral_quat above = gr_transforms_world_rotation(transforms, &scene->tree, parent, 0);
        goral_quat left =
            q_mul(local.rotation, goral_quat_conjugate(gr_world_transform(scene, slot).rotation));
        local.position = goral_mat4_transform_point(to_parent, local.position);
        local.rotation = goral_quat_normalize(
            q_mul(q_mul(goral_quat_conjugate(above), q_mul(left, above)), basis.rotation));
    }
    gr_transforms_set_position(transforms, slot, local.position);
    bool whole = own->has_mover || is_turned_as(local.rotation, basis.rotation) ||
                 gr_transforms_set_basis(transforms, &scene->allocator, slot,
                                         (gr_basis){local.rotation, basis.scale});
    goral_transform now = gr_place_for_body(scene, slot);
    own->seen.position = now.position;
    own->seen.rotation = now.rotation;
    own->settled = scene->steps;
    return whole;
}

static bool is_free(const goral_scene *scene, const gr_embodied *own) {
    const gr_physics_state *s = &gr_embodiment_of(scene)->physics->state;
    return own->has_mover || gr_is_dynamic(&s->bodies.items[own->body.index]);
}

// A dynamic body or a mover stays where it is when physics moves what its object lies beneath.
// Gives whether the object has moved in the world.
static bool settle(goral_scene *scene, uint32_t slot, bool *whole) {
    uint32_t parent = scene->tree.links.items[slot].parent;
    gr_embodied *own = gr_embodied_in(scene, slot);
    if (own && own->settled == scene->steps)
        return true;
    bool is_carried = parent && settle(scene, parent, whole);
    if (!own || !(own->has_moved || (is_carried && is_free(scene, own))))
        return is_carried;
    own->has_moved = false;
    *whole &= place(scene, slot, own);
    return true;
}

// Zero for a body that is no object's, or that its object leads.
static uint32_t follower_of(const goral_scene *scene, goral_body body) {
    const gr_physics_state *s = &gr_embodiment_of(scene)->physics->state;
    uint32_t slot =
        gr_hierarchy_slot(&scene->tree, gr_object_of_user(s->bodies.items[body.index].user));
    const gr_embodied *own = gr_embodied_in(scene, slot);
    return own && own->body.index == body.index && !own->is_led ? slot : 0;
}

static bool follow_bodies(goral_scene *scene) {
    gr_embodiment *e = gr_embodiment_of(scene);
    goral_bodies moved = goral_physics_moved_bodies(e->physics);
    for (int32_t i = 0; i < moved.count; i++) {
        gr_embodied *own = gr_embodied_in(scene, follower_of(scene, moved.items[i]));
        if (own)
            own->has_moved = true;
    }
    bool whole = true;
    for (int32_t i = 0; i < moved.count; i++) {
        uint32_t top = follower_of(scene, moved.items[i]);
        for (uint32_t slot = top; slot; slot = gr_hierarchy_next(&scene->tree, slot, top))
            if (gr_embodied_in(scene, slot))
                settle(scene, slot, &whole);
    }
    for (uint32_t slot = 0; (slot = gr_bits_next(&e->led, slot));) {
        gr_embodied *own = gr_embodied_in(scene, slot);
        gr_bits_remove(&e->led, slot);
        if (!own)
            continue;
        if (own->is_driven)
            goral_mover_walk(e->physics, own->body, own->walk);
        if (own->is_led) {
            goral_body_set_velocity(e->physics, own->body, (goral_vec3){0});
            goral_body_set_angular_velocity(e->physics, own->body, (goral_vec3){0});
        }
        own->is_led = own->is_driven = false;
    }
    return whole;
}

static bool pass_on_events(goral_scene *scene, const goral_physics *physics) {
    _Static_assert(GORAL_EVENT_LOST - GORAL_EVENT_TRIGGER_ENTER == (int)GORAL_PHYSICS_LOST,
                   "the two lists are in one order");
    goral_physics_events events = goral_physics_get_events(physics);
    if (!gr_array_reserve(&scene->allocator, &scene->events,
                          scene->events.count + (size_t)events.count))
        return false;
    for (int32_t i = 0; i < events.count; i++) {
        const goral_physics_event *event = &events.items[i];
        scene->events.items[scene->events.count++] =
            (goral_event){.type = (goral_event_type)(GORAL_EVENT_TRIGGER_ENTER + (int)event->type),
                          .object = gr_object_of_user(event->a.user),
                          .other = gr_object_of_user(event->b.user),
                          .collider = event->a.collider,
                          .other_collider = event->b.collider,
                          .point = event->point,
                          .normal = event->normal,
                          .speed = event->speed};
    }
    return true;
}

// Tilemaps are few, and their walls depend on much, so they are always looked at.
static void follow_objects(goral_scene *scene) {
    gr_bits *nudged = &scene->transforms.nudged;
    const gr_index_array *tilemaps = &gr_tilemaps_of(scene)->members.slots;
    for (uint32_t i = 0; i < tilemaps->count; i++)
        gr_body_follow(scene, tilemaps->items[i]);
    for (uint32_t top = 0; (top = gr_bits_next(nudged, top));) {
        bool is_used = scene->tree.ids.generations.items[top] & 1;
        for (uint32_t slot = top; slot;
             slot = is_used ? gr_hierarchy_next(&scene->tree, slot, top) : 0) {
            gr_bits_remove(nudged, slot);
            gr_body_follow(scene, slot);
        }
    }
}

bool gr_bodies_step(goral_scene *scene) {
    gr_embodiment *e = gr_embodiment_of(scene);
    if (e->members.slots.count)
        follow_objects(scene);
    gr_constraints_follow(scene);
    // A world's clock starts with its first collider or body, whenever the world itself was made.
    if (!e->physics || !(e->physics->state.body_ids.generations.count ||
                         e->physics->state.collider_ids.generations.count))
        return true;
    goral_physics_set_settings(e->physics, &scene->settings.physics);
    bool whole = goral_physics_step(e->physics, gr_scene_dt(scene));
    whole &= follow_bodies(scene);
    return pass_on_events(scene, e->physics) && whole;
}
