// Kinematic bodies are seated first. The others follow in their order along one axis, so that a run
// of seats is a slab of the world, whose bodies mostly touch each other.
#include "physics/solver/seating.h"

enum {
    SLICES = 256,
    SEATS_IN_A_DISTRICT = 384, // at least; the last batch of each of its colours is part empty
    MOST_DISTRICTS = 32,
    SAMPLES = 64,
};

typedef struct slicing {
    int axis;
    float start, rate;
} slicing;

static int largest_of(goral_vec3 v) {
    return v.x >= GR_MAX(v.y, v.z) ? 0 : v.z >= v.y ? 2 : 1;
}

// Along the axis on which they spread most. It goes by their deviation and not by their bounds, so
// that one which has flown off does not put all the rest in one slice. It is never gravity's axis:
// a tall stack settles more slowly across seams that bear its weight, and may fall before it
// sleeps.
static slicing slicing_of(const gr_physics_state *s, const gr_index_array *awake) {
    goral_vec3 centers[SAMPLES], mean = {0}, spread = {0};
    for (uint64_t i = 0; i < SAMPLES; i++) {
        uint64_t golden = (uint32_t)(i * 0x9e3779b9U); // an even stride would follow a grid's rows
        centers[i] = s->bodies.items[awake->items[golden * awake->count >> 32]].center;
        mean = v_step(mean, centers[i], 1.0f / SAMPLES);
    }
    for (int i = 0; i < SAMPLES; i++)
        spread = v_step(spread, v_abs(v_sub(centers[i], mean)), 1.0f / SAMPLES);
    goral_vec3 gravity = v_abs(s->clock.settings.gravity.value);
    if (!v_is_zero(gravity))
        spread = v_mul(spread, v_sub(v_all(1), v_axis(largest_of(gravity), 1)));
    int axis = largest_of(spread);
    float reach = 3 * v_part(spread, axis) + 1;
    return (slicing){axis, v_part(mean, axis) - reach, SLICES / (2 * reach)};
}

// From 1 to SLICES, or 0 for what is not dynamic.
static uint32_t slice_of(const gr_body *body, slicing by) {
    float place = (v_part(body->center, by.axis) - by.start) * by.rate;
    return body->type == GORAL_BODY_DYNAMIC ? 1 + (uint32_t)gr_clamp(place, 0, SLICES - 1) : 0;
}

bool gr_seat_bodies(gr_plan *plan, const gr_physics_state *s, const goral_allocator *allocator) {
    gr_index_array *seated = &plan->seated, *awake = &plan->awake;
    for (uint32_t seat = 0; seat < seated->count; seat++)
        plan->seat_of.items[seated->items[seat]] = 0;
    seated->count = 0;
    if (!gr_array_reserve(allocator, &plan->seat_of, s->bodies.count) ||
        !gr_bits_list(&s->awake_bodies, allocator, awake))
        return false;
    uint32_t count = (1 + awake->count + GR_LANES - 1) / GR_LANES * GR_LANES;
    if (!GR_CLEARED(allocator, seated, count))
        return false;
    plan->districts = 1;
    while (plan->districts < MOST_DISTRICTS && 2 * plan->districts * SEATS_IN_A_DISTRICT <= count)
        plan->districts *= 2;
    plan->district_rate = ((uint64_t)plan->districts << 32) / count;

    slicing by = plan->districts > 1 ? slicing_of(s, awake) : (slicing){0};
    uint32_t next[SLICES + 2] = {1}, *seat_of = plan->seat_of.items;
    for (uint32_t i = 0; i < awake->count; i++) {
        uint32_t slot = awake->items[i];
        seat_of[slot] = slice_of(&s->bodies.items[slot], by);
        next[seat_of[slot] + 1]++;
    }
    for (int slice = 0; slice < SLICES; slice++)
        next[slice + 1] += next[slice];
    plan->first_dynamic_seat = next[1];
    for (uint32_t i = 0; i < awake->count; i++) {
        uint32_t slot = awake->items[i];
        seat_of[slot] = next[seat_of[slot]]++;
        seated->items[seat_of[slot]] = slot;
    }
    return true;
}
