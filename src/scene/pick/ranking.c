// Sorts finds by depth, and then each run at one depth by the order of drawing.
#include "scene/pick/ranking.h"

#include "base/sort.h"

static bool is_on_top(const void *context, uint32_t first, uint32_t second) {
    const gr_find *a = (const gr_find *)context + first, *b = (const gr_find *)context + second;
    return a->key != b->key   ? a->key > b->key
           : a->tie != b->tie ? a->tie > b->tie
                              : a->turn > b->turn;
}

static bool is_nearer(const void *context, uint32_t first, uint32_t second) {
    const gr_find *a = (const gr_find *)context + first, *b = (const gr_find *)context + second;
    return a->tier != b->tier     ? a->tier < b->tier
           : a->depth != b->depth ? a->depth < b->depth
                                  : is_on_top(context, first, second);
}

static void sort_finds(gr_find *finds, uint32_t *order, uint32_t count) {
    // Flat things were found from the bottom up.
    for (uint32_t i = 0; i < count; i++)
        order[i] = count - 1 - i;
    gr_sort_indices(order, count, is_nearer, finds);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        const gr_find *head = &finds[order[first]];
        while (++end < count && finds[order[end]].tier == head->tier &&
               finds[order[end]].depth - head->depth <= head->slack)
            finds[order[end]].hit.distance = head->hit.distance;
        gr_sort_indices(order + first, end - first, is_on_top, finds);
    }
}

// They leave no depth in a picture, so the later covers the earlier even from behind.
static void sort_flat_runs(const gr_find *finds, uint32_t *order, uint32_t count) {
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        const gr_find *head = &finds[order[first]];
        while (++end < count && gr_hit_is_flat(head->hit.kind) &&
               gr_hit_is_flat(finds[order[end]].hit.kind) &&
               (finds[order[end]].tier == head->tier || head->tier >= GR_TIER_SCREEN)) {
        }
        gr_sort_indices(order + first, end - first, is_on_top, finds);
    }
}

int32_t gr_finds_rank(goral_scene *scene, bool as_drawn, goral_hit *hits, int32_t capacity) {
    gr_picking *picking = gr_picking_of(scene);
    gr_find *finds = picking->finds.items;
    uint32_t count = picking->finds.count;
    if (!gr_array_reserve(&scene->allocator, &picking->order, count) ||
        !gr_array_reserve(&scene->allocator, &picking->taken, scene->tree.links.capacity / 8 + 1))
        return -1;
    sort_finds(finds, picking->order.items, count);
    if (as_drawn)
        sort_flat_runs(finds, picking->order.items, count);
    uint8_t *taken = picking->taken.items;
    int32_t objects = 0;
    for (uint32_t i = 0; i < count; i++) {
        const goral_hit *hit = &finds[picking->order.items[i]].hit;
        uint32_t slot = hit->object.index;
        if (taken[slot / 8] >> slot % 8 & 1)
            continue;
        taken[slot / 8] |= (uint8_t)(1u << slot % 8);
        if (objects < capacity)
            hits[objects] = *hit;
        objects++;
    }
    for (uint32_t i = 0; i < count; i++)
        taken[finds[i].hit.object.index / 8] = 0;
    return objects;
}
