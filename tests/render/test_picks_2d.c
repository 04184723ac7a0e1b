// Picks among sprites, tiles, shapes and text, against pictures in which each has its own colour.
#include "base/memory.h"
#include "render/id_picture.h"

enum {
    SIDE = 12, // of the page of frames
    CELLS = 6
};

static goral_vec3 random_place(test_random *random) {
    float x = random_between(random, -36, 36);
    return (goral_vec3){x, random_between(random, -26, 26), 0};
}

static bool one_in(test_random *random, uint32_t chances) {
    return random_below(random, chances) == 0;
}

static const goral_image *speckled(test_random *random, uint32_t some, uint32_t rest) {
    uint32_t colors[SIDE * SIDE];
    for (size_t i = 0; i < COUNT_OF(colors); i++)
        colors[i] = one_in(random, 3) ? some : rest;
    return image_of(SIDE, SIDE, colors);
}

static const goral_sheet *packed_sheet(const goral_image *image) {
    static const goral_frame frames[] = {
        {.rect = {0, 0, 7, 5}},
        {{7, 0, 6, 4}, .rotation = 90, .canvas = {11, 8}, .trim = GORAL_SET({4, 1})},
        {{1, 5, 7, 3}, .rotation = -90, .pivot = GORAL_SET({0.2f, 1}), .offset = {2, -1}},
    };
    return sheet_of(image, frames, COUNT_OF(frames));
}

static goral_object put_somewhere(test_random *random) {
    goral_object_desc place = {.position = random_place(random)};
    if (one_in(random, 2))
        place.rotation =
            goral_quat_from_axis_angle((goral_vec3){0, 0, 1}, random_between(random, 0, 7));
    place.position.z = one_in(random, 4) ? random_between(random, -3, 3) : 0;
    float width = random_between(random, 1.5f, 3);
    place.scale = (goral_optional_vec3)GORAL_SET(
        {one_in(random, 4) ? -width : width, random_between(random, 1.5f, 3), 1});
    return goral_object_create(room.scene, &place);
}

static void put_sprites(test_random *random, int count, int32_t layers, bool with_billboards) {
    const goral_sheet *sheets[] = {packed_sheet(speckled(random, 0, WHITE)),
                                   packed_sheet(speckled(random, GREEN, WHITE)),
                                   packed_sheet(speckled(random, BLACK, WHITE))};
    // Black where the third sheet is white.
    uint32_t holes[SIDE * SIDE];
    const uint8_t *pixels = goral_image_pixels(goral_sheet_page(sheets[2], 0));
    for (size_t i = 0; i < COUNT_OF(holes); i++)
        holes[i] = pixels[4 * i] ? BLACK : WHITE;
    const goral_image *mask = image_of(SIDE, SIDE, holes);
    for (int i = 0; i < count; i++) {
        goral_object object = put_somewhere(random);
        uint32_t kind = random_below(random, 3);
        goral_sprite_desc desc = {sheets[kind], .frame = GORAL_SET(i % 3),
                                  .look = {.tint = id_of(object), .hidden = i % 11 == 10}};
        desc.look.layer = (int32_t)random_below(random, (uint32_t)layers);
        desc.look.order = one_in(random, 4);
        desc.look.flip_x = one_in(random, 3);
        desc.look.flip_y = one_in(random, 3);
        desc.look.color_key = (goral_optional_color){.set = kind == 1, .value = color_of(GREEN)};
        desc.look.mask = kind == 2 ? mask : NULL;
        desc.look.billboard = (goral_billboard)(with_billboards ? i % 3 : 0);
        if (one_in(random, 4))
            desc.look.pivot = (goral_optional_vec2)GORAL_SET({-0.5f, 0.8f});
        if (kind == 0 && one_in(random, 3)) {
            desc.look.filter = GORAL_FILTER_LINEAR;
            desc.look.blend = GORAL_BLEND_CUTOUT;
        }
        assert_true(goral_sprite_add(room.scene, object, &desc));
    }
}

static void put_shapes(test_random *random, int count, int32_t layers) {
    for (int i = 0; i < count; i++) {
        goral_object object = put_somewhere(random);
        const goral_vec3 points[] = {{-5, 0, 0}, {2, 4, 0}, {4, -3, 0}};
        goral_shape_desc desc = {.size = {9, 6}, .radius = (float)(i % 2) * 2};
        if (i % 3 == 1)
            desc = (goral_shape_desc){GORAL_SHAPE_CIRCLE, .radius = 4};
        if (i % 3 == 2)
            desc = (goral_shape_desc){GORAL_SHAPE_LINE, .points = points, .point_count = 2 + i % 2};
        desc.pen = (goral_pen){id_of(object), i % 3 != 2 && one_in(random, 2), 1.2f, true,
                               .layer = (int32_t)random_below(random, (uint32_t)layers)};
        desc.pen.width = desc.pen.stroked || desc.points ? desc.pen.width : 0;
        assert_true(goral_shape_add(room.scene, object, &desc));
    }
}

