#include "assets/references.h"
#include "assets/tiled_files.h"

// Decodes "WxH B" as an opaque image whose red is x, green is y and blue is B.
static goral_image *decode_ramp(const goral_decode *request, void *context) {
    (void)context;
    char text[32] = "", *end;
    memcpy(text, request->bytes, request->size < sizeof text ? request->size : sizeof text - 1);
    goral_size size = {(int32_t)strtol(text, &end, 10), 0};
    size.height = (int32_t)strtol(end + 1, &end, 10);
    uint8_t pixels[32][32][4];
    for (int i = 0; i < 32 * 32; i++)
        memcpy(
            pixels[i / 32][i % 32],
            (uint8_t[]){(uint8_t)(i % 32), (uint8_t)(i / 32), (uint8_t)strtol(end, NULL, 10), 255},
            4);
    return goral_image_create(
        &(goral_image_desc){size, pixels[0][0], sizeof pixels[0], request->allocator},
        request->error);
}

static goral_assets *with_ramps(test_log *log) {
    goral_assets_desc desc = {.codecs.decode_image = decode_ramp};
    if (log)
        desc.log = test_log_sink(log);
    goral_assets *assets = goral_assets_create(&desc, NULL);
    add_text(assets, "tiles.png", "32x16 0");
    add_text(assets, "art/tree.png", "10x20 1");
    add_text(assets, "art/tree_n.png", "10x20 2");
    add_text(assets, "art/rock.png", "16x8 3");
    return assets;
}

static const goral_tileset *first_tileset(const goral_map *map) {
    return &goral_map_describe(map)->tilesets[0];
}

static const char *const walls[] = {
    "<tileset name='walls' class='Stone' tilewidth='8' tileheight='6' margin='1' spacing='2' "
    "objectalignment='right' tilerendersize='grid' fillmode='preserve-aspect-fit'><tileoffset "
    "x='-3' y='4'/><image source='..\\tiles.png' trans='0b0100'/><tile id='4' type='Door'>"
    "<objectgroup><object id='1' x='1' y='2' width='3' height='4'><ellipse/></object></objectgroup>"
    "</tile><tile id='2' class='Key'/></tileset>",
    "{'type':'tileset','name':'walls','class':'Stone','tilewidth':8,'tileheight':6,'margin':1,"
    "'spacing':2,'objectalignment':'right','tilerendersize':'grid','fillmode':"
    "'preserve-aspect-fit','tileoffset':{'x':-3,'y':4},'image':'../tiles.png','transparentcolor':"
    "'#0b0100','tiles':[{'id':4,'type':'Door','objectgroup':{'objects':[{'id':1,'x':1,'y':2,"
    "'width':3,'height':4,'ellipse':true}]}},{'id':2,'class':'Key'}]}",
};

TEST(either_kind_of_map_takes_either_kind_of_tileset) {
    static const char *const maps[] = {TMX("<tileset firstgid='11' source='art/walls'/>"),
                                       TMJ("'tilesets':[{'firstgid':11,'source':'art/walls'}]")};
    for (size_t i = 0; i < 4; i++) {
        goral_assets *assets = with_ramps(NULL);
        add_text(assets, "art/walls", walls[i % 2]);
        const goral_map *map = map_of(assets, maps[i / 2]);
        const goral_tileset *set = first_tileset(map);
        assert_string_equal(set->name, "walls");
        assert_string_equal(set->class_name, "Stone");
        assert_int_equal(goral_sheet_frame_count(set->sheet), 6);
        assert_rect(goral_sheet_frame(set->sheet, 5)->rect, 21, 9, 8, 6);
        assert_true(set->offset.x == -3 && set->offset.y == 4);
        assert_true(set->object_pivot.value.x == 1 && set->object_pivot.value.y == 0.5f);
        assert_true(set->fit_to_grid && set->keep_aspect && !set->sparse && set->color_key.set);
        assert_near(set->color_key.value.r * 255, 11, 1e-4);
        assert_string_equal(goral_map_tile_info(map, 13)->class_name, "Key");
        const goral_tile_info *door = goral_map_tile_info(map, 15);
        assert_string_equal(door->class_name, "Door");
        assert_int_equal(door->shape_count, 1);
        assert_int_equal(door->shapes->shape, GORAL_MAP_SHAPE_ELLIPSE);
        assert_true(door->shapes->position.y == 2 && door->shapes->size.x == 3);
        goral_assets_destroy(assets);
    }
}

