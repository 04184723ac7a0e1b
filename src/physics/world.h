// A world: its state, its working space, and how its functions report a failure.
#ifndef GR_PHYSICS_WORLD_H
#define GR_PHYSICS_WORLD_H

#include "base/error.h"
#include "physics/collide/probing.h"
#include "physics/solver/plan.h"
#include "physics/state.h"

struct goral_physics {
    goral_allocator allocator;
    goral_log log;
    goral_jobs jobs;
    goral_error error;
    gr_physics_state state;
    // Hears of each body that is destroyed, with the log's context. May be null.
    void (*on_destroy)(void *context, uint64_t user);

    // Nothing here outlasts a step.
    gr_index_array listed;  // the members of one of the sets
    gr_byte_array news;     // what tasks found, for each of those
    gr_index_array marks;   // by collider; all zero between uses
    gr_index_array leaders; // by seat
    gr_plan plan;
};

// Each is false, for `return done || gr_physics_report(physics)`.
#define gr_physics_report(physics) (gr_log_error(&(physics)->log, &(physics)->error), false)
#define gr_physics_fail(physics, ...) \
    (gr_error_set(&(physics)->error, __VA_ARGS__), gr_physics_report(physics))
#define gr_physics_out_of_memory(physics) \
    (gr_out_of_memory(&(physics)->error), gr_physics_report(physics))

// Checks them, and fills in the defaults.
bool gr_physics_read_settings(goral_physics_settings *settings, goral_error *error);

// Makes room in an array for the slot that those ids will give next. False if out of memory.
#define gr_room_for_slot(physics, ids, array)                                        \
    (gr_array_reserve(&(physics)->allocator, array, (size_t)gr_ids_next(ids) + 1) && \
     ((array)->count = GR_MAX((array)->count, gr_ids_next(ids) + 1), true))

// Zero for a stale id.
#define gr_slot_of_id(ids, id) (gr_ids_valid(ids, (id).index, (id).generation) ? (id).index : 0)

static inline uint32_t gr_generation(const gr_ids *ids, uint32_t slot) {
    return slot ? ids->generations.items[slot] : 0;
}

static inline goral_body gr_body_id(const gr_physics_state *s, uint32_t slot) {
    return (goral_body){slot, gr_generation(&s->body_ids, slot)};
}

static inline goral_collider gr_collider_id(const gr_physics_state *s, uint32_t slot) {
    return (goral_collider){slot, gr_generation(&s->collider_ids, slot)};
}

static inline bool gr_is_dynamic(const gr_body *body) {
    return body->type == GORAL_BODY_DYNAMIC;
}

static inline gr_frame gr_body_frame(const gr_body *body) {
    return (gr_frame){body->position, body->rotation};
}

static inline gr_placed gr_collider_placed(const gr_physics_state *s, const gr_collider *collider) {
    return (gr_placed){
        collider->form,
        gr_frame_then(gr_body_frame(&s->bodies.items[collider->body]), collider->frame)};
}

static inline gr_manifold *gr_manifold_at(const gr_physics_state *s, uint32_t pair,
                                          uint32_t index) {
    gr_contact *contact = &s->contacts.items[pair];
    return index ? &s->more.items[contact->more].items[index - 1] : &contact->manifold;
}

static inline void gr_contact_prefetch(const gr_physics_state *s, uint32_t pair) {
    const char *contact = (const char *)&s->contacts.items[pair];
    for (size_t at = 0; at < sizeof(gr_contact); at += 64)
        __builtin_prefetch(contact + at);
}

static inline bool gr_filters_agree(goral_collision_filter a, goral_collision_filter b) {
    return !((a.categories ? a.categories : 1) & b.ignores) &&
           !((b.categories ? b.categories : 1) & a.ignores);
}

// Whether a one-way collider, so turned, holds what touches it where it faces that way.
static inline bool gr_holds_up(goral_quat rotation, goral_vec3 normal) {
    const float steepest = 0.5f; // a cosine
    return q_unrotate(rotation, normal).y >= steepest;
}

// ---- Events. One that there is no memory for makes the step false.

void gr_physics_tell(goral_physics *physics, goral_physics_event event);
goral_physics_event gr_pair_event(const gr_physics_state *s, const gr_pair *pair,
                                  goral_physics_event_type type);

// ---- Checks

// Both bring a rotation to length one.
bool gr_check_rotation(const char *name, goral_quat *rotation, goral_error *error);
bool gr_check_place(gr_frame *frame, goral_error *error);

static inline bool gr_is_in_world(goral_vec3 point) {
    return fabsf(point.x) <= GR_WORLD_REACH && fabsf(point.y) <= GR_WORLD_REACH &&
           fabsf(point.z) <= GR_WORLD_REACH;
}

// These two give a number even for a NaN.
static inline goral_vec3 gr_nearest_in_world(goral_vec3 point) {
    return (goral_vec3){fminf(fmaxf(point.x, -GR_WORLD_REACH), GR_WORLD_REACH),
                        fminf(fmaxf(point.y, -GR_WORLD_REACH), GR_WORLD_REACH),
                        fminf(fmaxf(point.z, -GR_WORLD_REACH), GR_WORLD_REACH)};
}

static inline float gr_length_in_world(float length) {
    return fminf(fmaxf(length, GR_SMALLEST_FORM), GR_WORLD_REACH);
}

// Releases what it retains, and frees it.
void gr_physics_state_free(gr_physics_state *state, const goral_allocator *allocator);

#endif
