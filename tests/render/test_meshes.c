// What unlit meshes and lines show: their maps, alpha, order, instances and materials.
#include "render/optics.h"

static const goral_vec3 origin;

// One unit is four pixels in a picture eight high.
static goral_object begin(uint32_t background) {
    empty_darkroom(background);
    return put_camera((goral_vec3){0, 0, 5}, (goral_camera_desc){.ortho_height = 2});
}

static goral_mesh_desc flat(uint32_t color, float side) {
    return (goral_mesh_desc){
        .size = {side, side, 0.01f}, .color = GORAL_SET(color_of(color)), .unlit = true};
}

static void put_mapped(goral_geometry_desc geometry, goral_texture map) {
    begin(BLACK);
    put_surface(geometry, (goral_surface){.color_map = map, .unlit = true}, NULL);
}

static void assert_corners(uint32_t top_left, uint32_t top_right, uint32_t left, uint32_t right) {
    photograph(8, 8);
    const uint32_t got[] = {color_at(2, 2), color_at(6, 2), color_at(2, 6), color_at(6, 6)};
    assert_memory_equal(got, ((uint32_t[]){top_left, top_right, left, right}), sizeof got);
}

TEST(every_unlit_level_reaches_the_picture_unchanged) {
    uint32_t colors[256];
    for (uint32_t i = 0; i < 256; i++)
        colors[i] = i << 24 | (255 - i) << 16 | (i * 7 & 255) << 8 | 255;
    begin(BLACK);
    put_surface(
        square_geometry(),
        (goral_surface){.color_map = {image_of(16, 16, colors), .nearest = true}, .unlit = true},
        NULL);
    photograph(32, 32);
    for (int32_t i = 0; i < 256; i++)
        assert_int_equal(color_at(i % 16 * 2, i / 16 * 2), colors[i]);

    begin(BLACK);
    for (int32_t i = 0; i < 256; i++) {
        goral_ray at =
            goral_screen_ray(room.scene, &(goral_sight){.view.size = {16, 16}},
                             (goral_vec2){(float)(i & 15) + 0.5f, (float)(i >> 4) + 0.5f});
        put_mesh((goral_vec3){at.origin.x, at.origin.y, 0}, flat(colors[i], 0.125f));
    }
    photograph(16, 16);
    for (int32_t i = 0; i < 256; i++)
        assert_int_equal(color_at(i % 16, i / 16), colors[i]);
    assert_int_equal(render_stats().draws, 1);
    assert_int_equal(render_stats().triangles, 256 * 12);
    assert_int_equal(goral_scene_cull_counts(room.scene).parts_drawn, 256);
}

TEST(a_map_is_moved_turned_wrapped_and_read_by_either_uvs) {
    const goral_vec2 across[] = {{1, 0}, {1, 1}, {0, 1}, {0, 0}};
    goral_geometry_desc geometry = square_geometry();
    geometry.second_uvs = across;
    const struct {
        goral_texture map;
        uint32_t want[4];
    } cases[] = {
        {{.second_uvs = true}, {GREEN, RED, WHITE, BLUE}},
        {{.offset = {0.5f, 0}}, {GREEN, RED, WHITE, BLUE}},
        {{.offset = {0.5f, 0}, .wrap_u = GORAL_WRAP_CLAMP}, {GREEN, GREEN, WHITE, WHITE}},
        {{.offset = {0, 1}, .wrap_v = GORAL_WRAP_MIRROR}, {BLUE, WHITE, RED, GREEN}},
        {{.scale = GORAL_SET({0.5f, 1})}, {RED, RED, BLUE, BLUE}},
        {{.rotation = GORAL_PI / 2}, {BLUE, RED, WHITE, GREEN}}, // (u, v) reads (v, -u)
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        begin(BLACK);
        goral_texture map = cases[i].map;
        map.image = image_of(2, 2, (uint32_t[]){RED, GREEN, BLUE, WHITE});
        map.nearest = true;
        put_surface(geometry, (goral_surface){.color_map = map, .unlit = true}, NULL);
        assert_corners(cases[i].want[0], cases[i].want[1], cases[i].want[2], cases[i].want[3]);
    }
}

