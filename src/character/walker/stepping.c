// A step is planned as the one before ends, with the one after it, and may be amended until the
// foot is well on its way.
#include "character/walker/stepping.h"

#include "character/measures.h"
#include "character/walker/carriage.h"
#include "character/walker/course.h"
#include "character/walker/grips.h"
#include "character/walker/phrasing.h"
#include "character/walker/step_planner.h"
#include "character/walker/swing.h"

#define NEW_WISH 0.05f // legs a beat, from the velocity for which it planned
#define NEW_WAY 0.15f  // radians, likewise
#define UNTIDY 0.14f   // legs, or radians, between feet that should stand side by side
#define PATIENCE 1.0f  // beats between looks for a way on
#define LATEST 0.45f   // of a swing, after which it goes where it was going
#define SCRAMBLE 3.3f  // beats, for a hand to move and then a foot
#define HURRY 1.9f
#define RIGHTING 1.3f // radians a beat: the spring by which it stops reeling
#define RECOVERY 3.0f // radians a beat: the spring by which a sag mends

static bool is_new(const gr_gait *gait, const gr_wish *wish) {
    goral_vec3 way = wish->has_heading ? gr_heading_way(wish->heading) : (goral_vec3){0};
    return goral_vec3_distance(wish->velocity, gait->wished) > NEW_WISH ||
           v_is_zero(wish->velocity) != v_is_zero(gait->wished) ||
           goral_vec3_distance(way, gait->wished_way) > NEW_WAY;
}

static void note_wish(gr_gait *gait, const gr_wish *wish) {
    gait->wished = wish->velocity;
    gait->wished_way = wish->has_heading ? gr_heading_way(wish->heading) : (goral_vec3){0};
}

static bool wants_to_move(const gr_wish *wish, const gr_footprint *print, int side) {
    return !v_is_zero(wish->velocity) ||
           (wish->has_heading &&
            fabsf(gr_angle_wrap(wish->heading - gr_print_heading(print, side))) > UNTIDY);
}

static bool differ(const gr_footprint *a, const gr_footprint *b) {
    return goral_vec3_distance(a->position, b->position) > UNTIDY ||
           fabsf(a->heading - b->heading) > UNTIDY;
}

// As it wishes or, failing that, to beside the other foot. A foot that is there already stays.
static gr_pace plan(const goral_walker *w, const gr_ground *ground, gr_step_request request,
                    const gr_footprint *moving, bool *is_blocked) {
    request.wish = gr_deflected_wish(w, ground, &request);
    gr_pace pace = gr_plan_pace(w, ground, &request);
    if (!pace.is_closing && !differ(&pace.print, moving) &&
        v_length(request.wish.velocity) * pace.duration > 2 * UNTIDY &&
        request.wish.left > 2 * UNTIDY)
        pace.duration = 0;
    *is_blocked = pace.duration == 0 && !v_is_zero(request.wish.velocity);
    if (pace.duration == 0) {
        request.wish.velocity = request.prior_velocity = (goral_vec3){0};
        pace = gr_plan_pace(w, ground, &request);
    }
    bool is_idle = pace.is_closing && !differ(&pace.print, moving) &&
                   (*is_blocked || !wants_to_move(&request.wish, &request.stance, !request.side));
    return is_idle ? (gr_pace){0} : pace;
}

typedef struct plans {
    gr_pace pace, next;
    gr_swing swing;
    gr_wish later; // from where the pace ends
    bool is_blocked, ends_blocked;
} plans;

static bool look_ahead(const goral_walker *w, const gr_ground *ground, plans *p) {
    int side = p->pace.side;
    if (p->pace.duration == 0 || !gr_swing_plan(w, ground, &p->pace, &p->swing))
        return false;
    int32_t point = w->gait.next_point;
    p->later = gr_course_wish(w, gr_print_centre(w, &p->pace.print, side), &point);
    p->next =
        plan(w, ground, (gr_step_request){p->pace.print, !side, p->later, p->pace.velocity, NULL},
             &w->gait.prints[!side], &p->ends_blocked);
    return true;
}

// What was foreseen still holds if the wish is the same and the ground is as it was.
static bool can_keep(const goral_walker *w, const gr_ground *ground, const gr_wish *wish,
                     int side) {
    const gr_pace *next = &w->gait.next;
    return next->duration > 0 && !next->is_closing && !wish->staggers && !next->is_stagger &&
           next->side == side &&
           (w->desc.path_count ? !v_is_zero(wish->velocity) : !is_new(&w->gait, wish)) &&
           gr_anchor_holds(ground, &next->print.anchor) &&
           next->print.anchor.body.index == w->gait.prints[!side].anchor.body.index &&
           gr_pace_is_open(w, ground, &w->gait.prints[!side], next);
}

