// Works out the step that would suit level ground, and then searches round it for a foothold.
// Places are tried from the ideal outwards, so on easy ground the first is taken and no other is
// sounded.
#include "character/walker/step_planner.h"

#include "character/measures.h"

enum {
    ALONG = 14, // places tried on each side of the ideal
    ACROSS = 4,
};

// In legs.
#define SPACING 0.045f
#define SPACING_ACROSS 0.09f
#define LONGEST_STEP 1.2f
#define USUAL_LONGEST_STEP 1.0f
#define WIDEST_STEP 0.62f // beyond the usual track
#define SHORTEST_STEP 0.12f
#define FAR_FROM_IDEAL 0.4f // at which a place costs 1
#define BELLY 0.15f         // above the highest step: where the body begins, for walls
// In legs a beat.
#define FASTEST 0.9f
#define FASTEST_BACK 0.36f
#define FASTEST_ASIDE 0.19f
#define FASTEST_SCRAMBLE 0.14f
#define MOST_CHANGE 0.38f  // from one step to the next
#define HARDEST_STOP 0.55f // likewise, to turn round
// In beats.
#define SLOWEST_STEP 2.45f
#define STEP_ON_THE_SPOT 1.65f
#define QUICK_STEP 1.15f
#define TURNING_STEP 1.05f

#define STRIDE 1.22f // a step is this times the root of the speed, as people's are
#define GOOD_ENOUGH 0.12f

typedef struct search {
    const goral_walker *w;
    const gr_ground *ground;
    const gr_step_request *request;
    goral_vec3 centre;    // beside the foot that stays
    float turn;           // from that foot's heading
    float urgency;        // from 0 to 1, as it is steered far from that
    goral_vec3 way, left; // midway through that turn
    goral_vec3 step;      // the ideal, from the centre
    gr_footing_limits limits;
    gr_pace pace;
    float cost;
} search;

// Whether the trunk would meet anything on that way from the centre.
static bool meets_wall(const search *s, goral_vec3 way, goral_touch *touch) {
    const gr_physique *p = &s->w->humanoid->physique;
    float unit = s->ground->unit, bottom = s->w->manner.step_height + BELLY;
    float height = GR_MAX(0.97f * p->height - bottom, 2 * p->girth);
    goral_probe trunk = {{GORAL_FORM_CAPSULE, .radius = p->girth * unit, .height = height * unit},
                         .position =
                             v_scale(v_add(s->centre, v_axis(1, bottom + height / 2)), unit)};
    way = v_step(way, v_unit(v_level(way)), GR_MAX(p->soles[0].front - p->girth, 0));
    return s->ground->physics && goral_physics_cast(s->ground->physics, &trunk, v_scale(way, unit),
                                                    &s->ground->filter, touch);
}

gr_wish gr_deflected_wish(const goral_walker *w, const gr_ground *ground,
                          const gr_step_request *r) {
    const float least_slant = 0.45f; // a sine
    const float berth = 0.12f;       // legs
    search s = {w, ground, .centre = gr_print_centre(w, &r->stance, !r->side)};
    gr_wish wish = r->wish;
    goral_vec3 way = v_scale(v_unit(wish.velocity), GR_MIN(LONGEST_STEP, wish.left));
    goral_touch touch;
    if (v_is_zero(way) || !meets_wall(&s, way, &touch) || fabsf(touch.normal.y) > 0.7f)
        return wish;
    goral_vec3 normal = v_unit(v_level(touch.normal)), along = v_across(way, normal);
    if (v_length(along) < least_slant * v_length(way))
        return wish;
    float room = -v_dot(v_unit(way), normal) * touch.distance / ground->unit - berth;
    way = v_step(along, normal, -gr_clamp(room / 2, -berth / 2, -v_dot(way, normal)));
    wish.velocity =
        v_at_most(v_scale(way, v_length(wish.velocity) / GR_MIN(LONGEST_STEP, wish.left)),
                  v_length(wish.velocity));
    wish.heading = wish.strafes ? wish.heading : goral_atan2(way.x, way.z);
    return wish;
}

