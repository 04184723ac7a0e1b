// Finds the items of a list that are the same.
#ifndef GR_MESH_WELD_H
#define GR_MESH_WELD_H

#include "base/arena.h"

// An array with something of each item in it.
typedef struct gr_column {
    const void *items; // null is left out
    size_t item_size;
} gr_column;

// For each item, the number of the first that has the same bytes in every column. Null if out of
// memory.
uint32_t *gr_weld(gr_arena *arena, const gr_column *columns, size_t column_count, size_t count);

#endif
