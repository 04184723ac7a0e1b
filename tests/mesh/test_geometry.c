#include "mesh/geometry.h"
#include "support/testing.h"

static const goral_vec3 square[] = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0},
                                    {1, 1, 0}, {0, 1, 0}, {-0.0f, 0, 0}};

TEST(it_keeps_copies_with_indices_unit_normals_and_weights_that_add_up) {
    goral_vec3 normals[] = {{0, 3, 4}, {0, 0, 0}, {0, 0, 1}};
    char name[] = "smile";
    goral_geometry *geometry = goral_geometry_create(
        &(goral_geometry_desc){.positions = square,
                               .vertex_count = 3,
                               .normals = normals,
                               .influences = 2,
                               .joints = (uint16_t[]){0, 1, 2, 999, 1, 999},
                               .weights = (float[]){1, 3, 0, 0, 0.5f, 0},
                               .morphs = &(goral_morph){name, .positions = square},
                               .morph_count = 1},
        NULL);
    normals[0].y = name[0] = 0;
    const goral_geometry_desc *d = goral_geometry_describe(geometry);
    assert_memory_equal(d->indices, ((uint32_t[]){0, 1, 2}), 3 * sizeof(uint32_t));
    assert_near(d->normals[0].y, 0.6, 1e-7);
    assert_near(d->normals[1].z, 1, 0); // its triangle's
    assert_memory_equal(d->weights, ((float[]){0.25f, 0.75f, 1, 0, 1, 0}), 6 * sizeof(float));
    assert_int_equal(geometry->joints_needed, 3);
    assert_string_equal(d->morphs[0].name, "smile");
    assert_near(geometry->sphere.radius, sqrt(0.5), 1e-6);
    goral_geometry_release(geometry);
}

static void assert_refused(goral_geometry_desc desc, const char *cause) {
    test_memory memory = {0};
    desc.allocator = test_allocator(&memory);
    desc.positions = desc.positions ? desc.positions : square;
    desc.vertex_count = desc.vertex_count ? desc.vertex_count : 3;
    goral_error error;
    assert_null(goral_geometry_create(&desc, &error));
    assert_contains(error.message, cause);
    assert_int_equal(memory.live_bytes, 0);
}

TEST(each_fault_is_refused_by_name) {
    const goral_vec3 bad[] = {{0, 0, 0}, {0, NAN, 0}, {0, 0, 0}};
    assert_null(goral_geometry_create(NULL, NULL));
    assert_refused((goral_geometry_desc){.positions = bad}, "positions[1] holds nan");
    assert_refused((goral_geometry_desc){.uvs = (goral_vec2[3]){[2] = {1e30f, 0}}}, "uvs[2]");
    assert_refused((goral_geometry_desc){.vertex_count = 4}, "not a multiple of 3");
    assert_refused((goral_geometry_desc){.topology = GORAL_TOPOLOGY_LINES}, "not a multiple of 2");
    assert_refused((goral_geometry_desc){.vertex_count = INT32_MAX}, "33554432");
    assert_refused((goral_geometry_desc){.indices = (uint32_t[]){0, 1, 3}, .index_count = 3},
                   "indices[2] is 3");
    assert_refused((goral_geometry_desc){.indices = (uint32_t[]){0}}, "count is zero");
    assert_refused((goral_geometry_desc){.influences = 9}, "influences is 9");
    assert_refused((goral_geometry_desc){.influences = 1}, "joints and weights");
    assert_refused((goral_geometry_desc){.influences = 1,
                                         .joints = (uint16_t[3]){0},
                                         .weights = (float[]){1, -1, 1}},
                   "weights[1] is -1");
    assert_refused(
        (goral_geometry_desc){.morphs = &(goral_morph){.normals = bad}, .morph_count = 1},
        "morphs[0]: normals[1]");
}

TEST(an_edge_that_two_triangles_share_by_place_is_drawn_once) {
    goral_geometry *geometry =
        goral_geometry_create(&(goral_geometry_desc){.positions = square, .vertex_count = 6}, NULL);
    assert_int_equal(goral_geometry_describe(gr_geometry_edges(geometry))->index_count, 2 * 5);
    goral_geometry_release(geometry);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_keeps_copies_with_indices_unit_normals_and_weights_that_add_up),
        cmocka_unit_test(each_fault_is_refused_by_name),
        cmocka_unit_test(an_edge_that_two_triangles_share_by_place_is_drawn_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
