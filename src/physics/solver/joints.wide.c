// Solves constraints. Each kind only says what its freedoms are. Those that it locks are solved
// together, by the factors of their matrix, so that a hinge is as tight after one pass as many.
#include "physics/solver/lanes.h"

#define DEPENDENT 1e-5f // of a freedom's own yield, below which others have left it nothing to do
#define PUSH_OUT 10.0f  // metres or radians a second, at most, at which an error is mended

typedef struct couple {
    w_motion a, b;
} couple;

GR_WIDE_INLINE gr_joint_batch *batch_at(const gr_solving *solving, uint32_t index) {
    return (gr_joint_batch *)(solving->plan->rows + solving->plan->batches.items[index].offset);
}

// ---- Freedoms

// Within 1e-5 radians, by formula 4.4.49 of Abramowitz and Stegun. `x` is not negative.
GR_WIDE_INLINE gr_wide angle_of(gr_wide y, gr_wide x) {
    gr_wide rise = gr_wide_abs(y);
    gr_wide t = gr_wide_min(rise, x) / gr_wide_max(gr_wide_max(rise, x), gr_wide_splat(FLT_MIN)),
            s = t * t;
    gr_wide angle = t * (0.9998660f +
                         s * (-0.3302995f + s * (0.1801410f + s * (-0.0851330f + s * 0.0208351f))));
    angle = W_IF(rise > x, GORAL_PI / 2 - angle, angle);
    return W_IF(y < 0.0f, -angle, angle);
}

GR_WIDE_INLINE gr_wide within_half_a_turn(gr_wide angle, gr_wide middle) {
    angle = W_IF(angle < middle - GORAL_PI, angle + 2 * GORAL_PI, angle);
    return W_IF(angle > middle + GORAL_PI, angle - 2 * GORAL_PI, angle);
}

// From `a` to `b`, in the world, the shorter way round.
GR_WIDE_INLINE gr_wide4 difference_of(gr_wide4 a, gr_wide4 b) {
    gr_wide4 q = w_turn(b, (gr_wide4){-a.x, -a.y, -a.z, a.w});
    gr_wide sign = W_IF(q.w < 0.0f, -W_ONE, W_ONE);
    return w_with(w_scale(w_xyz(q), sign), q.w * sign);
}

// Its axis times its angle.
GR_WIDE_INLINE gr_wide3 turn_of(gr_wide4 q) {
    gr_wide sine = gr_wide_sqrt(w_dot(w_xyz(q), w_xyz(q)));
    return w_scale(w_xyz(q), 2.0f * angle_of(sine, q.w) * w_inverse(sine, W_ZERO));
}

// Where the two are now.
typedef struct stance {
    gr_wide3 arms[2], gap; // from the first anchor to the second
    gr_wide4 frames[2];
} stance;

static void set_freedom(gr_joint_batch *j, size_t lane, int index, gr_wide3 line, gr_wide3 first,
                        gr_wide3 second, gr_wide error) {
    gr_freedom *f = &j->freedoms[index];
    PUT3(f->line, line);
    PUT3(f->arms[0], first);
    PUT3(f->arms[1], second);
    PUT3(f->turns[0], w_spin_of(&j->yields[0], lane, first));
    PUT3(f->turns[1], w_spin_of(&j->yields[1], lane, second));
    PUT(f->error, error);
}

// With `slides`, the line turns with the first body.
GR_WIDE_INLINE void set_line(gr_joint_batch *j, size_t lane, int index, const stance *now,
                             gr_wide3 line, bool slides) {
    set_freedom(j, lane, index, line,
                w_cross(slides ? w_add(now->arms[0], now->gap) : now->arms[0], line),
                w_cross(now->arms[1], line), w_dot(now->gap, line));
}

GR_WIDE_INLINE void set_axis(gr_joint_batch *j, size_t lane, int index, gr_wide3 axis,
                             gr_wide error) {
    set_freedom(j, lane, index, w_all(W_ZERO), axis, axis, error);
}

static void set_all_axes(gr_joint_batch *j, size_t lane, int first, gr_wide3 error) {
    for (int i = 0; i < 3; i++)
        set_axis(j, lane, first + i, w_axis(i), w_dot(error, w_axis(i)));
}

GR_WIDE_INLINE gr_wide twist_of(const gr_joint_batch *j, size_t lane, const stance *now,
                                gr_wide3 axis) {
    gr_wide4 q = difference_of(now->frames[0], now->frames[1]);
    return within_half_a_turn(2.0f * angle_of(w_dot(w_xyz(q), axis), q.w), GET(j->middle));
}

