// Bodies' velocities, and the forces and impulses that a game applies.
#include "base/numbers.h"
#include "physics/bodies.h"
#include "physics/pairs.h"
#include "physics/sleep.h"

static const gr_body *body_or_world(const goral_physics *physics, goral_body id) {
    return &physics->state.bodies.items[gr_slot_of_id(&physics->state.body_ids, id)];
}

goral_vec3 goral_body_velocity(const goral_physics *physics, goral_body body_id) {
    const gr_body *body = body_or_world(physics, body_id);
    return body->mover ? physics->state.movers.items[body->mover - 1].state.velocity
                       : body->velocity;
}

goral_vec3 goral_body_angular_velocity(const goral_physics *physics, goral_body body_id) {
    return body_or_world(physics, body_id)->spin;
}

goral_vec3 goral_body_velocity_at(const goral_physics *physics, goral_body body_id,
                                  goral_vec3 point) {
    const gr_body *body = body_or_world(physics, body_id);
    return v_add(goral_body_velocity(physics, body_id),
                 v_cross(body->spin, v_sub(point, body->center)));
}

// Null is a failure, which has been reported.
static gr_body *body_for(goral_physics *physics, goral_body id, const char *name,
                         goral_vec3 vector) {
    if (gr_check_numbers(name, &vector, 1, sizeof vector, &physics->error))
        return gr_body_require(physics, id);
    (void)gr_physics_report(physics);
    return NULL;
}

static bool set_going(goral_physics *physics, goral_body id, goral_vec3 velocity, goral_vec3 spin) {
    gr_body *body = &physics->state.bodies.items[id.index];
    body->velocity = velocity;
    body->spin = spin;
    gr_body_hold(body);
    if (!v_is_zero(body->velocity) || !v_is_zero(body->spin))
        gr_wake(&physics->state, id.index);
    if (v_length(body->velocity) < GR_LARGEST_NUMBER)
        gr_boxes_refit(&physics->state, body);
    return true;
}

bool goral_body_set_velocity(goral_physics *physics, goral_body id, goral_vec3 velocity) {
    const gr_body *body = body_for(physics, id, "the velocity", velocity);
    return body && set_going(physics, id, velocity, body->spin);
}

bool goral_body_set_angular_velocity(goral_physics *physics, goral_body id, goral_vec3 velocity) {
    const gr_body *body = body_for(physics, id, "the angular velocity", velocity);
    return body && set_going(physics, id, body->velocity, velocity);
}

bool goral_body_move_to(goral_physics *physics, goral_body id, goral_vec3 position,
                        goral_quat rotation, float seconds) {
    const gr_body *body = gr_body_require(physics, id);
    gr_frame goal = {position, rotation};
    if (!body || !gr_check_place(&goal, &physics->error) ||
        !gr_check_between("seconds", seconds, 1e-4f, GR_LARGEST_NUMBER, &physics->error))
        return body && gr_physics_report(physics);
    goral_vec3 way = v_sub(gr_frame_out(goal, body->local_center), body->center);
    goral_vec3 turn = q_turn(q_mul(goal.rotation, q_inverse(body->rotation)));
    return set_going(physics, id, v_scale(way, 1 / seconds), v_scale(turn, 1 / seconds));
}

typedef enum effort {
    FORCE,
    IMPULSE
} effort;

// With a point, the turning is what that gives.
static bool apply(goral_physics *physics, goral_body id, effort kind, goral_vec3 push,
                  goral_vec3 turn, const goral_vec3 *point) {
    gr_body *body =
        body_for(physics, id, kind == FORCE ? "the force" : "the impulse", v_add(push, turn));
    if (!body || (point && !body_for(physics, id, "the point", *point)))
        return false;
    if (!gr_is_dynamic(body) || body->flags & GR_BODY_DISABLED || v_is_zero(v_add(push, turn)))
        return true;
    if (point)
        turn = v_cross(v_sub(*point, body->center), push);
    gr_wake(&physics->state, id.index);
    if (kind == IMPULSE)
        return set_going(physics, id, v_add(body->velocity, v_mul(body->inverse_mass, push)),
                         v_add(body->spin, gr_tensor_times(&body->inverse_inertia, turn)));
    body->force = v_add(body->force, push);
    body->torque = v_add(body->torque, turn);
    return true;
}

bool goral_body_add_force(goral_physics *physics, goral_body body, goral_vec3 force) {
    return apply(physics, body, FORCE, force, (goral_vec3){0}, NULL);
}

bool goral_body_add_force_at(goral_physics *physics, goral_body body, goral_vec3 force,
                             goral_vec3 point) {
    return apply(physics, body, FORCE, force, (goral_vec3){0}, &point);
}

bool goral_body_add_torque(goral_physics *physics, goral_body body, goral_vec3 torque) {
    return apply(physics, body, FORCE, (goral_vec3){0}, torque, NULL);
}

bool goral_body_add_impulse(goral_physics *physics, goral_body body, goral_vec3 impulse) {
    return apply(physics, body, IMPULSE, impulse, (goral_vec3){0}, NULL);
}

bool goral_body_add_impulse_at(goral_physics *physics, goral_body body, goral_vec3 impulse,
                               goral_vec3 point) {
    return apply(physics, body, IMPULSE, impulse, (goral_vec3){0}, &point);
}

bool goral_body_add_angular_impulse(goral_physics *physics, goral_body body, goral_vec3 impulse) {
    return apply(physics, body, IMPULSE, (goral_vec3){0}, impulse, NULL);
}
