// Keeps a retargeted clip's feet on the ground, and still where the source's are still, after
// Kovar, Schreiner and Gleicher, "Footskate cleanup for motion capture editing", 2002.
//
// A foot that lies at a fixed offset from the source's, scaled, slides no more than that does. The
// offset that mimicry gives is held while the foot is planted, and followed while it is not.
#include "character/footing.h"

#include "character/measures.h"

enum {
    LAPS = 4 // round a loop, for its end to agree with its start
};

// Over the length of the leg.
static const float ON_GROUND = 0.03f, OFF_GROUND = 0.08f, HIGH_IN_AIR = 0.4f;
static const float STILL = 0.4f, MOVING = 0.9f; // each second, against the ground
static const float MOST_SHIFT = 0.35f, KNEE_BIAS = 0.01f;
static const float SETTLING = 0.06f; // seconds, for an offset to follow
// The share of its slack that a leg may take up before the hips are lowered. A knee that is nearly
// straight moves far for a small change in reach.
static const float STRAIGHTENING = 0.5f;

float gr_sole_height(const goral_humanoid *h, const gr_figure *figure, int side) {
    float lowest = FLT_MAX;
    for (gr_sole_point point = 0; point < GR_SOLE_POINTS; point++)
        lowest = GR_MIN(lowest, goral_vec3_dot(gr_sole_at(h, figure, side, point), h->info.up));
    return lowest;
}

// Where the ball of the foot would be if the foot were rolled flat about its lowest point. It does
// not move as the foot rolls from heel to toe.
static goral_vec3 print_of(const goral_humanoid *h, const gr_figure *figure, int side) {
    int32_t foot = gr_leg_joints(h, side)[2];
    goral_vec3 up = h->info.up;
    goral_vec3 left = goral_quat_rotate(gr_figure_rotation(figure, foot),
                                        q_unrotate(gr_figure_rotation(&h->stand, foot), h->left));
    goral_vec3 heading = goral_vec3_cross(left, up), ball = gr_sole_at(h, figure, side, GR_BALL);
    goral_vec3 print = ball;
    // Each end counts as it comes beneath the ball, so that there is no jump between them.
    for (gr_sole_point end = GR_HEEL; end <= GR_TIP; end += GR_TIP - GR_HEEL) {
        goral_vec3 span = goral_vec3_sub(gr_sole_at(h, figure, side, end), ball);
        float length = goral_vec3_length(span);
        goral_vec3 slip = v_step(span, heading, end == GR_HEEL ? length : -length);
        print = v_step(print, slip, gr_ramp(-goral_vec3_dot(span, up), 0, length / 8));
    }
    return print;
}

gr_footing gr_footing_measure(const gr_mimic *m) {
    const goral_humanoid *from = m->from, *to = m->to;
    gr_footing footing = {0};
    for (int side = 0; side < 2; side++) {
        gr_foothold *foot = &footing.feet[side];
        foot->print = v_across(gr_mimic_point(m, print_of(from, &m->source, side)), to->info.up);
        foot->shift =
            goral_vec3_sub(v_across(print_of(to, &m->target, side), to->info.up), foot->print);
        foot->height = m->scale * (gr_sole_height(from, &m->source, side) -
                                   goral_vec3_dot(m->source_origin, from->info.up));
        float height =
            gr_sole_height(to, &m->target, side) - goral_vec3_dot(to->origin, to->info.up);
        // High in the air it matters more that the legs point as the source's do.
        float nearness =
            gr_ramp(GR_MIN(foot->height, height) / to->info.leg_length, HIGH_IN_AIR, OFF_GROUND);
        foot->rise = nearness * (foot->height - height);
    }
    return footing;
}

// A clip may walk on the spot, so the ground is taken to move as the slower low foot does.
static void find_grip(gr_footing *frame, const gr_footing *before, float interval, float leg) {
    goral_vec3 steps[2];
    float lowness[2];
    for (int side = 0; side < 2; side++) {
        const gr_foothold *now = &frame->feet[side], *then = &before->feet[side];
        steps[side] = goral_vec3_sub(now->print, then->print);
        lowness[side] = gr_ramp(GR_MAX(now->height, then->height) / leg, OFF_GROUND, ON_GROUND);
    }
    for (int side = 0; side < 2; side++) {
        float speed = goral_vec3_distance(steps[0], steps[1]) / (interval * leg);
        bool is_faster = goral_vec3_length(steps[side]) > goral_vec3_length(steps[1 - side]);
        float slip = is_faster ? lowness[1 - side] * gr_ramp(speed, STILL, MOVING) : 0;
        frame->feet[side].grip = lowness[side] * (1 - slip);
    }
}

// Follows the shifts through time one way, holding where there is grip.
static void follow(gr_footing *frames, int32_t count, int side, int way, float rate, int laps) {
    goral_vec3 held = frames[way ? count - 1 : 0].feet[side].shift;
    for (int lap = 0; lap < laps; lap++) {
        for (int32_t n = 0; n < count; n++) {
            int32_t i = way ? count - 1 - n : n;
            gr_foothold *foot = &frames[i].feet[side];
            float grip = n ? frames[i + way].feet[side].grip : 1;
            held = goral_vec3_lerp(held, foot->shift, rate * (1 - grip));
            foot->settled[way] = held;
        }
    }
}

