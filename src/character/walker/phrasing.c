// Each step's curves end where the next would like to begin, so the body looks one footprint ahead.
// The angles are those of people's walking (Perry, "Gait Analysis", 1992), in proportion to the
// step.
#include "character/walker/phrasing.h"

#include "character/body/hold.h"
#include "character/measures.h"
#include "character/walker/carriage.h"
#include "character/walker/swing.h"

// Radians, for a full step.
#define HEEL_STRIKE 0.36f
#define HEEL_RISE 0.33f // as the other foot lands
#define TOE_OFF 1.05f
#define TWIST 0.11f
#define LIST 0.06f
#define ARM_SWING 0.4f
#define DEEPEST_STOOP 1.35f
#define CRANING 0.75f // of the head, back from a trunk that stoops
#define ELBOWS_AT_REST 0.24f
// In legs.
#define FULL_STEP 0.75f
#define MOST_BOUNCE 0.04f
#define DEEPEST_CROUCH 0.3f
// In beats.
#define SETTLING 2.2f
#define SHIFTING 5.0f // of the weight, at rest
#define HOLDING 11.0f

// A step, as the foot that stays sees it.
typedef struct measures {
    goral_vec3 from, to; // centres
    float ahead, rise, grade;
    float turn;
} measures;

static measures measure(const goral_walker *w, const gr_footprint *stance, const gr_footprint *to,
                        int side) {
    measures m = {.from = gr_print_centre(w, stance, !side), .to = gr_print_centre(w, to, side)};
    goral_vec3 way = v_sub(to->position, stance->position);
    m.turn = gr_print_heading(to, side) - gr_print_heading(stance, !side);
    m.ahead = v_dot(v_sub(m.to, m.from), gr_heading_way(gr_print_heading(to, side) - m.turn / 2));
    m.rise = way.y - v_dot(goral_vec3_lerp(stance->grade, to->grade, 0.5f),
                           v_sub(way, v_sub(m.to, m.from)));
    m.grade = gr_clamp(m.rise * m.ahead / (m.ahead * m.ahead + 0.02f), -0.8f, 0.8f);
    return m;
}

static void restart(gr_gait *gait) {
    for (int i = 0; i < GR_GAIT_CHANNELS; i++)
        gr_curve_restart(&gait->curves[i], gait->time);
    gait->time = 0;
}

// ---- Feet

// On the heel, but on the toes when it steps back or down, and flat when it climbs.
static float landing_roll(const measures *m, float descent) {
    float heel = HEEL_STRIKE * gr_ramp(m->ahead, 0.1f, FULL_STEP) * gr_ramp(m->grade, 0.45f, 0.05f);
    float toes = GR_MAX(descent, 0.7f * gr_ramp(m->ahead, -0.05f, -0.4f));
    return gr_mix(-heel, GR_TOES_FIRST, toes);
}

static float leaving_roll(float ahead, float rise) {
    return gr_ramp(ahead, 0.1f, FULL_STEP) + 0.7f * gr_ramp(fabsf(rise), 0.04f, 0.25f);
}

static void roll_feet(goral_walker *w, const measures *m) {
    gr_gait *gait = &w->gait;
    int side = gait->pace.side;
    float end = gait->duration, begin = gait->swing.begin, whole = gait->pace.duration;
    float share = gr_roll_share(w), raised = share * HEEL_RISE * leaving_roll(m->ahead, m->rise);
    gr_curve *stays = &gait->curves[GR_ROLL + !side], *moves = &gait->curves[GR_ROLL + side];
    gr_curve_add(stays, GR_MAX(end - 0.76f * whole, stays->knots->value != 0 ? 0.2f : 0), 0, 0);
    gr_curve_add(stays, end - 0.48f * whole, 0, 0);
    gr_curve_add(stays, end, raised, gait->next.duration > 0 ? 6 * raised / whole : 0);

    measures behind = measure(w, &gait->prints[side], &gait->prints[!side], !side);
    float off =
        share * TOE_OFF * GR_MIN(0.16f + 0.84f * leaving_roll(behind.ahead, behind.rise), 1);
    off = behind.ahead < -0.15f ? -0.15f : GR_MAX(off, moves->knots->value + 0.1f);
    float descent = gr_descent(&gait->prints[!side], &gait->pace.print);
    float landing = share * landing_roll(m, descent);
    // A heel that goes with the shin would slide if it bore the weight alone.
    if (landing < 0)
        landing *= gr_ramp(w->humanoid->physique.soles[side].heel.shin, 0.15f, 0.03f);
    off = descent > 0 ? GR_MAX(off, landing) : off;
    gr_curve_add(moves, begin, off, 0.55f * (off - moves->knots->value) / GR_MAX(begin, 0.4f));
    gr_curve_add(moves, gr_mix(begin, end, 0.86f), landing < 0 ? 0.85f * landing : landing,
                 GR_MIN(landing, 0));
    gr_curve_add(moves, end, landing, 0);
}

// ---- The pelvis

