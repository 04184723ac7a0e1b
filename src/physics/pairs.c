// A box is larger than its collider, and reaches ahead of it, so that most steps change no tree and
// look for no pair.
#include "physics/pairs.h"

#include "physics/rings.h"
#include "physics/sleep.h"

#define MARGIN 0.05f     // metres all round
#define STEPS_AHEAD 6.0f // for which a box has room
#define MOST_AHEAD 0.4f  // metres, beyond the next step
#define MOST_WASTE 2.0f  // metres over its three sides, past which a box is drawn in

static gr_box_tree *tree_for(gr_physics_state *s, goral_body_type type) {
    return &s->trees[type != GORAL_BODY_STATIC];
}

bool gr_proxies_reserve(goral_physics *physics, goral_body_type type, uint32_t more) {
    return gr_box_tree_reserve(tree_for(&physics->state, type), &physics->allocator, more);
}

// ---- Boxes

static float sides_of(goral_aabb box) {
    goral_vec3 sides = v_sub(box.max, box.min);
    return sides.x + sides.y + sides.z;
}

// A trigger must see all that a fast body has passed through.
static bool renew_box(const gr_physics_state *s, const gr_body *body, gr_collider *collider) {
    goral_aabb now = gr_form_bounds(&collider->form, gr_collider_placed(s, collider).frame);
    goral_vec3 way = gr_foreseen_way(body->velocity, s->clock.seconds);
    goral_aabb needed = gr_box_grown(gr_box_swept(now, way), GR_NEAR / 2);
    if (body->flags & GR_BODY_FAST)
        needed = goral_aabb_union(needed, gr_box_swept(now, v_negate(body->travel)));
    if (collider->leaf && gr_box_holds(&collider->box, &needed) &&
        sides_of(collider->box) <= sides_of(needed) + MOST_WASTE)
        return false;
    float length = v_length(way);
    way = v_scale(way, length * STEPS_AHEAD > MOST_AHEAD ? MOST_AHEAD / length : STEPS_AHEAD);
    collider->box =
        body->type == GORAL_BODY_STATIC ? needed : gr_box_grown(gr_box_swept(needed, way), MARGIN);
    return true;
}

bool gr_boxes_renew(const gr_physics_state *s, const gr_body *body) {
    bool any = false;
    for (uint32_t c = body->first_collider; c; c = s->colliders.items[c].next)
        any |= renew_box(s, body, &s->colliders.items[c]);
    return any;
}

void gr_boxes_commit(gr_physics_state *s, const gr_body *body) {
    gr_box_tree *tree = tree_for(s, body->type);
    for (uint32_t c = body->first_collider; c; c = s->colliders.items[c].next) {
        const gr_collider *collider = &s->colliders.items[c];
        const goral_aabb *old = &tree->nodes.items[collider->leaf].box;
        if (gr_box_holds(old, &collider->box) && gr_box_holds(&collider->box, old))
            continue;
        gr_box_tree_move(tree, collider->leaf, collider->box);
        gr_bits_add(&s->moved_colliders, c);
    }
}

void gr_boxes_refit(gr_physics_state *s, const gr_body *body) {
    if (!(body->flags & GR_BODY_DISABLED) && gr_boxes_renew(s, body))
        gr_boxes_commit(s, body);
}

void gr_body_pair_again(gr_physics_state *s, const gr_body *body) {
    for (uint32_t c = body->first_collider; c; c = s->colliders.items[c].next)
        if (s->colliders.items[c].leaf)
            gr_bits_add(&s->moved_colliders, c);
}

static void unsettle(gr_physics_state *s, const gr_collider *collider) {
    for (uint32_t end = collider->first_pair; end; end = gr_next_pair(s, end)) {
        s->contacts.items[end / 2].slack = -1;
        s->pairs.items[end / 2].flags |= GR_PAIR_NEW;
        s->pairs.items[end / 2].due = 0;
        gr_pair_wake(s, end / 2);
    }
}

void gr_body_unsettle(gr_physics_state *s, const gr_body *body) {
    for (uint32_t c = body->first_collider; c; c = s->colliders.items[c].next)
        unsettle(s, &s->colliders.items[c]);
}

