// The types of the path that is being compiled. cmake/wide.cmake defines GR_WIDE_PATH_*.
#ifndef GR_MATH_WIDE_LANES_H
#define GR_MATH_WIDE_LANES_H

#include <stddef.h>
#include <stdint.h>

// GR_WIDE_NAME adds the path to a name, for what a *.wide.c file exports.
#if defined(GR_WIDE_PATH_avx2)
#define GR_WIDTH 8
#define GR_WIDE_NAME(name) name##_avx2
#elif defined(GR_WIDE_PATH_sse2)
#define GR_WIDTH 4
#define GR_WIDE_NAME(name) name##_sse2
#elif defined(GR_WIDE_PATH_neon)
#define GR_WIDTH 4
#define GR_WIDE_NAME(name) name##_neon
#else
#define GR_WIDTH 1
#define GR_WIDE_NAME(name) name##_scalar
#endif

// A gr_wide takes + - * / with another or with a float, and unary minus. A gr_mask is a yes or no
// for each lane, made from any comparison by GR_MASK(a < b), and takes & | ^ ~.
#if GR_WIDTH > 1
typedef float gr_wide __attribute__((vector_size(4 * GR_WIDTH)));
typedef uint32_t gr_mask __attribute__((vector_size(4 * GR_WIDTH)));
#define GR_MASK(comparison) ((gr_mask)(comparison))
#else
typedef float gr_wide;
typedef uint32_t gr_mask;
#define GR_MASK(comparison) (-(gr_mask)(comparison))
#endif

typedef struct gr_wide3 {
    gr_wide x, y, z;
} gr_wide3;

typedef struct gr_wide4 {
    gr_wide x, y, z, w;
} gr_wide4;

// A call would pass vectors through memory, so kernels' own helpers want this too.
#define GR_WIDE_INLINE static inline __attribute__((always_inline, unused))

// For a loop over lanes or the parts of a record, so that its arrays become registers.
#define GR_UNROLL _Pragma("GCC unroll 16")

#endif
