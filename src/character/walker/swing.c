// A swing is a cubic whose inner points are straight above its ends, so that the foot leaves the
// ground and meets it with no slide. They are raised until it clears all that lies between.
#include "character/walker/swing.h"

#include "character/measures.h"

enum {
    MOST_SOUNDINGS = 28, // in a lane
    HALVINGS = 3,        // in looking for an edge between two
    MOST_CRESTS = 192,
};

// In legs.
#define SPACING 0.11f
#define CLEARANCE 0.021f // which it gains at once, and keeps until the last moment
#define USUAL_RISE 0.03f
#define EDGE 0.03f // a difference from what the slope would give
#define BERTH 0.008f
#define HIGHEST_RISE 1.6f
// Of the swing's time.
#define PARTING 0.085f // in which it gains its clearance
#define POISE 0.025f   // for which it only rises

#define SETTING_OFF 0.6f // legs in a swing: the fastest that it may start to rise

// What the curve has to pass above.
typedef struct crest {
    float height, berth;
    float when; // from 0 to 1, over the time in which the foot travels
} crest;

typedef struct survey {
    const gr_ground *ground;
    const gr_footprint *from;
    gr_swing *swing;
    goral_vec3 way, left;
    float length, back, front; // of the way, and of the foot along it
    float ball, heel_room;     // a heel that is kept raised has that room, behind that place
    float top, depth;
    crest crests[MOST_CRESTS];
    int crest_count;
    bool is_barred;
} survey;

static float bowing(float share) {
    return 4 * share * (1 - share);
}

static goral_vec3 point_at(const survey *s, float along, float aside) {
    float share = gr_clamp((along - (s->back + s->front) / 2) / s->length, 0, 1);
    goral_vec3 at = v_step(v_step(s->from->position, s->way, along), s->left, aside);
    return v_step(at, s->swing->bow, bowing(share));
}

// The height of the sole's plane over a point, with no rise, when it has gone that share of the
// way.
static float plane_at(const survey *s, float share, goral_vec3 point) {
    const gr_footprint *from = s->from, *to = &s->swing->to;
    goral_vec3 at = goral_vec3_lerp(from->position, to->position, share);
    return at.y + v_dot(goral_vec3_lerp(from->grade, to->grade, share), v_sub(point, at));
}

// The foot is over it from when its front comes until its back has gone.
static void clear_point(survey *s, goral_vec3 point, float along, float berth) {
    const float parts[] = {s->front, s->ball, s->back};
    for (int i = 0; i < 3 && along - s->front < s->length && along > s->back; i++) {
        float share = gr_clamp((along - parts[i]) / s->length, 0, 1);
        float height = point.y - plane_at(s, share, point) - (i == 2 ? s->heel_room : 0);
        if (share == 0 || share == 1 || height <= 0 || s->crest_count == MOST_CRESTS)
            continue;
        s->crests[s->crest_count++] =
            (crest){height, berth, 0.5f - goral_sin(goral_asin(1 - 2 * share) / 3)};
    }
}

static goral_vec3 sound(survey *s, float along, float aside) {
    goral_vec3 point = point_at(s, along, aside);
    point.y = s->top;
    point.y = gr_ground_sound(s->ground, point, s->depth, NULL);
    s->is_barred |= point.y >= s->top;
    return point;
}

// The higher ground is taken to reach as far as it is not known not to.
static void clear_edge(survey *s, float low, float high, float aside, float lower, float higher) {
    for (int i = 0; i < HALVINGS; i++) {
        float middle = (low + high) / 2, height = sound(s, middle, aside).y;
        *(height > (lower + higher) / 2 ? &high : &low) = middle;
        higher = GR_MAX(higher, height);
    }
    goral_vec3 point = point_at(s, low, aside);
    point.y = higher;
    clear_point(s, point, low, BERTH);
}

