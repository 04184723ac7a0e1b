#include "math/reference.h"

#define ray(origin, direction) ((goral_ray){origin, direction})

static const goral_aabb cube = {{-1, -1, -1}, {1, 1, 1}};

// One that reaches `target` after `distance`.
static goral_ray ray_to(goral_vec3 target, goral_vec3 direction, float distance) {
    return ray(goral_vec3_sub(target, goral_vec3_scale(direction, distance)), direction);
}

TEST(a_plane_is_hit_from_either_side_but_not_behind_or_edge_on) {
    goral_plane ground = {{0, 1, 0}, 2};
    float distance = -1;
    assert_false(goral_ray_hit_plane(ray(vec3(0, 5, 0), vec3(0, 1, 0)), ground, &distance));
    assert_false(goral_ray_hit_plane(ray(vec3(0, 0, 0), vec3(1, 0, 0)), ground, &distance));
    assert_false(goral_ray_hit_plane(ray(vec3(0, 2, 0), vec3(1, 0, 0)), ground, &distance));
    assert_near(distance, -1, 0);
    assert_true(goral_ray_hit_plane(ray(vec3(0, 5, 0), vec3(1, -2, 0)), ground, &distance));
    assert_near(distance, 1.5, 0);
    assert_true(goral_ray_hit_plane(ray(vec3(0, 0, 0), vec3(0, 1, 0)), ground, NULL));
}

TEST(a_sphere_is_hit_where_the_quadratic_says) {
    test_random random = {1};
    int hits = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        goral_vec3 o = random_vec3(&random, 3), d = random_vec3(&random, 2);
        goral_sphere sphere = {{1, 0, 0}, random_between(&random, 1, 3)};
        double x = o.x - 1.0, y = o.y, z = o.z, radius = sphere.radius;
        double a = (double)d.x * d.x + (double)d.y * d.y + (double)d.z * d.z;
        double b = x * d.x + y * d.y + z * d.z, c = x * x + y * y + z * z - radius * radius;
        double want = c <= 0 ? 0 : (-b - sqrt(b * b - a * c)) / a;
        float distance = 0;
        assert_int_equal(goral_ray_hit_sphere(ray(o, d), sphere, &distance), want >= 0);
        if (want > 0) {
            assert_near(distance, want, 5e-5);
            hits++;
        }
    }
    assert_true(hits > TRIALS / 20);
}

TEST(a_small_far_sphere_is_not_lost_to_rounding) {
    goral_sphere sphere = {{0, 0, -10000}, 0.5f};
    float distance = 0;
    assert_true(goral_ray_hit_sphere(ray(vec3(0.4f, 0, 0), vec3(0, 0, -1)), sphere, &distance));
    assert_near(distance, 9999.7, 1e-3);
    assert_false(goral_ray_hit_sphere(ray(vec3(0.51f, 0, 0), vec3(0, 0, -1)), sphere, NULL));
}

// The nearest crossing of any of the cube's faces, or infinity.
static double nearest_face(goral_ray ray) {
    const double o[] = {ray.origin.x, ray.origin.y, ray.origin.z};
    const double d[] = {ray.direction.x, ray.direction.y, ray.direction.z};
    double nearest = INFINITY;
    for (int face = 0; face < 6; face++) {
        int i = face / 2, j = (i + 1) % 3, k = (i + 2) % 3;
        double t = ((face % 2 ? 1 : -1) - o[i]) / d[i];
        if (t >= 0 && fabs(o[j] + t * d[j]) <= 1 && fabs(o[k] + t * d[k]) <= 1)
            nearest = fmin(nearest, t);
    }
    return nearest;
}

TEST(a_box_is_hit_at_its_nearest_face_or_at_once_from_inside) {
    test_random random = {2};
    int hits = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        goral_vec3 o = random_vec3(&random, 2), d = random_vec3(&random, 2);
        double want = goral_aabb_contains(cube, o) ? 0 : nearest_face(ray(o, d));
        float distance = 0;
        assert_int_equal(goral_ray_hit_aabb(ray(o, d), cube, &distance), want < INFINITY);
        if (want > 0 && want < INFINITY) {
            assert_near(distance, want, 3e-7 * want);
            hits++;
        }
    }
    assert_true(hits > TRIALS / 20);
}

TEST(a_ray_along_a_face_or_at_a_flat_box_hits_it) {
    float distance = 0;
    assert_true(goral_ray_hit_aabb(ray(vec3(1, -1, 5), vec3(0, -0.0f, -1)), cube, &distance));
    assert_near(distance, 4, 0);
    assert_false(goral_ray_hit_aabb(ray(vec3(1.001f, 0, 5), vec3(0, 0, -1)), cube, NULL));
    goral_ray down = {{0, 0, 5}, {0.1f, 0.1f, -1}};
    assert_true(goral_ray_hit_aabb(down, (goral_aabb){{-1, -1, 0}, {1, 1, 0}}, &distance));
    assert_near(distance, 5, 0);
    assert_false(goral_ray_hit_aabb(down, goral_aabb_from_points(NULL, 0), NULL));
}

