// Each limit of docs/limits.md that no format's own tests reach. A file past one must be refused by
// name, and not for want of memory.
#include "assets/gltf_files.h"
#include "assets/tiled_files.h"

#include <stdio.h>

// `item` that many times between two texts, with its number in place of any @. The caller frees it.
static char *repeated(const char *before, const char *item, size_t times, const char *after) {
    const char *mark = strchr(item, '@');
    size_t head = mark ? (size_t)(mark - item) : strlen(item);
    char *text = malloc(strlen(before) + times * (strlen(item) + 8) + strlen(after) + 1);
    assert_non_null(text);
    char *end = stpcpy(text, before);
    for (size_t i = 0; i < times; i++) {
        end = (char *)memcpy(end, item, head) + head;
        end += mark ? sprintf(end, "%zu%s", i, mark + 1) : 0;
    }
    stpcpy(end, after);
    return text;
}

static void add_repeated(goral_assets *assets, const char *path, const char *before,
                         const char *item, size_t times, const char *after) {
    char *text = repeated(before, item, times, after);
    add_text(assets, path, text);
    free(text);
}

typedef struct excess {
    const char *before, *item;
    size_t times;
    const char *after, *message;
} excess;

typedef bool loader(goral_assets *assets, goral_error *error);

static void assert_all_past_a_limit(loader *load, const excess *cases, size_t count,
                                    void (*add_others)(goral_assets *assets)) {
    for (const excess *c = cases; c < cases + count; c++) {
        goral_assets *assets = tiled_assets(NULL);
        add_text(assets, "large.png", "image 4096x4096");
        add_text(assets, "256.png", "image 256x256");
        if (add_others)
            add_others(assets);
        add_repeated(assets, "vast", c->before, c->item, c->times, c->after);
        goral_error error = {0};
        bool loaded = load(assets, &error);
        assert_contains(error.message, c->message);
        assert_contains(error.message, "vast");
        assert_int_equal(error.code, GORAL_ERROR_LIMIT);
        assert_false(loaded);
        goral_assets_destroy(assets);
    }
}

static bool load_sheet(goral_assets *assets, goral_error *error) {
    return goral_sheet_load(assets, "vast", error);
}

static bool load_map(goral_assets *assets, goral_error *error) {
    return goral_map_load(assets, "vast", error);
}

static bool load_model(goral_assets *assets, goral_error *error) {
    return goral_model_load(assets, "vast", error);
}

static bool load_recording(goral_assets *assets, goral_error *error) {
    goral_recording *recording = goral_recording_load(assets, "vast", error);
    goral_recording_destroy(recording);
    return recording;
}

static bool load_as_scene(goral_assets *assets, goral_error *error) {
    goral_scene *scene = goral_scene_create(NULL, NULL);
    bool loaded = goral_scene_load(scene, assets, "vast", error);
    goral_scene_destroy(scene);
    return loaded;
}

#define MILLION ((1 << 20) + 1)
#define EIGHT(text) text text text text text text text text
#define SHEET(source) "{'goral_sheet':1,'source':'" source "',"

TEST(json_and_xml_are_limited_in_values_and_depth) {
    const excess cases[] = {
        {"[", EIGHT(EIGHT("0,")), 1 << 19, "0]", "JSON may have 33554432 values"},
        {"", "[", 2049, "", "vast:1:2049: JSON may be 2048 deep"},
        {"<a>", EIGHT("<b/>"), 1 << 19, "</a>", "2^22 elements"},
    };
    assert_all_past_a_limit(load_sheet, cases, COUNT_OF(cases), NULL);
    assert_all_past_a_limit(load_model, cases, 2, NULL);
}

TEST(commas_in_a_text_are_not_values) {
    goral_assets *assets = tiled_assets(NULL);
    add_repeated(assets, "vast", "['\\'", EIGHT(EIGHT(",")), 1 << 19, "\x01");
    assert_refused(assets, "vast", GORAL_ERROR_FORMAT, "control character");
    goral_assets_destroy(assets);
}

