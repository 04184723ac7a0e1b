// Checks of the floats in a descriptor.
#ifndef GR_BASE_NUMBERS_H
#define GR_BASE_NUMBERS_H

#include "base/error.h"

// So that the square of a distance is finite.
#define GR_LARGEST_NUMBER 1e15f

// Each item is made of floats, which must be no larger than GR_LARGEST_NUMBER.
bool gr_check_numbers(const char *name, const void *items, size_t count, size_t item_size,
                      goral_error *error);

bool gr_check_between(const char *name, float value, float least, float most, goral_error *error);

#endif
