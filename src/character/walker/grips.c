// A hold is chosen for where the shoulder will be while it lasts. In a scramble, a hand moves while
// both feet are down and then the opposite foot does, so that three points always hold.
#include "character/walker/grips.h"

#include "character/body/hold.h"
#include "character/walker/carriage.h"
#include "math/basis.h"

// Of an arm's length, from the shoulder as the gait alone would have it.
#define WALL_REACH 0.97f
#define SCRAMBLE_REACH 1.5f // the trunk makes up the rest
#define OVERREACH 0.35f     // more than those, at which it lets go

#define LETTING_GO 1.5f // beats
#define LIFT 0.09f      // legs, as a hand moves

static float reach_of(const goral_walker *w, int side) {
    return gr_arm_length(&w->humanoid->physique, side) *
           (w->gait.is_scrambling ? SCRAMBLE_REACH : WALL_REACH);
}

// The fingers point as nearly along `fingers` as the surface allows.
static bool feel(const gr_ground *ground, int side, goral_vec3 from, goral_vec3 way,
                 goral_vec3 fingers, gr_grip *found) {
    goral_touch touch;
    if (!ground->physics ||
        !goral_physics_ray(ground->physics, v_scale(from, ground->unit), v_scale(way, ground->unit),
                           &ground->filter, &touch) ||
        touch.distance == 0)
        return false;
    goral_vec3 along =
        v_scale(gr_perpendicular(touch.normal, fingers, v_axis(1, 1)), gr_leftness(side));
    found->normal = touch.normal;
    found->to =
        (gr_frame){v_step(v_scale(touch.point, 1 / ground->unit), touch.normal, GR_PALM_DEPTH),
                   gr_quat_from_axes(along, touch.normal, v_cross(along, touch.normal))};
    found->anchor = gr_anchor_at(ground, &touch, found->to.position);
    return true;
}

static gr_frame frame_of(const gr_grip *grip) {
    float t = gr_ease(grip->way), arc = gr_ease(1 - fabsf(2 * grip->way - 1));
    return (gr_frame){v_step(goral_vec3_lerp(grip->from.position, grip->to.position, t),
                             grip->normal, LIFT * arc),
                      goral_quat_nlerp(grip->from.rotation, grip->to.rotation, t)};
}

static void take(gr_grip *grip, gr_grip found, float beats) {
    found.from = grip->weight > 0 ? frame_of(grip) : found.to;
    found.weight = grip->weight;
    found.rate = 1 / beats;
    found.is_held = true;
    *grip = found;
}

static void plan_scramble(goral_walker *w, const gr_ground *ground, int side) {
    gr_gait *gait = &w->gait;
    gr_grip *grip = &gait->grips[side], found = {.weight = 0};
    bool is_its_turn = side != gait->pace.side;
    if (grip->is_held && !is_its_turn)
        return;
    goral_vec3 way = gr_heading_way(gr_gait_value(gait, GR_HEADING, gait->duration));
    goral_vec3 out = v_scale(gr_left_of(way), gr_leftness(side));
    goral_vec3 step = v_sub(gr_gait_root(gait, gait->duration), gr_gait_root(gait, 0));
    goral_vec3 shoulder =
        v_step(gr_gait_shoulder(w, side, gait->duration), step, is_its_turn ? 0.55f : -0.1f);
    // Square to the slope first, and then lower down it.
    for (int tries = 0; tries < 3; tries++) {
        goral_vec3 ray = v_step(v_step(v_axis(1, -1), way, 1.1f - 0.45f * (float)tries), out, 0.2f);
        if (feel(ground, side, shoulder, v_scale(v_unit(ray), reach_of(w, side)),
                 v_step(v_add(way, v_axis(1, 1)), out, 0.2f), &found)) {
            // One that has far to come takes the whole step.
            take(grip, found, grip->is_held ? gait->swing.begin : gait->duration);
            return;
        }
    }
    grip->is_held = false;
}

