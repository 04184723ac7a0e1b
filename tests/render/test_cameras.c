// Layers and cameras, seen through the real renderer.
#include "render/darkroom.h"

static const goral_vec3 origin;
static const goral_sprite_look plain;

static void set_layer(goral_layer_desc desc) {
    assert_true(goral_scene_set_layer(room.scene, &desc));
}

static goral_object put_in_layer(uint32_t color, float x, float y, int32_t layer) {
    return put_block((goral_size){4, 4}, color, (goral_vec3){x, y, 0},
                     (goral_sprite_look){.layer = layer});
}

TEST(in_a_layer_sorted_by_y_the_lower_sprite_is_in_front) {
    empty_darkroom(BLACK);
    goral_object red = put_in_layer(RED, 0, -1, 0);
    put_in_layer(GREEN, 0, 0, 0);
    photograph(16, 16);
    assert_block(GREEN, 6, 6, 4, 4);
    set_layer((goral_layer_desc){.sort = GORAL_SORT_Y});
    photograph(16, 16);
    assert_block(RED, 6, 7, 4, 4);
    goral_object_set_position(room.scene, red, (goral_vec3){0, 1, 0});
    photograph(16, 16);
    assert_block(GREEN, 6, 6, 4, 4);
    goral_sprite_set_look(room.scene, red, &(goral_sprite_look){.order = 1});
    photograph(16, 16);
    assert_block(RED, 6, 5, 4, 4);
}

TEST(a_frame_with_no_object_sorts_by_y_too) {
    empty_darkroom(BLACK);
    set_layer((goral_layer_desc){.sort = GORAL_SORT_Y});
    const goral_sheet *red = goral_sprite_get_state(room.scene, put_in_layer(RED, 100, 0, 0)).sheet;
    put_in_layer(GREEN, 0, 0, 0);
    goral_scene_draw_frame(room.scene, &(goral_frame_draw){red, .position = {0, 1, 0}});
    photograph(16, 16);
    assert_block(GREEN, 6, 6, 4, 4);
    goral_scene_draw_frame(room.scene, &(goral_frame_draw){red, .position = {0, -1, 0}});
    photograph(16, 16);
    assert_block(RED, 6, 7, 4, 4);
}

TEST(a_layer_shows_its_share_of_the_cameras_motion) {
    empty_darkroom(BLACK);
    set_layer((goral_layer_desc){-1, .parallax = GORAL_SET({0.25f, 0})});
    set_layer((goral_layer_desc){1, .parallax = GORAL_SET({2, 2})});
    put_in_layer(RED, 0, 0, -1);
    put_in_layer(GREEN, 0, 0, 0);
    put_in_layer(BLUE, 0, 0, 1);
    put_camera((goral_vec3){8, 4, 0}, (goral_camera_desc){.ortho_height = 40});
    photograph(40, 40);
    assert_block(RED, 18 - 2, 18, 4, 4);
    assert_block(GREEN, 18 - 8, 18 + 4, 4, 4);
    assert_block(BLUE, 18 - 16, 18 + 8, 4, 4);
}

TEST(a_screen_layer_counts_pixels_from_its_anchor_whatever_the_camera) {
    empty_darkroom(BLACK);
    goral_scene_set_settings(room.scene, &(goral_scene_settings){.pixels_per_unit = 16});
    put_in_layer(RED, 3, -3, 10);
    put_in_layer(GREEN, -2, 2, 11);
    put_in_layer(BLUE, 0, 0, 12);
    photograph(41, 30);
    set_layer((goral_layer_desc){10, .screen = true, .anchor = GORAL_SET({0, 0})});
    set_layer((goral_layer_desc){11, .screen = true, .anchor = GORAL_SET({1, 1})});
    set_layer((goral_layer_desc){12, .screen = true, .height = 10});
    put_camera((goral_vec3){70, 3, 9}, (goral_camera_desc){.fov = 1});
    photograph(41, 30);
    assert_block(RED, 1, 1, 4, 4);
    assert_block(GREEN, 37, 26, 4, 4);
    assert_block(BLUE, 14, 9, 12, 12);
}

