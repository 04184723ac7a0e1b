// Making, changing and breaking constraints.
#include "physics/constraints.h"

#include "base/numbers.h"
#include "physics/bodies.h"
#include "physics/pairs.h"
#include "physics/rings.h"
#include "physics/sleep.h"

#define FULL_TURN (2 * GORAL_PI + 1e-5f)
#define MOST_HERTZ 1e4f

static bool check_drive(goral_drive *d, goral_error *error) {
    const float most = GR_LARGEST_NUMBER, fastest = 1e6f;
    bool is_sound =
        gr_check_between("hertz", d->hertz, 0, MOST_HERTZ, error) &&
        gr_check_between("damping_ratio", gr_value_or(d->damping_ratio, 1), 0, 1e4f, error) &&
        gr_check_between("strength", d->strength, 0, most, error) &&
        gr_check_between("target", d->target, -GR_WORLD_REACH, GR_WORLD_REACH, error) &&
        gr_check_between("speed", d->speed, -fastest, fastest, error) &&
        gr_check_rotation("rotation", &d->rotation, error) &&
        gr_check_between("angular_velocity", v_length(d->angular_velocity), 0, fastest, error);
    if (is_sound && d->hertz == 0 && d->strength == 0 &&
        (d->speed != 0 || d->target != 0 || !v_is_zero(d->angular_velocity)))
        is_sound = gr_fail(error, GORAL_ERROR_ARGUMENT,
                           "it needs hertz to go to a target, or strength to hold a speed");
    if (!is_sound)
        gr_error_prefix(error, "drive");
    return is_sound;
}

static bool check_limits(const goral_constraint_desc *d, goral_error *error) {
    bool is_angle = d->kind == GORAL_CONSTRAINT_BALL || d->kind == GORAL_CONSTRAINT_HINGE;
    float most = is_angle ? FULL_TURN : GR_WORLD_REACH;
    float least = d->kind == GORAL_CONSTRAINT_DISTANCE ? 0 : -most;
    float lower = gr_value_or(d->lower, least), upper = gr_value_or(d->upper, most);
    if ((d->lower.set || d->upper.set) && d->kind >= GORAL_CONSTRAINT_WELD)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "a weld or a pull has no lower or upper");
    if (d->cone.set && d->kind != GORAL_CONSTRAINT_BALL)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "only a ball has a cone");
    if (is_angle && d->lower.set && d->upper.set && upper - lower > FULL_TURN)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "lower and upper are over a whole turn apart");
    return gr_check_between("lower", lower, least, most, error) &&
           gr_check_between("upper", upper, lower, most, error) &&
           gr_check_between("cone", gr_value_or(d->cone, 0), 0, FULL_TURN / 2, error);
}

bool gr_constraint_check(goral_constraint_desc *d, goral_error *error) {
    if ((unsigned)d->kind > GORAL_CONSTRAINT_PULL)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "kind %d is no goral_constraint_kind", d->kind);
    if (!gr_is_in_world(d->anchor) ||
        (d->other_anchor.set && !gr_is_in_world(d->other_anchor.value)))
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "an anchor is not finite, or is too far");
    return gr_check_numbers("axis", &d->axis, 1, sizeof d->axis, error) &&
           (!d->rest.set || gr_check_rotation("rest", &d->rest.value, error)) &&
           check_limits(d, error) && check_drive(&d->drive, error) &&
           gr_check_between("break_force", d->break_force, 0, GR_LARGEST_NUMBER, error) &&
           gr_check_between("break_torque", d->break_torque, 0, GR_LARGEST_NUMBER, error);
}

