// Trigonometry that, unlike the C library's, gives the same bits on every system.
//
// Every finite argument gives a result within 0.501 units in the last place. NaN gives NaN.
#ifndef GORAL_MATH_TRIG_H
#define GORAL_MATH_TRIG_H

#include <goral/linkage.h>

GORAL_BEGIN_DECLARATIONS

#define GORAL_PI 3.14159265358979323846f

// An infinite angle gives NaN.
float goral_sin(float radians);
float goral_cos(float radians);
float goral_tan(float radians);

// The argument is clamped to -1..1, so a dot product that rounding took past 1 is safe.
float goral_asin(float sine);
float goral_acos(float cosine);

float goral_atan(float tangent);

// The angle of the point (x, y), in -pi..pi. Zeros and infinities act as in C's atan2.
float goral_atan2(float y, float x);

GORAL_END_DECLARATIONS

#endif
