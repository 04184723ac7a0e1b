// Which objects have a component, and where in its dense arrays each one's is: a sparse set.
#ifndef GR_SCENE_MEMBERS_H
#define GR_SCENE_MEMBERS_H

#include "base/array.h"

#define GR_ABSENT UINT32_MAX

typedef struct gr_members {
    gr_index_array places; // by slot: the dense index plus one, or zero; its count is not used
    gr_index_array slots;  // by dense index
} gr_members;

static inline uint32_t gr_members_find(const gr_members *members, uint32_t slot) {
    return slot < members->places.capacity ? members->places.items[slot] - 1 : GR_ABSENT;
}

// Appends a slot that is not there yet. False if out of memory.
static inline bool gr_members_add(gr_members *members, const goral_allocator *allocator,
                                  uint32_t slot) {
    if (!gr_array_reserve(allocator, &members->places, (size_t)slot + 1) ||
        !gr_array_push(allocator, &members->slots, slot))
        return false;
    members->places.items[slot] = members->slots.count;
    return true;
}

// The last member takes the place of the one removed. Returns where the last was, for the caller to
// move its data likewise.
static inline uint32_t gr_members_remove(gr_members *members, uint32_t index) {
    uint32_t last = --members->slots.count;
    uint32_t removed = members->slots.items[index];
    members->slots.items[index] = members->slots.items[last];
    members->places.items[members->slots.items[index]] = index + 1;
    members->places.items[removed] = 0;
    return last;
}

static inline void gr_members_swap(gr_members *members, uint32_t a, uint32_t b) {
    uint32_t *slots = members->slots.items;
    GR_SWAP(members->places.items[slots[a]], members->places.items[slots[b]]);
    GR_SWAP(slots[a], slots[b]);
}

static inline void gr_members_free(gr_members *members, const goral_allocator *allocator) {
    gr_array_free(allocator, &members->places);
    gr_array_free(allocator, &members->slots);
}

#endif
