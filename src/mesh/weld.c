// A hash table with open addressing, in which a slot holds one more than an item's number.
#include "mesh/weld.h"

#include "base/hash.h"

static const char *item_of(gr_column column, size_t number) {
    return (const char *)column.items + number * column.item_size;
}

static bool are_same(const gr_column *columns, size_t column_count, size_t a, size_t b) {
    for (const gr_column *c = columns; c < columns + column_count; c++)
        if (c->items && memcmp(item_of(*c, a), item_of(*c, b), c->item_size) != 0)
            return false;
    return true;
}

uint32_t *gr_weld(gr_arena *arena, const gr_column *columns, size_t column_count, size_t count) {
    size_t size = 2;
    while (size <= count + count / 2)
        size *= 2;
    uint32_t *slots = gr_arena_new(arena, uint32_t, size);
    uint32_t *firsts = slots ? gr_arena_new(arena, uint32_t, count) : NULL;
    for (size_t i = 0; firsts && i < count; i++) {
        uint64_t hash = 0;
        for (const gr_column *c = columns; c < columns + column_count; c++)
            hash = c->items ? gr_hash_bytes(hash, item_of(*c, i), c->item_size) : hash;
        size_t at = hash & (size - 1);
        while (slots[at] && !are_same(columns, column_count, slots[at] - 1, i))
            at = (at + 1) & (size - 1);
        if (!slots[at])
            slots[at] = (uint32_t)i + 1;
        firsts[i] = slots[at] - 1;
    }
    return firsts;
}
