// The mesh, lines and model components, and meshes drawn with no object.
#include "scene/parts/parts.h"
#include "support/stage.h"

static const goral_color red = {1, 0, 0, 1};
static const goral_vec3 ends[] = {{0, 0, 0}, {1, 2, 3}, {1, 2, 3}, {4, 5, 6}};

static goral_scene *scene_with(goral_allocator allocator) {
    static test_log log;
    log = (test_log){0};
    return goral_scene_create(
        &(goral_scene_desc){.allocator = allocator, .log = test_log_sink(&log)}, NULL);
}

static goral_object with_mesh(goral_scene *scene, goral_mesh_desc desc) {
    goral_object object = new_object(scene, NULL, no_object);
    assert_true(goral_mesh_add(scene, object, &desc));
    return object;
}

static gr_part part_of(goral_scene *scene, goral_object object) {
    assert_true(gr_parts_refresh(scene, 0));
    for (uint32_t i = 0; i < gr_parts_count(scene); i++)
        if (gr_part_at(scene, i).slot == object.index)
            return gr_part_at(scene, i);
    fail_msg("it has no part");
    abort();
}

static goral_aabb box_of(gr_part part) {
    return goral_aabb_transform(goral_geometry_bounds(part.geometry), part.to_world);
}

// A lit cube, one unit up.
static goral_model *new_lamp(void) {
    goral_geometry *cube = goral_geometry_create_primitive(&(goral_primitive_desc){0}, NULL);
    const goral_model_part part = {.geometry = cube};
    goral_model *model = goral_model_create(
        &(goral_model_data){
            &(goral_model_node){.position = {0, 1, 0}, .mesh = GORAL_SET(0), .light = GORAL_SET(0)},
            1, &(goral_model_mesh){.parts = &part, .part_count = 1}, 1,
            .lights = &(goral_model_light){.intensity = 1}, .light_count = 1},
        NULL);
    assert_non_null(model);
    goral_geometry_release(cube);
    return model;
}

TEST(each_shape_has_the_size_that_was_asked_for) {
    const struct {
        goral_mesh_desc desc;
        goral_vec3 half;
    } cases[] = {
        {{GORAL_PRIMITIVE_BOX, .size = {2, 0, 6}}, {1, 0.5f, 3}},
        {{.shape = GORAL_PRIMITIVE_SPHERE}, {0.5f, 0.5f, 0.5f}},
        {{GORAL_PRIMITIVE_SPHERE, .radius = 3}, {3, 3, 3}},
        {{GORAL_PRIMITIVE_CAPSULE, .radius = 1, .height = 7}, {1, 3.5f, 1}},
        {{GORAL_PRIMITIVE_CYLINDER, .radius = 2, .height = 3}, {2, 1.5f, 2}},
        {{GORAL_PRIMITIVE_PLANE, .size = {8, 5, 4}}, {4, 0, 2}},
    };
    goral_scene *scene = new_scene();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        goral_object object = with_mesh(scene, cases[i].desc);
        goral_vec3 half = cases[i].half;
        assert_vec3(box_of(part_of(scene, object)).max, half.x, half.y, half.z, 1e-4);
        goral_mesh_desc desc;
        assert_true(goral_mesh_describe(scene, object, &desc));
        assert_memory_equal(&desc.size, &cases[i].desc.size, sizeof desc.size);
        assert_true(desc.radius == cases[i].desc.radius && desc.height == cases[i].desc.height);
        assert_false(desc.color.set);
    }
    goral_scene_destroy(scene);
}

TEST(boxes_of_any_colour_and_size_share_a_geometry_and_a_surface) {
    test_memory memory = {0};
    goral_scene *scene = scene_with(test_allocator(&memory));
    for (int i = 0; i < 10000; i++) {
        goral_mesh_desc desc = {
            .size = {(float)i, 1, 1}, .color = {true, {(float)i / 1e4f, 0, 0, 1}}, .layer = i % 3};
        desc.roughness.value = (float)i;
        with_mesh(scene, desc);
    }
    assert_true(gr_parts_refresh(scene, 0));
    for (uint32_t i = 0; i < 10000; i++) {
        gr_part part = gr_part_at(scene, i);
        assert_ptr_equal(part.geometry, gr_part_at(scene, 0).geometry);
        assert_ptr_equal(part.surface, gr_part_at(scene, 0).surface);
        assert_near(part.tint.r, (part.slot - 1) / 1e4, 1e-6);
    }
    assert_true(memory.live_bytes < 10000 * 256);
    goral_scene_destroy(scene);
    assert_int_equal(memory.live_bytes, 0);
}

