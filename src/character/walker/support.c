// Standing on the ground, riding on what moves, and falling.
#include "character/walker/support.h"

#include "character/walker/phrasing.h"

// In legs.
#define HEADROOM 1.0f // by which a place that it is given may be beneath the ground
#define DEEPEST 200.0f
#define TORN 0.45f // a sag at which it gives up its footholds

#define HARDEST_LANDING 0.9f // legs a beat

static void stand_foot(goral_walker *w, const gr_ground *ground, const goral_touch *touch, int side,
                       goral_vec3 at, float heading) {
    float out = gr_leftness(side), most = w->manner.step_height;
    gr_footprint print = {v_step(at, gr_left_of(gr_heading_way(heading)), w->manner.track * out),
                          .heading = heading + GR_TOE_OUT * out};
    gr_footing_limits limits = {at.y - most, at.y + most, 2};
    float least = INFINITY;
    w->gait.prints[side] = print;
    if (touch)
        w->gait.prints[side].anchor = gr_anchor_at(ground, touch, print.position);
    for (int i = 0; touch && i < 9 && least > 0.3f; i++) {
        gr_footprint tried = print;
        float along = 0.06f * (float)(i % 2 ? -(i + 1) / 2 : i / 2);
        tried.position = v_step(print.position, gr_heading_way(heading), along);
        float cost = gr_footprint_fit(&tried, ground, &w->humanoid->physique.soles[side], limits) +
                     fabsf(along);
        w->gait.prints[side] = cost < least ? tried : w->gait.prints[side];
        least = GR_MIN(least, cost);
    }
    gr_footprint_sound(&w->gait.prints[side], ground, &w->humanoid->physique.soles[side]);
}

// With no touch, it stands in the air.
static void stand(goral_walker *w, const gr_ground *ground, const goral_touch *touch, goral_vec3 at,
                  float heading) {
    gr_gait *gait = &w->gait;
    *gait = (gr_gait){.path_start = gait->path_start,
                      .next_point = gait->next_point,
                      .breath = gait->breath,
                      .status = touch ? GORAL_WALKER_STANDING : GORAL_WALKER_NO_GROUND,
                      .is_placed = true};
    for (int side = 0; side < 2; side++)
        stand_foot(w, ground, touch, side, at, heading);
    gait->stance = gr_gait_stance(gait);
    // The end of one rest is where the next begins.
    for (int pass = 0; pass < 2; pass++) {
        gait->time = gait->duration;
        gait->rests = 0;
        gr_phrase_rest(w);
    }
}

void gr_gait_place(goral_walker *w, const gr_ground *ground, goral_vec3 at, float heading) {
    goral_touch touch;
    float height = gr_ground_sound(ground, v_add(at, v_axis(1, HEADROOM)), DEEPEST, &touch);
    bool is_found = height > GR_ABYSS;
    at.y = is_found && touch.distance > 0 ? height : at.y;
    stand(w, ground, is_found ? &touch : NULL, at, heading);
}

// ---- Riding

static goral_vec3 shift_at(const gr_carriage *c, goral_vec3 point) {
    goral_vec3 arm = v_level(v_sub(point, c->from));
    return c->has_moved ? v_add(c->shift, v_sub(q_rotate(q_about(1, c->yaw), arm), arm))
                        : (goral_vec3){0};
}

