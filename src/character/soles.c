// Lays a humanoid's feet flat, and measures its soles and where its ground is.
#include "character/soles.h"

#include "base/sort.h"
#include "character/measures.h"
#include "character/rehearsal.h"

static const float UPRIGHT_SHIN = 0.85f; // cosine, at a moment when a foot may be flat
static const float FLAT_SHARE = 0.4f;    // of such moments, the lowest, at which it is taken to be
static const float INSTEP_SLOPE = 0.55f; // from the ankle down to the toes, if nothing else says
// Over the length of the leg.
static const float USUAL_BALL = 0.17f, TREAD = 0.04f, SHORTEST_FOOT = 0.03f;
static const float NEAR_GROUND = 0.15f, LEAP = 0.6f; // within which the ground is taken as zero
// Over the way from the ankle forward to the ball.
static const float USUAL_HEEL = 0.35f, USUAL_TIP = 1.35f;

// How a foot lies when the clips have it on the ground.
typedef struct footfall {
    goral_vec3 up[2]; // in the frames of the foot and of the toes
    float ankle;      // its height
    float lowness;
} footfall;

static bool is_lower(const void *falls, uint32_t a, uint32_t b) {
    return ((const footfall *)falls)[a].lowness < ((const footfall *)falls)[b].lowness;
}

// From the ankle to the toes, or to whatever marks the front of the foot, in the foot's space.
static goral_vec3 instep_of(const goral_humanoid *h, const gr_survey *s, int side) {
    const int32_t *leg = gr_leg_joints(h, side);
    return gr_figure_pin(&s->shape, leg[2],
                         leg[3] >= 0 ? gr_figure_at(&s->shape, leg[3]) : s->joints[leg[2]].far);
}

static bool watch_footfalls(const goral_humanoid *h, const gr_survey *s, int side, gr_figure room,
                            footfall *mean) {
    const int32_t *leg = gr_leg_joints(h, side);
    goral_vec3 up = h->info.up, instep = instep_of(h, s, side);
    footfall falls[GR_MOST_MOMENTS] = {0};
    uint32_t order[GR_MOST_MOMENTS] = {0}, count = 0;
    for (gr_rehearsal r = {s, room, 0}; gr_rehearse(&r, h->joints);) {
        if (!(gr_cosine(gr_figure_span(&room, leg[2], leg[1]), up) > UPRIGHT_SHIN))
            continue;
        footfall *fall = &falls[count];
        for (int i = 0; i < 2; i++)
            fall->up[i] = q_unrotate(gr_figure_rotation(&room, leg[i && leg[3] >= 0 ? 3 : 2]), up);
        fall->ankle = goral_vec3_dot(gr_figure_at(&room, leg[2]), up);
        fall->lowness = fall->ankle + goral_vec3_dot(gr_figure_point(&room, leg[2], instep), up);
        order[count] = count;
        count++;
    }
    gr_sort_indices(order, count, is_lower, falls);
    count = (uint32_t)(FLAT_SHARE * (float)count);
    *mean = (footfall){0};
    for (uint32_t i = 0; i < count; i++) {
        for (int k = 0; k < 2; k++)
            mean->up[k] = goral_vec3_add(mean->up[k], falls[order[i]].up[k]);
        mean->ankle += falls[order[i]].ankle / (float)count;
    }
    return count > 0;
}

static goral_vec3 span_of(const goral_humanoid *h, int32_t joint, goral_vec3 pin) {
    return goral_mat4_transform_vector(h->stand.world[joint], pin);
}

// A rig stands with its feet flat, but for motion capture, whose feet may tilt with splayed legs.
static void level_as_it_stood(goral_humanoid *h, const gr_survey *s, int side) {
    int32_t foot = gr_leg_joints(h, side)[2];
    goral_vec3 instep = instep_of(h, s, side);
    goral_vec3 as_it_stood = goral_mat4_transform_vector(s->shape.world[foot], instep);
    if (s->joints[foot].vertices_within ||
        fabsf(goral_vec3_dot(as_it_stood, h->left)) <=
            2 * fabsf(goral_vec3_dot(span_of(h, foot, instep), h->left)))
        gr_figure_orient(&h->stand, foot, gr_figure_rotation(&s->shape, foot));
}

static void level_by_custom(goral_humanoid *h, const gr_survey *s, int side) {
    const int32_t *leg = gr_leg_joints(h, side);
    if (leg[3] < 0)
        return;
    goral_vec3 slope = v_step(h->info.facing, h->info.up, -INSTEP_SLOPE);
    gr_figure_turn(&h->stand, leg[2],
                   goral_quat_between(gr_figure_span(&h->stand, leg[2], leg[3]), slope));
    if (s->joints[leg[3]].bones > 1) {
        goral_vec3 end = gr_figure_pin(&s->shape, leg[3], s->joints[leg[3]].far);
        gr_figure_turn(&h->stand, leg[3],
                       goral_quat_between(span_of(h, leg[3], end), h->info.facing));
    }
}

static void level_by_clips(goral_humanoid *h, int side, const footfall *fall) {
    const int32_t *joints = gr_leg_joints(h, side) + 2;
    for (int i = 0; i < 2 && joints[i] >= 0; i++) {
        goral_vec3 up = goral_quat_rotate(gr_figure_rotation(&h->stand, joints[i]), fall->up[i]);
        gr_figure_turn(&h->stand, joints[i], goral_quat_between(up, h->info.up));
    }
}

