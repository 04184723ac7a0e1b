// Choosing the instruction set for wide kernels.
#include "math/simd.h"

#include <goral/math/batch.h>

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

gr_simd gr_simd_best(void) {
#if defined(__x86_64__)
    __builtin_cpu_init(); // a C++ game's constructors may get here before the runtime's own
    return __builtin_cpu_supports("avx2") ? gr_simd_avx2 : gr_simd_sse2;
#elif defined(__aarch64__)
    return gr_simd_neon;
#else
    return gr_simd_scalar;
#endif
}

gr_simd gr_simd_choose(void) {
    const char *wanted = getenv("GORAL_SIMD");
    gr_simd best = gr_simd_best();
    for (gr_simd path = gr_simd_scalar; wanted && path < best; path++)
        if (strcmp(wanted, gr_simd_name(path)) == 0)
            return path;
    return best;
}

gr_simd gr_simd_default(void) {
    // Remembered because searching the environment costs as much as a small batch. Every path gives
    // the same results, so nothing can pass between instances through it.
    static atomic_int remembered = -1;
    int path = atomic_load_explicit(&remembered, memory_order_relaxed);
    if (path < 0) {
        path = (int)gr_simd_choose();
        atomic_store_explicit(&remembered, path, memory_order_relaxed);
    }
    return (gr_simd)path;
}

const char *gr_simd_name(gr_simd path) {
#define NAME(name, unused) #name,
    static const char *const names[] = {GR_SIMD_PATHS(NAME, 0)};
    return names[path];
}

const char *goral_simd_name(void) {
    return gr_simd_name(gr_simd_default());
}