static void survey_lane(survey *s, float aside) {
    float span = s->length + s->front - s->back;
    int count = GR_MIN((int)(span / SPACING) + 1, MOST_SOUNDINGS);
    float spacing = span / (float)count, before = 0;
    for (int i = 0; i <= count; i++) {
        float along = s->back + spacing * (float)i;
        goral_vec3 point = sound(s, along, aside);
        clear_point(s, point, along, 0);
        goral_vec3 grade =
            goral_vec3_lerp(s->from->grade, s->swing->to.grade, (float)i / (float)count);
        float jump = i ? point.y - before - v_dot(grade, s->way) * spacing : 0;
        if (jump > EDGE)
            clear_edge(s, along - spacing, along, aside, before, point.y);
        else if (jump < -EDGE)
            clear_edge(s, along, along - spacing, aside, point.y, before);
        before = point.y;
    }
}

// The crest that asks most is met first, since that may meet the others.
static void raise_over_crests(const survey *s, gr_swing *swing) {
    for (int round = 0; round < s->crest_count; round++) {
        float most = 1e-4f, first = 0, second = 0;
        for (const crest *c = s->crests; c < s->crests + s->crest_count; c++) {
            float t =
                gr_clamp(gr_mix(swing->poises[0], 1 - swing->poises[1], c->when), 0.08f, 0.92f);
            float a = 3 * t * (1 - t) * (1 - t), b = 3 * t * t * (1 - t);
            float lack = (c->height + c->berth - a * swing->rises[0] - b * swing->rises[1]) /
                         (a * a + b * b);
            if (lack > most) {
                most = lack;
                first = a;
                second = b;
            }
        }
        if (first == 0)
            return;
        swing->rises[0] += first * most;
        swing->rises[1] += second * most;
    }
}

// Close by a ledge, a foot that waits until it has risen need not rise so far.
static void shape(const survey *s) {
    static const float poises[] = {POISE, 0.12f, 0.22f};
    const gr_swing plain = *s->swing;
    float least = FLT_MAX;
    for (int i = 0; i < 9; i++) {
        gr_swing tried = plain;
        tried.poises[0] = poises[i % 3];
        tried.poises[1] = poises[i / 3];
        raise_over_crests(s, &tried);
        float cost = tried.rises[0] + tried.rises[1] + 0.7f * (tried.poises[0] + tried.poises[1]);
        *s->swing = cost < least ? tried : *s->swing;
        least = GR_MIN(least, cost);
        if (least < plain.rises[0] + plain.rises[1] + 0.1f)
            return;
    }
}

// How far it must go out of its way to pass the other foot.
static goral_vec3 bow_of(const goral_walker *w, const survey *s, int side) {
    const gr_footprint *other = &w->gait.prints[!side];
    goral_vec3 outward = v_scale(gr_left_of(gr_heading_way(other->heading)), gr_leftness(side));
    goral_vec3 to_other = v_level(v_sub(other->position, s->from->position));
    float share = v_dot(to_other, s->way) / s->length;
    float room = v_dot(v_sub(v_scale(s->way, s->length * share), to_other), outward);
    float lack = 1.8f * w->humanoid->physique.track - room;
    return share > 0.1f && share < 0.9f && lack > 0
               ? v_scale(outward, GR_MIN(lack / bowing(share), 0.4f))
               : (goral_vec3){0};
}

// The least and the most of a foot's outline along a direction.
static void widen(const gr_sole *sole, float heading, goral_vec3 way, float *least, float *most) {
    goral_vec3 ahead = gr_heading_way(heading);
    float along = v_dot(ahead, way), across = v_dot(gr_left_of(ahead), way);
    float middle = along * (sole->front + sole->back) / 2 + across * sole->middle;
    float half = fabsf(along) * (sole->front - sole->back) / 2 + fabsf(across) * sole->half_width;
    *least = GR_MIN(*least, middle - half);
    *most = GR_MAX(*most, middle + half);
}