// The body is midway between two footprints at each end of a step, and goes as both do.
static void carry_body(gr_gait *gait, const gr_carriage *stays, const gr_carriage *from,
                       const gr_carriage *to) {
    gr_curve *curves = gait->curves;
    float rises[2] = {0};
    for (int32_t i = 0; i <= GR_MIN(curves[GR_ROOT_X].last, 1); i++) {
        const gr_carriage *other = i ? to : from;
        gr_knot *x = &curves[GR_ROOT_X].knots[i], *z = &curves[GR_ROOT_Z].knots[i];
        goral_vec3 at = {x->value, 0, z->value};
        goral_vec3 shift = goral_vec3_lerp(shift_at(stays, at), shift_at(other, at), 0.5f);
        float yaw = (stays->yaw + other->yaw) / 2;
        goral_vec3 rate = q_rotate(q_about(1, yaw), (goral_vec3){x->rate, 0, z->rate});
        *x = (gr_knot){x->time, at.x + shift.x, rate.x};
        *z = (gr_knot){z->time, at.z + shift.z, rate.z};
        curves[GR_ROOT_Y].knots[i].value += rises[i] = shift.y;
        curves[GR_HEADING].knots[i].value += yaw;
    }
    gr_curve *height = &curves[GR_HEIGHT];
    for (int32_t i = 0; i <= height->last; i++)
        height->knots[i].value +=
            gr_mix(rises[0], rises[1], (float)i / (float)GR_MAX(height->last, 1));
}

static void ride(gr_gait *gait, const gr_ground *ground) {
    int side = gait->pace.side;
    gr_carriage stays = gr_footprint_follow(&gait->prints[!side], ground);
    gr_carriage from = gr_footprint_follow(&gait->prints[side], ground), to = from;
    if (gr_gait_is_stepping(gait)) {
        to = gr_footprint_follow(&gait->swing.to, ground);
        gait->pace.print = gait->swing.to;
        gr_footprint_follow(&gait->next.print, ground);
        if (gait->is_amended)
            gr_footprint_follow(&gait->former_swing.to, ground);
    }
    if (stays.has_moved || from.has_moved || to.has_moved)
        carry_body(gait, &stays, &from, &to);
}

// ---- Falling

static bool has_footing(const gr_gait *gait, const gr_ground *ground) {
    for (int side = 0; side < 2; side++) {
        const gr_footprint *print =
            gr_gait_is_in_air(gait, side, gait->time) ? &gait->swing.to : &gait->prints[side];
        if (!gr_anchor_holds(ground, &print->anchor) || v_length(print->grade) > 2.5f)
            return false;
    }
    return gait->sag < TORN;
}

static void fall(goral_walker *w, const gr_ground *ground, float beats) {
    gr_gait *gait = &w->gait;
    goral_vec3 at = gr_gait_root(gait, gait->time);
    float heading = gr_gait_value(gait, GR_HEADING, gait->time);
    float rate = gait->fall_rate + beats, drop = rate * beats, most = w->manner.step_height;
    goral_touch touch;
    float height = gr_ground_sound(ground, v_add(at, v_axis(1, most)), DEEPEST, &touch);
    if (height >= at.y - drop - (gait->fall_rate > 0 ? 0 : most / 2)) {
        at.y = touch.distance > 0 ? height : at.y;
        stand(w, ground, &touch, at, heading);
        gait->curves[GR_HEIGHT].knots[0].rate = -GR_MIN(rate, HARDEST_LANDING);
    } else if (height > GR_ABYSS || gait->status != GORAL_WALKER_NO_GROUND) {
        gr_carriage down = {.shift.y = height > GR_ABYSS ? -drop : 0, .has_moved = true};
        carry_body(gait, &down, &down, &down);
        gait->grips[0] = gait->grips[1] = (gr_grip){.weight = 0};
        gait->prints[0].position.y += down.shift.y;
        gait->prints[1].position.y += down.shift.y;
        gait->swing.to.position.y += down.shift.y;
        gait->former_swing.to.position.y += down.shift.y;
        gait->fall_rate = height > GR_ABYSS ? rate : 0;
        gait->status = height > GR_ABYSS ? GORAL_WALKER_FALLING : GORAL_WALKER_NO_GROUND;
    }
}

bool gr_gait_support(goral_walker *w, const gr_ground *ground, float beats) {
    gr_gait *gait = &w->gait;
    if (gait->status < GORAL_WALKER_FALLING && has_footing(gait, ground)) {
        ride(gait, ground);
        return true;
    }
    fall(w, ground, beats);
    return gait->status < GORAL_WALKER_FALLING;
}
