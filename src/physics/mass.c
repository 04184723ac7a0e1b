// Sums a body's colliders into a mass and an inertia.
#include "physics/mass.h"

#include "physics/pairs.h"

#define BARE_INERTIA 0.1f // for each kilogram: that of a sphere 1 m across
// No moment is less than this share of their sum. A needle would else spin faster than a step can
// follow.
#define THINNEST 5e-4f

static gr_tensor inverse_of(const gr_tensor *t) {
    double xx = t->xx, xy = t->xy, xz = t->xz, yy = t->yy, yz = t->yz, zz = t->zz;
    double a = yy * zz - yz * yz, b = xz * yz - xy * zz, c = xy * yz - xz * yy;
    double scale = 1 / (xx * a + xy * b + xz * c);
    return (gr_tensor){(float)(a * scale),
                       (float)(b * scale),
                       (float)(c * scale),
                       (float)((xx * zz - xz * xz) * scale),
                       (float)((xy * xz - xx * yz) * scale),
                       (float)((xx * yy - xy * xy) * scale)};
}

static float mass_of(const gr_collider *collider) {
    return collider->desc.trigger ? 0
                                  : collider->desc.density * gr_form_bulk(&collider->form).volume;
}

static void sum_colliders(const gr_physics_state *s, gr_body *body) {
    const gr_collider *colliders = s->colliders.items;
    float total = 0;
    goral_vec3 center = {0};
    for (uint32_t c = body->first_collider; c; c = colliders[c].next) {
        float mass = mass_of(&colliders[c]);
        total += mass;
        if (mass > 0)
            center = goral_vec3_lerp(center, colliders[c].frame.position, mass / total);
    }
    body->local_center = body->has_given_center ? body->local_center : center;
    body->mass = body->given_mass > 0 ? body->given_mass : total > 0 ? total : 1;
    gr_tensor inertia = gr_tensor_diagonal(v_all(total > 0 ? 0 : BARE_INERTIA));
    for (uint32_t c = body->first_collider; c && total > 0; c = colliders[c].next) {
        gr_bulk bulk = gr_form_bulk(&colliders[c].form);
        float share = mass_of(&colliders[c]) / total;
        gr_tensor offset = gr_tensor_outer(v_sub(colliders[c].frame.position, center));
        if (share > 0)
            inertia = gr_tensor_step(inertia,
                                     gr_tensor_turned(&bulk.inertia, colliders[c].frame.rotation),
                                     share / bulk.volume);
        inertia = gr_tensor_step(inertia, gr_tensor_of_moments(offset), share);
    }
    float sum = inertia.xx + inertia.yy + inertia.zz;
    gr_tensor inverse = inverse_of(&inertia);
    if (!((inverse.xx + inverse.yy + inverse.zz) * sum * THINNEST < 1 && inverse.xx > 0))
        inertia = gr_tensor_step(inertia, gr_tensor_diagonal(v_all(sum)), THINNEST);
    body->inertia = gr_tensor_step((gr_tensor){0}, inertia, body->mass);
    body->local_inverse_inertia = inverse_of(&body->inertia);
    gr_tensor uneven = gr_tensor_step(inertia, gr_tensor_diagonal(v_all(sum)), -1.0f / 3);
    if (fabsf(uneven.xx) + fabsf(uneven.yy) + fabsf(uneven.xy) + fabsf(uneven.xz) +
            fabsf(uneven.yz) >
        1e-4f * sum)
        body->flags |= GR_BODY_LOPSIDED;
}

void gr_body_weigh(gr_physics_state *s, gr_body *body) {
    body->flags &= (uint8_t)~GR_BODY_LOPSIDED;
    body->mass = 0;
    body->inertia = body->local_inverse_inertia = (gr_tensor){0};
    if (gr_is_dynamic(body))
        sum_colliders(s, body);
    else if (!body->has_given_center)
        body->local_center = (goral_vec3){0};
    body->center = gr_frame_out(gr_body_frame(body), body->local_center);
    gr_body_orient(body);
    if (body->type == GORAL_BODY_STATIC)
        return;
    body->reach = 0;
    body->girth = GR_WORLD_REACH;
    for (uint32_t c = body->first_collider; c; c = s->colliders.items[c].next) {
        const gr_collider *collider = &s->colliders.items[c];
        float reach = v_length(v_sub(collider->frame.position, body->local_center)) +
                      gr_form_outer_radius(&collider->form);
        float girth = gr_form_inner_radius(&collider->form);
        body->reach = GR_MAX(body->reach, reach);
        body->girth = GR_MIN(body->girth, girth);
    }
    gr_body_unsettle(s, body);
}

// To zero a row and a column would leave the other axes as light as if this one still gave way.
static gr_tensor held_about(gr_tensor t, int axis) {
    goral_vec3 row = gr_tensor_times(&t, v_axis(axis, 1)), keep = v_sub(v_all(1), v_axis(axis, 1));
    t = gr_tensor_step(t, gr_tensor_outer(v_scale(row, 1 / sqrtf(v_part(row, axis)))), -1);
    return (gr_tensor){t.xx * keep.x, t.xy * keep.x * keep.y, t.xz * keep.x * keep.z,
                       t.yy * keep.y, t.yz * keep.y * keep.z, t.zz * keep.z};
}

void gr_body_orient(gr_body *body) {
    bool is_dynamic = gr_is_dynamic(body);
    body->inverse_mass = gr_unfrozen(v_all(is_dynamic ? 1 / body->mass : 0), body->frozen_position);
    body->inverse_inertia = body->flags & GR_BODY_LOPSIDED
                                ? gr_tensor_turned(&body->local_inverse_inertia, body->rotation)
                                : body->local_inverse_inertia;
    for (int axis = 0; axis < 3 && is_dynamic; axis++)
        if (body->frozen_rotation >> axis & 1)
            body->inverse_inertia = held_about(body->inverse_inertia, axis);
}
