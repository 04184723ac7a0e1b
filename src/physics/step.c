// The order of a step.
#include "base/numbers.h"
#include "physics/bodies.h"
#include "physics/constraints.h"
#include "physics/contacts.h"
#include "physics/landing.h"
#include "physics/mover.h"
#include "physics/pairs.h"
#include "physics/sleep.h"
#include "physics/solver/substeps.h"
#include "physics/triggers.h"

// A body that is flung out of the world is lost before it can pass that on to anything.
static void look_ahead(goral_physics *physics) {
    gr_physics_state *s = &physics->state;
    float seconds = s->clock.seconds;
    for (uint32_t slot = 0; (slot = gr_bits_next(&s->awake_bodies, slot));) {
        const gr_body *body = &s->bodies.items[slot];
        goral_vec3 velocity =
            v_step(body->velocity, v_mul(body->force, body->inverse_mass), seconds);
        goral_vec3 spin =
            v_step(body->spin, gr_tensor_times(&body->inverse_inertia, body->torque), seconds);
        if (!gr_is_in_world(v_step(body->center, velocity, seconds)) ||
            !(v_square(spin) < INFINITY))
            gr_body_lose(physics, slot);
        gr_odometer *odometer = &s->odometers.items[slot];
        odometer->going = odometer->gone +
                          (v_length(body->velocity) + v_length(body->spin) * body->reach) * seconds;
    }
}

static bool prepare(goral_physics *physics) {
    gr_physics_state *s = &physics->state;
    look_ahead(physics);
    if (!gr_pairs_update(physics) || !gr_contacts_update(physics) ||
        !gr_plan_make(&physics->plan, s, &physics->listed, &physics->allocator))
        return false;
    size_t seats = physics->plan.seated.count;
    return gr_array_reserve(&physics->allocator, &physics->news, seats) &&
           gr_array_reserve(&physics->allocator, &s->moved_bodies, seats + s->movers.count);
}

bool goral_physics_step(goral_physics *physics, float seconds) {
    gr_physics_state *s = &physics->state;
    if (!gr_check_between("seconds", seconds, 1e-4f, 1, &physics->error))
        return gr_physics_report(physics);
    s->clock.seconds = seconds;
    s->events.count = s->moved_bodies.count = 0;
    if (!prepare(physics))
        return gr_physics_out_of_memory(physics);
    s->clock.steps++;

    gr_solve(&physics->plan, s, &physics->jobs);
    gr_contacts_report(physics);
    gr_bodies_land(physics);
    gr_sleep_islands(physics);
    gr_constraints_break(physics);
    gr_bodies_lose(physics);
    gr_movers_move(physics);
    bool is_whole =
        gr_pairs_update(physics) && gr_triggers_update(physics) && !s->clock.lost_events;

    gr_physics_events told = s->pending;
    s->pending = s->events;
    s->events = told;
    s->clock.lost_events = false;
    return is_whole || gr_physics_out_of_memory(physics);
}
