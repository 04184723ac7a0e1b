// Solves manifolds. Within a step a point's separation is taken to be linear in how far each body
// has moved and turned, which is exact for a sphere that rolls.
#include "physics/solver/lanes.h"
#include "physics/world.h"

#define PUSH_OUT 3.0f     // metres a second, at most, at which an overlap is undone
#define BOUNCE_SPEED 1.0f // metres a second, below which nothing bounces
#define DEPENDENT 1e-5f   // of a tangent's yield, below which freezes have left it none of its own

enum {
    BOUNCE_ROUNDS = 4,       // so that a box that lands flat leaves flat
    BATCHES_IN_CACHE = 4096, // about 10 MB
};

typedef struct couple {
    w_motion a, b;
} couple;

GR_WIDE_INLINE gr_contact_batch *batch_at(const gr_solving *solving, uint32_t index) {
    return (gr_contact_batch *)(solving->plan->rows + solving->plan->batches.items[index].offset);
}

GR_WIDE_INLINE couple speeds_of(const gr_solving *solving, const gr_contact_batch *c, size_t lane) {
    return (couple){w_speeds(solving->plan, c->seats[0] + lane),
                    w_speeds(solving->plan, c->seats[1] + lane)};
}

// A colour that overflowed may have either kind of first body. Spare lanes come last.
GR_WIDE_INLINE void set_speeds(const gr_solving *solving, const gr_contact_batch *c, size_t lane,
                               couple speeds, bool is_one_sided) {
    gr_speeds spare;
    if (!is_one_sided)
        w_set_speeds(solving->plan, c->seats[0] + lane, speeds.a, &spare);
    if (c->seats[1][GR_LANES - 1])
        w_set_speeds(solving->plan, c->seats[1] + lane, speeds.b, NULL);
    else
        w_set_speeds(solving->plan, c->seats[1] + lane, speeds.b, &spare);
}

// What of a point's motion along the normal comes from turning.
GR_WIDE_INLINE gr_wide turning_at(const gr_contact_point *p, size_t lane, const couple *motion) {
    return w_dot(GET3(p->arms[1]), motion->b.angular) - w_dot(GET3(p->arms[0]), motion->a.angular);
}

GR_WIDE_INLINE void spin_by(const gr_contact_point *p, size_t lane, gr_wide impulse, couple *speeds,
                            bool is_one_sided) {
    if (!is_one_sided)
        speeds->a.angular = w_step(speeds->a.angular, GET3(p->turns[0]), -impulse);
    speeds->b.angular = w_step(speeds->b.angular, GET3(p->turns[1]), impulse);
}

GR_WIDE_INLINE void shove(const gr_contact_batch *c, size_t lane, gr_wide3 impulse, couple *speeds,
                          bool is_one_sided) {
    if (!is_one_sided)
        speeds->a.linear = w_sub(speeds->a.linear, w_mul(GET3(c->yields[0].mass), impulse));
    speeds->b.linear = w_add(speeds->b.linear, w_mul(GET3(c->yields[1].mass), impulse));
}

GR_WIDE_INLINE void rub(const gr_contact_batch *c, size_t lane, gr_wide first, gr_wide second,
                        gr_wide twist, couple *speeds, bool is_one_sided) {
    gr_wide3 impulse = w_step(w_scale(GET3(c->tangents[0]), first), GET3(c->tangents[1]), second);
    gr_wide3 torque = w_scale(GET3(c->normal), twist);
    shove(c, lane, impulse, speeds, is_one_sided);
    if (!is_one_sided)
        speeds->a.angular = w_sub(
            speeds->a.angular,
            w_spin_of(&c->yields[0], lane, w_add(w_cross(GET3(c->middles[0]), impulse), torque)));
    speeds->b.angular =
        w_add(speeds->b.angular,
              w_spin_of(&c->yields[1], lane, w_add(w_cross(GET3(c->middles[1]), impulse), torque)));
}

// Along a direction, for a unit of impulse that turns neither.
GR_WIDE_INLINE gr_wide linear_yield(const gr_contact_batch *c, size_t lane, gr_wide3 a,
                                    gr_wide3 b) {
    return w_dot(w_mul(w_add(GET3(c->yields[0].mass), GET3(c->yields[1].mass)), a), b);
}