void gr_proxy_renew(gr_physics_state *s, uint32_t slot) {
    gr_collider *collider = &s->colliders.items[slot];
    const gr_body *body = &s->bodies.items[collider->body];
    if (!collider->leaf)
        return;
    if (renew_box(s, body, collider))
        gr_box_tree_move(tree_for(s, body->type), collider->leaf, collider->box);
    gr_bits_add(&s->moved_colliders, slot);
    unsettle(s, collider);
}

// ---- Pairs

bool gr_are_kept_apart(const gr_physics_state *s, uint32_t a, uint32_t b) {
    // Many may hang from what is not dynamic, so it is the other's list that is read.
    uint32_t own = gr_is_dynamic(&s->bodies.items[a]) ? a : b, other = a ^ b ^ own;
    for (uint32_t end = s->bodies.items[own].first_constraint; other && end;
         end = gr_next_constraint(s, end)) {
        const gr_constraint *constraint = &s->constraints.items[end / 2];
        if (constraint->ends.owners[!(end % 2)] == other && !constraint->desc.collides)
            return true;
    }
    return false;
}

static bool may_pair(const gr_physics_state *s, const gr_collider *a, const gr_collider *b) {
    const gr_body *first = &s->bodies.items[a->body], *second = &s->bodies.items[b->body];
    if (a->body == b->body || !gr_filters_agree(a->desc.filter, b->desc.filter) ||
        (a->form.core == GR_CORE_SURFACE && b->form.core == GR_CORE_SURFACE))
        return false;
    if (a->desc.trigger || b->desc.trigger)
        return a->desc.trigger != b->desc.trigger &&
               (first->type != GORAL_BODY_STATIC || second->type != GORAL_BODY_STATIC);
    return (gr_is_dynamic(first) || gr_is_dynamic(second)) &&
           !gr_are_kept_apart(s, a->body, b->body);
}

// Of two dynamic bodies the larger, since a patch is kept in its space.
static bool comes_first(const gr_physics_state *s, const gr_collider *a, const gr_collider *b) {
    const gr_body *first = &s->bodies.items[a->body], *second = &s->bodies.items[b->body];
    if (a->desc.trigger || b->desc.trigger)
        return a->desc.trigger;
    if (gr_is_dynamic(first) != gr_is_dynamic(second))
        return gr_is_dynamic(second);
    return first->reach != second->reach ? first->reach > second->reach : a < b;
}

static bool add_pair(goral_physics *physics, uint32_t first, uint32_t second) {
    gr_physics_state *s = &physics->state;
    const goral_allocator *allocator = &physics->allocator;
    gr_collider *a = &s->colliders.items[first], *b = &s->colliders.items[second];
    bool has_more = a->form.core == GR_CORE_SURFACE && !a->desc.trigger;
    uint32_t more = 0, slot = gr_ids_next(&s->pair_ids);
    if (!gr_room_for_slot(physics, &s->pair_ids, &s->pairs) ||
        !gr_room_for_slot(physics, &s->pair_ids, &s->contacts) ||
        !gr_bits_reach(&s->awake_pairs, allocator, slot) ||
        !gr_bits_reach(&s->awake_triggers, allocator, slot) ||
        (has_more && !(gr_room_for_slot(physics, &s->more_ids, &s->more) &&
                       (more = gr_ids_take(&s->more_ids, allocator)))))
        return false;
    if (!gr_ids_take(&s->pair_ids, allocator)) {
        if (more)
            gr_ids_give_back(&s->more_ids, more);
        return false;
    }
    uint32_t flags = a->desc.trigger                      ? GR_PAIR_TRIGGER
                     : a->desc.one_way || b->desc.one_way ? GR_PAIR_NEW | GR_PAIR_ONE_WAY
                                                          : GR_PAIR_NEW;
    s->pairs.items[slot] =
        (gr_pair){{.owners = {first, second}}, {a->body, b->body}, .flags = flags};
    s->contacts.items[slot] = (gr_contact){.slack = -1, .more = more};
    gr_ring_link(s->pairs.items, sizeof(gr_pair), 2 * slot, &a->first_pair);
    gr_ring_link(s->pairs.items, sizeof(gr_pair), 2 * slot + 1, &b->first_pair);
    gr_pair_wake(s, slot);
    return true;
}

