// Keeps each pair's manifolds. Two bodies that have hardly moved against each other keep their
// points, and only their separations change: that is most of a resting heap, and keeps a tall stack
// from drifting.
#include "physics/contacts.h"

#include "base/jobs.h"
#include "physics/pairs.h"
#include "physics/sleep.h"

enum {
    PAIRS_IN_A_TASK = 128,
    LOOK_AHEAD = 4, // pairs
};

enum { // news of a pair
    ASLEEP = 1,
    PARTED = 2,
    WAKES = 4,
};

#define KEEP_WITHIN 0.012f  // metres that a body may go with the same points; less than GR_NEAR
#define KEEP_SHARE 0.1f     // and that share of the smaller form's inner radius
#define KEEP_ROLLING 0.02f  // of those, for what can roll, which a point left behind would drive on
#define MOST_RIM_TURN 0.02f // radians by which a cylinder's turn is foreseen
#define HIT_SPEED 1.0f      // metres a second
#define ONE_WAY_DEPTH 0.05f // metres, past which what is found in it is passing through

// A pair as its first body sees it.
typedef struct view {
    const gr_collider *a, *b;
    gr_frame a_form, b_form;
    gr_approach approach;
    float girth;
} view;

static void follow(const gr_physics_state *s, uint32_t slot, goral_vec3 shift, goral_vec3 turn) {
    const gr_pair *pair = &s->pairs.items[slot];
    goral_vec3 center = s->contacts.items[slot].then.position;
    for (uint32_t m = 0; m < GR_MOST_PATCHES && pair->counts[m]; m++) {
        gr_manifold *manifold = gr_manifold_at(s, slot, m);
        goral_vec3 tilt = v_cross(manifold->normal, turn);
        float rise = v_dot(manifold->normal, shift);
        for (int i = 0; i < pair->counts[m]; i++)
            manifold->spots[i].separation = manifold->first_separations[i] + rise +
                                            v_dot(v_sub(manifold->spots[i].point, center), tilt);
    }
}

// In the space of the first form. `gap` is a distance that they are at least apart.
static int32_t collide(const view *v, gr_frame b_in_a, const gr_approach *approach,
                       gr_patch *patches, float *gap) {
    *gap = 0;
    if (v->a->form.core == GR_CORE_SURFACE)
        return gr_collide_surface(v->a->form.solid, &v->b->form, b_in_a, approach, patches);
    *gap = gr_collide_convex(&v->a->form, &v->b->form, b_in_a, approach, patches);
    return patches->count > 0;
}

// A patch across a wide gap would be in the wrong place, so for what comes from further than its
// own size, it is taken where the two will meet.
static int32_t find_patches(const view *v, gr_patch *patches, goral_vec3 *lead, float *gap) {
    gr_frame b_in_a = gr_frame_seen(v->a_form, v->b_form);
    goral_vec3 way = q_unrotate(v->a_form.rotation, v->approach.way);
    float length = v_length(way), most = GR_MAX(v->girth / 2, GR_NEAR), share = 1;
    gr_approach near = {length > most ? v_scale(way, most / length) : way, v->approach.near};
    int32_t count = collide(v, b_in_a, &near, patches, gap);
    *lead = (goral_vec3){0};
    gr_gap there;
    if (count || length <= most || *gap > length + near.near ||
        !gr_probe_cast(&(gr_placed){v->a->form, {.rotation.w = 1}},
                       &(gr_placed){v->b->form, b_in_a}, NULL, way, &share, &there))
        return count;
    b_in_a.position = v_step(b_in_a.position, way, share);
    near.way = (goral_vec3){0};
    *lead = v_scale(v->approach.way, share);
    return collide(v, b_in_a, &near, patches, gap);
}