TEST(sheets_are_limited) {
    const excess cases[] = {
        {SHEET("large.png") "'grid':[1,1]}", "", 0, "", "65536"},
        {SHEET("256.png") "'grid':[1,1]}", "", 0, "", "a clip may have 32768 frames"},
        {SHEET("256.png") "'clips':[", "0,", 65536, "0]}", "limit of 65536"},
        {SHEET("256.png") "'grid':[2,1],'clips':[", "{'name':'@'},", 32, "{'name':'a'}]}",
         "a sheet's clips 1048576 in all"},
        {"", "\ntiles.png\nsize:1,1\n", 1025, "", "a sheet may have 1024 pages"},
        {"tiles.png\nsize:1,1\n", "a\nsize:1,1\n", 65537, "", "a sheet may have 65536 frames"},
        {"", "\nlarge.png\npma:true\n", 100, "", "premultiplied pages may have 134217728 pixels"},
        {"", "\nblank:@:4096x4096\nsize:1,1\n", 100, "", "of 134217728 pixels in all"},
    };
    assert_all_past_a_limit(load_sheet, cases, COUNT_OF(cases), NULL);
}

TEST(an_event_cannot_be_multiplied_by_the_tags_that_hold_it) {
    char *head = repeated("{'frames':[{'frame':{'x':0,'y':0,'w':1,'h':1}}],'meta':{"
                          "'image':'tiles.png','layers':[{'cels':[{'frame':0,'data':'",
                          "x", 1 << 16, "'}]}],'frameTags':[");
    const excess tags = {head, "{'name':'','from':0,'to':0},", 30000,
                         "{'name':'','from':0,'to':0}]}}",
                         "the names of a sheet's events may have 16 MiB"};
    assert_all_past_a_limit(load_sheet, &tags, 1, NULL);
    free(head);
}

#define ENDLESS "{'type':'map','infinite':true,'tilewidth':8,'tileheight':8,"
#define OBJECTS ENDLESS "'layers':[{'type':'objectgroup','objects':["

TEST(maps_are_limited) {
    const excess cases[] = {
        {ENDLESS "'tilesets':[", "0,", 4096, "0]}", "limit of 4096"},
        {OBJECTS, "0,", MILLION, "0]}]}", "limit of 1048576"},
        {OBJECTS "{'polygon':[", "0,", MILLION, "0]}]}]}", "limit of 1048576"},
        {ENDLESS "'layers':[{'type':'tilelayer','chunks':[", "0,", MILLION, "0]}]}",
         "limit of 1048576"},
        {ENDLESS "'properties':[", "0,", 65536, "0]}", "limit of 65536"},
        {ENDLESS "'tilesets':[{'firstgid':1,'image':'tiles.png','tilewidth':8,'tileheight':8,"
                 "'tiles':[{'id':0,'animation':[",
         "{'tileid':0,'duration':9},", 1024, "{'tileid':0,'duration':9}]}]}]}", "may have 1024"},
        // These cells would take 36 MB as they are declared, and 576 MB in whole chunks.
        {ENDLESS "'layers':[{'type':'tilelayer','width':1,'height':9000000,'data':''}]}", "", 0, "",
         "limit of 512 MiB"},
    };
    assert_all_past_a_limit(load_map, cases, COUNT_OF(cases), NULL);
}

// One point, whose only joint is 65535.
#define POINT                                                          \
    "{" ASSET ",'buffers':[{'uri':'data:,%FF%FF%00%00%00%00%00%00'}]," \
    "'bufferViews':[{'buffer':0,'byteLength':8}],'accessors':["        \
    "{'componentType':5126,'count':1,'type':'VEC3'},"                  \
    "{'bufferView':0,'componentType':5123,'count':1,'type':'VEC4'},"   \
    "{'componentType':5126,'count':1,'type':'SCALAR'},"                \
    "{'componentType':5126,'count':4096,'type':'SCALAR'},"             \
    "{'componentType':5126,'count':300000,'type':'VEC3'}],"

TEST(models_are_limited) {
    const excess cases[] = {
        {"{" ASSET ",'nodes':[", "0,", MILLION, "0]}", "limit of 1048576"},
        {"{" ASSET ",'buffers':[", "0,", 16384, "0]}", "limit of 16384"},
        {"{" ASSET ",'skins':[{'joints':[", "0,", 65536, "0]}]}", "limit of 65536"},
        {"{" ASSET ",'meshes':[{'primitives':[{'targets':[", "0,", 4096, "0]}]}]}",
         "limit of 4096"},
        {POINT "'meshes':[{'primitives':[",
         "{'mode':0,'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':1,'_@':0}},", 2000,
         "{}]}]}", "limit of 64 MB"},
        {POINT "'meshes':[{'primitives':[{'attributes':{'POSITION':4}}]}],'nodes':[", "{'mesh':0},",
         1000, "{}]}", "limit of 268435456 vertices"},
    };
    assert_all_past_a_limit(load_model, cases, COUNT_OF(cases), NULL);
}