TEST(a_fine_pattern_averages_in_linear_light) {
    goral_image *checks = goral_image_create(
        &(goral_image_desc){{2, 2},
                            .pixels = (uint8_t[]){0, 0, 0, 255, 255, 255, 255, 255, 255, 255, 255,
                                                  255, 0, 0, 0, 255}},
        NULL);
    put_mapped(square_geometry(), (goral_texture){checks, .scale = GORAL_SET({37, 37})});
    goral_image_release(checks);
    photograph(8, 8);
    for (int32_t i = 0; i < 64; i++)
        assert_light(i % 8, i / 8, ((triple){{0.5, 0.5, 0.5}}));
}

TEST(alpha_is_ignored_cut_or_blended) {
    const uint32_t want[][2] = {{RED, RED}, {BLUE, RED}, {0x3300CCFF, 0x990066FF}};
    for (goral_alpha alpha = GORAL_ALPHA_OPAQUE; alpha <= GORAL_ALPHA_BLEND; alpha++) {
        begin(BLUE);
        goral_texture map = {image_of(2, 1, (uint32_t[]){0xFF000033, 0xFF000099}), .nearest = true};
        put_surface(square_geometry(),
                    (goral_surface){.alpha = alpha, .unlit = true, .color_map = map}, NULL);
        assert_corners(want[alpha][0], want[alpha][1], want[alpha][0], want[alpha][1]);
    }
}

TEST(sparse_leaves_keep_their_cover_from_afar) {
    static uint32_t leaves[128 * 128];
    test_random random = {2};
    for (size_t i = 0; i < COUNT_OF(leaves); i++)
        leaves[i] = random_below(&random, 4) ? 0xFF000000 : RED;
    begin(BLUE);
    goral_texture map = {image_of(128, 128, leaves), .nearest = true};
    put_surface(square_geometry(),
                (goral_surface){.alpha = GORAL_ALPHA_MASK, .unlit = true, .color_map = map}, NULL);
    photograph(20, 20);
    int covered = 0;
    for (int32_t i = 0; i < 400; i++)
        covered += color_at(i % 20, i / 20) != BLUE;
    assert_in_range(covered, 40, 130);
}

TEST(a_faded_model_shows_its_nearest_surface_and_ignores_its_own_alpha) {
    // The near triangle comes first, so that the far one would be drawn over it.
    const goral_vec3 corners[] = {{-9, -3, 1}, {9, -3, 1}, {0, 9, 1},
                                  {-9, -3, 0}, {9, -3, 0}, {0, 9, 0}};
    const goral_vec4 near = {1, 0, 0, 0.2f};
    const goral_vec4 far = {0, 1, 0, 1};
    begin(BLUE);
    goral_object object = put_surface(
        (goral_geometry_desc){.positions = corners,
                              .vertex_count = 6,
                              .colors = (goral_vec4[]){near, near, near, far, far, far}},
        (goral_surface){.unlit = true}, NULL);
    goral_model_desc desc;
    assert_true(goral_model_describe(room.scene, object, &desc));
    desc.tint = (goral_optional_color)GORAL_SET({1, 1, 1, 0.6f});
    assert_true(goral_model_add(room.scene, object, &desc));
    assert_corners(0x990066FF, 0x990066FF, 0x990066FF, 0x990066FF);
}

TEST(an_edge_on_a_transparent_ground_keeps_its_colour) {
    begin(0);
    put_mesh((goral_vec3){0.125f, 0, 0}, flat(0x4080C0FF, 1));
    photograph(8, 8);
    assert_int_equal(color_at(1, 4), 0);
    assert_int_equal(color_at(2, 4) >> 8, 0x4080C0);
    assert_near(color_at(2, 4) & 255, 127.5, 1);
    assert_int_equal(color_at(3, 4), 0x4080C0FF);
    CHANGE_SETTINGS(s.no_antialiasing = true);
    photograph(8, 8);
    assert_int_equal((color_at(2, 4) & 255) % 255, 0);
}

TEST(panes_and_sprites_blend_from_far_to_near_in_any_order_of_making) {
    test_random random = {3};
    for (int trial = 0; trial < 10; trial++) {
        begin(BLACK);
        uint32_t colors[8];
        int first = (int)random_below(&random, 8);
        for (int i = 0; i < 8; i++) {
            int depth = (first + 3 * i) % 8;
            colors[depth] = random_below(&random, 1 << 24) << 8 | 0x66;
            goral_vec3 place = {0, 0, (float)depth - 4};
            if (random_below(&random, 2))
                put_mesh(place, flat(colors[depth], 2));
            else
                put_block((goral_size){2, 2}, colors[depth], place, (goral_sprite_look){0});
        }
        put_mesh((goral_vec3){0, 0, -2.5f}, flat(BLACK, 2)); // hides two
        triple want = {0};
        for (int depth = 2; depth < 8; depth++)
            for (int part = 0; part < 3; part++)
                want.v[part] =
                    0.6 * want.v[part] + 0.4 * (colors[depth] >> (24 - 8 * part) & 255) / 255;
        photograph(4, 4);
        assert_shown(1, 1, want, 2);
    }
}

