// Deep copies of structs, by their field tables. Equal ones are one copy, counted and known by a
// number. A copy owns its texts and lists, and retains its assets.
#ifndef GR_SCENE_KEEPER_H
#define GR_SCENE_KEEPER_H

#include "base/interner.h"
#include "base/shared.h"

#include <goral/scene.h>

// The fields to keep of a struct of `size` bytes. The rest of a copy is zero.
typedef struct gr_table {
    const goral_field *fields;
    int32_t count;
    size_t size;
} gr_table;

typedef struct gr_kept {
    const gr_table *table;
    void *copy;
    size_t size;
} gr_kept;

// All zero is empty.
typedef struct gr_keeper {
    gr_interner keys;
    GR_ARRAY(gr_kept) kept; // by number; its count is not used
    gr_byte_array packed;   // working space
} gr_keeper;

// One more use of such a copy. The number is zero, and nothing is kept, if all the fields are zero.
// The table must outlast the keeper.
bool gr_keeper_take(gr_keeper *keeper, const goral_allocator *allocator, const gr_table *table,
                    const void *owner, uint32_t *number, goral_error *error);
void gr_keeper_drop(gr_keeper *keeper, const goral_allocator *allocator, uint32_t number);
void gr_keeper_list_held(const gr_keeper *keeper, gr_census *census);
void gr_keeper_free(gr_keeper *keeper, const goral_allocator *allocator);

static inline uint32_t gr_keeper_share(gr_keeper *keeper, uint32_t number) {
    return gr_interner_share(&keeper->keys, number);
}

// Sets the kept fields of `owner`, to values that last as long as the copy. Zero sets none.
void gr_keeper_read(const gr_keeper *keeper, uint32_t number, void *owner);

#endif