// A foothold from which there is no way on is taken only if there is no better.
static bool make_plans(const goral_walker *w, const gr_ground *ground, const gr_wish *wish,
                       int side, plans *p) {
    const gr_gait *gait = &w->gait;
    gr_step_request request = {gait->prints[!side], side, *wish, gait->prior_velocity, NULL};
    *p = (plans){.pace = gait->next};
    if (!can_keep(w, ground, wish, side))
        p->pace = plan(w, ground, request, &gait->prints[side], &p->is_blocked);
    bool is_made = look_ahead(w, ground, p);
    if (p->pace.duration == 0 || p->pace.is_closing || (is_made && !p->ends_blocked))
        return is_made;
    request.shunned = &p->pace.print;
    request.wish = gr_deflected_wish(w, ground, &request);
    plans other = {.pace = gr_plan_pace(w, ground, &request)};
    if (look_ahead(w, ground, &other) &&
        (!is_made ||
         (!other.ends_blocked && v_dot(v_sub(other.next.print.position, p->pace.print.position),
                                       v_unit(wish->velocity)) > 2 * UNTIDY))) {
        *p = other;
        return true;
    }
    p->is_blocked = !is_made;
    return is_made;
}

static void adopt(goral_walker *w, const plans *p, const gr_wish *wish, float begin, float end) {
    gr_gait *gait = &w->gait;
    gait->pace = p->pace;
    gait->next = p->next;
    gait->swing = p->swing;
    gait->swing.begin = begin;
    gait->swing.end = end;
    gait->is_blocked = p->is_blocked;
    gait->is_scrambling = p->pace.is_scramble;
    gait->rests = 0;
    note_wish(gait, wish);
    gr_phrase_step(w, &p->later);
}

static bool begin_step(goral_walker *w, const gr_ground *ground, const gr_wish *wish, int side) {
    gr_gait *gait = &w->gait;
    plans p;
    if (!make_plans(w, ground, wish, side, &p)) {
        gait->is_blocked = p.is_blocked;
        return false;
    }
    // A foot that has far to go, or high, takes longer.
    float way = goral_vec3_distance(p.pace.print.position, gait->prints[side].position);
    float height = GR_MAX(p.swing.rises[0], p.swing.rises[1]);
    float least = way / (1.6f * v_length(p.pace.velocity) + 0.55f) + 0.9f * height;
    p.pace.duration = GR_MAX(p.pace.duration, least) + 0.5f * GR_MAX(height - 0.15f, 0);
    float together = gr_mix(0.27f, 0.15f, gr_ramp(v_length(p.pace.velocity), 0.15f, 0.7f));
    if (p.pace.is_scramble) {
        p.pace.duration = GR_MAX(p.pace.duration, SCRAMBLE);
        p.next.duration = p.next.is_scramble ? SCRAMBLE : p.next.duration;
        together = 0.48f;
    }
    gait->is_amended = false;
    adopt(w, &p, wish, together * p.pace.duration, p.pace.duration);
    gr_grips_plan(w, ground);
    return true;
}

static void amend_step(goral_walker *w, const gr_ground *ground, const gr_wish *wish) {
    gr_gait *gait = &w->gait;
    gr_swing former = gait->swing;
    former.begin -= gait->time;
    former.end -= gait->time;
    bool is_in_air = former.begin < 0;
    if (gait->is_amended || gait->is_scrambling || gait->pace.is_hasty ||
        gr_mix(former.begin, former.end, LATEST) < 0 || (is_in_air && !former.is_plain))
        return;
    plans p;
    gr_pace next = gait->next;
    gait->next.duration = 0;
    bool is_made = make_plans(w, ground, wish, gait->pace.side, &p);
    gait->next = next;
    if (!is_made || (!p.swing.is_plain && (is_in_air || former.is_plain))) {
        gait->next.is_closing = true; // so that it is planned afresh
        note_wish(gait, wish);
        return;
    }
    p.pace.duration = gait->pace.duration;
    gait->is_amended = is_in_air;
    gait->former_swing = former;
    adopt(w, &p, wish, former.begin, former.end);
}

// The one that opens towards a turn, or leads to the side, or else is behind.
static int first_foot(const goral_walker *w, const gr_wish *wish) {
    const gr_gait *gait = &w->gait;
    float heading = gr_gait_value(gait, GR_HEADING, gait->time);
    float turn = wish->has_heading ? gr_angle_wrap(wish->heading - heading) : 0;
    goral_vec3 way = v_unit(wish->velocity);
    float lead = v_dot(
        v_sub(gr_print_centre(w, &gait->prints[0], 0), gr_print_centre(w, &gait->prints[1], 1)),
        way);
    return turn + v_dot(way, gr_left_of(gr_heading_way(heading))) - 8 * lead < 0;
}

