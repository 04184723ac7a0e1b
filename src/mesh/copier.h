// Checks a descriptor's arrays as it copies them into an arena.
#ifndef GR_MESH_COPIER_H
#define GR_MESH_COPIER_H

#include "base/arena.h"
#include "base/numbers.h"

// Arrays may overlap, so that a small descriptor could otherwise ask for any amount.
#define GR_COPIER_MOST_BYTES ((size_t)1 << 31)

typedef struct gr_copier {
    gr_arena *arena;
    goral_error *error;
    size_t copied; // bytes
} gr_copier;

// `items` is the address of a pointer, which is turned to the copy. Null stays null.
bool gr_copy(gr_copier *copier, void *items, size_t count, size_t item_size);

// Likewise, for items that are made of floats. `name` is the field's.
bool gr_copy_numbers(gr_copier *copier, const char *name, void *items, size_t count,
                     size_t item_size);

// Null becomes the empty name.
bool gr_copy_name(gr_copier *copier, const char **name);

#endif
