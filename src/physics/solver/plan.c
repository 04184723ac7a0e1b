// Seats the bodies, colours their manifolds and constraints greedily, and lays out the batches.
#include "physics/solver/plan.h"

#include "physics/rings.h"
#include "physics/solver/batches.h"

enum {
    BIT_COLOURS = 64,
    // Manifolds with what cannot move have the last colours, so that it has the last word.
    FIRST_ONE_SIDED = 56,
    GROUPS = 8, // in a colour: one for each kind, or for each count of spots
    ALIGNMENT = 64,
};

// Makes room, and sets that many to zero.
#define CLEARED(allocator, array, wanted)                                                      \
    (gr_array_reserve(allocator, array, (size_t)(wanted) + 1) &&                               \
     (memset((array)->items, 0, (wanted) * sizeof *(array)->items), (array)->count = (wanted), \
      true))

void gr_plan_free(gr_plan *plan, const goral_allocator *allocator) {
    gr_index_array *lists[] = {&plan->seat_of, &plan->seated,   &plan->lanes,
                               &plan->stages,  &plan->overflow, &plan->groups};
    for (size_t i = 0; i < GR_COUNT_OF(lists); i++)
        gr_array_free(allocator, lists[i]);
    gr_array_free(allocator, &plan->wanted);
    gr_array_free(allocator, &plan->impacts);
    gr_array_free(allocator, &plan->batches);
    gr_array_free(allocator, &plan->colours);
    gr_array_free(allocator, &plan->memory);
}

// Kinematic bodies first.
static bool seat_bodies(gr_plan *plan, const gr_physics_state *s,
                        const goral_allocator *allocator) {
    gr_index_array *seated = &plan->seated;
    for (uint32_t seat = 0; seat < seated->count; seat++)
        plan->seat_of.items[seated->items[seat]] = 0;
    seated->count = 0;
    if (!gr_array_reserve(allocator, &plan->seat_of, s->bodies.count) ||
        !gr_bits_list(&s->awake_bodies, allocator, &plan->lanes))
        return false;
    const gr_index_array *awake = &plan->lanes;
    uint32_t count = (GR_FIRST_SEAT + awake->count + GR_LANES - 1) / GR_LANES * GR_LANES;
    if (!CLEARED(allocator, seated, count))
        return false;
    uint32_t kinematic = GR_FIRST_SEAT, dynamic = GR_FIRST_SEAT;
    for (uint32_t i = 0; i < awake->count; i++)
        dynamic += s->bodies.items[awake->items[i]].type != GORAL_BODY_DYNAMIC;
    plan->first_dynamic_seat = dynamic;
    bool all_dynamic = dynamic == kinematic;
    for (uint32_t i = 0; i < awake->count; i++) {
        uint32_t slot = awake->items[i];
        uint32_t seat = all_dynamic || s->bodies.items[slot].type == GORAL_BODY_DYNAMIC
                            ? dynamic++
                            : kinematic++;
        plan->seat_of.items[slot] = seat;
        seated->items[seat] = slot;
    }
    return true;
}

// ---- Colours

// Takes the first of the allowed colours that neither seat has, or else one past all of those. A
// seat of zero may have any.
static uint32_t take_colour(gr_plan *plan, uint32_t a, uint32_t b, uint64_t allowed) {
    uint64_t *colours = plan->colours.items, open = allowed & ~(colours[a] | colours[b]);
    uint32_t *overflow = plan->overflow.items;
    uint32_t colour =
        open ? (uint32_t)__builtin_ctzll(open) : BIT_COLOURS + GR_MAX(overflow[a], overflow[b]);
    if (open) {
        colours[a] |= open & -open;
        colours[b] |= open & -open;
        colours[0] = 0;
    } else {
        overflow[a] = overflow[b] = colour - BIT_COLOURS + 1;
        overflow[0] = 0;
    }
    return colour;
}

static uint32_t dynamic_seat(const gr_plan *plan, uint32_t body) {
    uint32_t seat = plan->seat_of.items[body];
    return seat >= plan->first_dynamic_seat ? seat : 0;
}

static bool forget_colours(gr_plan *plan, const goral_allocator *allocator) {
    return CLEARED(allocator, &plan->colours, plan->seated.count) &&
           CLEARED(allocator, &plan->overflow, plan->seated.count);
}

