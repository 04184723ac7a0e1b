// The commonest operations over whole arrays, on the processor's SIMD unit.
#ifndef GORAL_MATH_BATCH_H
#define GORAL_MATH_BATCH_H

#include <goral/math/matrix.h>

#include <stddef.h>

GORAL_BEGIN_DECLARATIONS

// The instruction set in use: "scalar", "sse2", "avx2" or "neon". It is the best that the processor
// has, unless the environment variable GORAL_SIMD names another that it has.
const char *goral_simd_name(void);

GORAL_END_DECLARATIONS

#endif
