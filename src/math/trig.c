// Trigonometry from the four operations and square root, which IEEE 754 defines to the bit.
//
// The work is in doubles, where a short Taylor series is good to 1e-11, so nearly all of the error
// is the one rounding to float.
#include <goral/math/trig.h>

#include <math.h>
#include <stdint.h>
#include <string.h>

#define QUARTER_TURN 1.57079632679489661923

// An angle, less its whole turns.
typedef struct reduced_angle {
    uint32_t quarters; // 0 to 3
    double rest;       // radians, within an eighth of a turn of zero
} reduced_angle;

// A float is a 24-bit integer times a power of two, so only a window of the bits of 2/pi matters to
// its product with it: those before the window make whole turns, and those after are too small.
// This is Payne and Hanek's reduction, and costs the same for every size of angle.
static reduced_angle reduce(float magnitude) {
    static const uint32_t two_over_pi[] = {0,          0xa2f9836e, 0x4e441529, 0xfc2757d1,
                                           0xf534ddc0, 0xdb629599, 0x3c439041, 0xfe5163ab};
    if (magnitude < (float)(QUARTER_TURN / 2))
        return (reduced_angle){0, magnitude};
    if (!isfinite(magnitude))
        return (reduced_angle){0, NAN};

    uint32_t bits;
    memcpy(&bits, &magnitude, sizeof bits);
    uint64_t mantissa = (bits & 0x7fffff) | 0x800000;
    uint32_t first_bit = (bits >> 23) - 120;
    const uint32_t *words = two_over_pi + first_bit / 32;
    uint64_t window[3];
    for (int i = 0; i < 3; i++)
        window[i] = ((uint64_t)words[i] << 32 | words[i + 1]) << first_bit % 32 >> 32;

    // Quarter turns, with two bits before the point and 62 after.
    uint64_t turned =
        (mantissa * window[0] << 32) + mantissa * window[1] + (mantissa * window[2] >> 32);
    uint64_t nearest = (turned + (UINT64_C(1) << 61)) >> 62;
    int64_t rest = (int64_t)(turned - (nearest << 62));
    return (reduced_angle){(uint32_t)nearest, (double)rest * (QUARTER_TURN * 0x1p-62)};
}

static double sine_near_zero(double x) {
    double s = x * x;
    double tail = -1.0 / 5040 + s * (1.0 / 362880 + s * (-1.0 / 39916800));
    return x + x * s * (-1.0 / 6 + s * (1.0 / 120 + s * tail));
}

static double cosine_near_zero(double x) {
    double s = x * x;
    double tail = 1.0 / 40320 + s * (-1.0 / 3628800 + s * (1.0 / 479001600));
    return 1 + s * (-1.0 / 2 + s * (1.0 / 24 + s * (-1.0 / 720 + s * tail)));
}

static double sine_of(uint32_t quarters, double rest) {
    double value = quarters & 1 ? cosine_near_zero(rest) : sine_near_zero(rest);
    return quarters & 2 ? -value : value;
}

float goral_sin(float radians) {
    reduced_angle angle = reduce(fabsf(radians));
    double value = sine_of(angle.quarters, angle.rest);
    return (float)(signbit(radians) ? -value : value);
}

float goral_cos(float radians) {
    reduced_angle angle = reduce(fabsf(radians));
    return (float)sine_of(angle.quarters + 1, angle.rest);
}

float goral_tan(float radians) {
    reduced_angle angle = reduce(fabsf(radians));
    double value = sine_of(angle.quarters, angle.rest) / sine_of(angle.quarters + 1, angle.rest);
    return (float)(signbit(radians) ? -value : value);
}

// For a slope in 0..1: the angle of the nearest quarter, and a series for the small turn from it.
static double angle_of_slope(double slope) {
    static const double angle_of_quarter[] = {0, 0.24497866312686414, 0.4636476090008061,
                                              0.6435011087932844, QUARTER_TURN / 2};
    int quarter = (int)(slope * 4 + 0.5);
    double x = (4 * slope - quarter) / (4 + slope * quarter), s = x * x;
    double tail = -1.0 / 7 + s * (1.0 / 9 + s * (-1.0 / 11));
    return angle_of_quarter[quarter] + (x + x * s * (-1.0 / 3 + s * (1.0 / 5 + s * tail)));
}

static float angle_of_point(double y, double x) {
    if (isnan(x) || isnan(y))
        return NAN;
    double rise = fabs(y), run = fabs(x), angle;
    if (rise < run)
        angle = angle_of_slope(rise / run);
    else if (rise > run)
        angle = QUARTER_TURN - angle_of_slope(run / rise);
    else
        angle = rise > 0 ? QUARTER_TURN / 2 : 0;
    return (float)copysign(signbit(x) ? 2 * QUARTER_TURN - angle : angle, y);
}

// The cosine that goes with a sine, or the reverse. Zero past 1, which is what clamps.
static double other_side(double side) {
    return fabs(side) < 1 ? sqrt(1 - side * side) : 0;
}

float goral_asin(float sine) {
    return angle_of_point(sine, other_side(sine));
}

float goral_acos(float cosine) {
    return angle_of_point(other_side(cosine), cosine);
}

float goral_atan(float tangent) {
    return angle_of_point(tangent, 1);
}

float goral_atan2(float y, float x) {
    return angle_of_point(y, x);
}