static void find_ball(gr_joint_batch *j, size_t lane, const stance *now) {
    gr_wide3 a = w_rotate(now->frames[0], w_axis(0)), b = w_rotate(now->frames[1], w_axis(0));
    gr_wide3 across = w_cross(a, b), sum = w_add(a, b), apart = w_sub(a, b);
    if (j->flags[0] != 0)
        set_all_axes(
            j, lane, 3,
            turn_of(difference_of(w_turn(now->frames[0], GET4(j->target)), now->frames[1])));
    set_axis(j, lane, 6, w_scale(sum, 1.0f / gr_wide_max(1.0f + w_dot(a, b), gr_wide_splat(0.1f))),
             twist_of(j, lane, now, a));
    gr_wide sine = gr_wide_sqrt(w_dot(across, across));
    set_axis(j, lane, 7, w_scale(across, w_inverse(sine, gr_wide_splat(1e-6f))),
             2.0f * angle_of(gr_wide_sqrt(w_dot(apart, apart)), gr_wide_sqrt(w_dot(sum, sum))));
}

static void find_hinge(gr_joint_batch *j, size_t lane, const stance *now) {
    gr_wide3 a = w_rotate(now->frames[0], w_axis(0)), b = w_rotate(now->frames[1], w_axis(0));
    for (int i = 1; i < 3; i++) {
        gr_wide3 side = w_rotate(now->frames[0], w_axis(i));
        set_axis(j, lane, 2 + i, w_cross(b, side), w_dot(b, side));
    }
    gr_wide angle = twist_of(j, lane, now, a), target = GET(j->target[0]);
    // With no limit, a spring goes the shorter way round.
    gr_wide driven = W_IF(GET(j->upper[0]) - GET(j->lower[0]) > 4 * GORAL_PI,
                          within_half_a_turn(angle, target), angle);
    set_axis(j, lane, 5, a, driven - target);
    set_axis(j, lane, 6, a, angle);
}

// Its last two freedoms.
static void find_stroke(gr_joint_batch *j, size_t lane, int first, const stance *now, gr_wide3 line,
                        bool slides) {
    set_line(j, lane, first, now, line, slides);
    set_line(j, lane, first + 1, now, line, slides);
    PUT(j->freedoms[first].error, GET(j->freedoms[first].error) - GET(j->target[0]));
}

static void find_freedoms(gr_joint_batch *j, size_t lane, goral_constraint_kind kind,
                          const stance *now) {
    for (int i = 0; i < 3 && kind != GORAL_CONSTRAINT_SLIDER && kind != GORAL_CONSTRAINT_DISTANCE;
         i++)
        set_line(j, lane, i, now, w_axis(i), false);
    if (kind == GORAL_CONSTRAINT_BALL) {
        find_ball(j, lane, now);
    } else if (kind == GORAL_CONSTRAINT_HINGE) {
        find_hinge(j, lane, now);
    } else if (kind == GORAL_CONSTRAINT_DISTANCE) {
        gr_wide scale = w_inverse(gr_wide_sqrt(w_dot(now->gap, now->gap)), gr_wide_splat(1e-6f));
        find_stroke(j, lane, 0, now,
                    w_choose(GR_MASK(scale > 0.0f), w_scale(now->gap, scale), w_axis(1)), false);
    } else if (kind != GORAL_CONSTRAINT_PULL) {
        set_all_axes(j, lane, kind == GORAL_CONSTRAINT_WELD ? 3 : 2,
                     turn_of(difference_of(now->frames[0], now->frames[1])));
    }
    if (kind == GORAL_CONSTRAINT_SLIDER) {
        for (int i = 0; i < 2; i++)
            set_line(j, lane, i, now, w_rotate(now->frames[0], w_axis(i + 1)), true);
        find_stroke(j, lane, 5, now, w_rotate(now->frames[0], w_axis(0)), true);
    }
}

// How fast one freedom goes, for a unit of impulse along another.
GR_WIDE_INLINE gr_wide yield_between(const gr_joint_batch *j, size_t lane, const gr_freedom *f,
                                     const gr_freedom *g) {
    gr_wide3 mass = w_add(GET3(j->yields[0].mass), GET3(j->yields[1].mass));
    return w_dot(w_mul(mass, GET3(f->line)), GET3(g->line)) +
           (w_dot(GET3(f->arms[0]), GET3(g->turns[0])) +
            w_dot(GET3(f->arms[1]), GET3(g->turns[1])));
}

