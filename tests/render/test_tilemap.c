// Tilemaps through the real renderer, mostly against a sprite for each tile.
#include "render/darkroom.h"

enum {
    CELL = 4,
    SIDE = 70,
    WIDTH = 96,
    HEIGHT = 64
};

static goral_tile cells[SIDE][SIDE];
static uint32_t kept[HEIGHT][WIDTH];

// Eight frames of this size, with holes, and the clip "wave", of 0.3 s.
static goral_sheet *new_tiles(uint64_t seed, int32_t side) {
    static uint32_t colors[8 * 8 * 8];
    test_random random = {seed};
    for (size_t i = 0; i < COUNT_OF(colors); i++)
        colors[i] = random_below(&random, 5) ? random_below(&random, 1 << 24) << 8 | 255 : 0;
    goral_sprite_clip clip = {"wave", .indices = (int32_t[]){5, 0, 6}, .index_count = 3};
    return goral_sheet_create(&(goral_sheet_desc){.image = image_of(8 * side, side, colors),
                                                  .grid.cell = {side, side},
                                                  .clips = &clip,
                                                  .clip_count = 1},
                              NULL);
}

static const goral_tile_info waves = {0, .clip = "wave"};

static goral_object put_map(goral_map_desc desc, goral_tilemap_desc shown) {
    goral_error error = {0};
    desc.size = desc.size.width ? desc.size : (goral_size){SIDE, SIDE};
    desc.cell = desc.cell.width ? desc.cell : (goral_size){CELL, CELL};
    goral_map *map = goral_map_create(&desc, &error);
    assert_string_equal(error.message, "");
    goral_object object = new_object(room.scene, "level", no_object);
    shown.map = map;
    assert_true(goral_tilemap_add(room.scene, object, &shown));
    goral_map_release(map);
    return object;
}

// Random cells from two tilesets. The first's tile 0 is animated, and the second's may be large.
static goral_object put_field(goral_map_desc desc, int32_t second_side) {
    test_random random = {7};
    for (int i = 0; i < SIDE * SIDE; i++)
        cells[i / SIDE][i % SIDE] = random_below(&random, 17);
    goral_sheet *sheets[2] = {new_tiles(1, CELL), new_tiles(2, second_side)};
    desc.tilesets = (goral_tileset[]){{.sheet = sheets[0], .tiles = &waves, .tile_count = 1},
                                      {.sheet = sheets[1]}};
    desc.tileset_count = 2;
    desc.layers = &(goral_map_layer){
        "field", .blocks = &(goral_tile_block){{0, 0, SIDE, SIDE}, *cells}, .block_count = 1};
    desc.layer_count = 1;
    goral_object object = put_map(desc, (goral_tilemap_desc){0});
    goral_sheet_release(sheets[0]);
    goral_sheet_release(sheets[1]);
    return object;
}

static void keep_picture(void) {
    photograph(WIDTH, HEIGHT);
    int shown = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        shown += (kept[i / WIDTH][i % WIDTH] = color_at(i % WIDTH, i / WIDTH)) != BLACK;
    assert_true(shown > 200);
}

static int pixels_changed(void) {
    photograph(WIDTH, HEIGHT);
    int count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        count += kept[i / WIDTH][i % WIDTH] != color_at(i % WIDTH, i / WIDTH);
    return count;
}

static goral_render_stats stats(void) {
    return goral_renderer_stats(goral_app_renderer(room.app));
}

static void set_hidden(goral_object level, bool hidden) {
    assert_true(goral_tilemap_set_layer(room.scene, level,
                                        &(goral_tilemap_layer){"#0", .hidden = GORAL_SET(hidden)}));
}

