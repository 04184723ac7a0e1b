// Giving out and taking back generational ids.
#include "base/ids.h"

uint32_t gr_ids_take(gr_ids *ids, const goral_allocator *allocator) {
    uint32_t slot = gr_ids_next(ids);
    if (ids->vacant.count)
        ids->vacant.count--;
    else if (gr_array_reserve(allocator, &ids->generations, (size_t)slot + 1))
        ids->generations.count = slot + 1;
    else
        return 0;
    ids->generations.items[slot]++;
    return slot;
}

void gr_ids_give_back(gr_ids *ids, const goral_allocator *allocator, uint32_t slot) {
    if (++ids->generations.items[slot] != 0)
        (void)gr_array_push(allocator, &ids->vacant, slot);
}

void gr_ids_free(gr_ids *ids, const goral_allocator *allocator) {
    gr_array_free(allocator, &ids->generations);
    gr_array_free(allocator, &ids->vacant);
}