TEST(a_descriptor_reaches_the_part) {
    goral_scene *scene = new_scene();
    goral_image *image = new_image(2, 2);
    goral_object screen = new_object(scene, NULL, no_object);
    goral_object object =
        with_mesh(scene, (goral_mesh_desc){.wireframe = true,
                                           .metallic = 1,
                                           .normal_map = image,
                                           .uv_scale = {true, {2, 3}},
                                           .filter = GORAL_SET(GORAL_FILTER_NEAREST),
                                           .sprite = screen,
                                           .no_shadow = true,
                                           .line_width = 4});
    goral_image_release(image);
    gr_part part = part_of(scene, object);
    assert_int_equal(goral_geometry_describe(part.geometry)->topology, GORAL_TOPOLOGY_LINES);
    assert_int_equal(goral_image_size(part.surface->normal_map.image).width, 2);
    assert_true(part.surface->normal_map.nearest && part.surface->normal_map.scale.value.y == 3);
    assert_true(part.surface->metallic == 1 && !part.casts_shadow && part.line_width == 4);
    assert_true(gr_parts_widest_line(scene) >= 4);
    assert_int_equal(part.sprite, screen.index);
    goral_object_destroy(scene, screen);
    new_object(scene, NULL, no_object);
    assert_int_equal(part_of(scene, object).sprite, 0);
    goral_scene_destroy(scene);
}

TEST(fading_and_hiding_allocate_nothing) {
    test_memory memory = {0};
    goral_scene *scene = scene_with(test_allocator(&memory));
    goral_model *lamp = new_lamp();
    goral_object box = with_mesh(scene, (goral_mesh_desc){0});
    goral_object solid = with_mesh(scene, (goral_mesh_desc){.alpha = GORAL_MESH_ALPHA_OPAQUE});
    goral_object lines = new_object(scene, NULL, no_object);
    goral_object model = new_object(scene, NULL, no_object);
    assert_true(goral_lines_add(scene, lines, &(goral_lines_desc){ends, .point_count = 4}));
    assert_true(goral_model_add(scene, model, &(goral_model_desc){lamp, .hidden = true}));
    goral_model_release(lamp);
    assert_int_equal(part_of(scene, box).alpha, GORAL_ALPHA_OPAQUE);

    size_t requests = memory.requests;
    const goral_color glass = {1, 1, 1, 0.5f};
    assert_true(
        goral_mesh_set_color(scene, box, glass) && goral_mesh_set_color(scene, solid, glass) &&
        goral_lines_set_color(scene, lines, red) && goral_model_set_tint(scene, model, glass));
    assert_int_equal(gr_parts_lit_models(scene)->count, 0);
    assert_true(goral_model_set_hidden(scene, model, false));
    assert_int_equal(gr_parts_lit_models(scene)->count, 1);
    assert_int_equal(part_of(scene, box).alpha, GORAL_ALPHA_BLEND);
    assert_int_equal(part_of(scene, solid).alpha, GORAL_ALPHA_OPAQUE);
    assert_true(part_of(scene, model).is_faded);
    assert_vec3(box_of(part_of(scene, model)).max, 0.5f, 1.5f, 0.5f, 1e-6);
    assert_true(part_of(scene, lines).tint.g == 0);
    assert_true(goral_mesh_set_hidden(scene, box, true) &&
                goral_lines_set_hidden(scene, lines, true));
    assert_int_equal(gr_parts_count(scene), 2);
    assert_int_equal(memory.requests, requests);
    goral_scene_destroy(scene);
}

TEST(lines_copy_their_points_and_share_them_with_clones) {
    goral_scene *scene = new_scene();
    goral_object object = new_object(scene, NULL, no_object);
    goral_vec3 points[] = {ends[0], ends[1]};
    assert_true(goral_lines_add(scene, object, &(goral_lines_desc){points, .point_count = 2}));
    goral_object clone = goral_object_clone(scene, object);
    assert_ptr_equal(part_of(scene, clone).geometry, part_of(scene, object).geometry);
    uint64_t hash = goral_scene_hash(scene);
    points[1].x = 7;
    assert_int_equal(goral_scene_hash(scene), hash);
    assert_true(goral_lines_add(scene, object, &(goral_lines_desc){points, .point_count = 2}));
    assert_int_not_equal(goral_scene_hash(scene), hash);
    assert_vec3(box_of(part_of(scene, object)).max, 7, 2, 3, 0);
    assert_vec3(box_of(part_of(scene, clone)).max, 1, 2, 3, 0);
    assert_true(goral_lines_add(scene, object, NULL));
    assert_int_equal(gr_parts_count(scene), 1);
    goral_scene_destroy(scene);
}