TEST(a_tileset_loads_as_a_sheet_without_its_transparent_colour) {
    for (size_t i = 0; i < COUNT_OF(walls); i++) {
        goral_assets *assets = with_ramps(NULL);
        add_text(assets, "art/walls", walls[i]);
        assert_int_equal(goral_assets_identify(assets, "art/walls", NULL), GORAL_FILE_SHEET);
        const goral_sheet *sheet = must_load(assets, "art/walls");
        assert_int_equal(goral_sheet_frame_count(sheet), 6);
        assert_int_equal(frame_pixel(sheet, 1, 0, 0), 0x0B010000);
        assert_int_equal(frame_pixel(sheet, 1, 1, 0), 0x0C0100FF);
        goral_assets_destroy(assets);
    }
}

TEST(an_image_that_has_changed_size_is_cut_as_it_is_now_with_a_warning) {
    test_log log = {0};
    goral_assets *assets = with_ramps(&log);
    const goral_map *map =
        map_of(assets, TMX("<tileset firstgid='1' tilewidth='8' tileheight='8' columns='2' "
                           "tilecount='4'><image source='tiles.png' width='16'/></tileset>"));
    assert_rect(goral_sheet_frame(first_tileset(map)->sheet, 2)->rect, 16, 0, 8, 8);
    assert_contains(log.text, "8 tiles in 4 columns, and the tileset was saved with 4 in 2");
    goral_assets_destroy(assets);
}

static int32_t left_at(const goral_map *map, goral_tile tile, double seconds) {
    const goral_sheet *sheet = first_tileset(map)->sheet;
    int32_t clip = goral_sheet_find_clip(sheet, goral_map_tile_info(map, tile)->clip);
    return goral_sheet_frame(sheet, goral_sheet_frame_at(sheet, clip, GORAL_LOOP, seconds))->rect.x;
}

TEST(each_animation_keeps_its_own_durations_and_stops_at_one_of_zero) {
    goral_assets *assets = with_ramps(NULL);
    const goral_map *map = map_of(
        assets, TMX(TMX_TILES(
                    "<tile id='7'><animation><frame tileid='1' duration='100'/><frame tileid='2' "
                    "duration='250'/></animation></tile><tile id='0'><animation><frame tileid='1' "
                    "duration='30'/><frame tileid='3' duration='0'/><frame tileid='2' "
                    "duration='30'/></animation></tile>")));
    static const struct {
        double seconds;
        int32_t looping, stopping;
    } cases[] = {{0.01, 8, 8}, {0.09, 8, 24}, {0.11, 16, 24}, {0.34, 16, 24}, {3500.05, 8, 24}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(left_at(map, 8, cases[i].seconds), cases[i].looping);
        assert_int_equal(left_at(map, 1, cases[i].seconds), cases[i].stopping);
    }
    goral_assets_destroy(assets);
}

TEST(the_steps_of_an_animation_are_not_tiles) {
#define ANIMATED                                                                            \
    TMX_TILES("<tile id='0'><animation><frame tileid='1' duration='30'/><frame tileid='2' " \
              "duration='30'/></animation></tile><tile id='9' type='gone'/>")
    goral_assets *assets = tiled_assets(NULL);
    const goral_map *map = map_of(assets, TMX(ANIMATED));
    assert_non_null(goral_map_tileset_of(map, 8));
    assert_null(goral_map_tileset_of(map, 9));
    assert_null(goral_map_tileset_of(map, 10));
    assert_map_refused(assets,
                       TMX(ANIMATED "<layer><data encoding='csv'>1,1,1,1,9,1</data></layer>"),
                       GORAL_ERROR_FORMAT, "cell (1, 1): tile 9 is in no tileset");
    goral_assets_destroy(assets);
}

