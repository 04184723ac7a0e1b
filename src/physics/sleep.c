// No island is stored. Waking spreads along contacts and constraints, and now and then the bodies
// that are awake are sorted into islands to see if any has come to rest.
#include "physics/sleep.h"

#include "physics/pairs.h"
#include "physics/rings.h"

enum {
    STEPS_BETWEEN_LOOKS = 8
};

#define TIME_TO_SLEEP 0.5f // seconds

// Puts it on the list of those whose neighbours are still to be seen.
static void rouse(gr_physics_state *s, uint32_t slot, uint32_t *waiting) {
    gr_body *body = &s->bodies.items[slot];
    if (body->flags & (GR_BODY_AWAKE | GR_BODY_DISABLED) || body->type == GORAL_BODY_STATIC)
        return;
    body->flags |= GR_BODY_AWAKE;
    body->rest_time = 0;
    body->next_to_wake = *waiting;
    *waiting = slot;
    gr_bits_add(&s->awake_bodies, slot);
}

static void rouse_touching(gr_physics_state *s, const gr_collider *collider, uint32_t *waiting) {
    for (uint32_t end = collider->first_pair; end; end = gr_next_pair(s, end)) {
        const gr_pair *pair = &s->pairs.items[end / 2];
        gr_pair_wake(s, end / 2);
        if (pair->counts[0] && gr_is_dynamic(&s->bodies.items[pair->bodies[!(end % 2)]]))
            rouse(s, pair->bodies[!(end % 2)], waiting);
    }
}

static void rouse_neighbours(gr_physics_state *s, uint32_t slot, uint32_t *waiting) {
    const gr_body *body = &s->bodies.items[slot];
    for (uint32_t c = body->first_collider; c; c = s->colliders.items[c].next)
        rouse_touching(s, &s->colliders.items[c], waiting);
    for (uint32_t end = body->first_constraint; end; end = gr_next_constraint(s, end)) {
        uint32_t other = s->constraints.items[end / 2].ends.owners[!(end % 2)];
        if (gr_is_dynamic(&s->bodies.items[other]))
            rouse(s, other, waiting);
    }
}

static void spread(gr_physics_state *s, uint32_t waiting) {
    while (waiting) {
        uint32_t slot = waiting;
        waiting = s->bodies.items[slot].next_to_wake;
        rouse_neighbours(s, slot, &waiting);
    }
}

void gr_wake(gr_physics_state *s, uint32_t body) {
    uint32_t waiting = 0;
    s->bodies.items[body].rest_time = 0;
    rouse(s, body, &waiting);
    spread(s, waiting);
}

void gr_wake_neighbours(gr_physics_state *s, uint32_t body) {
    uint32_t waiting = 0;
    rouse_neighbours(s, body, &waiting);
    spread(s, waiting);
}

void gr_wake_touching(gr_physics_state *s, const gr_collider *collider) {
    uint32_t waiting = 0;
    rouse_touching(s, collider, &waiting);
    spread(s, waiting);
}

void gr_put_to_sleep(gr_physics_state *s, uint32_t slot) {
    gr_body *body = &s->bodies.items[slot];
    body->flags &= (uint8_t) ~(GR_BODY_AWAKE | GR_BODY_FAST);
    body->velocity = body->spin = body->force = body->torque = (goral_vec3){0};
    gr_bits_remove(&s->awake_bodies, slot);
}

// ---- Falling asleep

// An island goes by its lowest seat, and seat 0 gathers all that must stay awake.
static uint32_t island_of(uint32_t *leaders, uint32_t seat) {
    while (leaders[seat] != seat)
        seat = leaders[seat] = leaders[leaders[seat]];
    return seat;
}

// A body with no seat is still, and joins nothing.
static void join(uint32_t *leaders, const gr_plan *plan, const uint32_t *bodies) {
    uint32_t a = plan->seat_of.items[bodies[0]], b = plan->seat_of.items[bodies[1]];
    if (!a || !b)
        return;
    a = island_of(leaders, a);
    b = island_of(leaders, b);
    leaders[GR_MAX(a, b)] = GR_MIN(a, b);
}

// A motor may be slower than what counts as rest. One that has stalled may sleep.
static bool is_running(const gr_physics_state *s, const gr_constraint *c) {
    const gr_body *a = &s->bodies.items[c->ends.owners[0]],
                  *b = &s->bodies.items[c->ends.owners[1]];
    const goral_drive *drive = &c->desc.drive;
    float wished = c->desc.kind == GORAL_CONSTRAINT_BALL ? v_length(drive->angular_velocity)
                                                         : fabsf(drive->speed);
    goral_vec3 speed = c->desc.kind <= GORAL_CONSTRAINT_HINGE ? v_sub(b->spin, a->spin)
                                                              : v_sub(b->velocity, a->velocity);
    return wished > 0 && v_length(speed) > wished / 2;
}

// The seats are as the step had them. A body that has been woken since has none, and one that
// touches it wakes in the next step.
void gr_sleep_islands(goral_physics *physics) {
    gr_physics_state *s = &physics->state;
    const gr_plan *plan = &physics->plan;
    if (s->clock.settings.no_sleep || s->clock.steps % STEPS_BETWEEN_LOOKS ||
        !gr_array_reserve(&physics->allocator, &physics->leaders, plan->seated.count))
        return;
    uint32_t *leaders = physics->leaders.items, tired = 0;
    for (uint32_t seat = 0; seat < plan->seated.count; seat++) {
        const gr_body *body = &s->bodies.items[plan->seated.items[seat]];
        bool is_tired = gr_is_dynamic(body) && body->rest_time >= TIME_TO_SLEEP &&
                        !(body->flags & GR_BODY_NO_SLEEP);
        leaders[seat] = is_tired ? seat : 0;
        tired += is_tired;
    }
    if (!tired)
        return;
    for (uint32_t i = 0; i < plan->wanted_joints; i++) {
        const gr_constraint *c = &s->constraints.items[plan->wanted.items[i].item];
        for (int side = 0; side < 2 && is_running(s, c); side++)
            leaders[plan->seat_of.items[c->ends.owners[side]]] = 0;
    }
    for (uint32_t i = 0; i < plan->wanted.count; i++) {
        const gr_want *want = &plan->wanted.items[i];
        join(leaders, plan,
             i < plan->wanted_joints ? s->constraints.items[want->item].ends.owners
                                     : s->pairs.items[want->item / GR_MOST_PATCHES].bodies);
    }
    for (uint32_t seat = 1; seat < plan->seated.count; seat++)
        if (island_of(leaders, seat))
            gr_put_to_sleep(s, plan->seated.items[seat]);
}