// Its tiles fill their cells, and its objects and its image have holes.
static goral_object put_map(test_random *random, goral_map_desc desc, int32_t layer) {
    uint32_t white[8 * 8];
    memset(white, 255, sizeof white);
    const goral_image *holed = speckled(random, 0, WHITE);
    const goral_tileset tilesets[] = {{.sheet = sheet_of(image_of(8, 8, white), NULL, 0)},
                                      {.sheet = packed_sheet(holed)}};
    goral_tile tiles[CELLS * CELLS];
    for (size_t i = 0; i < COUNT_OF(tiles); i++)
        tiles[i] = one_in(random, 3);
    const goral_map_object objects[] = {{7, .shape = GORAL_MAP_SHAPE_TILE, .position = {-20, 30},
                                         .size = {20, 16}, 0.4f, .tile = 3},
                                        {9, .shape = GORAL_MAP_SHAPE_TILE, .position = {0, 0},
                                         .size = {21, 9}, .tile = 4 | GORAL_TILE_FLIP_X}};
    const goral_map_layer layers[] = {
        {.kind = GORAL_MAP_LAYER_IMAGE, .image = holed, .repeat_x = true, .offset = {3, 40}},
        {"tiles", .blocks = &(goral_tile_block){{0, 0, CELLS, CELLS}, tiles}, .block_count = 1,
         .parallax = GORAL_SET({0.5f, 1})},
        {.kind = GORAL_MAP_LAYER_OBJECTS, .objects = objects, .object_count = 2}};
    desc.size = (goral_size){CELLS, CELLS};
    desc.cell = (goral_size){8, 8};
    desc.tilesets = tilesets, desc.tileset_count = 2;
    desc.layers = layers, desc.layer_count = 3;
    goral_map *map = goral_map_create(&desc, NULL);
    goral_object object =
        goral_object_create(room.scene, &(goral_object_desc){.position = {-15.3f, 24.6f, 0}});
    goral_tilemap_layer among_sprites = {"tiles", .order = GORAL_SET(0)};
    assert_true(goral_tilemap_add(
        room.scene, object,
        &(goral_tilemap_desc){
            map, {layer, .tint = id_of(object)}, &among_sprites, .layer_count = 1}));
    assert_true(goral_tilemap_fill(room.scene, object, "tiles", (goral_rect){1, 1, 2, 1}, 1));
    goral_map_release(map);
    return object;
}

static void put_everything(test_random *random, int32_t layers) {
    put_sprites(random, 30, layers, false);
    put_shapes(random, 9, layers);
    put_map(random, (goral_map_desc){0}, (int32_t)random_below(random, 2));
}

TEST(a_flat_camera_picks_what_is_on_top_in_every_kind_of_layer) {
    for (uint64_t seed = 1; seed <= 6; seed++) {
        test_random random = {seed};
        empty_darkroom(BLACK);
        goral_scene_set_layer(
            room.scene, &(goral_layer_desc){1, GORAL_SORT_Y, .parallax = GORAL_SET({0.5f, 1.5f})});
        goral_scene_set_layer(room.scene, &(goral_layer_desc){2, .screen = true, .sharp = seed == 6,
                                                              .anchor = GORAL_SET({0.4f, 0.55f})});
        goral_camera_desc camera = {.ortho_height = 61};
        if (seed == 2)
            camera.viewport = (goral_viewport){0.25f, 0, 0.75f, 0.9f};
        if (seed > 3)
            camera = (goral_camera_desc){.resolution = {45, 33}};
        put_camera((goral_vec3){5.3f, -2.2f, 0}, camera);
        put_everything(&random, 3);
        assert_picks_match_picture(false);
        assert_rectangles_match_pixels(&random);
    }
}

TEST(the_order_of_drawing_holds_under_a_tilted_camera) {
    for (uint64_t seed = 11; seed <= 12; seed++) {
        test_random random = {seed};
        empty_darkroom(BLACK);
        goral_object camera = put_camera((goral_vec3){20, -30, 45}, (goral_camera_desc){0});
        goral_object_set_rotation(
            room.scene, camera, goral_quat_look((goral_vec3){-20, 30, -45}, (goral_vec3){0, 0, 1}));
        put_sprites(&random, 30, 2, false);
        put_map(&random, (goral_map_desc){0}, 0);
        assert_picks_match_picture(false);
        assert_rectangles_match_pixels(&random);

        goral_scene_clear(room.scene);
        camera = put_camera((goral_vec3){30, 25, 45}, (goral_camera_desc){0});
        goral_object_set_rotation(
            room.scene, camera,
            goral_quat_look((goral_vec3){-30, -25, -45}, (goral_vec3){0, 1, 0}));
        put_sprites(&random, 30, 2, true);
        assert_picks_match_picture(false);
    }
}

