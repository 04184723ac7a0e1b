// The peer of the cull workloads: a test of every sphere.
#ifndef BENCH_CULL_FLAT_H
#define BENCH_CULL_FLAT_H

#include <goral/math.h>

#include <stdint.h>

enum {
    FLAT_STRIDE = 16 // spheres that are tested at once
};

// Each array is aligned to a cache line, and `count` is a multiple of the stride.
typedef struct flat_spheres {
    float *x, *y, *z, *radius;
    int32_t count;
} flat_spheres;

// Writes the numbers of those that are not culled, and returns how many.
int32_t flat_cull(const flat_spheres *spheres, const goral_frustum *frustum, uint32_t *visible);

#endif
