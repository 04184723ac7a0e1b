// Copies within a limit, and checks of numbers.
#include "mesh/copier.h"

#include <math.h>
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

bool gr_check_numbers(const char *name, const void *items, size_t count, size_t item_size,
                      goral_error *error) {
    for (size_t at = 0; at < count * item_size; at += sizeof(float)) {
        float number;
        memcpy(&number, (const char *)items + at, sizeof number);
        if (fabsf(number) <= GR_MESH_LARGEST_NUMBER)
            continue;
        if (count > 1)
            gr_error_set(error, GORAL_ERROR_ARGUMENT, "%s[%zu]", name, at / item_size);
        else
            gr_error_set(error, GORAL_ERROR_ARGUMENT, "%s", name);
        gr_error_append(error, " holds %g; a number must be finite, and within %g of zero", number,
                        GR_MESH_LARGEST_NUMBER);
        return false;
    }
    return true;
}

bool gr_check_between(const char *name, float value, float least, float most, goral_error *error) {
    return (value >= least && value <= most) ||
           gr_fail(error, GORAL_ERROR_ARGUMENT, "%s is %g; it must be %g to %g", name, value, least,
                   most);
}
