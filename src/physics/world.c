// A world's life, its settings and its events.
#include "base/numbers.h"
#include "physics/sleep.h"

enum {
    USUAL_SUBSTEPS = 4,
    MOST_SUBSTEPS = 64
};

#define USUAL_GRAVITY 9.81f
#define STRONGEST_GRAVITY 1e6f
#define UNIT_TOLERANCE 1e-6f // of a rotation's squared length, within which it keeps its bits

bool gr_check_rotation(const char *name, goral_quat *rotation, goral_error *error) {
    if (!gr_check_numbers(name, rotation, 1, sizeof *rotation, error))
        return false;
    if (fabsf(goral_quat_dot(*rotation, *rotation) - 1) > UNIT_TOLERANCE)
        *rotation = goral_quat_normalize(*rotation);
    return true;
}

bool gr_check_place(gr_frame *frame, goral_error *error) {
    if (!gr_is_in_world(frame->position))
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "position is not finite, or is over %g from the origin",
                       (double)GR_WORLD_REACH);
    return gr_check_rotation("rotation", &frame->rotation, error);
}

bool gr_physics_read_settings(goral_physics_settings *settings, goral_error *error) {
    if (!settings->gravity.set)
        settings->gravity = (goral_optional_vec3)GORAL_SET({0, -USUAL_GRAVITY, 0});
    settings->substeps = settings->substeps ? settings->substeps : USUAL_SUBSTEPS;
    if (settings->substeps < 1 || settings->substeps > MOST_SUBSTEPS)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "substeps is %d; it must be 1 to %d",
                       settings->substeps, MOST_SUBSTEPS);
    return gr_check_between("gravity", v_length(settings->gravity.value), 0, STRONGEST_GRAVITY,
                            error);
}

goral_physics *goral_physics_create(const goral_physics_desc *desc, goral_error *error) {
    goral_physics_desc d = desc ? *desc : (goral_physics_desc){0};
    if (!gr_physics_read_settings(&d.settings, error))
        return NULL;
    goral_physics *physics = gr_allocate(&d.allocator, sizeof *physics);
    if (physics) {
        *physics = (goral_physics){d.allocator, d.log, d.jobs, .plan.simd = gr_simd_choose()};
        physics->state.clock = (gr_physics_clock){d.settings, .seconds = 1.0f / 60};
        gr_body world = {.rotation = goral_quat_identity(), .type = GORAL_BODY_STATIC};
        if (gr_array_push(&d.allocator, &physics->state.bodies, world) &&
            gr_array_push(&d.allocator, &physics->state.odometers, (gr_odometer){0}))
            return physics;
    }
    goral_physics_destroy(physics);
    gr_out_of_memory(error);
    return NULL;
}

void goral_physics_destroy(goral_physics *physics) {
    if (!physics)
        return;
    goral_allocator allocator = physics->allocator;
    gr_physics_state_free(&physics->state, &allocator);
    gr_array_free(&allocator, &physics->listed);
    gr_array_free(&allocator, &physics->news);
    gr_array_free(&allocator, &physics->marks);
    gr_array_free(&allocator, &physics->leaders);
    gr_plan_free(&physics->plan, &allocator);
    gr_free(&allocator, physics, sizeof *physics);
}

const goral_error *goral_physics_error(const goral_physics *physics) {
    return &physics->error;
}

goral_physics_settings goral_physics_get_settings(const goral_physics *physics) {
    return physics->state.clock.settings;
}

bool goral_physics_set_settings(goral_physics *physics, const goral_physics_settings *settings) {
    gr_physics_state *s = &physics->state;
    goral_physics_settings next = settings ? *settings : (goral_physics_settings){0};
    goral_physics_settings last = s->clock.settings;
    if (!gr_physics_read_settings(&next, &physics->error))
        return gr_physics_report(physics);
    s->clock.settings = next;
    if (next.no_sleep > last.no_sleep || !v_is_zero(v_sub(next.gravity.value, last.gravity.value)))
        for (uint32_t slot = 1; slot < s->body_ids.generations.count; slot++)
            if (gr_generation(&s->body_ids, slot) & 1)
                gr_wake(s, slot);
    return true;
}

void gr_physics_tell(goral_physics *physics, goral_physics_event event) {
    if (!gr_array_push(&physics->allocator, &physics->state.pending, event))
        physics->state.clock.lost_events = true;
}

goral_physics_event gr_pair_event(const gr_physics_state *s, const gr_pair *pair,
                                  goral_physics_event_type type) {
    goral_physics_party parties[2];
    for (int side = 0; side < 2; side++)
        parties[side] = (goral_physics_party){gr_body_id(s, pair->bodies[side]),
                                              gr_collider_id(s, pair->ends.owners[side]),
                                              s->bodies.items[pair->bodies[side]].user};
    return (goral_physics_event){type, .a = parties[0], .b = parties[1]};
}

goral_physics_events goral_physics_get_events(const goral_physics *physics) {
    return (goral_physics_events){physics->state.events.items,
                                  (int32_t)physics->state.events.count};
}

goral_bodies goral_physics_moved_bodies(const goral_physics *physics) {
    return (goral_bodies){physics->state.moved_bodies.items,
                          (int32_t)physics->state.moved_bodies.count};
}
