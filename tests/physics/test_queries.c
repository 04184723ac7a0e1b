// Collision against twins that know each form only by its support function.
#include "lab.h"

#include "physics/forms/solid.h"

// How far the form reaches along a unit vector.
static float extent(const goral_probe *probe, goral_vec3 way) {
    const goral_form *f = &probe->form;
    goral_vec3 d = goral_quat_rotate(goral_quat_conjugate(probe->rotation), way);
    float reach = -INFINITY;
    if (f->solid)
        for (uint32_t i = 0; i < f->solid->point_count; i++)
            reach = fmaxf(reach,
                          goral_vec3_dot(d, goral_vec3_add(f->solid->points[i], f->solid->center)));
    else if (f->shape == GORAL_FORM_BOX)
        reach = goral_vec3_dot(f->size, VEC(fabsf(d.x), fabsf(d.y), fabsf(d.z))) / 2;
    else if (f->shape == GORAL_FORM_CYLINDER)
        reach = f->radius * hypotf(d.x, d.z) + fabsf(d.y) * f->height / 2;
    else
        reach = f->radius +
                (f->shape == GORAL_FORM_CAPSULE ? fabsf(d.y) * (f->height / 2 - f->radius) : 0);
    return reach + goral_vec3_dot(probe->position, way);
}

static float gap_along(const goral_probe *a, const goral_probe *b, goral_vec3 way) {
    return -extent(b, goral_vec3_scale(way, -1)) - extent(a, way);
}

// The widest gap that a search over directions finds, which is never above the true one.
static float searched_gap(const goral_probe *a, const goral_probe *b) {
    test_random random = {9};
    goral_vec3 best = {0};
    float widest = -INFINITY;
    for (int i = 0; i < 2500; i++) {
        float spread = i < 1000 ? 100 : powf(0.995f, (float)(i - 1000));
        goral_vec3 way = goral_vec3_normalize(goral_vec3_add(best, random_vector(&random, spread)));
        float gap = gap_along(a, b, way);
        best = gap > widest ? way : best;
        widest = fmaxf(widest, gap);
    }
    return widest;
}

static goral_probe random_probe(test_random *random, uint32_t kind, float reach) {
    goral_probe probe = {random_form(random, kind)};
    probe.position = random_vector(random, reach);
    probe.rotation = random_turn(random);
    return probe;
}

static goral_collider place(goral_physics *p, const goral_probe *probe) {
    return goral_collider_create(
        p, (goral_body){0}, &(goral_collider_desc){probe->form, probe->position, probe->rotation});
}

#define RIM 0.005f // two cylinders' rounded rims take this off

TEST(an_overlap_is_as_deep_as_the_shallowest_way_out) {
    test_random random = {10};
    int overlaps = 0;
    for (uint32_t i = 0; i < 750; i++) {
        goral_probe a = random_probe(&random, i % 5, 0.6f),
                    b = random_probe(&random, i / 5 % 5, 0.6f);
        goral_physics *p = empty_space();
        place(p, &a);
        goral_touch touch;
        float gap = searched_gap(&a, &b);
        if (goral_physics_overlap(p, &b, NULL, &touch, 1)) {
            overlaps++;
            assert_near(gap_along(&a, &b, touch.normal), touch.distance, RIM + 1e-3);
            assert_true(touch.distance > gap - 2e-3f);
        } else {
            assert_true(gap > -RIM - 5e-3f);
        }
        goral_physics_destroy(p);
        goral_solid_release((goral_solid *)a.form.solid);
        goral_solid_release((goral_solid *)b.form.solid);
    }
    assert_in_range(overlaps, 300, 700);
}