TEST(lower_layers_are_a_backdrop_and_the_screen_is_on_top) {
    goral_object camera = begin(BLACK);
    put_mesh((goral_vec3){-1, 0, 0}, flat(RED, 2));
    put_block((goral_size){2, 2}, GREEN, (goral_vec3){0, 0, 2}, (goral_sprite_look){.layer = -1});
    put_block((goral_size){2, 1}, BLUE, (goral_vec3){0, -0.5f, -2},
              (goral_sprite_look){.layer = 1});
    assert_corners(RED, GREEN, RED, BLUE);
    goral_scene_set_layer(room.scene, &(goral_layer_desc){.layer = 2, .screen = true});
    put_block((goral_size){8, 4}, WHITE, (goral_vec3){0, 2, -9}, (goral_sprite_look){.layer = 2});
    goral_camera_add(room.scene, camera, &(goral_camera_desc){.ortho_height = 2, .hud = true});
    assert_corners(WHITE, WHITE, RED, BLUE);
    goral_camera_add(room.scene, camera,
                     &(goral_camera_desc){.ortho_height = 2, .first_layer = GORAL_SET(1)});
    assert_corners(WHITE, WHITE, BLUE, BLUE);
}

TEST(viewports_targets_and_coarse_pixels_show_meshes) {
    goral_object camera = begin(BLACK);
    const goral_image *glass = image_of(8, 8, NULL);
    put_mesh((goral_vec3){99.5f, 0.5f, 0}, flat(0x804020FF, 1));
    put_camera((goral_vec3){100, 0, 5},
               (goral_camera_desc){
                   .ortho_height = 2, .target = glass, .background = GORAL_SET(color_of(BLUE))});
    goral_object monitor =
        put_surface(square_geometry(),
                    (goral_surface){.color_map = {glass, .nearest = true}, .unlit = true}, NULL);
    assert_corners(0x804020FF, BLUE, BLUE, BLUE);
    put_camera((goral_vec3){99.5f, 0.5f, 5},
               (goral_camera_desc){.ortho_height = 1, .viewport = {0.5f, 0.5f, 0.5f, 0.5f}});
    assert_corners(0x804020FF, BLUE, BLUE, 0x804020FF);

    goral_object_destroy(room.scene, monitor);
    put_mesh((goral_vec3){-0.4f, 0.4f, 0}, flat(RED, 1));
    goral_camera_add(room.scene, camera,
                     &(goral_camera_desc){.ortho_height = 2, .resolution = {4, 4}});
    photograph(16, 16);
    assert_block(RED, 0, 0, 8, 8);
}

TEST(a_line_keeps_its_width_at_any_depth_and_past_the_eye) {
    empty_darkroom(BLACK);
    put_camera(origin, (goral_camera_desc){.fov = GORAL_PI / 2});
    const goral_vec3 ends[][2] = {
        {{0, -1, -2}, {0, -1, 50}}, {{0, -1, 50}, {0, -1, -2}}, {{0, -1, 1}, {0, -1, 50}}};
    goral_object line = goral_object_create(room.scene, NULL);
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        goral_lines_add(room.scene, line,
                        &(goral_lines_desc){ends[i], 2, .width = 4, .unlit = true});
        photograph(32, 32);
        assert_int_equal(extent_of(WHITE).width, i < 2 ? 4 : 0);
        if (i < 2)
            assert_block(WHITE, 14, 22, 4, 10);
    }
    goral_geometry *point = goral_geometry_create(
        &(goral_geometry_desc){GORAL_TOPOLOGY_POINTS, &(goral_vec3){-17, 0, -16}, 1,
                               .colors = &(goral_vec4){0, 1, 0, 1}},
        NULL);
    put_mesh(origin, (goral_mesh_desc){.geometry = point, .line_width = 6, .unlit = true});
    goral_geometry_release(point);
    photograph(32, 32);
    assert_block(GREEN, 0, 13, 2, 6); // its centre is out of view
}