// L D L', row by row, with the inverses of D on the diagonal. Where freezes leave a freedom nothing
// to do, as in 2D, that inverse is zero.
static void factor(const gr_joint_batch *j, size_t lane, const gr_freedom *freedoms, int count,
                   gr_row *factors) {
    for (int i = 0; i < count; i++) {
        gr_row *own = factors + i * (i + 1) / 2;
        gr_wide scaled[GR_CONSTRAINT_ROWS],
            whole = yield_between(j, lane, &freedoms[i], &freedoms[i]), left = whole;
        for (int k = 0; k < i; k++) {
            gr_row *other = factors + k * (k + 1) / 2;
            gr_wide sum = yield_between(j, lane, &freedoms[i], &freedoms[k]);
            for (int m = 0; m < k; m++)
                sum -= scaled[m] * GET(other[m]);
            scaled[k] = sum;
            PUT(own[k], sum * GET(other[k]));
            left -= sum * GET(own[k]);
        }
        PUT(own[i], w_inverse(left, whole * DEPENDENT));
    }
}

// From speeds to the impulses that would give them.
GR_WIDE_INLINE void unfactor(gr_row *factors, size_t lane, int count, gr_wide *values) {
    for (int i = 1; i < count; i++)
        for (int k = 0; k < i; k++)
            values[i] -= GET(factors[i * (i + 1) / 2 + k]) * values[k];
    for (int i = count; i-- > 0;) {
        values[i] *= GET(factors[i * (i + 1) / 2 + i]);
        for (int k = i + 1; k < count; k++)
            values[i] -= GET(factors[k * (k + 1) / 2 + i]) * values[k];
    }
}

static void refresh(const gr_solving *solving, gr_joint_batch *j, size_t lane,
                    goral_constraint_kind kind) {
    stance now = {.gap = GET3(j->offset)};
    GR_UNROLL
    for (int side = 0; side < 2; side++) {
        void *records[GR_WIDTH];
        w_point_at(solving->plan->shifts, sizeof(gr_shift), j->seats[side] + lane, records);
        gr_wide4 turn = w_fetch((const void **)records, offsetof(gr_shift, rotation));
        now.arms[side] = w_rotate(turn, GET3(j->anchors[side]));
        now.frames[side] = w_turn(turn, GET4(j->frames[side]));
        gr_wide3 anchor =
            w_add(w_xyz(w_fetch((const void **)records, offsetof(gr_shift, way))), now.arms[side]);
        now.gap = side ? w_add(now.gap, anchor) : w_sub(now.gap, anchor);
    }
    PUT3(j->arm, now.arms[1]);
    find_freedoms(j, lane, kind, &now);
    gr_joint_shape shape = gr_joint_shape_of(kind);
    factor(j, lane, j->freedoms, shape.locks, j->lock_factors);
    factor(j, lane, j->freedoms + shape.locks, j->flags[0] != 0 ? shape.drives : 0,
           j->drive_factors);
    for (int i = 0; i < shape.limits; i++)
        factor(j, lane, j->freedoms + shape.locks + shape.drives + i, 1, j->limit_masses + i);
}

// ---- Solving

GR_WIDE_INLINE gr_wide speed_of(const gr_freedom *f, size_t lane, const couple *speeds) {
    return w_dot(GET3(f->line), w_sub(speeds->b.linear, speeds->a.linear)) +
           (w_dot(GET3(f->arms[1]), speeds->b.angular) -
            w_dot(GET3(f->arms[0]), speeds->a.angular));
}

GR_WIDE_INLINE void apply(const gr_joint_batch *j, const gr_freedom *f, size_t lane,
                          gr_wide impulse, couple *speeds) {
    gr_wide3 push = w_scale(GET3(f->line), impulse);
    speeds->a.linear = w_sub(speeds->a.linear, w_mul(GET3(j->yields[0].mass), push));
    speeds->b.linear = w_add(speeds->b.linear, w_mul(GET3(j->yields[1].mass), push));
    speeds->a.angular = w_step(speeds->a.angular, GET3(f->turns[0]), -impulse);
    speeds->b.angular = w_step(speeds->b.angular, GET3(f->turns[1]), impulse);
}

GR_WIDE_INLINE void set_impulse(const gr_joint_batch *j, gr_freedom *f, size_t lane,
                                gr_wide impulse, couple *speeds) {
    apply(j, f, lane, impulse - GET(f->impulse), speeds);
    PUT(f->impulse, impulse);
}

