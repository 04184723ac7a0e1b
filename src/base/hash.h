// A 64-bit hash for tables and state digests: the same on every little-endian machine, and no
// defence against an adversary.
#ifndef GR_BASE_HASH_H
#define GR_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

// Folds one word into a running hash. The multipliers are SplitMix64's (Steele, Lea and Flood).
static inline uint64_t gr_hash_word(uint64_t hash, uint64_t word) {
    uint64_t x = (hash ^ word) + 0x9E3779B97F4A7C15u;
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9u;
    x = (x ^ x >> 27) * 0x94D049BB133111EBu;
    return x ^ x >> 31;
}

static inline uint64_t gr_hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    hash = gr_hash_word(hash, size);
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + at, size - at < sizeof word ? size - at : sizeof word);
        hash = gr_hash_word(hash, word);
    }
    return hash;
}

// Null hashes as the empty text does.
static inline uint64_t gr_hash_text(uint64_t hash, const char *text) {
    return gr_hash_bytes(hash, text, text ? strlen(text) : 0);
}

#endif
