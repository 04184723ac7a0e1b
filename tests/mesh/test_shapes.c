#include "mesh/geometry.h"
#include "support/testing.h"

static const double pi = 3.14159265358979323846;

static goral_geometry *make(goral_primitive_desc primitive) {
    goral_geometry *geometry = goral_geometry_create_primitive(&primitive, NULL);
    assert_non_null(geometry);
    return geometry;
}

static goral_vec3 corner(const goral_geometry_desc *d, int32_t i) {
    return d->positions[d->indices[i]];
}

static bool is_same(goral_vec3 a, goral_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

// Twice its area long.
static goral_vec3 face_normal(const goral_geometry_desc *d, int32_t i) {
    return goral_vec3_cross(goral_vec3_sub(corner(d, i + 1), corner(d, i)),
                            goral_vec3_sub(corner(d, i + 2), corner(d, i)));
}

static void assert_measures(goral_primitive_desc primitive, double volume, double area,
                            double share) {
    goral_geometry *geometry = make(primitive);
    const goral_geometry_desc *d = goral_geometry_describe(geometry);
    double volumes = 0, areas = 0;
    for (int32_t i = 0; i < d->index_count; i += 3) {
        volumes += goral_vec3_dot(corner(d, i), face_normal(d, i)) / 6.0;
        areas += goral_vec3_length(face_normal(d, i)) / 2.0;
    }
    assert_near(volumes, volume, share * volume);
    assert_near(areas, area, share * area);
    goral_geometry_release(geometry);
}

TEST(volumes_and_areas_are_those_of_the_formulas) {
    assert_measures((goral_primitive_desc){0}, 1, 6, 1e-6);
    assert_measures((goral_primitive_desc){.size = {2, 3, 5}}, 30, 62, 1e-6);
    assert_measures((goral_primitive_desc){GORAL_PRIMITIVE_PLANE, {2, 0, 5}, .segments = 7}, 0, 10,
                    1e-6);
    assert_measures((goral_primitive_desc){GORAL_PRIMITIVE_SPHERE, .radius = 3, .segments = 256},
                    36 * pi, 36 * pi, 1e-3);
    assert_measures((goral_primitive_desc){GORAL_PRIMITIVE_CAPSULE, .radius = 1, .segments = 256},
                    10 * pi / 3, 8 * pi, 1e-3);
    // A prism on a regular hexagon, and an octahedron.
    assert_measures(
        (goral_primitive_desc){GORAL_PRIMITIVE_CYLINDER, .radius = 2, .height = 5, .segments = 6},
        30 * sqrt(3), 60 + 12 * sqrt(3), 1e-6);
    assert_measures((goral_primitive_desc){GORAL_PRIMITIVE_SPHERE, .radius = 1, .segments = 4},
                    4 / 3.0, 4 * sqrt(3), 1e-6);
}

static int32_t next_corner(int32_t i) {
    return i % 3 == 2 ? i - 2 : i + 1;
}

static void assert_solid(goral_primitive_desc primitive) {
    goral_geometry *geometry = make(primitive);
    const goral_geometry_desc *d = goral_geometry_describe(geometry);
    for (int32_t i = 0; i < d->index_count; i++) {
        int reverses = 0;
        for (int32_t k = 0; k < d->index_count; k++)
            reverses += is_same(corner(d, i), corner(d, next_corner(k))) &&
                        is_same(corner(d, next_corner(i)), corner(d, k));
        assert_int_equal(reverses, 1);
        goral_vec3 out = face_normal(d, i - i % 3);
        assert_true(goral_vec3_dot(out, corner(d, i)) > 0);
        assert_true(goral_vec3_dot(out, d->normals[d->indices[i]]) > 0);
    }
    // With v downwards, an image that is not mirrored turns the other way.
    for (const uint32_t *at = d->indices; at < d->indices + d->index_count; at += 3)
        assert_true(goral_vec2_cross(goral_vec2_sub(d->uvs[at[1]], d->uvs[at[0]]),
                                     goral_vec2_sub(d->uvs[at[2]], d->uvs[at[0]])) < 0);
    for (const goral_vec2 *uv = d->uvs; uv < d->uvs + d->vertex_count; uv++)
        assert_true(uv->x >= 0 && uv->x <= 1 && uv->y >= 0 && uv->y <= 1);
    goral_geometry_release(geometry);
}

TEST(each_solid_is_closed_faces_out_and_shows_an_image_unmirrored) {
    for (goral_primitive_shape shape = GORAL_PRIMITIVE_BOX; shape <= GORAL_PRIMITIVE_CYLINDER;
         shape++)
        for (int32_t segments = 3; segments <= 13; segments++)
            assert_solid((goral_primitive_desc){shape, .radius = 0.7f, .segments = segments});
    assert_solid(
        (goral_primitive_desc){GORAL_PRIMITIVE_CAPSULE, .radius = 1, .height = 2, .segments = 8});
}

TEST(vertices_lie_at_the_radius_and_reach_the_bounds_exactly) {
    goral_geometry *capsule =
        make((goral_primitive_desc){GORAL_PRIMITIVE_CAPSULE, .radius = 2, .height = 10});
    const goral_geometry_desc *d = goral_geometry_describe(capsule);
    for (int32_t i = 0; i < d->vertex_count; i++) {
        goral_vec3 out = d->positions[i];
        out.y -= copysignf(3, out.y);
        assert_near(goral_vec3_length(out), 2, 1e-6);
        assert_near(goral_vec3_dot(out, d->normals[i]), 2, 1e-6);
    }
    assert_true(is_same(goral_geometry_bounds(capsule).min, (goral_vec3){-2, -5, -2}));
    assert_true(is_same(goral_geometry_bounds(capsule).max, (goral_vec3){2, 5, 2}));
    goral_geometry_release(capsule);
}

// Each must run along an axis or a line of latitude, or lie in a plane through Y.
static int32_t count_edges(goral_primitive_desc primitive) {
    goral_geometry *geometry = make(primitive);
    const goral_geometry *edges = gr_geometry_edges(geometry);
    assert_ptr_equal(gr_geometry_edges(geometry), edges);
    assert_ptr_equal(gr_geometry_edges(edges), edges);
    const goral_geometry_desc *d = goral_geometry_describe(edges);
    for (int32_t i = 0; i < d->index_count; i += 2) {
        goral_vec3 a = corner(d, i), b = corner(d, i + 1);
        if (primitive.shape == GORAL_PRIMITIVE_BOX || primitive.shape == GORAL_PRIMITIVE_PLANE)
            assert_int_equal((a.x != b.x) + (a.y != b.y) + (a.z != b.z), 1);
        else
            assert_true(a.y == b.y || fabsf(a.x * b.z - a.z * b.x) < 1e-6f);
    }
    int32_t count = d->index_count / 2;
    goral_geometry_release(geometry);
    return count;
}

TEST(a_wireframe_has_no_diagonals_and_no_doubled_seams) {
    assert_int_equal(count_edges((goral_primitive_desc){0}), 12);
    assert_int_equal(count_edges((goral_primitive_desc){GORAL_PRIMITIVE_PLANE, .segments = 3}),
                     2 * 4 * 3);
    assert_int_equal(count_edges((goral_primitive_desc){GORAL_PRIMITIVE_SPHERE, .segments = 16}),
                     16 * (7 + 8));
    assert_int_equal(count_edges((goral_primitive_desc){GORAL_PRIMITIVE_CAPSULE, .segments = 16}),
                     16 * (8 + 9));
    assert_int_equal(count_edges((goral_primitive_desc){GORAL_PRIMITIVE_CYLINDER, .segments = 7}),
                     7 * (2 + 3));
}

TEST(a_terrain_that_is_a_slope_has_that_slope_s_normal_everywhere) {
    float heights[12];
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            heights[4 * row + column] = (float)(4 * column - 10 * row); // 2x - 2z, and a constant
    goral_geometry *terrain = goral_geometry_create_terrain(
        &(goral_terrain_desc){heights, {4, 3}, .size = {6, 10}}, NULL);
    const goral_geometry_desc *d = goral_geometry_describe(terrain);
    goral_vec3 want = {-2 / 3.0f, 1 / 3.0f, 2 / 3.0f};
    assert_int_equal(d->index_count, 3 * 2 * 6);
    for (int32_t i = 0; i < d->index_count; i++) {
        assert_near(goral_vec3_distance(d->normals[d->indices[i]], want), 0, 1e-6);
        assert_near(goral_vec3_dot(goral_vec3_normalize(face_normal(d, i - i % 3)), want), 1, 1e-6);
    }
    assert_true(is_same(d->positions[0], (goral_vec3){-3, 0, -5}));
    assert_true(is_same(d->positions[11], (goral_vec3){3, -8, 5}));
    assert_true(d->uvs[3].x == 1 && d->uvs[3].y == 0);
    goral_geometry_release(terrain);
}

TEST(a_wrong_measure_is_refused_by_name) {
    const struct {
        goral_primitive_desc primitive;
        const char *cause;
    } cases[] = {
        {{.size = {1, -1, 1}}, "size.y is -1"},
        {{GORAL_PRIMITIVE_SPHERE, .radius = INFINITY}, "radius is inf"},
        {{GORAL_PRIMITIVE_SPHERE, .segments = 2}, "segments is 2"},
        {{GORAL_PRIMITIVE_PLANE, .segments = 257}, "segments is 257"},
        {{GORAL_PRIMITIVE_CAPSULE, .radius = 1, .height = 1}, "at least 2 from end to end"},
        {{.shape = GORAL_PRIMITIVE_PLANE + 1}, "shape"},
    };
    goral_error error;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(goral_geometry_create_primitive(&cases[i].primitive, &error));
        assert_contains(error.message, cases[i].cause);
    }
    goral_terrain_desc terrain = {(float[]){0, 0, NAN, 0}, .samples = {2, 2}};
    assert_null(goral_geometry_create_terrain(&terrain, &error));
    assert_contains(error.message, "heights[2]");
    terrain.samples = (goral_size){INT32_MAX, INT32_MAX};
    assert_null(goral_geometry_create_terrain(&terrain, &error));
    assert_int_equal(error.code, GORAL_ERROR_LIMIT);
}

static bool make_shapes(goral_allocator allocator) {
    goral_geometry *ball = goral_geometry_create_primitive(
        &(goral_primitive_desc){.shape = GORAL_PRIMITIVE_SPHERE, .allocator = allocator}, NULL);
    goral_geometry *ground = goral_geometry_create_terrain(
        &(goral_terrain_desc){(float[4]){0}, {2, 2}, .allocator = allocator}, NULL);
    bool is_made = ball && ground && gr_geometry_edges(ball);
    goral_geometry_release(ball);
    goral_geometry_release(ground);
    return is_made;
}

TEST(a_refused_allocation_is_an_error) {
    refuse_each_allocation(make_shapes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(volumes_and_areas_are_those_of_the_formulas),
        cmocka_unit_test(each_solid_is_closed_faces_out_and_shows_an_image_unmirrored),
        cmocka_unit_test(vertices_lie_at_the_radius_and_reach_the_bounds_exactly),
        cmocka_unit_test(a_wireframe_has_no_diagonals_and_no_doubled_seams),
        cmocka_unit_test(a_terrain_that_is_a_slope_has_that_slope_s_normal_everywhere),
        cmocka_unit_test(a_wrong_measure_is_refused_by_name),
        cmocka_unit_test(a_refused_allocation_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
