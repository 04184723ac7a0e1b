// A planted foot keeps the animation's roll, and whichever point of it is lowest does not move: it
// rolls as a wheel does. Once free, it makes up what it lost by a spring (Holden, "Inverse
// kinematics and foot locking", 2020).
#include "character/feet/foot_lock.h"

#include "character/feet/foothold.h"

enum {
    MOST_RETREATS = 8
};

// In legs.
#define REACH 0.75f // above and below the model's floor, within which ground counts
#define CLEARANCE 0.016f
#define NEAR 0.14f // a pad's gap, within which the ground beneath it tilts the foot
#define LEDGE 0.16f
#define STUB 0.035f // a rise in one update
#define RETREAT 0.008f
#define STRETCHED 0.3f
#define TORN 0.45f
#define UNTIDY 0.07f // for a character that stands still
#define STEP_HEIGHT 0.06f
#define LANDING 0.55f // a second, at least
// Radians.
#define WRUNG 0.6f
#define RISING 30.0f  // a second: the spring by which its floor changes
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

// A foot that would have to leap onto a ledge waits in front of it.
static soundings stop_at_risers(gr_foot_lock *lock, const gr_sole *sole, gr_tread *tread,
                                const gr_ground *ground, const gr_foot_input *in, bool is_held) {
    soundings s = sound_pads(sole, tread, ground, in->body.position.y, is_held ? lock : NULL),
              other = s;
    goral_vec3 back = v_scale(v_unit(v_level(v_sub(tread->ankle, s.contact))), RETREAT);
    gr_tread tried = *tread;
    for (int i = 0; lock->is_known && other.touching > lock->shown.ankle.y + STUB; i++) {
        if (i == MOST_RETREATS)
            return s;
        tried.ankle = v_add(tried.ankle, back);
        other = sound_pads(sole, &tried, ground, in->body.position.y, is_held ? lock : NULL);
    }
    lock->offset = v_add(lock->offset, v_sub(tried.ankle, tread->ankle));
    *tread = tried;
    return other;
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
    if (in->grips && !lock->grips && lock->is_known) {
        lock->swing_time = lock->swung;
        lock->swing_end = gr_frame_in(in->body, in->animated.ankle);
    }
    lock->swung = in->grips ? 0 : lock->swung + in->seconds;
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

static void make_up(gr_foot_lock *lock, goral_vec3 wanted, float seconds) {
    goral_vec3 lag = v_sub(lock->offset, wanted);
    gr_spring_relax(&lag.x, &lock->rate.x, 1.2f / MAKING_UP, seconds);
    gr_spring_relax(&lag.z, &lock->rate.z, 1.2f / MAKING_UP, seconds);
    lock->offset = v_add(lag, wanted);
}

// It expects this swing to go as the last did, and gives where the ankle will then come down.
static goral_vec3 steer(gr_foot_lock *lock, const gr_sole *sole, const gr_ground *ground,
                        const gr_foot_input *in) {
    goral_vec3 way = v_unit(v_level(q_rotate(in->body.rotation, v_axis(2, 1))));
    bool is_foreseen = lock->swing_time > 0 && lock->swung <= lock->swing_time;
    goral_vec3 end = is_foreseen ? v_step(gr_frame_out(in->body, lock->swing_end), in->travel,
                                          lock->swing_time - lock->swung)
                                 : v_step(in->animated.ankle, in->travel,
                                          lock->swing_time > 0 ? 0 : 4 * FORESIGHT);
    end.y = in->body.position.y;
    if (is_foreseen && lock->swung < lock->swing_time - FORESIGHT)
        lock->shift = gr_foothold_shift(ground, sole, end, way, REACH, lock->shift);
    lock->shift = in->grips ? 0 : lock->shift;
    float landing =
        is_foreseen ? sound(ground, v_step(end, way, lock->shift), end.y, NULL) : GR_ABYSS;
    lock->descent = landing > GR_ABYSS ? GR_MAX(lock->floor - landing - LEDGE / 2, 0) *
                                             lock->swung / lock->swing_time
                                       : 0;
    make_up(lock, v_scale(way, lock->shift), in->seconds);
    return v_step(end, way, lock->shift);
}

// The height of its floor, once that has risen early for a ledge that it has yet to pass.
static float floor_in_swing(const gr_foot_lock *lock, const gr_sole *sole, const gr_ground *ground,
                            const gr_foot_input *in, goral_vec3 ankle, goral_vec3 end,
                            float beneath) {
    goral_vec3 left = v_at_most(v_level(v_sub(end, ankle)), 0.5f);
    float wanted = beneath;
    for (int i = 1; i <= 2; i++) {
        goral_vec3 reach = v_step(v_scale(left, (float)i / 2), v_unit(left), 0.8f * sole->front);
        float ahead = sound(ground, v_add(ankle, reach), in->body.position.y, NULL);
        float ledge = ahead - beneath - GR_MAX(v_dot(lock->grade, reach), 0);
        wanted = GR_MAX(wanted, beneath + ledge * gr_ease(gr_ramp(ledge, LEDGE / 2, LEDGE)));
    }
    return wanted;
}

void gr_foot_lock_update(gr_foot_lock *lock, const gr_sole *sole, const gr_ground *ground,
                         const gr_foot_input *in) {
    bool was_planted = lock->is_planted;
    decide(lock, in);
    if (!lock->is_known)
        lock->grade = sound_pads(sole, &in->animated, ground, in->body.position.y, NULL).grade;
    else if (lock->is_planted)
        lock->yaw -= in->spin;
    else
        lock->yaw *= 1 - gr_closing(in->seconds, MAKING_UP);
    goral_quat turn = q_mul(tilt_of(lock->grade), q_about(1, lock->yaw));
    gr_tread tread = {in->animated.ankle, q_mul(turn, in->animated.foot),
                      q_mul(turn, in->animated.toes),
                      q_mul(goral_quat_normalize(lock->flexion), in->animated.shin)};
    goral_vec3 end = tread.ankle;
    if (lock->is_planted && lock->is_known)
        hold(lock, sole, &tread, in->seconds);
    else
        end = steer(lock, sole, ground, in);
    tread.ankle = v_add(tread.ankle, lock->offset);

    bool is_held = was_planted && lock->is_planted && gr_anchor_holds(ground, &lock->anchor);
    soundings s = stop_at_risers(lock, sole, &tread, ground, in, is_held);
    lock->landing = is_held ? lock->landing : s.contact;
    float lift = in->animated.ankle.y - in->body.position.y,
          beneath = s.touching - (lift - in->height);
    if (!lock->is_known) {
        lock->floor = beneath;
        lock->gap = lock->is_planted ? 0 : GR_MAX(in->height, CLEARANCE);
    } else if (lock->is_planted) {
        lock->gap =
            GR_MAX(lock->gap * (1 - gr_closing(in->seconds, CLIMBING)) - LANDING * in->seconds, 0);
        lock->floor = beneath;
        lock->floor_rate = lock->descent = 0;
    } else {
        float own = lock->catching_up / OWN_STEP;
        goral_vec3 way = v_level(v_sub(tread.ankle, lock->shown.ankle));
        float lag = lock->floor + v_dot(lock->grade, way) -
                    floor_in_swing(lock, sole, ground, in, tread.ankle, end, beneath),
              before = lag;
        gr_spring_relax(&lag, &lock->floor_rate, RISING, in->seconds);
        lock->floor += v_dot(lock->grade, way) + lag - before;
        float gap =
            GR_MAX(lock->floor - beneath + in->height, 0) + 4 * STEP_HEIGHT * own * (1 - own);
        lock->gap = was_planted ? GR_MAX(lock->shown.ankle.y - s.touching, CLEARANCE)
                                : sqrtf(gap * gap + CLEARANCE * CLEARANCE);
    }
    tread.ankle.y = s.touching + lock->gap;
    lock->shown = tread;
    lock->grade = goral_vec3_lerp(lock->grade, s.grade, gr_closing(in->seconds, TILTING));
    lock->contact = s.contact;
    lock->anchor = s.has_ground ? gr_anchor_at(ground, &s.touch, s.contact) : (gr_anchor){0};
    lock->has_ground = s.has_ground;
    lock->is_known = true;
}
