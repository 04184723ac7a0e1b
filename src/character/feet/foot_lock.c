// A planted foot keeps the animation's roll, and whichever point of it is lowest does not move: it
// rolls as a wheel does. Once free, it makes up what it lost by a spring (Holden, "Inverse
// kinematics and foot locking", 2020).
#include "character/feet/foot_lock.h"

// In legs.
#define REACH 0.6f // above and below the model's floor, within which ground counts
#define CLEARANCE 0.016f
#define NEAR 0.14f // a pad's gap, within which the ground beneath it tilts the foot
#define LEDGE 0.16f
#define STRETCHED 0.3f
#define TORN 0.45f
#define UNTIDY 0.07f // for a character that stands still
#define STEP_HEIGHT 0.06f
#define LANDING 0.55f // a second, at least
// Radians.
#define WRUNG 0.6f
#define STEEPEST 0.9f // a tangent
// Seconds.
#define FORESIGHT 0.14f
#define OWN_STEP 0.3f
#define TILTING 0.035f // these are half-lives
#define CLIMBING 0.035f
#define MAKING_UP 0.06f

typedef struct soundings {
    float touching; // the height of the ankle at which a pad meets the ground
    goral_vec3 grade, contact;
    goral_touch touch;
    bool has_ground;
} soundings;

static goral_quat tilt_of(goral_vec3 grade) {
    return goral_quat_between(v_axis(1, 1), gr_grade_normal(grade));
}

gr_carriage gr_foot_lock_ride(gr_foot_lock *lock, const gr_ground *ground) {
    gr_carriage c = gr_anchor_follow(ground, &lock->anchor);
    if (c.has_moved) {
        gr_tread *shown = &lock->shown;
        shown->ankle = v_add(v_add(c.from, c.shift), q_rotate(c.turn, v_sub(shown->ankle, c.from)));
        shown->foot = q_mul(c.turn, shown->foot);
        shown->toes = q_mul(c.turn, shown->toes);
        shown->shin = q_mul(c.turn, shown->shin);
        lock->landing = v_add(lock->landing, c.shift);
        lock->floor += c.shift.y;
        lock->yaw += lock->is_planted ? c.yaw : 0;
    }
    return c;
}

static float sound(const gr_ground *ground, goral_vec3 at, float floor, goral_touch *touch) {
    at.y = floor + REACH;
    float height = gr_ground_sound(ground, at, 2 * REACH, touch);
    return height < at.y ? height : GR_ABYSS;
}

// With no ground, it stands on the model's floor. Once `planted`, it does not roll down over an
// edge.
static soundings sound_pads(const gr_sole *sole, const gr_tread *tread, const gr_ground *ground,
                            float floor, const gr_foot_lock *planted) {
    soundings s = {.touching = GR_ABYSS};
    float needs[GR_MOST_PADS], lowest = FLT_MAX, weights = 0;
    goral_vec3 grades[GR_MOST_PADS];
    for (int32_t i = 0; i < sole->pad_count; i++) {
        goral_vec3 pad = gr_tread_pad(sole, tread, i);
        goral_touch touch = {.normal.y = 1};
        float height = sound(ground, pad, floor, &touch);
        float plane = planted
                          ? planted->landing.y + v_dot(planted->grade, v_sub(pad, planted->landing))
                          : GR_ABYSS;
        if (planted && height < plane - LEDGE / 2) {
            height = plane;
            touch = (goral_touch){planted->anchor.body, planted->anchor.collider,
                                  .normal = gr_grade_normal(planted->grade)};
        }
        lowest = GR_MIN(lowest, pad.y);
        needs[i] = height > GR_ABYSS ? height - (pad.y - tread->ankle.y) : GR_ABYSS;
        grades[i] = gr_grade_of(touch.normal);
        if (needs[i] > s.touching)
            s = (soundings){needs[i], {0, 0, 0}, {pad.x, height, pad.z}, touch, true};
    }
    if (!s.has_ground)
        return (soundings){floor + tread->ankle.y - lowest,
                           .contact = {tread->ankle.x, floor, tread->ankle.z}};
    for (int32_t i = 0; i < sole->pad_count; i++) {
        float weight = gr_ramp(s.touching - needs[i], 2 * NEAR, NEAR) *
                       gr_ramp(v_length(grades[i]), 2 * STEEPEST, STEEPEST);
        s.grade = v_step(s.grade, grades[i], weight);
        weights += weight;
    }
    s.grade = v_at_most(v_scale(s.grade, 1 / GR_MAX(weights, 1)), STEEPEST);
    return s;
}

static void decide(gr_foot_lock *lock, const gr_foot_input *in) {
    float strain = GR_MAX(v_length(lock->offset), fabsf(lock->yaw) * STRETCHED / WRUNG);
    float bearable = !in->may_step ? TORN : in->is_idle ? UNTIDY : STRETCHED;
    lock->catching_up = GR_MAX(lock->catching_up - in->seconds, 0);
    if (lock->is_planted && in->grips && (strain > bearable || in->is_outrun))
        lock->catching_up = OWN_STEP;
    bool is_planted = in->grips && lock->catching_up == 0;
    lock->has_landed = is_planted && !lock->is_planted && lock->is_known;
    lock->is_planted = is_planted;
    lock->grips = in->grips;
}

