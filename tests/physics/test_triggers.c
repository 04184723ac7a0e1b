#include "lab.h"

static goral_collider add_trigger(goral_physics *p, goral_body body, goral_form form) {
    return goral_collider_create(p, body, &(goral_collider_desc){form, .trigger = true});
}

TEST(any_form_sees_a_body_cross_at_any_speed) {
    test_random random = {5};
    for (uint32_t i = 0; i < 28; i++) {
        goral_physics *p = empty_space();
        goral_form form =
            i % 7 < 5 ? random_form(&random, i % 7) : (goral_form){.solid = flat_surface(i % 2)};
        goral_collider gate = add_trigger(p, (goral_body){0}, form);
        float speed = i / 7 % 2 ? 4 : 400;
        goral_body b =
            add_body(p, BALL(0.1f),
                     (goral_body_desc){i < 14 ? GORAL_BODY_DYNAMIC : GORAL_BODY_KINEMATIC,
                                       .position.y = -3.3f, .velocity.y = speed});
        assert_string_equal(events_in(p, 120), "io");
        assert_vec3(goral_body_velocity(p, b), 0, speed, 0, 0);
        assert_int_equal(goral_collider_touching(p, gate, NULL, 0), 0);
        goral_solid_release((goral_solid *)form.solid);
        goral_physics_destroy(p);
    }
}

TEST(a_trigger_sees_a_sleeper_and_lets_it_sleep) {
    goral_physics *p = world_with_floor();
    goral_body b = drop(p, CUBE, VEC(0, 0.5, 0));
    simulate(p, 90);
    goral_collider zone = add_trigger(p, (goral_body){0}, BOX(3, 3, 3)), inside;
    assert_string_equal(events_in(p, 1), "i");
    goral_physics_event event = goral_physics_get_events(p).items[0];
    assert_true(event.a.collider.index == zone.index && event.b.body.index == b.index);
    assert_string_equal(events_in(p, 30), "");
    assert_int_equal(goral_collider_touching(p, zone, &inside, 1), 1);
    assert_true(inside.index == collider_of(p, b).index && sleeps(p, b));
    goral_collider_destroy(p, zone);
    assert_string_equal(events_in(p, 2), "o");
    goral_physics_destroy(p);
}

TEST(destroying_disabling_or_teleporting_a_visitor_gives_an_exit) {
    goral_physics *p = empty_space();
    add_trigger(p, (goral_body){0}, BOX(9, 9, 9));
    for (int way = 0; way < 3; way++) {
        goral_body b = drop(p, CUBE, VEC(0, 0, 0));
        assert_string_equal(events_in(p, 60), "i");
        if (way == 0)
            goral_body_destroy(p, b);
        else if (way == 1)
            goral_body_set(p, b, &(goral_body_desc){.disabled = true});
        else
            goral_body_teleport(p, b, VEC(50, 0, 0), (goral_quat){0});
        assert_string_equal(events_in(p, 2), "o");
    }
    goral_physics_destroy(p);
}

TEST(a_trigger_sees_a_mover_and_has_no_mass) {
    goral_physics *p = world_with_floor();
    add_trigger(p, (goral_body){0}, CUBE);
    goral_mover_create(p, &(goral_mover_desc){.position.x = -3, .walk.x = 3});
    assert_string_equal(events_in(p, 120), "io");
    goral_body b = drop(p, CUBE, VEC(0, 20, 0));
    add_trigger(p, b, BALL(3));
    assert_near(goral_body_mass(p, b).mass, 1000, 0.01);
    goral_physics_destroy(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_form_sees_a_body_cross_at_any_speed),
        cmocka_unit_test(a_trigger_sees_a_sleeper_and_lets_it_sleep),
        cmocka_unit_test(destroying_disabling_or_teleporting_a_visitor_gives_an_exit),
        cmocka_unit_test(a_trigger_sees_a_mover_and_has_no_mass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
