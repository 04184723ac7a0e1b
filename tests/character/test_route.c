#include "tumble.h"

#include <goral/character/route.h>

enum {
    ROOM = 512
};

static goral_vec3 points[ROOM];

static goral_route_desc between(const goral_physics *physics, goral_vec3 from, goral_vec3 to) {
    return (goral_route_desc){
        {.physics = physics}, from, to, .bounds = {{-12, -5, -12}, {12, 20, 12}}};
}

static float length_of(goral_vec3 from, int32_t count) {
    float length = 0;
    for (int32_t i = 0; i < count; from = points[i++])
        length += goral_vec3_distance(from, points[i]);
    return length;
}

TEST(over_open_ground_it_is_straight) {
    goral_physics *physics = new_world();
    add_slab(physics, VEC(0, 0, 0), VEC(30, 1, 30));
    goral_route_desc desc = between(physics, VEC(-8, 0, -4), VEC(8, 0, 2.4));
    int32_t count = goral_route_find(&desc, points, ROOM, NULL);
    assert_near(length_of(desc.from, count) / goral_vec3_distance(desc.from, desc.to), 1, 0.04);
    assert_vec3(points[count - 1], 8, 0, 2.4, 0.01);
    assert_int_equal(goral_route_find(&desc, NULL, 0, NULL), count);
    desc.to = desc.from;
    assert_int_equal(goral_route_find(&desc, points, ROOM, NULL), 1);
    goral_physics_destroy(physics);
}

TEST(a_walker_arrives_by_it_among_walls) {
    rig *r = rig_create(walking_plan(0));
    for (uint64_t seed = 0; seed < 6; seed++) {
        test_random random = {seed};
        goral_scene *scene = new_scene();
        goral_physics *physics = goral_scene_physics(scene);
        add_slab(physics, VEC(0, 0, 0), VEC(30, 1, 30));
        for (int i = 1; i <= 3; i++)
            add_slab(physics, VEC(random_between(&random, -2, 2), 2, 2.8 * i),
                     VEC(random_between(&random, 4, 7), 2, 0.6));
        goral_route_desc desc = between(physics, VEC(0, 0, 0), VEC(0, 0, 11));
        int32_t count = goral_route_find(&desc, points, ROOM, NULL);
        goral_object person = add_person(scene, r->model, NULL);
        goral_walker *walker = goral_object_walker(scene, person);
        assert_true(count && goral_walker_set(
                                 walker, &(goral_walker_desc){points, .path_count = count}, NULL));
        run_steps(scene, 1500);
        assert_int_equal(goral_walker_get_state(walker).status, GORAL_WALKER_ARRIVED);
        goral_scene_destroy(scene);
    }
    rig_destroy(r);
}

TEST(it_takes_stairs_to_what_it_cannot_step_onto_or_says_how_near_it_came) {
    goral_physics *physics = new_world();
    add_slab(physics, VEC(0, 0, 0), VEC(30, 1, 30));
    add_slab(physics, VEC(0, 1, 6), VEC(4, 1, 4));
    goral_route_desc desc = between(physics, VEC(0, 0, 0), VEC(0, 0, 6));
    goral_error error;
    assert_int_equal(goral_route_find(&desc, points, ROOM, &error), 0);
    assert_int_equal(error.code, GORAL_ERROR_NOT_FOUND);
    desc.nearest = true;
    int32_t count = goral_route_find(&desc, points, ROOM, NULL);
    assert_near(goral_vec3_distance(points[count - 1], desc.to), 2.3, 0.31);
    for (int i = 1; i <= 4; i++)
        add_slab(physics, VEC(0, 1 - 0.2 * i, 7.7 + 0.6 * i), VEC(3, 1, 0.6));
    count = goral_route_find(&desc, points, ROOM, NULL);
    assert_vec3(points[count - 1], 0, 1, 6, 0.01);
    assert_true(length_of(desc.from, count) > 12);
    goral_physics_destroy(physics);
}

static goral_physics *plain;

static bool find_one(goral_allocator allocator) {
    goral_route_desc desc = between(plain, VEC(0, 0, 0), VEC(3, 0, 0));
    desc.allocator = allocator;
    return goral_route_find(&desc, points, ROOM, NULL);
}

TEST(a_wrong_call_or_a_lack_of_memory_is_refused) {
    plain = new_terrain(FLAT, 0);
    refuse_each_allocation(find_one);
    goral_route_desc descs[] = {
        between(NULL, VEC(0, 0, 0), VEC(1, 0, 0)), between(plain, VEC(50, 0, 0), VEC(1, 0, 0)),
        between(plain, VEC(0, 0, 0), VEC(NAN, 0, 0)), between(plain, VEC(0, 0, 0), VEC(1, 0, 0))};
    const char *causes[] = {"physics", "within the bounds", "within the bounds", "cells"};
    descs[3].cell = 0.002f;
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        goral_error error;
        assert_int_equal(goral_route_find(&descs[i], points, ROOM, &error), 0);
        assert_contains(error.message, causes[i]);
    }
    goral_physics_destroy(plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(over_open_ground_it_is_straight),
        cmocka_unit_test(a_walker_arrives_by_it_among_walls),
        cmocka_unit_test(it_takes_stairs_to_what_it_cannot_step_onto_or_says_how_near_it_came),
        cmocka_unit_test(a_wrong_call_or_a_lack_of_memory_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
