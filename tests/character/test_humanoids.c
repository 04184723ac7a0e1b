// Finding the roles of rigs whose answers are known.
#include "rig.h"

// Where a rig has several, which is the spine, the chest or the neck is a matter of taste.
static bool is_found(const rig *r, const goral_humanoid *found) {
    for (goral_role role = 0; goral_role_name(role); role++)
        if ((role == GORAL_ROLE_HIPS || role >= GORAL_ROLE_HEAD) &&
            goral_humanoid_joint(found, role) != rig_joint(r, role))
            return false;
    return true;
}

static void assert_points(const rig *r, goral_vec3 got, goral_vec3 in_body, float least_cosine) {
    if (!(goral_vec3_dot(got, rig_direction(r, in_body)) >= least_cosine))
        fail_msg("seed %d: a direction is wrong", (int)r->plan.seed);
}

TEST(roles_and_directions_are_found_whatever_the_names_axes_units_and_extras) {
    for (uint64_t seed = 1; seed <= 500; seed++) {
        rig *r = rig_create(telling_plan(seed));
        goral_humanoid *found = humanoid_of(r);
        goral_humanoid_info info = goral_humanoid_get_info(found);
        if (!is_found(r, found))
            fail_msg("seed %d: a role is wrong", (int)seed);
        assert_points(r, info.up, (goral_vec3){0, 1, 0}, 0.99f);
        assert_points(r, info.facing, (goral_vec3){0, 0, 1}, 0.99f);
        for (int side = 0; side < 2; side++) {
            assert_points(r, info.knee_directions[side], (goral_vec3){0, 0, 1}, 0.9f);
            assert_points(r, info.elbow_directions[side], (goral_vec3){0, 0, -1}, 0.7f);
        }
        assert_near(info.leg_length / r->plan.unit, r->plan.thigh + r->plan.shin, 1e-3);
        goral_humanoid_release(found);
        rig_destroy(r);
    }
}

// With no flesh and no names, a twist joint can pass for an elbow, and a skirt for legs.
TEST(bare_joints_alone_are_nearly_always_enough) {
    int found_whole = 0;
    for (uint64_t seed = 1; seed <= 200; seed++) {
        rig_plan plan = varied_plan(seed);
        plan.skinned = false;
        plan.names = NO_NAMES;
        plan.toes = true; // the end of a foot without them is no different
        rig *r = rig_create(plan);
        goral_humanoid *found = humanoid_of(r);
        found_whole += is_found(r, found);
        goral_humanoid_release(found);
        rig_destroy(r);
    }
    assert_in_range(found_whole, 180, 200);
}

TEST(a_choice_takes_the_place_of_what_would_be_found_if_it_can_be_so) {
    rig *r = rig_create(plain_plan());
    goral_role_choice choices[] = {{GORAL_ROLE_HEAD, "Neck"}, {GORAL_ROLE_LEFT_TOES, NULL}};
    goral_humanoid_desc desc = {r->model, .choices = choices, .choice_count = 2};
    goral_error error;
    goral_humanoid *found = goral_humanoid_create(&desc, &error);
    assert_int_equal(goral_humanoid_joint(found, GORAL_ROLE_HEAD), rig_joint(r, GORAL_ROLE_NECK));
    assert_int_equal(goral_humanoid_joint(found, GORAL_ROLE_LEFT_TOES), -1);
    assert_int_equal(goral_humanoid_joint(found, GORAL_ROLE_RIGHT_TOES),
                     rig_joint(r, GORAL_ROLE_RIGHT_TOES));
    goral_humanoid_release(found);

    choices[1] = (goral_role_choice){GORAL_ROLE_LEFT_HAND, "paw"};
    assert_null(goral_humanoid_create(&desc, &error));
    assert_contains(error.message, "leftHand: no joint is named \"paw\"");
    choices[1] = (goral_role_choice){GORAL_ROLE_HIPS, ""};
    assert_null(goral_humanoid_create(&desc, &error));
    assert_contains(error.message, "cannot be left empty");
    choices[1] = (goral_role_choice){GORAL_ROLE_HIPS, "Head"};
    assert_null(goral_humanoid_create(&desc, &error));
    assert_contains(error.message, "must be beneath");
    rig_destroy(r);
}

static void assert_refused(const goral_joint *joints, int32_t count) {
    goral_skeleton *skeleton =
        goral_skeleton_create(&(goral_skeleton_desc){joints, .joint_count = count}, NULL);
    goral_error error;
    assert_null(goral_humanoid_create(&(goral_humanoid_desc){.skeleton = skeleton}, &error));
    assert_int_equal(error.code, GORAL_ERROR_UNSUPPORTED);
    assert_contains(error.message, "not a humanoid: ");
    goral_skeleton_release(skeleton);
}

TEST(a_snake_a_heap_and_a_beast_on_four_legs_are_refused) {
    goral_joint joints[24];
    for (int32_t i = 0; i < 24; i++)
        joints[i] = (goral_joint){.parent = {i > 0, i - 1}, .position.z = 0.1f};
    assert_refused(joints, 24);
    for (int32_t i = 0; i < 24; i++)
        joints[i] = (goral_joint){.parent = {i > 0, i / 3}};
    assert_refused(joints, 24);
    for (int32_t i = 0; i < 6; i++)
        joints[i] = (goral_joint){.parent = {i > 0, i - 1},
                                  .position = {0, i ? 0.02f : 0.6f, i ? 0.25f : 0}};
    for (int32_t i = 0; i < 16; i++)
        joints[6 + i] =
            i % 4
                ? (goral_joint){.parent = GORAL_SET(5 + i),
                                .position = {0, i % 4 < 3 ? -0.28f : -0.04f, i % 4 < 3 ? 0 : 0.06f}}
                : (goral_joint){.parent = GORAL_SET(i < 8 ? 0 : 3),
                                .position.x = i % 8 ? -0.12f : 0.12f};
    assert_refused(joints, 22);
}

static bool find(goral_allocator allocator) {
    rig *r = rig_create(varied_plan(3));
    goral_humanoid *found =
        goral_humanoid_create(&(goral_humanoid_desc){r->model, .allocator = allocator}, NULL);
    goral_humanoid_release(found);
    rig_destroy(r);
    return found;
}

TEST(running_out_of_memory_leaks_nothing) {
    refuse_each_allocation(find);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(roles_and_directions_are_found_whatever_the_names_axes_units_and_extras),
        cmocka_unit_test(bare_joints_alone_are_nearly_always_enough),
        cmocka_unit_test(a_choice_takes_the_place_of_what_would_be_found_if_it_can_be_so),
        cmocka_unit_test(a_snake_a_heap_and_a_beast_on_four_legs_are_refused),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