static void plan_wall(goral_walker *w, const gr_ground *ground, int side) {
    gr_gait *gait = &w->gait;
    gr_grip *grip = &gait->grips[side], found = {.weight = 0};
    float reach = reach_of(w, side), beats = 0.45f * gait->duration;
    goral_vec3 last = gr_gait_shoulder(w, side, gait->duration),
               first = gr_gait_shoulder(w, side, beats);
    goral_vec3 way = gr_heading_way(gr_gait_value(gait, GR_HEADING, gait->duration));
    goral_vec3 out = v_scale(gr_left_of(way), gr_leftness(side));
    if (grip->is_held && fabsf(grip->normal.y) < 0.5f &&
        goral_vec3_distance(last, grip->to.position) < reach &&
        v_dot(v_sub(grip->to.position, last), way) > -0.2f * reach)
        return;
    grip->is_held = false;
    for (int tries = 0; w->desc.touches_walls && tries < 3 && !grip->is_held; tries++) {
        goral_vec3 from = v_step(v_step(last, way, (0.4f - 0.25f * (float)tries) * reach),
                                 v_axis(1, 1), -0.15f * reach);
        if (feel(ground, side, from, v_scale(out, reach + GR_PALM_DEPTH),
                 v_step(v_axis(1, 1), way, 0.7f), &found) &&
            fabsf(found.normal.y) < 0.5f && v_dot(found.normal, out) < -0.7f &&
            goral_vec3_distance(first, found.to.position) < reach &&
            goral_vec3_distance(last, found.to.position) < reach)
            take(grip, found, beats);
    }
}

void gr_grips_plan(goral_walker *w, const gr_ground *ground) {
    for (int side = 0; side < 2; side++)
        if (w->gait.is_scrambling)
            plan_scramble(w, ground, side);
        else if (w->desc.touches_walls || w->gait.grips[side].is_held)
            plan_wall(w, ground, side);
}

void gr_grips_advance(goral_walker *w, const gr_ground *ground, float beats) {
    for (int side = 0; side < 2; side++) {
        gr_grip *grip = &w->gait.grips[side];
        if (!grip->is_held && grip->weight == 0)
            continue;
        gr_carriage c = gr_anchor_follow(ground, &grip->anchor);
        if (c.has_moved) {
            grip->to = (gr_frame){v_add(c.from, c.shift),
                                  goral_quat_normalize(q_mul(c.turn, grip->to.rotation))};
            grip->from.position = v_add(grip->from.position, c.shift);
            grip->normal = q_rotate(c.turn, grip->normal);
        }
        bool held = gr_grip_holds(grip);
        float span =
            goral_vec3_distance(gr_gait_shoulder(w, side, w->gait.time), grip->to.position);
        grip->way = GR_MIN(grip->way + grip->rate * beats, 1);
        grip->is_held &=
            gr_anchor_holds(ground, &grip->anchor) &&
            (grip->way < 1 ||
             span < reach_of(w, side) + OVERREACH * gr_arm_length(&w->humanoid->physique, side));
        grip->weight = grip->is_held ? GR_MAX(grip->weight, grip->way)
                                     : GR_MAX(grip->weight - beats / LETTING_GO, 0);
        grip->has_landed = !held && gr_grip_holds(grip);
    }
}

void gr_grips_pose(const goral_walker *w, const gr_posture *posture, goral_pose *pose) {
    const gr_grip *grips = w->gait.grips;
    if (grips[0].weight == 0 && grips[1].weight == 0)
        return;
    gr_frame body = gr_gait_frame(&w->gait, w->gait.time), frames[2];
    goral_body_target targets[2];
    int32_t count = 0;
    for (int side = 0; side < 2; side++) {
        if (grips[side].weight == 0)
            continue;
        frames[side] = gr_frame_seen(body, frame_of(&grips[side]));
        targets[count++] = gr_hold_target(w->humanoid, posture, side, frames[side].position,
                                          gr_ease(grips[side].weight));
    }
    goral_humanoid_solve(w->humanoid, pose,
                         &(goral_body_ik){targets, count, .balance = GORAL_SET(0)}, NULL, NULL);
    for (int side = 0; side < 2; side++)
        if (grips[side].weight > 0)
            gr_hold_lay_palm(w->humanoid, pose, side, frames[side].rotation,
                             gr_ease(grips[side].weight));
}
