// Random inputs for the maths tests, and textbook formulas in double precision to hold results to.
#ifndef TESTS_MATH_REFERENCE_H
#define TESTS_MATH_REFERENCE_H

#include "support/testing.h"

#include <goral/math.h>

#define TRIALS 2000
#define PI 3.14159265358979323846

#define vec3(x, y, z) ((goral_vec3){x, y, z})

// Each component is in -reach..reach.
goral_vec3 random_vec3(test_random *random, float reach);
goral_vec3 random_direction(test_random *random);
goral_quat random_quat(test_random *random);
// Within 10 of the origin, with scales in 0.25..4.
goral_transform random_transform(test_random *random);
// Each element is in -1..1.
goral_mat4 random_mat4(test_random *random);

// Indexed as goral_mat4 is.
typedef struct exact_mat4 {
    double m[16];
} exact_mat4;

exact_mat4 exact_from(goral_mat4 m);
exact_mat4 exact_product(exact_mat4 a, exact_mat4 b);
// Rodrigues' formula. The axis has any length but zero.
exact_mat4 exact_turn(goral_vec3 axis, double radians);
// By way of the axis and angle that the quaternion stands for.
exact_mat4 exact_rotation(goral_quat q);
exact_mat4 exact_transform(goral_transform transform);
// The first three rows of m times (v, w), rounded once.
goral_vec3 exact_apply(exact_mat4 m, goral_vec3 v, double w);

#define assert_vec3_near(got, want, tolerance) check_vec3(got, want, tolerance, __FILE__, __LINE__)
#define assert_mat4_near(got, want, tolerance) check_mat4(got, want, tolerance, __FILE__, __LINE__)
// That a quaternion has length one, and the matrix `want`.
#define assert_rotation_near(got, want, tolerance) \
    check_rotation(got, want, tolerance, __FILE__, __LINE__)
// That floats have the same bits, or are both NaN.
#define assert_same_floats(got, want, count) check_same_floats(got, want, count, __FILE__, __LINE__)

void check_vec3(goral_vec3 got, goral_vec3 want, double tolerance, const char *file, int line);
void check_mat4(goral_mat4 got, exact_mat4 want, double tolerance, const char *file, int line);
void check_rotation(goral_quat got, exact_mat4 want, double tolerance, const char *file, int line);
void check_same_floats(const void *got, const void *want, size_t count, const char *file, int line);

#endif
