#include "math/reference.h"

#define IDENTITY exact_from(goral_mat4_identity())

TEST(a_transform_scales_then_rotates_then_moves) {
    goral_transform transform = {
        {10, 20, 30}, goral_quat_from_euler(vec3(0, 0, GORAL_PI / 2)), {2, 3, 4}};
    goral_mat4 m = goral_mat4_from_transform(transform);
    assert_vec3_near(goral_mat4_transform_point(m, vec3(1, 1, 1)), vec3(7, 22, 34), 4e-6);
    assert_vec3_near(goral_mat4_transform_vector(m, vec3(1, 1, 1)), vec3(-3, 2, 4), 1e-6);
    assert_mat4_near(goral_mat4_from_transform(goral_transform_identity()), IDENTITY, 0);
    assert_mat4_near(goral_mat4_from_transform((goral_transform){.scale = {1, 1, 1}}), IDENTITY, 0);
}

TEST(a_matrix_gives_back_its_transform_with_any_mirror_in_x) {
    test_random random = {1};
    for (int trial = 0; trial < TRIALS; trial++) {
        goral_transform want = random_transform(&random);
        float size = powf(10, random_between(&random, -15, 15));
        want.scale = goral_vec3_mul(want.scale, vec3(trial % 2 ? size : -size, size, size));
        goral_transform got = goral_mat4_to_transform(goral_mat4_from_transform(want));
        assert_vec3_near(got.position, want.position, 0);
        assert_vec3_near(got.scale, want.scale, 4e-6 * size);
        assert_rotation_near(got.rotation, exact_rotation(want.rotation), 1e-6);
    }
}

TEST(any_mix_of_mirrored_and_flattened_axes_comes_back_as_the_same_matrix) {
    test_random random = {2};
    for (int trial = 0; trial < TRIALS; trial++) {
        goral_transform want = random_transform(&random);
        const float signs[] = {-1, 0, 1};
        want.scale = goral_vec3_mul(
            want.scale, vec3(signs[trial % 3], signs[trial / 3 % 3], signs[trial / 9 % 3]));
        if (trial < 27)
            want.rotation = goral_quat_identity();
        goral_transform got = goral_mat4_to_transform(goral_mat4_from_transform(want));
        assert_near(goral_quat_dot(got.rotation, got.rotation), 1, 1e-6);
        assert_mat4_near(goral_mat4_from_transform(got), exact_transform(want), 6e-6);
    }
}

TEST(flattening_an_unturned_matrix_does_not_turn_it) {
    for (int kept = 0; kept < 8; kept++) {
        goral_transform flat = {.scale = {(float)(kept & 1), (float)(kept & 2), (float)(kept & 4)}};
        assert_rotation_near(goral_mat4_to_transform(goral_mat4_from_transform(flat)).rotation,
                             IDENTITY, 0);
    }
}

