#include "assets/tiled_files.h"

static const char *const layered[] = {
    "<?xml version='1.0'?>\n<!DOCTYPE map SYSTEM 'map.dtd'>\n<map class='Cave' "
    "orientation='hexagonal' renderorder='left-up' width='3' height='2' tilewidth='8' "
    "tileheight='6' hexsidelength='4' staggeraxis='x' staggerindex='even' parallaxoriginx='5' "
    "parallaxoriginy='-2.5' backgroundcolor='#33ff6600'><editorsettings/><group id='7' name='back' "
    "opacity='0.25' offsetx='1' offsety='2'><imagelayer name='sky' class='Far' repeatx='1' "
    "parallaxy='0' tintcolor='#00ff00'><image source='tiles.png' trans='ff00ff'/></imagelayer>"
    "<group visible='0'><layer mode='add'/></group></group><objectgroup draworder='index'/></map>",
    "{'class':'Cave','orientation':'hexagonal','renderorder':'left-up','width':3,'height':2,"
    "'tilewidth':8,'tileheight':6,'hexsidelength':4,'staggeraxis':'x','staggerindex':'even',"
    "'parallaxoriginx':5,'parallaxoriginy':-2.5,'backgroundcolor':'#33ff6600','layers':[{'type':"
    "'group','id':7,'name':'back','opacity':0.25,'offsetx':1,'offsety':2,'layers':[{'type':"
    "'imagelayer','name':'sky','class':'Far','repeatx':true,'parallaxy':0,'tintcolor':'#00ff00',"
    "'image':'tiles.png','transparentcolor':'#ff00ff'},{'type':'group','visible':false,'layers':"
    "[{'type':'tilelayer','mode':'add'}]}]},{'type':'objectgroup','draworder':'index'}]}",
};

static void assert_color(goral_optional_color color, float r, float g, float b, float a) {
    assert_true(color.set);
    assert_memory_equal(&color.value, (&(goral_color){r, g, b, a}), sizeof color.value);
}

TEST(a_map_gives_its_grid_and_its_tree_of_layers) {
    for (size_t i = 0; i < COUNT_OF(layered); i++) {
        test_log log = {0};
        goral_assets *assets = tiled_assets(&log);
        const goral_map *map = map_of(assets, layered[i]);
        const goral_map_desc *d = goral_map_describe(map);
        assert_string_equal(d->class_name, "Cave");
        assert_int_equal(d->orientation, GORAL_MAP_HEXAGONAL);
        assert_rect((goral_rect){d->size.width, d->size.height, d->cell.width, d->cell.height}, 3,
                    2, 8, 6);
        assert_true(d->right_to_left && d->bottom_to_top && d->stagger_columns && d->stagger_even);
        assert_true(d->hex_side == 4 && d->parallax_origin.x == 5 && d->parallax_origin.y == -2.5f);
        assert_color(d->background, 1, 0.4f, 0, 0.2f);

        const goral_map_layer *l = d->layers;
        assert_int_equal(d->layer_count, 5);
        assert_true(l[0].id == 7 && l[0].opacity.value == 0.25f && l[0].offset.y == 2);
        assert_int_equal(goral_map_find_layer(map, "back/sky"), 1);
        assert_string_equal(l[1].class_name, "Far");
        assert_ptr_equal(l[1].image, goral_image_load(assets, "tiles.png", NULL));
        assert_true(l[1].repeat_x && !l[1].repeat_y && !l[1].hidden && !l[1].opacity.set);
        assert_true(l[1].parallax.set && l[1].parallax.value.x == 1 && l[1].parallax.value.y == 0);
        assert_color(l[1].tint, 0, 1, 0, 1);
        assert_color(l[1].color_key, 1, 0, 1, 1);
        assert_true(l[2].hidden && l[3].kind == GORAL_MAP_LAYER_TILES && l[3].group.value == 2);
        assert_true(l[4].kind == GORAL_MAP_LAYER_OBJECTS && l[4].in_list_order && !l[4].group.set);
        assert_int_equal(log.count, 1);
        assert_contains(log.text, "blend mode");
        goral_assets_destroy(assets);
    }
}