// ---- Preparing

typedef struct sources {
    const void *bodies[2][GR_LANES], *manifolds[GR_LANES];
    gr_row counts;
} sources;

// Those of one batch lie far apart. This asks for the next batch's, and for the pairs of the one
// after.
static void ask_ahead(const gr_solving *solving, uint32_t index) {
    const gr_physics_state *s = solving->state;
    const uint32_t *items = solving->plan->lanes.items + (size_t)(index + 1) * GR_LANES;
    for (size_t i = 0; i < GR_LANES && index + 2 < solving->plan->batches.count; i++) {
        if (items[GR_LANES + i] != GR_NO_ITEM)
            __builtin_prefetch(s->pairs.items[items[GR_LANES + i] / GR_MOST_PATCHES].bodies);
        if (items[i] == GR_NO_ITEM)
            continue;
        gr_contact_prefetch(s, items[i] / GR_MOST_PATCHES);
        for (int side = 0; side < 2; side++) {
            const gr_body *body =
                &s->bodies.items[s->pairs.items[items[i] / GR_MOST_PATCHES].bodies[side]];
            __builtin_prefetch(body);
            __builtin_prefetch(&body->inverse_inertia.zz);
        }
    }
}

static void find_sources(const gr_solving *solving, uint32_t index, gr_contact_batch *c,
                         sources *from) {
    static const gr_manifold nothing = {.normal.y = 1};
    const gr_physics_state *s = solving->state;
    const gr_plan *plan = solving->plan;
    for (size_t i = 0; i < GR_LANES; i++) {
        uint32_t item = plan->lanes.items[(size_t)index * GR_LANES + i];
        bool is_spare = item == GR_NO_ITEM;
        const gr_pair *pair = &s->pairs.items[is_spare ? 0 : item / GR_MOST_PATCHES];
        from->manifolds[i] =
            is_spare ? &nothing : gr_manifold_at(s, item / GR_MOST_PATCHES, item % GR_MOST_PATCHES);
        from->counts[i] = is_spare ? 0 : pair->counts[item % GR_MOST_PATCHES];
        for (int side = 0; side < 2; side++) {
            from->bodies[side][i] = &s->bodies.items[is_spare ? 0 : pair->bodies[side]];
            c->seats[side][i] = is_spare ? 0 : plan->seat_of.items[pair->bodies[side]];
        }
    }
}

GR_WIDE_INLINE void take_yield(gr_yield *yield, size_t lane, const void *const *bodies) {
    gr_wide4 first = w_fetch(bodies, offsetof(gr_body, inverse_inertia));
    gr_wide4 second = w_fetch(bodies, offsetof(gr_body, inverse_inertia.yz));
    PUT3(yield->mass, w_xyz(w_fetch(bodies, offsetof(gr_body, inverse_mass))));
    PUT3(yield->inertia, w_xyz(first));
    PUT3(yield->inertia + 3, ((gr_wide3){first.w, second.x, second.y}));
}

