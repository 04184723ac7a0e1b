// Gathers and saves encoded files.
#include "codecs/output.h"

#include "base/error.h"

#include <goral/assets.h>

#include <string.h>

bool gr_output_append(const goral_allocator *allocator, gr_byte_array *output, const void *bytes,
                      size_t size) {
    size_t wanted = output->count + size;
    // Arrays grow slowly once they are large, and an encoder appends a little at a time.
    if (wanted > output->capacity && !gr_array_reserve(allocator, output, wanted + wanted / 2))
        return false;
    if (size > 0)
        memcpy(output->items + output->count, bytes, size);
    output->count = (uint32_t)wanted;
    return true;
}

bool gr_output_save(const gr_byte_array *output, const char *path, goral_error *error) {
    if (!path || !*path)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "the path is empty");
    goral_error cause;
    return goral_files_write_disk(&(goral_file_write){path, output->items, output->count, &cause},
                                  NULL) ||
           gr_fail(error, cause.code, "%s: %s", path, cause.message);
}