static const char *const shaped[] = {
    TMX(TMX_TILES(
        "") "<objectgroup><object id='1' name='산양' type='Goat' x='1.5' y='-2' width='3' "
            "height='4' rotation='90' visible='0'/><object class='New'><ellipse/></object><object>"
            "<point/></object><object opacity='0.5'><polygon points='0,0  8,-1.5 "
            "1e1,2'/></object><object><polyline "
            "points='1,2 3,4'/></object><object gid='2147483650'/><object><text wrap='1'>a &lt; "
            "b\n%s"
            "</text></object><object><capsule/></object></objectgroup>"),
    TMJ(TMJ_TILES
        ",'layers':[{'type':'objectgroup','objects':[{'id':1,'name':'산양','type':'Goat',"
        "'x':1.5,'y':-2,'width':3,'height':4,'rotation':90,'visible':false,'point':false},{'class':"
        "'New','ellipse':true},{'point':true},{'polygon':[{'x':0,'y':0},{'x':8,'y':-1.5},{'x':10,"
        "'y':2}]},{'polyline':[{'x':1,'y':2},{'x':3,'y':4}]},{'gid':2147483650},{'text':{'text':"
        "'a < b\\n%s'}},{'capsule':true}]}]"),
};

TEST(objects_come_in_every_shape) {
    test_log log = {0};
    goral_assets *assets = tiled_assets(&log);
    for (size_t i = 0; i < COUNT_OF(shaped); i++) {
        const goral_map_layer *layer = goral_map_describe(map_of(assets, shaped[i]))->layers;
        const goral_map_object *o = layer->objects;
        assert_int_equal(layer->object_count, 8);
        for (int32_t k = 0; k < 8; k++)
            assert_int_equal(o[k].shape, k);
        assert_string_equal(o[0].name, "산양");
        assert_string_equal(o[0].class_name, "Goat");
        assert_string_equal(o[1].class_name, "New");
        assert_true(o[0].position.x == 1.5f && o[0].position.y == -2 && o[0].size.y == 4);
        assert_true(o[0].id == 1 && o[0].hidden && !o[1].hidden);
        assert_near(o[0].rotation, GORAL_PI / 2, 1e-6);
        assert_true(o[3].point_count == 3 && o[4].point_count == 2);
        assert_memory_equal(o[3].points, ((float[]){0, 0, 8, -1.5f, 10, 2}), 6 * sizeof(float));
        assert_int_equal(o[5].tile, 2 | GORAL_TILE_FLIP_X);
        assert_string_equal(o[6].text, "a < b\n%s");
    }
    assert_int_equal(log.count, 1);
    assert_contains(log.text, "opacity");
    goral_assets_destroy(assets);
}

static const char *const propertied[] = {
    TMX("<properties><property name='t'>two\r\nlines</property><property name='b' type='bool' "
        "value='true'/><property name='c' type='color' value='#33ff6600'/><property name='d' "
        "type='color' value=''/><property name='e' propertytype='Way' value='up'/><property "
        "name='f' type='file' value='..\\art/a b.png'/><property name='g' type='file' value=''/>"
        "<property name='i' type='int' value='-3'/><property name='k' type='class' "
        "propertytype='Lock'><properties><property name='n' type='int' value='2'/><property "
        "name='in' type='class'><properties><property name='x' type='float' value='0.5'/>"
        "</properties></property></properties></property><property name='l' type='list'><item "
        "value='z'/><item type='list'><item type='bool' value='false'/></item></property><property "
        "name='o' type='object' value='12'/><property name='r' type='float' value='2'/>"
        "</properties>"),
    TMJ("'properties':[{'name':'t','value':'two\\nlines'},{'name':'b','type':'bool','value':true},"
        "{'name':'c','type':'color','value':'#33ff6600'},{'name':'d','type':'color','value':''},"
        "{'name':'e','type':'string','propertytype':'Way','value':'up'},{'name':'f','type':'file',"
        "'value':'../art/a b.png'},{'name':'g','type':'file','value':''},{'name':'i','type':'int',"
        "'value':-3},{'name':'k','type':'class','propertytype':'Lock','value':{'n':2,'in':{'x':0.5}"
        "}},{'name':'l','type':'list','value':[{'value':'z'},{'type':'list','value':[{'type':'bool'"
        ","
        "'value':false}]}]},{'name':'o','type':'object','value':12},{'name':'r','type':'float',"
        "'value':2}]"),
};

