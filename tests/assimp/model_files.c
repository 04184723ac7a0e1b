// Helpers for the tests of the formats that Assimp reads.
#include "assimp/model_files.h"

#include <goral/codecs.h>

static goral_image *decode_pixel(const goral_decode *request, void *context) {
    (void)context;
    char text[32] = "", *at = text + strlen("pixel");
    memcpy(text, request->bytes, request->size < sizeof text ? request->size : sizeof text - 1);
    uint8_t pixel[4];
    for (size_t i = 0; i < sizeof pixel; i++)
        pixel[i] = (uint8_t)strtol(at, &at, 10);
    goral_image_desc desc = {{1, 1}, pixel, .allocator = request->allocator};
    return strncmp(text, "pixel", 5) == 0 ? goral_image_create(&desc, request->error) : NULL;
}

goral_assets *new_model_assets(goral_allocator allocator, test_log *log) {
    goral_assets_desc desc = {.codecs = goral_codecs_all(), .allocator = allocator};
    desc.codecs.decode_image = decode_pixel;
    if (log)
        desc.log = test_log_sink(log);
    return goral_assets_create(&desc, NULL);
}

const goral_model *load_text(goral_assets *assets, const char *path, const char *text) {
    add_text(assets, path, text);
    goral_error error = {0};
    const goral_model *model = goral_model_load(assets, path, &error);
    assert_string_equal(error.message, "");
    assert_non_null(model);
    return model;
}

void assert_model_refused(const char *text, goral_error_code code, const char *cause) {
    goral_assets *assets = new_model_assets((goral_allocator){0}, NULL);
    add_text(assets, "bad", text);
    goral_error error;
    assert_null(goral_model_load(assets, "bad", &error));
    assert_contains(error.message, cause);
    assert_int_equal(error.code, code);
    goral_assets_destroy(assets);
}

bool loads_with(goral_allocator allocator, const char *text) {
    goral_assets *assets = new_model_assets(allocator, NULL);
    goral_error error = {.code = GORAL_ERROR_MEMORY};
    bool is_loaded = assets && try_add_text(assets, "a", text) &&
                     try_add_text(assets, "a.mtl", "newmtl a\nmap_Kd A.png\nmap_Pr a.png\n") &&
                     try_add_text(assets, "a.png", "pixel 1 2 3 4") &&
                     goral_model_load(assets, "a", &error);
    assert_int_equal(error.code, GORAL_ERROR_MEMORY);
    goral_assets_destroy(assets);
    return is_loaded;
}

const goral_model_node *node_named(const goral_model *model, const char *name) {
    int32_t number = goral_model_find_node(model, name);
    assert_true(number >= 0);
    return &goral_model_contents(model)->nodes[number];
}

const goral_geometry_desc *first_geometry(const goral_model *model) {
    assert_true(goral_model_contents(model)->mesh_count > 0);
    return goral_geometry_describe(goral_model_contents(model)->meshes[0].parts[0].geometry);
}

void assert_at(goral_vec3 got, float x, float y, float z) {
    assert_near(got.x, x, 1e-4);
    assert_near(got.y, y, 1e-4);
    assert_near(got.z, z, 1e-4);
}
