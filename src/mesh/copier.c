// Copies within a limit.
#include "mesh/copier.h"

#include <string.h>

bool gr_copy(gr_copier *copier, void *items, size_t count, size_t item_size) {
    const void *given;
    memcpy((void *)&given, items, sizeof given);
    if (!given)
        return true;
    if (item_size && count > (GR_COPIER_MOST_BYTES - copier->copied) / item_size)
        return gr_fail(copier->error, GORAL_ERROR_LIMIT, "its arrays are past the limit of %zu MiB",
                       GR_COPIER_MOST_BYTES >> 20);
    copier->copied += count * item_size;
    void *copy = gr_arena_allocate(copier->arena, count, item_size);
    if (!copy)
        return gr_out_of_memory(copier->error);
    memcpy(copy, given, count * item_size);
    memcpy(items, (const void *)&copy, sizeof copy);
    return true;
}

bool gr_copy_numbers(gr_copier *copier, const char *name, void *items, size_t count,
                     size_t item_size) {
    if (!gr_copy(copier, items, count, item_size))
        return false;
    const void *copy;
    memcpy((void *)&copy, items, sizeof copy);
    return !copy || gr_check_numbers(name, copy, count, item_size, copier->error);
}

bool gr_copy_name(gr_copier *copier, const char **name) {
    if (*name && **name)
        return gr_copy(copier, (void *)name, strlen(*name) + 1, 1);
    *name = "";
    return true;
}