TEST(each_morph_of_a_channel_counts_toward_a_models_data) {
    char *mesh = repeated(POINT "'meshes':[{'primitives':[{'mode':0,'attributes':{'POSITION':0},"
                                "'targets':[",
                          "{},", 4095, "{}]}]}],'nodes':[");
    char *nodes = repeated(mesh, "{'mesh':0},", 1500,
                           "{}],'animations':[{'samplers':[{'input':2,'output':3}],'channels':[");
    const excess channels = {nodes, "{'sampler':0,'target':{'node':@,'path':'weights'}},", 1500,
                             "{'sampler':0,'target':{'path':'scale'}}]}]}", "limit of 64 MB"};
    assert_all_past_a_limit(load_model, &channels, 1, NULL);
    free(mesh);
    free(nodes);
}

#define SCENE "{'goral':1,'objects':["

// "0" has "1" inside it, and so on to "32".
static void add_prefabs(goral_assets *assets) {
    for (int i = 0; i <= 32; i++) {
        char path[16], text[64];
        (void)snprintf(path, sizeof path, "%d", i);
        (void)snprintf(text, sizeof text, i < 32 ? SCENE "{'prefab':'%d'}]}" : SCENE "]}", i + 1);
        add_text(assets, path, text);
    }
    add_repeated(assets, "wordy", SCENE "{'name':'", "x", 1 << 20, "'}]}");
}

TEST(scenes_are_limited) {
    char *closing = repeated("", "]}", 258, "");
    const excess cases[] = {
        {SCENE, "{'children':[", 257, closing, "256"},
        {SCENE "{'prefab':'0'}]}", "", 0, "", "prefabs may be nested 32 deep"},
        {SCENE, "{'prefab':'wordy'},", 513, "{}]}", "a file's prefabs may come to 512 MiB"},
        {SCENE "{'lines':{'points':[", "0,", MILLION, "0]}}]}", "limit of 1048576"},
        {"{'goral':1,'actions':{", "'@':[],", 4096, "'a':[]}}", "4096 bindings"},
        {SCENE, "{'sprite':{'file':'blank:@:1x1'}},", 1025, "{}]}", "1024 blank images"},
        {SCENE, "{'sprite':{'file':{'source':'256.png','grid':[2,1],'fps':1@}}},", 200, "{}]}",
         "cut in place may have 2097152 frames and keys"},
    };
    assert_all_past_a_limit(load_as_scene, cases, COUNT_OF(cases), add_prefabs);
    free(closing);
}

TEST(recordings_are_limited) {
    const excess runs = {"{'goral_recording':1,'inputs':[", "0,", MILLION, "0]}", "of 1048576"};
    assert_all_past_a_limit(load_recording, &runs, 1, NULL);
}

// Each of 2048 properties has the same 2048 members.
TEST(a_maps_properties_are_limited_in_all) {
    static goral_property members[2048], classes[COUNT_OF(members)];
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        classes[i] =
            (goral_property){.type = GORAL_PROPERTY_CLASS, .members = {members, COUNT_OF(members)}};
    goral_map_desc desc = {
        .infinite = true, .cell = {8, 8}, .properties = {classes, COUNT_OF(classes)}};
    goral_error error = {0};
    assert_null(goral_map_create(&desc, &error));
    assert_contains(error.message, "4194304 properties in all");
    assert_int_equal(error.code, GORAL_ERROR_LIMIT);
}

int main(void) {
    cap_memory();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_and_xml_are_limited_in_values_and_depth),
        cmocka_unit_test(commas_in_a_text_are_not_values),
        cmocka_unit_test(sheets_are_limited),
        cmocka_unit_test(an_event_cannot_be_multiplied_by_the_tags_that_hold_it),
        cmocka_unit_test(maps_are_limited),
        cmocka_unit_test(models_are_limited),
        cmocka_unit_test(each_morph_of_a_channel_counts_toward_a_models_data),
        cmocka_unit_test(scenes_are_limited),
        cmocka_unit_test(recordings_are_limited),
        cmocka_unit_test(a_maps_properties_are_limited_in_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