#define COLLECTION                                                                                 \
    "<tileset firstgid='1' name='props'><tile id='900' x='4' y='2' width='5' height='3'><image "   \
    "source='art/rock.png'/></tile><tile id='3'><properties><property name='normals' type='file' " \
    "value='art/tree_n.png'/></properties><image source='art/tree.png'/><animation><frame "        \
    "tileid='900' duration='100'/><frame tileid='3' duration='100'/><frame tileid='4' "            \
    "duration='100'/></animation></tile></tileset>"

TEST(a_collection_is_packed_on_one_page_and_found_by_id) {
    test_log log = {0};
    goral_assets *assets = with_ramps(&log);
    const goral_map *map = map_of(assets, TMX(COLLECTION));
    const goral_tileset *set = first_tileset(map);
    assert_int_equal(goral_sheet_page_count(set->sheet), 1);
    assert_null(goral_map_tileset_of(map, 1));
    int32_t tree = goral_map_tile_info(map, 4)->frame.value;
    int32_t rock = goral_map_tile_info(map, 901)->frame.value;
    assert_int_equal(goral_sheet_find_frame(set->sheet, "900"), rock);
    assert_int_equal(frame_pixel(set->sheet, tree, 9, 19), 0x091301FF);
    assert_int_equal(frame_pixel(set->sheet, rock, 4, 2), 0x080403FF);
    assert_int_equal(goral_sheet_frame(set->sheet, rock)->canvas.width, 5);
    assert_int_equal(frame_pixel(set->normals, tree, 9, 19), 0x091302FF);
    assert_int_equal(frame_pixel(set->normals, rock, 0, 0), 0);

    const int32_t *steps = goral_sheet_clip(set->sheet, 0)->indices;
    assert_int_equal(frame_pixel(set->sheet, steps[0], 0, 0), 0x040203FF);
    assert_int_equal(frame_pixel(set->normals, steps[1], 0, 0), 0x000002FF);
    assert_int_equal(frame_pixel(set->sheet, steps[2], 0, 0), 0);
    assert_int_equal(log.count, 1);
    assert_contains(log.text, "there is no tile 4");
    goral_assets_destroy(assets);
}

#define NORMALS(path) "<properties><property name='normals' value='" path "'/></properties>"

TEST(a_property_names_the_normal_map) {
    goral_assets *assets = with_ramps(NULL);
    add_text(assets, "bumps.png", "32x16 9");
    const goral_map *map = map_of(assets, TMX(TMX_TILES(NORMALS("bumps.png"))));
    assert_int_equal(frame_pixel(first_tileset(map)->normals, 0, 31, 15), 0x1F0F09FF);
    assert_map_refused(assets, TMX(TMX_TILES(NORMALS("art/rock.png"))), GORAL_ERROR_FORMAT,
                       "normals: art/rock.png is 16x8, and must be 32x16");
    assert_map_refused(assets, TMX(TMX_TILES(NORMALS("gone.png"))), GORAL_ERROR_NOT_FOUND,
                       "normals: gone.png");
    goral_assets_destroy(assets);
}

static void assert_referred_to_as(goral_assets *assets, const goral_sheet *sheet,
                                  const char *text) {
    json_t *want = json_of(text), *got = gr_sheet_to_json(assets, "saves/a.json", sheet, NULL);
    assert_true(json_equal(got, want));
    assert_ptr_equal(gr_sheet_from_json(assets, "saves/a.json", want, NULL), sheet);
    json_decref(want);
    json_decref(got);
}

TEST(a_scene_can_refer_to_the_sheets_of_a_map) {
    goral_assets *assets = with_ramps(NULL);
    goral_map *map = goral_map_retain(map_of(assets, TMX(TMX_TILES("") COLLECTION)));
    const goral_tileset *sets = first_tileset(map);
    assert_referred_to_as(assets, sets[0].sheet, "{'map': '../map', 'tileset': 0}");
    assert_referred_to_as(assets, sets[1].normals, "{'map':'../map','tileset':1,'normals':true}");
    goral_assets_forget(assets, "map");
    assert_true(goral_assets_add_map(assets, "cave", map, NULL));
    assert_int_equal(goral_assets_identify(assets, "cave", NULL), GORAL_FILE_MAP);
    assert_referred_to_as(assets, sets[1].sheet, "{'map': 'cave', 'tileset': 1}");

    static const char *const wrong[][2] = {
        {"{'map': 'cave', 'tileset': 2}", "tileset: it is 2, but the map has 2"},
        {"{'map': 'cave', 'normals': true}", "has none"},
        {"{'map': 7}", "a path or a name"}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        goral_error error;
        json_t *value = json_of(wrong[i][0]);
        assert_null(gr_sheet_from_json(assets, "a.json", value, &error));
        assert_contains(error.message, wrong[i][1]);
        json_decref(value);
    }
    goral_map_release(map);
    goral_assets_destroy(assets);
}