TEST(a_corner_of_a_terrain_costs_only_that_corner) {
    enum {
        SIDE = 129
    };
    static float heights[SIDE * SIDE];
    goral_geometry *land = goral_geometry_create_terrain(
        &(goral_terrain_desc){heights, .samples = {SIDE, SIDE}}, NULL);
    empty_darkroom(BLACK);
    goral_object ground = put_mesh(origin, (goral_mesh_desc){.geometry = land, .unlit = true});
    goral_geometry_release(land);
    goral_object_set_rotation(room.scene, ground,
                              goral_quat_from_euler((goral_vec3){GORAL_PI / 2, 0, 0.3f}));
    goral_object camera = put_camera(origin, (goral_camera_desc){.ortho_height = 20});
    test_random random = {4};
    for (int trial = 0; trial < 20; trial++) {
        goral_object_set_position(
            room.scene, camera,
            (goral_vec3){random_between(&random, -35, 35), random_between(&random, -35, 35), 5});
        photograph(20, 20);
        assert_block(WHITE, 0, 0, 20, 20);
        assert_true(render_stats().triangles < 2 * 128 * 128 / 4);
    }
}

static void shade(goral_object object, const char *source) {
    goral_shader *shader =
        goral_shader_create(&(goral_shader_desc){source, .name = "own.glsl"}, NULL);
    assert_true(goral_material_add(room.scene, object, &(goral_material_desc){.shader = shader}));
    goral_shader_release(shader);
}

// Frame 1 is one row of two texels at the bottom of its canvas, and lies turned among others.
TEST(a_sprite_drives_the_colour_map) {
    begin(BLACK);
    const goral_frame frames[] = {
        {.rect = {0, 0, 1, 2}},
        {{1, 0, 2, 1}, .canvas = {2, 2}, .trim = GORAL_SET({0, 1}), .rotation = 90}};
    const goral_sheet *sheet =
        sheet_of(image_of(4, 2, (uint32_t[]){WHITE, RED, WHITE, WHITE, BLUE, GREEN, WHITE, WHITE}),
                 frames, 2);
    goral_geometry_desc desc = square_geometry();
    goral_geometry *square = goral_geometry_create(&desc, NULL);
    goral_object sprites[2], meshes[2];
    for (int i = 0; i < 2; i++) {
        sprites[i] = put_sprite(sheet, origin, (goral_sprite_look){.hidden = true});
        goral_sprite_show_frame(room.scene, sprites[i], i);
        meshes[i] =
            put_mesh((goral_vec3){0, 0, (float)i},
                     (goral_mesh_desc){.geometry = square, .sprite = sprites[i], .unlit = true});
    }
    goral_geometry_release(square);
    assert_corners(WHITE, WHITE, RED, GREEN);
    assert_int_equal(render_stats().draws, 1);
    goral_sprite_set_flip(room.scene, sprites[1], true, true);
    assert_corners(GREEN, RED, BLUE, BLUE);

    goral_sprite_set_look(room.scene, sprites[1],
                          &(goral_sprite_look){.hidden = true, .filter = GORAL_FILTER_LINEAR});
    photograph(8, 8);
    for (int32_t i = 32; i < 64; i++)
        assert_int_equal(color_at(i % 8, i / 8) >> 8 & 255, 0); // no white or blue bleeds in
    shade(meshes[1], "void fragment(inout Fragment f) { f.color = vec4(f.frame.xzw * 0.8, 1); }");
    assert_corners(0x3333CCFF, 0x3333CCFF, 0x3333CCFF, 0x3333CCFF);
}

TEST(a_material_sets_what_the_light_falls_on) {
    empty_dark_world(BLACK);
    put_camera((goral_vec3){0, 0, 5}, (goral_camera_desc){.ortho_height = 2});
    put_sun((goral_vec3){1, 0, 1});
    goral_object wall = put_surface(square_geometry(), (goral_surface){0}, NULL);
    shade(
        wall,
        "uniform float rough;\n"
        "void fragment(inout Fragment f) {\n"
        "    f.color.rgb = vec3(0.8, 0.4, 0.2); f.metallic = 1.0; f.roughness = rough;\n"
        "    if (f.uv.x < 0.5) f.world_normal = vec3(0.6, 0, 0.8); else f.normal = vec3(3, 0, 4);\n"
        "    if (f.world.y < 0.0) { f.unlit = true; f.color.rgb = f.toward_eye; }\n"
        "}");
    goral_material_set_float(room.scene, wall, "rough", 0.7f);
    photograph(8, 8);
    triple want = reflected(linear_of(0xCC6633FF), 1, 0.7, (triple){{3, 0, 4}}, (triple){{0, 0, 1}},
                            (triple){{1, 0, 1}});
    assert_light(2, 2, want);
    assert_light(6, 2, want);
    assert_int_equal(color_at(2, 6), BLUE);

    shade(wall, "void fragment(inout Fragment f) {\n    f.colour = vec4(1);\n}");
    assert_corners(0xFF00FFFF, 0xFF00FFFF, 0xFF00FFFF, 0xFF00FFFF);
    assert_int_equal(room.log.count, 1);
    assert_contains(room.log.text, "own.glsl:2:");
}

