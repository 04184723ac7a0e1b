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

static uint32_t words_of(const gr_ids *ids) {
    return (ids->generations.count + WORD_BITS - 1) / WORD_BITS;
}

bool gr_ids_reserve_for(gr_ids *ids, const gr_ids *from, const goral_allocator *allocator) {
    return gr_array_reserve(allocator, &ids->generations, from->generations.count) &&
           gr_array_reserve(allocator, &ids->vacant, words_of(from));
}

// Slots past the last in use are always zero.
void gr_ids_copy(gr_ids *ids, const gr_ids *from) {
    for (uint32_t i = from->generations.count; i < ids->generations.count; i++)
        ids->generations.items[i] = 0;
    for (uint32_t i = 0; i < GR_MAX(words_of(ids), words_of(from)); i++)
        ids->vacant.items[i] = i < words_of(from) ? from->vacant.items[i] : 0;
    gr_array_copy(&ids->generations, &from->generations);
    ids->vacant_count = from->vacant_count;
    ids->first_vacant_word = from->first_vacant_word;
}

void gr_ids_free(gr_ids *ids, const goral_allocator *allocator) {
    gr_array_free(allocator, &ids->generations);
    gr_array_free(allocator, &ids->vacant);
}
