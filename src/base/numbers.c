// Checks of numbers.
#include "base/numbers.h"

#include <math.h>
#include <string.h>

bool gr_check_numbers(const char *name, const void *items, size_t count, size_t item_size,
                      goral_error *error) {
    for (size_t at = 0; at < count * item_size; at += sizeof(float)) {
        float number;
        memcpy(&number, (const char *)items + at, sizeof number);
        if (fabsf(number) <= GR_LARGEST_NUMBER)
            continue;
        if (count > 1)
            gr_error_set(error, GORAL_ERROR_ARGUMENT, "%s[%zu]", name, at / item_size);
        else
            gr_error_set(error, GORAL_ERROR_ARGUMENT, "%s", name);
        gr_error_append(error, " holds %g; a number must be finite, and within %g of zero", number,
                        GR_LARGEST_NUMBER);
        return false;
    }
    return true;
}

bool gr_check_between(const char *name, float value, float least, float most, goral_error *error) {
    return (value >= least && value <= most) ||
           gr_fail(error, GORAL_ERROR_ARGUMENT, "%s is %g; it must be %g to %g", name, value, least,
                   most);
}
