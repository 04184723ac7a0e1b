// Moves each body to where the solver left it, unless that is through something static.
//
// Contacts are foreseen from the velocities at the start of a step, which stops most fast bodies.
// This catches the rest: those that are struck in the step, or that turn as they hit.
#include "physics/landing.h"

#include "base/jobs.h"
#include "physics/bodies.h"
#include "physics/mass.h"
#include "physics/pairs.h"
#include "physics/rings.h"
#include "physics/sleep.h"

enum {
    BODIES_IN_A_TASK = 64
};

enum { // news of a body
    HAS_NEW_BOX = 1,
    IS_LOST = 2,
    HAS_STOPPED = 4,
};

#define FAST_SHARE 0.5f // of its girth, that it goes in a step
#define SINKING 0.03f   // metres, or a fifth of its size, to which a swept form may go in
#define KERNEL_SHARE 0.25f

typedef struct sweeper {
    const gr_physics_state *s;
    const gr_collider *collider;
    gr_placed probe;
    gr_form kernel;
    goral_vec3 way;
    gr_sweep sweep;
} sweeper;

// Whether the solver has had a patch between the two in this step.
static bool is_foreseen(const gr_physics_state *s, const gr_collider *collider, uint32_t other) {
    for (uint32_t end = collider->first_pair; end; end = gr_next_pair(s, end))
        if (s->pairs.items[end / 2].ends.owners[0] == other)
            return s->pairs.items[end / 2].counts[0];
    return false;
}

// To stop a body that the solver has in hand would tear it from its joints, so then it is only its
// kernel that must not go through.
static void sweep_against(void *context, uint32_t slot) {
    sweeper *w = context;
    const gr_collider *other = &w->s->colliders.items[slot];
    if (other->desc.trigger || !gr_filters_agree(other->desc.filter, w->collider->desc.filter) ||
        gr_are_kept_apart(w->s, w->collider->body, other->body))
        return;
    gr_placed target = gr_collider_placed(w->s, other);
    gr_placed probe = {is_foreseen(w->s, w->collider, slot) ? w->kernel : w->probe.form,
                       w->probe.frame};
    float share = w->sweep.limit;
    gr_gap gap;
    if (gr_probe_cast(&target, &probe, other->desc.one_way ? NULL : &w->kernel, w->way, &share,
                      &gap) &&
        (!other->desc.one_way || (share > 0 && gr_holds_up(target.frame.rotation, gap.normal))))
        w->sweep.limit = share;
}

// The share of its way that it can go. Each form is a little smaller, so that one which slides
// along a floor does not catch on the next piece of it.
static float clear_share(const gr_physics_state *s, const gr_body *body, goral_vec3 way) {
    float share = 1;
    for (uint32_t c = body->first_collider; c; c = s->colliders.items[c].next) {
        sweeper w = {s, &s->colliders.items[c], gr_collider_placed(s, &s->colliders.items[c]),
                     .way = way};
        if (w.collider->desc.trigger || w.collider->desc.one_way)
            continue;
        float inner = gr_form_inner_radius(&w.probe.form);
        w.probe.form = gr_form_scaled(w.probe.form, GR_MAX(1 - SINKING / inner, 0.8f));
        w.kernel = (gr_form){GR_CORE_POINT, .radius = KERNEL_SHARE * inner};
        w.sweep = gr_sweep_of(gr_form_bounds(&w.probe.form, w.probe.frame), way);
        w.sweep.limit = share;
        gr_box_tree_sweep(&s->trees[0], &w.sweep, sweep_against, &w);
        share = w.sweep.limit;
    }
    return share;
}

// A lopsided body that has turned keeps its angular momentum, and not its angular velocity. That
// alone would gain energy, so the energy is then put back as it was.
static void precess(gr_body *body, goral_quat before) {
    goral_vec3 spin = q_unrotate(before, body->spin);
    goral_vec3 momentum = q_rotate(before, gr_tensor_times(&body->inertia, spin));
    goral_vec3 next = gr_tensor_times(&body->inverse_inertia, momentum);
    float energy = v_dot(next, momentum), ratio = v_dot(body->spin, momentum) / energy;
    if (energy > FLT_MIN && ratio > 0)
        body->spin = v_scale(next, sqrtf(ratio));
}

