// glTF's containers and URIs, and models in the cache.
#include "assets/gltf_files.h"
#include "assets/scratch_folder.h"

#define ONE_POINT(uri)                                                                         \
    ASSET ",'buffers':[{'byteLength':3,'uri':'" uri "'}],"                                     \
          "'bufferViews':[{'buffer':0,'byteLength':3}],'nodes':[{'mesh':0}],"                  \
          "'accessors':[{'bufferView':0,'componentType':5121,'count':1,'type':'VEC3'}]," MESH( \
              "'attributes':{'POSITION':0},'mode':0")
#define PAINTED(uri)                                          \
    "'images':[{'uri':'" uri "'}],'textures':[{'source':0}]," \
    "'materials':[{'emissiveTexture':{'index':0}}]"

// Something of everything.
static const char rich[] =
    "'images':[{'bufferView':4},{'uri':'data:,image 1x1'},{'uri':'gone.png'}],"
    "'textures':[{'source':0},{'source':1},{'source':2}],'materials':[{'normalTexture':{'index':0},"
    "'emissiveTexture':{'index':1},'occlusionTexture':{'index':2}}],"
    "'meshes':[{'weights':[1],'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}"
    ","
    "'mode':5,'material':0,'targets':[{'POSITION':0}]}]}],'skins':[{'joints':[1,0]}],"
    "'nodes':[{'mesh':0,'skin':0},{'children':[0],'camera':0}],'scenes':[{'nodes':[1]}],"
    "'cameras':[{'type':'perspective','perspective':{'yfov':1}}],"
    "'animations':[{'samplers':[{'input':3,'output':0}],"
    "'channels':[{'sampler':0,'target':{'node':1,'path':'scale'}}]}],"
    "'extensions':{'VRM':{'humanoid':{'humanBones':[{'bone':'hips','node':1}]}}}";

static uint8_t *rich_file(size_t *size) {
    draft d;
    open_draft(&d);
    ADD(&d, "VEC4", 5121, false, uint8_t, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
    ADD(&d, "VEC4", 5121, true, uint8_t, 55, 200, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0);
    ADD_FLOATS(&d, "SCALAR", 0, 2, 1);
    add_view(&d, "image 2x2", 9, "");
    uint8_t *file = pack_draft(&d, rich, size);
    close_draft(&d);
    return file;
}

static goral_vec3 point_of(const goral_model *model) {
    return goral_model_bounds(model).min;
}

TEST(a_buffer_may_be_named_in_many_ways) {
    static const char *const files[] = {
        "{" ONE_POINT("data:application/octet-stream;base64,QUJD") "}",
        "{" ONE_POINT("DATA:application/gltf-buffer;BASE64,QU%4AD") "}",
        "{" ONE_POINT("data:,A%42C") "}",
        "{" ONE_POINT("bin/산 100%.bin") "}",
        "{" ONE_POINT("./bin/%EC%82%b0%20100%25.bin") "}",
        "{" ONE_POINT(" ..\\\\art\\\\bin\\\\\\uC0B0 100%.bin ") "}",
        "\xEF\xBB\xBF{\r\n'nodes':7,'extras':[123456789012345678901234567890,'\\u0000']," ONE_POINT(
            "data:,ABC") "}",
    };
    goral_assets *assets = new_assets(NULL);
    add_text(assets, "art/bin/산 100%.bin", "ABC");
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        add_text(assets, "art/m.txt", files[i]);
        assert_int_equal(goral_assets_identify(assets, "art/m.txt", NULL), GORAL_FILE_MODEL);
        assert_vec3(point_of(must_load_model(assets, "art/m.txt")), 'A', 'B', 'C', 0);
    }
    goral_assets_destroy(assets);
}

static bool note_read(const goral_file_read *request, void *context) {
    (void)request;
    ++*(int *)context;
    return false;
}

TEST(a_uri_with_a_scheme_or_a_host_never_reaches_the_file_hook) {
    static const char *const files[] = {
        "{" ONE_POINT("https://example.invalid/a.bin") "}",
        "{" ONE_POINT("file:///a.bin") "}",
        "{" ONE_POINT("//example.invalid/a.bin") "}",
        "{" ONE_POINT("%5C%5Cexample.invalid/a.bin") "}",
    };
    int reads = 0;
    test_log log = {0};
    goral_assets *assets = goral_assets_create(
        &(goral_assets_desc){.files = {note_read, .context = &reads}, .log = test_log_sink(&log)},
        NULL);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        add_text(assets, "m", files[i]);
        assert_file_refused(assets, "m", GORAL_ERROR_UNSUPPORTED, "is not fetched");
    }
    add_text(assets, "m", "{" ASSET "," PAINTED("http://example.invalid/a.png") "}");
    must_load_model(assets, "m");
    assert_contains(log.text, "images[0].uri: \"http://example.invalid/a.png\" is not fetched");
    assert_int_equal(reads, 0);
    goral_assets_destroy(assets);
}

