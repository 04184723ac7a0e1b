#include "lab.h"

static void change(goral_physics *p, goral_collider collider, goral_collider_desc desc) {
    goral_collider_desc old = goral_collider_describe(p, collider);
    desc.form = old.form;
    desc.position = old.position;
    assert_true(goral_collider_set(p, collider, &desc));
}

// How deep it is in the floor at 0.
static float depth_of(const goral_physics *p, goral_body body, goral_form form) {
    goral_transform t = goral_body_transform(p, body);
    goral_physics *judge = world_with_floor();
    goral_touch touch = {0};
    t.position.y -= 0.1f;
    goral_physics_overlap(judge, &(goral_probe){form, t.position, t.rotation}, NULL, &touch, 1);
    goral_physics_destroy(judge);
    return -touch.distance - 0.1f;
}

TEST(every_form_comes_to_rest_on_every_floor) {
    test_random random = {2};
    for (uint32_t i = 0; i < 90; i++) {
        goral_solid *surface = i % 3 ? flat_surface(i % 3 == 1) : NULL;
        goral_form form = random_form(&random, i % 5);
        goral_physics *p = empty_world();
        add_block(p, (goral_form){GORAL_FORM_PLANE, {32, 0, 32}, .solid = surface}, VEC(0, 0, 0));
        goral_body b =
            add_body(p, form,
                     (goral_body_desc){
                         .position.y = 2, .rotation = random_turn(&random), .angular_damping = 2});
        simulate(p, 900);
        assert_true(sleeps(p, b));
        assert_near(depth_of(p, b, form), 0, 0.006);
        goral_physics_destroy(p);
        goral_solid_release(surface);
        goral_solid_release((goral_solid *)form.solid);
    }
}

TEST(a_wobbling_drum_settles_with_no_damping) {
    test_random random = {17};
    for (int i = 0; i < 30; i++) {
        goral_physics *p = world_with_floor();
        goral_body_desc desc = {.position.y = 0.7f,
                                .angular_velocity = random_vector(&random, 0.4f)};
        desc.rotation = goral_quat_from_euler(random_vector(&random, 0.15f));
        goral_body b = add_body(p, CYLINDER, desc);
        simulate(p, 600);
        assert_true(sleeps(p, b));
        goral_physics_destroy(p);
    }
}

TEST(every_pair_of_forms_collides_and_keeps_its_momentum) {
    test_random random = {3};
    for (uint32_t i = 0; i < 100; i++) {
        goral_physics *p = empty_space();
        goral_form forms[] = {random_form(&random, i % 5), random_form(&random, i / 5 % 5)};
        goral_body a = add_body(
            p, forms[0],
            (goral_body_desc){
                .position.x = -3, .rotation = random_turn(&random), .velocity.x = 6, .mass = 3});
        goral_body b =
            add_body(p, forms[1], (goral_body_desc){.rotation = random_turn(&random), .mass = 1});
        simulate(p, 50);
        goral_vec3 struck = goral_body_velocity(p, b);
        assert_true(struck.x > 0.5f);
        assert_vec3(goral_vec3_add(goral_vec3_scale(goral_body_velocity(p, a), 3), struck), 18, 0,
                    0, 0.01);
        goral_physics_destroy(p);
        for (int k = 0; k < 2; k++)
            goral_solid_release((goral_solid *)forms[k].solid);
    }
}

static float pace_down(goral_form form, goral_quat rotation, float degrees) {
    goral_physics *p = world_with_floor();
    goral_vec3 gravity = goral_quat_rotate(turn_about(0, 0, 1, degrees), VEC(0, -10, 0));
    goral_physics_set_settings(p, &(goral_physics_settings){GORAL_SET(gravity)});
    goral_body b = add_body(p, form, (goral_body_desc){.position.y = 0.5f, .rotation = rotation});
    simulate(p, 60);
    float before = goral_body_velocity(p, b).x;
    simulate(p, 60);
    float after = goral_body_velocity(p, b).x;
    goral_physics_destroy(p);
    return after - before;
}

TEST(friction_holds_slides_and_rolls_as_the_laws_say) {
    const goral_quat none = {0};
    assert_near(pace_down(CUBE, none, 30), 0, 1e-3);
    assert_near(pace_down(CUBE, none, 36.87f), 6 - 0.6 * 8, 0.03);
    assert_near(pace_down(BALL(0.5f), none, 30), 5 * 5 / 7.0, 0.05);
    assert_near(pace_down(CYLINDER, turn_about(1, 0, 0, 90), 30), 5 * 2 / 3.0, 0.05);
}

TEST(a_ball_rebounds_by_its_restitution) {
    goral_physics *p = world_with_floor();
    goral_body b = drop(p, BALL(0.5f), VEC(0, 5.5, 0));
    change(p, collider_of(p, b), (goral_collider_desc){.restitution = 0.7f});
    simulate(p, 66);
    float highest = 0;
    for (int i = 0; i < 80; i++, simulate(p, 1))
        highest = fmaxf(highest, place_of(p, b).y - 0.5f);
    assert_near(highest, 5 * 0.49, 0.1);
    goral_physics_destroy(p);
}

TEST(nothing_trips_on_an_inner_edge) {
    const goral_form forms[] = {CUBE, BALL(0.5f), CYLINDER, {GORAL_FORM_CAPSULE, .radius = 0.25f}};
    for (int i = 0; i < 8; i++) {
        goral_physics *p = empty_world();
        goral_solid *surface = flat_surface(i % 2);
        change(p, add_block(p, (goral_form){.solid = surface}, VEC(0, 0, 0)),
               (goral_collider_desc){.friction.set = true});
        goral_body b =
            add_body(p, forms[i / 2],
                     (goral_body_desc){.position = {-9, 0.5f, -3}, .velocity = {7, 0, 2.3f}});
        simulate(p, 10);
        for (int k = 0; k < 120; k++, simulate(p, 1))
            assert_vec3(goral_body_velocity(p, b), 7, 0, 2.3, 0.03);
        goral_solid_release(surface);
        goral_physics_destroy(p);
    }
}