// Against the same scene with a sprite for each cell, every one of them, in place of the tilemap.
static int pixels_unlike_sprites(goral_object level) {
    keep_picture();
    const goral_map *map = goral_tilemap_map(room.scene, level);
    goral_object stand_in = new_object(room.scene, "sprites", no_object);
    for (int i = 0; i < SIDE * SIDE; i++) {
        goral_point cell = {i % SIDE, i / SIDE};
        goral_tile tile = cells[cell.y][cell.x];
        if (!tile)
            continue;
        const goral_sheet *sheet = goral_map_tileset_of(map, tile)->sheet;
        goral_vec3 centre = goral_tilemap_cell_to_world(room.scene, level, NULL, cell);
        float share = CELL / 2.0f / (float)goral_sheet_frame(sheet, 0)->canvas.width;
        goral_sprite_desc sprite = {
            sheet,
            .frame = GORAL_SET(tile > 1 ? (int32_t)(tile - 1) % 8
                                        : goral_sheet_frame_at(sheet, 0, GORAL_LOOP,
                                                               goral_scene_time(room.scene))),
            .look = {.layer = (int32_t)(-centre.y * 2),
                     .order = (int32_t)centre.x,
                     .pivot = GORAL_SET({share, 1 - share})}};
        goral_object one = goral_object_create(
            room.scene, &(goral_object_desc){.parent = stand_in, .position = centre});
        assert_true(goral_sprite_add(room.scene, one, &sprite));
    }
    // The tilemap itself is not touched, so that its windows stay as they were.
    goral_object_set_position(room.scene, level, (goral_vec3){1e6f, 0, 0});
    int count = pixels_changed();
    goral_object_set_position(room.scene, level, (goral_vec3){0});
    goral_object_destroy(room.scene, stand_in);
    return count;
}

TEST(a_wandering_camera_sees_each_grid_whole_through_edits_and_time) {
    test_random random = {4};
    for (int kind = 0; kind < 5; kind++) {
        empty_darkroom(BLACK);
        goral_map_desc desc = {.orientation = (goral_map_orientation)(kind ? kind - 1 : 0),
                               .stagger_columns = kind == 4,
                               .hex_side = 2};
        goral_object level = put_field(desc, kind ? 2 * CELL : CELL);
        goral_object camera =
            put_camera((goral_vec3){0}, (goral_camera_desc){.ortho_height = HEIGHT});
        goral_vec3 at = {120, -60, 0};
        for (int i = 0; i < 12; i++) {
            at.x += (float)random_below(&random, 25) - 14;
            at.y += (float)random_below(&random, 25) - 15;
            goral_object_set_position(room.scene, camera, at);
            goral_point cell = goral_tilemap_world_to_cell(room.scene, level, NULL, at);
            if (i % 3 == 1 && goral_tilemap_set_tile(room.scene, level, "field", cell, 12))
                cells[cell.y][cell.x] = 12;
            run_steps(room.scene, 4);
            assert_int_equal(pixels_unlike_sprites(level), 0);
        }
    }
}

// Rounding decides a pixel that lies on a texel's edge.
TEST(turned_and_perspective_cameras_miss_no_cell) {
    const struct {
        goral_vec3 position, angles;
        goral_camera_desc desc;
    } views[] = {{{140, -140, 0}, {0, 0, 0.7f}, {.ortho_height = 150}},
                 {{140, -250, 30}, {1.2f, 0, 0.3f}, {.fov = 1}},
                 {{-20, -100, -25}, {0, -2, 0}, {.fov = 1.5f, .far_plane = 120}}};
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        empty_darkroom(BLACK);
        goral_object level = put_field((goral_map_desc){0}, CELL);
        goral_object_set_rotation(room.scene, put_camera(views[i].position, views[i].desc),
                                  goral_quat_from_euler(views[i].angles));
        assert_in_range(pixels_unlike_sprites(level), 0, 6);
    }
}