TEST(what_cannot_be_read_is_named) {
    static const struct {
        const char *text;
        goral_error_code code;
        const char *part;
    } cases[] = {
        {"{'asset':{'version':'1.0'},'nodes':{}}", GORAL_ERROR_UNSUPPORTED, "it is glTF 1.0"},
        {"{'asset':{'version':1}}", GORAL_ERROR_UNSUPPORTED, "it is glTF 1.0"},
        {"{'asset':{'version':'3.0'}}", GORAL_ERROR_UNSUPPORTED, "version: it is \"3.0\""},
        {"{'asset':{'version':'2.1','minVersion':'2.1'}}", GORAL_ERROR_UNSUPPORTED, "minVersion"},
        {"{" ASSET
         ",'extensionsRequired':['KHR_draco_mesh_compression','KHR_materials_unlit','X']}",
         GORAL_ERROR_UNSUPPORTED, "needs KHR_draco_mesh_compression, X,"},
        {"{'asset':{}}", GORAL_ERROR_FORMAT, "asset.version: it is missing"},
        {"{'goral':1}", GORAL_ERROR_FORMAT, "not a glTF model"},
        {"{" ASSET ",\n]", GORAL_ERROR_FORMAT, "m:2:1: "},
        {"{" ONE_POINT("gone.bin") "}", GORAL_ERROR_NOT_FOUND, "buffers[0].uri: gone.bin"},
        {"{" ONE_POINT("a%00b") "}", GORAL_ERROR_FORMAT, "is not a path"},
        {"{" ONE_POINT("data:;base64,Q*") "}", GORAL_ERROR_FORMAT, "it is not base64"},
        {"{" ONE_POINT("data:,AB") "}", GORAL_ERROR_FORMAT, "buffer 0 has only 2"},
    };
    test_log log = {0};
    goral_assets *assets = new_assets(&log);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        add_text(assets, "m", cases[i].text);
        assert_file_refused(assets, "m", cases[i].code, cases[i].part);
    }
    assert_true(goral_assets_add_file(assets, "m", "glTF\1\0\0\0\f\0\0", 12, NULL));
    assert_file_refused(assets, "m", GORAL_ERROR_UNSUPPORTED, "it is glTF 1.0");
    add_text(assets, "m", "{'asset':{'version':'2.1'},'extensionsUsed':['X']}");
    must_load_model(assets, "m");
    goral_assets_forget(assets, "m");
    add_text(assets, "m", "{" ASSET "}");
    assert_refused(assets, "m", GORAL_ERROR_FORMAT, "it is a model, not a sheet");
    goral_assets_destroy(assets);
}

TEST(a_texture_that_is_missing_or_damaged_is_a_warning) {
    draft d;
    open_draft(&d);
    assert_null(model_of(&d, PAINTED("gone.png"))->surfaces->emission_map.image);
    assert_contains(d.log.text, "m: images[0]: gone.png");
    assert_null(model_of(&d, PAINTED("data:,junk"))->surfaces->emission_map.image);
    assert_contains(d.log.text, "m: images[0]: it is not a PNG");
    assert_int_equal(d.log.count, 1);
    close_draft(&d);
}

// Five images of 64 MB are past the limit, which is looked at before each is decoded.
TEST(images_inside_a_small_file_cannot_take_memory_without_limit) {
    draft d;
    open_draft(&d);
    add_view(&d, "image 4096x4096", 15, "");
    assert_model_refused(
        &d,
        "'images':[{'bufferView':1},{'bufferView':1},{'bufferView':1},{'bufferView':1},"
        "{'bufferView':1},{'bufferView':1}],"
        "'textures':[{'source':0},{'source':1},{'source':2},{'source':3},{'source':4},{'source':5}]"
        ","
        "'materials':[{'emissiveTexture':{'index':0}},{'emissiveTexture':{'index':1}},"
        "{'emissiveTexture':{'index':2}},{'emissiveTexture':{'index':3}},"
        "{'emissiveTexture':{'index':4}},{'emissiveTexture':{'index':5}}]",
        GORAL_ERROR_LIMIT, "images[5]: the model's images are past the limit of 256 MB");
    close_draft(&d);
}

