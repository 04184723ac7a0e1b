// Tilemaps in the scene file.
#include "assets/scene_files.h"
#include "assets/tiled_files.h"

static const char town[] =
    "{'type': 'map', 'orientation': 'orthogonal', 'width': 3, 'height': 2, 'tilewidth': 4,"
    " 'tileheight': 4,"
    " 'tilesets': [{'firstgid': 1, 'name': 'bits', 'image': 'bits.png', 'tilewidth': 4,"
    "   'tileheight': 4, 'tiles': [{'id': 1, 'animation': [{'tileid': 2, 'duration': 100},"
    "                                                      {'tileid': 0, 'duration': 250}]}]}],"
    " 'layers': [{'type': 'tilelayer', 'name': 'ground', 'width': 3, 'height': 2,"
    "             'data': [1, 1, 1, 2, 2, 2]},"
    "  {'type': 'objectgroup', 'name': 'loot', 'objects': ["
    "   {'id': 4, 'name': 'coin', 'gid': 2, 'x': 1, 'y': 7, 'rotation': 30},"
    "   {'id': 9, 'name': 'key', 'gid': 2147483651, 'x': 5, 'y': 8}]}]}";

static goral_object open_town(world *w, const char *scene) {
    open_world(w);
    add_text(w->assets, "maps/bits.png", "image 12x4");
    add_text(w->assets, "maps/town.tmj", town);
    load_scene(w, scene);
    return goral_object_first_child(w->scene, no_object);
}

TEST(every_key_comes_back_and_edits_are_saved_as_rectangles) {
    static const char text[] =
        "{'goral': 1, 'objects': [{'tilemap': {'file': 'maps/town.tmj', 'layer': 2, 'order': -1,"
        " 'hidden': true, 'tint': '#ff8000', 'pixels_per_unit': 4, 'filter': 'linear',"
        " 'unlit': true, 'no_parallax': true,"
        " 'layers': [{'name': 'loot', 'layer': 0, 'order': 0, 'hidden': false, 'tint': '#00ff00',"
        "             'blend': 'additive', 'unlit': true}],"
        " 'edits': [{'layer': 'ground'},"
        "           {'layer': 'ground', 'x': 1, 'width': 2, 'tile': 2147483651}],"
        " 'spawned': [4]}}]}";
    world w;
    goral_object level = open_town(&w, text);
    assert_int_equal(goral_tilemap_tile(w.scene, level, "ground", (goral_point){2, 0}),
                     3 | GORAL_TILE_FLIP_X);
    assert_saves_as(&w, text);
    assert_load_refused(&w,
                        "{'goral': 1, 'objects': [{'tilemap': {'file': 'maps/town.tmj',"
                        " 'edits': [{'layer': 'ground', 'tile': 1.5}]}}]}",
                        "whole number");
    close_world(&w);
}

TEST(a_saved_game_has_its_edits_and_no_object_twice) {
    world w;
    goral_object level = open_town(
        &w, "{'goral': 1, 'objects': [{'name': 'town', 'tilemap': {'file': 'maps/town.tmj'}}]}");
    run_steps(w.scene, 30);
    assert_true(goral_tilemap_fill(w.scene, level, "ground", (goral_rect){1, 0, 2, 2}, 3));
    assert_true(goral_tilemap_spawn_layer(w.scene, level, "loot"));
    goral_object_destroy(w.scene, goral_object_find(w.scene, "key"));
    load_scene(&w, saved_text(&w, "save.json"));

    level = goral_object_find(w.scene, "town");
    assert_true(goral_tilemap_spawn_layer(w.scene, level, "loot"));
    assert_string_equal(outline(w.scene), "town(coin)");
    assert_near(goral_sprite_get_state(w.scene, goral_object_find(w.scene, "coin")).time, 0.15,
                1e-9);
    assert_int_equal(goral_tilemap_tile(w.scene, level, "ground", (goral_point){2, 1}), 3);
    assert_int_equal(goral_tilemap_tile(w.scene, level, "ground", (goral_point){0, 1}), 2);
    assert_int_equal(w.log.count, 0);
    close_world(&w);
}

TEST(a_spawned_sprite_leads_back_to_its_object_through_a_clone_a_save_and_a_reload) {
    world w;
    goral_object level = open_town(
        &w, "{'goral': 1, 'objects': [{'name': 'town', 'tilemap': {'file': 'maps/town.tmj'}}]}");
    goral_object key = goral_tilemap_spawn(w.scene, level, 9);
    assert_null(goral_tilemap_spawned_from(w.scene, level));
    assert_null(goral_tilemap_spawned_from(w.scene, no_object));
    goral_object clone = goral_object_clone(w.scene, key);
    goral_object_destroy(w.scene, key);
    goral_tilemap_remove(w.scene, level);
    assert_int_equal(goral_tilemap_spawned_from(w.scene, clone)->id, 9);

    load_scene(&w, saved_text(&w, "save.json"));
    key = goral_object_find(w.scene, "key");
    assert_string_equal(goral_tilemap_spawned_from(w.scene, key)->name, "key");

    add_text(w.assets, "maps/town.tmj",
             "<map width='1' height='1' tilewidth='4' tileheight='4'><objectgroup>"
             "<object id='9' name='rusty key'/></objectgroup></map>");
    goral_assets_reload(w.assets);
    assert_true(goral_scene_refresh(w.scene));
    assert_string_equal(goral_tilemap_spawned_from(w.scene, key)->name, "rusty key");
    close_world(&w);
}

