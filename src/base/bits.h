// A set of small numbers, which is walked in their order. All zero is empty.
#ifndef GR_BASE_BITS_H
#define GR_BASE_BITS_H

#include "base/array.h"

typedef GR_ARRAY(uint64_t) gr_bits; // counts the words in use

// Makes room for that number. False if out of memory.
static inline bool gr_bits_reach(gr_bits *bits, const goral_allocator *allocator, uint32_t number) {
    if (!gr_array_reserve(allocator, bits, number / 64 + 1))
        return false;
    while (bits->count <= number / 64)
        bits->items[bits->count++] = 0;
    return true;
}

static inline void gr_bits_add(gr_bits *bits, uint32_t number) {
    bits->items[number / 64] |= UINT64_C(1) << number % 64;
}

// `count` is from 1 to 63.
static inline void gr_bits_add_run(gr_bits *bits, uint32_t first, uint32_t count) {
    uint64_t run = (UINT64_C(1) << count) - 1;
    bits->items[first / 64] |= run << first % 64;
    if (first % 64 + count > 64)
        bits->items[first / 64 + 1] |= run >> (64 - first % 64);
}

static inline void gr_bits_remove(gr_bits *bits, uint32_t number) {
    bits->items[number / 64] &= ~(UINT64_C(1) << number % 64);
}

static inline bool gr_bits_has(const gr_bits *bits, uint32_t number) {
    return number / 64 < bits->count && bits->items[number / 64] >> number % 64 & 1;
}

// The least member above `after`, or zero: `for (uint32_t n = 0; (n = gr_bits_next(bits, n));)`.
static inline uint32_t gr_bits_next(const gr_bits *bits, uint32_t after) {
    uint32_t word = (after + 1) / 64;
    if (word >= bits->count)
        return 0;
    uint64_t left = bits->items[word] & UINT64_MAX << (after + 1) % 64;
    while (!left) {
        if (++word == bits->count)
            return 0;
        left = bits->items[word];
    }
    return word * 64 + (uint32_t)__builtin_ctzll(left);
}

// Replaces the list with the members. False if out of memory.
static inline bool gr_bits_list(const gr_bits *bits, const goral_allocator *allocator,
                                gr_index_array *list) {
    list->count = 0;
    for (uint32_t word = 0; word < bits->count; word++) {
        if (bits->items[word] && !gr_array_reserve(allocator, list, (size_t)list->count + 64))
            return false;
        for (uint64_t left = bits->items[word]; left; left &= left - 1)
            list->items[list->count++] = word * 64 + (uint32_t)__builtin_ctzll(left);
    }
    return true;
}

#endif
