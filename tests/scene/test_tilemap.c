// A tilemap's edits and places. What it draws is tested with the renderer.
#include "support/stage.h"

enum {
    SIDE = 40
};

static goral_sheet *sheet; // 16 tiles of 4x4
static goral_tile ground[SIDE][SIDE];

static int set_up(__attribute__((unused)) void **state) {
    sheet =
        new_sheet(&(goral_sprite_clip){"blink", .indices = (int32_t[]){3, 5}, .index_count = 2}, 1);
    for (int i = 0; i < SIDE * SIDE; i++)
        ground[i / SIDE][i % SIDE] = i < SIDE * SIDE / 3 ? 1 + (goral_tile)i % 3 : 0;
    return 0;
}

static int tear_down(__attribute__((unused)) void **state) {
    goral_sheet_release(sheet);
    return 0;
}

// Two layers named "ground", the second empty, and "things" in a group. Both are offset.
static goral_map *new_map(goral_map_desc desc) {
    const goral_map_object objects[] = {{1,
                                         "fence",
                                         .shape = GORAL_MAP_SHAPE_POLYLINE,
                                         {8, 4},
                                         .rotation = GORAL_PI / 2,
                                         .points = (goral_vec2[]){{0, 0}, {4, 0}, {4, 8}},
                                         .point_count = 3},
                                        {2, "pond", .position = {8, 4}, .size = {4, 8}},
                                        {2, "lamp", .position = {8, 4}, .size = {8, 12}, .tile = 4},
                                        {0, .class_name = "coin", .tile = 2}};
    const goral_map_layer layers[] = {
        {"ground", .blocks = &(goral_tile_block){{0, 0, SIDE, SIDE}, *ground},
         .block_count = !desc.size.width},
        {"ground", .offset = {3, -5}},
        {"town", .kind = GORAL_MAP_LAYER_GROUP, .offset = {100, 0}},
        {"things", .kind = GORAL_MAP_LAYER_OBJECTS, .group = GORAL_SET(2), .offset = {0, 10},
         .objects = objects, .object_count = COUNT_OF(objects)}};
    desc.size = desc.size.width ? desc.size : (goral_size){SIDE, SIDE};
    desc.cell = desc.cell.width ? desc.cell : (goral_size){4, 4};
    desc.tilesets = &(goral_tileset){
        .sheet = sheet, .tiles = &(goral_tile_info){1, .clip = "blink"}, .tile_count = 1};
    desc.tileset_count = 1;
    desc.layers = layers;
    desc.layer_count = desc.layer_count ? desc.layer_count : (int32_t)COUNT_OF(layers);
    return goral_map_create(&desc, NULL);
}

static goral_object add_map(goral_scene *scene, goral_map_desc desc) {
    goral_map *map = new_map(desc);
    goral_object object = new_object(scene, "level", no_object);
    assert_true(goral_tilemap_add(scene, object, &(goral_tilemap_desc){.map = map}));
    goral_map_release(map);
    return object;
}

static int32_t edit_count(const goral_scene *scene, goral_object object) {
    goral_tilemap_desc desc;
    assert_true(goral_tilemap_describe(scene, object, &desc));
    return desc.edit_count;
}

static void assert_ground(const goral_scene *scene, goral_object object, const goral_tile *want) {
    for (int i = 0; i < SIDE * SIDE; i++)
        assert_int_equal(
            goral_tilemap_tile(scene, object, "ground", (goral_point){i % SIDE, i / SIDE}),
            want[i]);
}

