// Allocation through an instance's allocator. A block's size is passed back when it is freed.
#ifndef GR_BASE_MEMORY_H
#define GR_BASE_MEMORY_H

#include <goral/base.h>

enum {
    GR_CACHE_LINE = 64 // bytes
};

#define GR_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define GR_MIN(a, b) ((a) < (b) ? (a) : (b))
#define GR_MAX(a, b) ((a) > (b) ? (a) : (b))

// Zeroed, or null if refused. `size` is above zero.
void *gr_allocate(const goral_allocator *allocator, size_t size);

// New bytes are not zeroed. Null if refused, and the block stays as it was.
void *gr_resize(const goral_allocator *allocator, void *memory, size_t old_size, size_t new_size);

void gr_free(const goral_allocator *allocator, void *memory, size_t size);

static inline void gr_swap_bytes(void *a, void *b, size_t size) {
    for (char *left = a, *right = b; size--; left++, right++) {
        char kept = *left;
        *left = *right;
        *right = kept;
    }
}

#define GR_SWAP(a, b) gr_swap_bytes(&(a), &(b), sizeof(a))

static inline float gr_value_or(goral_optional_float optional, float otherwise) {
    return optional.set ? optional.value : otherwise;
}

#endif
