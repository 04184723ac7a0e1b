#include "math/probe.h"
#include "math/reference.h"

static const float addends[PROBE_LANES] = {100, 200, 300, 400, 500, 600, 700, 800};

static const probe_kernels *probe(gr_simd path) {
    return GR_WIDE_PICK(probe, path);
}

// A double has over twice a float's digits, so rounding its result gives the right float.
static void assert_rounded(float got, double exact) {
    float want = (float)exact;
    assert_same_floats(&got, &want, 1);
}

static void check_operations(gr_simd path, const float *a, const float *b) {
    probe_results got = probe(path)->operate(a, b);
    for (int i = 0; i < PROBE_LANES; i++) {
        double x = a[i], y = b[i];
        assert_rounded(got.sum[i], x + y);
        assert_rounded(got.difference[i], x - y);
        assert_rounded(got.product[i], x * y);
        assert_rounded(got.quotient[i], x / y);
        assert_rounded(got.negative[i], -x);
        assert_rounded(got.root[i], sqrt(x));
        assert_rounded(got.magnitude[i], fabs(x));
        assert_rounded(got.min[i], x < y ? x : y);
        assert_rounded(got.max[i], x > y ? x : y);
        assert_rounded(got.square_less_b[i], (float)(x * x) - y);
        assert_rounded(got.a_if_at_least_b[i], x >= y ? x : 7);
        assert_int_equal(got.less >> i & 1, x < y);
        assert_int_equal(got.equal >> i & 1, x == y);
        assert_int_equal(got.unordered >> i & 1, isnan(x) || isnan(y));
    }
}

TEST(every_path_rounds_each_operation_correctly_and_fuses_none) {
    test_random random = {1};
    for (int trial = 0; trial < TRIALS; trial++) {
        goral_mat4 values = random_mat4(&random);
        for (gr_simd path = 0; path <= gr_simd_best(); path++)
            check_operations(path, values.m, values.m + PROBE_LANES);
    }
}

TEST(every_path_treats_zeros_denormals_infinities_and_nan_alike) {
    const float odd[PROBE_LANES] = {0, -0.0f, 1e-40f, -1, FLT_MAX, INFINITY, -INFINITY, NAN};
    for (int shift = 0; shift < PROBE_LANES; shift++) {
        float shifted[PROBE_LANES];
        for (int i = 0; i < PROBE_LANES; i++)
            shifted[i] = odd[(i + shift) % PROBE_LANES];
        for (gr_simd path = 0; path <= gr_simd_best(); path++)
            check_operations(path, odd, shifted);
    }
}

TEST(records_keep_their_lanes_and_the_later_of_two_stores_wins) {
    test_random random = {2};
    for (int trial = 0; trial < 100; trial++) {
        goral_mat4 source = random_mat4(&random);
        for (gr_simd path = 0; path <= gr_simd_best(); path++) {
            float got[PROBE_LANES][5] = {0}, want[PROBE_LANES][5] = {0}, *to[PROBE_LANES];
            const float *from[PROBE_LANES];
            for (int i = 0; i < PROBE_LANES; i++) {
                uint32_t place = random_below(&random, PROBE_LANES);
                from[i] = source.m + random_below(&random, 13);
                to[i] = got[place];
                memcpy(want[place], from[i] + 1, 3 * sizeof(float));
                want[place][3] = from[i][0] + addends[i];
            }
            probe(path)->cycle4(from, to, addends);
            assert_same_floats(got, want, PROBE_LANES * 5);
        }
    }
}

TEST(packed_triples_keep_their_lanes) {
    float from[3 * PROBE_LANES], want[3 * PROBE_LANES];
    for (int i = 0; i < 3 * PROBE_LANES; i++) {
        from[i] = (float)i;
        want[i] = i % 3 < 2 ? (float)(i + 1) : (float)(i - 2) + addends[i / 3];
    }
    for (gr_simd path = 0; path <= gr_simd_best(); path++) {
        float got[3 * PROBE_LANES] = {0};
        probe(path)->cycle3(from, got, addends);
        assert_same_floats(got, want, 3 * PROBE_LANES);
    }
}

TEST(each_path_is_compiled_at_its_own_width) {
    for (gr_simd path = 0; path <= gr_simd_best(); path++) {
        size_t simd_width = strcmp(gr_simd_name(path), "avx2") == 0 ? 8 : 4;
        assert_int_equal(probe(path)->width, path == gr_simd_scalar ? 1 : simd_width);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_path_rounds_each_operation_correctly_and_fuses_none),
        cmocka_unit_test(every_path_treats_zeros_denormals_infinities_and_nan_alike),
        cmocka_unit_test(records_keep_their_lanes_and_the_later_of_two_stores_wins),
        cmocka_unit_test(packed_triples_keep_their_lanes),
        cmocka_unit_test(each_path_is_compiled_at_its_own_width),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
