// Descriptor fields that may be left unset. <goral/base.h> and <goral/math.h> include this.
#ifndef GORAL_OPTIONAL_H
#define GORAL_OPTIONAL_H

#include <stdbool.h>
#include <stdint.h>

// A descriptor field for which zero is a real value but not the default.
#define GORAL_OPTIONAL(type) \
    struct {                 \
        bool set;            \
        type value;          \
    }

// Initialises one: `.speed = GORAL_SET(0)`, `.pivot = GORAL_SET({0.5f, 1})`.
// clang-format off
#define GORAL_SET(...) {true, __VA_ARGS__}
// clang-format on

typedef GORAL_OPTIONAL(bool) goral_optional_bool;
typedef GORAL_OPTIONAL(int32_t) goral_optional_int;
typedef GORAL_OPTIONAL(float) goral_optional_float;
typedef GORAL_OPTIONAL(double) goral_optional_double;

#endif