TEST(edits_give_what_a_plain_array_does_and_the_hash_knows_only_the_cells) {
    goral_tile plain[SIDE][SIDE];
    memcpy(plain, ground, sizeof plain);
    goral_scene *scene = new_scene();
    goral_scene *twin = new_scene();
    goral_object level = add_map(scene, (goral_map_desc){0});
    goral_object other = add_map(twin, (goral_map_desc){0});
    test_random random = {5};
    for (int round = 0; round < 60; round++) {
        goral_rect a = {(int32_t)random_below(&random, 50) - 8,
                        (int32_t)random_below(&random, 50) - 8, (int32_t)random_below(&random, 24),
                        (int32_t)random_below(&random, 24)};
        goral_tile tile = random_below(&random, 4) | random_below(&random, 2) << 31;
        assert_true(goral_tilemap_fill(scene, level, "ground", a, tile));
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++)
                if (x >= a.x && x < a.x + a.width && y >= a.y && y < a.y + a.height)
                    plain[y][x] = tile & GORAL_TILE_NUMBER ? tile : 0;
        assert_ground(scene, level, *plain);
    }
    assert_int_not_equal(goral_scene_hash(scene), goral_scene_hash(twin));
    for (int i = SIDE * SIDE; i-- > 0;)
        assert_true(goral_tilemap_set_tile(twin, other, "#0", (goral_point){i / SIDE, i % SIDE},
                                           plain[i % SIDE][i / SIDE]));
    assert_int_equal(goral_scene_hash(scene), goral_scene_hash(twin));

    goral_object copy = goral_object_clone(scene, level);
    for (int i = 0; i < SIDE * SIDE; i++) {
        goral_point cell = {i % SIDE, i / SIDE};
        goral_tile original = goral_map_tile(goral_tilemap_map(scene, level), 0, cell);
        assert_true(goral_tilemap_set_tile(scene, level, "ground", cell, original));
    }
    assert_ground(scene, copy, *plain);
    assert_ground(scene, level, *ground);
    assert_int_equal(edit_count(scene, level), 0);
    goral_scene_destroy(scene);
    goral_scene_destroy(twin);
}

TEST(an_infinite_map_is_edited_anywhere_and_a_fill_is_one_edit) {
    goral_scene *scene = new_scene();
    goral_object level = add_map(scene, (goral_map_desc){.infinite = true});
    assert_true(goral_tilemap_fill(scene, level, "#1", (goral_rect){-50000, -7, 100, 90}, 6));
    assert_int_equal(edit_count(scene, level), 1);
    goral_object copy = goral_object_clone(scene, level);
    assert_int_equal(goral_tilemap_tile(scene, copy, "#1", (goral_point){-49901, 82}), 6);
    assert_int_equal(goral_tilemap_tile(scene, copy, "#1", (goral_point){-49900, 82}), 0);
    assert_int_equal(goral_tilemap_tile(scene, copy, "ground", (goral_point){-49901, 82}), 0);

    const goral_rect all = {-(1 << 30), -(1 << 30), INT32_MAX, INT32_MAX};
    assert_false(goral_tilemap_fill(scene, level, "#1", all, 6));
    assert_int_equal(goral_scene_error(scene)->code, GORAL_ERROR_LIMIT);
    assert_true(goral_tilemap_fill(scene, level, "#1", all, 0));
    assert_int_equal(edit_count(scene, level), 0);
    goral_scene_destroy(scene);
}

TEST(edits_are_limited_over_all_layers_and_in_the_cells_that_they_cover) {
    goral_scene *scene = new_scene();
    goral_object level = add_map(scene, (goral_map_desc){.infinite = true});
    assert_true(goral_tilemap_set_tile(scene, level, "#0", (goral_point){0}, 6));
    assert_false(goral_tilemap_fill(scene, level, "#1", (goral_rect){0, 0, 16384, 16384}, 6));
    assert_scene_error(scene, "may be edited in 1048576 chunks");
    goral_tile_edit edits[33];
    for (size_t i = 0; i < COUNT_OF(edits); i++)
        edits[i] = (goral_tile_edit){"#1", 0, 0, 4096, 4096, .tile = 1};
    goral_tilemap_desc desc = {goral_tilemap_map(scene, level), .edits = edits,
                               .edit_count = COUNT_OF(edits)};
    assert_false(goral_tilemap_add(scene, level, &desc));
    assert_scene_error(scene, "may cover 536870912 cells");
    goral_scene_destroy(scene);
}