TEST(a_cast_or_a_ray_stops_where_the_gap_closes) {
    test_random random = {11};
    int hits = 0;
    for (uint32_t i = 0; i < 300; i++) {
        goral_probe a = random_probe(&random, i % 5, 0.7f),
                    b = random_probe(&random, i / 5 % 6 % 5, 0.3f);
        bool is_ray = i / 5 % 6 == 5;
        b.form = is_ray ? BALL(0) : b.form;
        b.position.x -= 4;
        goral_physics *p = empty_space();
        place(p, &a);
        goral_touch touch;
        if (is_ray ? goral_physics_ray(p, b.position, VEC(8, 0, 0), NULL, &touch)
                   : goral_physics_cast(p, &b, VEC(8, 0, 0), NULL, &touch)) {
            hits++;
            b.position.x += touch.distance;
            assert_near(gap_along(&a, &b, touch.normal), 0, RIM);
            assert_true(searched_gap(&a, &b) < 1e-3f && touch.normal.x <= 0);
            assert_near(goral_vec3_dot(touch.point, touch.normal), extent(&a, touch.normal), RIM);
        } else {
            for (int k = 0; k < 16; k++, b.position.x += 0.5f)
                assert_true(searched_gap(&a, &b) > -2 * RIM);
        }
        goral_physics_destroy(p);
        goral_solid_release((goral_solid *)a.form.solid);
        goral_solid_release((goral_solid *)b.form.solid);
    }
    assert_in_range(hits, 150, 295);
}

TEST(a_hull_holds_all_its_points) {
    test_random random = {12};
    for (int round = 0; round < 200; round++) {
        goral_vec3 points[60];
        for (int i = 0; i < 60; i++) {
            goral_vec3 v = random_vector(&random, 1.49f); // on a grid, many share a plane or a line
            points[i] = round % 2 ? VEC(roundf(v.x), roundf(v.y), roundf(v.z)) : v;
        }
        goral_solid *hull = goral_solid_create_hull(&(goral_hull_desc){points, 60}, NULL);
        assert_non_null(hull);
        for (int k = 0; k < 50; k++) {
            goral_vec3 way = goral_vec3_normalize(random_vector(&random, 1));
            float reach = -INFINITY;
            for (int i = 0; i < 60; i++)
                reach = fmaxf(reach, goral_vec3_dot(way, points[i]));
            assert_near(extent(&(goral_probe){{.solid = hull}, .rotation.w = 1}, way), reach, 5e-3);
        }
        goral_solid_release(hull);
    }
}

TEST(a_ray_finds_the_nearest_of_a_surfaces_triangles) {
    test_random random = {13};
    goral_vec3 corners[300];
    for (int i = 0; i < 300; i++)
        corners[i] = i % 3 ? goral_vec3_add(corners[i - 1], random_vector(&random, 2))
                           : random_vector(&random, 4);
    goral_solid *mesh = goral_solid_create_mesh(&(goral_triangles_desc){corners, 300}, NULL);
    goral_physics *p = empty_space();
    add_block(p, (goral_form){.solid = mesh}, VEC(0, 0, 0));
    for (int k = 0; k < 1000; k++) {
        goral_ray ray = {random_vector(&random, 4)};
        ray.direction = goral_vec3_normalize(random_vector(&random, 1));
        float nearest = 20, distance;
        for (int i = 0; i < 300; i += 3)
            if (goral_ray_hit_triangle(ray, corners[i], corners[i + 1], corners[i + 2], &distance))
                nearest = fminf(nearest, distance);
        goral_touch touch = {.distance = 20};
        goral_physics_ray(p, ray.origin, goral_vec3_scale(ray.direction, 20), NULL, &touch);
        assert_near(touch.distance, nearest, 1e-3);
    }
    goral_solid_release(mesh);
    goral_physics_destroy(p);
}

TEST(a_height_field_passes_through_its_samples) {
    test_random random = {14};
    float heights[7 * 5];
    for (int i = 0; i < 35; i++)
        heights[i] = random_between(&random, -1, 1);
    goral_solid *field =
        goral_solid_create_height_field(&(goral_heights_desc){heights, {7, 5}, {12, 4}}, NULL);
    goral_physics *p = empty_space();
    add_block(p, (goral_form){.solid = field}, VEC(0, 0, 0));
    for (int i = 0; i < 35; i++) {
        goral_touch touch;
        int row = i / 7;
        assert_true(
            goral_physics_ray(p, VEC(i % 7 * 2 - 6, 5, row - 2), VEC(0, -9, 0), NULL, &touch));
        assert_near(touch.point.y, heights[i], 1e-4);
    }
    goral_solid_release(field);
    goral_physics_destroy(p);
}

