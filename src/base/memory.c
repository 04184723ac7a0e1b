// Allocation through an instance's allocator.
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void *gr_resize(const goral_allocator *allocator, void *memory, size_t old_size, size_t new_size) {
    if (allocator->resize)
        return allocator->resize(&(goral_allocation){memory, old_size, new_size},
                                 allocator->context);
    if (new_size > 0)
        return realloc(memory, new_size);
    free(memory);
    return NULL;
}

void *gr_allocate(const goral_allocator *allocator, size_t size) {
    void *memory = gr_resize(allocator, NULL, 0, size);
    return memory ? memset(memory, 0, size) : NULL;
}

void gr_free(const goral_allocator *allocator, void *memory, size_t size) {
    if (memory)
        gr_resize(allocator, memory, size, 0);
}
