// Checks of the values that many descriptors have.
#include "scene/checks.h"

#include "base/error.h"

bool gr_color_check(const char *what, goral_optional_color color, goral_error *error) {
    goral_color c = color.value;
    // A fade may overshoot a little, and is clamped. This much is a colour given in bytes.
    const float most = 2;
    return !color.set ||
           (fabsf(c.r) < most && fabsf(c.g) < most && fabsf(c.b) < most && fabsf(c.a) < most) ||
           gr_fail(error, GORAL_ERROR_ARGUMENT,
                   "%s is %g, %g, %g, %g; the parts of a colour run from 0 to 1", what, c.r, c.g,
                   c.b, c.a);
}

bool gr_range_check(const char *what, float value, float most, goral_error *error) {
    return (value >= 0 && value <= most) ||
           gr_fail(error, GORAL_ERROR_ARGUMENT, "%s is %g; it must be 0 to %g", what, value, most);
}

bool gr_rank_check(const char *what, int32_t rank, goral_error *error) {
    return (rank >= INT16_MIN && rank <= INT16_MAX) ||
           gr_fail(error, GORAL_ERROR_ARGUMENT, "%s is %d; it must be %d to %d", what, rank,
                   INT16_MIN, INT16_MAX);
}

bool gr_layer_range_check(goral_optional_int first, goral_optional_int last, goral_error *error) {
    return (!first.set || gr_rank_check("first_layer", first.value, error)) &&
           (!last.set || gr_rank_check("last_layer", last.value, error)) &&
           (!first.set || !last.set || first.value <= last.value ||
            gr_fail(error, GORAL_ERROR_ARGUMENT, "first_layer, %d, is above last_layer, %d",
                    first.value, last.value));
}

bool gr_pixels_per_unit_check(float pixels_per_unit, goral_error *error) {
    return pixels_per_unit == 0 || (pixels_per_unit > 0 && isnormal(pixels_per_unit)) ||
           gr_fail(error, GORAL_ERROR_ARGUMENT, "pixels_per_unit is %g; it must be above 0",
                   pixels_per_unit);
}

bool gr_angle_check(const char *name, float radians, float most, goral_error *error) {
    return (radians >= 0 && radians <= most * GORAL_PI / 180 + 1e-6f) ||
           gr_fail(error, GORAL_ERROR_ARGUMENT,
                   "%s is %g radians, or %g degrees; it must be 0 to %g degrees", name, radians,
                   radians * 180 / GORAL_PI, most);
}
