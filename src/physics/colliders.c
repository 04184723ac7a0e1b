// Making, changing and listing colliders.
#include "physics/colliders.h"

#include "base/numbers.h"
#include "physics/bodies.h"
#include "physics/mass.h"
#include "physics/pairs.h"
#include "physics/rings.h"
#include "physics/sleep.h"

#define USUAL_DENSITY 1000.0f
#define USUAL_FRICTION 0.6f

bool gr_surface_suits(goral_body_type type, goral_error *error) {
    return type != GORAL_BODY_DYNAMIC ||
           gr_fail(
               error, GORAL_ERROR_ARGUMENT,
               "a mesh or a height field has no inside, so a dynamic body cannot have one; give "
               "it a hull, or several");
}

// Fills in what the descriptor says.
static bool read(const goral_collider_desc *desc, const gr_body *body, gr_collider *collider,
                 goral_error *error) {
    goral_collider_desc d = desc ? *desc : (goral_collider_desc){0};
    gr_frame frame = {d.position, d.rotation};
    goral_vec3 center;
    d.density = d.density == 0 ? USUAL_DENSITY : d.density;
    collider->friction = gr_value_or(d.friction, USUAL_FRICTION);
    if (!gr_form_read(&d.form, &collider->form, &center, error) ||
        (collider->form.core == GR_CORE_SURFACE && !gr_surface_suits(body->type, error)) ||
        !gr_check_place(&frame, error) ||
        !gr_check_between("density", d.density, 1e-3f, 1e9f, error) ||
        !gr_check_between("friction", collider->friction, 0, 1e3f, error) ||
        !gr_check_between("restitution", d.restitution, 0, 1, error))
        return false;
    d.rotation = frame.rotation;
    collider->frame = (gr_frame){gr_frame_out(frame, center), frame.rotation};
    collider->desc = d;
    return true;
}

static void retain(gr_physics_state *s, const gr_collider *collider) {
    s->clock.bouncy_count += collider->desc.restitution > 0;
    s->clock.solid_count += goral_solid_retain(collider->desc.form.solid) != NULL;
}

static void release(gr_physics_state *s, const gr_collider *collider) {
    s->clock.bouncy_count -= collider->desc.restitution > 0;
    s->clock.solid_count -= collider->desc.form.solid != NULL;
    gr_shared_release(collider->desc.form.solid);
}

static bool make_room(goral_physics *physics, const gr_body *body) {
    gr_physics_state *s = &physics->state;
    return gr_room_for_slot(physics, &s->collider_ids, &s->colliders) &&
           gr_bits_reach(&s->moved_colliders, &physics->allocator, gr_ids_next(&s->collider_ids)) &&
           gr_proxies_reserve(physics, body->type, 1);
}

static bool has_pairs(const gr_physics_state *s, const gr_body *body) {
    uint32_t c = body->first_collider;
    while (c && !s->colliders.items[c].first_pair)
        c = s->colliders.items[c].next;
    return c;
}

goral_collider goral_collider_create(goral_physics *physics, goral_body body_id,
                                     const goral_collider_desc *desc) {
    gr_physics_state *s = &physics->state;
    gr_body *body =
        body_id.index || body_id.generation ? gr_body_require(physics, body_id) : s->bodies.items;
    if (!body)
        return (goral_collider){0};
    gr_collider made = {.body = body_id.index, .previous = body->last_collider};
    uint32_t slot = 0;
    if (read(desc, body, &made, &physics->error) &&
        !(make_room(physics, body) && (slot = gr_ids_take(&s->collider_ids, &physics->allocator))))
        gr_out_of_memory(&physics->error);
    if (!slot) {
        (void)gr_physics_report(physics);
        return (goral_collider){0};
    }
    s->colliders.items[slot] = made;
    *(made.previous ? &s->colliders.items[made.previous].next : &body->first_collider) = slot;
    body->last_collider = slot;
    retain(s, &made);
    gr_body_weigh(s, body);
    gr_proxy_add(s, slot);
    // One that was made asleep, and is still being given its colliders, has no pairs yet.
    if (!made.desc.trigger && gr_is_dynamic(body) && has_pairs(s, body))
        gr_wake(s, body_id.index);
    return gr_collider_id(s, slot);
}

void gr_collider_remove(goral_physics *physics, uint32_t slot) {
    gr_physics_state *s = &physics->state;
    gr_collider *all = s->colliders.items, *collider = &all[slot];
    gr_body *body = &s->bodies.items[collider->body];
    gr_proxy_remove(physics, slot);
    *(collider->previous ? &all[collider->previous].next : &body->first_collider) = collider->next;
    *(collider->next ? &all[collider->next].previous : &body->last_collider) = collider->previous;
    release(s, collider);
    *collider = (gr_collider){0};
    gr_ids_give_back(&s->collider_ids, slot);
}

