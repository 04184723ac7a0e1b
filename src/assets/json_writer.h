// Writes JSON for people to read: what fits on a line stays on one, and 0.1 is written as 0.1.
#ifndef GR_ASSETS_JSON_WRITER_H
#define GR_ASSETS_JSON_WRITER_H

#include "base/array.h"

#include <jansson.h>

// Appends the text, which ends with a line break. False if out of memory.
bool gr_json_write(json_t *value, const goral_allocator *allocator, gr_byte_array *text);

// The nearest number that has this many significant decimal digits.
double gr_round_to_digits(double number, int digits);

#endif
