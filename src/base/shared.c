// Atomic reference counts.
#include "base/shared.h"

void *gr_shared_create(const goral_allocator *allocator, size_t size, void (*empty)(void *block)) {
    gr_shared *shared = gr_allocate(allocator, size);
    if (!shared)
        return NULL;
    atomic_init(&shared->owners, 1);
    atomic_init(&shared->mirrors, 0);
    atomic_init(&shared->newer, NULL);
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
    const gr_shared *newer = atomic_load(&shared->newer);
    goral_allocator allocator = shared->allocator;
    gr_free(&allocator, shared, shared->size);
    gr_shared_release(newer);
}

void gr_shared_replace(const void *block, const void *newer) {
    newer = gr_shared_latest(newer);
    if (newer != block)
        gr_shared_release(atomic_exchange(&((gr_shared *)block)->newer, gr_shared_retain(newer)));
}

void *gr_shared_mirror(const void *block) {
    gr_shared *shared = gr_shared_retain(block);
    atomic_fetch_add(&shared->mirrors, 1);
    return shared;
}

void gr_shared_release_mirror(const void *block) {
    atomic_fetch_sub(&((gr_shared *)block)->mirrors, 1);
    gr_shared_release(block);
}

bool gr_shared_has_only_mirrors(const void *block) {
    gr_shared *shared = (gr_shared *)block;
    return atomic_load(&shared->owners) <= atomic_load(&shared->mirrors);
}

bool gr_shared_has_one_user(const void *block) {
    gr_shared *shared = (gr_shared *)block;
    return atomic_load(&shared->owners) == atomic_load(&shared->mirrors) + 1;
}

void gr_census_retain(gr_census *census, const void *block) {
    (void)census;
    gr_shared_retain(block);
}

void gr_census_release(gr_census *census, const void *block) {
    (void)census;
    gr_shared_release(block);
}