TEST(only_materials_with_equal_values_are_one_draw) {
    begin(BLACK);
    goral_object base = goral_object_create(room.scene, NULL);
    shade(base, "uniform float red; void fragment(inout Fragment f) { f.color.rgb = vec3(red, 0, "
                "1.0 - red); }");
    for (int i = 0; i < 4; i++) {
        goral_object tile =
            put_mesh((goral_vec3){i & 1 ? 0.5f : -0.5f, i & 2 ? -0.5f : 0.5f, 0}, flat(WHITE, 1));
        goral_material_add(room.scene, tile, &(goral_material_desc){.base = base});
        goral_material_set_float(room.scene, tile, "red", i == 1);
    }
    assert_corners(BLUE, RED, BLUE, BLUE);
    assert_int_equal(render_stats().draws, 2);
}

static size_t *requests;

// With `requests`, it also draws again, which must ask for nothing.
static bool draw_a_world(goral_allocator allocator) {
    goral_scene *scene = goral_scene_create(
        &(goral_scene_desc){.allocator = allocator, .log = test_log_sink(&room.log)}, NULL);
    goral_draw_list *list = goral_draw_list_create(&(goral_draw_list_desc){allocator}, NULL);
    bool drawn = scene && list;
    room.log = (test_log){0};
    for (int i = 0; drawn && i < 3; i++) {
        goral_object object = goral_object_create(scene, NULL);
        drawn =
            goral_light_add(scene, object, &(goral_light_desc){0}) &&
            goral_mesh_add(scene, object, &(goral_mesh_desc){.alpha = (goral_mesh_alpha)(i + 1)});
    }
    for (int again = 0; drawn && again < 2; again++) {
        size_t before = requests ? *requests : 0;
        goral_draw_list_begin(list, &(goral_view){.size = {8, 8}});
        drawn = goral_scene_draw(scene, list);
        assert_true(!again || !requests || *requests == before);
    }
    goral_draw_list_destroy(list);
    goral_scene_destroy(scene);
    return drawn;
}

TEST(a_picture_survives_a_refusal_and_then_needs_no_memory) {
    refuse_each_allocation(draw_a_world);
    static test_memory memory;
    requests = &memory.requests;
    assert_true(draw_a_world(test_allocator(&memory)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_unlit_level_reaches_the_picture_unchanged),
        cmocka_unit_test(a_map_is_moved_turned_wrapped_and_read_by_either_uvs),
        cmocka_unit_test(a_fine_pattern_averages_in_linear_light),
        cmocka_unit_test(alpha_is_ignored_cut_or_blended),
        cmocka_unit_test(sparse_leaves_keep_their_cover_from_afar),
        cmocka_unit_test(a_faded_model_shows_its_nearest_surface_and_ignores_its_own_alpha),
        cmocka_unit_test(an_edge_on_a_transparent_ground_keeps_its_colour),
        cmocka_unit_test(panes_and_sprites_blend_from_far_to_near_in_any_order_of_making),
        cmocka_unit_test(lower_layers_are_a_backdrop_and_the_screen_is_on_top),
        cmocka_unit_test(viewports_targets_and_coarse_pixels_show_meshes),
        cmocka_unit_test(a_line_keeps_its_width_at_any_depth_and_past_the_eye),
        cmocka_unit_test(a_corner_of_a_terrain_costs_only_that_corner),
        cmocka_unit_test(a_sprite_drives_the_colour_map),
        cmocka_unit_test(a_material_sets_what_the_light_falls_on),
        cmocka_unit_test(only_materials_with_equal_values_are_one_draw),
        cmocka_unit_test(a_picture_survives_a_refusal_and_then_needs_no_memory),
    };
    return cmocka_run_group_tests(tests, open_darkroom, close_darkroom);
}
