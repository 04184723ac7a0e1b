#include "lab.h"

TEST(a_throw_follows_its_parabola) {
    goral_physics *p = empty_world();
    goral_body b = add_body(p, CUBE, (goral_body_desc){.velocity = {3, 5, 0}});
    goral_body light =
        add_body(p, CUBE, (goral_body_desc){.position.z = 5, .gravity_scale = GORAL_SET(0.5f)});
    simulate(p, 60);
    assert_vec3(goral_body_velocity(p, b), 3, 5 - 9.81, 0, 1e-3);
    assert_vec3(place_of(p, b), 3, 5 - 9.81 / 2, 0, 0.03);
    assert_near(goral_body_velocity(p, light).y, -9.81 / 2, 1e-3);
    goral_physics_destroy(p);
}

TEST(mass_and_inertia_come_from_the_forms) {
    const double pi = GORAL_PI, rod = pi * 0.09 * 1.2, ends = pi * 0.027 * 4 / 3;
    const struct {
        goral_form form;
        double volume, about_y;
    } cases[] = {{BOX(1, 2, 3), 6, 10.0 / 12},
                 {BALL(0.5f), pi / 6, 0.1},
                 {CYLINDER, pi / 4, 0.125},
                 {CAPSULE, rod + ends, 0.09 * (rod / 2 + ends * 0.4) / (rod + ends)}};
    goral_physics *p = empty_space();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        goral_mass m = goral_body_mass(p, drop(p, cases[i].form, VEC(0, 0, 0)));
        assert_near(m.mass, 1000 * cases[i].volume, cases[i].volume);
        assert_near(m.inertia[1].y / m.mass, cases[i].about_y, 1e-3);
    }
    goral_physics_destroy(p);
}

TEST(two_cubes_or_a_hull_weigh_as_the_box_that_they_fill) {
    goral_physics *p = empty_space();
    goral_vec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = VEC((i & 1) * 2 - 0.5, (i >> 1 & 1) - 0.5, (i >> 2) - 0.5);
    goral_solid *hull = goral_solid_create_hull(&(goral_hull_desc){corners, 8}, NULL);
    goral_body bodies[] = {drop(p, CUBE, VEC(0, 0, 0)),
                           drop(p, (goral_form){.solid = hull}, VEC(0, 0, 0))};
    goral_solid_release(hull);
    goral_collider_create(p, bodies[0], &(goral_collider_desc){.position.x = 1});
    for (int i = 0; i < 2; i++) {
        goral_mass m = goral_body_mass(p, bodies[i]);
        assert_near(m.mass, 2000, 0.1);
        assert_vec3(m.center, 0.5, 0, 0, 1e-4);
        assert_vec3(m.inertia[1], 0, 2000 * 5 / 12.0, 0, 0.1);
    }
    goral_physics_destroy(p);
}

TEST(a_force_lasts_a_step_and_an_impulse_acts_at_once) {
    goral_physics *p = empty_space();
    goral_body b = add_body(p, CUBE, (goral_body_desc){.mass = 6});
    assert_true(goral_body_add_force(p, b, VEC(360, 0, 0)));
    assert_true(goral_body_add_torque(p, b, VEC(0, 60, 0)));
    simulate(p, 1);
    assert_vec3(goral_body_velocity(p, b), 1, 0, 0, 1e-4);
    assert_true(goral_body_add_impulse_at(p, b, VEC(-6, 0, 0),
                                          goral_vec3_add(place_of(p, b), VEC(0, 0, 0.5))));
    simulate(p, 5);
    assert_vec3(goral_body_velocity(p, b), 0, 0, 0, 1e-4);
    assert_vec3(goral_body_angular_velocity(p, b), 0, 1 - 3, 0, 1e-3);
    goral_physics_destroy(p);
}

TEST(damping_takes_its_share_a_second) {
    goral_physics *p = empty_space();
    goral_body b = add_body(
        p, CUBE,
        (goral_body_desc){
            .velocity.x = 10, .angular_velocity.y = 10, .linear_damping = 1, .angular_damping = 2});
    simulate(p, 60);
    assert_near(goral_body_velocity(p, b).x, 10 * exp(-1), 0.02);
    assert_near(goral_body_angular_velocity(p, b).y, 10 * exp(-2), 0.02);
    goral_physics_destroy(p);
}

static goral_vec3 angular_momentum(const goral_physics *p, goral_body b) {
    goral_quat q = goral_body_transform(p, b).rotation;
    goral_mass m = goral_body_mass(p, b);
    goral_vec3 w = goral_quat_rotate(goral_quat_conjugate(q), goral_body_angular_velocity(p, b));
    return goral_quat_rotate(
        q, goral_vec3_mul(w, VEC(m.inertia[0].x, m.inertia[1].y, m.inertia[2].z)));
}

