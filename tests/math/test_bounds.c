#include "math/reference.h"

static goral_aabb random_box(test_random *random, float reach) {
    goral_vec3 ends[2];
    ends[0] = random_vec3(random, reach);
    ends[1] = goral_vec3_add(ends[0], random_vec3(random, 2));
    return goral_aabb_from_points(ends, 2);
}

static goral_vec3 corner(goral_aabb box, int which) {
    return vec3(which & 1 ? box.max.x : box.min.x, which & 2 ? box.max.y : box.min.y,
                which & 4 ? box.max.z : box.min.z);
}

TEST(distance_to_a_plane_is_signed_and_in_world_units) {
    goral_plane plane = goral_plane_from_point(vec3(1, 1, 7), vec3(3, 4, 0));
    assert_near(goral_plane_distance(plane, vec3(4, 5, 0)), 5, 1e-6);
    assert_near(goral_plane_distance(plane, vec3(0, 0, 0)), -1.4, 1e-6);
}

TEST(a_box_includes_its_surface_and_nothing_past_any_face) {
    goral_aabb box = {{-1, -1, -1}, {1, 1, 1}};
    const goral_vec3 faces[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    for (size_t i = 0; i < COUNT_OF(faces); i++) {
        goral_vec3 touching[] = {faces[i], goral_vec3_scale(faces[i], 2)};
        goral_vec3 apart[] = {goral_vec3_scale(faces[i], 1.000001f), touching[1]};
        assert_true(goral_aabb_contains(box, touching[0]));
        assert_false(goral_aabb_contains(box, apart[0]));
        assert_true(goral_aabb_overlaps(box, goral_aabb_from_points(touching, 2)));
        assert_false(goral_aabb_overlaps(box, goral_aabb_from_points(apart, 2)));
    }
    assert_false(goral_aabb_contains(box, vec3(0, NAN, 0)));
}

TEST(the_empty_box_stays_out_of_everything) {
    goral_aabb empty = goral_aabb_from_points(NULL, 0), box = {{-1, -2, -3}, {4, 5, 6}};
    goral_aabb joined = goral_aabb_union(empty, box);
    goral_aabb moved = goral_aabb_transform(empty, goral_mat4_identity());
    assert_same_floats(&joined, &box, 6);
    assert_same_floats(&moved, &empty, 6);
    assert_false(goral_aabb_contains(empty, vec3(0, 0, 0)));
    assert_false(goral_aabb_overlaps(empty, box));
    assert_true(goral_frustum_culls_aabb(goral_frustum_from_mat4(goral_mat4_identity()), empty));
}

TEST(a_transformed_box_is_exactly_the_bounds_of_its_corners) {
    test_random random = {1};
    for (int trial = 0; trial < TRIALS; trial++) {
        goral_aabb box = random_box(&random, 10);
        goral_mat4 m = random_mat4(&random);
        goral_vec3 corners[8];
        for (int i = 0; i < 8; i++)
            corners[i] = goral_mat4_transform_point(m, corner(box, i));
        goral_aabb got = goral_aabb_transform(box, m), want = goral_aabb_from_points(corners, 8);
        assert_vec3_near(got.min, want.min, 0);
        assert_vec3_near(got.max, want.max, 0);
    }
}

// A bit for each face of clip space that the point is outside.
static unsigned outside(goral_mat4 m, goral_vec3 p) {
    exact_mat4 clip = exact_product(exact_from(m), (exact_mat4){{p.x, p.y, p.z, 1}});
    unsigned faces = 0;
    for (int axis = 0; axis < 3; axis++)
        faces =
            faces << 2 | (clip.m[axis] < -clip.m[3] ? 1u : 0) | (clip.m[axis] > clip.m[3] ? 2u : 0);
    return faces;
}

TEST(a_box_is_culled_when_all_its_corners_are_past_one_face_of_clip_space) {
    test_random random = {2};
    const goral_mat4 projections[] = {goral_mat4_perspective(1.2f, 1.5f, 1, 9),
                                      goral_mat4_perspective(1.2f, 1.5f, 1, INFINITY),
                                      goral_mat4_orthographic(-3, 5, -2, 4, 1, 9)};
    int culled = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        goral_mat4 view = goral_mat4_look_at(random_vec3(&random, 5), vec3(0, 0, 0), vec3(0, 1, 0));
        goral_mat4 m = goral_mat4_mul(projections[trial % 3], view);
        goral_aabb box = random_box(&random, 6);
        unsigned shared = ~0u;
        for (int i = 0; i < 8; i++)
            shared &= outside(m, corner(box, i));
        assert_int_equal(goral_frustum_culls_aabb(goral_frustum_from_mat4(m), box), shared != 0);
        culled += shared != 0;
    }
    assert_in_range(culled, TRIALS / 5, TRIALS * 4 / 5);
}

TEST(a_sphere_is_culled_only_when_further_than_its_radius_from_a_face) {
    goral_frustum frustum = goral_frustum_from_mat4(goral_mat4_perspective(GORAL_PI / 2, 1, 4, 20));
    const float side = 10 + 2 * sqrtf(2);
    const goral_vec3 two_away[] = {{-side, 0, -10}, {side, 0, -10}, {0, -side, -10},
                                   {0, side, -10},  {0, 0, -2},     {0, 0, -22}};
    for (int i = 0; i < 6; i++) {
        assert_near(goral_plane_distance(frustum.planes[i], two_away[i]), -2, 1e-5);
        assert_true(goral_frustum_culls_sphere(frustum, (goral_sphere){two_away[i], 1.99f}));
        assert_false(goral_frustum_culls_sphere(frustum, (goral_sphere){two_away[i], 2.01f}));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distance_to_a_plane_is_signed_and_in_world_units),
        cmocka_unit_test(a_box_includes_its_surface_and_nothing_past_any_face),
        cmocka_unit_test(the_empty_box_stays_out_of_everything),
        cmocka_unit_test(a_transformed_box_is_exactly_the_bounds_of_its_corners),
        cmocka_unit_test(a_box_is_culled_when_all_its_corners_are_past_one_face_of_clip_space),
        cmocka_unit_test(a_sphere_is_culled_only_when_further_than_its_radius_from_a_face),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
