#include "lab.h"

static goral_constraint pin(goral_physics *p, goral_body body, goral_constraint_desc desc) {
    goral_constraint c = goral_constraint_create(p, body, (goral_body){0}, &desc);
    assert_true(c.index);
    return c;
}

// A bar of 1 kg that lies along X from the origin to 2.
static goral_body add_bar(goral_physics *p) {
    return add_body(p, BOX(2, 0.2, 0.2), (goral_body_desc){.position.x = 1, .mass = 1});
}

static float opening(const goral_physics *p, goral_constraint c) {
    goral_constraint_state s = goral_constraint_get_state(p, c);
    return goral_vec3_distance(s.anchor, s.other_anchor);
}

TEST(a_pendulum_keeps_its_length_and_its_period) {
    goral_physics *p = empty_world();
    goral_body b = drop(p, BALL(0.05f), VEC(2 * sin(0.2), -2 * cos(0.2), 0));
    goral_constraint c =
        pin(p, b, (goral_constraint_desc){GORAL_CONSTRAINT_DISTANCE, .other_anchor.set = true});
    simulate(p, 171); // 2 pi sqrt(2 / 9.81) seconds
    assert_near(goral_constraint_get_state(p, c).value, 2, 2e-3);
    assert_near(place_of(p, b).x, 2 * sin(0.2), 0.015);
    goral_physics_destroy(p);
}

TEST(a_rope_is_slack_until_its_bound) {
    goral_physics *p = empty_world();
    goral_body b = add_body(p, CUBE, (goral_body_desc){.position.y = -1, .mass = 2});
    goral_constraint c =
        pin(p, b,
            (goral_constraint_desc){GORAL_CONSTRAINT_DISTANCE, .other_anchor.set = true,
                                    .upper = GORAL_SET(3)});
    simulate(p, 30);
    assert_near(goral_body_velocity(p, b).y, -9.81 / 2, 1e-3);
    simulate(p, 30);
    assert_near(place_of(p, b).y, -3, 5e-3);
    assert_vec3(goral_constraint_get_state(p, c).force, 0, 2 * 9.81, 0, 0.1);
    goral_physics_destroy(p);
}

TEST(a_hinge_turns_about_its_axis_between_its_bounds) {
    goral_physics *p = empty_world();
    goral_body b = add_bar(p);
    goral_constraint c = pin(p, b,
                             (goral_constraint_desc){GORAL_CONSTRAINT_HINGE,
                                                     {-1},
                                                     {0, 0, 1},
                                                     .lower = GORAL_SET(-0.5f),
                                                     .upper = GORAL_SET(1)});
    goral_body_add_impulse(p, b, VEC(0, 0, 3));
    simulate(p, 120);
    assert_near(goral_constraint_get_state(p, c).value, -0.5, 0.01);
    assert_vec3(place_of(p, b), cos(0.5), -sin(0.5), 0, 0.02);
    goral_body_add_impulse(p, b, VEC(0, 20, 0));
    float most = 0;
    for (int i = 0; i < 30; i++, simulate(p, 1))
        most = fmaxf(most, goral_constraint_get_state(p, c).value);
    assert_near(most, 1, 0.06);
    goral_physics_destroy(p);
}

TEST(a_motor_holds_its_speed_only_within_its_strength) {
    goral_physics *p = empty_space();
    goral_body b = add_body(p, CUBE, (goral_body_desc){.mass = 6});
    goral_constraint c =
        pin(p, b,
            (goral_constraint_desc){GORAL_CONSTRAINT_HINGE, .drive = {.strength = 2, .speed = 3}});
    simulate(p, 60);
    assert_vec3(goral_body_angular_velocity(p, b), 0, 2, 0, 0.01);
    simulate(p, 120);
    assert_vec3(goral_body_angular_velocity(p, b), 0, 3, 0, 0.01);
    assert_true(goral_constraint_set_drive(p, c, &(goral_drive){.strength = 6}));
    simulate(p, 40);
    assert_vec3(goral_body_angular_velocity(p, b), 0, 0, 0, 1e-3);
    goral_physics_destroy(p);
}