// A foot turns far out from the other, and only a little in. A path is strolled along, but a stick
// that asks for a wide turn is answered with quicker and wider steps.
static void choose_turn(search *s, gr_wish *wish) {
    const gr_step_request *r = s->request;
    float heading = gr_print_heading(&r->stance, !r->side), outward = gr_leftness(r->side);
    float wanted = wish->has_heading ? gr_angle_wrap(wish->heading - heading) * outward : 0;
    float haste = gr_ramp(v_length(r->prior_velocity), 0.1f, 0.6f);
    s->urgency = s->w->desc.path_count ? 0 : gr_ramp(fabsf(wanted), 0.6f, 1.4f);
    float turn = gr_clamp(wanted, -gr_mix(0.3f, 0.45f, haste) - 0.2f * s->urgency,
                          gr_mix(1.2f, 0.7f, haste) + 0.35f * s->urgency);
    if (!wish->strafes)
        wish->velocity = v_scale(wish->velocity, gr_ramp(fabsf(wanted - turn), 1.5f, 0.3f));
    s->pace.is_hasty = s->urgency > 0.25f;
    s->turn = turn * outward;
    s->way = gr_heading_way(heading + s->turn / 2);
    s->left = gr_left_of(s->way);
    s->pace.print.heading = heading + s->turn + GR_TOE_OUT * outward;
}

// By how far the ground has risen where its hands would go. Once it is on them, less will do.
static bool calls_for_hands(search *s) {
    const float ahead = 0.9f, highest = 2;
    goral_vec3 top = v_add(v_step(s->centre, s->way, ahead), v_axis(1, highest));
    float rise = gr_ground_sound(s->ground, top, highest, NULL) - s->centre.y;
    s->pace.steepness = GR_MAX(rise / ahead, v_length(s->request->stance.grade));
    return rise > (s->w->gait.is_scrambling ? 0.42f : 0.66f) &&
           rise < ahead * s->w->manner.steepest + 0.1f;
}

// The foot on the side to which it is thrown goes out to catch it.
static void choose_stagger(search *s, const gr_wish *wish) {
    float aside = v_dot(wish->velocity, s->left);
    s->pace.velocity = aside * gr_leftness(s->request->side) > 0
                           ? wish->velocity
                           : v_step(wish->velocity, s->left, -aside);
    s->step = v_scale(s->pace.velocity, QUICK_STEP);
    s->pace.duration = QUICK_STEP;
    s->pace.is_stagger = true;
}

static void choose_step(search *s, const gr_wish *wish) {
    const gr_step_request *r = s->request;
    bool slows = v_square(wish->velocity) < v_square(r->prior_velocity);
    float change = gr_mix(MOST_CHANGE, HARDEST_STOP, slows ? s->urgency : 0);
    goral_vec3 velocity =
        v_add(r->prior_velocity, v_at_most(v_sub(wish->velocity, r->prior_velocity), change));
    float ahead = v_dot(velocity, s->way), aside = v_dot(velocity, s->left);
    float excess = sqrtf(gr_squared(ahead / (ahead > 0 ? FASTEST : FASTEST_BACK)) +
                         gr_squared(aside / FASTEST_ASIDE));
    float share = 1 / GR_MAX(excess, 1), speed = v_length(velocity) * share;
    float duration = STEP_ON_THE_SPOT;
    if (speed > 0) {
        float brisk = GR_MIN(STRIDE / sqrtf(speed), SLOWEST_STEP) * s->w->manner.stride;
        brisk = GR_MIN(brisk, USUAL_LONGEST_STEP / speed);
        float forwardness = gr_ramp(ahead * share / speed, 0.3f, 0.9f) * gr_ramp(speed, 0, 0.15f);
        duration = gr_mix(GR_MIN(duration, brisk), brisk, forwardness);
    }
    duration = gr_mix(duration, GR_MIN(duration, TURNING_STEP), s->urgency);
    // Sideways, one foot goes for both, and the other closes up.
    aside = aside * gr_leftness(r->side) > 0 ? 2 * aside : 0;
    s->step = v_scale(v_step(v_scale(s->way, ahead), s->left, aside), share * duration);
    if (wish->left < 1.15f * v_length(s->step))
        s->step = v_scale(v_unit(wish->velocity), wish->left);
    s->pace.velocity = v_scale(velocity, share);
    s->pace.duration = duration;
    s->pace.is_closing = v_length(s->step) < SHORTEST_STEP / 4 && v_is_zero(wish->velocity);
}

// Steps are shorter on a slope, and more so uphill.
static void suit_slope(search *s) {
    float length = v_length(s->step);
    goral_vec3 top = v_add(s->request->stance.position, s->step);
    top.y = s->limits.highest + BELLY;
    float height = gr_ground_sound(s->ground, top, top.y - s->limits.lowest + BELLY, NULL);
    if (length < SHORTEST_STEP || height <= GR_ABYSS || height >= top.y)
        return;
    float grade = (height - s->request->stance.position.y) / length;
    grade = GR_MIN(fabsf(grade), 0.8f) * (grade > 0 ? 1.8f : 1.5f);
    s->step = v_scale(s->step, 1 / sqrtf(1 + grade * grade));
}