TEST(a_pixel_perfect_camera_scales_by_a_whole_number_between_black_bars) {
    empty_darkroom(BLUE);
    goral_object camera = put_camera(origin, (goral_camera_desc){.resolution = {16, 10}});
    put_in_layer(RED, -6, 3, 0);
    photograph(62, 33);
    assert_block(RED, 7, 1, 12, 12);
    assert_int_equal(color_at(6, 1), BLACK);
    assert_int_equal(color_at(54, 30), BLUE);
    assert_int_equal(color_at(55, 30), BLACK);
    assert_int_equal(color_at(54, 31), BLACK);

    goral_camera_add(room.scene, camera, &(goral_camera_desc){.resolution = {0, 10}});
    photograph(62, 30);
    assert_block(RED, 7, 0, 12, 12);
    assert_block(BLACK, 0, 0, 0, 0);

    goral_camera_add(room.scene, camera, &(goral_camera_desc){.resolution = {16, 10}});
    photograph(12, 8);
    assert_block(RED, 0, 0, 2, 3);
}

TEST(under_a_pixel_perfect_camera_even_a_turned_sprite_keeps_to_the_grid) {
    empty_darkroom(BLUE);
    put_camera((goral_vec3){0.3f, 0.6f, 0}, (goral_camera_desc){.resolution = {16, 16}});
    goral_object_set_rotation(room.scene, put_in_layer(RED, 0.4f, 0.2f, 0),
                              goral_quat_from_euler((goral_vec3){0, 0, 0.5f}));
    photograph(64, 64);
    assert_true(extent_of(RED).width >= 16);
    for (int32_t i = 0; i < 64 * 64; i++)
        assert_int_equal(color_at(i % 64, i / 64), color_at(i % 64 & ~3, i / 64 & ~3));
}

TEST(what_a_pixel_perfect_camera_follows_does_not_shiver) {
    empty_darkroom(BLUE);
    goral_scene_set_settings(room.scene, &(goral_scene_settings){.pixels_per_unit = 16});
    goral_object hero = put_block((goral_size){3, 5}, RED, origin, plain);
    goral_object_set_parent(room.scene,
                            put_camera(origin, (goral_camera_desc){.resolution = {16, 12}}), hero,
                            GORAL_KEEP_LOCAL);
    photograph(32, 24);
    goral_rect first = extent_of(RED);
    assert_int_equal(first.width * first.height, 6 * 10);
    for (int i = -40; i < 40; i++) {
        goral_object_set_position(room.scene, hero,
                                  (goral_vec3){(float)i / 160, (float)i / 128, 0});
        photograph(32, 24);
        assert_block(RED, first.x, first.y, 6, 10);
    }
}

TEST(cameras_share_the_view_and_the_hud_lies_over_both) {
    empty_darkroom(BLACK);
    put_camera((goral_vec3){100, 0, 0}, (goral_camera_desc){20, .viewport = {0, 0, 0.5f, 1}});
    put_camera((goral_vec3){-100, 0, 0},
               (goral_camera_desc){20, .viewport = {0.5f, 0, 0.5f, 0.5f},
                                   .background = GORAL_SET(color_of(WHITE))});
    put_camera(origin, (goral_camera_desc){.ortho_height = 1});
    put_in_layer(RED, 109, 5, 0);
    put_block((goral_size){8, 8}, GREEN, (goral_vec3){-100, 0, 0}, plain);
    set_layer((goral_layer_desc){5, .screen = true});
    put_in_layer(BLUE, 0, -4, 5);
    photograph(40, 20);
    assert_block(RED, 17, 3, 3, 4);
    assert_block(GREEN, 28, 3, 4, 4);
    assert_block(BLUE, 18, 12, 4, 4);
    assert_int_equal(color_at(20, 9), WHITE);
    assert_int_equal(color_at(30, 10), BLACK);
}

TEST(the_hud_lies_over_a_minimap_and_a_camera_may_have_one_of_its_own) {
    empty_darkroom(BLACK);
    put_camera(origin, (goral_camera_desc){20, .viewport = {0, 0, 0.5f, 0.5f},
                                           .background = GORAL_SET(color_of(WHITE)),
                                           .last_layer = GORAL_SET(5), .hud = true});
    goral_object whole = put_camera(origin, (goral_camera_desc){.resolution = {20, 20}});
    assert_object(goral_scene_camera(room.scene), whole);
    set_layer((goral_layer_desc){5, .screen = true});
    set_layer((goral_layer_desc){6, .screen = true});
    put_in_layer(GREEN, 0, 0, 5);
    put_in_layer(RED, 0, 0, 6);
    photograph(40, 40);
    assert_block(GREEN, 8, 8, 4, 4);
    assert_block(RED, 16, 16, 8, 8);
    goral_input input = {.mouse = {12, 8}, .view_size = {40, 40}};
    assert_vec3(goral_mouse_in_layer(room.scene, &input, 5), 2, 2, 0, 1e-4);
    assert_vec3(goral_mouse_in_layer(room.scene, &input, 6), -4, 6, 0, 1e-4);
}