bool gr_swing_plan(const goral_walker *w, const gr_ground *ground, const gr_pace *pace,
                   gr_swing *swing) {
    const gr_sole *sole = &w->humanoid->physique.soles[pace->side];
    survey s = {ground, &w->gait.prints[pace->side], .swing = swing};
    goral_vec3 way = v_sub(pace->print.position, s.from->position);
    s.length = v_length(v_level(way));
    float usual = USUAL_RISE * w->manner.lift;
    *swing = (gr_swing){pace->print, .rises = {1.8f * usual, 0.5f * usual},
                        .poises = {POISE, POISE}, .is_plain = true};
    if (s.length < SPACING / 4)
        return true;
    s.way = v_unit(v_level(way));
    s.left = gr_left_of(s.way);
    swing->bow = bow_of(w, &s, pace->side);
    float right = 0, left = 0;
    for (int end = 0; end < 2; end++) {
        float heading = end ? pace->print.heading : s.from->heading;
        widen(sole, heading, s.way, &s.back, &s.front);
        widen(sole, heading, s.left, &right, &left);
    }
    float roll = GR_TOES_FIRST * gr_roll_share(w) *
                 gr_ramp(gr_descent(&w->gait.prints[!pace->side], &pace->print), 0.8f, 1);
    s.ball = gr_mix(s.back, s.front, 0.65f);
    s.heel_room = 0.8f * roll * (s.ball - s.back) *
                  gr_ramp(v_dot(s.way, gr_heading_way(pace->print.heading)), 0.8f, 0.95f);
    float highest = GR_MAX(pace->print.position.y, s.from->position.y);
    s.top = highest + w->manner.step_height + sole->front * w->manner.steepest;
    s.depth = s.top - highest + fabsf(way.y) + 0.5f;
    int lanes = left - right > 2.5f * SPACING ? 3 : 2;
    for (int lane = 0; lane < lanes; lane++)
        survey_lane(&s, gr_mix(right, left, 0.1f + 0.8f * (float)lane / (float)(lanes - 1)));
    shape(&s);
    float most = GR_MAX(swing->rises[0], swing->rises[1]);
    swing->is_plain = most < 1.8f * usual + EDGE;
    return !s.is_barred && most < HIGHEST_RISE;
}

// ---- Following it

static float parted(float share) {
    return 1 - gr_squared(gr_ramp(share, PARTING, 0));
}

static gr_footprint print_between(const gr_footprint *a, const gr_footprint *b, float share) {
    gr_footprint print = {goral_vec3_lerp(a->position, b->position, share),
                          gr_mix(a->heading, b->heading, share),
                          .grade = goral_vec3_lerp(a->grade, b->grade, share)};
    for (int i = 0; i < GR_MOST_PADS; i++)
        print.gaps[i] = gr_mix(a->gaps[i], b->gaps[i], share);
    return print;
}

static gr_footprint print_in_swing(const gr_footprint *from, const gr_swing *swing, float time) {
    float u = gr_ramp(time, swing->begin, swing->end), rates[2];
    // A high swing starts and ends more slowly.
    for (int i = 0; i < 2; i++)
        rates[i] = SETTING_OFF / GR_MAX(3 * swing->rises[i], i ? 1.4f * SETTING_OFF : SETTING_OFF);
    float t = gr_knot_between((gr_knot){0, 0, rates[0]}, (gr_knot){1, 1, rates[1]}, u).value;
    float share = gr_ease(gr_ramp(t, swing->poises[0], 1 - swing->poises[1]));
    gr_footprint print = print_between(from, &swing->to, share);
    print.position = v_step(print.position, swing->bow, bowing(share));
    float clear = parted(u) * parted(1 - u);
    print.position.y += 3 * t * (1 - t) * gr_mix(swing->rises[0], swing->rises[1], t);
    print.position.y += CLEARANCE * clear;
    return print;
}

gr_footprint gr_gait_print(const gr_gait *gait, int side, float time, float *air) {
    const gr_footprint *from = &gait->prints[side];
    *air = 0;
    if (!gr_gait_is_in_air(gait, side, time))
        return *from;
    const gr_swing *swing = &gait->swing;
    *air = gr_ease(gr_ramp(bowing(gr_ramp(time, swing->begin, swing->end)), 0, 0.8f));
    gr_footprint print = print_in_swing(from, swing, time);
    if (!gait->is_amended)
        return print;
    gr_footprint former = print_in_swing(from, &gait->former_swing, time);
    float over = gr_mix(swing->end, swing->begin, PARTING);
    return print_between(&former, &print, gr_ease(gr_ramp(time, gait->amended, over)));
}