TEST(properties_come_in_every_type) {
    goral_assets *assets = tiled_assets(NULL);
    for (size_t i = 0; i < COUNT_OF(propertied); i++) {
        add_text(assets, "game/maps/one", propertied[i]);
        assert_string_equal(
            properties_text(goral_map_describe(must_load_map(assets, "game/maps/one"))->properties),
            "b=true c=1.0,0.4,0.0,0.2 d=0.0,0.0,0.0,0.0 e=Way'up' f=<game/art/a b.png> g=<> i=-3 "
            "k=Lock{in={x=0.5f} n=2} l=[='z' =[=false]] o=#12 r=2f t='two\nlines'");
    }
    const goral_map *old = map_of(
        assets, TMJ("'properties':{'r':2,'f':'a'},'propertytypes':{'r':'float','f':'file'}"));
    assert_string_equal(properties_text(goral_map_describe(old)->properties), "f=<a> r=2f");
    goral_assets_destroy(assets);
}

#define TEXT(name, value) "<property name='" name "' value='" value "'/>"

static const char *const templated = TMX(TMX_TILES(
    "") "<tileset firstgid='21' source='items.tsx'/><objectgroup><object id='1' "
        "template='kinds/coin.tx' x='5'/><object id='2' template='kinds/coin.tx' name='big' "
        "type='Prize' width='16' height='16' rotation='0' visible='1'><properties>" TEXT(
            "c", "own") "</properties></object><object id='3' template='kinds/coin.tx' "
                        "gid='2'/><object id='4' "
                        "template='kinds/gem.tj'/><object id='5' template='kinds/zone.tj'/><object "
                        "id='6' "
                        "template='kinds/zone.tj'><point/></object></objectgroup>");

static bool add_templates(goral_assets *assets) {
    static const char *const files[][2] = {
        {"tiles.png", "image 32x16"},
        {"items.tsx",
         "<tileset tilewidth='8' tileheight='8'><image source='tiles.png'/><tile id='3' "
         "type='Item'><properties>" TEXT("a", "tile")
             TEXT("b", "tile") "</properties><animation>"
                               "<frame tileid='0' duration='5'/></animation></tile></tileset>"},
        {"gems.tsj", "{'type':'tileset','tiles':[{'id':2,'image':'tiles.png','type':'Gem'}]}"},
        {"kinds/coin.tx", "<template><tileset firstgid='7' source='../../game/items.tsx'/><object "
                          "name='coin' gid='1073741834' width='8' height='8' rotation='45' "
                          "visible='0'><properties>" TEXT("b", "kind")
                              TEXT("c", "kind") "<property name='s' type='file' value='ding.wav'/>"
                                                "</properties></object></template>"},
        {"kinds/gem.tj", "{'type':'template','tileset':{'firstgid':1,'source':'../gems.tsj'},"
                         "'object':{'gid':3}}"},
        {"kinds/zone.tj", "{'type':'template','object':{'type':'Zone','polygon':[{'x':1,'y':2}]}}"},
    };
    bool added = true;
    for (size_t i = 0; added && i < COUNT_OF(files); i++)
        added = try_add_text(assets, files[i][0], files[i][1]);
    return added;
}

static goral_assets *in_a_folder(goral_allocator allocator) {
    return goral_assets_create(
        &(goral_assets_desc){.root = "game", .codecs = stand_in_codecs(), .allocator = allocator},
        NULL);
}

TEST(an_object_has_what_its_template_and_its_tile_give_unless_it_says_otherwise) {
    goral_assets *assets = in_a_folder((goral_allocator){0});
    assert_true(add_templates(assets));
    const goral_map *map = map_of(assets, templated);
    const goral_map_object *o = goral_map_describe(map)->layers->objects;
    assert_int_equal(o[0].tile, 24 | GORAL_TILE_FLIP_Y);
    assert_string_equal(o[0].name, "coin");
    assert_string_equal(o[0].class_name, "Item");
    assert_true(o[0].position.x == 5 && o[0].size.x == 8 && o[0].rotation > 0 && o[0].hidden);
    assert_string_equal(properties_text(o[0].properties),
                        "a='tile' b='kind' c='kind' s=<kinds/ding.wav>");
    assert_string_equal(o[1].name, "big");
    assert_string_equal(o[1].class_name, "Prize");
    assert_true(o[1].size.x == 16 && o[1].rotation == 0 && !o[1].hidden);
    assert_string_equal(goral_property_text(o[1].properties, "c", ""), "own");
    assert_int_equal(o[2].tile, 2);
    assert_null(goral_property_find(o[2].properties, "a"));
    // The map does not list the gem's tileset.
    assert_int_equal(goral_map_describe(map)->tileset_count, 3);
    assert_string_equal(goral_map_tile_info(map, o[3].tile)->class_name, "Gem");
    assert_true(o[4].shape == GORAL_MAP_SHAPE_POLYGON && o[4].points[0].y == 2);
    assert_true(o[5].shape == GORAL_MAP_SHAPE_POINT && o[5].point_count == 0);
    assert_string_equal(o[5].class_name, "Zone");
    goral_assets_destroy(assets);
}