// Solved as a block, by its factors: 1 / xx, xy / xx, and the inverse of what is left of yy.
GR_WIDE_INLINE void prepare_friction(gr_contact_batch *c, size_t lane,
                                     const void *const *manifolds) {
    gr_wide3 n = GET3(c->normal);
    // Duff and others, "Building an Orthonormal Basis, Revisited", 2017.
    gr_wide sign = W_IF(n.z < 0.0f, -W_ONE, W_ONE), a = -1.0f / (sign + n.z), b = n.x * n.y * a;
    const gr_wide3 tangents[] = {{1.0f + sign * n.x * n.x * a, sign * b, -sign * n.x},
                                 {b, sign + n.y * n.y * a, -n.y}};
    gr_wide xx = linear_yield(c, lane, tangents[0], tangents[0]), twist = W_ZERO;
    gr_wide xy = linear_yield(c, lane, tangents[0], tangents[1]);
    gr_wide yy = linear_yield(c, lane, tangents[1], tangents[1]);
    GR_UNROLL
    for (int side = 0; side < 2; side++) {
        gr_wide3 x = w_cross(GET3(c->middles[side]), tangents[0]);
        gr_wide3 y = w_cross(GET3(c->middles[side]), tangents[1]);
        gr_wide3 turn = w_spin_of(&c->yields[side], lane, x);
        xx += w_dot(turn, x);
        xy += w_dot(turn, y);
        yy += w_dot(w_spin_of(&c->yields[side], lane, y), y);
        twist += w_dot(w_spin_of(&c->yields[side], lane, n), n);
    }
    gr_wide least = (xx + yy) * DEPENDENT, first = w_inverse(xx, least);
    gr_wide second = w_inverse(yy - xy * xy * first, least);
    gr_wide4 grip = w_fetch(manifolds, offsetof(gr_manifold, grip));
    PUT3(c->grip_mass, ((gr_wide3){first, xy * first, second}));
    PUT3(c->tangents[0], tangents[0]);
    PUT3(c->tangents[1], tangents[1]);
    PUT(c->grip[0], w_dot(w_xyz(grip), tangents[0]));
    PUT(c->grip[1], w_dot(w_xyz(grip), tangents[1]));
    PUT(c->twist_mass, w_inverse(twist, W_ZERO));
    PUT(c->twist, grip.w);
}

GR_WIDE_INLINE void prepare_lanes(gr_contact_batch *c, size_t lane, int count,
                                  const sources *from) {
    const void *const *manifolds = from->manifolds + lane;
    const void *const *a = from->bodies[0] + lane, *const *b = from->bodies[1] + lane;
    take_yield(&c->yields[0], lane, a);
    take_yield(&c->yields[1], lane, b);
    gr_wide4 rotation = w_fetch(a, offsetof(gr_body, rotation));
    gr_wide4 normal = w_fetch(manifolds, offsetof(gr_manifold, normal));
    gr_wide4 lead = w_fetch(manifolds, offsetof(gr_manifold, lead));
    gr_wide3 n = w_rotate(rotation, w_xyz(normal));
    gr_wide3 offset = w_add(w_sub(w_xyz(w_fetch(b, offsetof(gr_body, center))),
                                  w_xyz(w_fetch(a, offsetof(gr_body, center)))),
                            w_rotate(rotation, w_xyz(lead)));
    PUT3(c->normal, n);
    PUT(c->friction, normal.w);
    PUT(c->restitution, lead.w);
    couple speeds = {{w_xyz(w_fetch(a, offsetof(gr_body, velocity))),
                      w_xyz(w_fetch(a, offsetof(gr_body, spin)))},
                     {w_xyz(w_fetch(b, offsetof(gr_body, velocity))),
                      w_xyz(w_fetch(b, offsetof(gr_body, spin)))}};
    gr_wide parting = w_dot(w_sub(speeds.b.linear, speeds.a.linear), n);
    gr_wide linear = linear_yield(c, lane, n, n), total = W_ZERO, deepest = W_ZERO;
    gr_wide4 old = w_fetch(manifolds, offsetof(gr_manifold, impulses));
    const gr_wide impulses[] = {old.x, old.y, old.z, old.w};
    gr_wide3 points[GR_PATCH_POINTS], middle = w_all(W_ZERO);
    for (int i = 0; i < count; i++) {
        gr_contact_point *p = &c->points[i];
        gr_wide4 spot =
            w_fetch(manifolds, offsetof(gr_manifold, spots) + (size_t)i * sizeof(gr_spot));
        gr_mask is_real = GR_MASK(GET(from->counts) > (float)i);
        gr_wide yield = linear;
        points[i] = w_rotate(rotation, w_xyz(spot));
        GR_UNROLL
        for (int side = 0; side < 2; side++) {
            gr_wide3 arm = w_cross(side ? w_sub(points[i], offset) : points[i], n);
            gr_wide3 turn = w_spin_of(&c->yields[side], lane, arm);
            PUT3(p->arms[side], arm);
            PUT3(p->turns[side], turn);
            yield += w_dot(arm, turn);
        }
        // What is frozen all but across the normal would need an impulse without bound.
        gr_wide least =
            w_dot(w_add(GET3(c->yields[0].mass), GET3(c->yields[1].mass)), w_all(W_ONE)) *
            DEPENDENT;
        PUT(p->mass, gr_wide_select(is_real, w_inverse(yield, least), W_ZERO));
        PUT(p->impulse, W_IF(GET(p->mass) > 0.0f, impulses[i], W_ZERO));
        PUT(p->separation, spot.w);
        PUT(p->first_separation, spot.w);
        PUT(p->closing, -(parting + turning_at(p, lane, &speeds)));
        PUT(p->pushed, W_ZERO);
        deepest = i ? deepest : spot.w;
        gr_wide weight = gr_wide_min(W_ONE, 1.25f - (spot.w - deepest) * (1.25f / GR_NEAR));
        weight = gr_wide_select(is_real, gr_wide_max(weight, gr_wide_splat(1e-3f)), W_ZERO);
        middle = w_step(middle, points[i], weight);
        total += weight;
    }
    middle = w_scale(middle, w_inverse(total, W_ZERO));
    for (int i = 0; i < count; i++)
        PUT(c->points[i].lever,
            gr_wide_sqrt(w_dot(w_sub(points[i], middle), w_sub(points[i], middle))));
    PUT3(c->middles[0], middle);
    PUT3(c->middles[1], w_sub(middle, offset));
    prepare_friction(c, lane, manifolds);
}

