// The operations on poses, against the same done a joint at a time.
#include "dancer.h"

typedef struct trio {
    goral_skeleton *skeleton;
    goral_pose *a, *b, *got, *want;
    goral_joint_mask *mask;
} trio;

static trio new_trio(test_random *random) {
    trio t = {.skeleton = new_dancer(random, (goral_allocator){0})};
    t.a = new_random_pose(random, t.skeleton);
    t.b = new_random_pose(random, t.skeleton);
    t.got = new_pose(t.skeleton);
    t.want = new_pose(t.skeleton);
    t.mask = goral_joint_mask_create(t.skeleton, NULL, NULL);
    for (int i = 0; i < 6; i++)
        goral_joint_mask_set(t.mask, (int32_t)random_below(random, DANCER_JOINTS),
                             i % 2 ? 1 : random_between(random, 0, 1));
    return t;
}

static void free_trio(trio t) {
    goral_pose *poses[] = {t.a, t.b, t.got, t.want};
    for (size_t i = 0; i < COUNT_OF(poses); i++)
        goral_pose_destroy(poses[i]);
    goral_joint_mask_destroy(t.mask);
    goral_skeleton_release(t.skeleton);
}

TEST(a_blend_turns_steadily_the_short_way_as_far_as_the_mask_lets_it) {
    for (uint64_t seed = 1; seed <= 40; seed++) {
        test_random random = {seed};
        trio t = new_trio(&random);
        float weight = random_between(&random, 0, 1);
        for (int32_t joint = 0; joint < DANCER_JOINTS; joint++) {
            float share = seed % 2 ? weight * goral_joint_mask_get(t.mask, joint) : weight;
            goral_transform a = goral_pose_joint(t.a, joint), b = goral_pose_joint(t.b, joint);
            goral_pose_set_joint(t.want, joint,
                                 (goral_transform){goral_vec3_lerp(a.position, b.position, share),
                                                   goral_quat_slerp(a.rotation, b.rotation, share),
                                                   goral_vec3_lerp(a.scale, b.scale, share)});
            for (int32_t k = 0; k < DANCER_MORPHS; k++)
                goral_pose_set_weight(t.want, joint, k,
                                      goral_pose_weight(t.a, joint, k) * (1 - share) +
                                          goral_pose_weight(t.b, joint, k) * share);
        }
        goral_pose *out = seed % 3 == 0 ? t.got : seed % 3 == 1 ? t.a : t.b;
        assert_true(goral_pose_blend(out, t.a, t.b, weight, seed % 2 ? t.mask : NULL));
        assert_near(pose_gap(out, t.want), 0, 5e-5);
        free_trio(t);
    }
}

TEST(adding_a_difference_to_its_reference_gives_the_addition_and_taking_it_away_undoes_that) {
    for (uint64_t seed = 1; seed <= 20; seed++) {
        trio t = new_trio(&(test_random){seed});
        goral_pose_copy(t.got, t.a);
        assert_true(goral_pose_add(t.got, t.b, t.a, 1, NULL));
        assert_near(pose_gap(t.got, t.b), 0, 1e-5);

        goral_pose_copy(t.got, t.a);
        assert_true(goral_pose_add(t.got, t.b, t.a, 0.3f, t.mask));
        goral_pose_blend(t.want, t.a, t.b, 0.3f, t.mask);
        assert_near(pose_gap(t.got, t.want), 0, 1e-4);

        goral_pose_copy(t.got, t.a);
        goral_pose_add(t.got, t.b, NULL, 0.5f, NULL);
        goral_pose_add(t.got, t.b, NULL, -0.5f, NULL);
        for (int32_t joint = 0; joint < DANCER_JOINTS; joint++)
            assert_near(angle_between(goral_pose_joint(t.got, joint).rotation,
                                      goral_pose_joint(t.a, joint).rotation),
                        0, 1e-4);
        free_trio(t);
    }
}

TEST(a_joints_matrix_scales_then_turns_then_moves_through_every_ancestor) {
    for (uint64_t seed = 1; seed <= 20; seed++) {
        trio t = new_trio(&(test_random){seed});
        goral_mat4 matrices[DANCER_JOINTS];
        assert_false(goral_pose_to_model(t.a, matrices, DANCER_JOINTS - 1));
        assert_true(goral_pose_to_model(t.a, matrices, DANCER_JOINTS));
        for (int32_t joint = 0; joint < DANCER_JOINTS; joint++) {
            const goral_vec3 point = {0.3f, -0.7f, 0.5f};
            goral_vec3 want = point;
            for (goral_optional_int at = GORAL_SET(joint); at.set;
                 at = goral_skeleton_joint(t.skeleton, at.value)->parent) {
                goral_transform own = goral_pose_joint(t.a, at.value);
                want = goral_vec3_add(
                    own.position, goral_quat_rotate(own.rotation, goral_vec3_mul(own.scale, want)));
            }
            assert_vec3(goral_mat4_transform_point(matrices[joint], point), want.x, want.y, want.z,
                        1e-5);
            goral_mat4 alone = goral_pose_joint_matrix(t.a, joint);
            assert_vec3(goral_mat4_transform_point(alone, point), want.x, want.y, want.z, 1e-5);
        }
        free_trio(t);
    }
}

TEST(what_does_not_fit_is_refused_and_changes_nothing) {
    trio t = new_trio(&(test_random){1}), other = new_trio(&(test_random){2});
    goral_transform broken = goral_transform_identity();
    broken.position.y = NAN;
    assert_false(goral_pose_copy(t.got, other.a));
    assert_false(goral_pose_blend(t.got, t.a, other.b, 0.5f, NULL));
    assert_false(goral_pose_blend(t.got, t.a, t.b, 0.5f, other.mask));
    assert_false(goral_pose_blend(t.got, t.a, t.b, NAN, NULL));
    assert_false(goral_pose_add(t.got, t.a, NULL, INFINITY, NULL));
    assert_false(goral_pose_set_joint(t.got, 0, broken));
    assert_false(goral_pose_set_joint(t.got, DANCER_JOINTS, goral_transform_identity()));
    assert_false(goral_pose_set_weight(t.got, 1, 0, 1));
    assert_false(goral_joint_mask_set(t.mask, 0, 2));
    assert_near(pose_gap(t.got, t.want), 0, 1e-7);

    goral_error error;
    assert_int_equal(goral_skeleton_find_joint(t.skeleton, "j7", NULL), 7);
    assert_int_equal(goral_skeleton_find_joint(t.skeleton, "#9", NULL), 9);
    assert_int_equal(goral_skeleton_find_joint(t.skeleton, "tail", &error), -1);
    assert_contains(error.message, "\"j0\", \"j1\"");
    const goral_joint ring[] = {{.parent = GORAL_SET(1)}, {.parent = GORAL_SET(0)}};
    assert_null(goral_skeleton_create(&(goral_skeleton_desc){ring, .joint_count = 2}, &error));
    assert_contains(error.message, "joints[");
    free_trio(t);
    free_trio(other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blend_turns_steadily_the_short_way_as_far_as_the_mask_lets_it),
        cmocka_unit_test(
            adding_a_difference_to_its_reference_gives_the_addition_and_taking_it_away_undoes_that),
        cmocka_unit_test(a_joints_matrix_scales_then_turns_then_moves_through_every_ancestor),
        cmocka_unit_test(what_does_not_fit_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