TEST(a_sharp_layer_has_the_coarse_pictures_units_but_not_its_grid) {
    empty_darkroom(BLACK);
    put_camera(origin, (goral_camera_desc){.resolution = {10, 10}});
    set_layer((goral_layer_desc){1, .screen = true, .anchor = GORAL_SET({0, 0}), .sharp = true});
    put_in_layer(RED, 2.25f, -2, 1);
    photograph(46, 40);
    assert_block(RED, 4, 0, 16, 16);
}

TEST(a_figures_parts_sort_as_one) {
    empty_darkroom(BLACK);
    set_layer((goral_layer_desc){.sort = GORAL_SORT_Y});
    const goral_sprite_look part = {.sort_with_parent = true};
    goral_object figure = new_object(room.scene, NULL, no_object);
    goral_object shadow = put_block((goral_size){4, 4}, RED, (goral_vec3){0, -3, 0}, part);
    goral_object body = put_block((goral_size){4, 4}, GREEN, origin, part);
    goral_object hat = goral_object_clone(room.scene, shadow);
    goral_object_set_position(room.scene, hat, (goral_vec3){0, 3, 0});
    goral_object_set_parent(room.scene, shadow, figure, GORAL_KEEP_LOCAL);
    goral_object_set_parent(room.scene, body, figure, GORAL_KEEP_LOCAL);
    goral_object_set_parent(room.scene, hat, body, GORAL_KEEP_LOCAL);
    put_block((goral_size){2, 12}, BLUE, (goral_vec3){2, 1, 0}, plain);
    photograph(16, 16);
    assert_block(GREEN, 6, 7, 4, 3);
    assert_int_equal(color_at(9, 4), RED);
    goral_object_set_position(room.scene, figure, (goral_vec3){0, 2, 0});
    photograph(16, 16);
    assert_block(BLUE, 9, 1, 2, 12);
}

TEST(an_overlay_camera_shows_only_its_own_layers) {
    empty_darkroom(BLACK);
    put_camera(origin, (goral_camera_desc){.resolution = {10, 10}, .last_layer = GORAL_SET(0)});
    put_camera(origin, (goral_camera_desc){.ortho_height = 30,
                                           .viewport = {0, 0, 1, 1},
                                           .background = GORAL_SET({0}),
                                           .first_layer = GORAL_SET(1)});
    put_in_layer(RED, 0, 0, 0);
    put_in_layer(GREEN, 10, 10, 1);
    photograph(30, 30);
    assert_block(RED, 9, 9, 12, 12);
    assert_block(GREEN, 23, 3, 4, 4);
}

TEST(cameras_that_face_each_other_each_see_the_nearer_sprite) {
    empty_darkroom(BLACK);
    put_camera(origin, (goral_camera_desc){10, .viewport = {0, 0, 0.5f, 1}});
    goral_object behind =
        put_camera(origin, (goral_camera_desc){10, .viewport = {0.5f, 0, 0.5f, 1}});
    goral_object_set_rotation(room.scene, behind, (goral_quat){0, 1, 0, 0});
    goral_object red = put_block((goral_size){4, 4}, RED, (goral_vec3){0, 0, 1}, plain);
    put_in_layer(GREEN, 0, 0, 0);
    for (int round = 0; round < 3; round++) {
        photograph(20, 10);
        assert_block(RED, 3, 3, 4, 4);
        assert_block(GREEN, 13, 3, 4, 4);
        // Enough to carry the second order across a block of records.
        for (int i = 0; i < 900; i++)
            goral_object_set_position(room.scene, goral_object_clone(room.scene, red),
                                      (goral_vec3){99, 0, 0});
    }
    goral_object_set_position(room.scene, red, (goral_vec3){0, 0, -1});
    photograph(20, 10);
    assert_block(GREEN, 3, 3, 4, 4);
    assert_block(RED, 13, 3, 4, 4);
}