TEST(spawned_ids_may_come_in_any_order_and_twice) {
    goral_scene *scene = new_scene();
    goral_object level = add_map(scene, (goral_map_desc){0});
    goral_tilemap_desc desc = {goral_tilemap_map(scene, level),
                               .spawned = (int32_t[]){9, 3, 9, 1, 3, 7}, .spawned_count = 6};
    assert_true(goral_tilemap_add(scene, level, &desc));
    assert_true(goral_tilemap_describe(scene, level, &desc));
    assert_int_equal(desc.spawned_count, 4);
    assert_memory_equal(desc.spawned, ((int32_t[]){1, 3, 7, 9}), 4 * sizeof(int32_t));
    goral_scene_destroy(scene);
}

TEST(another_version_of_the_map_keeps_the_edits_that_fit) {
    test_log log = {0};
    goral_scene *scene = goral_scene_create(&(goral_scene_desc){.log = test_log_sink(&log)}, NULL);
    goral_object level = add_map(scene, (goral_map_desc){0});
    assert_true(goral_tilemap_fill(scene, level, "ground", (goral_rect){8, 8, 20, 1}, 9));
    assert_true(goral_tilemap_set_tile(scene, level, "#1", (goral_point){1, 1}, 9));
    assert_true(goral_tilemap_set_layer(scene, level, &(goral_tilemap_layer){.name = "things"}));
    assert_true(goral_tilemap_spawn_layer(scene, level, "things"));

    goral_tilemap_desc desc;
    goral_tilemap_describe(scene, level, &desc);
    goral_map *smaller = new_map((goral_map_desc){.size = {10, 10}, .layer_count = 1});
    desc.map = smaller;
    assert_true(goral_tilemap_add(scene, level, &desc));
    goral_map_release(smaller);
    assert_int_equal(goral_tilemap_tile(scene, level, "ground", (goral_point){9, 8}), 9);
    assert_int_equal(goral_tilemap_tile(scene, level, "ground", (goral_point){0, 0}), 0);
    goral_tilemap_describe(scene, level, &desc);
    assert_int_equal(desc.edit_count, 1);
    assert_int_equal(desc.edits[0].width, 2);
    assert_string_equal(desc.layers[0].name, "things");
    assert_int_equal(desc.spawned_count, 2);
    assert_int_equal(log.count, 2);
    assert_contains(log.text, "edits that do not fit are dropped");
    goral_scene_destroy(scene);
}

// Whether a point, from a cell's centre and in halves of its box, is inside a square, a diamond or
// a hexagon whose side is half its box.
static bool is_inside(const goral_map_desc *desc, float x, float y) {
    float along = fabsf(desc->stagger_columns ? y : x);
    float across = fabsf(desc->stagger_columns ? x : y);
    float slope = desc->orientation == GORAL_MAP_ORTHOGONAL  ? 0
                  : desc->orientation == GORAL_MAP_HEXAGONAL ? 0.5f
                                                             : 1;
    return along < 0.99f && across < 0.99f - slope * along;
}

TEST(every_point_of_a_cell_leads_back_to_it_under_any_transform) {
    test_random random = {2};
    for (int kind = 0; kind < 16; kind++) {
        goral_map_desc desc = {.orientation = (goral_map_orientation)(kind / 4),
                               .cell = {24, 16},
                               .stagger_columns = kind & 1,
                               .stagger_even = kind & 2,
                               .hex_side = kind & 1 ? 12 : 8};
        goral_scene *scene = new_scene();
        goral_object level = add_map(scene, desc);
        goral_tilemap_set_look(scene, level, &(goral_tilemap_look){.pixels_per_unit = 8});
        goral_object_set_position(scene, level, (goral_vec3){5, -3, 2});
        goral_object_set_rotation(scene, level, goral_quat_from_euler((goral_vec3){1, 0.5f, 2}));
        goral_object_set_scale(scene, level, (goral_vec3){-2, 0.5f, 1});
        for (int i = 0; i < 400; i++) {
            goral_point cell = {(int32_t)random_below(&random, 60) - 30,
                                (int32_t)random_below(&random, 60) - 30};
            goral_vec3 off = {random_between(&random, -1, 1), random_between(&random, -1, 1), 0};
            if (!is_inside(&desc, off.x, off.y))
                continue;
            off = goral_mat4_transform_vector(goral_object_world_matrix(scene, level),
                                              (goral_vec3){off.x * 12 / 8, off.y * 8 / 8, 3});
            goral_point back = goral_tilemap_world_to_cell(
                scene, level, "#1",
                goral_vec3_add(goral_tilemap_cell_to_world(scene, level, "#1", cell), off));
            assert_memory_equal(&back, &cell, sizeof cell);
        }
        goral_scene_destroy(scene);
    }
}