static float ceiling_on_both(const goral_walker *w, float time) {
    float left = gr_gait_ceiling(w, 0, time, GR_EASY_REACH);
    float right = gr_gait_ceiling(w, 1, time, GR_EASY_REACH);
    return GR_MIN(left, right) - DEEPEST_CROUCH * gr_gait_crouch(w);
}

// It lands as high as both legs allow, and between landings vaults as high as the standing one
// does.
static void vault(goral_walker *w, float climb_rate) {
    gr_gait *gait = &w->gait;
    gr_curve *height = &gait->curves[GR_HEIGHT];
    float end = gait->duration;
    gr_knot first = height->knots[0], last = {end, ceiling_on_both(w, end), climb_rate};
    float bounce = MOST_BOUNCE * w->manner.bounce * gr_squared(end / gait->pace.duration);
    for (int i = 2; i <= 7; i++) {
        float time = end * (float)i / 8, reach = i == 4 ? GR_EASY_REACH : 0.998f;
        float room = gr_gait_ceiling(w, !gait->pace.side, time, reach) -
                     DEEPEST_CROUCH * gr_gait_crouch(w) - gr_knot_between(first, last, time).value;
        bounce = GR_MIN(bounce, room / gr_ease(1 - fabsf((float)i / 4 - 1)));
    }
    gr_knot middle = gr_knot_between(first, last, end / 2);
    gr_curve_add(height, middle.time, middle.value + GR_MAX(bounce, -0.1f), middle.rate);
    gr_curve_add(height, end, last.value, last.rate);
}

static bool is_outrun(const goral_walker *w, float time) {
    return gr_gait_ceiling(w, w->gait.pace.side, time, GR_EASY_REACH) <
           gr_gait_value(&w->gait, GR_HEIGHT, time);
}

// A trailing leg that would run out of length goes further up on its toes, or else leaves sooner.
static void push_off(goral_walker *w) {
    gr_gait *gait = &w->gait;
    gr_curve *roll = &gait->curves[GR_ROLL + gait->pace.side];
    float *begin = &gait->swing.begin, most = 1.25f * sqrtf(gr_roll_share(w));
    if (*begin <= 0)
        return;
    while (roll->knots[1].time == *begin && roll->knots[1].value > 0 &&
           roll->knots[1].value < GR_MIN(most, roll->knots[0].value + 1.6f * *begin) &&
           is_outrun(w, *begin))
        roll->knots[1].value += 0.08f;
    while (*begin > (gait->is_scrambling ? 1.0f : 0.1f) && is_outrun(w, *begin))
        *begin -= 0.06f;
}

// Out to a peak and back to zero, as half of a wave whose other half is the next step's.
static void arch(gr_gait *gait, int channel, float peak, float when) {
    float whole = gait->pace.duration, time = gait->duration - (1 - when) * whole;
    if (time > 0.2f * whole)
        gr_curve_add(&gait->curves[channel], time, peak, 0);
    gr_curve_add(&gait->curves[channel], gait->duration, 0,
                 gait->next.duration > 0 ? -3 * peak / whole : 0);
}

// Gives the rate at which it climbs as the step ends.
static float travel(goral_walker *w, const measures *m, const measures *next) {
    gr_gait *gait = &w->gait;
    bool goes_on = gait->next.duration > 0;
    float end = gait->duration, span = goes_on ? gait->pace.duration + gait->next.duration : 1;
    goral_vec3 to = goral_vec3_lerp(m->from, m->to, goes_on ? 0.53f : 0.5f);
    goral_vec3 before = goral_vec3_lerp(
        m->from, gr_print_centre(w, &gait->prints[gait->pace.side], gait->pace.side), 0.5f);
    goral_vec3 rate =
        v_scale(v_sub(goral_vec3_lerp(next->from, next->to, 0.5f), before), goes_on ? 1 / span : 0);
    for (int i = 0; i < 3; i++)
        gr_curve_add(&gait->curves[GR_ROOT_X + i], end, v_part(to, i), v_part(rate, i));
    float heading = gr_print_heading(&gait->pace.print, gait->pace.side) - m->turn / 2;
    float after = heading + (m->turn + next->turn) / 2;
    gr_curve *headings = &gait->curves[GR_HEADING];
    gr_curve_add(headings, end, heading, goes_on ? (after - headings->knots->value) / span : 0);
    return rate.y;
}

// The least lean that brings its shoulders within an arm of the slope.
static float stoop_for(const goral_walker *w) {
    const gr_physique *p = &w->humanoid->physique;
    float slope = goral_atan(gr_clamp(w->gait.pace.steepness, 0.7f, 2)), lean = CRANING;
    float back = p->at[GORAL_ROLE_LEFT_UPPER_ARM].y - p->pelvis.y;
    float hips = (p->pelvis.y - DEEPEST_CROUCH * gr_gait_crouch(w)) * goral_cos(slope);
    while (lean < DEEPEST_STOOP &&
           hips + back * goral_cos(slope + 0.8f * lean) > 0.8f * gr_arm_length(p, 0))
        lean += 0.05f;
    return lean;
}

