// Storage, interpolation and change tracking for transforms.
#include "scene/transforms.h"

static const gr_basis identity = {{0, 0, 0, 1}, {1, 1, 1}};

bool gr_transforms_reserve(gr_transforms *t, const goral_allocator *allocator, uint32_t slot) {
    size_t slots = (size_t)slot + 1;
    uint32_t blocks = GR_MAX(slot / GR_TRANSFORM_BLOCK + 1, t->active.count);
    if (!gr_array_reserve(allocator, &t->positions, slots) ||
        !gr_array_reserve(allocator, &t->positions_before, slots) ||
        !gr_array_reserve(allocator, &t->basis_numbers, slots) ||
        !gr_array_reserve(allocator, &t->flags, (size_t)blocks * GR_TRANSFORM_BLOCK) ||
        !gr_array_reserve(allocator, &t->active, blocks) ||
        !gr_bits_reach(&t->nudged, allocator, slot))
        return false;
    t->active.count = blocks;
    return true;
}

void gr_transforms_vacate(gr_transforms *t, uint32_t slot) {
    uint32_t number = t->basis_numbers.items[slot].number;
    if (number) {
        t->bases.items[number - 1].next_vacant = t->first_vacant_basis;
        t->first_vacant_basis = number;
    }
    t->basis_numbers.items[slot] = (gr_basis_number){0};
    t->flags.items[slot] = 0;
}

void gr_transforms_free(gr_transforms *t, const goral_allocator *allocator) {
    gr_array_free(allocator, &t->positions);
    gr_array_free(allocator, &t->positions_before);
    gr_array_free(allocator, &t->flags);
    gr_array_free(allocator, &t->active);
    gr_array_free(allocator, &t->reported);
    gr_array_free(allocator, &t->nudged);
    gr_array_free(allocator, &t->basis_numbers);
    gr_array_free(allocator, &t->bases);
}

static unsigned all_flags(const uint8_t *flags, int count) {
    uint8_t all = 0;
    for (int i = 0; i < count; i++)
        all |= flags[i];
    return all;
}

bool gr_transforms_try_move_run(gr_transforms *t, uint32_t first, const goral_vec3 *positions) {
    uint8_t *flags = t->flags.items + first;
    unsigned any = all_flags(flags, GR_TRANSFORM_RUN);
    if (!t->in_step || any & GR_MOVED)
        return false;
    for (uint32_t i = 0; any & GR_WATCHED && i < GR_TRANSFORM_RUN; i++)
        gr_transforms_report(t, first + i);
    gr_copy_run(t->positions_before.items + first, t->positions.items + first);
    gr_copy_run(t->positions.items + first, positions);
    for (int i = 0; i < GR_TRANSFORM_RUN; i++)
        flags[i] |= GR_MOVED;
    gr_bits_add_run(&t->nudged, first, GR_TRANSFORM_RUN);
    t->active.items[first / GR_TRANSFORM_BLOCK] = GR_ACTIVE;
    t->active.items[(first + GR_TRANSFORM_RUN - 1) / GR_TRANSFORM_BLOCK] = GR_ACTIVE;
    return true;
}

gr_basis gr_transforms_basis(const gr_transforms *t, uint32_t slot) {
    uint32_t number = t->basis_numbers.items[slot].number;
    return number ? t->bases.items[number - 1].now : identity;
}

static bool same_scale(gr_basis a, gr_basis b) {
    return a.scale.x == b.scale.x && a.scale.y == b.scale.y && a.scale.z == b.scale.z;
}

static bool same_basis(gr_basis a, gr_basis b) {
    return a.rotation.x == b.rotation.x && a.rotation.y == b.rotation.y &&
           a.rotation.z == b.rotation.z && a.rotation.w == b.rotation.w && same_scale(a, b);
}

static gr_basis_pair *basis_pair(gr_transforms *t, const goral_allocator *allocator,
                                 uint32_t slot) {
    uint32_t number = t->basis_numbers.items[slot].number;
    if (number)
        return &t->bases.items[number - 1];
    if (!t->first_vacant_basis) {
        if (!gr_array_push(allocator, &t->bases, (gr_basis_pair){0}))
            return NULL;
        t->first_vacant_basis = t->bases.count;
    }
    t->basis_numbers.items[slot].number = t->first_vacant_basis & INT32_MAX;
    gr_basis_pair *pair = &t->bases.items[t->first_vacant_basis - 1];
    t->first_vacant_basis = pair->next_vacant;
    pair->now = identity;
    return pair;
}

bool gr_transforms_set_basis(gr_transforms *t, const goral_allocator *allocator, uint32_t slot,
                             gr_basis basis) {
    if (same_basis(basis, gr_transforms_basis(t, slot)))
        return true;
    gr_basis_pair *pair = basis_pair(t, allocator, slot);
    if (!pair)
        return false;
    if (!t->in_step)
        pair->before = basis;
    else if (!(t->flags.items[slot] & GR_TURNED))
        pair->before = pair->now;
    if (!same_scale(basis, pair->now))
        t->basis_numbers.items[slot].rescaled = true;
    pair->now = basis;
    gr_transforms_flag(t, slot, t->in_step ? GR_TURNED : GR_STALE_BASIS);
    return true;
}

