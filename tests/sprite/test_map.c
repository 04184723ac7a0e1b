#include "support/stage.h"

#include <goral/map.h>

static goral_sheet *sheet; // 16 frames, and the clip "blink"

static int set_up(__attribute__((unused)) void **state) {
    sheet =
        new_sheet(&(goral_sprite_clip){"blink", .indices = (int32_t[]){3, 5}, .index_count = 2}, 1);
    return 0;
}

static int tear_down(__attribute__((unused)) void **state) {
    goral_sheet_release(sheet);
    return 0;
}

// What the descriptor leaves at zero is filled in: 8x8 cells of 4x4, and one tileset.
static goral_map *make(goral_map_desc desc, goral_error *error) {
    goral_tileset tileset = {.sheet = sheet};
    if (!desc.tilesets) {
        desc.tilesets = &tileset;
        desc.tileset_count = 1;
    }
    desc.size = desc.size.width ? desc.size : (goral_size){8, 8};
    desc.cell = desc.cell.width ? desc.cell : (goral_size){4, 4};
    desc.layer_count += desc.layers && !desc.layer_count;
    return goral_map_create(&desc, error);
}

static void assert_bounds(goral_map_desc desc, goral_rect want) {
    goral_map *map = make(desc, NULL);
    goral_rect got = goral_map_bounds(map);
    assert_memory_equal(&got, &want, sizeof got);
    goral_map_release(map);
}

static void assert_refused(goral_map_desc desc, const char *cause) {
    goral_error error;
    assert_null(make(desc, &error));
    assert_contains(error.message, cause);
}

TEST(overlapping_blocks_give_what_a_plain_array_does) {
    enum {
        SIDE = 100,
        HALF = SIDE / 2,
        BLOCKS = 12,
        LONGEST = 40
    };
    static goral_tile plain[SIDE][SIDE], tiles[BLOCKS][LONGEST * LONGEST];
    goral_tile_block blocks[BLOCKS];
    test_random random = {3};
    for (int i = 0; i < BLOCKS; i++) {
        goral_rect a = {
            (int32_t)random_below(&random, 60) - HALF, (int32_t)random_below(&random, 60) - HALF,
            (int32_t)random_below(&random, LONGEST), (int32_t)random_below(&random, LONGEST)};
        for (int k = 0; k < a.width * a.height; k++)
            plain[HALF + a.y + k / a.width][HALF + a.x + k % a.width] = tiles[i][k] =
                i % 3 == 2 ? 0 : (1 + random_below(&random, 16)) | random_below(&random, 8) << 29;
        blocks[i] = (goral_tile_block){a, tiles[i]};
    }
    goral_map *first = make(
        (goral_map_desc){.infinite = true,
                         .layers = &(goral_map_layer){.blocks = blocks, .block_count = BLOCKS}},
        NULL);
    goral_map *again = goral_map_create(goral_map_describe(first), NULL);
    goral_map_release(first);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            assert_int_equal(goral_map_tile(again, 0, (goral_point){x - HALF, y - HALF}),
                             plain[y][x]);
    assert_int_equal(goral_map_tile(again, 0, (goral_point){INT32_MAX, INT32_MIN}), 0);
    assert_int_equal(goral_map_tile(again, 1, (goral_point){0, 0}), 0);
    goral_map_release(again);
}

TEST(tiles_are_found_by_id_across_gaps) {
    const goral_tile_info listed[] = {{900, .frame = GORAL_SET(1)}, {7, "door", .clip = "blink"}};
    const goral_tileset tilesets[] = {
        {.sheet = sheet},
        {.sheet = sheet, .tiles = listed, .tile_count = 2, .sparse = true},
        {.sheet = sheet}};
    goral_map *map = make((goral_map_desc){.tilesets = tilesets, .tileset_count = 3}, NULL);
    const goral_tileset *kept = goral_map_describe(map)->tilesets;
    assert_int_equal(kept[1].first_tile, 17);
    assert_int_equal(kept[2].first_tile, 918);
    assert_ptr_equal(goral_map_tileset_of(map, 16 | GORAL_TILE_FLIP_X), &kept[0]);
    assert_ptr_equal(goral_map_tileset_of(map, 917), &kept[1]);
    assert_string_equal(goral_map_tile_info(map, 24)->class_name, "door");
    assert_null(goral_map_tile_info(map, 2));
    assert_null(goral_map_tileset_of(map, 0));
    assert_null(goral_map_tileset_of(map, 18));
    assert_null(goral_map_tileset_of(map, 934));
    goral_map_release(map);
}

