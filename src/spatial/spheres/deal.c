// Cuts a set of entries across its longest side, and each piece again, with Hoare's selection.
#include "spatial/spheres/deal.h"

#include <string.h>

static float key_of(const gr_tree_entry *entry, size_t axis) {
    float key;
    memcpy(&key, (const char *)&entry->sphere.center + axis * sizeof key, sizeof key);
    return key;
}

static size_t longest_axis(const gr_tree_entry *entries, uint32_t count) {
    goral_aabb box = {entries->sphere.center, entries->sphere.center};
    for (uint32_t i = 1; i < count; i++)
        box =
            goral_aabb_union(box, (goral_aabb){entries[i].sphere.center, entries[i].sphere.center});
    goral_vec3 size = goral_vec3_sub(box.max, box.min);
    return size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
}

// Brings those below `limit` to the front, and returns how many. Which they are cannot be foreseen,
// so it has no branch.
static uint32_t sift(gr_tree_entry *entries, uint32_t count, size_t axis, float limit) {
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++) {
        gr_tree_entry entry = entries[i];
        bool is_below = key_of(&entries[i], axis) < limit;
        entries[i] = entries[below];
        entries[below] = entry;
        below += is_below;
    }
    return below;
}

// Afterwards none of the first `wanted` is beyond any of the rest.
static void select_least(gr_tree_entry *entries, uint32_t count, uint32_t wanted) {
    size_t axis = longest_axis(entries, count);
    // Pivots follow the golden ratio, so that no order which a scene is likely to have is slow.
    for (uint32_t turn = 0; wanted > 0 && wanted < count;) {
        turn += 0x9E3779B9u;
        float pivot = key_of(&entries[(uint64_t)turn * count >> 32], axis);
        uint32_t done = sift(entries, count, axis, pivot);
        if (done > wanted) {
            count = done;
            continue;
        }
        if (!done)
            done = sift(entries, count, axis, nextafterf(pivot, INFINITY));
        if (done >= wanted)
            return;
        entries += done;
        count -= done;
        wanted -= done;
    }
}

static void deal(gr_tree_entry *entries, uint32_t count, uint32_t groups, uint32_t first,
                 uint32_t end) {
    if (end - first < 2)
        return;
    uint32_t middle = (first + end) / 2;
    uint32_t start = gr_group_start(count, groups, first);
    select_least(entries + start, gr_group_start(count, groups, end) - start,
                 gr_group_start(count, groups, middle) - start);
    deal(entries, count, groups, first, middle);
    deal(entries, count, groups, middle, end);
}

void gr_deal(gr_tree_entry *entries, uint32_t count, uint32_t groups) {
    deal(entries, count, groups, 0, groups);
}