// With no drive in the batch, those freedoms are not kept up.
GR_WIDE_INLINE bool is_in_use(const gr_joint_batch *j, gr_joint_shape shape, int index) {
    return j->flags[0] != 0 || index < shape.locks || index >= shape.locks + shape.drives;
}

GR_WIDE_INLINE void apply_all(const gr_joint_batch *j, gr_joint_shape shape, size_t lane,
                              float sign, couple *speeds) {
    for (int i = 0; i < shape.locks + shape.drives + shape.limits; i++)
        if (is_in_use(j, shape, i))
            apply(j, &j->freedoms[i], lane, GET(j->freedoms[i].impulse) * sign, speeds);
}

GR_WIDE_INLINE void solve_drive(gr_joint_batch *j, gr_freedom *freedoms, int count, size_t lane,
                                couple *speeds) {
    gr_wide values[3], square = W_ZERO;
    for (int i = 0; i < count; i++)
        values[i] = speed_of(&freedoms[i], lane, speeds) - GET(j->speed[i]) +
                    GET(freedoms[i].error) * GET(j->drive_softness[0]);
    unfactor(j->drive_factors, lane, count, values);
    for (int i = 0; i < count; i++) {
        values[i] = (GET(freedoms[i].impulse) - values[i]) * GET(j->drive_softness[1]);
        square += values[i] * values[i];
    }
    gr_wide most = GET(j->strength);
    gr_wide scale =
        most / gr_wide_max(gr_wide_sqrt(square), gr_wide_max(most, gr_wide_splat(FLT_MIN)));
    for (int i = 0; i < count; i++)
        set_impulse(j, &freedoms[i], lane, values[i] * scale, speeds);
}

// The impulse that keeps `room` from going below zero, as for a contact.
GR_WIDE_INLINE gr_wide stop(const gr_solving *solving, gr_wide room, gr_wide speed, gr_wide mass,
                            gr_wide before, bool relaxes) {
    gr_softness soft = relaxes ? (gr_softness){0, 1} : solving->joint;
    gr_wide free = before - mass * (speed + room * (1 / solving->substep));
    gr_wide bias = gr_wide_max(room * soft.rate, gr_wide_splat(-PUSH_OUT));
    return gr_wide_max(W_IF(room > 0.0f, free, (before - mass * (speed + bias)) * soft.share),
                       W_ZERO);
}

GR_WIDE_INLINE void solve_locks(gr_joint_batch *j, int count, size_t lane, bool relaxes,
                                couple *speeds) {
    gr_wide values[6];
    gr_wide rate = GET(j->lock_softness[relaxes][0]), share = GET(j->lock_softness[relaxes][1]);
    for (int i = 0; i < count; i++) {
        gr_wide bias = gr_wide_min(GET(j->freedoms[i].error) * rate, gr_wide_splat(10 * PUSH_OUT));
        values[i] = speed_of(&j->freedoms[i], lane, speeds) +
                    gr_wide_max(bias, gr_wide_splat(-10 * PUSH_OUT));
    }
    unfactor(j->lock_factors, lane, count, values);
    for (int i = 0; i < count; i++)
        set_impulse(j, &j->freedoms[i], lane, (GET(j->freedoms[i].impulse) - values[i]) * share,
                    speeds);
}

