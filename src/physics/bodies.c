// Making, changing and destroying bodies.
#include "physics/bodies.h"

#include "base/numbers.h"
#include "physics/colliders.h"
#include "physics/constraints.h"
#include "physics/mass.h"
#include "physics/mover.h"
#include "physics/pairs.h"
#include "physics/sleep.h"

#define LIGHTEST 1e-6f // kilograms
#define HEAVIEST 1e12f
#define SAME_TURN 1e-6f // radians; what normalizing a rotation again may change it by

gr_body *gr_body_require(goral_physics *physics, goral_body body) {
    uint32_t slot = gr_slot_of_id(&physics->state.body_ids, body);
    if (!slot)
        (void)gr_physics_fail(physics, GORAL_ERROR_ARGUMENT, "the body does not exist");
    return slot ? &physics->state.bodies.items[slot] : NULL;
}

bool goral_body_exists(const goral_physics *physics, goral_body body) {
    return gr_slot_of_id(&physics->state.body_ids, body) != 0;
}

static bool check_axes(goral_axes position, goral_axes rotation, goral_error *error) {
    return (unsigned)(position | rotation) <= GORAL_AXES_XYZ ||
           gr_fail(error, GORAL_ERROR_ARGUMENT, "a freeze is no goral_axes");
}

static bool check(goral_body_desc *d, goral_error *error) {
    gr_frame frame = {d->position, d->rotation};
    if ((unsigned)d->type > GORAL_BODY_STATIC)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "type %d is no goral_body_type", d->type);
    if (d->center_of_mass.set && !gr_is_in_world(d->center_of_mass.value))
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "center_of_mass is not finite, or is too far");
    bool is_sound =
        gr_check_place(&frame, error) &&
        gr_check_numbers("velocity", &d->velocity, 1, sizeof d->velocity, error) &&
        gr_check_numbers("angular_velocity", &d->angular_velocity, 1, sizeof d->velocity, error) &&
        (d->mass == 0 || gr_check_between("mass", d->mass, LIGHTEST, HEAVIEST, error)) &&
        gr_check_between("linear_damping", d->linear_damping, 0, 1e6f, error) &&
        gr_check_between("angular_damping", d->angular_damping, 0, 1e6f, error) &&
        gr_check_between("gravity_scale", gr_value_or(d->gravity_scale, 1), -1e6f, 1e6f, error) &&
        check_axes(d->freeze_position, d->freeze_rotation, error);
    d->rotation = frame.rotation;
    return is_sound;
}

void gr_body_hold(gr_body *body) {
    if (body->type == GORAL_BODY_KINEMATIC && !body->mover)
        return;
    uint32_t all = gr_is_dynamic(body) ? 0 : GORAL_AXES_XYZ;
    body->velocity = gr_unfrozen(body->velocity, body->frozen_position | all);
    body->spin = gr_unfrozen(body->spin, body->frozen_rotation | all);
}

// All but its place, and whether it is awake.
static void fill(gr_physics_state *s, gr_body *body, const goral_body_desc *d) {
    body->type = (uint8_t)d->type;
    body->flags = (uint8_t)((body->flags & GR_BODY_AWAKE) | (d->no_sleep ? GR_BODY_NO_SLEEP : 0) |
                            (d->disabled ? GR_BODY_DISABLED : 0));
    body->velocity = d->velocity;
    body->spin = d->angular_velocity;
    body->given_mass = d->mass;
    body->has_given_center = d->center_of_mass.set;
    body->local_center = d->center_of_mass.value;
    body->linear_damping = d->linear_damping;
    body->angular_damping = d->angular_damping;
    body->gravity_scale = gr_value_or(d->gravity_scale, 1);
    body->frozen_position = (uint8_t)d->freeze_position;
    body->frozen_rotation = (uint8_t)d->freeze_rotation;
    body->user = d->user;
    gr_body_hold(body);
    gr_body_weigh(s, body);
}

static bool starts_asleep(const gr_physics_state *s, const gr_body *body, bool asked) {
    return asked && v_is_zero(body->velocity) && v_is_zero(body->spin) &&
           !(body->flags & GR_BODY_NO_SLEEP) && !s->clock.settings.no_sleep;
}

