// Gives manifolds their zones, colours them and the constraints greedily, and lays out the batches.
//
// With D districts, the zones are numbered so:
//   0 to D - 1       one for each district, for its manifolds with what cannot move
//   D to 2D - 1      one for each district, for those between two of its bodies
//   2D to 3D - 2     the seams: D/2 between pairs of districts, D/4 between pairs of those, and on
// So the last may touch any body. It also takes all that finds no colour in its own zone, and has
// as many colours as that needs.
#include "physics/solver/plan.h"

#include "physics/rings.h"
#include "physics/solver/batches.h"
#include "physics/solver/seating.h"

enum {
    COLOURS = 32, // in a zone
    KINDS = 8,    // groups in a colour: one for each kind of constraint, or count of spots
    JOINT_BATCHES_IN_A_RUN = 16,
    ALIGNMENT = 64,
};

void gr_plan_free(gr_plan *plan, const goral_allocator *allocator) {
    gr_index_array *lists[] = {&plan->awake, &plan->seat_of, &plan->seated, &plan->near,
                               &plan->lanes, &plan->runs,    &plan->stages, &plan->groups};
    for (size_t i = 0; i < GR_COUNT_OF(lists); i++)
        gr_array_free(allocator, lists[i]);
    gr_array_free(allocator, &plan->wanted);
    gr_array_free(allocator, &plan->impacts);
    gr_array_free(allocator, &plan->batches);
    gr_array_free(allocator, &plan->colours);
    gr_array_free(allocator, &plan->memory);
}

// ---- Colours

static uint32_t last_zone_of(const gr_plan *plan) {
    return 3 * plan->districts - 2;
}

// Takes the first colour of that zone that neither seat has in that palette, or else one past those
// of the last zone. Seat zero may have any. Colours are numbered through all the zones.
static inline uint32_t take_colour(gr_plan *plan, uint32_t a, uint32_t b, int palette,
                                   uint32_t zone, uint32_t last_zone) {
    gr_colours *all = plan->colours.items;
    uint32_t open = ~(all[a].taken[palette] | all[b].taken[palette]);
    if (!open) {
        uint32_t extra = GR_MAX(all[a].overflow, all[b].overflow);
        all[a].overflow = all[b].overflow = extra + 1;
        all[0].overflow = 0;
        return (last_zone + 1) * COLOURS + extra;
    }
    all[a].taken[palette] |= open & -open;
    all[b].taken[palette] |= open & -open;
    all[0].taken[palette] = 0;
    return zone * COLOURS + (uint32_t)__builtin_ctz(open);
}

static uint32_t dynamic_seat(const gr_plan *plan, uint32_t body) {
    uint32_t seat = plan->seat_of.items[body];
    return seat >= plan->first_dynamic_seat ? seat : 0;
}

// Each is wanted by its `body` if that can move, and else by its `other`. They are all of one zone,
// since each kind starts a batch of its own, and more zones would leave too many lanes empty.
static bool want_joints(gr_plan *plan, const gr_physics_state *s,
                        const goral_allocator *allocator) {
    for (uint32_t i = 0; s->constraints.count && i < plan->awake.count; i++) {
        uint32_t slot = plan->awake.items[i], seat = dynamic_seat(plan, slot);
        for (uint32_t end = seat ? s->bodies.items[slot].first_constraint : 0; end;
             end = gr_next_constraint(s, end)) {
            const gr_constraint *c = &s->constraints.items[end / 2];
            uint32_t far = c->ends.owners[!(end % 2)], other = dynamic_seat(plan, far);
            if ((other && end % 2 == 0) || s->bodies.items[far].flags & GR_BODY_DISABLED)
                continue;
            uint32_t colour = take_colour(plan, seat, other, GR_WITHIN, 0, 0);
            if (!gr_array_push(allocator, &plan->wanted,
                               (gr_want){end / 2, colour * KINDS + c->desc.kind}))
                return false;
        }
    }
    return true;
}

