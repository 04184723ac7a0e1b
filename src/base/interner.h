// A counted set of byte strings, each known by a small number. It is also the engine's hash map:
// keep the values in an array indexed by that number.
#ifndef GR_BASE_INTERNER_H
#define GR_BASE_INTERNER_H

#include "base/array.h"

#include <string.h>

typedef struct gr_interned {
    char *bytes; // followed by a zero byte; null in an unused entry; never moves
    uint32_t size;
    uint32_t uses;
    uint32_t hash;
    uint32_t next; // in the same bucket, or among the unused entries
} gr_interned;

// All zero is empty. Numbers start at 1 and stay below `entries.count`; 0 is none.
typedef struct gr_interner {
    GR_ARRAY(gr_interned) entries;
    gr_index_array buckets;
    uint32_t first_unused;
} gr_interner;

uint32_t gr_interner_find(const gr_interner *set, const void *bytes, size_t size);

// Counts one more use, adding a copy if it is the first. Zero if out of memory.
uint32_t gr_interner_add(gr_interner *set, const goral_allocator *allocator, const void *bytes,
                         size_t size);

// Counts one use fewer. True if that was the last, and the number may be given out again.
bool gr_interner_drop(gr_interner *set, const goral_allocator *allocator, uint32_t number);

void gr_interner_free(gr_interner *set, const goral_allocator *allocator);

static inline const void *gr_interner_bytes(const gr_interner *set, uint32_t number) {
    return number ? set->entries.items[number].bytes : NULL;
}

static inline uint32_t gr_interner_uses(const gr_interner *set, uint32_t number) {
    return set->entries.items[number].uses;
}

// Counts one more use of what is there already, which cannot fail.
static inline uint32_t gr_interner_share(gr_interner *set, uint32_t number) {
    if (number)
        set->entries.items[number].uses++;
    return number;
}

static inline uint32_t gr_interner_find_text(const gr_interner *set, const char *text) {
    return gr_interner_find(set, text, strlen(text));
}

static inline uint32_t gr_interner_add_text(gr_interner *set, const goral_allocator *allocator,
                                            const char *text) {
    return gr_interner_add(set, allocator, text, strlen(text));
}

#endif