TEST(a_slider_hangs_on_its_spring_and_stops_at_its_bound) {
    goral_physics *p = empty_world();
    goral_body b = add_bar(p);
    goral_constraint c =
        pin(p, b,
            (goral_constraint_desc){
                GORAL_CONSTRAINT_SLIDER, {-1}, .lower = GORAL_SET(-2), .drive = {1, .target = 1}});
    goral_body_add_impulse(p, b, VEC(2, 0, 2));
    simulate(p, 180);
    assert_vec3(place_of(p, b), 1, 1 - 9.81 / (4 * 3.1416 * 3.1416), 0, 0.02);
    assert_vec3(up_of(p, b), 0, 1, 0, 0.01);
    goral_constraint_set_drive(p, c, &(goral_drive){0});
    simulate(p, 120);
    assert_near(goral_constraint_get_state(p, c).value, -2, 5e-3);
    goral_physics_destroy(p);
}

TEST(a_ball_keeps_within_its_cone_and_twist) {
    test_random random = {6};
    goral_physics *p = empty_world();
    goral_body b = add_bar(p);
    goral_constraint c = pin(p, b,
                             (goral_constraint_desc){GORAL_CONSTRAINT_BALL,
                                                     {-1},
                                                     {1},
                                                     .lower = GORAL_SET(-0.2f),
                                                     .upper = GORAL_SET(0.4f),
                                                     .cone = GORAL_SET(0.7f)});
    float widest = 0, least = 0, most = 0;
    for (int i = 0; i < 900; i++, simulate(p, 1)) {
        goral_body_add_impulse(p, b, random_vector(&random, 0.5f));
        goral_body_add_angular_impulse(p, b, random_vector(&random, 0.01f));
        goral_constraint_state s = goral_constraint_get_state(p, c);
        widest = fmaxf(widest, s.swing);
        least = fminf(least, s.value);
        most = fmaxf(most, s.value);
        assert_true(opening(p, c) < 0.01f);
    }
    assert_vec3(VEC(widest, least, most), 0.7, -0.2, 0.4, 0.05);
    goral_physics_destroy(p);
}

TEST(a_driven_ball_turns_to_its_target) {
    goral_physics *p = empty_space();
    goral_body b = add_bar(p);
    goral_quat target = turn_about(1, 2, 3, 100);
    pin(p, b, (goral_constraint_desc){GORAL_CONSTRAINT_BALL, .drive = {4, .rotation = target}});
    simulate(p, 120);
    assert_near(fabsf(goral_quat_dot(goral_body_transform(p, b).rotation, target)), 1, 1e-4);
    goral_physics_destroy(p);
}

TEST(a_weld_bears_its_load_until_it_breaks) {
    goral_physics *p = empty_world();
    goral_body b = add_bar(p);
    goral_constraint c =
        pin(p, b, (goral_constraint_desc){GORAL_CONSTRAINT_WELD, {-1}, .break_torque = 30});
    assert_string_equal(events_in(p, 120), "");
    assert_vec3(place_of(p, b), 1, 0, 0, 0.01);
    assert_vec3(goral_constraint_get_state(p, c).torque, 0, 0, 9.81, 0.2);
    add_body(p, BALL(0.2f), (goral_body_desc){.position = {1.8f, 0.31f}, .mass = 3});
    assert_contains(events_in(p, 60), "x");
    assert_true(!goral_constraint_exists(p, c) && place_of(p, b).y < -1);
    goral_physics_destroy(p);
}

TEST(a_pull_drags_a_body_after_its_anchor) {
    goral_physics *p = world_with_floor();
    goral_body b = drop(p, CUBE, VEC(0, 0.5, 0));
    goral_constraint c =
        pin(p, b, (goral_constraint_desc){GORAL_CONSTRAINT_PULL, .drive.hertz = 5});
    simulate(p, 90);
    goral_constraint_desc desc = goral_constraint_describe(p, c);
    desc.other_anchor.value = VEC(3, 2, 1);
    assert_true(goral_constraint_set(p, c, &desc));
    simulate(p, 90);
    assert_vec3(place_of(p, b), 3, 2, 1, 0.02);
    goral_physics_destroy(p);
}

