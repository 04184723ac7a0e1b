// Making movers, and giving them their orders.
#include "physics/mover.h"

#include "base/numbers.h"
#include "physics/bodies.h"

#define FASTEST 1e4f // metres a second

static bool read(const goral_mover_desc *desc, goral_mover_desc *d, goral_error *error) {
    *d = desc ? *desc : (goral_mover_desc){0};
    d->radius = d->radius == 0 ? 0.3f : d->radius;
    d->height = d->height == 0 ? GR_MAX(1.8f, 2 * d->radius) : d->height;
    d->mass = d->mass == 0 ? 70 : d->mass;
    d->step_height =
        (goral_optional_float)GORAL_SET(gr_value_or(d->step_height, GR_MIN(0.35f, d->height / 4)));
    d->slope_limit = (goral_optional_float)GORAL_SET(gr_value_or(d->slope_limit, GORAL_PI / 4));
    d->gravity_scale = (goral_optional_float)GORAL_SET(gr_value_or(d->gravity_scale, 1));
    d->strength = (goral_optional_float)GORAL_SET(gr_value_or(d->strength, 600));
    if ((unsigned)d->freeze_position > GORAL_AXES_XYZ)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "freeze_position is no goral_axes");
    return gr_check_place(&(gr_frame){.position = d->position}, error) &&
           gr_check_between("radius", d->radius, 0.02f, 1e3f, error) &&
           gr_check_between("height", d->height, 2 * d->radius, 1e4f, error) &&
           gr_check_between("step_height", d->step_height.value, 0, d->height, error) &&
           gr_check_between("slope_limit", d->slope_limit.value, 0, GORAL_PI / 2, error) &&
           gr_check_between("gravity_scale", d->gravity_scale.value, 0, 1e6f, error) &&
           gr_check_between("mass", d->mass, 1e-3f, 1e9f, error) &&
           gr_check_between("strength", d->strength.value, 0, 1e12f, error) &&
           gr_check_between("walk", v_length(d->walk), 0, FASTEST, error) &&
           gr_check_between("rising_speed", d->rising_speed, -FASTEST, FASTEST, error);
}

static goral_collider_desc capsule_of(const goral_mover_desc *d) {
    return (goral_collider_desc){{GORAL_FORM_CAPSULE, .radius = d->radius, .height = d->height},
                                 .position.y = d->height / 2,
                                 .filter = d->filter};
}

goral_body goral_mover_create(goral_physics *physics, const goral_mover_desc *desc) {
    gr_physics_state *s = &physics->state;
    gr_mover mover = {0};
    if (!read(desc, &mover.desc, &physics->error) ||
        !(gr_array_reserve(&physics->allocator, &s->movers, (size_t)s->movers.count + 1) ||
          gr_out_of_memory(&physics->error))) {
        (void)gr_physics_report(physics);
        return (goral_body){0};
    }
    goral_collider_desc capsule = capsule_of(&mover.desc);
    goral_body body =
        goral_body_create(physics, &(goral_body_desc){GORAL_BODY_KINEMATIC, mover.desc.position,
                                                      .asleep = true, .user = mover.desc.user});
    if (!body.index || !goral_collider_create(physics, body, &capsule).index) {
        goral_body_destroy(physics, body);
        return (goral_body){0};
    }
    mover.body = body.index;
    s->movers.items[s->movers.count++] = mover;
    s->bodies.items[body.index].mover = s->movers.count;
    return body;
}

void gr_mover_remove(gr_physics_state *s, const gr_body *body) {
    gr_mover *place = &s->movers.items[body->mover - 1];
    *place = s->movers.items[--s->movers.count];
    s->bodies.items[place->body].mover = body->mover;
}

void gr_mover_jumped(gr_physics_state *s, const gr_body *body, gr_frame *frame) {
    gr_mover *mover = &s->movers.items[body->mover - 1];
    mover->state = (goral_mover_state){0};
    mover->drift = (goral_vec3){0};
    frame->rotation = q_yaw(frame->rotation);
}

// Null if it is none.
static gr_mover *find(const goral_physics *physics, goral_body id) {
    const gr_physics_state *s = &physics->state;
    uint32_t place = s->bodies.items[gr_slot_of_id(&s->body_ids, id)].mover;
    return place ? &s->movers.items[place - 1] : NULL;
}

static gr_mover *require(goral_physics *physics, goral_body id) {
    if (!find(physics, id))
        (void)gr_physics_fail(physics, GORAL_ERROR_ARGUMENT, "the body is no mover");
    return find(physics, id);
}

goral_mover_desc goral_mover_describe(const goral_physics *physics, goral_body mover_id) {
    goral_mover_desc desc =
        find(physics, mover_id) ? find(physics, mover_id)->desc : (goral_mover_desc){0};
    if (find(physics, mover_id)) {
        desc.position = physics->state.bodies.items[mover_id.index].position;
        desc.user = physics->state.bodies.items[mover_id.index].user;
    }
    return desc;
}

bool goral_mover_set(goral_physics *physics, goral_body id, const goral_mover_desc *desc) {
    gr_mover *mover = require(physics, id);
    goral_mover_desc d;
    if (!mover || !read(desc, &d, &physics->error))
        return mover && gr_physics_report(physics);
    gr_body *body = &physics->state.bodies.items[id.index];
    goral_collider_desc capsule = capsule_of(&d);
    if (!goral_collider_set(physics, gr_collider_id(&physics->state, body->first_collider),
                            &capsule))
        return false;
    mover->desc = d;
    body->user = d.user;
    return v_is_zero(v_sub(d.position, body->position)) ||
           goral_body_teleport(physics, id, d.position, body->rotation);
}

bool goral_mover_walk(goral_physics *physics, goral_body id, goral_vec3 velocity) {
    gr_mover *mover = require(physics, id);
    if (!mover || !gr_check_between("the speed", v_length(velocity), 0, FASTEST, &physics->error))
        return mover && gr_physics_report(physics);
    mover->desc.walk = velocity;
    return true;
}

bool goral_mover_jump(goral_physics *physics, goral_body id, float speed) {
    gr_mover *mover = require(physics, id);
    if (!mover || !gr_check_between("the speed", speed, -FASTEST, FASTEST, &physics->error))
        return mover && gr_physics_report(physics);
    mover->desc.rising_speed = speed + (mover->state.on_ground ? GR_MAX(mover->drift.y, 0) : 0);
    return true;
}

bool goral_mover_drop(goral_physics *physics, goral_body id) {
    gr_mover *mover = require(physics, id);
    if (mover)
        mover->drops = true;
    return mover;
}

goral_mover_state goral_mover_get_state(const goral_physics *physics, goral_body mover_id) {
    return find(physics, mover_id) ? find(physics, mover_id)->state : (goral_mover_state){0};
}