TEST(a_sprite_of_a_collection_follows_a_change_to_one_of_its_images) {
    goral_assets *assets = with_ramps(NULL);
    goral_scene *scene = goral_scene_create(NULL, NULL);
    goral_object rock = goral_object_create(scene, NULL);
    const goral_sheet *sheet = first_tileset(map_of(assets, TMX(COLLECTION)))->sheet;
    assert_true(goral_sprite_add(scene, rock, &(goral_sprite_desc){.sheet = sheet}));
    add_text(assets, "art/rock.png", "16x8 7");
    goral_assets_reload(assets);
    goral_scene_refresh(scene);
    sheet = goral_sprite_get_state(scene, rock).sheet;
    assert_int_equal(frame_pixel(sheet, goral_sheet_find_frame(sheet, "900"), 0, 0), 0x040207FF);
    assert_referred_to_as(assets, sheet, "{'map': '../map', 'tileset': 0}");
    goral_scene_destroy(scene);
    goral_assets_destroy(assets);
}

TEST(a_faulty_tileset_is_refused_by_file_and_place) {
    goral_assets *assets = with_ramps(NULL);
    add_text(assets, "bad.tsx",
             "<tileset tilewidth='8'\n tileheight='8'>\n <image source='x'/></tileset>");
    assert_map_refused(assets, TMX("\n<tileset firstgid='1' source='bad.tsx'/>"),
                       GORAL_ERROR_NOT_FOUND, "map:2:1: source: bad.tsx:3:2: source: x");
    assert_map_refused(assets, TMX("<tileset firstgid='1'><image><data/></image></tileset>"),
                       GORAL_ERROR_UNSUPPORTED, "an image inside the file");
    static const char *const cases[][2] = {
        {TMX("<tileset firstgid='1' source='map'/>"), "it is a Tiled map, not a Tiled tileset"},
        {TMX("<tileset firstgid='5'/><tileset firstgid='4'/>"), "firstgid: it is 4"},
        {TMX("<tileset/>"), "<tileset> has no firstgid"},
        {TMX(TMX_TILES("<tile id='1'/><tile id='1'/>")), "tile 1 is listed twice"},
        {TMX("<tileset firstgid='1'><tile id='0' x='9' width='8'><image source='art/rock.png'/>"
             "</tile></tileset>"),
         "width: it is 8, and must be from 1 to 7"},
        {TMX("<tileset firstgid='1' tilewidth='33' tileheight='8'><image source='tiles.png'/>"
             "</tileset>"),
         "0 cells of 33x8 fit"},
        {TMJ("'tilesets':[{'firstgid':1,'tiles':{'0':{}}}]"), "before Tiled 1.2"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_map_refused(assets, cases[i][0], GORAL_ERROR_FORMAT, cases[i][1]);
    goral_assets_destroy(assets);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(either_kind_of_map_takes_either_kind_of_tileset),
        cmocka_unit_test(a_tileset_loads_as_a_sheet_without_its_transparent_colour),
        cmocka_unit_test(an_image_that_has_changed_size_is_cut_as_it_is_now_with_a_warning),
        cmocka_unit_test(each_animation_keeps_its_own_durations_and_stops_at_one_of_zero),
        cmocka_unit_test(the_steps_of_an_animation_are_not_tiles),
        cmocka_unit_test(a_collection_is_packed_on_one_page_and_found_by_id),
        cmocka_unit_test(a_property_names_the_normal_map),
        cmocka_unit_test(a_scene_can_refer_to_the_sheets_of_a_map),
        cmocka_unit_test(a_sprite_of_a_collection_follows_a_change_to_one_of_its_images),
        cmocka_unit_test(a_faulty_tileset_is_refused_by_file_and_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