TEST(cells_and_objects_lie_where_tiled_shows_them) {
    goral_scene *scene = new_scene();
    goral_vec3 points[4];
    goral_object flat = add_map(scene, (goral_map_desc){0});
    assert_vec3(goral_tilemap_cell_to_world(scene, flat, NULL, (goral_point){2, 1}), 10, -6, 0, 0);
    assert_vec3(goral_tilemap_cell_to_world(scene, flat, "#1", (goral_point){2, 1}), 13, -1, 0, 0);
    assert_vec3(goral_tilemap_object_position(scene, flat, 1), 108, -14, 0, 0);
    assert_int_equal(goral_tilemap_object_points(scene, flat, 1, points, 4), 3);
    assert_vec3(points[2], 100, -18, 0, 1e-4);
    int32_t lamp = goral_map_find_object(goral_tilemap_map(scene, flat), "lamp")->id;
    assert_int_equal(goral_tilemap_object_points(scene, flat, lamp, points, 2), 4);
    assert_vec3(points[1], 116, -2, 0, 1e-4);

    // The top corner is at x = 160, and a position counts cells' heights along each axis.
    goral_object slanted =
        add_map(scene, (goral_map_desc){.orientation = GORAL_MAP_ISOMETRIC, .cell = {8, 4}});
    assert_vec3(goral_tilemap_cell_to_world(scene, slanted, NULL, (goral_point){2, 1}), 164, -8, 0,
                0);
    assert_int_equal(goral_tilemap_object_points(scene, slanted, 2, points, 4), 4);
    assert_vec3(points[0], 264, -16, 0, 1e-4);
    assert_vec3(points[2], 260, -22, 0, 1e-4);
    goral_scene_destroy(scene);
}

TEST(an_object_is_spawned_once_and_is_named_after_itself) {
    goral_scene *scene = new_scene();
    goral_object level = add_map(scene, (goral_map_desc){0});
    int32_t id = goral_map_find_object(goral_tilemap_map(scene, level), "lamp")->id;
    goral_object lamp = goral_tilemap_spawn(scene, level, id);
    assert_vec3(goral_object_position(scene, lamp), 108, -14, 0, 0.1);
    assert_object(goral_tilemap_spawn(scene, level, id), no_object);
    assert_true(goral_tilemap_spawn_layer(scene, level, "town/things"));
    assert_true(goral_tilemap_spawn_layer(scene, goral_object_clone(scene, level), "things"));
    assert_string_equal(outline(scene), "level(lamp coin) level(lamp coin)");
    assert_int_equal(goral_scene_error(scene)->code, GORAL_OK);
    goral_scene_destroy(scene);
}

TEST(faults_are_named) {
    goral_scene *scene = new_scene();
    goral_object level = add_map(scene, (goral_map_desc){0});
    uint64_t hash = goral_scene_hash(scene);
    assert_false(goral_tilemap_set_tile(scene, level, "grond", (goral_point){0}, 1));
    assert_scene_error(scene, "no layer named \"grond\"; the nearest is \"ground\"");
    assert_false(goral_tilemap_set_tile(scene, level, "things", (goral_point){0}, 1));
    assert_scene_error(scene, "not a layer of tiles");
    assert_false(goral_tilemap_set_tile(scene, level, "ground", (goral_point){SIDE, 0}, 1));
    assert_scene_error(scene, "(0, 0) to (39, 39)");
    assert_false(goral_tilemap_set_tile(scene, level, "ground", (goral_point){0}, 17));
    assert_scene_error(scene, "tile 17 is in no tileset");
    assert_object(goral_tilemap_spawn(scene, level, 1), no_object);
    assert_scene_error(scene, "no tile object with the id 1");
    assert_false(goral_tilemap_spawn_layer(scene, level, "ground"));
    assert_scene_error(scene, "not a layer of objects");
    assert_false(goral_tilemap_set_layer(
        scene, level, &(goral_tilemap_layer){"ground", .order = GORAL_SET(1 << 20)}));
    assert_scene_error(scene, "order");
    assert_false(goral_tilemap_add(scene, level, NULL));
    assert_scene_error(scene, "needs a map");
    assert_int_equal(goral_scene_hash(scene), hash);
    goral_tilemap_remove(scene, level);
    assert_false(goral_tilemap_fill(scene, level, "ground", (goral_rect){0}, 1));
    assert_scene_error(scene, "has no tilemap");
    goral_scene_destroy(scene);
}