TEST(each_camera_has_a_window_and_a_still_view_uploads_only_frames) {
    empty_darkroom(BLACK);
    goral_object level = put_field((goral_map_desc){0}, CELL);
    put_camera((goral_vec3){32, -32, 0},
               (goral_camera_desc){.ortho_height = 32, .viewport = {0, 0, 0.5f, 1}});
    put_camera((goral_vec3){224, -224, 0},
               (goral_camera_desc){.ortho_height = 32, .viewport = {0.5f, 0, 0.5f, 1}});
    keep_picture();
    assert_int_equal(stats().draws, 2 * 2);
    assert_in_range(stats().sprites, 400, 2 * 16 * 16);
    assert_true(goral_tilemap_set_tile(room.scene, level, "field", (goral_point){60, 2}, 3));
    cells[2][60] = 3;
    assert_int_equal(pixels_changed(), 0);
    assert_int_equal(stats().uploaded_bytes, 0);
    assert_int_equal(goral_scene_cull_counts(room.scene).tilemaps, 1);
    assert_int_equal(goral_scene_cull_counts(room.scene).tilemaps_drawn, 2);
    run_steps(room.scene, 6);
    assert_true(pixels_changed() > 0);
    assert_int_equal(stats().uploaded_bytes, 2 * stats().sprites);
    assert_int_equal(pixels_unlike_sprites(level), 0);
}

TEST(the_frame_after_a_week_is_the_right_one) {
    empty_darkroom(BLACK);
    goral_scene_destroy(room.scene);
    room.scene = goral_scene_create(&(goral_scene_desc){.step_rate = 1}, NULL);
    goral_app_set_scene(room.app, room.scene);
    put_field((goral_map_desc){0}, CELL);
    keep_picture();
    run_steps(room.scene, 7 * 86400 - 1); // a week is a whole number of loops
    assert_true(pixels_changed() > 0);
    run_steps(room.scene, 1);
    assert_int_equal(pixels_changed(), 0);
}

// Red walls, two cells tall, in rows 1 and 3, under a blue roof in the top left cell.
static goral_object put_house(goral_tilemap_desc shown) {
    uint32_t colors[2 * CELL][2 * CELL];
    for (int i = 0; i < 4 * CELL * CELL; i++)
        colors[i / (2 * CELL)][i % (2 * CELL)] = i % (2 * CELL) < CELL ? RED : BLUE;
    const goral_frame frames[] = {{.rect = {0, 0, CELL, 2 * CELL}},
                                  {.rect = {CELL, 0, CELL, CELL}}};
    const goral_map_layer layers[] = {
        {"walls", .blocks = &(goral_tile_block){{0, 0, 1, 4}, (goral_tile[]){0, 1, 0, 1}},
         .block_count = 1},
        {"top", .kind = GORAL_MAP_LAYER_GROUP},
        {"roof", .group = GORAL_SET(1),
         .blocks = &(goral_tile_block){{0, 0, 1, 1}, &(goral_tile){2}}, .block_count = 1}};
    goral_tileset tileset = {.sheet = sheet_of(image_of(2 * CELL, 2 * CELL, *colors), frames, 2)};
    put_camera((goral_vec3){2, -8, 0}, (goral_camera_desc){.ortho_height = 16});
    return put_map(
        (goral_map_desc){
            .tilesets = &tileset, .tileset_count = 1, .layers = layers, .layer_count = 3},
        shown);
}

TEST(a_sprite_is_on_top_until_roofs_are_raised_and_walls_sort_with_it) {
    empty_darkroom(BLACK);
    goral_scene_set_layer(room.scene, &(goral_layer_desc){.sort = GORAL_SORT_Y});
    goral_object level = put_house((goral_tilemap_desc){0});
    goral_object hero = put_block((goral_size){4, 10}, GREEN, (goral_vec3){2, -10, 0},
                                  (goral_sprite_look){.pivot = GORAL_SET({0.5f, 1})});
    photograph(4, 16);
    assert_block(GREEN, 0, 0, 4, 10);
    goral_tilemap_set_layer(room.scene, level,
                            &(goral_tilemap_layer){"top", .layer = GORAL_SET(1)});
    photograph(4, 16);
    assert_block(GREEN, 0, 4, 4, 6);
    goral_tilemap_set_layer(room.scene, level,
                            &(goral_tilemap_layer){"walls", .order = GORAL_SET(0)});
    photograph(4, 16);
    assert_block(GREEN, 0, 4, 4, 4);
    goral_object_set_position(room.scene, hero, (goral_vec3){2, -7, 0});
    photograph(4, 16);
    assert_int_equal(extent_of(GREEN).width, 0);
    goral_object_set_position(room.scene, hero, (goral_vec3){2, -16, 0});
    photograph(4, 16);
    assert_block(GREEN, 0, 6, 4, 10);
}

