#include "lab.h"

static goral_body walker(goral_physics *p, goral_vec3 walk) {
    goral_body m = goral_mover_create(p, &(goral_mover_desc){.walk = walk});
    assert_true(m.index);
    return m;
}

static bool stands(const goral_physics *p, goral_body m) {
    return goral_mover_get_state(p, m).on_ground;
}

TEST(it_walks_at_its_speed_on_any_floor) {
    for (int i = 0; i < 3; i++) {
        goral_physics *p = empty_world();
        goral_solid *surface = i ? flat_surface(i == 1) : NULL;
        add_block(p, (goral_form){GORAL_FORM_PLANE, {32, 0, 32}, .solid = surface}, VEC(0, 0, 0));
        goral_body m = walker(p, VEC(3, 0, 1));
        simulate(p, 2);
        for (int k = 2; k < 120; k++, simulate(p, 1))
            assert_true(stands(p, m));
        assert_vec3(place_of(p, m), 6, 0, 2, 0.01);
        goral_solid_release(surface);
        goral_physics_destroy(p);
    }
}

TEST(it_slides_along_a_wall_and_rests_in_a_corner) {
    goral_physics *p = world_with_floor();
    goral_collider wall = add_block(p, BOX(1, 4, 40), VEC(2.5, 2, 0));
    add_block(p, BOX(40, 4, 1), VEC(0, 2, 6.5));
    goral_body m = walker(p, VEC(3, 0, 2));
    simulate(p, 120);
    assert_vec3(place_of(p, m), 1.7, 0, 4, 0.03);
    assert_int_equal(goral_mover_get_state(p, m).wall.index, wall.index);
    simulate(p, 120);
    assert_vec3(place_of(p, m), 1.7, 0, 5.7, 0.03);
    assert_vec3(goral_mover_get_state(p, m).velocity, 0, 0, 0, 0.01);
    goral_physics_destroy(p);
}

TEST(it_climbs_and_descends_stairs_but_not_a_high_step) {
    for (int pace = 1; pace < 8; pace += 2) {
        goral_physics *p = world_with_floor();
        for (int i = 0; i < 5; i++)
            add_block(p, BOX(10, 0.3, 4), VEC(6 + 0.4 * i, 0.15 + 0.3 * i, 0));
        add_block(p, BOX(2, 0.45, 4), VEC(6, 1.725, 0));
        goral_body m = walker(p, VEC(pace, 0, 0));
        simulate(p, 420);
        assert_vec3(place_of(p, m), 4.7, 1.5, 0, 0.03);
        goral_mover_walk(p, m, VEC(-2, 0, 0));
        for (int k = 0; k < 180; k++, simulate(p, 1))
            assert_true(stands(p, m));
        assert_near(place_of(p, m).y, 0, 0.01);
        goral_physics_destroy(p);
    }
}

TEST(it_stands_still_on_a_slope_and_cannot_climb_past_its_limit) {
    for (int steep = 0; steep < 2; steep++) {
        goral_physics *p = world_with_floor();
        goral_collider_create(p, (goral_body){0},
                              &(goral_collider_desc){{GORAL_FORM_PLANE, {40, 0, 9}},
                                                     {2},
                                                     turn_about(0, 0, 1, steep ? 50 : 40)});
        goral_body m = walker(p, VEC(3, 0, 0));
        simulate(p, 120);
        goral_vec3 at = place_of(p, m);
        assert_true(steep ? at.y < 0.1f : at.y > 3);
        goral_mover_walk(p, m, VEC(0, 0, 0));
        simulate(p, 60);
        assert_vec3(place_of(p, m), at.x, at.y, 0, steep ? 0.1 : 1e-3);
        goral_physics_destroy(p);
    }
}

TEST(it_jumps_to_the_height_that_its_speed_gives_or_to_the_ceiling) {
    goral_physics *p = world_with_floor();
    goral_body m = walker(p, VEC(0, 0, 0));
    for (int roofed = 0; roofed < 2; roofed++) {
        simulate(p, 2);
        goral_mover_jump(p, m, 5);
        float highest = 0;
        bool bumped = false;
        for (int k = 0; k < 70; k++, simulate(p, 1)) {
            highest = fmaxf(highest, place_of(p, m).y);
            bumped |= goral_mover_get_state(p, m).hit_ceiling;
        }
        assert_near(highest, roofed ? 0.7 : 25 / (2 * 9.81), 0.03);
        assert_true(bumped == roofed && stands(p, m));
        add_block(p, CUBE, VEC(0, 3, 0));
    }
    goral_physics_destroy(p);
}

TEST(it_jumps_up_through_a_one_way_platform_and_drops_back) {
    goral_physics *p = world_with_floor();
    goral_collider_create(p, (goral_body){0},
                          &(goral_collider_desc){BOX(4, 0.2, 4), {0, 2}, .one_way = true});
    goral_body m = walker(p, VEC(0, 0, 0));
    simulate(p, 2);
    goral_mover_jump(p, m, 7);
    simulate(p, 90);
    assert_vec3(place_of(p, m), 0, 2.1, 0, 0.01);
    goral_mover_drop(p, m);
    simulate(p, 90);
    assert_vec3(place_of(p, m), 0, 0, 0, 0.01);
    goral_physics_destroy(p);
}