// Null for a stale id.
static gr_collider *find(const goral_physics *physics, goral_collider id) {
    uint32_t slot = gr_slot_of_id(&physics->state.collider_ids, id);
    return slot ? &physics->state.colliders.items[slot] : NULL;
}

void goral_collider_destroy(goral_physics *physics, goral_collider collider_id) {
    gr_physics_state *s = &physics->state;
    if (!find(physics, collider_id))
        return;
    uint32_t body = find(physics, collider_id)->body;
    gr_collider_remove(physics, collider_id.index);
    gr_body_weigh(s, &s->bodies.items[body]);
    gr_wake(s, body);
}

bool goral_collider_exists(const goral_physics *physics, goral_collider id) {
    return find(physics, id);
}

goral_collider_desc goral_collider_describe(const goral_physics *physics,
                                            goral_collider collider_id) {
    return find(physics, collider_id) ? find(physics, collider_id)->desc : (goral_collider_desc){0};
}

goral_body goral_collider_body(const goral_physics *physics, goral_collider collider_id) {
    return gr_body_id(&physics->state,
                      find(physics, collider_id) ? find(physics, collider_id)->body : 0);
}

// Its pairs stay if they can, so that what it touches is not told that it has gone and come.
bool goral_collider_set(goral_physics *physics, goral_collider id,
                        const goral_collider_desc *desc) {
    gr_physics_state *s = &physics->state;
    gr_collider *collider = find(physics, id);
    if (!collider)
        return gr_physics_fail(physics, GORAL_ERROR_ARGUMENT, "the collider does not exist");
    gr_body *body = &s->bodies.items[collider->body];
    gr_collider made = *collider;
    if (!read(desc, body, &made, &physics->error))
        return gr_physics_report(physics);
    bool is_new = made.desc.trigger != collider->desc.trigger ||
                  made.desc.one_way != collider->desc.one_way ||
                  (made.form.core == GR_CORE_SURFACE) != (collider->form.core == GR_CORE_SURFACE);
    gr_wake_touching(s, collider);
    if (is_new)
        gr_proxy_remove(physics, id.index);
    retain(s, &made);
    release(s, collider);
    made.first_pair = collider->first_pair;
    made.leaf = collider->leaf;
    *collider = made;
    gr_body_weigh(s, body);
    if (is_new)
        gr_proxy_add(s, id.index);
    gr_proxy_renew(s, id.index);
    gr_wake(s, made.body);
    return true;
}

// ---- Lists

static int32_t append(const gr_physics_state *s, uint32_t slot, goral_collider *list, int32_t count,
                      int32_t capacity) {
    if (count < capacity)
        list[count] = gr_collider_id(s, slot);
    return count + 1;
}

int32_t goral_body_colliders(const goral_physics *physics, goral_body body_id,
                             goral_collider *colliders, int32_t capacity) {
    const gr_physics_state *s = &physics->state;
    int32_t count = 0;
    for (uint32_t c = goral_body_exists(physics, body_id)
                          ? s->bodies.items[body_id.index].first_collider
                          : 0;
         c; c = s->colliders.items[c].next)
        count = append(s, c, colliders, count, capacity);
    return count;
}

int32_t goral_physics_colliders(const goral_physics *physics, goral_collider *colliders,
                                int32_t capacity) {
    const gr_physics_state *s = &physics->state;
    int32_t count = 0;
    for (uint32_t c = 1; c < s->collider_ids.generations.count; c++)
        if (gr_generation(&s->collider_ids, c) & 1)
            count = append(s, c, colliders, count, capacity);
    return count;
}

int32_t goral_collider_touching(const goral_physics *physics, goral_collider collider_id,
                                goral_collider *others, int32_t capacity) {
    const gr_physics_state *s = &physics->state;
    int32_t count = 0;
    for (uint32_t end = find(physics, collider_id) ? find(physics, collider_id)->first_pair : 0;
         end; end = gr_next_pair(s, end))
        if (s->pairs.items[end / 2].flags & GR_PAIR_TOUCHING)
            count =
                append(s, s->pairs.items[end / 2].ends.owners[!(end % 2)], others, count, capacity);
    return count;
}

typedef struct tracing {
    gr_frame frame;
    goral_vec3 *points;
    int32_t count, capacity;
} tracing;

static void trace_edge(void *context, goral_vec3 a, goral_vec3 b) {
    tracing *t = context;
    for (int i = 0; i < 2; i++, t->count++)
        if (t->count < t->capacity)
            t->points[t->count] = gr_frame_out(t->frame, i ? b : a);
}

int32_t goral_collider_outline(const goral_physics *physics, goral_collider collider_id,
                               goral_vec3 *points, int32_t capacity) {
    if (!find(physics, collider_id))
        return 0;
    gr_placed placed = gr_collider_placed(&physics->state, find(physics, collider_id));
    tracing t = {placed.frame, .capacity = capacity};
    t.points = points;
    gr_form_outline(&placed.form, trace_edge, &t);
    return t.count;
}