TEST(a_wrong_descriptor_is_named_and_changes_nothing) {
    const struct {
        goral_mesh_desc desc;
        const char *cause;
    } cases[] = {
        {{.shape = 9}, "shape"},
        {{.size = {1, -1, 1}}, "size"},
        {{GORAL_PRIMITIVE_SPHERE, .radius = NAN}, "radius"},
        {{GORAL_PRIMITIVE_SPHERE, .segments = 2}, "segments"},
        {{.metallic = 2}, "metallic"},
        {{.uv_offset = {INFINITY, 0}}, "uv_offset"},
        {{.layer = 1 << 20}, "layer"},
    };
    goral_scene *scene = scene_with((goral_allocator){0});
    goral_object object = with_mesh(scene, (goral_mesh_desc){.color = GORAL_SET(red)});
    uint64_t hash = goral_scene_hash(scene);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(goral_mesh_add(scene, object, &cases[i].desc));
        assert_scene_error(scene, cases[i].cause);
    }
    assert_false(goral_lines_add(scene, object, &(goral_lines_desc){ends, .point_count = 3}));
    assert_scene_error(scene, "3 points");
    assert_false(goral_model_add(scene, object, NULL));
    assert_false(goral_model_set_hidden(scene, object, true));
    assert_scene_error(scene, "has no model");
    assert_false(goral_scene_draw_segment(scene, ends[0], (goral_vec3){NAN, 0, 0}, red));
    assert_int_equal(goral_scene_hash(scene), hash);
    assert_int_equal(gr_parts_count(scene), 1);
    goral_scene_destroy(scene);
}

// ---- With no object

static bool draw_markers(goral_scene *scene, float size) {
    goral_sight sight = {.view = {.size = {64, 48}}};
    return goral_scene_draw_mesh(scene, goral_mat4_identity(),
                                 &(goral_mesh_desc){GORAL_PRIMITIVE_CYLINDER, .radius = size}) &&
           goral_scene_draw_box(scene, (goral_aabb){{0, 0, 0}, {size, 1, 1}}, red) &&
           goral_scene_draw_sphere(scene, (goral_sphere){{0, 0, 0}, size}, red) &&
           goral_scene_draw_axes(scene, goral_mat4_identity(), size) &&
           goral_scene_draw_frustum(scene, &sight, red);
}

static void draw_markers_in_step(const goral_step *step) {
    assert_true(draw_markers(step->scene, 1 + (float)goral_scene_time(step->scene)));
}

TEST(stamps_last_one_step_and_then_allocate_nothing) {
    test_memory memory = {0};
    goral_scene *scene = scene_with(test_allocator(&memory));
    goral_object painter = new_object(scene, NULL, no_object);
    goral_behaviour_add(scene, painter, &(goral_behaviour_desc){.update = draw_markers_in_step});
    run_steps(scene, 2);
    size_t requests = memory.requests;
    run_steps(scene, 200);
    assert_int_equal(memory.requests, requests);
    assert_int_equal(gr_parts_count(scene), 3 + 3 * 5 + 12);
    assert_int_equal(gr_part_at(scene, 0).source, GR_PART_OF_NOTHING);

    size_t held = memory.live_bytes;
    goral_object_destroy(scene, painter);
    run_steps(scene, 1);
    assert_int_equal(gr_parts_count(scene), 0);
    run_steps(scene, 100);
    assert_true(memory.live_bytes + 1000 < held);
    goral_scene_destroy(scene);
    assert_int_equal(memory.live_bytes, 0);
}

