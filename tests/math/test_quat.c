#include "math/reference.h"

#define NO_TURN exact_turn(vec3(1, 0, 0), 0)

static goral_quat negated(goral_quat q) {
    return (goral_quat){-q.x, -q.y, -q.z, -q.w};
}

static exact_mat4 exact_euler(goral_vec3 radians) {
    exact_mat4 x = exact_turn(vec3(1, 0, 0), radians.x), y = exact_turn(vec3(0, 1, 0), radians.y);
    return exact_product(exact_turn(vec3(0, 0, 1), radians.z), exact_product(y, x));
}

// From 1 down to 1e-8, with each power of ten as likely as any other.
static float random_small(test_random *random) {
    return powf(10, random_between(random, -8, 0));
}

TEST(a_quarter_turn_about_z_takes_x_to_y) {
    goral_quat q = goral_quat_from_axis_angle(vec3(0, 0, 5), GORAL_PI / 2);
    assert_vec3_near(goral_quat_rotate(q, vec3(1, 0, 0)), vec3(0, 1, 0), 2e-7);
}

TEST(turning_agrees_with_rodrigues_formula) {
    test_random random = {1};
    for (int trial = 0; trial < TRIALS; trial++) {
        goral_vec3 axis = random_vec3(&random, 5), v = random_vec3(&random, 1);
        float angle = random_between(&random, -10, 10);
        goral_quat q = goral_quat_from_axis_angle(axis, angle);
        assert_rotation_near(q, exact_turn(axis, angle), 5e-7);
        assert_rotation_near(goral_quat_conjugate(q), exact_turn(axis, -angle), 5e-7);
        assert_vec3_near(goral_quat_rotate(q, v), exact_apply(exact_turn(axis, angle), v, 0), 1e-6);
    }
}

TEST(what_names_no_rotation_gives_the_identity) {
    goral_vec3 zero = {0}, some = {1, 2, 3};
    assert_rotation_near(goral_quat_normalize((goral_quat){0}), NO_TURN, 0);
    assert_rotation_near(goral_quat_from_axis_angle(zero, 1), NO_TURN, 0);
    assert_rotation_near(goral_quat_between(zero, some), NO_TURN, 0);
    assert_rotation_near(goral_quat_between(some, zero), NO_TURN, 0);
    assert_rotation_near(goral_quat_look(zero, zero), NO_TURN, 0);
}

TEST(blends_take_the_shorter_arc_and_slerp_a_steady_rate) {
    test_random random = {2};
    for (int trial = 0; trial < TRIALS; trial++) {
        goral_quat a = random_quat(&random);
        goral_vec3 axis = random_direction(&random);
        float angle = trial % 2 ? random_between(&random, 0, 3.14f) : random_small(&random);
        float t = random_between(&random, 0, 1);
        goral_quat b = goral_quat_mul(a, goral_quat_from_axis_angle(axis, angle));
        if (random_below(&random, 2))
            b = negated(b);
        double along_chord = 2 * atan2(t * sin(angle / 2.0), 1 - t + t * cos(angle / 2.0));
        assert_rotation_near(goral_quat_slerp(a, b, t),
                             exact_product(exact_rotation(a), exact_turn(axis, (double)angle * t)),
                             1e-6);
        assert_rotation_near(goral_quat_nlerp(a, b, t),
                             exact_product(exact_rotation(a), exact_turn(axis, along_chord)), 1e-6);
        assert_rotation_near(goral_quat_slerp(a, negated(a), t), exact_rotation(a), 2e-7);
    }
}

TEST(euler_angles_turn_about_fixed_x_then_y_then_z) {
    test_random random = {3};
    for (int trial = 0; trial < TRIALS; trial++) {
        goral_vec3 angles = goral_vec3_mul(random_vec3(&random, 1), vec3(3.1f, 1.4f, 3.1f));
        goral_quat q = goral_quat_from_euler(angles);
        assert_rotation_near(q, exact_euler(angles), 5e-7);
        assert_vec3_near(goral_quat_to_euler(q), angles, 2e-6);
        assert_vec3_near(goral_quat_to_euler(negated(q)), angles, 2e-6);
    }
}