TEST(a_sheared_matrix_keeps_its_longest_axis) {
    goral_mat4 m = {{1, 1, 0, 0, 0, 5, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
    goral_transform got = goral_mat4_to_transform(m);
    assert_rotation_near(got.rotation, IDENTITY, 1e-7);
    assert_vec3_near(got.scale, vec3(sqrtf(2), 5, 1), 1e-7);
}

TEST(an_inverse_undoes_its_matrix_to_within_rounding) {
    test_random random = {3};
    for (int trial = 0; trial < TRIALS; trial++) {
        goral_mat4 m = random_mat4(&random), inverse;
        assert_true(goral_mat4_invert(m, &inverse));
        double size = 0;
        for (int i = 0; i < 16; i++)
            size += fabsf(inverse.m[i]);
        assert_mat4_near(goral_mat4_identity(), exact_product(exact_from(m), exact_from(inverse)),
                         FLT_EPSILON / 2 * size);
    }
}

TEST(a_tiny_huge_or_distant_matrix_still_inverts) {
    test_random random = {4};
    const float sizes[] = {1e-30f, 1e-6f, 1, 1e6f, 1e30f};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        goral_transform transform = {
            {1e6f, -1e6f, 1e6f}, random_quat(&random), {sizes[i], sizes[i], 1}};
        goral_mat4 m = goral_mat4_from_transform(transform), inverse;
        assert_true(goral_mat4_invert(m, &inverse));
        goral_vec3 v = {1, 2, 0};
        goral_vec3 back = goral_mat4_transform_vector(inverse, goral_mat4_transform_vector(m, v));
        assert_vec3_near(vec3(back.x, back.y, 0), v, 2e-6);
    }
}

static void assert_refused(goral_mat4 m) {
    goral_mat4 inverse = goral_mat4_identity();
    assert_false(goral_mat4_invert(m, &inverse));
    assert_mat4_near(inverse, IDENTITY, 0);
}

TEST(a_matrix_with_no_finite_inverse_is_refused) {
    assert_refused((goral_mat4){0});
    const float corners[] = {0, 1e-40f, INFINITY, NAN};
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        assert_refused((goral_mat4){{[0] = corners[i], [5] = 1, [10] = 1, [15] = 1}});
}

TEST(the_child_of_a_flattened_parent_is_refused_though_rounding_hides_the_zero) {
    test_random random = {5};
    for (int trial = 0; trial < TRIALS; trial++) {
        goral_transform parent = random_transform(&random), child = random_transform(&random);
        parent.scale.y = 0;
        assert_refused(
            goral_mat4_mul(goral_mat4_from_transform(parent), goral_mat4_from_transform(child)));
    }
}

TEST(projections_take_their_corners_to_those_of_clip_space) {
    goral_mat4 flat = goral_mat4_orthographic(-1, 3, 2, 10, -4, 12);
    assert_vec3_near(goral_mat4_project_point(flat, vec3(-1, 2, 4)), vec3(-1, -1, -1), 0);
    assert_vec3_near(goral_mat4_project_point(flat, vec3(3, 10, -12)), vec3(1, 1, 1), 0);

    goral_mat4 deep = goral_mat4_perspective(2 * atanf(0.5f), 3, 2, 100);
    assert_vec3_near(goral_mat4_project_point(deep, vec3(-3, -1, -2)), vec3(-1, -1, -1), 3e-7);
    assert_vec3_near(goral_mat4_project_point(deep, vec3(150, 50, -100)), vec3(1, 1, 1), 3e-7);
}

TEST(a_perspective_may_have_no_far_plane) {
    goral_mat4 m = goral_mat4_perspective(1, 1, 0.5f, INFINITY);
    assert_near(goral_mat4_project_point(m, vec3(0, 0, -0.5f)).z, -1, 1e-7);
    assert_near(goral_mat4_project_point(m, vec3(0, 0, -1000)).z, 0.999, 1e-7);
}

TEST(a_view_matrix_undoes_the_cameras_transform) {
    test_random random = {6};
    for (int trial = 0; trial < TRIALS; trial++) {
        goral_transform camera = random_transform(&random);
        camera.scale = vec3(1, 1, 1);
        exact_mat4 world = exact_transform(camera);
        goral_mat4 view = goral_mat4_look_at(camera.position, exact_apply(world, vec3(0, 0, -9), 1),
                                             exact_apply(world, vec3(0, 1, 1), 0));
        assert_mat4_near(goral_mat4_identity(), exact_product(exact_from(view), world), 1e-5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_transform_scales_then_rotates_then_moves),
        cmocka_unit_test(a_matrix_gives_back_its_transform_with_any_mirror_in_x),
        cmocka_unit_test(any_mix_of_mirrored_and_flattened_axes_comes_back_as_the_same_matrix),
        cmocka_unit_test(flattening_an_unturned_matrix_does_not_turn_it),
        cmocka_unit_test(a_sheared_matrix_keeps_its_longest_axis),
        cmocka_unit_test(an_inverse_undoes_its_matrix_to_within_rounding),
        cmocka_unit_test(a_tiny_huge_or_distant_matrix_still_inverts),
        cmocka_unit_test(a_matrix_with_no_finite_inverse_is_refused),
        cmocka_unit_test(the_child_of_a_flattened_parent_is_refused_though_rounding_hides_the_zero),
        cmocka_unit_test(projections_take_their_corners_to_those_of_clip_space),
        cmocka_unit_test(a_perspective_may_have_no_far_plane),
        cmocka_unit_test(a_view_matrix_undoes_the_cameras_transform),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