TEST(a_reload_follows_buffers_and_textures) {
    test_log log = {0};
    goral_assets *assets = new_assets(&log);
    save_text("m.gltf", "{" ONE_POINT("m.bin") "," PAINTED("m.png") "}");
    save_text("m.bin", "ABC");
    const goral_model *first = must_load_model(assets, "m.gltf");
    assert_non_null(goral_geometry_load(assets, "m.gltf", NULL));
    save_text("m.bin", "DEF ");
    save_text("m.png", "image 2x2");
    goral_assets_reload(assets);
    const goral_model *second = must_load_model(assets, "m.gltf");
    assert_vec3(point_of(first), 'A', 'B', 'C', 0);
    assert_vec3(point_of(second), 'D', 'E', 'F', 0);
    assert_non_null(goral_model_contents(second)->surfaces->emission_map.image);
    assert_ptr_equal(goral_geometry_load(assets, "m.gltf", NULL),
                     goral_model_contents(second)->meshes->parts->geometry);
    save_text("m.png", "ima"); // half written
    goral_assets_reload(assets);
    assert_ptr_equal(must_load_model(assets, "m.gltf"), second);
    goral_assets_destroy(assets);
}

TEST(a_geometry_is_a_name_or_a_model_of_one_part) {
    draft d;
    open_draft(&d);
    goral_error error;
    model_of(&d, MESH("'attributes':{'POSITION':0}},{'attributes':{'POSITION':0}"));
    assert_null(goral_geometry_load(d.assets, "m", &error));
    assert_contains(error.message, "m: it has 2 parts");
    const goral_geometry *geometry = model_of(&d, TRIANGLE)->meshes->parts->geometry;
    assert_ptr_equal(goral_geometry_load(d.assets, "m", NULL), geometry);
    assert_true(goral_assets_add_geometry(d.assets, "rock", geometry, NULL));
    assert_true(goral_assets_add_model(d.assets, "hill", must_load_model(d.assets, "m"), NULL));
    goral_assets_forget(d.assets, "m");
    assert_ptr_equal(goral_geometry_load(d.assets, "rock", NULL), geometry);
    assert_int_equal(goral_assets_identify(d.assets, "hill", NULL), GORAL_FILE_MODEL);
    assert_int_equal(goral_model_contents(must_load_model(d.assets, "hill"))->mesh_count, 1);
    close_draft(&d);
}

static bool load_both(goral_allocator allocator) {
    size_t size;
    uint8_t *file = rich_file(&size);
    test_log log = {0};
    goral_error error = {GORAL_ERROR_MEMORY, ""};
    goral_assets *assets = goral_assets_create(&(goral_assets_desc){.allocator = allocator,
                                                                    .codecs = stand_in_codecs(),
                                                                    .log = test_log_sink(&log)},
                                               NULL);
    bool done = assets && goral_assets_add_file(assets, "a", file, size, NULL) &&
                try_add_text(assets, "b", "{" ONE_POINT("b.bin") "," PAINTED("b.png") "}") &&
                try_add_text(assets, "b.bin", "ABC") &&
                try_add_text(assets, "b.png", "image 1x1") &&
                goral_model_load(assets, "a", &error) && goral_geometry_load(assets, "b", &error);
    assert_int_equal(error.code, GORAL_ERROR_MEMORY);
    goral_assets_destroy(assets);
    free(file);
    return done;
}

TEST(running_out_of_memory_is_an_error) {
    refuse_each_allocation(load_both);
}

static bool loads(goral_assets *assets, const uint8_t *bytes, size_t size) {
    goral_error error = {0};
    goral_assets_forget(assets, "m");
    assert_true(goral_assets_add_file(assets, "m", bytes, size, NULL));
    if (goral_model_load(assets, "m", &error))
        return true;
    assert_memory_equal(error.message, "m:", 2);
    return false;
}

TEST(a_damaged_file_loads_or_is_refused_by_name) {
    size_t size;
    uint8_t *file = rich_file(&size);
    test_log log = {0};
    goral_assets *assets = new_assets(&log);
    assert_true(loads(assets, file, size));
    for (size_t length = 0; length < size; length++)
        assert_false(loads(assets, file, length));
    test_random random = {1};
    for (size_t at = 0; at < size; at++) {
        uint8_t was = file[at];
        log = (test_log){0};
        file[at] = (uint8_t)(was >= '0' && was <= '9' ? '0' + random_below(&random, 10)
                                                      : was ^ 1u << random_below(&random, 8));
        loads(assets, file, size);
        file[at] = was;
    }
    goral_assets_destroy(assets);
    free(file);
}

int main(void) {
    cap_memory();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_buffer_may_be_named_in_many_ways),
        cmocka_unit_test(a_uri_with_a_scheme_or_a_host_never_reaches_the_file_hook),
        cmocka_unit_test(what_cannot_be_read_is_named),
        cmocka_unit_test(a_texture_that_is_missing_or_damaged_is_a_warning),
        cmocka_unit_test(images_inside_a_small_file_cannot_take_memory_without_limit),
        cmocka_unit_test(a_reload_follows_buffers_and_textures),
        cmocka_unit_test(a_geometry_is_a_name_or_a_model_of_one_part),
        cmocka_unit_test(running_out_of_memory_is_an_error),
        cmocka_unit_test(a_damaged_file_loads_or_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