static gr_manifold manifold_of(const view *v, const gr_patch *patch, goral_vec3 lead) {
    gr_manifold made = {
        .normal = q_rotate(v->a_form.rotation, patch->normal),
        .friction = sqrtf(v->a->friction * v->b->friction),
        .lead = lead,
        .restitution = GR_MAX(v->a->desc.restitution, v->b->desc.restitution),
    };
    for (int32_t i = 0; i < patch->count; i++) {
        made.first_separations[i] = patch->spots[i].separation - v_dot(made.normal, lead);
        made.spots[i] =
            (gr_spot){gr_frame_out(v->a_form, patch->spots[i].point), made.first_separations[i]};
    }
    return made;
}

// Each old impulse goes to the nearest new point, so that the load is kept as points come and go.
// `shift` is how far the second body has gone, which its points have too if it slides or rolls.
static void inherit(gr_manifold *made, int32_t count, const gr_manifold *old, int32_t old_count,
                    goral_vec3 shift, float reach) {
    for (int32_t i = 0; i < old_count; i++) {
        goral_vec3 point = v_add(old->spots[i].point, shift);
        float least = reach * reach;
        int32_t nearest = -1;
        for (int32_t k = 0; k < count; k++) {
            float square = v_square(v_sub(made->spots[k].point, point));
            nearest = square < least ? k : nearest;
            least = GR_MIN(square, least);
        }
        if (nearest >= 0)
            made->impulses[nearest] += old->impulses[i];
    }
    made->grip = v_add(made->grip, old->grip);
    made->twist += old->twist;
}

// Once it has gone in from a wrong side, it passes until it is clear.
static int32_t keep_one_way(const view *v, gr_pair *pair, const gr_patch *patches, int32_t count) {
    bool is_first = v->a->desc.one_way;
    goral_quat turn =
        is_first ? goral_quat_identity() : q_mul(q_inverse(v->a_form.rotation), v->b_form.rotation);
    bool passes = count && pair->flags & GR_PAIR_PASSING, is_clear = true;
    for (int32_t i = 0; i < count; i++) {
        float separation = patches[i].spots[0].separation;
        bool is_held =
            gr_holds_up(turn, is_first ? patches[i].normal : v_negate(patches[i].normal));
        passes |= !is_held || (!pair->counts[0] && separation < -ONE_WAY_DEPTH);
        is_clear &= separation > -GR_SLOP && is_held;
    }
    passes &= !is_clear;
    pair->flags = passes ? pair->flags | GR_PAIR_PASSING : pair->flags & ~(uint32_t)GR_PAIR_PASSING;
    return passes ? 0 : count;
}

// The first spot is the deepest.
static bool lies_flat(const gr_patch *patch) {
    bool is_flat = patch->count > 2;
    for (int32_t i = 1; i < patch->count; i++)
        is_flat &= patch->spots[i].separation - patch->spots[0].separation < GR_SLOP / 5;
    return is_flat;
}

static void turn_back(gr_manifold *made, int32_t count, goral_vec3 center, goral_vec3 turn) {
    goral_vec3 tilt = v_cross(made->normal, turn);
    for (int32_t i = 0; i < count; i++) {
        made->first_separations[i] -= v_dot(v_sub(made->spots[i].point, center), tilt);
        made->spots[i].separation = made->first_separations[i];
    }
}