GR_WIDE_INLINE void run(const gr_solving *solving, uint32_t index, gr_pass pass) {
    gr_joint_batch *j = batch_at(solving, index);
    goral_constraint_kind kind = solving->plan->batches.items[index].kind;
    gr_joint_shape shape = gr_joint_shape_of(kind);
    GR_EACH_LANE(lane) {
        couple speeds = {w_speeds(solving->plan, j->seats[0] + lane),
                         w_speeds(solving->plan, j->seats[1] + lane)};
        // The bodies have moved, and the impulses so far now act along the freedoms as they are.
        if (pass == GR_RELAX) {
            apply_all(j, shape, lane, -1, &speeds);
            refresh(solving, j, lane, kind);
        }
        if (pass != GR_PUSH)
            apply_all(j, shape, lane, 1, &speeds);
        if (pass != GR_WARM && j->flags[0] != 0)
            solve_drive(j, j->freedoms + shape.locks, shape.drives, lane, &speeds);
        for (int i = 0; pass != GR_WARM && i < shape.limits; i++) {
            gr_freedom *f = &j->freedoms[shape.locks + shape.drives + i];
            gr_wide speed = speed_of(f, lane, &speeds), mass = GET(j->limit_masses[i]);
            gr_wide up = stop(solving, GET(f->error) - GET(j->lower[i]), speed, mass,
                              GET(f->impulse), pass == GR_RELAX);
            gr_wide down = stop(solving, GET(j->upper[i]) - GET(f->error), -speed, mass,
                                -GET(f->impulse), pass == GR_RELAX);
            set_impulse(j, f, lane, up - down, &speeds);
        }
        if (pass != GR_WARM)
            solve_locks(j, shape.locks, lane, pass == GR_RELAX, &speeds);
        for (int i = 0; pass == GR_RELAX && i < GR_CONSTRAINT_ROWS; i++)
            PUT(j->freedoms[i].total, GET(j->freedoms[i].total) + GET(j->freedoms[i].impulse));
        gr_speeds spare;
        w_set_speeds(solving->plan, j->seats[0] + lane, speeds.a, &spare);
        w_set_speeds(solving->plan, j->seats[1] + lane, speeds.b, &spare);
    }
}

// A spring's frequency is for the mass that it has to move, which the locks add to: a door turns
// about its hinge, and not about its middle.
static void stiffen_drive(gr_joint_batch *j, size_t lane, gr_joint_shape shape) {
    gr_row factors[6 * 7 / 2];
    factor(j, lane, j->freedoms, shape.locks + shape.drives, factors);
    gr_wide locked = W_ZERO, free = W_ZERO, share = GET(j->drive_softness[1]);
    for (int i = 0, k = shape.locks; i < shape.drives; i++, k++) {
        locked += GET(factors[k * (k + 3) / 2]);
        free += GET(j->drive_factors[i * (i + 3) / 2]);
    }
    gr_wide stiff = share * gr_wide_max(locked * w_inverse(free, W_ZERO), W_ONE);
    PUT(j->drive_softness[1], stiff / (1.0f - share + stiff));
}

static void prepare(const gr_solving *solving, uint32_t index) {
    gr_joint_batch *j = batch_at(solving, index);
    goral_constraint_kind kind = solving->plan->batches.items[index].kind;
    gr_joints_load(solving, index);
    GR_EACH_LANE(lane) {
        refresh(solving, j, lane, kind);
        if (j->flags[0] != 0)
            stiffen_drive(j, lane, gr_joint_shape_of(kind));
    }
}

static void warm(const gr_solving *solving, uint32_t index) {
    run(solving, index, GR_WARM);
}

static void push(const gr_solving *solving, uint32_t index) {
    run(solving, index, GR_PUSH);
}

static void relax(const gr_solving *solving, uint32_t index) {
    run(solving, index, GR_RELAX);
}

static void store(const gr_solving *solving, uint32_t index) {
    const gr_joint_batch *j = batch_at(solving, index);
    gr_joint_shape shape = gr_joint_shape_of(solving->plan->batches.items[index].kind);
    gr_row loads[2][3];
    GR_EACH_LANE(lane) {
        gr_wide3 force = w_all(W_ZERO), torque = force;
        for (int i = 0; i < shape.locks + shape.drives + shape.limits; i++)
            if (is_in_use(j, shape, i)) {
                gr_wide mean = GET(j->freedoms[i].total) / solving->state->clock.seconds;
                force = w_step(force, GET3(j->freedoms[i].line), mean);
                torque = w_step(torque, GET3(j->freedoms[i].arms[1]), mean);
            }
        PUT3(loads[0], force);
        PUT3(loads[1], w_sub(torque, w_cross(GET3(j->arm), force)));
    }
    const uint32_t *items = solving->plan->lanes.items + (size_t)index * GR_LANES;
    for (size_t lane = 0; lane < GR_LANES && items[lane] != GR_NO_ITEM; lane++) {
        gr_constraint *c = &solving->state->constraints.items[items[lane]];
        for (int i = 0; i < GR_CONSTRAINT_ROWS; i++)
            c->impulses[i] = j->freedoms[i].impulse[lane];
        c->force = (goral_vec3){loads[0][0][lane], loads[0][1][lane], loads[0][2][lane]};
        c->torque = (goral_vec3){loads[1][0][lane], loads[1][1][lane], loads[1][2][lane]};
    }
}

const gr_batch_kernels GR_WIDE_NAME(gr_joint_kernels) = {{prepare, warm, push, relax, NULL, store}};