// Each is wanted by its `body` if that can move, and else by its `other`.
static bool want_joints(gr_plan *plan, const gr_physics_state *s,
                        const goral_allocator *allocator) {
    for (uint32_t seat = plan->first_dynamic_seat;
         s->constraints.count && seat < plan->seated.count; seat++) {
        uint32_t slot = plan->seated.items[seat];
        for (uint32_t end = slot ? s->bodies.items[slot].first_constraint : 0; end;
             end = gr_next_constraint(s, end)) {
            const gr_constraint *c = &s->constraints.items[end / 2];
            uint32_t far = c->ends.owners[!(end % 2)], other = dynamic_seat(plan, far);
            if ((other && end % 2 == 0) || s->bodies.items[far].flags & GR_BODY_DISABLED)
                continue;
            uint32_t colour = take_colour(plan, seat, other, UINT64_MAX);
            if (!gr_array_push(allocator, &plan->wanted,
                               (gr_want){end / 2, colour * GROUPS + c->desc.kind}))
                return false;
        }
    }
    return true;
}

static bool want_manifolds(gr_plan *plan, const gr_physics_state *s, const gr_index_array *pairs,
                           const goral_allocator *allocator) {
    const uint64_t two_sided = (UINT64_C(1) << FIRST_ONE_SIDED) - 1;
    for (uint32_t i = 0; i < pairs->count; i++) {
        const gr_pair *pair = &s->pairs.items[pairs->items[i]];
        if (!pair->counts[0])
            continue;
        uint32_t a = dynamic_seat(plan, pair->bodies[0]), b = dynamic_seat(plan, pair->bodies[1]);
        if (!gr_array_reserve(allocator, &plan->wanted,
                              (size_t)plan->wanted.count + GR_MOST_PATCHES))
            return false;
        for (uint32_t m = 0; b && m < GR_MOST_PATCHES && pair->counts[m]; m++)
            plan->wanted.items[plan->wanted.count++] = (gr_want){
                pairs->items[i] * GR_MOST_PATCHES + m,
                take_colour(plan, a, b, a ? two_sided : ~two_sided) * GROUPS + pair->counts[m]};
    }
    return true;
}

// ---- Batches

typedef struct layout {
    gr_plan *plan;
    const goral_allocator *allocator;
    size_t rows;
} layout;

static bool add_batch(layout *l, uint32_t kind, bool is_joint, uint32_t colour) {
    gr_solver_batch batch = {(uint32_t)l->rows, (uint8_t)kind, is_joint,
                             !is_joint && colour >= FIRST_ONE_SIDED && colour < BIT_COLOURS};
    l->rows += (is_joint ? sizeof(gr_joint_batch)
                         : sizeof(gr_contact_batch) + kind * sizeof(gr_contact_point)) /
               sizeof(gr_row);
    return l->rows <= UINT32_MAX && gr_array_push(l->allocator, &l->plan->batches, batch);
}

// Turns each group's count into its first lane. Those with most spots come first, and share a batch
// with the next; each kind of constraint starts a batch of its own.
static bool lay_out_colour(layout *l, uint32_t colour, bool is_joint) {
    gr_plan *plan = l->plan;
    uint32_t before = plan->batches.count, lane = before * GR_LANES;
    for (uint32_t kind = GROUPS; kind-- > 0;) {
        uint32_t *group = &plan->groups.items[colour * GROUPS + kind], count = *group;
        lane = is_joint ? plan->batches.count * GR_LANES : lane;
        *group = lane;
        for (lane += count; plan->batches.count * GR_LANES < lane;)
            if (!add_batch(l, kind, is_joint, colour))
                return false;
    }
    return plan->batches.count == before ||
           gr_array_push(l->allocator, &plan->stages, plan->batches.count);
}

static bool lay_out(layout *l, uint32_t first, bool is_joint) {
    gr_plan *plan = l->plan;
    gr_want *wants = plan->wanted.items;
    uint32_t colours = 0, lanes = plan->batches.count * GR_LANES;
    for (uint32_t i = first; i < plan->wanted.count; i++)
        colours = GR_MAX(colours, wants[i].lane / GROUPS + 1);
    if (!CLEARED(l->allocator, &plan->groups, colours * GROUPS))
        return false;
    for (uint32_t i = first; i < plan->wanted.count; i++)
        plan->groups.items[wants[i].lane]++;
    for (uint32_t colour = 0; colour < colours; colour++)
        if (!lay_out_colour(l, colour, is_joint))
            return false;
    if (!gr_array_reserve(l->allocator, &plan->lanes, (size_t)plan->batches.count * GR_LANES))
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
    layout l = {plan, allocator, 0};
    plan->wanted.count = plan->batches.count = plan->stages.count = 0;
    if (!seat_bodies(plan, s, allocator) || !forget_colours(plan, allocator) ||
        !want_joints(plan, s, allocator) || !lay_out(&l, 0, true))
        return false;
    plan->wanted_joints = plan->wanted.count;
    return forget_colours(plan, allocator) && want_manifolds(plan, s, pairs, allocator) &&
           lay_out(&l, plan->wanted_joints, false) && share_out_memory(plan, l.rows, allocator);
}