// Two tilesets on images of their own, the second from `first`.
#define TWO_SETS(first)                                                                            \
    "<map width='3' height='1' tilewidth='4' tileheight='4'>"                                      \
    "<tileset firstgid='1' name='a' tilewidth='4' tileheight='4'><image "                          \
    "source='a.png'/></tileset>"                                                                   \
    "<tileset firstgid='" #first "' name='b' tilewidth='4' tileheight='4'><image source='b.png'/>" \
    "</tileset><layer name='ground'><data encoding='csv'>0,0,0</data></layer></map>"

// Its scene writes to the log too.
static void open_logged_world(world *w) {
    open_world(w);
    goral_scene_destroy(w->scene);
    w->scene = goral_scene_create(&(goral_scene_desc){.log = test_log_sink(&w->log)}, NULL);
}

TEST(edits_keep_their_tiles_when_a_reload_renumbers_the_tilesets) {
    world w;
    open_logged_world(&w);
    add_text(w.assets, "a.png", "image 12x4");
    add_text(w.assets, "b.png", "image 8x4");
    add_text(w.assets, "two.tmx", TWO_SETS(4));
    load_scene(&w,
               "{'goral': 1, 'objects': [{'name': 'two', 'tilemap': {'file': 'two.tmx', 'edits': ["
               "{'layer': 'ground', 'tile': 2}, {'layer': 'ground', 'x': 1, 'tile': 3},"
               "{'layer': 'ground', 'x': 2, 'tile': 2147483652}]}}]}");
    add_text(w.assets, "a.png", "image 8x4");
    add_text(w.assets, "two.tmx", TWO_SETS(3));
    goral_assets_reload(w.assets);
    assert_true(goral_scene_refresh(w.scene));
    goral_object level = goral_object_find(w.scene, "two");
    for (int32_t x = 0; x < 3; x++)
        assert_int_equal(goral_tilemap_tile(w.scene, level, "ground", (goral_point){x, 0}),
                         ((goral_tile[]){2, 0, 3 | GORAL_TILE_FLIP_X})[x]);
    assert_int_equal(w.log.count, 1);
    close_world(&w);
}

#define WALLS                                                                  \
    "'objects': [{'tilemap': {'file': 'map'}, 'collider': {'shape': 'tiles', " \
    "'layer': 'a', 'one_way': true}}]"

static void open_world_for_walls(world *w) {
    open_logged_world(w);
    add_text(w->assets, "tiles.png", "image 32x16");
    add_text(w->assets, "map",
             TMX(TMX_TILES("") "<layer name='a'><data>1,0,0,0,0,0</data></layer>"));
}

// At the larger scale, the walls are too small to be made.
TEST(walls_are_made_at_the_scale_of_their_own_file) {
    world w;
    open_world_for_walls(&w);
    load_scene(&w, "{'goral': 1, 'pixels_per_unit': 2e9}");
    load_scene(&w, "{'goral': 1, 'pixels_per_unit': 8, " WALLS "}");
    assert_string_equal(w.log.text, "");
    assert_load_refused(&w, "{'goral': 1, 'pixels_per_unit': 4, 'objects': [7]}", "objects[0]");
    assert_near(goral_scene_get_settings(w.scene).pixels_per_unit, 8, 0);
    load_scene(&w, "{'goral': 1, 'pixels_per_unit': 2e9, " WALLS "}");
    assert_contains(w.log.text, "a box stands in");
    close_world(&w);
}

TEST(a_map_without_the_walls_layer_gives_a_warning_and_its_save_loads) {
    world w;
    open_world_for_walls(&w);
    add_text(w.assets, "other",
             TMX(TMX_TILES("") "<layer name='b'><data>1,0,0,0,0,0</data></layer>"));
    load_scene(&w, "{'goral': 1, " WALLS "}");
    goral_object level = goral_object_first_child(w.scene, (goral_object){0});
    assert_true(goral_tilemap_add(
        w.scene, level, &(goral_tilemap_desc){.map = goral_map_load(w.assets, "other", NULL)}));
    load_scene(&w, saved_text(&w, "save.json"));
    assert_contains(w.log.text, "no layer named \"a\"");
    level = goral_object_first_child(w.scene, (goral_object){0});
    assert_int_equal(goral_body_colliders(goral_scene_physics(w.scene),
                                          goral_object_body(w.scene, level), NULL, 0),
                     0);
    close_world(&w);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_comes_back_and_edits_are_saved_as_rectangles),
        cmocka_unit_test(a_saved_game_has_its_edits_and_no_object_twice),
        cmocka_unit_test(
            a_spawned_sprite_leads_back_to_its_object_through_a_clone_a_save_and_a_reload),
        cmocka_unit_test(edits_keep_their_tiles_when_a_reload_renumbers_the_tilesets),
        cmocka_unit_test(walls_are_made_at_the_scale_of_their_own_file),
        cmocka_unit_test(a_map_without_the_walls_layer_gives_a_warning_and_its_save_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