void gr_transforms_note_scale(gr_transforms *t, uint32_t slot) {
    gr_basis_number *at = &t->basis_numbers.items[slot];
    if (!at->rescaled)
        return;
    const gr_basis_pair *pair = &t->bases.items[at->number - 1];
    at->rescaled = t->flags.items[slot] & GR_TURNED && !same_scale(pair->now, pair->before);
}

// A scale that changes sign is a flip, and must not shrink through nothing on the way.
static float scale_at(float now, float before, float lag) {
    return now * before < 0 ? now : now + (before - now) * lag;
}

static gr_basis basis_at(const gr_transforms *t, uint32_t slot, float lag) {
    gr_basis basis = gr_transforms_basis(t, slot);
    if (lag > 0 && (t->flags.items[slot] & (GR_TURNED | GR_JUMPED)) == GR_TURNED) {
        gr_basis before = t->bases.items[t->basis_numbers.items[slot].number - 1].before;
        basis.rotation = goral_quat_nlerp(basis.rotation, before.rotation, lag);
        basis.scale = (goral_vec3){scale_at(basis.scale.x, before.scale.x, lag),
                                   scale_at(basis.scale.y, before.scale.y, lag),
                                   scale_at(basis.scale.z, before.scale.z, lag)};
    }
    return basis;
}

goral_quat gr_transforms_world_rotation(const gr_transforms *t, const gr_hierarchy *tree,
                                        uint32_t slot, float lag) {
    goral_quat rotation = goral_quat_identity();
    for (; slot; slot = tree->links.items[slot].parent)
        rotation = goral_quat_mul(basis_at(t, slot, lag).rotation, rotation);
    return goral_quat_normalize(rotation);
}

goral_mat4 gr_transforms_local(const gr_transforms *t, uint32_t slot, float lag) {
    gr_basis basis = basis_at(t, slot, lag);
    goral_vec3 position =
        lag > 0 ? gr_transforms_position_at(t, slot, lag) : t->positions.items[slot];
    return goral_mat4_from_transform((goral_transform){position, basis.rotation, basis.scale});
}

goral_mat4 gr_transforms_world(const gr_transforms *t, const gr_hierarchy *tree, uint32_t slot,
                               float lag) {
    goral_mat4 local = gr_transforms_local(t, slot, lag);
    uint32_t parent = tree->links.items[slot].parent;
    return parent ? goral_mat4_mul(gr_transforms_world(t, tree, parent, lag), local) : local;
}

static uint8_t *block_flags(const gr_transforms *t, uint32_t block) {
    return t->flags.items + (size_t)block * GR_TRANSFORM_BLOCK;
}

void gr_transforms_begin_step(gr_transforms *t) {
    _Static_assert((GR_MOVED | GR_TURNED) << 2 == (GR_STALE_POSITION | GR_STALE_BASIS),
                   "a shift makes them stale");
    for (uint32_t block = 0; block < t->active.count; block++) {
        if (!(t->active.items[block] & GR_ACTIVE_FOR_STEP))
            continue;
        t->active.items[block] = GR_ACTIVE_FOR_PICTURE;
        uint8_t *flags = block_flags(t, block);
        for (int i = 0; i < GR_TRANSFORM_BLOCK; i++)
            flags[i] = (uint8_t)((flags[i] | (flags[i] & (GR_MOVED | GR_TURNED)) << 2) &
                                 ~(GR_MOVED | GR_TURNED | GR_JUMPED));
    }
}

static unsigned stale_for_children(unsigned flags) {
    return flags & GR_BASIS_CHANGED ? GR_STALE_POSITION | GR_STALE_BASIS
           : flags & GR_CHANGED     ? GR_STALE_POSITION
                                    : 0;
}

// A child that passes as much on already has done so, or will when the search comes to it.
static void flag_children(gr_transforms *t, const gr_hierarchy *tree, uint32_t slot) {
    unsigned stale = stale_for_children(t->flags.items[slot]);
    for (uint32_t child = tree->links.items[slot].first_child; child;
         child = tree->links.items[child].next) {
        if (stale & ~stale_for_children(t->flags.items[child])) {
            gr_transforms_flag(t, child, stale);
            flag_children(t, tree, child);
        }
    }
}

void gr_transforms_begin_picture(gr_transforms *t, const gr_hierarchy *tree) {
    for (uint32_t block = 0; block < t->active.count; block++) {
        const uint8_t *flags = block_flags(t, block);
        if (!t->active.items[block] || !(all_flags(flags, GR_TRANSFORM_BLOCK) & GR_HAS_CHILDREN))
            continue;
        for (uint32_t i = 0; i < GR_TRANSFORM_BLOCK; i++)
            if (flags[i] & GR_HAS_CHILDREN && flags[i] & GR_CHANGED)
                flag_children(t, tree, block * GR_TRANSFORM_BLOCK + i);
    }
}

void gr_transforms_end_picture(gr_transforms *t) {
    for (uint32_t block = 0; block < t->active.count; block++) {
        if (!t->active.items[block])
            continue;
        uint8_t *flags = block_flags(t, block);
        for (int i = 0; i < GR_TRANSFORM_BLOCK; i++)
            flags[i] &= (uint8_t) ~(GR_STALE_POSITION | GR_STALE_BASIS);
        t->active.items[block] =
            all_flags(flags, GR_TRANSFORM_BLOCK) & (GR_CHANGED | GR_JUMPED) ? GR_ACTIVE : 0;
    }
}