goral_body goral_body_create(goral_physics *physics, const goral_body_desc *desc) {
    gr_physics_state *s = &physics->state;
    goral_body_desc d = desc ? *desc : (goral_body_desc){0};
    uint32_t slot = 0;
    if (check(&d, &physics->error) &&
        !(gr_room_for_slot(physics, &s->body_ids, &s->bodies) &&
          gr_room_for_slot(physics, &s->body_ids, &s->odometers) &&
          gr_bits_reach(&s->awake_bodies, &physics->allocator, gr_ids_next(&s->body_ids)) &&
          (slot = gr_ids_take(&s->body_ids, &physics->allocator))))
        gr_out_of_memory(&physics->error);
    if (!slot) {
        (void)gr_physics_report(physics);
        return (goral_body){0};
    }
    gr_body *body = &s->bodies.items[slot];
    *body = (gr_body){.position = d.position, .rotation = d.rotation};
    s->odometers.items[slot] = (gr_odometer){0};
    fill(s, body, &d);
    if (!starts_asleep(s, body, d.asleep))
        gr_wake(s, slot);
    return gr_body_id(s, slot);
}

void goral_body_destroy(goral_physics *physics, goral_body body_id) {
    gr_physics_state *s = &physics->state;
    uint32_t slot = gr_slot_of_id(&s->body_ids, body_id);
    gr_body *body = &s->bodies.items[slot];
    if (!slot)
        return;
    while (body->first_constraint)
        gr_constraint_remove(s, body->first_constraint / 2);
    while (body->first_collider)
        gr_collider_remove(physics, body->first_collider);
    if (body->mover)
        gr_mover_remove(s, body);
    gr_put_to_sleep(s, slot);
    gr_ids_give_back(&s->body_ids, slot);
    if (physics->on_destroy)
        physics->on_destroy(physics->log.context, body->user);
}

goral_body_desc goral_body_describe(const goral_physics *physics, goral_body body_id) {
    if (!goral_body_exists(physics, body_id))
        return (goral_body_desc){0};
    const gr_body *body = &physics->state.bodies.items[body_id.index];
    return (goral_body_desc){
        .type = body->type,
        .position = body->position,
        .rotation = body->rotation,
        .velocity = body->velocity,
        .angular_velocity = body->spin,
        .mass = body->given_mass,
        .center_of_mass = {body->has_given_center,
                           body->has_given_center ? body->local_center : (goral_vec3){0}},
        .linear_damping = body->linear_damping,
        .angular_damping = body->angular_damping,
        .gravity_scale = {body->gravity_scale != 1, body->gravity_scale},
        .freeze_position = body->frozen_position,
        .freeze_rotation = body->frozen_rotation,
        .asleep = gr_is_dynamic(body) && !(body->flags & (GR_BODY_AWAKE | GR_BODY_DISABLED)),
        .no_sleep = body->flags & GR_BODY_NO_SLEEP,
        .disabled = body->flags & GR_BODY_DISABLED,
        .user = body->user,
    };
}

void gr_body_place(gr_physics_state *s, uint32_t slot, gr_frame frame) {
    gr_body *body = &s->bodies.items[slot];
    body->position = frame.position;
    body->rotation = frame.rotation;
    body->center = gr_frame_out(frame, body->local_center);
    gr_body_orient(body);
    gr_wake_neighbours(s, slot);
    gr_body_unsettle(s, body);
    gr_boxes_refit(s, body);
}

static void take_out(goral_physics *physics, uint32_t slot) {
    gr_physics_state *s = &physics->state;
    gr_wake_neighbours(s, slot);
    for (uint32_t c = s->bodies.items[slot].first_collider; c; c = s->colliders.items[c].next)
        gr_proxy_remove(physics, c);
    gr_put_to_sleep(s, slot);
}

void gr_body_lose(goral_physics *physics, uint32_t slot) {
    gr_physics_state *s = &physics->state;
    gr_body *body = &s->bodies.items[slot];
    take_out(physics, slot);
    body->flags |= GR_BODY_DISABLED;
    gr_physics_tell(physics, (goral_physics_event){GORAL_PHYSICS_LOST,
                                                   .a = {gr_body_id(s, slot), .user = body->user}});
    gr_warn(&physics->log, "a body left the world from %g, %g, %g, and is disabled",
            (double)body->position.x, (double)body->position.y, (double)body->position.z);
}

static bool can_become(goral_physics *physics, const gr_body *body, goral_body_type type) {
    const gr_collider *colliders = physics->state.colliders.items;
    uint32_t count = 0;
    if (body->mover && type != body->type)
        return gr_fail(&physics->error, GORAL_ERROR_ARGUMENT, "a mover is always kinematic");
    bool has_surface = body->awaits_surface;
    for (uint32_t c = body->first_collider; c; c = colliders[c].next, count++)
        has_surface |= colliders[c].form.core == GR_CORE_SURFACE;
    if (has_surface && !gr_surface_suits(type, &physics->error))
        return false;
    return gr_proxies_reserve(physics, type, count) || gr_out_of_memory(&physics->error);
}