static void swap_colors(goral_object object) {
    goral_shader *shader = goral_shader_create(
        &(goral_shader_desc){.source =
                                 "void fragment(inout Fragment f) { f.color = f.color.gbra; }"},
        NULL);
    assert_true(goral_material_add(room.scene, object, &(goral_material_desc){.shader = shader}));
    goral_shader_release(shader);
}

TEST(tint_lights_and_materials_reach_tiles) {
    empty_darkroom(WHITE);
    goral_object level = put_house((goral_tilemap_desc){.look.tint = GORAL_SET({1, 1, 0, 1})});
    photograph(4, 16);
    assert_block(BLACK, 0, 0, 4, 4);
    goral_light_2d_add(room.scene, level,
                       &(goral_light_2d_desc){GORAL_LIGHT_2D_AMBIENT, .intensity = GORAL_SET(0)});
    goral_tilemap_set_look(room.scene, level, NULL);
    goral_tilemap_set_layer(room.scene, level, &(goral_tilemap_layer){"top", .unlit = true});
    swap_colors(level);
    photograph(4, 16);
    assert_block(GREEN, 0, 0, 4, 4);
    assert_block(BLACK, 0, 4, 4, 12);
    set_hidden(level, true);
    photograph(4, 16);
    assert_block(WHITE, 0, 4, 4, 12);
}

TEST(a_tile_fitted_to_the_grid_fills_the_cell_or_is_centred_in_it) {
    for (int keep = 0; keep < 2; keep++) {
        empty_darkroom(BLACK);
        goral_tileset tileset = {.sheet = sheet_of(image_of(1, 2, (uint32_t[]){RED, RED}), NULL, 0),
                                 .fit_to_grid = true,
                                 .keep_aspect = keep};
        goral_map_layer layer = {.blocks = &(goral_tile_block){{0, 0, 1, 1}, &(goral_tile){1}},
                                 .block_count = 1};
        put_map((goral_map_desc){.cell = {8, 8},
                                 .tilesets = &tileset,
                                 .tileset_count = 1,
                                 .layers = &layer,
                                 .layer_count = 1},
                (goral_tilemap_desc){0});
        photograph(20, 20);
        assert_block(RED, keep ? 12 : 10, 10, keep ? 4 : 8, 8);
    }
}

// Overlapping objects of two tilesets, one with normals and one with a far offset, under a light.
static goral_object put_props(goral_map_orientation orientation, bool in_list_order) {
    goral_map_object objects[40];
    test_random random = {orientation};
    for (int32_t i = 0; i < 40; i++)
        objects[i] = (goral_map_object){
            i + 1,
            .position = {(float)random_below(&random, 24) * 2,
                         (float)random_below(&random, 24) * 2},
            .size = {8 * (float)random_below(&random, 3), 8 * (float)random_below(&random, 3)},
            .rotation = (float)random_below(&random, 4) * GORAL_PI / 2,
            .hidden = i == 7,
            .tile = (i % 4 ? 1 + random_below(&random, 16) : 1) |
                    random_below(&random, orientation == GORAL_MAP_HEXAGONAL ? 4 : 8)
                        << (orientation == GORAL_MAP_HEXAGONAL ? 30 : 29)};
    goral_sheet *sheets[3] = {new_tiles(1, 4), new_tiles(2, 4), new_tiles(3, 4)};
    const goral_tileset tilesets[] = {{.sheet = sheets[0],
                                       .normals = sheets[2],
                                       .tiles = &waves,
                                       .tile_count = 1,
                                       .offset = {1, -2},
                                       .object_pivot = GORAL_SET({0.5f, 0})},
                                      {.sheet = sheets[1], .offset = {0, 18}}};
    goral_map_layer layer = {"props",
                             .kind = GORAL_MAP_LAYER_OBJECTS,
                             .tint = GORAL_SET({1, 0.6f, 1, 1}),
                             .offset = {-20, -24},
                             .objects = objects,
                             .object_count = 40,
                             .in_list_order = in_list_order};
    goral_object level = put_map((goral_map_desc){.orientation = orientation,
                                                  {2, 2},
                                                  .tilesets = tilesets,
                                                  .tileset_count = 2,
                                                  .layers = &layer,
                                                  .layer_count = 1},
                                 (goral_tilemap_desc){.look.pixels_per_unit = 2});
    for (int i = 0; i < 3; i++)
        goral_sheet_release(sheets[i]);
    goral_object_set_scale(room.scene, level, (goral_vec3){-2, 2, 1});
    goral_light_2d_add(room.scene, level,
                       &(goral_light_2d_desc){.kind = GORAL_LIGHT_2D_DIRECTIONAL});
    swap_colors(level);
    return level;
}