TEST(a_drawn_frustum_joins_the_corners_of_the_view) {
    goral_scene *scene = new_scene();
    goral_camera_add(
        scene, new_object(scene, NULL, no_object),
        &(goral_camera_desc){.fov = GORAL_PI / 2, .near_plane = GORAL_SET(1), .far_plane = 10});
    assert_true(goral_scene_draw_frustum(scene, &(goral_sight){.view = {.size = {200, 100}}}, red));
    float length = 0;
    for (uint32_t i = 0; i < gr_parts_count(scene); i++) {
        gr_part part = gr_part_at(scene, i);
        const goral_vec3 *unit = goral_geometry_describe(part.geometry)->positions;
        goral_vec3 from = goral_mat4_transform_point(part.to_world, unit[0]);
        goral_vec3 to = goral_mat4_transform_point(part.to_world, unit[1]);
        assert_near(fabsf(to.x), -2 * to.z, 1e-3);
        assert_near(fabsf(to.y), -to.z, 1e-3);
        length += goral_vec3_length(goral_vec3_sub(to, from));
    }
    assert_near(length, 12 + 120 + 4 * 9 * sqrt(6), 1e-2);
    goral_scene_destroy(scene);
}

static bool furnish(goral_allocator allocator) {
    goral_scene *scene = scene_with(allocator);
    goral_model *lamp = new_lamp();
    goral_frustum frustum = goral_frustum_from_mat4(goral_mat4_perspective(1, 1, 1, 10));
    bool done = scene != NULL;
    for (int i = 0; done && i < 50; i++) {
        goral_object object = goral_object_create(scene, NULL);
        done = goral_mesh_add(scene, object, &(goral_mesh_desc){.wireframe = i % 2}) &&
               (i > 1 ||
                goral_lines_add(scene, object, &(goral_lines_desc){ends, .point_count = 4})) &&
               goral_model_add(scene, object, &(goral_model_desc){.model = lamp}) &&
               (i < 40 || goral_objects_in_frustum(scene, &frustum, NULL, 0) >= 0);
    }
    done = done && draw_markers(scene, 1);
    goral_model_release(lamp);
    goral_scene_destroy(scene);
    return done;
}

TEST(bounds_hold_what_shows_beneath_an_object) {
    goral_scene *scene = scene_with((goral_allocator){0});
    goral_object box = with_mesh(scene, (goral_mesh_desc){.size = {2, 4, 6}});
    goral_object rod = new_object(scene, NULL, box);
    goral_object apart = with_mesh(scene, (goral_mesh_desc){0});
    goral_object hidden = with_mesh(scene, (goral_mesh_desc){.size = {99, 99, 99}, .hidden = true});
    assert_true(goral_lines_add(scene, rod, &(goral_lines_desc){ends, .point_count = 4}));
    assert_true(goral_object_set_position(scene, apart, (goral_vec3){-8, 0, 0}));
    assert_true(goral_scene_draw_box(scene, (goral_aabb){.max = {50, 50, 50}}, red));
    const struct {
        goral_object object;
        goral_aabb box;
    } cases[] = {{rod, {{0, 0, 0}, {4, 5, 6}}},
                 {box, {{-1, -2, -3}, {4, 5, 6}}},
                 {no_object, {{-8.5f, -2, -3}, {4, 5, 6}}}};
    for (size_t i = 0; i < GR_COUNT_OF(cases); i++) {
        goral_aabb found = goral_object_bounds(scene, cases[i].object);
        assert_true(goral_vec3_distance(found.min, cases[i].box.min) < 1e-5f);
        assert_true(goral_vec3_distance(found.max, cases[i].box.max) < 1e-5f);
    }
    assert_false(goral_aabb_contains(goral_object_bounds(scene, hidden), (goral_vec3){0}));
    goral_object_destroy(scene, apart);
    assert_false(goral_aabb_contains(goral_object_bounds(scene, apart), (goral_vec3){0}));
    goral_scene_destroy(scene);
}

TEST(each_refusal_of_memory_is_an_error) {
    refuse_each_allocation(furnish);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shape_has_the_size_that_was_asked_for),
        cmocka_unit_test(boxes_of_any_colour_and_size_share_a_geometry_and_a_surface),
        cmocka_unit_test(a_descriptor_reaches_the_part),
        cmocka_unit_test(fading_and_hiding_allocate_nothing),
        cmocka_unit_test(lines_copy_their_points_and_share_them_with_clones),
        cmocka_unit_test(a_wrong_descriptor_is_named_and_changes_nothing),
        cmocka_unit_test(stamps_last_one_step_and_then_allocate_nothing),
        cmocka_unit_test(a_drawn_frustum_joins_the_corners_of_the_view),
        cmocka_unit_test(bounds_hold_what_shows_beneath_an_object),
        cmocka_unit_test(each_refusal_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