// Whether the descriptor leaves a body that is at rest in balance, if it also leaves it in place.
static bool keeps_balance(const gr_body *body, const goral_body_desc *d) {
    return d->mass == body->given_mass && d->center_of_mass.set == body->has_given_center &&
           (!body->has_given_center ||
            v_is_zero(v_sub(d->center_of_mass.value, body->local_center))) &&
           gr_value_or(d->gravity_scale, 1) == body->gravity_scale &&
           d->freeze_position == body->frozen_position &&
           d->freeze_rotation == body->frozen_rotation;
}

bool goral_body_set(goral_physics *physics, goral_body id, const goral_body_desc *desc) {
    gr_physics_state *s = &physics->state;
    gr_body *body = gr_body_require(physics, id);
    goral_body_desc d = desc ? *desc : (goral_body_desc){0};
    if (!body || !(check(&d, &physics->error) && can_become(physics, body, d.type)))
        return body && gr_physics_report(physics);
    bool is_new = d.type != body->type || d.disabled != !!(body->flags & GR_BODY_DISABLED);
    bool slept = !is_new && !(body->flags & GR_BODY_AWAKE);
    bool stays =
        slept && v_is_zero(v_sub(d.position, body->position)) &&
        v_square(q_turn(q_mul(d.rotation, q_inverse(body->rotation)))) < SAME_TURN * SAME_TURN;
    // Its `asleep` may only be what goral_body_describe gave.
    d.asleep &= !slept || (stays && keeps_balance(body, &d));
    if (is_new)
        take_out(physics, id.index);
    body->position = d.position;
    body->rotation = d.rotation;
    fill(s, body, &d);
    for (uint32_t c = body->first_collider; is_new && c; c = s->colliders.items[c].next)
        gr_proxy_add(s, c);
    if (!stays)
        gr_body_place(s, id.index, gr_body_frame(body));
    if (!starts_asleep(s, body, d.asleep))
        gr_wake(s, id.index);
    else
        gr_put_to_sleep(s, id.index);
    gr_boxes_refit(s, body);
    return true;
}

goral_transform goral_body_transform(const goral_physics *physics, goral_body body_id) {
    const gr_body *body =
        &physics->state.bodies.items[gr_slot_of_id(&physics->state.body_ids, body_id)];
    return (goral_transform){body->position, body->rotation, {1, 1, 1}};
}

bool goral_body_teleport(goral_physics *physics, goral_body id, goral_vec3 position,
                         goral_quat rotation) {
    gr_body *body = gr_body_require(physics, id);
    gr_frame frame = {position, rotation};
    if (!body || !gr_check_place(&frame, &physics->error))
        return body && gr_physics_report(physics);
    body->flags &= (uint8_t)~GR_BODY_FAST;
    if (body->mover)
        gr_mover_jumped(&physics->state, body, &frame);
    gr_body_place(&physics->state, id.index, frame);
    gr_wake(&physics->state, id.index);
    return true;
}

bool goral_body_freeze(goral_physics *physics, goral_body id, goral_axes position,
                       goral_axes rotation) {
    gr_body *body = gr_body_require(physics, id);
    if (!body || !check_axes(position, rotation, &physics->error))
        return body && gr_physics_report(physics);
    body->frozen_position = (uint8_t)position;
    body->frozen_rotation = (uint8_t)rotation;
    if (body->mover)
        physics->state.movers.items[body->mover - 1].desc.freeze_position = position;
    gr_body_hold(body);
    gr_body_orient(body);
    gr_wake(&physics->state, id.index);
    return true;
}

bool goral_body_wake(goral_physics *physics, goral_body id) {
    if (!gr_body_require(physics, id))
        return false;
    gr_wake(&physics->state, id.index);
    return true;
}

goral_mass goral_body_mass(const goral_physics *physics, goral_body body_id) {
    const gr_body *body =
        &physics->state.bodies.items[gr_slot_of_id(&physics->state.body_ids, body_id)];
    goral_mass mass = {body->mass, .center = body->center};
    for (int axis = 0; axis < 3; axis++)
        mass.inertia[axis] = gr_tensor_times(&body->inertia, v_axis(axis, 1));
    return mass;
}