static bool draw(goral_scene *scene, goral_draw_list *list) {
    goral_draw_list_begin(list, &(goral_view){.size = {400, 300}});
    return goral_scene_draw(scene, list);
}

static bool use_a_tilemap(goral_allocator allocator) {
    goral_map *map = new_map((goral_map_desc){0});
    goral_scene *scene = goral_scene_create(&(goral_scene_desc){.allocator = allocator}, NULL);
    goral_draw_list *list = goral_draw_list_create(NULL, NULL);
    goral_object level = scene ? goral_object_create(scene, NULL) : no_object;
    goral_tilemap_desc desc = {map, .layers = &(goral_tilemap_layer){.name = "town"},
                               .layer_count = 1};
    bool done = level.index && goral_tilemap_add(scene, level, &desc);
    if (done && !goral_tilemap_fill(scene, level, "ground", (goral_rect){5, 5, 20, 20}, 2)) {
        assert_ground(scene, level, *ground);
        done = false;
    }
    done = done && draw(scene, list) && goral_tilemap_spawn_layer(scene, level, "things") &&
           goral_object_clone(scene, level).index;
    goral_draw_list_destroy(list);
    goral_scene_destroy(scene);
    goral_map_release(map);
    return done;
}

TEST(any_allocation_may_be_refused) {
    refuse_each_allocation(use_a_tilemap);
}

TEST(scrolling_animating_and_editing_allocate_nothing_the_second_time) {
    test_memory memory = {0};
    goral_scene *scene =
        goral_scene_create(&(goral_scene_desc){.allocator = test_allocator(&memory)}, NULL);
    goral_draw_list *list = goral_draw_list_create(NULL, NULL);
    goral_object level = add_map(scene, (goral_map_desc){0});
    size_t before = 0;
    for (int i = 0; i < 200; i++) {
        before = i == 100 ? memory.requests : before;
        goral_object_set_position(scene, level, (goral_vec3){(float)(i % 100) * 6 - 380, 0, 0});
        goral_tilemap_set_tile(scene, level, "ground", (goral_point){i % 20, 30}, i % 50 < 20);
        run_steps(scene, 1);
        assert_true(draw(scene, list));
    }
    assert_int_equal(memory.requests, before);
    goral_draw_list_destroy(list);
    goral_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_give_what_a_plain_array_does_and_the_hash_knows_only_the_cells),
        cmocka_unit_test(an_infinite_map_is_edited_anywhere_and_a_fill_is_one_edit),
        cmocka_unit_test(edits_are_limited_over_all_layers_and_in_the_cells_that_they_cover),
        cmocka_unit_test(spawned_ids_may_come_in_any_order_and_twice),
        cmocka_unit_test(another_version_of_the_map_keeps_the_edits_that_fit),
        cmocka_unit_test(every_point_of_a_cell_leads_back_to_it_under_any_transform),
        cmocka_unit_test(cells_and_objects_lie_where_tiled_shows_them),
        cmocka_unit_test(an_object_is_spawned_once_and_is_named_after_itself),
        cmocka_unit_test(faults_are_named),
        cmocka_unit_test(any_allocation_may_be_refused),
        cmocka_unit_test(scrolling_animating_and_editing_allocate_nothing_the_second_time),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