TEST(spawned_objects_look_and_play_as_the_map_drew_them) {
    for (int kind = 0; kind < 8; kind++) {
        empty_darkroom(BLACK);
        goral_object level = put_props((goral_map_orientation)(kind / 2), kind & 1);
        run_steps(room.scene, 15);
        keep_picture();
        run_steps(room.scene, 10);
        assert_true(pixels_changed() > 0);
        for (int32_t id = 40; id > 0; id -= 3)
            assert_true(goral_tilemap_spawn(room.scene, level, id).index);
        run_steps(room.scene, 8); // a whole loop since the picture
        assert_int_equal(pixels_changed(), 0);
        assert_true(goral_tilemap_spawn_layer(room.scene, level, "props"));
        assert_int_equal(pixels_changed(), 0);
        assert_int_equal(stats().sprites, 39);
    }
}

TEST(past_the_limit_the_nearest_cells_are_drawn_with_one_warning) {
    empty_darkroom(BLACK);
    goral_tileset tileset = {.sheet = sheet_of(image_of(1, 1, &(uint32_t){RED}), NULL, 0),
                             .fit_to_grid = true};
    goral_object level = put_map((goral_map_desc){.infinite = true,
                                                  .tilesets = &tileset,
                                                  .tileset_count = 1,
                                                  .layers = &(goral_map_layer){0},
                                                  .layer_count = 1},
                                 (goral_tilemap_desc){0});
    for (int32_t i = -3000; i <= 3000; i += 1000)
        assert_true(goral_tilemap_set_tile(room.scene, level, "#0", (goral_point){i, i}, 1));
    put_camera((goral_vec3){0}, (goral_camera_desc){.ortho_height = 8000 * CELL});
    photograph(8, 8);
    photograph(8, 8);
    assert_int_equal(stats().sprites, 3);
    assert_int_equal(room.log.count, 1);
    assert_contains(room.log.text, "2048x2048");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wandering_camera_sees_each_grid_whole_through_edits_and_time),
        cmocka_unit_test(turned_and_perspective_cameras_miss_no_cell),
        cmocka_unit_test(each_camera_has_a_window_and_a_still_view_uploads_only_frames),
        cmocka_unit_test(the_frame_after_a_week_is_the_right_one),
        cmocka_unit_test(a_sprite_is_on_top_until_roofs_are_raised_and_walls_sort_with_it),
        cmocka_unit_test(tint_lights_and_materials_reach_tiles),
        cmocka_unit_test(a_tile_fitted_to_the_grid_fills_the_cell_or_is_centred_in_it),
        cmocka_unit_test(spawned_objects_look_and_play_as_the_map_drew_them),
        cmocka_unit_test(past_the_limit_the_nearest_cells_are_drawn_with_one_warning),
    };
    return cmocka_run_group_tests(tests, open_darkroom, close_darkroom);
}