static goral_map *make_town(goral_allocator allocator) {
    char word[] = "gold";
    const goral_property loot[] = {{"kind", .text = word},
                                   {"count", GORAL_PROPERTY_INT, .number = 3},
                                   {"locked", GORAL_PROPERTY_BOOL, .number = 1}};
    const goral_map_object chest = {
        9, "chest", .tile = 2,
        .properties = {&(goral_property){"loot", GORAL_PROPERTY_CLASS, .members = {loot, 3}}, 1}};
    const goral_map_layer layers[] = {
        {"roofs", .blocks = &(goral_tile_block){{7, 7, 1, 1}, &(goral_tile){4}}, .block_count = 1},
        {"town", .kind = GORAL_MAP_LAYER_GROUP},
        {"roofs", .kind = GORAL_MAP_LAYER_IMAGE, .group = GORAL_SET(1),
         .image = goral_sheet_page(sheet, 0)},
        {"in/out", .kind = GORAL_MAP_LAYER_OBJECTS, .group = GORAL_SET(1), .objects = &chest,
         .object_count = 1}};
    goral_map *map =
        make((goral_map_desc){.layers = layers, .layer_count = 4, .allocator = allocator}, NULL);
    word[0] = 'c';
    return map;
}

TEST(layers_objects_and_properties_are_copied_and_found) {
    goral_map *first = make_town((goral_allocator){0});
    goral_map *map = goral_map_create(goral_map_describe(first), NULL);
    goral_map_release(first);
    assert_int_equal(goral_map_find_layer(map, "roofs"), 0);
    assert_int_equal(goral_map_find_layer(map, "town/roofs"), 2);
    assert_int_equal(goral_map_find_layer(map, "town/in/out"), 3);
    assert_int_equal(goral_map_find_layer(map, "own/roofs"), -1);
    const goral_map_object *chest = goral_map_find_object(map, "chest");
    assert_ptr_equal(goral_map_object_with_id(map, 9), chest);
    assert_ptr_equal(goral_map_layer_objects(map, "in/out").items, chest);
    assert_int_equal(goral_map_layer_objects(map, "in/out").count, 1);
    assert_int_equal(goral_map_layer_objects(map, "roofs").count, 0);
    assert_int_equal(goral_map_layer_objects(map, "cellar").count, 0);
    assert_int_equal(goral_map_layer_objects(NULL, "roofs").count, 0);
    assert_string_equal(chest->class_name, "");
    goral_properties loot = goral_property_find(chest->properties, "loot")->members;
    assert_string_equal(goral_property_text(loot, "kind", ""), "gold");
    assert_near(goral_property_number(loot, "count", 0), 3, 0);
    assert_near(goral_property_number(loot, "kind", -1), -1, 0);
    assert_true(goral_property_bool(loot, "locked", false));
    const goral_color grey = {0.5f, 0.5f, 0.5f, 1};
    const goral_property glow = {"glow", GORAL_PROPERTY_COLOR, .color = {1, 0, 0, 1}};
    assert_near(goral_property_color((goral_properties){&glow, 1}, "glow", grey).r, 1, 0);
    assert_near(goral_property_color(loot, "locked", grey).r, 0.5, 0);
    goral_map_release(map);
}

static bool make_and_release(goral_allocator allocator) {
    goral_map *map = make_town(allocator);
    goral_map_release(map);
    return map != NULL;
}

TEST(any_allocation_may_be_refused) {
    refuse_each_allocation(make_and_release);
}

