// The instruction sets that wide kernels are compiled for, and the choice among them at run time.
#ifndef GR_MATH_SIMD_H
#define GR_MATH_SIMD_H

// The paths of this build, worst first, as X(name, ...). cmake/wide.cmake compiles the same list.
#if defined(__x86_64__)
#define GR_SIMD_PATHS(X, ...) X(scalar, __VA_ARGS__) X(sse2, __VA_ARGS__) X(avx2, __VA_ARGS__)
#elif defined(__aarch64__)
#define GR_SIMD_PATHS(X, ...) X(scalar, __VA_ARGS__) X(neon, __VA_ARGS__)
#else
#define GR_SIMD_PATHS(X, ...) X(scalar, __VA_ARGS__)
#endif

#define GR_SIMD_ENUMERATOR(path, prefix) prefix##path,
typedef enum gr_simd {
    GR_SIMD_PATHS(GR_SIMD_ENUMERATOR, gr_simd_)
} gr_simd;

// This processor runs every path from gr_simd_scalar up to this one.
gr_simd gr_simd_best(void);

// The path that GORAL_SIMD names now, if this processor runs it, or else the best. An instance
// calls this when it is made and keeps the answer, so one process can hold one on each path.
gr_simd gr_simd_choose(void);

// The first answer of gr_simd_choose, for functions that have no instance.
gr_simd gr_simd_default(void);

const char *gr_simd_name(gr_simd path);

// Declares what a *.wide.c file defines as GR_WIDE_NAME(name), once for each path.
#define GR_WIDE_DECLARE(type, name) GR_SIMD_PATHS(GR_WIDE_EXTERN, type, name)
#define GR_WIDE_EXTERN(path, type, name) extern const type name##_##path;

// A pointer to one path's copy of it.
// clang-format off
#define GR_WIDE_PICK(name, simd) (GR_SIMD_PATHS(GR_WIDE_CASE, name, simd) &name##_scalar)
// NOLINTNEXTLINE(bugprone-macro-parentheses): one link of a chain of conditionals
#define GR_WIDE_CASE(path, name, simd) (simd) == gr_simd_##path ? &name##_##path :
// clang-format on

#endif
