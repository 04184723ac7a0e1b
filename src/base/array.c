// Growth of arrays.
#include "base/array.h"

#include <string.h>

// Small arrays double. Large ones grow by a sixteenth, since their slack is most of a scene's
// wasted memory and the C library moves large blocks by remapping them.
enum {
    SMALLEST = 8,
    DOUBLE_BELOW = 4096,
    LARGE_GROWTH_DIVISOR = 16
};

bool gr_array_grow(const goral_allocator *allocator, void *items, uint32_t *capacity,
                   size_t item_size, size_t wanted) {
    size_t old = *capacity;
    size_t grown = old < DOUBLE_BELOW ? 2 * old : old + old / LARGE_GROWTH_DIVISOR;
    grown = GR_MAX(GR_MAX(grown, wanted), (size_t)SMALLEST);
    if (grown > UINT32_MAX || grown > SIZE_MAX / item_size)
        return false;

    char *memory;
    memcpy(&memory, items, sizeof memory);
    memory = gr_resize(allocator, memory, old * item_size, grown * item_size);
    if (!memory)
        return false;
    memset(memory + old * item_size, 0, (grown - old) * item_size);
    memcpy(items, &memory, sizeof memory);
    *capacity = (uint32_t)grown;
    return true;
}