static uint32_t colour_manifold(gr_plan *plan, uint32_t a, uint32_t b) {
    uint32_t count = plan->districts, district = gr_district_of(plan, b);
    // How often the districts must be paired for both bodies to be in one.
    uint32_t tier = 31 - (uint32_t)__builtin_clz((gr_district_of(plan, a) ^ district) * 2 + 1);
    uint32_t zone = a ? 3 * count - (2 * count >> tier) + (district >> tier) : district;
    return take_colour(plan, a, b,
                       !a     ? GR_ONE_SIDED
                       : tier ? GR_ACROSS
                              : GR_WITHIN,
                       zone, last_zone_of(plan));
}

static bool want_manifolds(gr_plan *plan, const gr_physics_state *s, const gr_index_array *pairs,
                           const goral_allocator *allocator) {
    if (!gr_array_reserve(allocator, &plan->near, pairs->count))
        return false;
    uint32_t *near = plan->near.items, count = 0;
    for (uint32_t i = 0; i < pairs->count; i++) { // with no branch, which none could foresee
        near[count] = pairs->items[i];
        count += s->pairs.items[pairs->items[i]].counts[0] != 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        const gr_pair *pair = &s->pairs.items[near[i]];
        uint32_t a = dynamic_seat(plan, pair->bodies[0]), b = dynamic_seat(plan, pair->bodies[1]);
        if (!gr_array_reserve(allocator, &plan->wanted,
                              (size_t)plan->wanted.count + GR_MOST_PATCHES))
            return false;
        for (uint32_t m = 0; b && m < GR_MOST_PATCHES && pair->counts[m]; m++)
            plan->wanted.items[plan->wanted.count++] =
                (gr_want){near[i] * GR_MOST_PATCHES + m,
                          colour_manifold(plan, a, b) * KINDS + pair->counts[m]};
    }
    return true;
}

// ---- Batches

typedef struct layout {
    gr_plan *plan;
    const goral_allocator *allocator;
    size_t rows;
    uint32_t colours; // one past the highest that is wanted
} layout;

static bool add_batch(layout *l, uint32_t kind, bool is_joint, uint32_t colour) {
    gr_solver_batch batch = {(uint32_t)l->rows, (uint8_t)kind, is_joint,
                             !is_joint && colour < l->plan->districts * COLOURS};
    l->rows += (is_joint ? sizeof(gr_joint_batch)
                         : sizeof(gr_contact_batch) + kind * sizeof(gr_contact_point)) /
               sizeof(gr_row);
    return l->rows <= UINT32_MAX && gr_array_push(l->allocator, &l->plan->batches, batch);
}

// Turns each group's count into its first lane. Those with most spots come first, and share a batch
// with the next; each kind of constraint starts a batch of its own.
static bool lay_out_colour(layout *l, uint32_t colour, bool is_joint) {
    gr_plan *plan = l->plan;
    uint32_t lane = plan->batches.count * GR_LANES;
    for (uint32_t kind = KINDS; kind-- > 0;) {
        uint32_t *group = &plan->groups.items[colour * KINDS + kind], count = *group;
        lane = is_joint ? plan->batches.count * GR_LANES : lane;
        *group = lane;
        for (lane += count; plan->batches.count * GR_LANES < lane;)
            if (!add_batch(l, kind, is_joint, colour))
                return false;
    }
    return true;
}

// Ends a run or a stage there, unless it would be empty.
static bool end_at(const layout *l, gr_index_array *ends, uint32_t end) {
    return end == (ends->count ? ends->items[ends->count - 1] : 0) ||
           gr_array_push(l->allocator, ends, end);
}

// A stage for each colour.
static bool lay_out_joints(layout *l) {
    gr_plan *plan = l->plan;
    for (uint32_t colour = 0; colour < l->colours; colour++) {
        uint32_t first = plan->batches.count;
        if (!lay_out_colour(l, colour, true))
            return false;
        uint64_t count = plan->batches.count - first;
        uint64_t runs = GR_MAX(count / JOINT_BATCHES_IN_A_RUN, 1);
        for (uint64_t run = 1; run <= runs; run++)
            if (!end_at(l, &plan->runs, first + (uint32_t)(count * run / runs)))
                return false;
        if (!end_at(l, &plan->stages, plan->runs.count))
            return false;
    }
    return true;
}

