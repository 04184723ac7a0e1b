// Generational ids: a slot that is reused, and a generation that tells its tenants apart.
#ifndef GR_BASE_IDS_H
#define GR_BASE_IDS_H

#include "base/array.h"

// All zero is empty. Slot 0 is never given out. A generation is odd while its slot is in use, and
// a slot whose generation has run out is retired, so a stale id never comes back to life.
//
// The lowest vacant slot is always the next, so that what is made together lies together however
// much has come and gone.
typedef struct gr_ids {
    gr_index_array generations; // by slot
    GR_ARRAY(uint64_t) vacant;  // a bit for each slot; its count is not used
    uint32_t vacant_count;
    uint32_t first_vacant_word; // no word before it has a bit set
} gr_ids;

// The slot that gr_ids_take will give next.
uint32_t gr_ids_next(gr_ids *ids);

// Returns a slot, or zero if out of memory.
uint32_t gr_ids_take(gr_ids *ids, const goral_allocator *allocator);
void gr_ids_give_back(gr_ids *ids, uint32_t slot);

// Makes room for a copy, and then makes it. The first is false if out of memory.
bool gr_ids_reserve_for(gr_ids *ids, const gr_ids *from, const goral_allocator *allocator);
void gr_ids_copy(gr_ids *ids, const gr_ids *from);

void gr_ids_free(gr_ids *ids, const goral_allocator *allocator);

static inline bool gr_ids_valid(const gr_ids *ids, uint32_t slot, uint32_t generation) {
    return slot < ids->generations.count && ids->generations.items[slot] == generation &&
           generation & 1;
}

#endif
