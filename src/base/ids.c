// Giving out and taking back generational ids.
#include "base/ids.h"

enum {
    WORD_BITS = 64
};

uint32_t gr_ids_next(gr_ids *ids) {
    if (!ids->vacant_count)
        return GR_MAX(ids->generations.count, 1u);
    while (!ids->vacant.items[ids->first_vacant_word])
        ids->first_vacant_word++;
    return ids->first_vacant_word * WORD_BITS +
           (uint32_t)__builtin_ctzll(ids->vacant.items[ids->first_vacant_word]);
}

uint32_t gr_ids_take(gr_ids *ids, const goral_allocator *allocator) {
    uint32_t slot = gr_ids_next(ids);
    if (!gr_array_reserve(allocator, &ids->generations, (size_t)slot + 1) ||
        !gr_array_reserve(allocator, &ids->vacant, slot / WORD_BITS + 1))
        return 0;
    if (ids->vacant_count)
        ids->vacant_count--;
    else
        ids->generations.count = slot + 1;
    ids->vacant.items[slot / WORD_BITS] &= ~(UINT64_C(1) << slot % WORD_BITS);
    ids->generations.items[slot]++;
    return slot;
}

void gr_ids_give_back(gr_ids *ids, uint32_t slot) {
    if (++ids->generations.items[slot] == 0)
        return;
    uint32_t word = slot / WORD_BITS;
    ids->vacant.items[word] |= UINT64_C(1) << slot % WORD_BITS;
    ids->first_vacant_word = ids->vacant_count++ ? GR_MIN(ids->first_vacant_word, word) : word;
}

void gr_ids_free(gr_ids *ids, const goral_allocator *allocator) {
    gr_array_free(allocator, &ids->generations);
    gr_array_free(allocator, &ids->vacant);
}
