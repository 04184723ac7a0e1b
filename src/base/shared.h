// The head of a block with several owners, which the last of them frees.
#ifndef GR_BASE_SHARED_H
#define GR_BASE_SHARED_H

#include "base/memory.h"

#include <stdatomic.h>

// The first member of the struct that it counts.
typedef struct gr_shared {
    atomic_uint owners;
    atomic_uint mirrors; // those owners that only keep a copy for as long as others use the block
    _Atomic(struct gr_shared *) newer; // the version that a reload has put in its place; owned
    goral_allocator allocator;
    size_t size;
    void (*empty)(void *block); // frees what the block refers to; may be null
} gr_shared;

// A zeroed block of `size` bytes with one owner, or null if out of memory.
void *gr_shared_create(const goral_allocator *allocator, size_t size, void (*empty)(void *block));

// These take the whole block, or null. The count is no part of a block's constant value.
void *gr_shared_retain(const void *block);
void gr_shared_release(const void *block);

void *gr_shared_mirror(const void *block);
void gr_shared_release_mirror(const void *block);
bool gr_shared_has_only_mirrors(const void *block);
bool gr_shared_has_one_user(const void *block); // besides mirrors

// Is told of each count that something holds on a block.
typedef struct gr_census {
    void (*count)(struct gr_census *census, const void *block);
} gr_census;

// Two ways to count.
void gr_census_retain(gr_census *census, const void *block);
void gr_census_release(gr_census *census, const void *block);

static inline void gr_census_add(gr_census *census, const void *block) {
    if (block)
        census->count(census, block);
}

// `newer` is a block of the same type.
void gr_shared_replace(const void *block, const void *newer);

// The block itself, unless it has been replaced. Null stays null.
static inline const void *gr_shared_latest(const void *block) {
    for (const void *newer; block && (newer = atomic_load(&((gr_shared *)block)->newer));)
        block = newer;
    return block;
}

static inline bool gr_shared_is_replaced(const void *block) {
    return gr_shared_latest(block) != block;
}

#endif