TEST(bounds_span_the_cells_and_the_offsets) {
    assert_bounds((goral_map_desc){.size = {5, 3}}, (goral_rect){0, 0, 20, 12});
    assert_bounds((goral_map_desc){.orientation = GORAL_MAP_ISOMETRIC, {5, 3}, {8, 4}},
                  (goral_rect){0, 0, 32, 16});
    assert_bounds((goral_map_desc){.orientation = GORAL_MAP_STAGGERED, {5, 3}, {8, 4}},
                  (goral_rect){0, 0, 44, 8});
    assert_bounds((goral_map_desc){.orientation = GORAL_MAP_HEXAGONAL,
                                   {5, 3},
                                   {8, 4},
                                   .stagger_columns = true,
                                   .hex_side = 4},
                  (goral_rect){0, 0, 32, 14});
    goral_tile_block block = {{-1, 16, 1, 1}, &(goral_tile){1}};
    goral_map_layer layer = {.blocks = &block, .block_count = 1, .offset = {-2.5f, 3}};
    assert_bounds((goral_map_desc){.infinite = true, .layers = &layer},
                  (goral_rect){-67, 64, 67, 67});
}

TEST(an_animation_past_the_limit_is_refused) {
    static const int32_t frames[1025];
    goral_sheet *slow = new_sheet(
        &(goral_sprite_clip){"slow", .indices = frames, .index_count = COUNT_OF(frames)}, 1);
    goral_tileset tileset = {
        .sheet = slow, .tiles = &(goral_tile_info){.clip = "slow"}, .tile_count = 1};
    goral_error error;
    assert_null(goral_map_create(
        &(goral_map_desc){.size = {1, 1}, .cell = {4, 4}, .tilesets = &tileset, .tileset_count = 1},
        &error));
    assert_contains(error.message, "1025 frames, and may have 1024");
    goral_sheet_release(slow);
}

TEST(faults_are_named) {
    assert_null(goral_map_create(NULL, NULL));
    assert_refused((goral_map_desc){.size = {1 << 20, 1}}, "a side may be 524288");
    assert_refused((goral_map_desc){.orientation = GORAL_MAP_HEXAGONAL, .hex_side = 5}, "0 to 4");
    goral_tile_block block = {{2, 3, 1, 1}, &(goral_tile){17}};
    goral_map_layer layer = {"ground", .blocks = &block, .block_count = 1};
    goral_map_desc desc = {.layers = &layer};
    assert_refused(desc, "layer \"ground\": cell (2, 3): tile 17 is in no tileset");
    block.area.x = 8;
    assert_refused(desc, "leaves the map");
    block.area.x = INT32_MAX;
    assert_refused((goral_map_desc){.infinite = true, .layers = &layer}, "leaves the map");
    layer = (goral_map_layer){.group = GORAL_SET(0)};
    assert_refused(desc, "not a group");
    layer = (goral_map_layer){.offset = {NAN, 0}};
    assert_refused(desc, "offset");
    goral_property loop = {"self", GORAL_PROPERTY_CLASS, .members = {&loop, 1}};
    assert_refused((goral_map_desc){.properties = loop.members}, "nest 64 deep");
    goral_tileset tileset = {"sea", .sheet = sheet, .tiles = &(goral_tile_info){2, .clip = "wave"},
                             .tile_count = 1};
    assert_refused((goral_map_desc){.tilesets = &tileset, .tileset_count = 1},
                   "tileset \"sea\": tile 2: no clip is named \"wave\"");
    tileset.frame_count = 17;
    assert_refused((goral_map_desc){.tilesets = &tileset, .tileset_count = 1},
                   "frame_count is 17, but the sheet has 16");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overlapping_blocks_give_what_a_plain_array_does),
        cmocka_unit_test(tiles_are_found_by_id_across_gaps),
        cmocka_unit_test(layers_objects_and_properties_are_copied_and_found),
        cmocka_unit_test(any_allocation_may_be_refused),
        cmocka_unit_test(bounds_span_the_cells_and_the_offsets),
        cmocka_unit_test(an_animation_past_the_limit_is_refused),
        cmocka_unit_test(faults_are_named),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
