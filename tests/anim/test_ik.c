// Limbs, chains and aims, on seeded tentacles with odd axes, scales and mirrors.
#include "dancer.h"
#include "math/algebra.h"

#include <goral/ik.h>

enum {
    MOST = 14,
    RIGS = 150,
};

// Each joint hangs from the one before. The first only carries the rest.
typedef struct tentacle {
    goral_skeleton *skeleton;
    goral_pose *pose, *before;
    int32_t last;
} tentacle;

static tentacle tentacle_of(const goral_joint *joints, int32_t count) {
    goral_skeleton *skeleton =
        goral_skeleton_create(&(goral_skeleton_desc){joints, .joint_count = count}, NULL);
    return (tentacle){skeleton, new_pose(skeleton), new_pose(skeleton), count - 1};
}

static tentacle random_tentacle(test_random *random, int32_t count) {
    static const float units[] = {1, 0.01f, 100, -1};
    goral_joint joints[MOST];
    for (int32_t i = 0; i < count; i++) {
        float size = i ? random_between(random, 0.8f, 1.25f) : units[random_below(random, 4)];
        goral_vec3 way = v_unit(v_add(random_vector(random, 0.6f), v_axis(1, 1)));
        joints[i] = (goral_joint){"",
                                  {.set = i > 0, .value = i - 1},
                                  v_scale(way, random_between(random, 0.7f, 1.3f)),
                                  .scale = GORAL_SET(v_all(size))};
        joints[i].rotation = i ? q_of_turn(random_vector(random, 0.6f)) : random_rotation(random);
    }
    return tentacle_of(joints, count);
}

// Up Y, with bones of 1.
static tentacle straight_tentacle(int32_t count) {
    goral_joint joints[MOST];
    for (int32_t i = 0; i < count; i++)
        joints[i] = (goral_joint){"", {.set = i > 0, .value = i - 1}, .position.y = i > 1};
    return tentacle_of(joints, count);
}

static void free_tentacle(tentacle t) {
    goral_pose_destroy(t.pose);
    goral_pose_destroy(t.before);
    goral_skeleton_release(t.skeleton);
}

static goral_vec3 at(const goral_pose *pose, int32_t joint) {
    return goral_mat4_transform_point(goral_pose_joint_matrix(pose, joint), v_all(0));
}

static float length_of(const goral_pose *pose, int32_t first, int32_t last) {
    float sum = 0;
    for (int32_t i = first; i < last; i++)
        sum += goral_vec3_distance(at(pose, i), at(pose, i + 1));
    return sum;
}

static void assert_only_turned(const tentacle *t) {
    for (int32_t i = 0; i <= t->last; i++) {
        goral_transform a = goral_pose_joint(t->pose, i), b = goral_pose_joint(t->before, i);
        assert_vec3(a.position, b.position.x, b.position.y, b.position.z, 0);
        assert_vec3(a.scale, b.scale.x, b.scale.y, b.scale.z, 0);
        assert_near(goral_quat_dot(a.rotation, a.rotation), 1, 1e-4);
    }
}

// A place that the tip is known to be able to reach.
static goral_vec3 reachable(test_random *random, const tentacle *t, float turn) {
    for (int32_t i = 1; i < t->last; i++) {
        goral_transform local = goral_pose_joint(t->pose, i);
        local.rotation = q_mul(local.rotation, q_of_turn(random_vector(random, turn)));
        goral_pose_set_joint(t->pose, i, local);
    }
    goral_vec3 place = at(t->pose, t->last);
    goral_pose_reset(t->pose);
    return place;
}

// ---- Limbs

TEST(a_limb_reaches_what_it_can_with_the_rotation_asked) {
    test_random random = {1};
    for (int i = 0; i < RIGS; i++) {
        tentacle t = random_tentacle(&random, 4);
        goral_ik_limb limb = {1, 2, 3, .softness = GORAL_SET(0)};
        limb.target.position = reachable(&random, &t, 1.5f);
        limb.target.rotation = random_rotation(&random);
        goral_ik_result result;
        assert_true(goral_pose_solve_limb(t.pose, &limb, &result, NULL));
        float length = length_of(t.pose, 1, 3);
        assert_near(goral_vec3_distance(at(t.pose, 3), limb.target.position), 0, 1e-3f * length);
        assert_true(result.reached);
        goral_quat got = goral_mat4_to_transform(goral_pose_joint_matrix(t.pose, 3)).rotation;
        assert_near(angle_between(got, limb.target.rotation), 0, 2e-3);
        assert_only_turned(&t);
        free_tentacle(t);
    }
}

