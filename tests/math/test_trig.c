#include "math/reference.h"

// MinGW's own lose the low bits of a large angle.
#ifdef __MINGW32__
#include <quadmath.h>
#define sin(angle) (double)sinq(angle)
#define cos(angle) (double)cosq(angle)
#define tan(angle) (double)tanq(angle)
#endif

// The header's promise. The C library's doubles are exact by comparison.
#define assert_rounded(got, want) assert_near(got, want, 0.501 * last_place(want))

static double last_place(double value) {
    return ldexp(1, ilogb(fmax(fabs(value), FLT_MIN)) - 23);
}

// Of either sign, with every exponent as likely as any other.
static float random_float(test_random *random) {
    uint32_t bits = random_below(random, 0x7f800000);
    bits |= random_below(random, 2) << 31;
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static void check_angle(float angle) {
    assert_rounded(goral_sin(angle), sin((double)angle));
    assert_rounded(goral_cos(angle), cos((double)angle));
    assert_rounded(goral_tan(angle), tan((double)angle));
}

TEST(sine_cosine_and_tangent_are_within_the_bound_at_every_size) {
    test_random random = {1};
    for (int trial = 0; trial < 50 * TRIALS; trial++) {
        check_angle(random_between(&random, -10, 10));
        check_angle(random_float(&random));
    }
    check_angle(FLT_MAX);
}

TEST(angles_next_to_a_quarter_turn_keep_their_precision) {
    for (int quarters = 1; quarters < 20000; quarters++)
        check_angle((float)(quarters * PI / 2));
    check_angle(0x1.f37c8ap+95f); // 1.6e-9 from one
}

TEST(the_inverses_are_within_the_bound) {
    test_random random = {2};
    for (int trial = 0; trial < 50 * TRIALS; trial++) {
        float x = random_between(&random, -1, 1), y = random_between(&random, -1, 1);
        float near_one = copysignf(1 - x * x * 1e-4f, x);
        float any = random_float(&random), other = random_float(&random);
        assert_rounded(goral_asin(x), asin((double)x));
        assert_rounded(goral_acos(x), acos((double)x));
        assert_rounded(goral_asin(near_one), asin((double)near_one));
        assert_rounded(goral_acos(near_one), acos((double)near_one));
        assert_rounded(goral_atan(any), atan((double)any));
        assert_rounded(goral_atan2(y, x), atan2((double)y, x));
        assert_rounded(goral_atan2(any, other), atan2((double)any, other));
    }
}

TEST(zeros_infinities_and_nan_act_as_in_c) {
    const float odd[] = {0, -0.0f, 1, -1, INFINITY, -INFINITY, NAN};
    for (size_t i = 0; i < COUNT_OF(odd); i++) {
        for (size_t j = 0; j < COUNT_OF(odd); j++) {
            double x = odd[i];
            float got[] = {goral_sin(odd[i]), goral_cos(odd[i]), goral_tan(odd[i]),
                           goral_atan(odd[i]), goral_atan2(odd[j], odd[i])};
            float want[] = {(float)sin(x), (float)cos(x), (float)tan(x), (float)atan(x),
                            (float)atan2(odd[j], x)};
            assert_same_floats(got, want, COUNT_OF(got));
        }
    }
    assert_true(isnan(goral_asin(NAN)) && isnan(goral_acos(NAN)));
}

TEST(a_sine_or_cosine_past_one_is_clamped) {
    assert_near(goral_acos(1.0000001f), 0, 0);
    assert_near(goral_acos(-INFINITY), GORAL_PI, 0);
    assert_near(goral_asin(-2), -GORAL_PI / 2, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_cosine_and_tangent_are_within_the_bound_at_every_size),
        cmocka_unit_test(angles_next_to_a_quarter_turn_keep_their_precision),
        cmocka_unit_test(the_inverses_are_within_the_bound),
        cmocka_unit_test(zeros_infinities_and_nan_act_as_in_c),
        cmocka_unit_test(a_sine_or_cosine_past_one_is_clamped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