// From the ankle: how far down the sole is, and how far forward each of its points.
typedef struct outline {
    float depth, forward[GR_SOLE_POINTS];
} outline;

static outline outline_of_joints(const goral_humanoid *h, const gr_survey *s, int side) {
    const int32_t *leg = gr_leg_joints(h, side);
    int32_t last = leg[3] >= 0 ? leg[3] : leg[2];
    goral_vec3 ankle = gr_figure_at(&h->stand, leg[2]);
    goral_vec3 instep = span_of(h, leg[2], instep_of(h, s, side));
    goral_vec3 end = goral_vec3_sub(
        gr_figure_point(&h->stand, last, gr_figure_pin(&s->shape, last, s->joints[last].far)),
        ankle);
    float ball = goral_vec3_dot(instep, h->info.facing), tip = goral_vec3_dot(end, h->info.facing);
    if (ball < SHORTEST_FOOT * h->info.leg_length)
        ball = USUAL_BALL * h->info.leg_length;
    float lowest = GR_MIN(goral_vec3_dot(instep, h->info.up), goral_vec3_dot(end, h->info.up));
    return (outline){GR_MAX(-lowest, 0), {-USUAL_HEEL * ball, ball, GR_MAX(tip, USUAL_TIP * ball)}};
}

static void outline_flesh(const goral_humanoid *h, const gr_survey *s, int side, outline *o) {
    int32_t foot = gr_leg_joints(h, side)[2];
    goral_vec3 ankle = gr_figure_at(&h->stand, foot);
    float depth = -FLT_MAX, heel = FLT_MAX, tip = -FLT_MAX;
    for (int pass = 0; pass < 2; pass++) {
        for (const gr_flesh *v = s->flesh; v < s->flesh + s->flesh_count; v++) {
            if (!gr_is_within(s->tree, v->joint, foot))
                continue;
            goral_vec3 offset = goral_vec3_sub(gr_figure_point(&h->stand, v->joint, v->pin), ankle);
            float below = -goral_vec3_dot(offset, h->info.up);
            float ahead = goral_vec3_dot(offset, h->info.facing);
            depth = GR_MAX(depth, below);
            if (pass && below > depth - TREAD * h->info.leg_length) {
                heel = GR_MIN(heel, ahead);
                tip = GR_MAX(tip, ahead);
            }
        }
    }
    if (heel <= tip)
        *o = (outline){depth, {heel, GR_MIN(GR_MAX(o->forward[GR_BALL], heel), tip), tip}};
}

static void pin_sole(goral_humanoid *h, int side, const outline *o) {
    const int32_t *leg = gr_leg_joints(h, side);
    goral_vec3 beneath = v_step(gr_figure_at(&h->stand, leg[2]), h->info.up, -o->depth);
    for (int point = 0; point < GR_SOLE_POINTS; point++) {
        int32_t joint = point != GR_HEEL && leg[3] >= 0 ? leg[3] : leg[2];
        h->legs[side].sole[point].joint = joint;
        h->legs[side].sole[point].pin =
            gr_figure_pin(&h->stand, joint, v_step(beneath, h->info.facing, o->forward[point]));
    }
}

// Returns the height of the ground that this foot implies.
static float stand_foot(goral_humanoid *h, const gr_survey *s, int side, bool is_standing,
                        gr_figure room) {
    const int32_t *leg = gr_leg_joints(h, side);
    bool has_flesh = s->joints[leg[2]].vertices_within > 0, is_sure = is_standing && has_flesh;
    footfall fall;
    bool is_watched = !is_sure && watch_footfalls(h, s, side, room, &fall);
    if (is_watched)
        level_by_clips(h, side, &fall);
    else if (is_standing)
        level_as_it_stood(h, s, side);
    else
        level_by_custom(h, s, side);
    if (leg[3] >= 0) {
        goral_vec3 instep = v_across(gr_figure_span(&h->stand, leg[2], leg[3]), h->info.up);
        if (goral_vec3_length(instep) > SHORTEST_FOOT * h->info.leg_length)
            gr_figure_turn(&h->stand, leg[2], gr_twist(h->info.up, instep, h->info.facing));
    }
    outline o = outline_of_joints(h, s, side);
    outline_flesh(h, s, side, &o);
    float ankle =
        is_watched ? fall.ankle : goral_vec3_dot(gr_figure_at(&s->shape, leg[2]), h->info.up);
    float ground = ankle - o.depth;
    bool was_down = is_watched || is_standing;
    if (!is_sure && fabsf(ground) < (was_down ? NEAR_GROUND : LEAP) * h->info.leg_length) {
        if (was_down && !has_flesh)
            o.depth += ground;
        ground = 0;
    }
    pin_sole(h, side, &o);
    return ground;
}

float gr_stand_feet(goral_humanoid *h, const gr_survey *s, bool is_standing, gr_figure room) {
    float left = stand_foot(h, s, 0, is_standing, room);
    float right = stand_foot(h, s, 1, is_standing, room);
    return left == 0 || right == 0 ? 0 : GR_MIN(left, right);
}