TEST(a_camera_draws_into_an_image_that_a_sprite_shows_in_the_same_picture) {
    empty_darkroom(BLUE);
    const goral_image *screen = image_of(12, 8, NULL);
    goral_object camera =
        put_camera((goral_vec3){100, 0, 0},
                   (goral_camera_desc){8, .target = screen, .background = GORAL_SET({0})});
    put_in_layer(RED, 96, 2, 0);
    put_in_layer(0x00FF0080, 104, -2, 0);
    put_sprite(sheet_of(screen, NULL, 0), origin, plain);
    assert_object(goral_scene_camera(room.scene), no_object);
    photograph(20, 20);
    assert_block(RED, 4, 6, 4, 4);
    assert_block(0x00807FFF, 12, 10, 4, 4);
    goral_object_set_position(room.scene, camera, (goral_vec3){98, 0, 0});
    photograph(20, 20);
    assert_block(RED, 6, 6, 4, 4);
}

TEST(a_camera_that_sees_its_own_image_sees_the_picture_before) {
    empty_darkroom(BLACK);
    const goral_image *screen = image_of(32, 4, NULL);
    put_camera((goral_vec3){-4, 0, 0}, (goral_camera_desc){4, .target = screen});
    put_sprite(sheet_of(screen, NULL, 0), origin, plain);
    put_in_layer(RED, -18, 0, 0);
    for (int32_t pictures = 1; pictures < 4; pictures++) {
        photograph(32, 4);
        assert_block(RED, 0, 0, 4 * pictures, 4);
    }
}

TEST(billboards_turn_to_the_camera_and_other_sprites_do_not) {
    empty_darkroom(BLACK);
    const goral_size size = {4, 8};
    goral_object camera = put_camera(origin, (goral_camera_desc){.ortho_height = 20});
    // From the side, and 60 degrees above: the world's -Z is to the right.
    goral_object_set_rotation(room.scene, camera,
                              goral_quat_from_euler((goral_vec3){-GORAL_PI / 3, GORAL_PI / 2, 0}));
    goral_object spark = put_block(size, RED, (goral_vec3){0, 0, 6},
                                   (goral_sprite_look){.billboard = GORAL_BILLBOARD_FACING});
    put_block(size, GREEN, (goral_vec3){0, 0, -6},
              (goral_sprite_look){.billboard = GORAL_BILLBOARD_UPRIGHT});
    put_block(size, BLUE, origin, plain);
    photograph(20, 20);
    assert_block(RED, 2, 6, 4, 8);
    assert_block(GREEN, 14, 8, 4, 4);
    assert_block(BLUE, 0, 0, 0, 0);
    for (int i = 0; i < 8; i++) {
        goral_object_set_rotation(
            room.scene, spark, goral_quat_from_euler((goral_vec3){0, GORAL_PI * (float)i / 4, 0}));
        photograph(20, 20);
        assert_block(RED, 2, 6, 4, 8);
    }
    goral_object_set_rotation(room.scene, spark,
                              goral_quat_from_euler((goral_vec3){0, 0, GORAL_PI / 2}));
    photograph(20, 20);
    assert_block(RED, 0, 8, 8, 4);
}

static goral_camera_desc random_camera(test_random *random) {
    goral_camera_desc desc = {.hud = random_below(random, 2)};
    uint32_t kind = random_below(random, 3);
    desc.fov = kind == 0 ? random_between(random, 0.5f, 1.2f) : 0;
    desc.ortho_height = kind == 1 ? random_between(random, 40, 90) : 0;
    desc.resolution = (goral_size){kind == 2 ? 40 : 0, kind == 2 ? 30 : 0};
    if (random_below(random, 2))
        desc.viewport = (goral_viewport){0.25f, 0.1f, 0.7f, 0.8f};
    return desc;
}