TEST(it_rides_a_platform_that_rises_sinks_and_turns) {
    for (int way = -1; way < 2; way += 2) {
        goral_physics *p = empty_world();
        goral_body lift =
            add_body(p, BOX(6, 1, 6), (goral_body_desc){GORAL_BODY_KINEMATIC, {-2, -0.5f}});
        goral_body m = walker(p, VEC(0, 0, 0));
        simulate(p, 2);
        goral_body_set_velocity(p, lift, VEC(1, 3 * way, 0));
        goral_body_set_angular_velocity(p, lift, VEC(0, GORAL_PI / 2, 0));
        for (int k = 0; k < 120; k++, simulate(p, 1))
            assert_true(stands(p, m));
        assert_vec3(place_of(p, m), -2, 6 * way, 0, 0.02);
        goral_physics_destroy(p);
    }
}

TEST(it_pushes_a_crate_but_not_a_boulder_and_a_door_pushes_it) {
    for (int heavy = 0; heavy < 2; heavy++) {
        goral_physics *p = world_with_floor();
        goral_body crate =
            add_body(p, CUBE, (goral_body_desc){.position = {2, 0.5f}, .mass = heavy ? 2000 : 20});
        goral_body m = walker(p, VEC(2, 0, 0));
        simulate(p, 180);
        assert_true(heavy ? place_of(p, crate).x < 2.01f : place_of(p, crate).x > 5);
        assert_near(place_of(p, crate).x - place_of(p, m).x, 0.8, 0.1);
        goral_mover_walk(p, m, VEC(0, 0, 0));
        add_body(p, BOX(20, 3, 0.2),
                 (goral_body_desc){GORAL_BODY_KINEMATIC, {0, 1.5f, -1}, .velocity.z = 2});
        simulate(p, 120);
        assert_near(place_of(p, m).z, 3.4, 0.05);
        goral_physics_destroy(p);
    }
}

TEST(at_random_it_never_leaves_a_cluttered_room) {
    test_random random = {7};
    goral_physics *p = world_with_floor();
    for (int i = 0; i < 4; i++)
        add_block(p, i / 2 ? BOX(0.1, 99, 12) : BOX(12, 99, 0.1),
                  i / 2 ? VEC(i % 2 * 10 - 5, 0, 0) : VEC(0, 0, i % 2 * 10 - 5));
    for (uint32_t i = 0; i < 60; i++) {
        goral_collider_desc desc = {random_form(&random, i % 4)};
        desc.position = goral_vec3_mul(random_vector(&random, 5), VEC(1, 0.1, 1));
        desc.rotation = random_turn(&random);
        goral_collider_create(p, (goral_body){0}, &desc);
    }
    goral_body m = goral_mover_create(p, &(goral_mover_desc){.position.y = 3});
    for (int k = 0; k < 6000; k++, simulate(p, 1)) {
        if (k % 25 == 0)
            goral_mover_walk(p, m, random_vector(&random, 12));
        if (k % 70 == 0 && stands(p, m))
            goral_mover_jump(p, m, 5);
        goral_vec3 at = place_of(p, m);
        goral_touch touch = {0};
        goral_physics_overlap(p, &(goral_probe){CAPSULE, VEC(at.x, at.y + 0.9f, at.z)},
                              &(goral_query_filter){.ignored = m}, &touch, 1);
        assert_true(fabsf(at.x) < 5 && fabsf(at.z) < 5 && touch.distance > -0.01f);
    }
    goral_physics_destroy(p);
}

TEST(a_rising_one_way_lift_catches_it_and_lets_it_drop) {
    for (int speed = 1; speed <= 12; speed++) {
        goral_physics *p = empty_world();
        goral_body lift = goral_body_create(
            p, &(goral_body_desc){GORAL_BODY_KINEMATIC, .velocity = VEC(0, speed, 0)});
        goral_collider_create(p, lift, &(goral_collider_desc){BOX(4, 0.2, 4), .one_way = true});
        goral_body m = goral_mover_create(p, &(goral_mover_desc){.position.y = 0.6f});
        simulate(p, 60);
        assert_vec3(place_of(p, m), 0, speed + 0.1, 0, 0.01);
        goral_mover_drop(p, m);
        simulate(p, 60);
        assert_true(place_of(p, m).y < place_of(p, lift).y - 2);
        goral_physics_destroy(p);
    }
}

TEST(it_is_frozen_as_a_body_is) {
    goral_physics *p = world_with_floor();
    goral_body m = walker(p, VEC(1, 0, 2));
    assert_true(goral_body_freeze(p, m, GORAL_AXES_Z, GORAL_AXES_NONE));
    simulate(p, 60);
    assert_vec3(place_of(p, m), 1, 0, 0, 0.01);
    goral_physics_destroy(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_walks_at_its_speed_on_any_floor),
        cmocka_unit_test(it_slides_along_a_wall_and_rests_in_a_corner),
        cmocka_unit_test(it_climbs_and_descends_stairs_but_not_a_high_step),
        cmocka_unit_test(it_stands_still_on_a_slope_and_cannot_climb_past_its_limit),
        cmocka_unit_test(it_jumps_to_the_height_that_its_speed_gives_or_to_the_ceiling),
        cmocka_unit_test(it_jumps_up_through_a_one_way_platform_and_drops_back),
        cmocka_unit_test(it_rides_a_platform_that_rises_sinks_and_turns),
        cmocka_unit_test(it_pushes_a_crate_but_not_a_boulder_and_a_door_pushes_it),
        cmocka_unit_test(at_random_it_never_leaves_a_cluttered_room),
        cmocka_unit_test(a_rising_one_way_lift_catches_it_and_lets_it_drop),
        cmocka_unit_test(it_is_frozen_as_a_body_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
