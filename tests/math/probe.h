// A kernel that lays each operation of the wide type open to a test.
#ifndef TESTS_MATH_PROBE_H
#define TESTS_MATH_PROBE_H

#include "math/simd.h"

#include <stddef.h>
#include <stdint.h>

#define PROBE_LANES 8 // a multiple of every path's width

typedef struct probe_results {
    float sum[PROBE_LANES], difference[PROBE_LANES], product[PROBE_LANES], quotient[PROBE_LANES];
    float negative[PROBE_LANES], root[PROBE_LANES], magnitude[PROBE_LANES];
    float min[PROBE_LANES], max[PROBE_LANES];
    float square_less_b[PROBE_LANES]; // a * a - b, which fusing would change
    float a_if_at_least_b[PROBE_LANES];
    uint32_t less, equal, unordered; // a bit for each lane
} probe_results;

typedef struct probe_kernels {
    size_t width;
    probe_results (*operate)(const float a[PROBE_LANES], const float b[PROBE_LANES]);
    // Copies each record of four floats as (y, z, w, x + addends[lane]).
    void (*cycle4)(const float *const from[PROBE_LANES], float *const to[PROBE_LANES],
                   const float addends[PROBE_LANES]);
    // Copies each record of three floats as (y, z, x + addends[lane]).
    void (*cycle3)(const float *from, float *to, const float addends[PROBE_LANES]);
} probe_kernels;

GR_WIDE_DECLARE(probe_kernels, probe)

#endif
