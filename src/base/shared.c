// Atomic reference counts.
#include "base/shared.h"

void *gr_shared_create(const goral_allocator *allocator, size_t size, void (*empty)(void *block)) {
    gr_shared *shared = gr_allocate(allocator, size);
    if (!shared)
        return NULL;
    atomic_init(&shared->owners, 1);
    shared->allocator = *allocator;
    shared->size = size;
    shared->empty = empty;
    return shared;
}

void *gr_shared_retain(const void *block) {
    gr_shared *shared = (gr_shared *)block;
    if (shared)
        atomic_fetch_add_explicit(&shared->owners, 1, memory_order_relaxed);
    return shared;
}

void gr_shared_release(const void *block) {
    gr_shared *shared = (gr_shared *)block;
    if (!shared || atomic_fetch_sub_explicit(&shared->owners, 1, memory_order_acq_rel) > 1)
        return;
    if (shared->empty)
        shared->empty(shared);
    goral_allocator allocator = shared->allocator;
    gr_free(&allocator, shared, shared->size);
}

bool gr_shared_has_one_owner(const void *block) {
    return atomic_load_explicit(&((gr_shared *)block)->owners, memory_order_acquire) == 1;
}