static void take_anew(const gr_physics_state *s, uint32_t slot, gr_frame now, gr_approach approach,
                      goral_vec3 turn) {
    gr_pair *pair = &s->pairs.items[slot];
    gr_contact *contact = &s->contacts.items[slot];
    const gr_body *first = &s->bodies.items[pair->bodies[0]];
    const gr_body *second = &s->bodies.items[pair->bodies[1]];
    view v = {&s->colliders.items[pair->ends.owners[0]], &s->colliders.items[pair->ends.owners[1]],
              .approach = approach};
    goral_vec3 offset = v_sub(v.b->frame.position, second->local_center);
    v.a_form = (gr_frame){v_sub(v.a->frame.position, first->local_center), v.a->frame.rotation};
    // A wobbling cylinder's point runs round its rim. One that lagged would drive it on for ever,
    // so it is taken as the two will be turned.
    bool has_rim = v.a->form.core == GR_CORE_CYLINDER || v.b->form.core == GR_CORE_CYLINDER;
    gr_frame ahead = now;
    if (has_rim) {
        turn = v_scale(turn, MOST_RIM_TURN / GR_MAX(v_length(turn), MOST_RIM_TURN));
        ahead.rotation = goral_quat_normalize(
            q_mul((goral_quat){turn.x / 2, turn.y / 2, turn.z / 2, 1}, now.rotation));
    }
    v.b_form = gr_frame_then(ahead, (gr_frame){offset, v.b->frame.rotation});
    v.girth = gr_is_dynamic(first) ? GR_MIN(first->girth, second->girth) : second->girth;

    gr_patch patches[GR_MOST_PATCHES];
    goral_vec3 lead;
    float gap;
    int32_t count = find_patches(&v, patches, &lead, &gap);
    bool is_far = !count;
    if (pair->flags & GR_PAIR_ONE_WAY)
        count = keep_one_way(&v, pair, patches, count);
    gr_manifold made[GR_MOST_PATCHES];
    for (int32_t i = 0; i < count; i++) {
        made[i] = manifold_of(&v, &patches[i], lead);
        if (has_rim)
            turn_back(&made[i], patches[i].count, v_add(now.position, lead), turn);
    }
    for (uint32_t m = 0; m < GR_MOST_PATCHES && pair->counts[m] && count; m++) {
        const gr_manifold *old = gr_manifold_at(s, slot, m);
        int32_t heir = 0;
        for (int32_t i = 1; i < count; i++)
            heir = v_dot(made[i].normal, old->normal) > v_dot(made[heir].normal, old->normal)
                       ? i
                       : heir;
        if (v_dot(made[heir].normal, old->normal) > 0.7f)
            inherit(&made[heir], patches[heir].count, old, pair->counts[m],
                    v_sub(v_add(now.position, lead), v_add(contact->then.position, old->lead)),
                    v.girth);
    }
    for (int32_t i = 0; i < GR_MOST_PATCHES; i++) {
        pair->counts[i] = (uint8_t)(i < count ? patches[i].count : 0);
        if (i < count)
            *gr_manifold_at(s, slot, (uint32_t)i) = made[i];
    }
    float keep = GR_MIN(KEEP_WITHIN, KEEP_SHARE * v.girth);
    if (count && ((has_rim && !lies_flat(patches)) ||
                  (patches->count < 3 && (v.a->form.radius > 0 || v.b->form.radius > 0))))
        keep *= KEEP_ROLLING;
    contact->then = now;
    contact->slack = !v_is_zero(lead) ? -1 : is_far ? GR_MAX(keep, gap - GR_NEAR / 2) : keep;
    contact->swing = v.b->form.core == GR_CORE_POINT ? v_length(offset) : second->reach;
}