// One stage, with a run for each zone.
static bool lay_out_zones(layout *l, uint32_t first, uint32_t count) {
    gr_plan *plan = l->plan;
    for (uint32_t zone = first; zone < first + count; zone++) {
        uint32_t end = zone == last_zone_of(plan) ? UINT32_MAX : (zone + 1) * COLOURS;
        for (uint32_t colour = zone * COLOURS; colour < GR_MIN(end, l->colours); colour++)
            if (!lay_out_colour(l, colour, false))
                return false;
        if (!end_at(l, &plan->runs, plan->batches.count))
            return false;
    }
    return end_at(l, &plan->stages, plan->runs.count);
}

// Those with what cannot move come last, so that it has the last word.
static bool lay_out_manifolds(layout *l) {
    uint32_t districts = l->plan->districts;
    for (uint32_t first = districts, count = districts; count; first += count, count /= 2)
        if (!lay_out_zones(l, first, count))
            return false;
    return lay_out_zones(l, 0, districts);
}

static bool lay_out(layout *l, uint32_t first, bool is_joint) {
    gr_plan *plan = l->plan;
    gr_want *wants = plan->wanted.items;
    uint32_t lanes = plan->batches.count * GR_LANES, colours = 0;
    for (uint32_t i = first; i < plan->wanted.count; i++)
        colours = GR_MAX(colours, wants[i].lane / KINDS + 1);
    l->colours = colours;
    if (!GR_CLEARED(l->allocator, &plan->groups, colours * KINDS))
        return false;
    for (uint32_t i = first; i < plan->wanted.count; i++)
        plan->groups.items[wants[i].lane]++;
    if (!(is_joint ? lay_out_joints(l) : lay_out_manifolds(l)) ||
        !gr_array_reserve(l->allocator, &plan->lanes, (size_t)plan->batches.count * GR_LANES))
        return false;
    for (; lanes < plan->batches.count * GR_LANES; lanes++)
        plan->lanes.items[lanes] = GR_NO_ITEM;
    for (uint32_t i = first; i < plan->wanted.count; i++) {
        wants[i].lane = plan->groups.items[wants[i].lane]++;
        plan->lanes.items[wants[i].lane] = wants[i].item;
    }
    return true;
}

static bool share_out_memory(gr_plan *plan, size_t rows, const goral_allocator *allocator) {
    size_t seats = plan->seated.count;
    size_t size = ALIGNMENT + rows * sizeof(gr_row) +
                  seats * (sizeof(gr_speeds) + sizeof(gr_shift) + sizeof(gr_pull));
    if (!gr_array_reserve(allocator, &plan->memory, size) ||
        !gr_array_reserve(allocator, &plan->impacts, (size_t)plan->batches.count * GR_LANES))
        return false;
    plan->speeds = (void *)(plan->memory.items + -(uintptr_t)plan->memory.items % ALIGNMENT);
    plan->shifts = (void *)(plan->speeds + seats);
    plan->pulls = (void *)(plan->shifts + seats);
    plan->rows = (void *)(plan->pulls + seats);
    return true;
}

bool gr_plan_make(gr_plan *plan, const gr_physics_state *s, const gr_index_array *pairs,
                  const goral_allocator *allocator) {
    layout l = {.plan = plan, .allocator = allocator};
    plan->wanted.count = plan->batches.count = plan->runs.count = plan->stages.count = 0;
    if (!gr_seat_bodies(plan, s, allocator) ||
        !GR_CLEARED(allocator, &plan->colours, plan->seated.count) ||
        !want_joints(plan, s, allocator) || !lay_out(&l, 0, true))
        return false;
    plan->wanted_joints = plan->wanted.count;
    return GR_CLEARED(allocator, &plan->colours, plan->seated.count) &&
           want_manifolds(plan, s, pairs, allocator) && lay_out(&l, plan->wanted_joints, false) &&
           share_out_memory(plan, l.rows, allocator);
}