static void prepare(const gr_solving *solving, uint32_t index) {
    gr_contact_batch *c = batch_at(solving, index);
    sources from;
    find_sources(solving, index, c, &from);
    ask_ahead(solving, index);
    GR_EACH_LANE(lane) {
        prepare_lanes(c, lane, solving->plan->batches.items[index].kind, &from);
    }
}

static void warm(const gr_solving *solving, uint32_t index) {
    const gr_contact_batch *c = batch_at(solving, index);
    gr_solver_batch batch = solving->plan->batches.items[index];
    GR_EACH_LANE(lane) {
        couple speeds = speeds_of(solving, c, lane);
        gr_wide total = W_ZERO;
        for (int i = 0; i < batch.kind; i++) {
            spin_by(&c->points[i], lane, GET(c->points[i].impulse), &speeds, false);
            total += GET(c->points[i].impulse);
        }
        shove(c, lane, w_scale(GET3(c->normal), total), &speeds, false);
        rub(c, lane, GET(c->grip[0]), GET(c->grip[1]), GET(c->twist), &speeds, false);
        set_speeds(solving, c, lane, speeds, batch.is_one_sided);
    }
}

// ---- Solving

GR_WIDE_INLINE void solve_friction(gr_contact_batch *c, size_t lane, gr_wide load, gr_wide leverage,
                                   couple *speeds, bool is_one_sided) {
    gr_wide3 slip = w_sub(w_add(speeds->b.linear, w_cross(speeds->b.angular, GET3(c->middles[1]))),
                          w_add(speeds->a.linear, w_cross(speeds->a.angular, GET3(c->middles[0]))));
    gr_wide x = w_dot(slip, GET3(c->tangents[0])), y = w_dot(slip, GET3(c->tangents[1]));
    y = (y - GET(c->grip_mass[1]) * x) * GET(c->grip_mass[2]);
    x = GET(c->grip[0]) - (x * GET(c->grip_mass[0]) - GET(c->grip_mass[1]) * y);
    y = GET(c->grip[1]) - y;
    gr_wide most = load * GET(c->friction);
    gr_wide scale =
        most / gr_wide_max(gr_wide_sqrt(x * x + y * y), gr_wide_max(most, gr_wide_splat(FLT_MIN)));
    x *= scale;
    y *= scale;
    gr_wide spin = w_dot(w_sub(speeds->b.angular, speeds->a.angular), GET3(c->normal));
    most = leverage * GET(c->friction);
    gr_wide twist =
        gr_wide_max(-most, gr_wide_min(GET(c->twist) - spin * GET(c->twist_mass), most));
    rub(c, lane, x - GET(c->grip[0]), y - GET(c->grip[1]), twist - GET(c->twist), speeds,
        is_one_sided);
    PUT(c->grip[0], x);
    PUT(c->grip[1], y);
    PUT(c->twist, twist);
}