TEST(a_limb_may_have_twist_joints_along_its_bones) {
    test_random random = {2};
    for (int i = 0; i < RIGS; i++) {
        tentacle t = random_tentacle(&random, 6);
        float upper = goral_vec3_distance(at(t.pose, 1), at(t.pose, 3));
        float lower = goral_vec3_distance(at(t.pose, 3), at(t.pose, 5));
        goral_ik_limb limb = {1, 3, .tip = 5};
        limb.target.position =
            v_step(at(t.pose, 1), v_unit(random_vector(&random, 1)), fmaxf(upper, lower));
        goral_ik_result result;
        assert_true(goral_pose_solve_limb(t.pose, &limb, &result, NULL) && result.reached);
        assert_near(angle_between(goral_pose_joint(t.pose, 2).rotation,
                                  goral_pose_joint(t.before, 2).rotation),
                    0, 1e-3);
        free_tentacle(t);
    }
}

TEST(the_middle_joint_follows_a_pole_all_the_way_round) {
    tentacle t = straight_tentacle(4);
    for (int degrees = 0; degrees < 360; degrees += 5) {
        goral_vec3 out = q_rotate(q_about(1, (float)degrees * GORAL_PI / 180), v_axis(2, 1));
        goral_pose_reset(t.pose);
        goral_ik_limb limb = {1, 2, 3, {.position.y = 1.2f}, .pole = GORAL_SET(v_scale(out, 3))};
        assert_true(goral_pose_solve_limb(t.pose, &limb, NULL, NULL));
        assert_vec3(at(t.pose, 2), 0.8f * out.x, 0.6, 0.8f * out.z, 1e-3);
        assert_vec3(at(t.pose, 3), 0, 1.2, 0, 1e-3);
    }
    free_tentacle(t);
}

TEST(a_limb_with_a_bend_never_bends_the_other_way) {
    test_random random = {3};
    tentacle t = straight_tentacle(4);
    for (int i = 0; i < RIGS; i++) {
        goral_pose_reset(t.pose);
        goral_transform knee = goral_pose_joint(t.pose, 2);
        knee.rotation = q_about(0, random_between(&random, -1, 1));
        goral_pose_set_joint(t.pose, 2, knee);
        goral_ik_limb limb = {1, 2, 3, {.position = random_vector(&random, 1)}, .bend.z = 1};
        assert_true(goral_pose_solve_limb(t.pose, &limb, NULL, NULL));
        // To jut towards +Z, the lower bone turns towards -Z.
        goral_vec3 turn = q_turn(goral_pose_joint(t.pose, 2).rotation);
        assert_vec3(v_unit(turn), -1, 0, 0, 1e-2);
    }
    free_tentacle(t);
}

TEST(a_limb_eases_into_being_straight_and_says_how_far_short_it_is) {
    tentacle t = straight_tentacle(4);
    float former = 0;
    for (int i = 0; i <= 300; i++) {
        float distance = 1.7f + 0.002f * (float)i;
        goral_pose_reset(t.pose);
        goral_ik_limb limb = {1, 2, 3, {.position.y = distance}, .softness = GORAL_SET(0.05f)};
        goral_ik_result result;
        assert_true(goral_pose_solve_limb(t.pose, &limb, &result, NULL));
        float jut = v_length(v_level(at(t.pose, 2)));
        // With no softening, the last such step would move it by 0.045.
        assert_true(!i || (jut <= former + 1e-4f && jut > former - 0.004f));
        assert_near(result.miss, distance - at(t.pose, 3).y, 1e-5);
        assert_true(result.reached ? distance < 2 : distance > 1.9f);
        former = jut;
    }
    free_tentacle(t);
}

TEST(a_weight_takes_the_tip_that_share_of_the_way) {
    tentacle t = straight_tentacle(4);
    goral_ik_target target = {{1, 1, 0}, .weight = GORAL_SET(0)};
    assert_true(
        goral_pose_solve_limb(t.pose, &(goral_ik_limb){1, 2, 3, .target = target}, NULL, NULL));
    assert_true(
        goral_pose_solve_chain(t.pose, &(goral_ik_chain){1, 3, .target = target}, NULL, NULL));
    assert_near(pose_gap(t.pose, t.before), 0, 0);
    target.weight.value = 0.5f;
    assert_true(
        goral_pose_solve_limb(t.pose, &(goral_ik_limb){1, 2, 3, .target = target}, NULL, NULL));
    assert_vec3(at(t.pose, 3), 0.5, 1.5, 0, 1e-4);
    assert_true(
        goral_pose_solve_chain(t.before, &(goral_ik_chain){1, 3, .target = target}, NULL, NULL));
    assert_vec3(at(t.before, 3), 0.5, 1.5, 0, 1e-3);
    free_tentacle(t);
}