void gr_phrase_step(goral_walker *w, const gr_wish *wish) {
    gr_gait *gait = &w->gait;
    const gr_manner *manner = &w->manner;
    const gr_pace *pace = &gait->pace;
    restart(gait);
    float end = gait->duration = gait->swing.end, out = gr_leftness(pace->side);
    measures m = measure(w, &gait->prints[!pace->side], &pace->print, pace->side);
    measures next = gait->next.duration > 0
                        ? measure(w, &pace->print, &gait->next.print, gait->next.side)
                        : (measures){0};
    float climb_rate = travel(w, &m, &next);
    float fullness = gr_clamp(m.ahead / FULL_STEP, -1, 1.3f), speed = v_length(pace->velocity);
    float grade = (m.grade + next.grade) / 2, up = GR_MAX(grade, 0), down = GR_MAX(-grade, 0);
    float slowness = gr_ramp(fabsf(m.ahead), FULL_STEP, 0.2f);
    float leisure = GR_MIN(gr_squared(pace->duration / 2.2f), 1),
          track = GR_MIN(manner->track, 0.22f);
    arch(gait, GR_SWAY, -out * manner->sway * track * leisure * gr_mix(0.28f, 0.55f, slowness),
         0.5f);
    arch(gait, GR_LIST, -out * manner->sway * LIST * gr_mix(1, 0.6f, slowness), 0.38f);

    gait->stoop = gait->is_scrambling ? stoop_for(w) : 0;
    gr_curve *curves = gait->curves;
    float heading = curves[GR_HEADING].knots[curves[GR_HEADING].last].value;
    float look =
        wish->has_heading ? gr_clamp(gr_angle_wrap(wish->heading - heading), -0.9f, 0.9f) : 0;
    float pull = m.ahead * (m.turn + next.turn) / (2 * gr_squared(pace->duration));
    gr_curve_add(&curves[GR_TWIST], end, -out * TWIST * fullness, 0);
    gr_curve_add(&curves[GR_LEAN], end,
                 gait->is_scrambling ? gait->stoop
                                     : manner->lean + 0.4f * manner->crouch +
                                           0.14f * speed * fullness + 0.55f * up - 0.06f * down,
                 0);
    gr_curve_add(&curves[GR_BANK], end, gr_clamp(-0.9f * pull, -0.2f, 0.2f), 0);
    gr_curve_add(&curves[GR_ARMS], end,
                 out * GR_MIN(manner->arm_swing * ARM_SWING, 0.8f) * (fullness + 0.5f * up), 0);
    gr_curve_add(&curves[GR_ELBOWS], end,
                 ELBOWS_AT_REST + 0.9f * speed * speed + 0.4f * fabsf(grade), 0);
    gr_curve_add(&curves[GR_GAZE], end, look, 0);
    gr_curve_add(&curves[GR_NOD], end,
                 gait->is_scrambling ? gait->stoop - CRANING
                                     : 0.3f * manner->lean + 0.15f * up + 0.4f * down,
                 0);
    roll_feet(w, &m);
    vault(w, 0.7f * climb_rate);
    push_off(w);
}

// From -1 to 1, and the same for every walker in its nth rest.
static float whim(uint32_t rests, uint32_t salt) {
    return (float)((rests * 2654435761u + salt * 2246822519u) * 3266489917u >> 24) / 127.5f - 1;
}

// The first spell settles on both feet. Each of the rest puts the weight on one.
void gr_phrase_rest(goral_walker *w) {
    gr_gait *gait = &w->gait;
    const gr_manner *manner = &w->manner;
    restart(gait);
    uint32_t rests = gait->rests++;
    float end = rests ? SHIFTING : SETTLING, weight = rests ? gr_leftness((int)(rests % 2)) : 0;
    gait->duration = end + HOLDING * (rests ? 1 + 0.4f * whim(rests, 1) : 0.3f);
    measures m = measure(w, &gait->prints[0], &gait->prints[1], 1);
    goral_vec3 root = goral_vec3_lerp(m.from, m.to, 0.5f);
    weight *= GR_MIN(manner->sway, 1.5f);
    const float values[GR_GAIT_CHANNELS] = {
        root.x,
        root.y,
        root.z,
        gr_print_heading(&gait->prints[0], 0) + m.turn / 2,
        [GR_SWAY] = 0.4f * GR_MIN(manner->track, 0.22f) * weight,
        [GR_LIST] = 0.055f * weight,
        [GR_TWIST] = 0.04f * weight,
        [GR_LEAN] = gait->is_scrambling ? gait->stoop : manner->lean + 0.4f * manner->crouch,
        [GR_ELBOWS] = ELBOWS_AT_REST,
        [GR_GAZE] = rests ? 0.14f * whim(rests, 2) : 0,
        [GR_NOD] = 0.3f * manner->lean + (rests ? 0.04f * whim(rests, 3) : 0),
    };
    for (int i = 0; i < GR_GAIT_CHANNELS; i++)
        if (i != GR_HEIGHT)
            gr_curve_add(&gait->curves[i], i >= GR_ROLL ? 0.7f : end, values[i], 0);
    gr_curve_add(&gait->curves[GR_HEIGHT], end, ceiling_on_both(w, end) + 0.001f, 0);
}