TEST(a_ray_of_nan_hits_nothing) {
    const goral_ray rays[] = {{{NAN, 0, 5}, {0, 0, -1}}, {{0, 0, 5}, {0, NAN, -1}}};
    for (size_t i = 0; i < COUNT_OF(rays); i++) {
        assert_false(goral_ray_hit_plane(rays[i], (goral_plane){{0, 0, 1}, 0}, NULL));
        assert_false(goral_ray_hit_sphere(rays[i], (goral_sphere){.radius = 1}, NULL));
        assert_false(goral_ray_hit_aabb(rays[i], cube, NULL));
        assert_false(goral_ray_hit_triangle(rays[i], cube.min, cube.max, vec3(1, -1, 0), NULL));
    }
}

TEST(a_triangle_is_hit_in_front_of_the_ray_and_within_its_edges) {
    test_random random = {3};
    for (int trial = 0; trial < TRIALS; trial++) {
        // The corners are the images of zero, X and Y.
        exact_mat4 m = exact_transform(random_transform(&random));
        goral_vec3 a = exact_apply(m, vec3(0, 0, 0), 1), b = exact_apply(m, vec3(1, 0, 0), 1);
        goral_vec3 c = exact_apply(m, vec3(0, 1, 0), 1);
        goral_vec3 aim = random_vec3(&random, 1), slant = random_vec3(&random, 1);
        float want = 3 * aim.z, distance = 0;
        aim.z = 0;
        slant.z = trial % 2 ? 1 : -1;
        goral_ray shot = ray_to(exact_apply(m, aim, 1), exact_apply(m, slant, 0), want);
        bool inside = aim.x > 0 && aim.y > 0 && aim.x + aim.y < 1 && want > 0;
        assert_int_equal(goral_ray_hit_triangle(shot, a, b, c, &distance), inside);
        assert_near(distance, inside ? want : 0, 2e-5);
    }
}

TEST(no_ray_slips_through_the_edges_or_hub_of_a_fan) {
    test_random random = {4};
    for (int trial = 0; trial < 5 * TRIALS; trial++) {
        exact_mat4 m = exact_transform(random_transform(&random));
        goral_vec3 hub = exact_apply(m, vec3(0, 0, 0), 1), slant = random_vec3(&random, 1);
        const goral_vec3 rim[] = {exact_apply(m, vec3(1, 0, 0), 1),
                                  exact_apply(m, vec3(-1, 1, 0), 1),
                                  exact_apply(m, vec3(-1, -1, 0), 1)};
        slant.z = 1;
        goral_vec3 aim = goral_vec3_lerp(hub, rim[0], (float)(trial % 5) / 6);
        goral_ray shot = ray_to(aim, exact_apply(m, slant, 0), 7);
        int hits = 0;
        for (int i = 0; i < 3; i++)
            hits += goral_ray_hit_triangle(shot, hub, rim[i], rim[(i + 1) % 3], NULL);
        assert_true(hits > 0);
    }
}

TEST(a_triangle_edge_on_or_with_no_area_is_missed) {
    goral_vec3 a = {0, 0, 0}, b = {1, 0, 0}, c = {0, 1, 0};
    assert_false(goral_ray_hit_triangle(ray(vec3(-1, 0.5f, 0), vec3(1, 0, 0)), a, b, c, NULL));
    assert_false(goral_ray_hit_triangle(ray(vec3(0.5f, 0, 1), vec3(0, 0, -1)), a, b, b, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plane_is_hit_from_either_side_but_not_behind_or_edge_on),
        cmocka_unit_test(a_sphere_is_hit_where_the_quadratic_says),
        cmocka_unit_test(a_small_far_sphere_is_not_lost_to_rounding),
        cmocka_unit_test(a_box_is_hit_at_its_nearest_face_or_at_once_from_inside),
        cmocka_unit_test(a_ray_along_a_face_or_at_a_flat_box_hits_it),
        cmocka_unit_test(a_ray_of_nan_hits_nothing),
        cmocka_unit_test(a_triangle_is_hit_in_front_of_the_ray_and_within_its_edges),
        cmocka_unit_test(no_ray_slips_through_the_edges_or_hub_of_a_fan),
        cmocka_unit_test(a_triangle_edge_on_or_with_no_area_is_missed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