static uint8_t update_pair(const gr_physics_state *s, uint32_t slot) {
    gr_pair *pair = &s->pairs.items[slot];
    const gr_contact *contact = &s->contacts.items[slot];
    const gr_body *a = &s->bodies.items[pair->bodies[0]], *b = &s->bodies.items[pair->bodies[1]];
    bool is_asleep = !((a->flags | b->flags) & GR_BODY_AWAKE);
    goral_vec3 offset = v_sub(b->center, a->center);
    gr_frame now = {q_unrotate(a->rotation, offset), q_mul(q_inverse(a->rotation), b->rotation)};
    goral_vec3 velocity = v_sub(v_sub(b->velocity, a->velocity), v_cross(a->spin, offset));
    float spin = v_length(v_sub(b->spin, a->spin)), seconds = s->clock.seconds;

    goral_quat q = q_mul(now.rotation, q_inverse(contact->then.rotation));
    goral_vec3 shift = v_sub(now.position, contact->then.position);
    goral_vec3 turn = v_scale((goral_vec3){q.x, q.y, q.z}, q.w < 0 ? -2.0f : 2.0f);
    float drift = v_length(shift) + v_length(turn) * contact->swing;
    if (drift + (v_length(velocity) + spin * contact->swing) * seconds < contact->slack) {
        follow(s, slot, shift, turn);
    } else {
        drift = 0;
        float swing = contact->slack < 0 ? b->reach : contact->swing;
        take_anew(s, slot, now,
                  (gr_approach){q_unrotate(a->rotation, gr_foreseen_way(velocity, seconds)),
                                GR_NEAR + GR_MIN(spin * seconds, 0.5f) * swing},
                  q_unrotate(a->rotation, v_scale(v_sub(b->spin, a->spin), seconds)));
    }

    const gr_odometer *odometers = s->odometers.items;
    pair->due = pair->counts[0] || pair->flags & GR_PAIR_PASSING
                    ? 0
                    : odometers[pair->bodies[0]].gone + odometers[pair->bodies[1]].gone +
                          (contact->slack - drift);
    float least = INFINITY;
    for (uint32_t m = 0; m < GR_MOST_PATCHES && pair->counts[m]; m++)
        for (int i = 0; i < pair->counts[m]; i++)
            least = GR_MIN(least, gr_manifold_at(s, slot, m)->spots[i].separation);
    bool has_sleeper =
        !(b->flags & GR_BODY_AWAKE) || (gr_is_dynamic(a) && !(a->flags & GR_BODY_AWAKE));
    bool wakes =
        is_asleep ? least < -GR_NEAR && pair->flags & GR_PAIR_NEW : has_sleeper && pair->counts[0];
    pair->flags &= ~(uint32_t)(GR_PAIR_CLOSE | GR_PAIR_NEW);
    pair->flags |= least <= GR_SLOP ? GR_PAIR_CLOSE : 0;
    return (uint8_t)((is_asleep ? ASLEEP : 0) | (wakes ? WAKES : 0) |
                     (pair->flags & GR_PAIR_TOUCHING && least > GR_NEAR ? PARTED : 0));
}

// Most pairs are apart, and are passed over with no look at their bodies.
static void update_some(void *data, uint32_t first, uint32_t end) {
    const goral_physics *physics = data;
    const gr_physics_state *s = &physics->state;
    const uint32_t *slots = physics->listed.items;
    while (first < end) {
        uint32_t due[PAIRS_IN_A_TASK] = {0}, count = 0;
        for (; first < end && count < PAIRS_IN_A_TASK; first++) {
            const gr_pair *pair = &s->pairs.items[slots[first]];
            uint32_t a = pair->bodies[0], b = pair->bodies[1];
            bool is_awake = gr_bits_has(&s->awake_bodies, a) || gr_bits_has(&s->awake_bodies, b);
            physics->news.items[first] = is_awake ? 0 : ASLEEP;
            due[count] = first;
            count += s->odometers.items[a].going + s->odometers.items[b].going >= pair->due;
        }
        for (uint32_t i = 0; i < count + LOOK_AHEAD; i++) {
            if (i < count) {
                const gr_pair *coming = &s->pairs.items[slots[due[i]]];
                for (int side = 0; side < 2; side++) {
                    __builtin_prefetch(&s->bodies.items[coming->bodies[side]]);
                    __builtin_prefetch(&s->bodies.items[coming->bodies[side]].girth);
                }
                gr_contact_prefetch(s, slots[due[i]]);
            }
            if (i >= LOOK_AHEAD)
                physics->news.items[due[i - LOOK_AHEAD]] =
                    update_pair(s, slots[due[i - LOOK_AHEAD]]);
        }
    }
}