// ---- Chains

TEST(a_chain_of_any_length_reaches_what_it_can) {
    test_random random = {4};
    for (int i = 0; i < RIGS; i++) {
        tentacle t = random_tentacle(&random, 3 + (int32_t)random_below(&random, MOST - 2));
        goral_ik_chain chain = {
            1, t.last, {.position = reachable(&random, &t, 0.7f)}, .softness = GORAL_SET(0)};
        goral_ik_result result;
        assert_true(goral_pose_solve_chain(t.pose, &chain, &result, NULL));
        float miss = goral_vec3_distance(at(t.pose, t.last), chain.target.position);
        assert_near(miss, 0, 2e-3f * length_of(t.pose, 1, t.last));
        assert_true(result.reached);
        assert_only_turned(&t);
        free_tentacle(t);
    }
}

TEST(a_chain_stretches_towards_what_it_cannot_reach) {
    test_random random = {5};
    for (int i = 0; i < RIGS; i++) {
        tentacle t = random_tentacle(&random, 4 + (int32_t)random_below(&random, 6));
        float length = length_of(t.pose, 1, t.last);
        goral_vec3 way = v_unit(v_sub(reachable(&random, &t, 0.8f), at(t.pose, 1)));
        goral_ik_chain chain = {
            1, t.last, {.position = v_step(at(t.pose, 1), way, 3 * length)}, .limits = NULL};
        goral_ik_result result;
        assert_true(goral_pose_solve_chain(t.pose, &chain, &result, NULL));
        assert_false(result.reached);
        assert_near(result.miss / length, 2, 0.02);
        free_tentacle(t);
    }
}

TEST(a_straight_chain_buckles_to_reach_along_itself) {
    tentacle t = straight_tentacle(8);
    goral_ik_result result;
    assert_true(goral_pose_solve_chain(t.pose, &(goral_ik_chain){1, 7, .target.position.y = 3},
                                       &result, NULL));
    assert_vec3(at(t.pose, 7), 0, 3, 0, 0.01);
    free_tentacle(t);
}

TEST(a_chain_keeps_within_its_limits) {
    test_random random = {6};
    const goral_ik_limit limits[] = {
        {1, .cone = GORAL_SET(0.5f), .lower = GORAL_SET(-0.1f), .upper = GORAL_SET(0.1f)},
        {2, .hinge.x = 1, .lower = GORAL_SET(0), .upper = GORAL_SET(1)},
        {3, .stiffness = 1},
    };
    for (int i = 0; i < RIGS; i++) {
        tentacle t = straight_tentacle(7);
        goral_ik_chain chain = {
            1, 6, {.position = random_vector(&random, 4)}, limits, .limit_count = 3};
        assert_true(goral_pose_solve_chain(t.pose, &chain, NULL, NULL));
        assert_true(at(t.pose, 2).y > cosf(0.501f));
        goral_vec3 hinge = q_turn(goral_pose_joint(t.pose, 2).rotation);
        assert_vec3(hinge, gr_clamp(hinge.x, 0, 1), 0, 0, 1e-3);
        assert_vec3(q_turn(goral_pose_joint(t.pose, 3).rotation), 0, 0, 0, 1e-3);
        free_tentacle(t);
    }
}

// Half of the joints are hinges, and the target is where a pose within their limits has the tip.
TEST(a_limited_chain_still_reaches_what_it_can) {
    test_random random = {7};
    int reached = 0;
    for (int i = 0; i < RIGS; i++) {
        tentacle t = straight_tentacle(8);
        goral_ik_limit limits[6];
        for (int32_t k = 0; k < 6; k++) {
            limits[k] = k % 2 ? (goral_ik_limit){k + 1, .hinge.x = 1, .lower = GORAL_SET(0),
                                                 .upper = GORAL_SET(1.2f)}
                              : (goral_ik_limit){k + 1, .cone = GORAL_SET(0.6f)};
            goral_transform local = goral_pose_joint(t.pose, k + 1);
            local.rotation = k % 2 ? q_about(0, random_between(&random, 0, 1.1f))
                                   : q_of_turn(random_vector(&random, 0.35f));
            goral_pose_set_joint(t.pose, k + 1, local);
        }
        goral_ik_chain chain = {1, 7, {.position = at(t.pose, 7)}, limits, 6, GORAL_SET(0)};
        goral_ik_result result;
        assert_true(goral_pose_solve_chain(t.before, &chain, &result, NULL));
        assert_near(result.miss, 0, 0.1);
        reached += result.reached;
        free_tentacle(t);
    }
    assert_true(reached > RIGS * 9 / 10);
}