static void go_on_resting(goral_walker *w, const gr_ground *ground) {
    gr_gait *gait = &w->gait;
    gr_wish wish = gr_course_wish(w, gr_gait_root(gait, gait->time), &gait->next_point);
    int side = first_foot(w, &wish);
    bool wants = wants_to_move(&wish, &gait->prints[side], side);
    gait->is_blocked &= wants;
    bool is_pulled_apart = fabsf(gr_gait_stance(gait) - gait->stance) > UNTIDY;
    if ((!wants && !is_pulled_apart) || (gait->patience > 0 && !is_new(gait, &wish)))
        return;
    if (begin_step(w, ground, &wish, side) || begin_step(w, ground, &wish, !side))
        return;
    gait->is_blocked = !v_is_zero(wish.velocity);
    gait->patience = PATIENCE;
    note_wish(gait, &wish);
}

static bool is_catching(const gr_gait *gait) {
    return gait->pace.is_stagger &&
           v_dot(gait->pace.velocity, gait->shove) > v_square(gait->shove) / 2;
}

// Keeps the headings small, by whole turns.
static void unwind(gr_gait *gait) {
    float heading = gait->prints[0].heading, turns = gr_angle_wrap(heading) - heading;
    gait->prints[0].heading += turns;
    gait->prints[1].heading += turns;
    gait->next.print.heading += turns;
    for (int32_t i = 0; i <= gait->curves[GR_HEADING].last; i++)
        gait->curves[GR_HEADING].knots[i].value += turns;
}

static void end_spell(goral_walker *w, const gr_ground *ground) {
    gr_gait *gait = &w->gait;
    if (gr_gait_is_stepping(gait)) {
        int side = gait->pace.side;
        gait->prints[side] = gait->swing.to;
        gait->landed[side] = true;
        gait->prior_velocity = gait->pace.velocity;
        gait->pace.duration = 0;
        if (is_catching(gait)) {
            gait->shove_time = 0;
            gait->prior_velocity = v_scale(gait->prior_velocity, 0.2f);
            gait->next.is_closing = true; // so that it is planned afresh
        }
        unwind(gait);
        gr_wish wish =
            gr_course_wish(w, gr_print_centre(w, &gait->prints[side], side), &gait->next_point);
        if (w->desc.loop && gait->next_point == 0 && w->desc.path_count)
            gait->path_start = gr_print_centre(w, &gait->prints[side], side);
        if (begin_step(w, ground, &wish, !side))
            return;
        note_wish(gait, &wish);
        gait->next = (gr_pace){0};
        gait->prior_velocity = (goral_vec3){0};
        gait->stance = gr_gait_stance(gait);
        gait->patience = 0;
    }
    gr_phrase_rest(w);
}

// The pelvis comes down at once for a planted foot that would be out of reach.
static void sag(goral_walker *w, float beats) {
    gr_gait *gait = &w->gait;
    float height = gr_gait_value(gait, GR_HEIGHT, gait->time);
    float before = gait->sag;
    gr_spring_relax(&gait->sag, &gait->sag_rate, RECOVERY, beats);
    for (int side = 0; side < 2 && beats > 0; side++) {
        if (gr_gait_is_in_air(gait, side, gait->time))
            continue;
        float excess = height - gr_gait_ceiling(w, side, gait->time, GR_FULL_REACH);
        if (excess > gait->sag) {
            gait->sag = excess;
            gait->sag_rate = GR_MIN((excess - before) / beats, 0.4f);
        }
    }
    if (gait->sag < 1e-6f)
        gait->sag = gait->sag_rate = 0;
}

void gr_gait_advance(goral_walker *w, const gr_ground *ground, float beats) {
    gr_gait *gait = &w->gait;
    gait->patience = GR_MAX(gait->patience - beats, 0);
    if (!gr_gait_is_stepping(gait)) {
        go_on_resting(w, ground);
    } else if (!w->desc.path_count || gait->is_redirected) {
        int32_t point = gait->next_point;
        gr_wish wish = gr_course_wish(w, gr_gait_root(gait, gait->time), &point);
        if (is_new(gait, &wish))
            amend_step(w, ground, &wish);
    }
    gait->is_redirected = false;
    // A step that will not catch it is hurried.
    float left = gait->shove_time > 0 && gr_gait_is_stepping(gait) && !is_catching(gait)
                     ? HURRY * beats
                     : beats;
    while (gait->time + left >= gait->duration) {
        left -= gait->duration - gait->time;
        gait->time = gait->duration;
        end_spell(w, ground);
    }
    gait->time += left;
    gait->is_blocked &= gait->shove_time == 0;
    gait->shove_time = GR_MAX(gait->shove_time - beats, 0);
    gr_spring_relax(&gait->reel.x, &gait->reel_rate.x, RIGHTING, beats);
    gr_spring_relax(&gait->reel.z, &gait->reel_rate.z, RIGHTING, beats);
    if (v_square(gait->reel) + v_square(gait->reel_rate) < 1e-12f)
        gait->reel = gait->reel_rate = (goral_vec3){0};
    sag(w, beats);
    gr_grips_advance(w, ground, beats);
}
