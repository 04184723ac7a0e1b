// Copying and hashing a world's state.
#include "base/hash.h"
#include "physics/world.h"

struct goral_physics_snapshot {
    goral_allocator allocator;
    gr_physics_state state;
};

// A collider's slot that is not in use has no solid.
static void count_solids(const gr_physics_state *s, bool retains) {
    for (uint32_t i = 1; s->clock.solid_count && i < s->collider_ids.generations.count; i++)
        if (retains)
            gr_shared_retain(s->colliders.items[i].desc.form.solid);
        else
            gr_shared_release(s->colliders.items[i].desc.form.solid);
}

void gr_physics_state_free(gr_physics_state *s, const goral_allocator *allocator) {
    count_solids(s, false);
#define FREE_ARRAY(name) gr_array_free(allocator, &s->name);
#define FREE_IDS(name) gr_ids_free(&s->name, allocator);
    GR_PHYSICS_ARRAYS(FREE_ARRAY)
    GR_PHYSICS_IDS(FREE_IDS)
}

static bool make_room(gr_physics_state *s, const gr_physics_state *from,
                      const goral_allocator *allocator) {
#define RESERVE_ARRAY(name) gr_array_reserve(allocator, &s->name, from->name.count) &&
#define RESERVE_IDS(name) gr_ids_reserve_for(&s->name, &from->name, allocator) &&
    return GR_PHYSICS_ARRAYS(RESERVE_ARRAY) GR_PHYSICS_IDS(RESERVE_IDS) true;
}

static bool copy(gr_physics_state *s, const gr_physics_state *from,
                 const goral_allocator *allocator) {
    if (!make_room(s, from, allocator))
        return false;
    count_solids(from, true);
    count_solids(s, false);
#define COPY_ARRAY(name) gr_array_copy(&s->name, &from->name);
#define COPY_IDS(name) gr_ids_copy(&s->name, &from->name);
    GR_PHYSICS_ARRAYS(COPY_ARRAY)
    GR_PHYSICS_IDS(COPY_IDS)
    for (int i = 0; i < 2; i++) {
        s->trees[i].root = from->trees[i].root;
        s->trees[i].first_vacant = from->trees[i].first_vacant;
        s->trees[i].leaf_count = from->trees[i].leaf_count;
    }
    s->clock = from->clock;
    return true;
}

goral_physics_snapshot *goral_physics_snapshot_create(const goral_physics_snapshot_desc *desc,
                                                      goral_error *error) {
    goral_allocator allocator = desc ? desc->allocator : (goral_allocator){0};
    goral_physics_snapshot *snapshot = gr_allocate(&allocator, sizeof *snapshot);
    if (snapshot)
        snapshot->allocator = allocator;
    else
        gr_out_of_memory(error);
    return snapshot;
}

void goral_physics_snapshot_destroy(goral_physics_snapshot *snapshot) {
    if (!snapshot)
        return;
    goral_allocator allocator = snapshot->allocator;
    gr_physics_state_free(&snapshot->state, &allocator);
    gr_free(&allocator, snapshot, sizeof *snapshot);
}

bool goral_physics_capture(goral_physics *physics, goral_physics_snapshot *snapshot) {
    if (!snapshot)
        return gr_physics_fail(physics, GORAL_ERROR_ARGUMENT, "the snapshot is null");
    return copy(&snapshot->state, &physics->state, &snapshot->allocator) ||
           gr_physics_out_of_memory(physics);
}

bool goral_physics_restore(goral_physics *physics, const goral_physics_snapshot *snapshot) {
    if (!snapshot || !snapshot->state.bodies.count)
        return gr_physics_fail(physics, GORAL_ERROR_ARGUMENT, "the snapshot holds nothing");
    return copy(&physics->state, &snapshot->state, &physics->allocator) ||
           gr_physics_out_of_memory(physics);
}

// ---- The digest

#define HASH(hash, value) gr_hash_bytes(hash, &(value), sizeof(value))

static uint64_t hash_body(uint64_t hash, const gr_body *b) {
    hash = gr_hash_bytes(hash, b, offsetof(gr_body, travel));
    hash = HASH(HASH(hash, b->force), b->torque);
    return HASH(HASH(hash, b->gravity_scale), b->rest_time);
}

static uint64_t hash_pair(uint64_t hash, const gr_physics_state *s, uint32_t slot) {
    const gr_pair *pair = &s->pairs.items[slot];
    hash = HASH(HASH(HASH(hash, pair->ends.owners), pair->counts), pair->flags);
    for (uint32_t m = 0; m < GR_MOST_PATCHES && pair->counts[m]; m++)
        hash = HASH(hash, *gr_manifold_at(s, slot, m));
    return hash;
}

static uint64_t hash_mover(uint64_t hash, const gr_mover *m) {
    hash = HASH(HASH(HASH(hash, m->desc.walk), m->desc.rising_speed), m->drift);
    return HASH(HASH(hash, m->state.ground), m->foothold);
}

uint64_t goral_physics_hash(const goral_physics *physics) {
    const gr_physics_state *s = &physics->state;
    uint64_t hash = 0;
    for (uint32_t i = 1; i < s->body_ids.generations.count; i++)
        if (gr_generation(&s->body_ids, i) & 1)
            hash = hash_body(gr_hash_word(hash, i), &s->bodies.items[i]);
    for (uint32_t i = 1; i < s->pair_ids.generations.count; i++)
        if (gr_generation(&s->pair_ids, i) & 1)
            hash = hash_pair(hash, s, i);
    for (uint32_t i = 1; i < s->constraint_ids.generations.count; i++)
        if (gr_generation(&s->constraint_ids, i) & 1)
            hash = HASH(HASH(hash, s->constraints.items[i].ends.owners),
                        s->constraints.items[i].impulses);
    for (uint32_t i = 0; i < s->movers.count; i++)
        hash = hash_mover(hash, &s->movers.items[i]);
    return hash ? HASH(gr_hash_word(hash, s->clock.steps), s->clock.settings.gravity.value) : 0;
}