static void remove_pair(goral_physics *physics, uint32_t slot) {
    gr_physics_state *s = &physics->state;
    const gr_pair *pair = &s->pairs.items[slot];
    if (pair->flags & GR_PAIR_TOUCHING)
        gr_physics_tell(physics,
                        gr_pair_event(s, pair,
                                      pair->flags & GR_PAIR_TRIGGER ? GORAL_PHYSICS_TRIGGER_EXIT
                                                                    : GORAL_PHYSICS_CONTACT_END));
    for (uint32_t side = 0; side < 2; side++)
        gr_ring_unlink(s->pairs.items, sizeof(gr_pair), 2 * slot + side,
                       &s->colliders.items[pair->ends.owners[side]].first_pair);
    if (s->colliders.items[pair->ends.owners[0]].form.core == GR_CORE_SURFACE &&
        s->contacts.items[slot].more)
        gr_ids_give_back(&s->more_ids, s->contacts.items[slot].more);
    gr_bits_remove(&s->awake_pairs, slot);
    gr_bits_remove(&s->awake_triggers, slot);
    gr_ids_give_back(&s->pair_ids, slot);
}

void gr_proxy_add(gr_physics_state *s, uint32_t slot) {
    gr_collider *collider = &s->colliders.items[slot];
    const gr_body *body = &s->bodies.items[collider->body];
    if (body->flags & GR_BODY_DISABLED)
        return;
    renew_box(s, body, collider);
    collider->leaf = gr_box_tree_add(tree_for(s, body->type), collider->box, slot);
    gr_bits_add(&s->moved_colliders, slot);
}

void gr_proxy_remove(goral_physics *physics, uint32_t slot) {
    gr_physics_state *s = &physics->state;
    gr_collider *collider = &s->colliders.items[slot];
    if (!collider->leaf)
        return;
    gr_wake_touching(s, collider);
    while (collider->first_pair)
        remove_pair(physics, collider->first_pair / 2);
    gr_box_tree_remove(tree_for(s, s->bodies.items[collider->body].type), collider->leaf);
    gr_bits_remove(&s->moved_colliders, slot);
    collider->leaf = 0;
}

typedef struct search {
    goral_physics *physics;
    uint32_t slot; // which is also the mark of the colliders that it is paired with
    bool is_whole;
} search;

static void consider(void *context, uint32_t other) {
    search *f = context;
    const gr_physics_state *s = &f->physics->state;
    const gr_collider *a = &s->colliders.items[f->slot], *b = &s->colliders.items[other];
    if (f->physics->marks.items[other] != f->slot && may_pair(s, a, b))
        f->is_whole &= comes_first(s, a, b) ? add_pair(f->physics, f->slot, other)
                                            : add_pair(f->physics, other, f->slot);
}

static void mark_partners(goral_physics *physics, const gr_collider *collider, uint32_t mark) {
    const gr_physics_state *s = &physics->state;
    for (uint32_t end = collider->first_pair; end; end = gr_next_pair(s, end))
        physics->marks.items[s->pairs.items[end / 2].ends.owners[!(end % 2)]] = mark;
}

static bool pair_anew(goral_physics *physics, uint32_t slot) {
    gr_physics_state *s = &physics->state;
    const gr_collider *collider = &s->colliders.items[slot];
    for (uint32_t end = collider->first_pair, next; end; end = next) {
        const gr_collider *other =
            &s->colliders.items[s->pairs.items[end / 2].ends.owners[!(end % 2)]];
        next = gr_next_pair(s, end);
        if (!gr_boxes_meet(&collider->box, &other->box) || !may_pair(s, collider, other))
            remove_pair(physics, end / 2);
    }
    mark_partners(physics, collider, slot);
    search f = {physics, slot, true};
    gr_box_tree_overlap(&s->trees[1], collider->box, consider, &f);
    if (s->bodies.items[collider->body].type != GORAL_BODY_STATIC)
        gr_box_tree_overlap(&s->trees[0], collider->box, consider, &f);
    mark_partners(physics, collider, 0);
    return f.is_whole;
}

bool gr_pairs_update(goral_physics *physics) {
    gr_physics_state *s = &physics->state;
    if (!gr_array_reserve(&physics->allocator, &physics->marks, s->colliders.count))
        return false;
    for (uint32_t slot = 0; (slot = gr_bits_next(&s->moved_colliders, slot));) {
        if (!pair_anew(physics, slot))
            return false;
        gr_bits_remove(&s->moved_colliders, slot);
    }
    return true;
}