GR_WIDE_INLINE void solve_lanes(const gr_solving *solving, gr_contact_batch *c, size_t lane,
                                int count, bool relaxes, bool is_one_sided) {
    gr_softness soft = solving->contact[is_one_sided];
    gr_wide3 n = GET3(c->normal);
    if (relaxes) {
        couple shifts = {w_shifts(solving->plan, c->seats[0] + lane),
                         w_shifts(solving->plan, c->seats[1] + lane)};
        gr_wide rise = w_dot(w_sub(shifts.b.linear, shifts.a.linear), n);
        for (gr_contact_point *p = c->points; p < c->points + count; p++)
            PUT(p->separation, GET(p->first_separation) + (rise + turning_at(p, lane, &shifts)));
    }
    couple speeds = speeds_of(solving, c, lane);
    gr_wide parting = w_dot(w_sub(speeds.b.linear, speeds.a.linear), n);
    gr_wide yield = linear_yield(c, lane, n, n), change = W_ZERO, load = W_ZERO, leverage = W_ZERO;
    float frequency = 1 / solving->substep;
    // There and back, since the first point to be solved takes more than its share.
    for (int i = 0; i < count; i++) {
        gr_contact_point *p = &c->points[relaxes ? count - 1 - i : i];
        gr_wide separation = GET(p->separation), before = GET(p->impulse);
        gr_mask is_apart = GR_MASK(separation > 0.0f);
        gr_wide bias = gr_wide_select(
            is_apart, separation * frequency,
            relaxes ? W_ZERO : gr_wide_max(separation * soft.rate, gr_wide_splat(-PUSH_OUT)));
        gr_wide speed = (parting + bias + change * yield) + turning_at(p, lane, &speeds);
        gr_wide impulse = gr_wide_max(before - GET(p->mass) * speed, W_ZERO);
        if (!relaxes)
            impulse *= gr_wide_select(is_apart, W_ONE, gr_wide_splat(soft.share));
        spin_by(p, lane, impulse - before, &speeds, is_one_sided);
        change += impulse - before;
        load += impulse;
        leverage += impulse * GET(p->lever);
        PUT(p->impulse, impulse);
        if (!relaxes)
            PUT(p->pushed, GET(p->pushed) + impulse);
    }
    shove(c, lane, w_scale(n, change), &speeds, is_one_sided);
    if (relaxes)
        solve_friction(c, lane, load, leverage, &speeds, is_one_sided);
    set_speeds(solving, c, lane, speeds, is_one_sided);
}

// Asks for what the pass will read of a batch, which is not the last. Only relaxing has friction.
GR_WIDE_INLINE void ask_for_rows(const gr_solving *solving, uint32_t index, bool relaxes) {
    const char *rows = (const char *)batch_at(solving, index);
    size_t size = (size_t)((const char *)batch_at(solving, index + 1) - rows);
    size_t head = relaxes ? sizeof(gr_contact_batch) : offsetof(gr_contact_batch, tangents);
    for (size_t at = 0; at < head; at += GR_CACHE_LINE)
        __builtin_prefetch(rows + at, 0, 2);
    for (size_t at = sizeof(gr_contact_batch); at < size; at += GR_CACHE_LINE)
        __builtin_prefetch(rows + at, 0, 2);
}

GR_WIDE_INLINE void solve(const gr_solving *solving, uint32_t index, bool relaxes) {
    gr_contact_batch *c = batch_at(solving, index);
    gr_solver_batch batch = solving->plan->batches.items[index];
    uint32_t count = solving->plan->batches.count;
    if (count > BATCHES_IN_CACHE && index + 3 < count)
        ask_for_rows(solving, index + 2, relaxes);
    GR_EACH_LANE(lane) {
        if (batch.is_one_sided)
            solve_lanes(solving, c, lane, batch.kind, relaxes, true);
        else
            solve_lanes(solving, c, lane, batch.kind, relaxes, false);
    }
}

static void push(const gr_solving *solving, uint32_t index) {
    solve(solving, index, false);
}

static void relax(const gr_solving *solving, uint32_t index) {
    solve(solving, index, true);
}