// What it works out stays within what is accepted, so that a saved game loads.
static void fill(const gr_physics_state *s, gr_constraint *c, goral_constraint_desc d) {
    gr_frame now = gr_frame_seen(gr_body_frame(&s->bodies.items[c->ends.owners[0]]),
                                 gr_body_frame(&s->bodies.items[c->ends.owners[1]]));
    if (!d.other_anchor.set)
        d.other_anchor =
            (goral_optional_vec3){true, gr_nearest_in_world(gr_frame_out(now, d.anchor))};
    if (!d.rest.set)
        d.rest = (goral_optional_quat){true, goral_quat_normalize(now.rotation)};
    if (d.kind == GORAL_CONSTRAINT_DISTANCE && !d.lower.set && !d.upper.set && d.drive.hertz == 0 &&
        d.drive.strength == 0) {
        float length = goral_vec3_distance(gr_frame_out(now, d.anchor), d.other_anchor.value);
        d.lower = d.upper = (goral_optional_float){true, GR_MIN(length, GR_WORLD_REACH)};
    }
    if (d.kind != c->desc.kind)
        memset(c->impulses, 0, sizeof c->impulses);
    c->desc = d;
    c->frames[1] =
        goral_quat_between(v_axis(0, 1), v_is_zero(v_unit(d.axis)) ? v_axis(1, 1) : d.axis);
    c->frames[0] = q_mul(d.rest.value, c->frames[1]);
}

static void wake_both(gr_physics_state *s, const gr_constraint *c) {
    for (int side = 0; side < 2; side++)
        if (gr_is_dynamic(&s->bodies.items[c->ends.owners[side]]))
            gr_wake(s, c->ends.owners[side]);
}

static void pair_again(gr_physics_state *s, const gr_constraint *c) {
    int side = gr_is_dynamic(&s->bodies.items[c->ends.owners[1]]);
    if (c->ends.owners[0])
        gr_body_pair_again(s, &s->bodies.items[c->ends.owners[side]]);
}

static bool check_bodies(goral_physics *physics, goral_body body, goral_body other) {
    if (!goral_body_exists(physics, body) ||
        ((other.index || other.generation) && !goral_body_exists(physics, other)))
        return gr_fail(&physics->error, GORAL_ERROR_ARGUMENT, "a body does not exist");
    return body.index != other.index ||
           gr_fail(&physics->error, GORAL_ERROR_ARGUMENT, "a body cannot be joined to itself");
}

goral_constraint goral_constraint_create(goral_physics *physics, goral_body body, goral_body other,
                                         const goral_constraint_desc *desc) {
    gr_physics_state *s = &physics->state;
    goral_constraint_desc d = desc ? *desc : (goral_constraint_desc){0};
    uint32_t slot = 0;
    if (check_bodies(physics, body, other) && gr_constraint_check(&d, &physics->error) &&
        !(gr_room_for_slot(physics, &s->constraint_ids, &s->constraints) &&
          (slot = gr_ids_take(&s->constraint_ids, &physics->allocator))))
        gr_out_of_memory(&physics->error);
    if (!slot) {
        (void)gr_physics_report(physics);
        return (goral_constraint){0};
    }
    gr_constraint *c = &s->constraints.items[slot];
    *c = (gr_constraint){.ends.owners = {other.index, body.index}};
    fill(s, c, d);
    for (uint32_t side = 0; side < 2; side++)
        gr_ring_link(s->constraints.items, sizeof *c, 2 * slot + side,
                     &s->bodies.items[c->ends.owners[side]].first_constraint);
    pair_again(s, c);
    // Two that are both asleep stay so, as a saved game has them.
    if (gr_bits_has(&s->awake_bodies, body.index) || gr_bits_has(&s->awake_bodies, other.index) ||
        d.drive.hertz > 0 || d.drive.strength > 0)
        wake_both(s, c);
    return (goral_constraint){slot, gr_generation(&s->constraint_ids, slot)};
}

void gr_constraint_remove(gr_physics_state *s, uint32_t slot) {
    const gr_constraint *c = &s->constraints.items[slot];
    wake_both(s, c);
    pair_again(s, c);
    for (uint32_t side = 0; side < 2; side++)
        gr_ring_unlink(s->constraints.items, sizeof *c, 2 * slot + side,
                       &s->bodies.items[c->ends.owners[side]].first_constraint);
    gr_ids_give_back(&s->constraint_ids, slot);
}

// Null for a stale id.
static gr_constraint *find(const goral_physics *physics, goral_constraint id) {
    uint32_t slot = gr_slot_of_id(&physics->state.constraint_ids, id);
    return slot ? &physics->state.constraints.items[slot] : NULL;
}

static gr_constraint *require(goral_physics *physics, goral_constraint id) {
    if (!find(physics, id))
        (void)gr_physics_fail(physics, GORAL_ERROR_ARGUMENT, "the constraint does not exist");
    return find(physics, id);
}