TEST(a_hit_on_a_map_names_its_cell_or_object_in_every_orientation) {
    const goral_sight sight = {.view.size = {200, 200}};
    for (int turn = 0; turn < 6; turn++) {
        test_random random = {(uint64_t)turn};
        empty_darkroom(BLACK);
        goral_object map = put_map(
            &random,
            (goral_map_desc){.orientation = (goral_map_orientation)(turn < 4 ? turn : turn - 2),
                             .stagger_columns = turn > 3,
                             .hex_side = 4},
            0);
        goral_tilemap_look look = goral_tilemap_get_look(room.scene, map);
        look.no_parallax = true;
        goral_tilemap_set_look(room.scene, map, &look);
        int cells = 0, objects = 0;
        for (int i = 0; i < 4000; i++) {
            goral_vec3 at = random_place(&random);
            goral_vec2 pixel = {100 + at.x, 100 - at.y}, beside = {pixel.x + 1e-3f, pixel.y};
            goral_hit hit = {.map_layer = -1}, area = hit;
            goral_pick_pixel(room.scene, &sight, pixel, NULL, &hit, 1);
            goral_pick_rectangle(room.scene, &sight, pixel, beside, NULL, &area, 1);
            objects += hit.map_layer == 2;
            assert_true(hit.map_layer != 2 || hit.map_object == (hit.tile == 3 ? 7 : 9));
            if (hit.map_layer != 1)
                continue;
            assert_int_equal(goral_tilemap_tile(room.scene, map, "tiles", hit.cell), hit.tile);
            assert_vec3(hit.point, at.x, at.y, 0, 0.02);
            assert_true(area.map_layer >= 1);
            cells += hit.cell.x == area.cell.x && hit.cell.y == area.cell.y ? 1 : -20;
        }
        assert_true(cells > 100 && objects > 0);
    }
}

TEST(text_is_hit_in_a_box_that_fits_its_ink) {
    empty_darkroom(BLACK);
    goral_object text = goral_object_create(room.scene, &(goral_object_desc){.position.y = 9});
    goral_text_add(room.scene, text,
                   &(goral_text_desc){"Hello\nyou", {.size = 20, .align = GORAL_ALIGN_CENTER}});
    photograph(100, 100);
    goral_rect ink = extent_of(WHITE);
    for (int32_t i = 0; i < 100 * 100; i++) {
        goral_point at = {i % 100, i / 100};
        int32_t count =
            goral_pick_pixel(room.scene, &(goral_sight){.view.size = {100, 100}},
                             (goral_vec2){(float)at.x + 0.5f, (float)at.y + 0.5f}, NULL, NULL, 0);
        int32_t outside = GR_MAX(GR_MAX(ink.x - at.x, at.x + 1 - ink.x - ink.width),
                                 GR_MAX(ink.y - at.y, at.y + 1 - ink.y - ink.height));
        assert_true(outside < 0 ? count == 1 : outside < 8 || count == 0);
    }
}

TEST(faint_pixels_can_be_passed_through_and_hairlines_have_a_tolerance) {
    const goral_sight sight = {.view.size = {20, 20}};
    const goral_vec2 middle = {10, 10};
    empty_darkroom(BLACK);
    goral_scene_set_layer(room.scene, &(goral_layer_desc){-1, .screen = true});
    goral_object sky =
        put_block((goral_size){4, 4}, WHITE, (goral_vec3){0}, (goral_sprite_look){.layer = -1});
    goral_object mist =
        put_block((goral_size){4, 4}, 0xFFFFFF40, (goral_vec3){0, 0, -3}, (goral_sprite_look){0});
    goral_hit hits[3];
    assert_int_equal(goral_pick_pixel(room.scene, &sight, middle, NULL, hits, 3), 2);
    assert_object(hits[0].object, mist);
    assert_object(hits[1].object, sky);
    goral_pick_desc desc = {.alpha = 0.3f};
    assert_int_equal(goral_pick_pixel(room.scene, &sight, middle, &desc, hits, 3), 1);

    const goral_vec3 points[] = {{-9, 2.4f, 0}, {9, 2.4f, 0}};
    goral_shape_add(room.scene, goral_object_create(room.scene, NULL),
                    &(goral_shape_desc){GORAL_SHAPE_LINE, .points = points, .point_count = 2});
    assert_int_equal(goral_pick_pixel(room.scene, &sight, middle, NULL, hits, 3), 3);
    desc = (goral_pick_desc){.radius = GORAL_SET(1.8f)};
    assert_int_equal(goral_pick_pixel(room.scene, &sight, middle, &desc, hits, 3), 2);

    // A ray knows no screen layer.
    assert_int_equal(goral_pick_ray(room.scene, (goral_ray){{4, 0, 1}, {-1, 0, -1}}, NULL, hits, 3),
                     1);
    assert_vec3(hits[0].point, 0, 0, -3, 1e-5);
    assert_near(hits[0].distance, sqrt(32), 1e-5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flat_camera_picks_what_is_on_top_in_every_kind_of_layer),
        cmocka_unit_test(the_order_of_drawing_holds_under_a_tilted_camera),
        cmocka_unit_test(a_hit_on_a_map_names_its_cell_or_object_in_every_orientation),
        cmocka_unit_test(text_is_hit_in_a_box_that_fits_its_ink),
        cmocka_unit_test(faint_pixels_can_be_passed_through_and_hairlines_have_a_tolerance),
    };
    return cmocka_run_group_tests(tests, open_darkroom, close_darkroom);
}
