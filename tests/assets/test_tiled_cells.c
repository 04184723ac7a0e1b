#include "assets/tiled_files.h"

#include <stdio.h>

static const goral_tile cells[] = {1, 0, 8, 0x80000002, 0x40000003, 0xE0000004};
#define CELLS "1,0,8,2147483650,1073741827,3758096388"

// The cells above, from Python's struct, zlib and gzip, and from libzstd.
static const struct {
    const char *compression, *base64;
} packed[] = {
    {"", "AQAAAAAAAAAIAAAAAgAAgAMAAEAEAADg"},
    {"zlib", "eJxjZIAADiBmYmBoYGZgcGBhYHgAAAeQAbM="},
    {"gzip", "H4sIAAAAAAACA2NkgAAOIGZiYGhgZmBwYGFgeAAAHYSNIhgAAAA="},
    {"zstd", "KLUv/SAYwQAAAQAAAAAAAAAIAAAAAgAAgAMAAEAEAADg"},
};

static void assert_cells(const goral_map *map, goral_point corner) {
    for (int32_t i = 0; i < 6; i++)
        assert_int_equal(goral_map_tile(map, 0, (goral_point){corner.x + i % 3, corner.y + i / 3}),
                         cells[i]);
}

// Good until the next call.
static const char *packed_map(bool is_xml, size_t kind, int width, int height, const char *data) {
    static char text[1024];
    snprintf(text, sizeof text,
             is_xml ? TMX(TMX_TILES("") "<layer width='%d' height='%d'><data encoding='base64' "
                                        "compression='%s'>\n  %s\n </data></layer>")
                    : TMJ(TMJ_TILES ",'layers':[{'type':'tilelayer','width':%d,'height':%d,"
                                    "'encoding':'base64','compression':'%s','data':'%s'}]"),
             width, height, packed[kind].compression, data ? data : packed[kind].base64);
    return text;
}

#define CSV(text) TMX(TMX_TILES("") "<layer><data encoding='csv'>" text "</data></layer>")
#define ARRAY(text) TMJ(TMJ_TILES ",'layers':[{'type':'tilelayer','data':[" text "]}]")

TEST(every_encoding_gives_the_same_cells) {
    static const char *const plain[] = {
        CSV(CELLS),
        CSV("\r\n1, 0 ,8,\r\n2147483650,1073741827,3758096388,\r\n"),
        CSV("1,0,8\n2147483650,1073741827,3758096388"),
        ARRAY(CELLS),
        TMX(TMX_TILES("") "<layer><data><tile gid='1'/><tile/><tile gid='8'/><tile "
                          "gid='2147483650'/><tile gid='1073741827'/><tile gid='3758096388'/>"
                          "</data></layer>"),
    };
    goral_assets *assets = tiled_assets(NULL);
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        assert_cells(map_of(assets, plain[i]), (goral_point){0});
    for (size_t i = 0; i < 2 * COUNT_OF(packed); i++)
        assert_cells(map_of(assets, packed_map(i % 2, i / 2, 3, 2, NULL)), (goral_point){0});
    goral_assets_destroy(assets);
}

TEST(chunks_may_lie_below_zero_and_a_layer_may_have_none) {
    static const char *const texts[] = {
        "<map infinite='1' tilewidth='8' tileheight='8'>" TMX_TILES(
            "") "<layer><data "
                "encoding='csv'><chunk x='-17' y='-1' width='3' height='2'>" CELLS
                "</chunk><chunk x='32' "
                "y='0' width='1' height='1'>5</chunk></data></layer><layer width='9' "
                "height='9'><data "
                "encoding='csv'>\n</data></layer></map>",
        TMJ(TMJ_TILES ",'infinite':true,'layers':[{'type':'tilelayer','chunks':[{'x':-17,'y':-1,"
                      "'width':3,'height':2,'data':[" CELLS
                      "]},{'x':32,'y':0,'width':1,'height':1,'data':[5]}]},"
                      "{'type':'tilelayer','chunks':[]}]"),
    };
    goral_assets *assets = tiled_assets(NULL);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const goral_map *map = map_of(assets, texts[i]);
        assert_cells(map, (goral_point){-17, -1});
        assert_int_equal(goral_map_tile(map, 0, (goral_point){32, 0}), 5);
        assert_int_equal(goral_map_describe(map)->layers[1].block_count, 0);
    }
    goral_assets_destroy(assets);
}

