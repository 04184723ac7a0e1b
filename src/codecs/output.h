// An encoded file as it grows in memory, to be written whole.
#ifndef GR_CODECS_OUTPUT_H
#define GR_CODECS_OUTPUT_H

#include "base/array.h"

// False if out of memory.
bool gr_output_append(const goral_allocator *allocator, gr_byte_array *output, const void *bytes,
                      size_t size);

// The error names the file.
bool gr_output_save(const gr_byte_array *output, const char *path, goral_error *error);

#endif
