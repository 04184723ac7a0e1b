// cglm's side of the math workload, in a file of its own so that it can be built for AVX2.
#ifndef BENCH_MATH_CGLM_H
#define BENCH_MATH_CGLM_H

#include <stddef.h>

// One operation's arrays, each aligned to a cache line. `b` is the second factors of a product, or
// the one matrix that moves the points.
typedef struct math_arrays {
    float *a, *b, *results;
    size_t count;
} math_arrays;

// Each takes a math_arrays. Items are Goral's, padded to a multiple of four floats so that cglm can
// use aligned loads: a transform is position, scale and rotation, and a point is (x, y, z, 1).
void cglm_transforms(void *data);
void cglm_matrix_products(void *data);
void cglm_quat_products(void *data);
void cglm_points(void *data);

#endif