static void hold(gr_foot_lock *lock, const gr_sole *sole, const gr_tread *tread, float seconds) {
    int32_t pivot = 0;
    float least = FLT_MAX;
    for (int32_t i = 0; i < sole->pad_count; i++) {
        goral_vec3 pad = v_sub(gr_tread_pad(sole, tread, i), tread->ankle);
        float height = pad.y - v_dot(lock->grade, pad);
        pivot = height < least ? i : pivot;
        least = GR_MIN(least, height);
    }
    goral_vec3 offset =
        v_level(v_sub(gr_tread_pad(sole, &lock->shown, pivot), gr_tread_pad(sole, tread, pivot)));
    lock->rate = v_at_most(v_scale(v_sub(offset, lock->offset), 1 / seconds), 1.5f);
    lock->offset = offset;
}

static void make_up(gr_foot_lock *lock, float seconds) {
    gr_spring_relax(&lock->offset.x, &lock->rate.x, 1.2f / MAKING_UP, seconds);
    gr_spring_relax(&lock->offset.z, &lock->rate.z, 1.2f / MAKING_UP, seconds);
}

// The height of its floor, once that has risen early for a ledge that is coming.
static float floor_in_swing(gr_foot_lock *lock, const gr_sole *sole, const gr_ground *ground,
                            const gr_foot_input *in, goral_vec3 way, float beneath) {
    float wanted = beneath;
    for (int i = 1; i <= 2; i++) {
        goral_vec3 reach = v_at_most(v_scale(way, FORESIGHT * (float)i / (2 * in->seconds)), 0.5f);
        reach = v_step(reach, v_unit(reach), sole->front);
        float ahead = sound(ground, v_add(lock->shown.ankle, reach), in->floor, NULL);
        float ledge = ahead - beneath - GR_MAX(v_dot(lock->grade, reach), 0);
        wanted = GR_MAX(wanted, beneath + ledge * gr_ease(gr_ramp(ledge, LEDGE / 2, LEDGE)));
    }
    return gr_mix(lock->floor + v_dot(lock->grade, way), wanted, gr_closing(in->seconds, CLIMBING));
}

void gr_foot_lock_update(gr_foot_lock *lock, const gr_sole *sole, const gr_ground *ground,
                         const gr_foot_input *in) {
    bool was_planted = lock->is_planted;
    decide(lock, in);
    if (!lock->is_known)
        lock->grade = sound_pads(sole, &in->animated, ground, in->floor, NULL).grade;
    else if (lock->is_planted)
        lock->yaw -= in->spin;
    else
        lock->yaw *= 1 - gr_closing(in->seconds, MAKING_UP);
    goral_quat turn = q_mul(tilt_of(lock->grade), q_about(1, lock->yaw));
    gr_tread tread = {in->animated.ankle, q_mul(turn, in->animated.foot),
                      q_mul(turn, in->animated.toes),
                      q_mul(goral_quat_normalize(lock->flexion), in->animated.shin)};
    if (lock->is_planted && lock->is_known)
        hold(lock, sole, &tread, in->seconds);
    else
        make_up(lock, in->seconds);
    tread.ankle = v_add(tread.ankle, lock->offset);

    bool is_held = was_planted && lock->is_planted && gr_anchor_holds(ground, &lock->anchor);
    soundings s = sound_pads(sole, &tread, ground, in->floor, is_held ? lock : NULL);
    lock->landing = is_held ? lock->landing : s.contact;
    float lift = in->animated.ankle.y - in->floor, beneath = s.touching - (lift - in->height);
    if (!lock->is_known) {
        lock->floor = beneath;
        lock->gap = lock->is_planted ? 0 : GR_MAX(in->height, CLEARANCE);
    } else if (lock->is_planted) {
        lock->gap =
            GR_MAX(lock->gap * (1 - gr_closing(in->seconds, CLIMBING)) - LANDING * in->seconds, 0);
        lock->floor = beneath;
    } else {
        float own = lock->catching_up / OWN_STEP;
        goral_vec3 way = v_level(v_sub(tread.ankle, lock->shown.ankle));
        lock->floor = floor_in_swing(lock, sole, ground, in, way, beneath);
        float gap =
            GR_MAX(lock->floor - beneath + in->height, 0) + 4 * STEP_HEIGHT * own * (1 - own);
        lock->gap = was_planted ? CLEARANCE : sqrtf(gap * gap + CLEARANCE * CLEARANCE);
    }
    tread.ankle.y = s.touching + lock->gap;
    lock->shown = tread;
    lock->grade = goral_vec3_lerp(lock->grade, s.grade, gr_closing(in->seconds, TILTING));
    lock->contact = s.contact;
    lock->anchor = s.has_ground ? gr_anchor_at(ground, &s.touch, s.contact) : (gr_anchor){0};
    lock->has_ground = s.has_ground;
    lock->is_known = true;
}