// Its impulses are not kept, since the next step must not start with them.
static void bounce(const gr_solving *solving, uint32_t index) {
    const gr_contact_batch *c = batch_at(solving, index);
    gr_solver_batch batch = solving->plan->batches.items[index];
    float bounciness = 0;
    for (size_t i = 0; i < GR_LANES; i++)
        bounciness += c->restitution[i];
    for (size_t lane = 0; bounciness > 0 && lane < GR_LANES; lane += GR_WIDTH) {
        couple speeds = speeds_of(solving, c, lane);
        gr_wide impulses[GR_PATCH_POINTS] = {W_ZERO, W_ZERO, W_ZERO, W_ZERO};
        for (int k = 0; k < (batch.kind > 1 ? BOUNCE_ROUNDS * batch.kind : 1); k++) {
            const gr_contact_point *p = &c->points[k % batch.kind];
            gr_wide *sum = &impulses[k % batch.kind],
                    wanted = GET(p->closing) * GET(c->restitution);
            gr_wide speed = w_dot(w_sub(speeds.b.linear, speeds.a.linear), GET3(c->normal)) +
                            turning_at(p, lane, &speeds);
            gr_mask bounces = GR_MASK(GET(p->closing) >= BOUNCE_SPEED) & GR_MASK(wanted > 0.0f) &
                              GR_MASK(GET(p->pushed) + GET(p->impulse) > 0.0f);
            gr_wide next = gr_wide_select(
                bounces, gr_wide_max(*sum + GET(p->mass) * (wanted - speed), W_ZERO), W_ZERO);
            spin_by(p, lane, next - *sum, &speeds, false);
            shove(c, lane, w_scale(GET3(c->normal), next - *sum), &speeds, false);
            *sum = next;
        }
        set_speeds(solving, c, lane, speeds, batch.is_one_sided);
    }
}

static void store(const gr_solving *solving, uint32_t index) {
    const gr_contact_batch *c = batch_at(solving, index);
    const gr_plan *plan = solving->plan;
    gr_manifold spare;
    void *manifolds[GR_LANES];
    for (size_t i = GR_LANES; i < 2 * GR_LANES && index + 1 < plan->batches.count; i++)
        if (plan->lanes.items[(size_t)index * GR_LANES + i] != GR_NO_ITEM)
            __builtin_prefetch(
                gr_manifold_at(solving->state,
                               plan->lanes.items[(size_t)index * GR_LANES + i] / GR_MOST_PATCHES, 0)
                    ->impulses,
                1);
    for (size_t i = 0; i < GR_LANES; i++) {
        uint32_t item = plan->lanes.items[(size_t)index * GR_LANES + i];
        manifolds[i] = item == GR_NO_ITEM ? &spare
                                          : gr_manifold_at(solving->state, item / GR_MOST_PATCHES,
                                                           item % GR_MOST_PATCHES);
    }
    GR_EACH_LANE(lane) {
        gr_wide impulses[GR_PATCH_POINTS] = {W_ZERO, W_ZERO, W_ZERO, W_ZERO}, impact = -W_ONE;
        for (int i = 0; i < plan->batches.items[index].kind; i++) {
            const gr_contact_point *p = &c->points[i];
            impulses[i] = GET(p->impulse);
            impact = W_IF(GET(p->pushed) + impulses[i] > 0.0f,
                          gr_wide_max(gr_wide_max(GET(p->closing), W_ZERO), impact), impact);
        }
        gr_wide3 grip = w_step(w_scale(GET3(c->tangents[0]), GET(c->grip[0])), GET3(c->tangents[1]),
                               GET(c->grip[1]));
        w_leave(manifolds + lane, offsetof(gr_manifold, impulses),
                (gr_wide4){impulses[0], impulses[1], impulses[2], impulses[3]});
        w_leave(manifolds + lane, offsetof(gr_manifold, grip), w_with(grip, GET(c->twist)));
        PUT(plan->impacts.items + (size_t)index * GR_LANES, impact);
    }
}

const gr_batch_kernels GR_WIDE_NAME(gr_contact_kernels) = {
    {prepare, warm, push, relax, bounce, store}};