// The target goes out of reach and comes back, a 500th of the length at a time.
TEST(a_small_change_in_a_target_makes_a_small_change_in_a_chain) {
    test_random random = {8};
    for (int i = 0; i < 8; i++) {
        tentacle t = random_tentacle(&random, 4 + i);
        float length = length_of(t.pose, 1, t.last);
        goral_vec3 root = at(t.pose, 1), way = v_unit(v_sub(reachable(&random, &t, 0.4f), root));
        for (int step = 0; step < 300; step++) {
            goral_pose_copy(t.before, t.pose);
            goral_pose_reset(t.pose);
            goral_ik_chain chain = {1, t.last,
                                    .target.position =
                                        v_step(root, way, length * (0.6f + (float)step / 500))};
            assert_true(goral_pose_solve_chain(t.pose, &chain, NULL, NULL));
            for (int32_t k = 1; step && k <= t.last; k++)
                assert_near(goral_vec3_distance(at(t.pose, k), at(t.before, k)), 0, length / 80);
        }
        free_tentacle(t);
    }
}

// ---- Aims

static goral_vec3 pointing(const goral_pose *pose, int32_t joint, goral_vec3 axis) {
    return v_unit(goral_mat4_transform_vector(goral_pose_joint_matrix(pose, joint), axis));
}

TEST(an_aim_points_the_axis_at_the_target) {
    test_random random = {9};
    for (int i = 0; i < RIGS; i++) {
        tentacle t = random_tentacle(&random, 2 + (int32_t)random_below(&random, 4));
        goral_vec3 axis = random_vector(&random, 1), was = pointing(t.pose, t.last, axis);
        goral_vec3 way = v_unit(v_add(was, random_vector(&random, 0.4f)));
        float far = 20 * fabsf(goral_pose_joint(t.pose, 0).scale.x);
        goral_ik_aim aim = {1, t.last, axis, v_perpendicular(was),
                            .target = v_step(at(t.pose, t.last), way, far)};
        goral_ik_result result;
        assert_true(goral_pose_aim(t.pose, &aim, &result, NULL));
        way = v_unit(v_sub(aim.target, at(t.pose, t.last)));
        assert_vec3(pointing(t.pose, t.last, axis), way.x, way.y, way.z, 2e-3);
        assert_true(result.reached);
        assert_only_turned(&t);
        free_tentacle(t);
    }
}

TEST(an_aim_is_spread_evenly_and_does_not_roll) {
    tentacle t = straight_tentacle(4);
    assert_true(goral_pose_aim(t.pose, &(goral_ik_aim){1, 3, .target = {100, 2, 0}}, NULL, NULL));
    for (int32_t i = 1; i <= 3; i++)
        assert_vec3(q_turn(goral_pose_joint(t.pose, i).rotation), 0, GORAL_PI / 6, 0, 1e-3);
    assert_true(
        goral_pose_aim(t.before, &(goral_ik_aim){1, 3, .target = {50, 60, 40}}, NULL, NULL));
    for (int32_t i = 1; i <= 3; i++)
        assert_near(pointing(t.before, i, v_axis(0, 1)).y, 0, 1e-4);
    free_tentacle(t);
}

TEST(an_aim_stops_at_its_limit_and_passes_smoothly_behind) {
    tentacle t = straight_tentacle(2);
    float former = 0;
    for (int degrees = 0; degrees <= 360; degrees++) {
        goral_pose_reset(t.pose);
        goral_ik_aim aim = {
            1, 1, .limit = GORAL_SET(1),
            .target = q_rotate(q_about(1, (float)degrees * GORAL_PI / 180), v_axis(2, 5))};
        goral_ik_result result;
        assert_true(goral_pose_aim(t.pose, &aim, &result, NULL));
        float yaw = q_turn(goral_pose_joint(t.pose, 1).rotation).y;
        assert_true(fabsf(yaw) < 1.001f && fabsf(yaw - former) < 0.04f);
        assert_int_equal(result.reached, degrees < 58 || degrees > 302);
        former = yaw;
    }
    free_tentacle(t);
}