TEST(a_chain_holds_together_and_goes_with_its_links) {
    goral_physics *p = empty_world();
    goral_body links[21] = {0};
    goral_constraint joints[20];
    for (int i = 0; i < 20; i++) {
        links[i + 1] = drop(p, BOX(0.6, 0.2, 0.2), VEC(i / 2.0 + 0.25, 0, 0));
        joints[i] = goral_constraint_create(
            p, links[i + 1], links[i], &(goral_constraint_desc){GORAL_CONSTRAINT_BALL, {-0.25f}});
    }
    assert_string_equal(events_in(p, 20), "");
    for (int k = 0; k < 300; k++, simulate(p, 1))
        for (int i = 0; i < 20; i++)
            assert_true(opening(p, joints[i]) < 0.06f);
    goral_body_destroy(p, links[10]);
    for (int i = 0; i < 20; i++)
        assert_int_equal(goral_constraint_exists(p, joints[i]), i != 9 && i != 10);
    goral_physics_destroy(p);
}

TEST(a_wrong_constraint_is_refused) {
    test_log log = {0};
    goral_physics *p =
        goral_physics_create(&(goral_physics_desc){.log = test_log_sink(&log)}, NULL);
    goral_body b = add_bar(p);
    const goral_constraint_desc wrong[] = {{.kind = 9},
                                           {.anchor.x = NAN},
                                           {.lower = GORAL_SET(1), .upper = GORAL_SET(0)},
                                           {.cone = GORAL_SET(4)},
                                           {.drive.hertz = -1},
                                           {.break_force = NAN}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_false(goral_constraint_create(p, b, (goral_body){0}, &wrong[i]).index);
    assert_false(goral_constraint_create(p, b, b, &(goral_constraint_desc){0}).index);
    assert_int_equal(log.count, COUNT_OF(wrong) + 1);
    goral_physics_destroy(p);
}

TEST(a_slow_motor_runs_to_its_limit_before_it_sleeps) {
    for (goral_constraint_kind kind = GORAL_CONSTRAINT_HINGE; kind <= GORAL_CONSTRAINT_SLIDER;
         kind++) {
        goral_physics *p = empty_world();
        goral_body b = drop(p, CUBE, VEC(0, 0, 0));
        goral_constraint c = goral_constraint_create(
            p, b, (goral_body){0},
            &(goral_constraint_desc){kind, .upper = GORAL_SET(0.15f),
                                     .drive = {.strength = 2e4f, .speed = 0.02f}});
        simulate(p, 300);
        assert_near(goral_constraint_get_state(p, c).value, 0.1, 2e-3);
        simulate(p, 300);
        assert_near(goral_constraint_get_state(p, c).value, 0.15, 5e-3);
        assert_true(sleeps(p, b));
        goral_physics_destroy(p);
    }
}

TEST(what_is_worked_out_between_far_bodies_is_accepted_again) {
    goral_physics *p = empty_space();
    goral_body west = drop(p, CUBE, VEC(-9e4, 0, 0)), east = drop(p, CUBE, VEC(9e4, 0, 0));
    for (int i = 0; i <= 2 * GORAL_CONSTRAINT_PULL + 1; i++) {
        goral_constraint_desc desc = {(goral_constraint_kind)(i / 2), .other_anchor.set = i % 2};
        goral_constraint joint = goral_constraint_create(p, east, west, &desc);
        desc = goral_constraint_describe(p, joint);
        assert_near(desc.other_anchor.value.x, i % 2 ? 0 : 1e5, 0);
        assert_true(goral_constraint_set(p, joint, &desc));
        goral_constraint_destroy(p, joint);
    }
    goral_physics_destroy(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pendulum_keeps_its_length_and_its_period),
        cmocka_unit_test(a_rope_is_slack_until_its_bound),
        cmocka_unit_test(a_hinge_turns_about_its_axis_between_its_bounds),
        cmocka_unit_test(a_motor_holds_its_speed_only_within_its_strength),
        cmocka_unit_test(a_slider_hangs_on_its_spring_and_stops_at_its_bound),
        cmocka_unit_test(a_ball_keeps_within_its_cone_and_twist),
        cmocka_unit_test(a_driven_ball_turns_to_its_target),
        cmocka_unit_test(a_weld_bears_its_load_until_it_breaks),
        cmocka_unit_test(a_pull_drags_a_body_after_its_anchor),
        cmocka_unit_test(a_chain_holds_together_and_goes_with_its_links),
        cmocka_unit_test(a_wrong_constraint_is_refused),
        cmocka_unit_test(a_slow_motor_runs_to_its_limit_before_it_sleeps),
        cmocka_unit_test(what_is_worked_out_between_far_bodies_is_accepted_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
