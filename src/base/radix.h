// The steps of a radix sort.
#ifndef GR_BASE_RADIX_H
#define GR_BASE_RADIX_H

#include <stdint.h>
#include <string.h>

enum {
    GR_DIGIT_BITS = 11,
    GR_DIGITS = 1 << GR_DIGIT_BITS
};

// They sort as the numbers do.
static inline uint32_t gr_sortable_bits(float number) {
    number += 0.0f; // makes minus zero plain
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits ^ (bits >> 31 ? UINT32_MAX : 1u << 31);
}

// One stable pass, on the digit at `shift`.
static inline void gr_sort_by_digit(const uint64_t *from, uint64_t *to, uint32_t count, int shift) {
    uint32_t places[GR_DIGITS + 1] = {0};
    for (uint32_t i = 0; i < count; i++)
        places[(from[i] >> shift) % GR_DIGITS + 1]++;
    for (int digit = 1; digit < GR_DIGITS; digit++)
        places[digit] += places[digit - 1];
    for (uint32_t i = 0; i < count; i++)
        to[places[(from[i] >> shift) % GR_DIGITS]++] = from[i];
}

#endif
