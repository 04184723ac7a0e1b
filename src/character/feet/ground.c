// Rays at the ground, and places that follow the bodies that they are on.
#include "character/feet/ground.h"

float gr_ground_sound(const gr_ground *g, goral_vec3 top, float depth, goral_touch *touch) {
    goral_touch own;
    touch = touch ? touch : &own;
    if (!g->physics || !goral_physics_ray(g->physics, v_scale(top, g->unit),
                                          v_axis(1, -depth * g->unit), &g->filter, touch)) {
        *touch = (goral_touch){0}; // a walker that is below the abyss will read it
        return GR_ABYSS;
    }
    return top.y - touch->distance / g->unit;
}

static gr_frame frame_of(const gr_ground *g, goral_body body) {
    if (!body.index)
        return (gr_frame){.rotation.w = 1};
    goral_transform t = goral_body_transform(g->physics, body);
    return (gr_frame){v_scale(t.position, 1 / g->unit), t.rotation};
}

gr_anchor gr_anchor_at(const gr_ground *g, const goral_touch *touch, goral_vec3 place) {
    gr_frame frame = frame_of(g, touch->body);
    return (gr_anchor){touch->collider, touch->body, frame, gr_frame_in(frame, place)};
}

bool gr_anchor_holds(const gr_ground *g, const gr_anchor *anchor) {
    return g->physics && goral_collider_exists(g->physics, anchor->collider);
}

gr_carriage gr_anchor_follow(const gr_ground *g, gr_anchor *anchor) {
    gr_carriage c = {.turn.w = 1};
    if (!anchor->body.index || !g->physics || !goral_body_exists(g->physics, anchor->body))
        return c;
    gr_frame now = frame_of(g, anchor->body), was = anchor->frame;
    if (v_is_zero(v_sub(now.position, was.position)) && now.rotation.x == was.rotation.x &&
        now.rotation.y == was.rotation.y && now.rotation.z == was.rotation.z)
        return c;
    anchor->frame = now;
    c.from = gr_frame_out(was, anchor->pin);
    c.shift = v_sub(gr_frame_out(now, anchor->pin), c.from);
    c.turn = goral_quat_normalize(q_mul(now.rotation, q_inverse(was.rotation)));
    c.yaw = q_turn(q_yaw(c.turn)).y;
    c.has_moved = true;
    return c;
}
