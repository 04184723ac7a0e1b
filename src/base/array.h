// A growing array of any type. All zero is empty.
#ifndef GR_BASE_ARRAY_H
#define GR_BASE_ARRAY_H

#include "base/memory.h"

#include <string.h>

#define GR_ARRAY(type)                                        \
    struct {                                                  \
        type *items; /* NOLINT(bugprone-macro-parentheses) */ \
        uint32_t count, capacity;                             \
    }

typedef GR_ARRAY(uint8_t) gr_byte_array;
typedef GR_ARRAY(uint32_t) gr_index_array;

// `items` is the address of the array's pointer. New room is zeroed.
bool gr_array_grow(const goral_allocator *allocator, void *items, uint32_t *capacity,
                   size_t item_size, size_t wanted);

// Makes room for `wanted` items in all. False if out of memory.
#define gr_array_reserve(allocator, array, wanted)                                         \
    ((size_t)(wanted) <= (array)->capacity ||                                              \
     gr_array_grow(allocator, &(array)->items, &(array)->capacity, sizeof *(array)->items, \
                   wanted))

// Appends a value. False if out of memory.
#define gr_array_push(allocator, array, ...)                           \
    (gr_array_reserve(allocator, array, (size_t)(array)->count + 1) && \
     ((array)->items[(array)->count] = (__VA_ARGS__), (array)->count++, true))

// There is room.
#define gr_array_copy(array, from)                                                             \
    ((array)->count = (from)->count,                                                           \
     (from)->count                                                                             \
         ? (void)memcpy((array)->items, (from)->items, (from)->count * sizeof *(array)->items) \
         : (void)0)

#define gr_array_free(allocator, array)                                                      \
    (gr_free(allocator, (void *)(array)->items, (array)->capacity * sizeof *(array)->items), \
     (array)->items = NULL, (array)->count = (array)->capacity = 0)

#endif