TEST(no_shot_passes_through_a_thin_wall) {
    test_random random = {4};
    goral_solid *surfaces[] = {NULL, flat_surface(true), flat_surface(false)};
    for (uint32_t i = 0; i < 120; i++) {
        goral_physics *p = empty_space();
        add_block(p, (goral_form){.size = {32, 0.02f, 32}, .solid = surfaces[i % 3]}, VEC(0, 0, 0));
        goral_body_desc desc = {.position.y = random_between(&random, 2, 9)};
        desc.rotation = random_turn(&random);
        desc.velocity.y = -random_between(&random, 30, 900);
        desc.angular_velocity = random_vector(&random, 20);
        goral_body b = add_body(
            p, (goral_form){(goral_form_shape)(i % 4), {0.1f, 0.1f, 0.5f}, 0.05f, 0.3f}, desc);
        for (int k = 0; k < 30; k++, simulate(p, 1)) {
            goral_vec3 at = place_of(p, b);
            assert_true(at.y > 0 || fmaxf(fabsf(at.x), fabsf(at.z)) > 15);
        }
        goral_physics_destroy(p);
    }
    for (int i = 0; i < 3; i++)
        goral_solid_release(surfaces[i]);
}

TEST(a_tower_stands_and_sleeps) {
    goral_physics *p = world_with_floor();
    goral_body top = {0};
    for (int i = 0; i < 12; i++)
        top = drop(p, i % 3 ? CUBE : CYLINDER, VEC(0, i + 0.5, 0));
    simulate(p, 600);
    assert_vec3(place_of(p, top), 0, 11.5, 0, 0.05);
    assert_true(sleeps(p, top));
    for (int i = 0; i < 7; i++)
        top = drop(p, (goral_form){GORAL_FORM_CYLINDER, .radius = 0.3f, .height = 0.4f},
                   VEC(5, 0.4 * i + 0.2, 0));
    simulate(p, 120);
    assert_vec3(place_of(p, top), 5, 2.6, 0, 0.02);
    assert_true(sleeps(p, top));
    goral_physics_destroy(p);
}

TEST(a_filter_uses_all_its_bits_and_changes_at_run_time) {
    goral_physics *p = empty_world();
    change(p, add_block(p, BOX(9, 2, 9), VEC(0, -1, 0)),
           (goral_collider_desc){.filter.categories = 1ULL << 63});
    goral_body b = drop(p, CUBE, VEC(0, 0.5, 0));
    change(p, collider_of(p, b), (goral_collider_desc){.filter.ignores = ~(1ULL << 63)});
    simulate(p, 90);
    assert_near(place_of(p, b).y, 0.5, 0.01);
    change(p, collider_of(p, b), (goral_collider_desc){.filter.ignores = 1ULL << 63});
    simulate(p, 60);
    assert_true(place_of(p, b).y < -3);
    goral_physics_destroy(p);
}

TEST(a_body_goes_up_through_a_one_way_shelf_and_lands_on_it) {
    goral_physics *p = empty_world();
    change(p, add_block(p, BOX(4, 0.2, 4), VEC(0, 2, 0)), (goral_collider_desc){.one_way = true});
    goral_body b = add_body(p, CUBE, (goral_body_desc){.velocity.y = 9});
    simulate(p, 180);
    assert_vec3(place_of(p, b), 0, 2.6, 0, 0.03);
    goral_physics_destroy(p);
}

TEST(a_contact_begins_with_a_hit_and_ends_once) {
    goral_physics *p = world_with_floor();
    goral_body b = add_body(p, CUBE, (goral_body_desc){.position.y = 2.5f, .user = 77});
    while (!*events_in(p, 1))
        assert_true(place_of(p, b).y > 0.49f);
    goral_physics_events events = goral_physics_get_events(p);
    assert_true(events.count == 2 && events.items[1].type == GORAL_PHYSICS_CONTACT_HIT);
    assert_int_equal(events.items[1].b.user, 77);
    assert_vec3(events.items[1].normal, 0, 1, 0, 1e-4);
    assert_near(events.items[1].speed, sqrt(2 * 9.81 * 2), 0.2);
    assert_string_equal(events_in(p, 120), "");
    assert_int_equal(goral_collider_touching(p, collider_of(p, b), NULL, 0), 1);
    goral_body_set_velocity(p, b, VEC(0, 5, 0));
    assert_string_equal(events_in(p, 120), "ebh");
    goral_body_destroy(p, b);
    assert_string_equal(events_in(p, 2), "e");
    goral_physics_destroy(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_comes_to_rest_on_every_floor),
        cmocka_unit_test(a_wobbling_drum_settles_with_no_damping),
        cmocka_unit_test(every_pair_of_forms_collides_and_keeps_its_momentum),
        cmocka_unit_test(friction_holds_slides_and_rolls_as_the_laws_say),
        cmocka_unit_test(a_ball_rebounds_by_its_restitution),
        cmocka_unit_test(nothing_trips_on_an_inner_edge),
        cmocka_unit_test(no_shot_passes_through_a_thin_wall),
        cmocka_unit_test(a_tower_stands_and_sleeps),
        cmocka_unit_test(a_filter_uses_all_its_bits_and_changes_at_run_time),
        cmocka_unit_test(a_body_goes_up_through_a_one_way_shelf_and_lands_on_it),
        cmocka_unit_test(a_contact_begins_with_a_hit_and_ends_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
