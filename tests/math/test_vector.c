#include "math/reference.h"

static goral_vec3 lift(goral_vec2 v) {
    return vec3(v.x, v.y, 0);
}

TEST(arithmetic_goes_component_by_component) {
    goral_vec3 a = {1, -2, 3}, b = {4, 5, -7};
    assert_vec3_near(goral_vec3_add(a, b), vec3(5, 3, -4), 0);
    assert_vec3_near(goral_vec3_sub(a, b), vec3(-3, -7, 10), 0);
    assert_vec3_near(goral_vec3_mul(a, b), vec3(4, -10, -21), 0);
    assert_vec3_near(goral_vec3_scale(a, 2), vec3(2, -4, 6), 0);
    assert_vec3_near(goral_vec3_min(a, b), vec3(1, -2, -7), 0);
    assert_vec3_near(goral_vec3_max(a, b), vec3(4, 5, 3), 0);
    assert_vec3_near(goral_vec3_lerp(a, b, 1.5f), vec3(5.5f, 8.5f, -12), 0);
}

TEST(products_and_lengths_agree_with_double_precision) {
    test_random random = {1};
    for (int trial = 0; trial < TRIALS; trial++) {
        goral_vec3 a = random_vec3(&random, 1), b = random_vec3(&random, 1);
        double x = a.x, y = a.y, z = a.z, length = sqrt(x * x + y * y + z * z);
        exact_mat4 cross = {{0, z, -y, 0, -z, 0, x, 0, y, -x}};
        assert_near(goral_vec3_dot(a, b), x * b.x + y * b.y + z * b.z, 4e-7);
        assert_vec3_near(goral_vec3_cross(a, b), exact_apply(cross, b, 0), 3e-7);
        assert_near(goral_vec3_length(a), length, 3e-7);
        assert_near(goral_vec3_distance(a, b), hypot(hypot(x - b.x, y - b.y), z - b.z), 6e-7);
        assert_vec3_near(goral_vec3_normalize(a),
                         vec3((float)(x / length), (float)(y / length), (float)(z / length)), 2e-7);
    }
}

TEST(two_dimensions_are_three_with_no_depth) {
    test_random random = {2};
    for (int trial = 0; trial < TRIALS; trial++) {
        goral_mat4 values = random_mat4(&random);
        goral_vec2 a = {values.m[0], values.m[1]}, b = {values.m[2], values.m[3]};
        goral_vec3 p = lift(a), q = lift(b);
        float t = values.m[4];
        assert_vec3_near(lift(goral_vec2_add(a, b)), goral_vec3_add(p, q), 0);
        assert_vec3_near(lift(goral_vec2_sub(a, b)), goral_vec3_sub(p, q), 0);
        assert_vec3_near(lift(goral_vec2_mul(a, b)), goral_vec3_mul(p, q), 0);
        assert_vec3_near(lift(goral_vec2_scale(a, t)), goral_vec3_scale(p, t), 0);
        assert_vec3_near(lift(goral_vec2_lerp(a, b, t)), goral_vec3_lerp(p, q, t), 0);
        assert_vec3_near(lift(goral_vec2_normalize(a)), goral_vec3_normalize(p), 0);
        assert_near(goral_vec2_dot(a, b), goral_vec3_dot(p, q), 0);
        assert_near(goral_vec2_cross(a, b), goral_vec3_cross(p, q).z, 0);
        assert_near(goral_vec2_distance(a, b), goral_vec3_distance(p, q), 0);
    }
}

TEST(a_vector_with_no_direction_normalizes_to_zero) {
    assert_vec3_near(goral_vec3_normalize(vec3(0, 1e-22f, 0)), vec3(0, 0, 0), 0);
    assert_vec3_near(goral_vec3_normalize(vec3(0, 1e-18f, 0)), vec3(0, 1, 0), 0);
    assert_vec3_near(lift(goral_vec2_normalize((goral_vec2){0, 0})), vec3(0, 0, 0), 0);
}

TEST(a_lerp_between_equal_ends_does_not_move) {
    test_random random = {3};
    for (int trial = 0; trial < TRIALS; trial++) {
        goral_vec3 v = random_vec3(&random, 1000);
        assert_vec3_near(goral_vec3_lerp(v, v, random_between(&random, 0, 1)), v, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_goes_component_by_component),
        cmocka_unit_test(products_and_lengths_agree_with_double_precision),
        cmocka_unit_test(two_dimensions_are_three_with_no_depth),
        cmocka_unit_test(a_vector_with_no_direction_normalizes_to_zero),
        cmocka_unit_test(a_lerp_between_equal_ends_does_not_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
