// Minimises an energy by Gauss-Newton steps: a spring at each joint, and a pull for each wish.
// A step allows for the limits that it will meet, and every term is smooth, so a small change in
// gives a small change out.
#include "character/body/trunk_solver.h"

#include "base/memory.h"

enum {
    UNKNOWNS = 3 + 3 * GR_TRUNK_JOINTS, // the hips' shift, and then each joint's turn
    STEPS = 14,
    ROUNDS = 4, // in finding one
    MOST_TERMS = 32,
};

// Stiffnesses, against those of joints, which are near 1 for a radian.
#define SHIFT_STIFFNESS 5.0f
#define LIMIT_STIFFNESS 300.0f
#define BALANCE_STIFFNESS 5000.0f
#define DRAG 1.5f // on each step

#define ONSET 0.015f // over which a limit or a tether comes into play
#define STRAIN 0.03f // legs, past which a tether pulls no harder
#define LONGEST_STEP 0.45f
#define SETTLED 1e-7f // the square of a step

// An error, and how it depends on each unknown.
typedef struct term {
    float error, stiffness;
    bool is_bound; // it counts only above zero
    float row[UNKNOWNS];
} term;

typedef struct solver {
    const gr_trunk_problem *problem;
    int count;
    float x[UNKNOWNS];
    gr_trunk_solution now;
    gr_axes axes[GR_TRUNK_JOINTS]; // about which each one's unknowns turn it
    term terms[MOST_TERMS];
    int term_count;
    float normal[UNKNOWNS][UNKNOWNS], slope[UNKNOWNS];
} solver;

static goral_vec3 unknown(const solver *s, int first) {
    return (goral_vec3){s->x[first], s->x[first + 1], s->x[first + 2]};
}

static void place(solver *s) {
    const gr_trunk_problem *p = s->problem;
    for (int i = 0; i < p->joint_count; i++) {
        const gr_trunk_joint *joint = &p->joints[i];
        gr_frame own = {v_add(joint->at, unknown(s, 0)), goral_quat_identity()};
        if (joint->above >= 0)
            own =
                (gr_frame){gr_trunk_point_at(p, &s->now, (gr_trunk_point){joint->above, joint->at}),
                           s->now.frames[joint->above].rotation};
        goral_quat half = q_of_turn(v_scale(unknown(s, 3 + 3 * i), 0.5f));
        s->axes[i] = gr_axes_of(q_mul(own.rotation, half));
        s->now.frames[i] = (gr_frame){own.position, q_mul(own.rotation, q_mul(half, half))};
    }
}

// How far past zero it is, with no corner at zero; and the slope of that.
static float excess(float past, float *slope) {
    past = GR_MAX(past, 0);
    *slope = past * (past + 2 * ONSET) / ((past + ONSET) * (past + ONSET));
    return past * past / (past + ONSET);
}

static void add_to_row(float *row, int first, goral_vec3 v) {
    for (int k = 0; k < 3; k++)
        row[first + k] += v_part(v, k);
}

// How the point's travel along `way` depends on each unknown.
static void add_travel(const solver *s, float *row, gr_trunk_point point, goral_vec3 way) {
    goral_vec3 at = gr_trunk_point_at(s->problem, &s->now, point);
    add_to_row(row, 0, way);
    for (int i = point.joint; i >= 0; i = s->problem->joints[i].above)
        add_to_row(row, 3 + 3 * i,
                   gr_axes_in(&s->axes[i], v_cross(v_sub(at, s->now.frames[i].position), way)));
}

// Gives its row.
static float *add_term(solver *s, float error, float stiffness, bool is_bound) {
    s->terms[s->term_count] = (term){error, stiffness, .is_bound = is_bound};
    return s->terms[s->term_count++].row;
}

// One with some slack is a distance, and one with none is a place. Across its line it has some
// stiffness too, as a taut string has.
static void add_tether(solver *s, const gr_tether *t) {
    goral_vec3 way = v_sub(gr_trunk_point_at(s->problem, &s->now, t->point), t->goal);
    float length = v_length(way), slope = 1;
    bool is_slack = t->longest > 0;
    float error = is_slack ? excess(length - t->longest, &slope) : length;
    float stiffness = t->strength / sqrtf(1 + error * error / (STRAIN * STRAIN));
    goral_vec3 along = length > FLT_MIN ? v_unit(way) : v_axis(1, 1),
               aside = v_perpendicular(along);
    add_travel(s, add_term(s, length - t->longest, stiffness, is_slack), t->point, along);
    if (length < 2 * t->shortest)
        add_travel(s, add_term(s, t->shortest - length, t->strength / 4, true), t->point,
                   v_negate(along));
    stiffness *= is_slack ? slope * error / GR_MAX(length, ONSET) : 1;
    for (int i = 0; i < 2 && stiffness > 0; i++)
        add_travel(s, add_term(s, 0, stiffness, false), t->point,
                   i ? v_cross(along, aside) : aside);
}

static void add_bearing(solver *s, const gr_bearing *b) {
    goral_vec3 error = q_turn(q_mul(s->now.frames[b->joint].rotation, q_inverse(b->turn)));
    for (int k = 0; k < 3; k++) {
        float *row = add_term(s, v_part(error, k), b->strength, false);
        for (int i = b->joint; i >= 0; i = s->problem->joints[i].above)
            add_to_row(row, 3 + 3 * i, gr_axes_in(&s->axes[i], v_axis(k, 1)));
    }
}