// How far out from the other foot this one must be, for neither the feet nor the legs to cross.
static float least_spread(const search *s, float ahead) {
    const gr_physique *p = &s->w->humanoid->physique;
    const gr_sole *sole = &p->soles[s->request->side];
    float opening = s->turn * gr_leftness(s->request->side) + 2 * GR_TOE_OUT;
    float beside = 1.9f * p->track + (opening > 0 ? -sole->back : -sole->front) * opening;
    float length = sole->front - sole->back;
    return gr_mix(beside, p->track, gr_ramp(fabsf(ahead), length, 1.5f * length));
}

// `offset` is from the ideal.
static void try_place(search *s, goral_vec3 offset, float cost) {
    const gr_step_request *r = s->request;
    float outward = gr_leftness(r->side), track = s->w->manner.track;
    goral_vec3 step = v_add(s->step, offset);
    gr_footprint print = {.heading = s->pace.print.heading};
    goral_vec3 span = v_sub(v_step(v_add(s->centre, step),
                                   gr_left_of(gr_heading_way(gr_print_heading(&print, r->side))),
                                   track * outward),
                            r->stance.position);
    float spread = v_dot(span, s->left) * outward, least = least_spread(s, v_dot(span, s->way));
    if ((spread < least - SPACING_ACROSS && v_dot(offset, s->left) * outward < -SPACING) ||
        spread > 2 * track + WIDEST_STEP || v_length(step) > LONGEST_STEP ||
        (!s->pace.is_closing &&
         v_dot(step, v_unit(s->step)) < GR_MIN(SHORTEST_STEP, 0.9f * v_length(s->step))))
        return;
    print.position =
        v_step(v_add(r->stance.position, span), s->left, GR_MAX(least - spread, 0) * outward);
    if (r->shunned && v_length(v_level(v_sub(print.position, r->shunned->position))) < 0.25f)
        return;
    cost +=
        gr_footprint_fit(&print, s->ground, &s->w->humanoid->physique.soles[r->side], s->limits);
    float rise = print.position.y - r->stance.position.y;
    cost += gr_squared(GR_MAX(fabsf(rise) - 0.25f, 0) / 0.2f);
    if (cost < s->cost && v_square(step) + gr_squared(1.5f * rise) < gr_squared(LONGEST_STEP) &&
        (v_is_zero(step) || !meets_wall(s, v_add(step, v_axis(1, rise)), NULL))) {
        s->cost = cost;
        s->pace.print = print;
    }
}

// 0, -1, 1, -2, 2 and so on.
static float outwards(int i) {
    return (float)(i % 2 ? -(i + 1) / 2 : i / 2);
}

gr_pace gr_plan_pace(const goral_walker *w, const gr_ground *ground, const gr_step_request *r) {
    float level = r->stance.position.y, most = w->manner.step_height;
    search s = {w,
                ground,
                r,
                gr_print_centre(w, &r->stance, !r->side),
                .limits = {level - most, level + most, w->manner.steepest},
                .pace.side = r->side,
                .cost = INFINITY};
    gr_wish wish = r->wish;
    choose_turn(&s, &wish);
    s.pace.is_scramble = w->desc.scrambles && !wish.staggers && calls_for_hands(&s);
    if (s.pace.is_scramble)
        wish.velocity = v_at_most(wish.velocity, FASTEST_SCRAMBLE);
    (wish.staggers ? choose_stagger : choose_step)(&s, &wish);
    suit_slope(&s);
    for (int lane = 0; lane <= 2 * ACROSS; lane++)
        for (int i = 0; i <= (s.pace.is_closing ? ALONG : 2 * ALONG); i++) {
            float along = SPACING * outwards(i), across = SPACING_ACROSS * outwards(lane);
            float cost = (along * along + 2 * across * across) / gr_squared(FAR_FROM_IDEAL);
            if (cost + GOOD_ENOUGH >= s.cost)
                break;
            try_place(&s, v_step(v_scale(s.way, along), s.left, across), cost);
        }
    if (s.cost == INFINITY)
        return (gr_pace){0};
    gr_footprint_sound(&s.pace.print, ground, &w->humanoid->physique.soles[r->side]);
    return s.pace;
}

bool gr_pace_is_open(const goral_walker *w, const gr_ground *ground, const gr_footprint *stance,
                     const gr_pace *pace) {
    search s = {w, ground, .centre = gr_print_centre(w, stance, !pace->side)};
    return !meets_wall(&s, v_sub(gr_print_centre(w, &pace->print, pace->side), s.centre), NULL);
}
