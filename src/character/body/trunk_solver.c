// Minimises an energy by Gauss-Newton steps: a spring at each joint, and a pull for each wish.
// Every term is smooth and the number of steps is fixed, so a small change in gives a small change
// out.
#include "character/body/trunk_solver.h"

#include "base/memory.h"

enum {
    UNKNOWNS = 3 + 3 * GR_TRUNK_JOINTS, // the hips' shift, and then each joint's turn
    STEPS = 28,
};

// Stiffnesses, against those of joints, which are near 1 for a radian.
#define SHIFT_STIFFNESS 5.0f
#define LIMIT_STIFFNESS 300.0f
#define BALANCE_STIFFNESS 2500.0f
#define DRAG 1.5f // on each step

#define ONSET 0.015f // over which a limit or a tether comes into play
#define STRAIN 0.03f // legs, past which a tether pulls no harder
#define LONGEST_STEP 0.25f

typedef struct solver {
    const gr_trunk_problem *problem;
    int count;
    float x[UNKNOWNS];
    gr_trunk_solution now;
    gr_axes axes[GR_TRUNK_JOINTS]; // about which each one's unknowns turn it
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

static void add_term(solver *s, const float *row, float error, float stiffness) {
    for (int i = 0; i < s->count; i++) {
        s->slope[i] += stiffness * row[i] * error;
        for (int k = 0; row[i] != 0 && k <= i; k++)
            s->normal[i][k] += stiffness * row[i] * row[k];
    }
}

static void add_springs(solver *s) {
    for (int i = 0; i < s->count; i++) {
        const gr_trunk_joint *joint = &s->problem->joints[GR_MAX(i / 3 - 1, 0)];
        float stiffness = i < 3 ? SHIFT_STIFFNESS : joint->stiffness, x = s->x[i], slope = 0;
        float past = i < 3   ? 0
                     : x > 0 ? excess(x - v_part(joint->most, i % 3), &slope)
                             : -excess(v_part(joint->least, i % 3) - x, &slope);
        s->slope[i] = stiffness * x + LIMIT_STIFFNESS * slope * past;
        s->normal[i][i] = stiffness + LIMIT_STIFFNESS * slope + DRAG;
    }
}

// One with some slack is a distance, and one with none is a place. Across its line it has some
// stiffness too, as a taut string has.
static void add_tether(solver *s, const gr_tether *t) {
    goral_vec3 way = v_sub(gr_trunk_point_at(s->problem, &s->now, t->point), t->goal);
    float length = v_length(way), slope = 1;
    float error = t->longest == 0       ? length
                  : length > t->longest ? excess(length - t->longest, &slope)
                                        : -excess(t->shortest - length, &slope);
    float stiffness = t->strength / sqrtf(1 + error * error / (STRAIN * STRAIN));
    goral_vec3 along = length > FLT_MIN ? v_unit(way) : v_axis(1, 1),
               aside = v_perpendicular(along);
    const goral_vec3 ways[] = {along, aside, v_cross(along, aside)};
    float tautness = t->longest == 0 ? 1 : slope * GR_MAX(error, 0) / GR_MAX(length, ONSET);
    for (int i = 0; i < 3 && slope > 0; i++) {
        float row[UNKNOWNS] = {0};
        add_travel(s, row, t->point, ways[i]);
        add_term(s, row, i ? 0 : error, stiffness * (i ? tautness : slope));
    }
}

static void add_bearing(solver *s, const gr_bearing *b) {
    goral_vec3 error = q_turn(q_mul(s->now.frames[b->joint].rotation, q_inverse(b->turn)));
    for (int k = 0; k < 3; k++) {
        float row[UNKNOWNS] = {0};
        for (int i = b->joint; i >= 0; i = s->problem->joints[i].above)
            add_to_row(row, 3 + 3 * i, gr_axes_in(&s->axes[i], v_axis(k, 1)));
        add_term(s, row, v_part(error, k), b->strength);
    }
}

goral_vec3 gr_off_balance(const goral_vec3 supports[2], goral_vec3 center) {
    goral_vec3 line = v_level(v_sub(supports[1], supports[0]));
    goral_vec3 way = v_level(v_sub(center, supports[0]));
    return v_step(way, line, -gr_clamp(v_dot(way, line) / (v_square(line) + FLT_MIN), 0, 1));
}

static void add_balance(solver *s) {
    const gr_trunk_problem *p = s->problem;
    goral_vec3 center = p->rest_of_mass;
    for (int i = 0; i < GR_TRUNK_MASSES; i++)
        center = v_step(center, gr_trunk_point_at(p, &s->now, p->masses[i]), p->shares[i]);
    goral_vec3 off = gr_off_balance(p->supports, center), along = v_unit(off);
    float slope, error = excess(v_length(off) - p->slack, &slope);
    for (int k = 0; k < 2 && slope > 0; k++) {
        float row[UNKNOWNS] = {0};
        for (int i = 0; i < GR_TRUNK_MASSES; i++)
            add_travel(s, row, p->masses[i],
                       v_scale(k ? v_cross(along, v_axis(1, 1)) : along, p->shares[i]));
        add_term(s, row, k ? 0 : error,
                 BALANCE_STIFFNESS * p->balance * slope * (k ? error / v_length(off) : 1));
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

gr_trunk_solution gr_trunk_solve(const gr_trunk_problem *problem) {
    solver s = {problem, .count = 3 + 3 * problem->joint_count};
    for (int step = 0; step < STEPS; step++) {
        place(&s);
        for (int i = 0; i < s.count; i++)
            for (int k = 0; k < i; k++)
                s.normal[i][k] = 0;
        add_springs(&s);
        for (size_t i = 0; i < GR_COUNT_OF(problem->tethers); i++)
            if (problem->tethers[i].strength > 0)
                add_tether(&s, &problem->tethers[i]);
        for (size_t i = 0; i < GR_COUNT_OF(problem->bearings); i++)
            if (problem->bearings[i].strength > 0)
                add_bearing(&s, &problem->bearings[i]);
        add_balance(&s);
        solve_normal(&s);
        float square = 0;
        for (int i = 0; i < s.count; i++)
            square += s.slope[i] * s.slope[i];
        // Steps shrink towards the end, which quiets any to and fro between two terms.
        float longest = LONGEST_STEP * gr_ramp((float)step, STEPS + 1, STEPS / 3.0f);
        float share = 0.7f / sqrtf(1 + square / (longest * longest));
        for (int i = 0; i < s.count; i++)
            s.x[i] -= share * s.slope[i];
    }
    place(&s);
    return s.now;
}