// ---- Wrong calls

TEST(a_wrong_joint_or_number_is_refused_and_changes_nothing) {
    tentacle t = straight_tentacle(4);
    goral_error error;
    assert_false(goral_pose_solve_limb(t.pose, &(goral_ik_limb){1, 3, .tip = 2}, NULL, &error));
    assert_contains(error.message, "is not beneath");
    assert_false(goral_pose_solve_limb(t.pose, &(goral_ik_limb){1, 2, 3, .target.position.x = NAN},
                                       NULL, &error));
    assert_contains(error.message, "position");
    assert_false(goral_pose_solve_chain(t.pose, &(goral_ik_chain){1, .tip = 4}, NULL, &error));
    assert_contains(error.message, "there is no joint 4");
    goral_ik_limit limit = {2, .lower = GORAL_SET(1), .upper = GORAL_SET(0)};
    assert_false(
        goral_pose_solve_chain(t.pose, &(goral_ik_chain){1, 3, .limits = &limit, 1}, NULL, &error));
    assert_contains(error.message, "limits[0]");
    assert_false(
        goral_pose_aim(t.pose, &(goral_ik_aim){1, 3, .weight = GORAL_SET(2)}, NULL, &error));
    assert_contains(error.message, "weight");
    assert_false(goral_pose_aim(NULL, &(goral_ik_aim){1, .tip = 3}, NULL, &error));
    assert_near(pose_gap(t.pose, t.before), 0, 0);
    free_tentacle(t);
}

TEST(bones_of_no_length_and_targets_at_the_root_leave_the_pose_finite) {
    test_random random = {10};
    for (int i = 0; i < RIGS; i++) {
        tentacle t = straight_tentacle(4);
        int32_t joint = (int32_t)random_below(&random, 4);
        goral_transform local = goral_pose_joint(t.pose, joint);
        *(i % 2 ? &local.position : &local.scale) = v_all(0);
        goral_pose_set_joint(t.pose, joint, local);
        goral_pose_set_joint(t.before, joint, local);
        goral_ik_target target = {.position = random_vector(&random, i % 3 ? 0 : 1e6f)};
        assert_true(
            goral_pose_solve_limb(t.pose, &(goral_ik_limb){1, 2, 3, .target = target}, NULL, NULL));
        assert_true(
            goral_pose_solve_chain(t.pose, &(goral_ik_chain){1, 3, .target = target}, NULL, NULL));
        assert_true(
            goral_pose_aim(t.pose, &(goral_ik_aim){1, 3, .target = target.position}, NULL, NULL));
        assert_only_turned(&t);
        free_tentacle(t);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_limb_reaches_what_it_can_with_the_rotation_asked),
        cmocka_unit_test(a_limb_may_have_twist_joints_along_its_bones),
        cmocka_unit_test(the_middle_joint_follows_a_pole_all_the_way_round),
        cmocka_unit_test(a_limb_with_a_bend_never_bends_the_other_way),
        cmocka_unit_test(a_limb_eases_into_being_straight_and_says_how_far_short_it_is),
        cmocka_unit_test(a_weight_takes_the_tip_that_share_of_the_way),
        cmocka_unit_test(a_chain_of_any_length_reaches_what_it_can),
        cmocka_unit_test(a_chain_stretches_towards_what_it_cannot_reach),
        cmocka_unit_test(a_straight_chain_buckles_to_reach_along_itself),
        cmocka_unit_test(a_chain_keeps_within_its_limits),
        cmocka_unit_test(a_limited_chain_still_reaches_what_it_can),
        cmocka_unit_test(a_small_change_in_a_target_makes_a_small_change_in_a_chain),
        cmocka_unit_test(an_aim_points_the_axis_at_the_target),
        cmocka_unit_test(an_aim_is_spread_evenly_and_does_not_roll),
        cmocka_unit_test(an_aim_stops_at_its_limit_and_passes_smoothly_behind),
        cmocka_unit_test(a_wrong_joint_or_number_is_refused_and_changes_nothing),
        cmocka_unit_test(bones_of_no_length_and_targets_at_the_root_leave_the_pose_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