TEST(a_tumbling_brick_keeps_its_angular_momentum) {
    goral_physics *p = empty_space();
    goral_body b =
        add_body(p, BOX(1, 2, 3), (goral_body_desc){.angular_velocity = {1, 2, 0.5f}, .mass = 1});
    goral_vec3 before = angular_momentum(p, b);
    simulate(p, 120);
    assert_vec3(angular_momentum(p, b), before.x, before.y, before.z, 0.1);
    goral_physics_destroy(p);
}

TEST(a_kinematic_body_carries_what_lies_on_it) {
    goral_physics *p = empty_world();
    goral_body lift = add_body(p, BOX(4, 1, 4), (goral_body_desc){GORAL_BODY_KINEMATIC});
    goral_body load = drop(p, CUBE, VEC(0, 1, 0));
    simulate(p, 90);
    assert_true(sleeps(p, load));
    assert_true(goral_body_move_to(p, lift, VEC(1, 2, 0), (goral_quat){0}, 2));
    simulate(p, 120);
    assert_vec3(place_of(p, lift), 1, 2, 0, 1e-3);
    assert_vec3(place_of(p, load), 1, 3, 0, 0.04);
    goral_physics_destroy(p);
}

TEST(an_island_sleeps_and_wakes_as_one) {
    goral_physics *p = world_with_floor();
    goral_body low = drop(p, CUBE, VEC(0, 0.5, 0)), high = drop(p, CUBE, VEC(0, 1.5, 0));
    goral_body apart = drop(p, CUBE, VEC(5, 0.5, 0));
    goral_body restless =
        add_body(p, CUBE, (goral_body_desc){.position = {-5, 0.5f}, .no_sleep = true});
    simulate(p, 90);
    assert_true(sleeps(p, low) && sleeps(p, high) && !sleeps(p, restless));
    assert_int_equal(goral_physics_moved_bodies(p).count, 1);
    goral_body_add_impulse(p, low, VEC(10, 0, 0));
    assert_true(!sleeps(p, high) && sleeps(p, apart));
    simulate(p, 90);
    goral_body_destroy(p, low);
    simulate(p, 90);
    assert_near(place_of(p, high).y, 0.5, 0.01);
    drop(p, CUBE, VEC(5, 3, 0));
    simulate(p, 36);
    assert_false(sleeps(p, apart));
    goral_physics_destroy(p);
}

TEST(a_frozen_axis_is_immovable_to_others) {
    goral_physics *p = empty_world();
    goral_body shelf = add_body(p, BOX(4, 0.2, 4),
                                (goral_body_desc){.mass = 0.01f,
                                                  .freeze_position = GORAL_AXES_Y,
                                                  .freeze_rotation = GORAL_AXES_XYZ});
    goral_body anvil = add_body(p, CUBE, (goral_body_desc){.position = {1, 1}, .mass = 1000});
    simulate(p, 120);
    assert_true(place_of(p, shelf).y == 0);
    assert_near(place_of(p, anvil).y, 0.6, 0.01);
    assert_true(goral_body_freeze(p, shelf, GORAL_AXES_NONE, GORAL_AXES_NONE));
    simulate(p, 30);
    assert_true(place_of(p, anvil).y < 0);
    goral_physics_destroy(p);
}

TEST(frozen_to_a_plane_a_heap_stays_in_it) {
    test_random random = {1};
    goral_physics *p = world_with_floor();
    goral_body bodies[20];
    for (uint32_t i = 0; i < 20; i++)
        bodies[i] =
            add_body(p, random_form(&random, i % 4),
                     (goral_body_desc){.position = VEC(i % 3 * 0.3, 1 + 2.5 * i, i % 2 * 0.25),
                                       .freeze_position = GORAL_AXES_Z,
                                       .freeze_rotation = GORAL_AXES_XY});
    simulate(p, 400);
    for (int i = 0; i < 20; i++) {
        goral_transform t = goral_body_transform(p, bodies[i]);
        assert_true(t.position.z == (float)(i % 2) * 0.25f && t.rotation.x == 0 &&
                    t.rotation.y == 0);
        assert_true(t.position.y > 0.15f && t.position.y < 12);
    }
    goral_physics_destroy(p);
}

TEST(a_body_flung_to_infinity_is_reported_and_harms_nothing) {
    test_log log = {0};
    goral_physics *p =
        goral_physics_create(&(goral_physics_desc){.log = test_log_sink(&log)}, NULL);
    add_block(p, BOX(9, 2, 9), VEC(0, -1, 0));
    goral_body low = drop(p, CUBE, VEC(0, 0.5, 0)), high = drop(p, CUBE, VEC(0, 1.5, 0));
    simulate(p, 5);
    goral_body_add_force(p, high, VEC(0, -1e14, 0));
    assert_contains(events_in(p, 2), "l");
    assert_true(goral_body_describe(p, high).disabled && log.count == 1);
    assert_vec3(place_of(p, low), 0, 0.5, 0, 0.01);
    goral_physics_destroy(p);
}

