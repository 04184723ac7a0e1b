// A trigger holds what overlaps it at the end of a step, and for that one step, what went right
// through it.
#include "physics/triggers.h"

#include "base/jobs.h"

enum {
    PAIRS_IN_A_TASK = 64
};

typedef enum finding {
    OUTSIDE,
    INSIDE,
    CROSSED
} finding;

static goral_vec3 hurry_of(const gr_body *body) {
    return body->flags & GR_BODY_FAST ? body->travel : (goral_vec3){0};
}

static finding look(const gr_physics_state *s, const gr_pair *pair) {
    int surface = s->colliders.items[pair->ends.owners[1]].form.core == GR_CORE_SURFACE;
    gr_placed target = gr_collider_placed(s, &s->colliders.items[pair->ends.owners[surface]]);
    gr_placed probe = gr_collider_placed(s, &s->colliders.items[pair->ends.owners[!surface]]);
    bool was_inside = pair->flags & GR_PAIR_TOUCHING;
    gr_gap gap;
    // What rests against its edge would else go in and out with each rounding.
    if (gr_probe_gap(&target, &probe, was_inside ? GR_SLOP / 5 : 0, &gap))
        return INSIDE;
    goral_vec3 back = v_sub(hurry_of(&s->bodies.items[pair->bodies[surface]]),
                            hurry_of(&s->bodies.items[pair->bodies[!surface]]));
    float share = 1;
    return !was_inside && !v_is_zero(back) &&
                   gr_probe_cast(&target, &probe, NULL, back, &share, &gap)
               ? CROSSED
               : OUTSIDE;
}

static void look_at_some(void *data, uint32_t first, uint32_t end) {
    const goral_physics *physics = data;
    const gr_physics_state *s = &physics->state;
    for (uint32_t i = first; i < end; i++)
        physics->news.items[i] = (uint8_t)look(s, &s->pairs.items[physics->listed.items[i]]);
}

bool gr_triggers_update(goral_physics *physics) {
    gr_physics_state *s = &physics->state;
    gr_index_array *listed = &physics->listed;
    if (!gr_bits_list(&s->awake_triggers, &physics->allocator, listed) ||
        !gr_array_reserve(&physics->allocator, &physics->news, listed->count))
        return false;
    gr_jobs_spread(&physics->jobs, listed->count, PAIRS_IN_A_TASK, look_at_some, physics);
    for (uint32_t i = 0; i < listed->count; i++) {
        gr_pair *pair = &s->pairs.items[listed->items[i]];
        finding found = physics->news.items[i];
        if ((found != OUTSIDE) != !!(pair->flags & GR_PAIR_TOUCHING)) {
            pair->flags ^= GR_PAIR_TOUCHING;
            gr_physics_tell(physics, gr_pair_event(s, pair,
                                                   found != OUTSIDE ? GORAL_PHYSICS_TRIGGER_ENTER
                                                                    : GORAL_PHYSICS_TRIGGER_EXIT));
        }
        if (found != CROSSED && !gr_bits_has(&s->awake_bodies, pair->bodies[0]) &&
            !gr_bits_has(&s->awake_bodies, pair->bodies[1]))
            gr_bits_remove(&s->awake_triggers, listed->items[i]);
    }
    return true;
}