bool gr_contacts_update(goral_physics *physics) {
    gr_physics_state *s = &physics->state;
    gr_index_array *listed = &physics->listed;
    if (!gr_bits_list(&s->awake_pairs, &physics->allocator, listed) ||
        !gr_array_reserve(&physics->allocator, &physics->news, listed->count))
        return false;
    gr_jobs_spread(&physics->jobs, listed->count, PAIRS_IN_A_TASK, update_some, physics);
    uint8_t all = 0;
    for (uint32_t i = 0; i < listed->count; i++) {
        gr_pair *pair = &s->pairs.items[listed->items[i]];
        uint8_t news = physics->news.items[i];
        all |= news;
        if (news & ASLEEP)
            gr_bits_remove(&s->awake_pairs, listed->items[i]);
        if (news & PARTED) {
            pair->flags &= ~(uint32_t)GR_PAIR_TOUCHING;
            gr_physics_tell(physics, gr_pair_event(s, pair, GORAL_PHYSICS_CONTACT_END));
        }
    }
    for (uint32_t i = 0; all & WAKES && i < listed->count; i++)
        for (int side = 0; side < 2 && physics->news.items[i] & WAKES; side++) {
            uint32_t body = s->pairs.items[listed->items[i]].bodies[side];
            if (gr_is_dynamic(&s->bodies.items[body]) && !gr_bits_has(&s->awake_bodies, body))
                gr_wake(s, body);
        }
    return !(all & (ASLEEP | WAKES)) || gr_bits_list(&s->awake_pairs, &physics->allocator, listed);
}

static void report(goral_physics *physics, uint32_t item, goral_physics_event_type type,
                   float speed) {
    const gr_physics_state *s = &physics->state;
    const gr_pair *pair = &s->pairs.items[item / GR_MOST_PATCHES];
    const gr_manifold *manifold = gr_manifold_at(s, item / GR_MOST_PATCHES, item % GR_MOST_PATCHES);
    const gr_body *body = &s->bodies.items[pair->bodies[0]];
    float deepest = manifold->spots[0].separation, count = 0;
    goral_vec3 sum = {0};
    for (int i = 0; i < pair->counts[item % GR_MOST_PATCHES]; i++)
        if (manifold->spots[i].separation <= deepest + GR_SLOP) {
            sum = v_add(sum, manifold->spots[i].point);
            count++;
        }
    goral_physics_event event = gr_pair_event(s, pair, type);
    event.point = v_add(body->center, q_rotate(body->rotation, v_scale(sum, 1 / count)));
    event.normal = q_rotate(body->rotation, manifold->normal);
    event.speed = GR_MAX(speed, 0);
    gr_physics_tell(physics, event);
}

void gr_contacts_report(goral_physics *physics) {
    const gr_plan *plan = &physics->plan;
    for (uint32_t i = plan->wanted_joints; i < plan->wanted.count; i++) {
        const gr_want *want = &plan->wanted.items[i];
        gr_pair *pair = &physics->state.pairs.items[want->item / GR_MOST_PATCHES];
        float impact = plan->impacts.items[want->lane];
        // A hit that was foreseen is spread over two steps, and is told once.
        uint32_t hit = (uint32_t)GR_PAIR_HIT << want->item % GR_MOST_PATCHES;
        bool is_told = pair->flags & GR_PAIR_TOUCHING && pair->flags & hit;
        pair->flags = impact >= HIT_SPEED ? pair->flags | hit : pair->flags & ~hit;
        if (!(pair->flags & GR_PAIR_TOUCHING) && (impact >= 0 || pair->flags & GR_PAIR_CLOSE)) {
            pair->flags |= GR_PAIR_TOUCHING;
            report(physics, want->item, GORAL_PHYSICS_CONTACT_BEGIN, impact);
        }
        if (impact >= HIT_SPEED && !is_told)
            report(physics, want->item, GORAL_PHYSICS_CONTACT_HIT, impact);
    }
}