TEST(wrong_numbers_are_refused_and_change_nothing) {
    test_log log = {0};
    goral_physics *p =
        goral_physics_create(&(goral_physics_desc){.log = test_log_sink(&log)}, NULL);
    goral_body b = drop(p, CUBE, VEC(0, 0, 0)), gone = drop(p, CUBE, VEC(0, 0, 0));
    goral_body_destroy(p, gone);
    goral_solid *mesh = flat_surface(true);
    uint64_t hash = goral_physics_hash(p);
    const goral_body_desc bodies[] = {{.position.x = NAN}, {.velocity.y = INFINITY},
                                      {.mass = -1},        {.rotation.w = NAN},
                                      {.type = 7},         {.freeze_position = 8}};
    for (size_t i = 0; i < COUNT_OF(bodies); i++)
        assert_true(!goral_body_create(p, &bodies[i]).index && !goral_body_set(p, b, &bodies[i]));
    const goral_collider_desc colliders[] = {
        {BALL(-1)},         {BOX(1, 1e-9, 1)},           {BOX(NAN, 1, 1)}, {.density = -1},
        {.restitution = 2}, {.friction = GORAL_SET(-1)}, {{.solid = mesh}}};
    for (size_t i = 0; i < COUNT_OF(colliders); i++)
        assert_true(!goral_collider_create(p, b, &colliders[i]).index &&
                    !goral_collider_set(p, collider_of(p, b), &colliders[i]));
    assert_false(goral_body_add_impulse(p, b, VEC(NAN, 0, 0)) || goral_body_wake(p, gone) ||
                 goral_body_teleport(p, b, VEC(1e9, 0, 0), (goral_quat){0}) ||
                 goral_physics_step(p, 0));
    assert_int_equal(log.count, 2 * (COUNT_OF(bodies) + COUNT_OF(colliders)) + 4);
    assert_true(goral_physics_hash(p) == hash);
    goral_solid_release(mesh);
    goral_physics_destroy(p);
}

TEST(a_flat_hull_is_refused_and_a_triangle_with_no_area_is_left_out) {
    const goral_vec3 points[] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {1, 0, 1}, {2, 0, 2}, {3, 0, 3}};
    goral_error error;
    test_log log = {0};
    assert_null(goral_solid_create_hull(&(goral_hull_desc){points, 6}, &error));
    assert_contains(error.message, "flat");
    goral_solid *mesh = goral_solid_create_mesh(
        &(goral_triangles_desc){points, 6, .log = test_log_sink(&log)}, NULL);
    assert_true(mesh && log.count == 1);
    goral_solid_release(mesh);
    assert_null(goral_solid_create_mesh(
        &(goral_triangles_desc){points, 6, (const uint32_t[]){0, 1, 6}, 3}, NULL));
    assert_null(goral_solid_create_height_field(
        &(goral_heights_desc){(const float[]){0, 0, NAN, 0}, {2, 2}}, NULL));
}

TEST(a_sleeping_body_wakes_when_a_change_takes_its_balance) {
    goral_physics *p = world_with_floor();
    goral_body b =
        add_body(p, CUBE, (goral_body_desc){.position.y = 5, .freeze_position = GORAL_AXES_Y});
    for (int change = 0; change < 4; change++) {
        simulate(p, 180);
        goral_body_desc d = goral_body_describe(p, b);
        d.user = 7;
        assert_true(goral_body_set(p, b, &d) && sleeps(p, b));
        assert_near(d.position.y, change ? 0.5 : 5, 0.01);
        d.freeze_position = GORAL_AXES_NONE;
        d.position.y += change == 1 ? 3 : 0;
        d.mass = change > 1 ? 9 : 0;
        assert_true(goral_body_set(p, b, &d));
        if (change == 3)
            goral_collider_create(p, b, &(goral_collider_desc){.position = {3, 1}});
        assert_false(sleeps(p, b));
    }
    simulate(p, 120);
    assert_true(up_of(p, b).y < 0.97f);
    goral_physics_destroy(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_throw_follows_its_parabola),
        cmocka_unit_test(mass_and_inertia_come_from_the_forms),
        cmocka_unit_test(two_cubes_or_a_hull_weigh_as_the_box_that_they_fill),
        cmocka_unit_test(a_force_lasts_a_step_and_an_impulse_acts_at_once),
        cmocka_unit_test(damping_takes_its_share_a_second),
        cmocka_unit_test(a_tumbling_brick_keeps_its_angular_momentum),
        cmocka_unit_test(a_kinematic_body_carries_what_lies_on_it),
        cmocka_unit_test(an_island_sleeps_and_wakes_as_one),
        cmocka_unit_test(a_frozen_axis_is_immovable_to_others),
        cmocka_unit_test(frozen_to_a_plane_a_heap_stays_in_it),
        cmocka_unit_test(a_body_flung_to_infinity_is_reported_and_harms_nothing),
        cmocka_unit_test(wrong_numbers_are_refused_and_change_nothing),
        cmocka_unit_test(a_flat_hull_is_refused_and_a_triangle_with_no_area_is_left_out),
        cmocka_unit_test(a_sleeping_body_wakes_when_a_change_takes_its_balance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