TEST(a_sprite_put_under_a_pixel_is_drawn_there) {
    test_random random = {7};
    for (int round = 0; round < 60; round++) {
        empty_darkroom(BLACK);
        set_layer((goral_layer_desc){1, .parallax = GORAL_SET({0.5f, 1.5f})});
        set_layer((goral_layer_desc){2, .screen = true, .anchor = GORAL_SET({1, 0.3f}),
                                     .sharp = round % 2});
        goral_object camera = put_camera((goral_vec3){random_between(&random, -500, 500),
                                                      random_between(&random, -500, 500), 60},
                                         random_camera(&random));
        goral_object_set_rotation(
            room.scene, camera,
            goral_quat_from_euler((goral_vec3){0.2f, -0.1f, random_between(&random, -3, 3)}));
        goral_sight sight = {.view.size = {128, 96}, .layer = round % 3};
        goral_rect area = goral_screen_area(room.scene, &sight);
        goral_vec2 pixel = {(float)area.x + (float)area.width * random_between(&random, 0.2f, 0.8f),
                            (float)area.y +
                                (float)area.height * random_between(&random, 0.2f, 0.8f)};
        goral_vec3 point;
        goral_vec2 back;
        assert_true(goral_screen_to_world(room.scene, &sight, pixel, -3, &point));
        assert_true(goral_world_to_screen(room.scene, &sight, point, &back));
        assert_near(back.x, pixel.x, 0.01);
        assert_near(back.y, pixel.y, 0.01);
        put_block((goral_size){4, 4}, RED, point, (goral_sprite_look){.layer = sight.layer});
        photograph(128, 96);
        goral_rect drawn = extent_of(RED);
        assert_near(drawn.x + drawn.width / 2.0, pixel.x, 2);
        assert_near(drawn.y + drawn.height / 2.0, pixel.y, 2);
    }
}

TEST(a_camera_that_pans_along_a_row_is_sent_only_what_it_sees) {
    empty_darkroom(BLACK);
    goral_object row[40];
    for (int i = 0; i < 40; i++) {
        const goral_sheet *sheet =
            i < 2 ? sheet_of(image_of(1, 1, &(uint32_t){i ? GREEN : RED}), NULL, 0)
                  : goral_sprite_get_state(room.scene, row[i - 2]).sheet;
        row[i] =
            put_sprite(sheet, (goral_vec3){20 * (float)i + 0.5f, 0.5f, 0}, (goral_sprite_look){0});
    }
    goral_object camera = put_camera((goral_vec3){0}, (goral_camera_desc){.ortho_height = 8});
    for (int i = 0; i < 40; i += 7) {
        goral_object_set_position(room.scene, camera, (goral_vec3){20 * (float)i, 0, 0});
        for (int still = 0; still < 2; still++) {
            photograph(8, 8);
            assert_block(i % 2 ? GREEN : RED, 4, 3, 1, 1);
            goral_render_stats sent = goral_renderer_stats(goral_app_renderer(room.app));
            assert_int_equal(sent.sprites, 1);
            assert_true(!still || sent.uploaded_bytes == 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_camera_that_pans_along_a_row_is_sent_only_what_it_sees),
        cmocka_unit_test(in_a_layer_sorted_by_y_the_lower_sprite_is_in_front),
        cmocka_unit_test(a_frame_with_no_object_sorts_by_y_too),
        cmocka_unit_test(a_layer_shows_its_share_of_the_cameras_motion),
        cmocka_unit_test(a_screen_layer_counts_pixels_from_its_anchor_whatever_the_camera),
        cmocka_unit_test(a_pixel_perfect_camera_scales_by_a_whole_number_between_black_bars),
        cmocka_unit_test(under_a_pixel_perfect_camera_even_a_turned_sprite_keeps_to_the_grid),
        cmocka_unit_test(what_a_pixel_perfect_camera_follows_does_not_shiver),
        cmocka_unit_test(cameras_share_the_view_and_the_hud_lies_over_both),
        cmocka_unit_test(the_hud_lies_over_a_minimap_and_a_camera_may_have_one_of_its_own),
        cmocka_unit_test(a_sharp_layer_has_the_coarse_pictures_units_but_not_its_grid),
        cmocka_unit_test(a_figures_parts_sort_as_one),
        cmocka_unit_test(an_overlay_camera_shows_only_its_own_layers),
        cmocka_unit_test(cameras_that_face_each_other_each_see_the_nearer_sprite),
        cmocka_unit_test(a_camera_draws_into_an_image_that_a_sprite_shows_in_the_same_picture),
        cmocka_unit_test(a_camera_that_sees_its_own_image_sees_the_picture_before),
        cmocka_unit_test(billboards_turn_to_the_camera_and_other_sprites_do_not),
        cmocka_unit_test(a_sprite_put_under_a_pixel_is_drawn_there),
    };
    return cmocka_run_group_tests(tests, open_darkroom, close_darkroom);
}