TEST(the_tree_finds_what_a_list_does_as_bodies_come_move_and_go) {
    test_random random = {15};
    goral_physics *p = empty_space();
    goral_body bodies[200] = {0};
    for (int k = 0; k < 3000; k++) {
        goral_body *b = &bodies[random_below(&random, 200)];
        goral_vec3 at = random_vector(&random, 8);
        if (!goral_body_exists(p, *b))
            *b = add_body(p, BALL(0.5f),
                          (goral_body_desc){k % 2 ? GORAL_BODY_STATIC : GORAL_BODY_KINEMATIC, at});
        else if (k % 3)
            goral_body_teleport(p, *b, at, (goral_quat){0});
        else
            goral_body_destroy(p, *b);
        at = random_vector(&random, 8);
        int32_t near = 0;
        for (int i = 0; i < 200; i++)
            near += goral_body_exists(p, bodies[i]) &&
                    goral_vec3_distance(at, place_of(p, bodies[i])) < 3.5f;
        assert_int_equal(goral_physics_overlap(p, &(goral_probe){BALL(3), at}, NULL, NULL, 0),
                         near);
    }
    goral_physics_destroy(p);
}

static bool is_odd(const goral_touch *touch, void *context) {
    (void)context;
    return touch->user % 2;
}

TEST(hits_come_nearest_first_and_filtered) {
    goral_physics *p = empty_space();
    goral_body bodies[4];
    for (int i = 3; i >= 0; i--) {
        bodies[i] =
            goral_body_create(p, &(goral_body_desc){i == 2 ? GORAL_BODY_STATIC : 0,
                                                    VEC(2 + 2 * i, 0, 0), .user = (uint64_t)i});
        goral_collider_create(
            p, bodies[i], &(goral_collider_desc){.filter.categories = 1U << i, .trigger = i == 3});
    }
    const struct {
        goral_query_filter filter;
        int32_t count, first;
    } cases[] = {{{0}, 3, 0},
                 {{.triggers = true}, 4, 0},
                 {{.categories = 6}, 2, 1},
                 {{.ignored = bodies[0]}, 2, 1},
                 {{.only_static = true}, 1, 2},
                 {{.accepts = is_odd}, 1, 1}};
    const goral_vec3 way = {20};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        goral_touch all[2], one;
        const goral_query_filter *filter = &cases[i].filter;
        assert_int_equal(goral_physics_ray_all(p, VEC(0, 0, 0), way, filter, all, 2),
                         cases[i].count);
        assert_near(all[0].distance, 1.5 + 2 * cases[i].first, 1e-3);
        assert_int_equal(goral_physics_cast_all(p, &(goral_probe){0}, way, filter, all, 2),
                         cases[i].count);
        assert_true(goral_physics_cast(p, &(goral_probe){0}, way, filter, &one));
        assert_true(one.user == (uint64_t)cases[i].first && all[0].user == one.user);
    }
    assert_false(goral_physics_ray(p, VEC(NAN, 0, 0), way, NULL, NULL));
    goral_physics_destroy(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_overlap_is_as_deep_as_the_shallowest_way_out),
        cmocka_unit_test(a_cast_or_a_ray_stops_where_the_gap_closes),
        cmocka_unit_test(a_hull_holds_all_its_points),
        cmocka_unit_test(a_ray_finds_the_nearest_of_a_surfaces_triangles),
        cmocka_unit_test(a_height_field_passes_through_its_samples),
        cmocka_unit_test(the_tree_finds_what_a_list_does_as_bodies_come_move_and_go),
        cmocka_unit_test(hits_come_nearest_first_and_filtered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