goral_vec3 gr_trunk_center(const gr_trunk_problem *p, const gr_trunk_solution *solution) {
    goral_vec3 center = p->rest_of_mass;
    for (int i = 0; i < GR_TRUNK_MASSES; i++)
        center = v_step(center, gr_trunk_point_at(p, solution, p->masses[i]), p->shares[i]);
    return center;
}

// The weight is held within a box round the supports.
static void add_balance(solver *s) {
    const gr_trunk_problem *p = s->problem;
    goral_vec3 line = v_level(v_sub(p->supports[1], p->supports[0]));
    goral_vec3 off = v_sub(gr_trunk_center(p, &s->now), v_step(p->supports[0], line, 0.5f));
    goral_vec3 along = v_square(line) > FLT_MIN ? v_unit(line) : v_axis(0, 1);
    for (int k = 0; k < 4; k++) {
        goral_vec3 way =
            v_scale(k < 2 ? along : v_cross(along, v_axis(1, 1)), k % 2 ? -1.0f : 1.0f);
        float *row = add_term(s, v_dot(off, way) - p->slack - (k < 2 ? v_length(line) / 2 : 0),
                              BALANCE_STIFFNESS * p->balance, true);
        for (int i = 0; i < GR_TRUNK_MASSES; i++)
            add_travel(s, row, p->masses[i], v_scale(way, p->shares[i]));
    }
}

// The energy's slope and curvature, as the terms foresee them after that step.
static void weigh(solver *s, const float *step) {
    for (int i = 0; i < s->count; i++) {
        const gr_trunk_joint *joint = &s->problem->joints[GR_MAX(i / 3 - 1, 0)];
        float stiffness = i < 3 ? SHIFT_STIFFNESS : joint->stiffness, x = s->x[i] + step[i],
              slope = 0;
        float past = i < 3   ? 0
                     : x > 0 ? excess(x - v_part(joint->most, i % 3), &slope)
                             : -excess(v_part(joint->least, i % 3) - x, &slope);
        for (int k = 0; k < i; k++)
            s->normal[i][k] = 0;
        s->slope[i] = stiffness * x + LIMIT_STIFFNESS * past + DRAG * step[i];
        s->normal[i][i] = stiffness + LIMIT_STIFFNESS * slope + DRAG;
    }
    for (const term *t = s->terms; t < s->terms + s->term_count; t++) {
        float error = t->error, slope = 1;
        for (int i = 0; i < s->count; i++)
            error += t->row[i] * step[i];
        error = t->is_bound ? excess(error, &slope) : error;
        for (int i = 0; i < s->count && slope > 0; i++) {
            float own = t->stiffness * t->row[i];
            s->slope[i] += own * error;
            for (int k = 0; own != 0 && k <= i; k++)
                s->normal[i][k] += own * slope * t->row[k];
        }
    }
}

// By Cholesky's factors. The slope becomes the step, reversed.
static void solve_normal(solver *s) {
    float(*a)[UNKNOWNS] = s->normal, *b = s->slope;
    for (int i = 0; i < s->count; i++) {
        for (int j = 0; j <= i; j++) {
            float sum = a[i][j];
            for (int k = 0; k < j; k++)
                sum -= a[i][k] * a[j][k];
            a[i][j] = j < i ? sum / a[j][j] : sqrtf(GR_MAX(sum, DRAG));
        }
        for (int k = 0; k < i; k++)
            b[i] -= a[i][k] * b[k];
        b[i] /= a[i][i];
    }
    for (int i = s->count; i-- > 0;) {
        for (int k = i + 1; k < s->count; k++)
            b[i] -= a[k][i] * b[k];
        b[i] /= a[i][i];
    }
}

static float square_of(const solver *s, const float *v) {
    float square = 0;
    for (int i = 0; i < s->count; i++)
        square += v[i] * v[i];
    return square;
}

// False once it has settled.
static bool take_step(solver *s, float longest) {
    float step[UNKNOWNS] = {0};
    for (int round = 0; round < ROUNDS && (!round || square_of(s, s->slope) > SETTLED); round++) {
        weigh(s, step);
        solve_normal(s);
        for (int i = 0; i < s->count; i++)
            step[i] -= s->slope[i];
    }
    float square = square_of(s, step), share = 0.8f / sqrtf(1 + square / (longest * longest));
    for (int i = 0; i < s->count; i++)
        s->x[i] += share * step[i];
    return square > SETTLED;
}

gr_trunk_solution gr_trunk_solve(const gr_trunk_problem *problem) {
    solver s = {problem, .count = 3 + 3 * problem->joint_count};
    for (int step = 0; step < STEPS; step++) {
        place(&s);
        s.term_count = 0;
        for (size_t i = 0; i < GR_COUNT_OF(problem->tethers); i++)
            if (problem->tethers[i].strength > 0)
                add_tether(&s, &problem->tethers[i]);
        for (size_t i = 0; i < GR_COUNT_OF(problem->bearings); i++)
            if (problem->bearings[i].strength > 0)
                add_bearing(&s, &problem->bearings[i]);
        if (problem->balance > 0)
            add_balance(&s);
        if (!take_step(&s, LONGEST_STEP * gr_ramp((float)step, STEPS + 1, STEPS / 3.0f)))
            break;
    }
    place(&s);
    return s.now;
}
