// Sorts sprites by layer, order and depth, and gathers those that tie into as few draws as can be.
//
// It starts from the hierarchy's order and every later pass is stable, so the picture depends on
// nothing that a scene file leaves out.
#include "scene/sprites/order.h"

typedef struct sorter {
    const goral_allocator *allocator;
    gr_sprites *sprites;
    gr_sprite_order *order;
    uint32_t *indices; // the set's order
    uint32_t count;
    bool several_groups;
} sorter;

static uint64_t key_of(const sorter *s, uint32_t index) {
    // Adding zero makes minus zero plain. The bits then sort as the numbers do.
    float nearness =
        goral_vec3_dot(s->sprites->set->positions.items[index], s->order->toward_viewer) + 0.0f;
    uint32_t bits;
    memcpy(&bits, &nearness, sizeof bits);
    bits ^= bits >> 31 ? UINT32_MAX : 1u << 31;
    return (uint64_t)gr_look_rank(&s->sprites->looks.items[index]) << 32 | bits;
}

// Each page of each material is a group.
static bool number_groups(sorter *s) {
    const gr_interner *materials = &s->sprites->materials;
    gr_sprite_order *order = s->order;
    if (!gr_array_reserve(s->allocator, &order->group_bases, materials->entries.count))
        return false;
    uint32_t groups = 0;
    for (uint32_t number = 1; number < materials->entries.count; number++) {
        const gr_sprite_material *material = gr_interner_bytes(materials, number);
        order->group_bases.items[number] = groups;
        groups += material ? (uint32_t)material->atlas->page_count : 0;
    }
    return gr_array_reserve(s->allocator, &order->group_places, groups);
}

static uint32_t group_of(const sorter *s, uint32_t index) {
    const gr_look *look = &s->sprites->looks.items[index];
    return s->order->group_bases.items[look->material] +
           (uint32_t)gr_look_page(s->sprites, look, s->sprites->set->frames.items[index]);
}

// Returns the bits in which the keys differ.
static uint64_t list_visible(sorter *s, const gr_hierarchy *tree) {
    uint64_t in_any = 0;
    uint64_t in_all = UINT64_MAX;
    uint32_t last_group = 0;
    for (uint32_t slot = 0; (slot = gr_hierarchy_next(tree, slot, 0));) {
        uint32_t index = gr_members_find(&s->sprites->members, slot);
        if (index == GR_ABSENT || s->sprites->looks.items[index].flags & GR_LOOK_HIDDEN)
            continue;
        uint32_t group = group_of(s, index);
        s->several_groups |= s->count > 0 && group != last_group;
        last_group = group;
        s->indices[s->count++] = index;
        uint64_t key = key_of(s, index);
        in_any |= key;
        in_all &= key;
    }
    return in_any & ~in_all;
}

// A radix sort from the lowest byte up, over only those bytes that differ.
static bool sort_by_key(sorter *s, uint64_t differing) {
    gr_sprite_order *order = s->order;
    if (!gr_array_reserve(s->allocator, &order->keys, s->sprites->set->count) ||
        !gr_array_reserve(s->allocator, &order->spare, s->count))
        return false;
    uint64_t *keys = order->keys.items;
    for (uint32_t i = 0; i < s->count; i++)
        keys[s->indices[i]] = key_of(s, s->indices[i]);
    for (int shift = 0; shift < 64; shift += 8) {
        if (!(uint8_t)(differing >> shift))
            continue;
        uint32_t places[UINT8_MAX + 2] = {0};
        for (uint32_t i = 0; i < s->count; i++)
            places[(uint8_t)(keys[s->indices[i]] >> shift) + 1]++;
        for (int digit = 0; digit < UINT8_MAX; digit++)
            places[digit + 1] += places[digit];
        for (uint32_t i = 0; i < s->count; i++)
            order->spare.items[places[(uint8_t)(keys[s->indices[i]] >> shift)]++] = s->indices[i];
        memcpy(s->indices, order->spare.items, s->count * sizeof *s->indices);
    }
    return true;
}

// A counting sort of sprites that tie, with the groups in the order in which they first appear.
// `group_places` is all zero before and after.
static void gather_groups(const sorter *s, uint32_t first, uint32_t end) {
    const uint32_t placed = 1u << 31;
    uint32_t *places = s->order->group_places.items;
    uint32_t *spare = s->order->spare.items;
    for (uint32_t i = first; i < end; i++)
        places[group_of(s, s->indices[i])]++;
    uint32_t next = first;
    for (uint32_t i = first; i < end; i++) {
        uint32_t *place = &places[group_of(s, s->indices[i])];
        if (!(*place & placed)) {
            uint32_t size = *place;
            *place = next | placed;
            next += size;
        }
        spare[(*place)++ & ~placed] = s->indices[i];
    }
    for (uint32_t i = first; i < end; i++) {
        s->indices[i] = spare[i];
        places[group_of(s, spare[i])] = 0;
    }
}

static bool list_runs(sorter *s) {
    gr_sprite_order *order = s->order;
    order->runs.count = 0;
    if (!s->several_groups)
        return !s->count || gr_array_push(s->allocator, &order->runs, (gr_run){0, s->count});
    for (uint32_t first = 0, end = 0; first < s->count; first = end) {
        uint32_t group = group_of(s, s->indices[first]);
        while (++end < s->count && group_of(s, s->indices[end]) == group) {
        }
        if (!gr_array_push(s->allocator, &order->runs, (gr_run){first, end - first}))
            return false;
    }
    return true;
}

static bool gather_ties(sorter *s, bool all_tie) {
    if (!gr_array_reserve(s->allocator, &s->order->spare, s->count))
        return false;
    const uint64_t *keys = s->order->keys.items;
    for (uint32_t first = 0, end = 0; first < s->count; first = end) {
        while (++end < s->count && (all_tie || keys[s->indices[end]] == keys[s->indices[first]])) {
        }
        if (end - first > 2)
            gather_groups(s, first, end);
    }
    return true;
}

bool gr_sprite_order_rebuild(goral_scene *scene) {
    gr_sprites *sprites = gr_sprites_of(scene);
    sorter s = {&scene->allocator, sprites, &sprites->order, .indices = sprites->set->order.items};
    gr_sprite_set_touch_all(sprites->set, GR_STREAM_ORDER);
    if (!number_groups(&s))
        return false;
    uint64_t differing = list_visible(&s, &scene->tree);
    if ((differing && !sort_by_key(&s, differing)) || !list_runs(&s))
        return false;
    // Two runs cannot be made fewer.
    return s.order->runs.count <= 2 || (gather_ties(&s, !differing) && list_runs(&s));
}

void gr_sprite_order_free(gr_sprite_order *order, const goral_allocator *allocator) {
    gr_array_free(allocator, &order->runs);
    gr_array_free(allocator, &order->keys);
    gr_array_free(allocator, &order->spare);
    gr_array_free(allocator, &order->group_bases);
    gr_array_free(allocator, &order->group_places);
}
