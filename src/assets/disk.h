// Where a file's bytes gather as they are read.
#ifndef GR_ASSETS_DISK_H
#define GR_ASSETS_DISK_H

#include <goral/assets.h>

enum {
    GR_FILE_MOST_BYTES = 256 << 20
};

struct goral_file_sink {
    goral_allocator allocator;
    goral_error *error;
    uint8_t *bytes;
    size_t size, capacity;
    bool failed; // so that a hook which ignores a refusal cannot pass off part of a file
};

bool gr_file_check_size(uint64_t size, goral_error *error);

#endif