TEST(euler_angles_keep_the_rotation_at_and_near_gimbal_lock) {
    test_random random = {4};
    for (int trial = 0; trial < TRIALS; trial++) {
        goral_vec3 angles = random_vec3(&random, 3);
        float gap = trial % 4 ? random_small(&random) : 0;
        angles.y = copysignf(GORAL_PI / 2 - gap, angles.y);
        goral_quat q = goral_quat_from_euler(angles);
        goral_vec3 found = goral_quat_to_euler(q);
        assert_rotation_near(q, exact_euler(found), 2e-6);
        assert_true(gap > 0 || found.z == 0);
    }
}

TEST(a_turn_about_z_alone_reads_back_with_no_x_or_y) {
    for (int tenths = -31; tenths <= 31; tenths++) {
        float angle = (float)tenths / 10;
        goral_vec3 found = goral_quat_to_euler(goral_quat_from_euler(vec3(0, 0, angle)));
        assert_true(found.x == 0 && found.y == 0);
        assert_near(found.z, angle, 3e-7);
    }
}

TEST(the_turn_between_directions_is_about_their_common_normal) {
    test_random random = {5};
    for (int trial = 0; trial < TRIALS; trial++) {
        goral_vec3 from = random_vec3(&random, 9), other = random_direction(&random);
        goral_vec3 axis = goral_vec3_cross(from, other);
        exact_mat4 turn = exact_turn(axis, random_between(&random, 0, 3));
        assert_rotation_near(goral_quat_between(from, exact_apply(turn, from, 0)), turn, 2e-5);
    }
}

TEST(the_turn_between_near_or_opposite_directions_still_arrives) {
    test_random random = {6};
    for (int trial = 0; trial < TRIALS; trial++) {
        goral_vec3 from = trial < 8 ? vec3(0, 1, 0) : random_direction(&random);
        goral_vec3 nudge = random_vec3(&random, trial % 4 < 2 ? 0 : random_small(&random));
        goral_vec3 to = goral_vec3_add(goral_vec3_scale(from, trial % 2 ? 3 : -3), nudge);
        assert_vec3_near(exact_apply(exact_rotation(goral_quat_between(from, to)), from, 0),
                         goral_vec3_normalize(to), 1e-6);
    }
}

TEST(looking_recovers_a_rotation_from_its_forward_and_a_rough_up) {
    test_random random = {7};
    for (int trial = 0; trial < TRIALS; trial++) {
        exact_mat4 want = exact_rotation(random_quat(&random));
        goral_vec3 up = exact_apply(want, vec3(0, 2, random_between(&random, -2, 2)), 0);
        assert_rotation_near(goral_quat_look(exact_apply(want, vec3(0, 0, -7), 0), up), want, 1e-6);
    }
}

TEST(looking_along_the_up_direction_still_looks_that_way) {
    test_random random = {8};
    for (int trial = 0; trial < TRIALS; trial++) {
        goral_vec3 direction = random_direction(&random);
        goral_vec3 up = goral_vec3_add(direction, random_vec3(&random, random_small(&random)));
        assert_vec3_near(goral_quat_rotate(goral_quat_look(direction, up), vec3(0, 0, -1)),
                         direction, 1e-6);
    }
    assert_rotation_near(goral_quat_look(vec3(0, -1, 0), vec3(0, 1, 0)),
                         exact_turn(vec3(1, 0, 0), -PI / 2), 2e-7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quarter_turn_about_z_takes_x_to_y),
        cmocka_unit_test(turning_agrees_with_rodrigues_formula),
        cmocka_unit_test(what_names_no_rotation_gives_the_identity),
        cmocka_unit_test(blends_take_the_shorter_arc_and_slerp_a_steady_rate),
        cmocka_unit_test(euler_angles_turn_about_fixed_x_then_y_then_z),
        cmocka_unit_test(euler_angles_keep_the_rotation_at_and_near_gimbal_lock),
        cmocka_unit_test(a_turn_about_z_alone_reads_back_with_no_x_or_y),
        cmocka_unit_test(the_turn_between_directions_is_about_their_common_normal),
        cmocka_unit_test(the_turn_between_near_or_opposite_directions_still_arrives),
        cmocka_unit_test(looking_recovers_a_rotation_from_its_forward_and_a_rough_up),
        cmocka_unit_test(looking_along_the_up_direction_still_looks_that_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