TEST(content_tells_what_a_file_is) {
    static const struct {
        const char *text, *as_map, *as_sheet;
        goral_file_kind kind;
    } cases[] = {
        {TMX(""), NULL, "it is a Tiled map, not a sheet", GORAL_FILE_MAP},
        {TMJ("'layers':[]"), NULL, "it is a Tiled map, not a sheet", GORAL_FILE_MAP},
        {"<tileset/>", "it is a Tiled tileset, not a Tiled map", NULL, GORAL_FILE_SHEET},
        {"{'tilewidth':8}", "it is a Tiled tileset, not", NULL, GORAL_FILE_SHEET},
        {"<template/>", "it is a Tiled template, not", "a Tiled template", GORAL_FILE_UNKNOWN},
        {"<TextureAtlas/>", "it is a sprite sheet, not", "imagePath", GORAL_FILE_SHEET},
        {"{'frames':[]}", "it is a sprite sheet, not", NULL, GORAL_FILE_SHEET},
        {"{'goral':1,'layers':[]}", "it is a scene, not", "it is a scene", GORAL_FILE_SCENE},
        {"<svg/>", "it is a <svg>, not", "<svg>", GORAL_FILE_UNKNOWN},
        {"hello", "it is not a Tiled map", NULL, GORAL_FILE_UNKNOWN},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        goral_assets *assets = tiled_assets(NULL);
        add_text(assets, "file", cases[i].text);
        assert_int_equal(goral_assets_identify(assets, "file", NULL), cases[i].kind);
        if (cases[i].as_map)
            assert_map_refused(assets, cases[i].text, GORAL_ERROR_FORMAT, cases[i].as_map);
        if (cases[i].as_sheet)
            assert_refused(assets, "file", GORAL_ERROR_FORMAT, cases[i].as_sheet);
        goral_assets_destroy(assets);
    }
}