TEST(data_that_is_not_of_its_declared_size_is_refused) {
    goral_assets *assets = tiled_assets(NULL);
    for (size_t i = 0; i < 2 * COUNT_OF(packed); i++) {
        assert_map_refused(assets, packed_map(i % 2, i / 2, 1, 5, NULL), GORAL_ERROR_FORMAT,
                           "more cells than the 1x5");
        assert_map_refused(assets, packed_map(i % 2, i / 2, 7, 1, NULL), GORAL_ERROR_FORMAT,
                           "fewer cells than the 7x1");
    }
    assert_map_refused(assets, CSV(CELLS ",1"), GORAL_ERROR_FORMAT, "more cells");
    assert_map_refused(assets, CSV("1, 2, 3, 4, 5"), GORAL_ERROR_FORMAT, "fewer cells");
    assert_map_refused(assets, CSV(""), GORAL_ERROR_FORMAT, "fewer cells");
    assert_map_refused(assets, ARRAY(CELLS ",1"), GORAL_ERROR_FORMAT, "layers[0].data: the data");
    assert_map_refused(assets, ARRAY("1"), GORAL_ERROR_FORMAT, "fewer cells");
    assert_map_refused(assets, TMX("<layer><data><tile/></data></layer>"), GORAL_ERROR_FORMAT,
                       "fewer cells");
    goral_assets_destroy(assets);
}

static void *refuse_a_megabyte(const goral_allocation *request, void *context) {
    const goral_allocator *inner = context;
    assert_true(request->new_size < 1 << 20);
    return inner->resize(request, inner->context);
}

TEST(a_vast_declared_size_takes_no_memory) {
    test_memory memory = {0};
    goral_allocator inner = test_allocator(&memory);
    goral_assets *assets = goral_assets_create(
        &(goral_assets_desc){.codecs = stand_in_codecs(), .allocator = {refuse_a_megabyte, &inner}},
        NULL);
    add_text(assets, "tiles.png", "image 32x16");
    for (size_t i = 0; i < COUNT_OF(packed); i++) {
        assert_map_refused(assets, packed_map(true, i, 8192, 8192, NULL), GORAL_ERROR_FORMAT,
                           "fewer cells");
        assert_map_refused(assets, packed_map(true, i, 1 << 30, 1 << 30, NULL), GORAL_ERROR_LIMIT,
                           "512 MiB");
    }
    goral_assets_destroy(assets);
}

TEST(damaged_cells_are_refused_by_place) {
    goral_assets *assets = tiled_assets(NULL);
    static const char *const cases[][2] = {
        {CSV("1,2,3,4,x,6"), "column 1 of row 1"},
        {CSV("1,2,,4,5,6,7"), "column 2 of row 0"},
        {CSV("1,2,3,4,5,-6"), "column 2 of row 1"},
        {CSV("1;2;3;4;5;6"), "column 0 of row 0"},
        {CSV("4294967297,2,3,4,5,6"), "column 0 of row 0"},
        {CSV("1,2,3,4,9,6"), "cell (1, 1): tile 9 is in no tileset"},
        {ARRAY("1,2,3,4.5,5,6"), "layers[0].data[3]: it is 4.5"},
        {ARRAY("1,2,3,-4,5,6"), "layers[0].data[3]: it is -4"},
        {TMX("<layer><data encoding='hex'/></layer>"), "encoding: it is 'hex'"},
        {TMX("<layer><data compression='lz4'/></layer>"), "compression: it is 'lz4'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_map_refused(assets, cases[i][0], GORAL_ERROR_FORMAT, cases[i][1]);
    assert_map_refused(assets, packed_map(true, 0, 3, 2, "AQ*A"), GORAL_ERROR_FORMAT, "not base64");
    for (size_t kind = 1; kind < COUNT_OF(packed); kind++) {
        char cut[128];
        snprintf(cut, sizeof cut, "%.*s", (int)strlen(packed[kind].base64) - 4,
                 packed[kind].base64);
        assert_map_refused(assets, packed_map(true, kind, 3, 2, cut), GORAL_ERROR_FORMAT,
                           "damaged");
        assert_map_refused(assets, packed_map(true, kind, 3, 2, packed[0].base64),
                           GORAL_ERROR_FORMAT, "damaged");
    }
    goral_assets_destroy(assets);
}

int main(void) {
    cap_memory();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_cells),
        cmocka_unit_test(chunks_may_lie_below_zero_and_a_layer_may_have_none),
        cmocka_unit_test(data_that_is_not_of_its_declared_size_is_refused),
        cmocka_unit_test(a_vast_declared_size_takes_no_memory),
        cmocka_unit_test(damaged_cells_are_refused_by_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