static uint8_t land(const goral_physics *physics, uint32_t slot) {
    const gr_physics_state *s = &physics->state;
    gr_body *body = &s->bodies.items[slot];
    uint32_t seat = physics->plan.seat_of.items[slot];
    const gr_speeds *speeds = &physics->plan.speeds[seat];
    const gr_shift *shift = &physics->plan.shifts[seat];
    goral_vec3 way = shift->way;
    goral_quat before = body->rotation, turn = shift->rotation;
    if (!gr_is_in_world(v_add(body->center, way)) ||
        !(v_square(speeds->velocity) + v_square(speeds->spin) + turn.w < INFINITY))
        return IS_LOST;
    body->flags &= (uint8_t)~GR_BODY_FAST;
    if (v_length(way) > FAST_SHARE * body->girth) {
        float share = gr_is_dynamic(body) ? clear_share(s, body, way) : 1;
        body->flags |= GR_BODY_FAST;
        way = v_scale(way, share);
        turn = share < 1 ? goral_quat_nlerp(goral_quat_identity(), turn, share) : turn;
    }
    gr_odometer *odometer = &s->odometers.items[slot];
    odometer->going = odometer->gone += v_length(way) + v_length(shift->turn) * body->reach;
    body->travel = way;
    body->center = v_add(body->center, way);
    body->velocity = speeds->velocity;
    body->spin = speeds->spin;
    body->force = body->torque = (goral_vec3){0};
    if (!v_is_zero(shift->turn)) {
        body->rotation = goral_quat_normalize(q_mul(turn, before));
        if (body->flags & GR_BODY_LOPSIDED)
            gr_body_orient(body);
        if (body->flags & GR_BODY_LOPSIDED && !body->frozen_rotation)
            precess(body, before);
    }
    body->position = v_is_zero(shift->turn)
                         ? v_add(body->position, way)
                         : v_sub(body->center, q_rotate(body->rotation, body->local_center));
    // By how far it went too, since what is being pushed out of something has no velocity.
    float speed = v_length(body->velocity) + v_length(body->spin) * body->reach;
    float seconds = s->clock.seconds, crept = v_length(way) / seconds;
    body->rest_time = GR_MAX(speed, crept) < GR_RESTING_SPEED ? body->rest_time + seconds : 0;
    return (uint8_t)((gr_boxes_renew(s, body) ? HAS_NEW_BOX : 0) |
                     (!gr_is_dynamic(body) && v_is_zero(body->velocity) && v_is_zero(body->spin)
                          ? HAS_STOPPED
                          : 0));
}

static void land_some(void *data, uint32_t first, uint32_t end) {
    const goral_physics *physics = data;
    for (uint32_t i = first; i < end; i++)
        physics->news.items[i] = land(physics, physics->plan.awake.items[i]);
}

void gr_bodies_land(goral_physics *physics) {
    gr_physics_state *s = &physics->state;
    const gr_index_array *awake = &physics->plan.awake;
    gr_jobs_spread(&physics->jobs, awake->count, BODIES_IN_A_TASK, land_some, physics);
    for (uint32_t i = 0; i < awake->count; i++) {
        uint32_t slot = awake->items[i], news = physics->news.items[i];
        s->moved_bodies.items[s->moved_bodies.count++] = gr_body_id(s, slot);
        if (news & HAS_NEW_BOX)
            gr_boxes_commit(s, &s->bodies.items[slot]);
        if (news & HAS_STOPPED)
            gr_put_to_sleep(s, slot);
    }
}

void gr_bodies_lose(goral_physics *physics) {
    const gr_index_array *awake = &physics->plan.awake;
    for (uint32_t i = 0; i < awake->count; i++)
        if (physics->news.items[i] & IS_LOST)
            gr_body_lose(physics, awake->items[i]);
}