void gr_footing_settle(gr_footing *frames, int32_t count, float interval, bool loops,
                       const goral_humanoid *to) {
    float leg = to->info.leg_length, rate = interval / (interval + SETTLING);
    for (int32_t i = 1; i < count; i++)
        find_grip(&frames[i], &frames[i - 1], interval, leg);
    for (int side = 0; side < 2; side++) {
        for (int way = 0; way < 2; way++)
            follow(frames, count, side, way, rate, loops ? LAPS : 1);
        for (int32_t i = 0; i < count; i++) {
            gr_foothold *foot = &frames[i].feet[side];
            goral_vec3 shift = goral_vec3_sub(
                goral_vec3_lerp(foot->settled[0], foot->settled[1], 0.5f), foot->shift);
            float excess = goral_vec3_length(shift) / (MOST_SHIFT * leg);
            float nearness = gr_ramp(foot->height / leg, HIGH_IN_AIR, OFF_GROUND);
            foot->shift = goral_vec3_scale(shift, nearness / GR_MAX(excess, 1));
        }
    }
    if (loops)
        frames[count - 1] = frames[0];
}

// Two-bone IK. The knee stays on the side that it is on, or goes to the other if `reverses`.
static void reach(const goral_humanoid *h, gr_figure *figure, int side, goral_vec3 goal,
                  bool reverses) {
    const int32_t *leg = gr_leg_joints(h, side);
    goral_quat foot = gr_figure_rotation(figure, leg[2]);
    goral_vec3 hip = gr_figure_at(figure, leg[0]), thigh = gr_figure_span(figure, leg[0], leg[1]);
    goral_vec3 whole = goral_vec3_sub(gr_ankle_at(h, figure, side), hip);
    goral_vec3 line = goral_vec3_normalize(whole), wanted = goral_vec3_sub(goal, hip);
    float a = goral_vec3_length(thigh), b = goral_vec3_distance(whole, thigh);
    float c = GR_MIN(GR_MAX(goral_vec3_length(wanted), fabsf(a - b) + KNEE_BIAS * a), a + b);

    // A knee that is straight, or a little past straight, bends the way that it should.
    goral_vec3 hinge =
        goral_quat_rotate(gr_figure_rotation(figure, leg[0]),
                          q_unrotate(gr_figure_rotation(&h->stand, leg[0]), h->left));
    bool juts_back = h->legs[side].bends_backward != reverses;
    goral_vec3 proper = goral_vec3_scale(gr_bend(line, hinge), juts_back ? -1.0f : 1.0f);
    goral_vec3 jut = v_across(thigh, line);
    float ahead = goral_vec3_dot(jut, proper);
    jut = v_step(jut, proper, KNEE_BIAS * (a + b) + fabsf(ahead) - ahead);
    jut = goral_vec3_scale(goral_vec3_normalize(jut), reverses ? -1.0f : 1.0f);

    float along = (a * a - b * b + c * c) / (2 * c), out = sqrtf(GR_MAX(a * a - along * along, 0));
    goral_vec3 knee = v_step(goral_vec3_scale(line, along), jut, out);
    gr_figure_turn(
        figure, leg[0],
        goral_quat_mul(goral_quat_between(line, wanted), goral_quat_between(thigh, knee)));
    goral_vec3 at = gr_figure_at(figure, leg[1]);
    goral_vec3 ankle = v_step(hip, goral_vec3_normalize(wanted), c);
    gr_figure_turn(figure, leg[1],
                   goral_quat_between(goral_vec3_sub(gr_ankle_at(h, figure, side), at),
                                      goral_vec3_sub(ankle, at)));
    gr_attach_foot(h, figure, side);
    gr_figure_orient(figure, leg[2], foot);
}

// How far the hips must come down for that leg to reach.
static float drop_for(const goral_humanoid *h, const gr_figure *figure, int side, goral_vec3 goal) {
    const int32_t *leg = gr_leg_joints(h, side);
    float now = gr_figure_distance(figure, leg[0], leg[2]);
    float length =
        gr_figure_distance(figure, leg[0], leg[1]) + gr_figure_distance(figure, leg[1], leg[2]);
    float most = now + STRAIGHTENING * (length - now);
    goral_vec3 span = goral_vec3_sub(gr_figure_at(figure, leg[0]), goal);
    float above = goral_vec3_dot(span, h->info.up);
    float aside = goral_vec3_length(v_across(span, h->info.up));
    float drop = above - sqrtf(GR_MAX(most * most - aside * aside, 0));
    return GR_MAX(drop, 0) * gr_ramp(above / length, 0.3f, 0.6f); // it is no help to a level leg
}

void gr_footing_apply(const gr_footing *footing, const goral_humanoid *from,
                      const goral_humanoid *to, gr_figure *target) {
    goral_vec3 goals[2];
    float drop = 0;
    for (int side = 0; side < 2; side++) {
        const gr_foothold *foot = &footing->feet[side];
        goals[side] = v_step(goral_vec3_add(gr_ankle_at(to, target, side), foot->shift),
                             to->info.up, foot->rise);
        float needed = drop_for(to, target, side, goals[side]);
        drop = GR_MAX(drop, needed);
    }
    int32_t hips = to->joints[GORAL_ROLE_HIPS];
    gr_figure_move(target, hips, v_step(gr_figure_at(target, hips), to->info.up, -drop));
    for (int side = 0; side < 2; side++)
        reach(to, target, side, goals[side],
              from->legs[side].bends_backward != to->legs[side].bends_backward);
}
