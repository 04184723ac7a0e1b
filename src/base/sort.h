// Sorts numbers by what they stand for. It is a heap sort, because qsort may allocate.
#ifndef GR_BASE_SORT_H
#define GR_BASE_SORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef bool gr_precedes(const void *context, uint32_t a, uint32_t b);

static inline void gr_sift_down(uint32_t *heap, size_t at, size_t count, gr_precedes *precedes,
                                const void *context) {
    uint32_t sinking = heap[at];
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && precedes(context, heap[child], heap[child + 1]);
        if (!precedes(context, sinking, heap[child]))
            break;
        heap[at] = heap[child];
    }
    heap[at] = sinking;
}

static inline void gr_sort_indices(uint32_t *indices, size_t count, gr_precedes *precedes,
                                   const void *context) {
    size_t sorted = 1;
    while (sorted < count && !precedes(context, indices[sorted], indices[sorted - 1]))
        sorted++;
    if (sorted >= count)
        return;
    for (size_t i = count / 2; i-- > 0;)
        gr_sift_down(indices, i, count, precedes, context);
    while (count-- > 1) {
        uint32_t top = indices[0];
        indices[0] = indices[count];
        indices[count] = top;
        gr_sift_down(indices, 0, count, precedes, context);
    }
}

#endif
