// The broad phase: colliders' boxes in their trees, and the pairs whose boxes overlap.
#ifndef GR_PHYSICS_PAIRS_H
#define GR_PHYSICS_PAIRS_H

#include "physics/world.h"

#define GR_LONGEST_LOOK 5.0f // metres ahead, in one step, at which a contact is foreseen

// The way that a velocity goes in a step, as far as that.
static inline goral_vec3 gr_foreseen_way(goral_vec3 velocity, float seconds) {
    float length = v_length(velocity) * seconds;
    return v_scale(velocity,
                   length > GR_LONGEST_LOOK ? seconds * GR_LONGEST_LOOK / length : seconds);
}

// By a constraint between the two bodies.
bool gr_are_kept_apart(const gr_physics_state *s, uint32_t a, uint32_t b);

// Makes room in the tree for that type of body. False if out of memory.
bool gr_proxies_reserve(goral_physics *physics, goral_body_type type, uint32_t more);

// Removing one ends its pairs, and wakes what it touched.
void gr_proxy_add(gr_physics_state *s, uint32_t collider_slot);
void gr_proxy_remove(goral_physics *physics, uint32_t collider_slot);

// After its form, its place or its filter has changed.
void gr_proxy_renew(gr_physics_state *s, uint32_t collider_slot);

// On any thread: gives new boxes to those of a body's colliders that need them, and says if any
// did.
bool gr_boxes_renew(const gr_physics_state *s, const gr_body *body);

// Then takes those to the tree.
void gr_boxes_commit(gr_physics_state *s, const gr_body *body);

// Both, where the game has changed a body.
void gr_boxes_refit(gr_physics_state *s, const gr_body *body);

// Has its pairs made anew, where what may collide has changed.
void gr_body_pair_again(gr_physics_state *s, const gr_body *body);

// Has the patches of its pairs taken anew.
void gr_body_unsettle(gr_physics_state *s, const gr_body *body);

static inline void gr_pair_wake(gr_physics_state *s, uint32_t pair) {
    gr_bits_add(s->pairs.items[pair].flags & GR_PAIR_TRIGGER ? &s->awake_triggers : &s->awake_pairs,
                pair);
}

// Makes and ends the pairs of the colliders that have moved. If memory runs out it is false, and
// the rest are left for the next call.
bool gr_pairs_update(goral_physics *physics);

#endif