TEST(a_fault_is_refused_by_line_or_key) {
    static const char *const cases[][2] = {
        {"<map width='3' height='2'/>", "map:1:1: <map> has no tilewidth"},
        {"<map orientation='oblique'/>", "orientation: it is 'oblique', and must be 'orthogonal'"},
        {TMX("\n  <layer opacity='0,5'/>"), "map:2:3: opacity: it is '0,5', and must be a number"},
        {TMX("<layer id='1.5'/>"), "id: it is 1.5, and must be a whole number"},
        {TMX("<layer visible='yes'/>"), "visible: it is 'yes'"},
        {TMX("<layer tintcolor='red'/>"), "tintcolor: it is 'red', and must be #RRGGBB"},
        {TMX("<layer>"), "mismatched tag"},
        {TMX("<objectgroup><object><polygon points='0,0 1 2,2'/></object></objectgroup>"),
         "points: point 1 is not"},
        {TMX("<objectgroup><object template='map'/></objectgroup>"), "not a Tiled template"},
        {TMX("<properties>" TEXT("a", "1") TEXT("a", "2") "</properties>"), "are named 'a'"},
        {TMJ("'layers':[{'type':'group','layers':[{'type':'group','opacity':2}]}]"),
         "map: layers[0].layers[0].opacity: it is 2"},
        {TMJ("'layers':[7]"), "layers[0]: it must be an object"},
        {TMJ("'layers':{}"), "layers: it must be an array"},
        {TMJ("'properties':[{'type':'int','value':'7'}]"), "properties[0].value: it must be a"},
        {"<!DOCTYPE map [<!ENTITY a 'aaaa'><!ENTITY b '&a;&a;'>]><map class='&b;'/>", "entities"},
    };
    goral_assets *assets = tiled_assets(NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_map_refused(assets, cases[i][0], GORAL_ERROR_FORMAT, cases[i][1]);
    goral_assets_destroy(assets);
}

#define OPEN_MAP "<map width='1' height='1' tilewidth='8' tileheight='8'>"

TEST(a_small_file_cannot_stand_for_a_vast_or_deep_map) {
    goral_assets *assets = tiled_assets(NULL);
    char *heavy = nested("<template><object name='", "x", "", 1 << 20, "'/></template>");
    add_text(assets, "heavy", heavy);
    free(heavy);
    struct {
        char *text;
        const char *part;
    } cases[] = {
        {nested(OPEN_MAP, "<a>", "</a>", 100000, "</map>"), "elements may be 256 deep"},
        {nested(OPEN_MAP, "<group>", "</group>", 66, "</map>"), "groups 64 deep"},
        {nested(OPEN_MAP, "<layer/>", "", 1025, "</map>"), "1024 layers"},
        {nested(OPEN_MAP, "<properties><property type='class'>", "</property></properties>", 33,
                "</map>"),
         "32 deep"},
        {nested(OPEN_MAP "<objectgroup>", "<object template='heavy'/>", "", 1025,
                "</objectgroup></map>"),
         "512 MiB"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_map_refused(assets, cases[i].text, GORAL_ERROR_LIMIT, cases[i].part);
        free(cases[i].text);
    }
    goral_assets_destroy(assets);
}

static bool load_all(goral_allocator allocator) {
    const char *packed =
        TMX("<layer width='1' height='1'><data encoding='base64'>AAAAAA==</data></layer>");
    const char *const texts[] = {templated,     layered[1],    shaped[0], shaped[1],
                                 propertied[0], propertied[1], packed};
    goral_assets *assets = in_a_folder(allocator);
    bool done = assets && add_templates(assets);
    for (size_t i = 0; done && i < COUNT_OF(texts); i++) {
        goral_error error = {.code = GORAL_ERROR_MEMORY};
        goral_assets_forget(assets, "map");
        done = try_add_text(assets, "map", texts[i]) && goral_map_load(assets, "map", &error);
        assert_int_equal(error.code, GORAL_ERROR_MEMORY);
    }
    done = done && loads_unless_refused(assets, "items.tsx");
    goral_assets_destroy(assets);
    return done;
}

TEST(a_refused_allocation_is_an_error) {
    refuse_each_allocation(load_all);
}

TEST(a_changed_byte_gives_a_map_or_an_error_that_names_the_file) {
    static const char telling[] = "0123456789-.e',<>{}[] ";
    const char *const texts[] = {templated, layered[0],    layered[1],   shaped[0],
                                 shaped[1], propertied[0], propertied[1]};
    goral_assets *assets = in_a_folder((goral_allocator){0});
    assert_true(add_templates(assets));
    test_random random = {1};
    for (size_t round = 0; round < 7000; round++) {
        char *text = strdup(texts[round % COUNT_OF(texts)]);
        assert_non_null(text);
        text[random_below(&random, (uint32_t)strlen(text))] =
            telling[random_below(&random, sizeof telling - 1)];
        goral_assets_forget(assets, "map");
        add_text(assets, "map", text);
        goral_error error = {0};
        if (!goral_map_load(assets, "map", &error))
            assert_memory_equal(error.message, "map:", 4);
        free(text);
    }
    goral_assets_destroy(assets);
}

int main(void) {
    cap_memory();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_gives_its_grid_and_its_tree_of_layers),
        cmocka_unit_test(objects_come_in_every_shape),
        cmocka_unit_test(properties_come_in_every_type),
        cmocka_unit_test(
            an_object_has_what_its_template_and_its_tile_give_unless_it_says_otherwise),
        cmocka_unit_test(content_tells_what_a_file_is),
        cmocka_unit_test(a_fault_is_refused_by_line_or_key),
        cmocka_unit_test(a_small_file_cannot_stand_for_a_vast_or_deep_map),
        cmocka_unit_test(a_refused_allocation_is_an_error),
        cmocka_unit_test(a_changed_byte_gives_a_map_or_an_error_that_names_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