void goral_constraint_destroy(goral_physics *physics, goral_constraint constraint_id) {
    if (find(physics, constraint_id))
        gr_constraint_remove(&physics->state, constraint_id.index);
}

bool goral_constraint_exists(const goral_physics *physics, goral_constraint id) {
    return find(physics, id);
}

goral_constraint_desc goral_constraint_describe(const goral_physics *physics,
                                                goral_constraint constraint_id) {
    return find(physics, constraint_id) ? find(physics, constraint_id)->desc
                                        : (goral_constraint_desc){0};
}

bool goral_constraint_set(goral_physics *physics, goral_constraint id,
                          const goral_constraint_desc *desc) {
    gr_constraint *c = require(physics, id);
    goral_constraint_desc d = desc ? *desc : (goral_constraint_desc){0};
    if (!c || !gr_constraint_check(&d, &physics->error))
        return c && gr_physics_report(physics);
    if (d.collides != c->desc.collides)
        pair_again(&physics->state, c);
    fill(&physics->state, c, d);
    wake_both(&physics->state, c);
    return true;
}

bool goral_constraint_set_drive(goral_physics *physics, goral_constraint id,
                                const goral_drive *drive) {
    gr_constraint *c = require(physics, id);
    goral_drive d = drive ? *drive : (goral_drive){0};
    if (!c || !check_drive(&d, &physics->error))
        return c && gr_physics_report(physics);
    c->desc.drive = d;
    wake_both(&physics->state, c);
    return true;
}

goral_constraint_state goral_constraint_get_state(const goral_physics *physics,
                                                  goral_constraint constraint_id) {
    const gr_physics_state *s = &physics->state;
    const gr_constraint *c = find(physics, constraint_id);
    if (!c)
        return (goral_constraint_state){0};
    gr_frame a = gr_frame_then(gr_body_frame(&s->bodies.items[c->ends.owners[0]]),
                               (gr_frame){c->desc.other_anchor.value, c->frames[0]});
    gr_frame b = gr_frame_then(gr_body_frame(&s->bodies.items[c->ends.owners[1]]),
                               (gr_frame){c->desc.anchor, c->frames[1]});
    gr_frame now = gr_frame_seen(a, b);
    goral_quat q = now.rotation;
    float angle = q_turn((goral_quat){q.x, 0, 0, q.w}).x, middle = gr_middle_angle(&c->desc);
    angle += angle < middle - GORAL_PI   ? 2 * GORAL_PI
             : angle > middle + GORAL_PI ? -2 * GORAL_PI
                                         : 0;
    return (goral_constraint_state){
        gr_body_id(s, c->ends.owners[1]),
        gr_body_id(s, c->ends.owners[0]),
        b.position,
        a.position,
        c->desc.kind <= GORAL_CONSTRAINT_HINGE    ? angle
        : c->desc.kind == GORAL_CONSTRAINT_SLIDER ? now.position.x
                                                  : v_length(now.position),
        2 * goral_atan2(sqrtf(q.y * q.y + q.z * q.z), sqrtf(q.x * q.x + q.w * q.w)),
        c->force,
        c->torque,
    };
}

void gr_constraints_break(goral_physics *physics) {
    gr_physics_state *s = &physics->state;
    for (uint32_t i = 0; i < physics->plan.wanted_joints; i++) {
        uint32_t slot = physics->plan.wanted.items[i].item;
        const gr_constraint *c = &s->constraints.items[slot];
        if (!(c->desc.break_force > 0 && v_length(c->force) > c->desc.break_force) &&
            !(c->desc.break_torque > 0 && v_length(c->torque) > c->desc.break_torque))
            continue;
        const uint32_t *bodies = c->ends.owners;
        gr_physics_tell(
            physics,
            (goral_physics_event){
                GORAL_PHYSICS_BREAK,
                {gr_body_id(s, bodies[1]), .user = s->bodies.items[bodies[1]].user},
                {gr_body_id(s, bodies[0]), .user = s->bodies.items[bodies[0]].user},
                {slot, gr_generation(&s->constraint_ids, slot)},
                .point = gr_frame_out(gr_body_frame(&s->bodies.items[bodies[1]]), c->desc.anchor),
            });
        gr_constraint_remove(s, slot);
    }
}
