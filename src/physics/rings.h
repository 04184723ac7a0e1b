// Linking a pair or a constraint into the lists of its two owners. Each of those records starts
// with its gr_ends, and `stride` is its size.
#ifndef GR_PHYSICS_RINGS_H
#define GR_PHYSICS_RINGS_H

#include "physics/state.h"

static inline gr_ends *gr_ends_at(void *records, size_t stride, uint32_t end) {
    return (gr_ends *)((char *)records + end / 2 * stride);
}

static inline void gr_ring_link(void *records, size_t stride, uint32_t end, uint32_t *first) {
    gr_ends *own = gr_ends_at(records, stride, end);
    own->previous[end % 2] = 0;
    own->next[end % 2] = *first;
    if (*first)
        gr_ends_at(records, stride, *first)->previous[*first % 2] = end;
    *first = end;
}

static inline void gr_ring_unlink(void *records, size_t stride, uint32_t end, uint32_t *first) {
    const gr_ends *own = gr_ends_at(records, stride, end);
    uint32_t previous = own->previous[end % 2], next = own->next[end % 2];
    *(previous ? &gr_ends_at(records, stride, previous)->next[previous % 2] : first) = next;
    if (next)
        gr_ends_at(records, stride, next)->previous[next % 2] = previous;
}

static inline uint32_t gr_next_pair(const gr_physics_state *s, uint32_t end) {
    return s->pairs.items[end / 2].ends.next[end % 2];
}

static inline uint32_t gr_next_constraint(const gr_physics_state *s, uint32_t end) {
    return s->constraints.items[end / 2].ends.next[end % 2];
}

#endif
