// Writes GLB files by the format's specification.
#include "assets/gltf_files.h"

#include <stdio.h>

static json_t *object_of(const char *keys) {
    size_t size = strlen(keys) + 3;
    char *text = malloc(size);
    assert_non_null(text);
    snprintf(text, size, "{%s}", keys);
    json_t *object = json_of(text);
    free(text);
    return object;
}

void open_draft(draft *d) {
    *d = (draft){.views = json_array(), .accessors = json_array()};
    d->assets = new_assets(&d->log);
    ADD_FLOATS(d, "VEC3", 0, 0, 0, 1, 0, 0, 0, 2, 0);
}

void close_draft(draft *d) {
    json_decref(d->views);
    json_decref(d->accessors);
    goral_assets_destroy(d->assets);
}

void add_view(draft *d, const void *bytes, size_t size, const char *keys) {
    assert_true(d->size + size <= sizeof d->bytes);
    json_t *view = object_of(keys);
    json_object_update_new(view, json_pack("{sisisi}", "buffer", 0, "byteOffset", (int)d->size,
                                           "byteLength", (int)size));
    json_array_append_new(d->views, view);
    memcpy(d->bytes + d->size, bytes, size);
    d->size += (size + 3) / 4 * 4;
}

void add_accessor(draft *d, const char *keys) {
    json_array_append_new(d->accessors, object_of(keys));
}

void add_packed(draft *d, const char *type, int component, bool normalised, const void *bytes,
                size_t size) {
    size_t width = *type == 'S' ? 1 : *type == 'M' ? 16 : (size_t)(type[3] - '0');
    size_t count = size / width / (component < 5122 ? 1 : component < 5124 ? 2 : 4);
    json_array_append_new(d->accessors,
                          json_pack("{sisssisbsi}", "bufferView", (int)json_array_size(d->views),
                                    "type", type, "componentType", component, "normalized",
                                    normalised, "count", (int)count));
    add_view(d, bytes, size, "");
}

uint8_t *pack_draft(const draft *d, const char *keys, size_t *size) {
    json_t *root =
        json_pack("{s{ss}sOsOs[{si}]}", "asset", "version", "2.0", "accessors", d->accessors,
                  "bufferViews", d->views, "buffers", "byteLength", (int)d->size);
    json_object_update_new(root, object_of(keys));
    size_t length = (json_dumpb(root, NULL, 0, JSON_COMPACT) + 3) / 4 * 4;
    *size = 28 + length + d->size;
    uint8_t *file = malloc(*size);
    assert_non_null(file);
    memcpy(file, (uint32_t[]){0x46546C67, 2, (uint32_t)*size, (uint32_t)length, 0x4E4F534A}, 20);
    memset(file + 20, ' ', length);
    json_dumpb(root, (char *)file + 20, length, JSON_COMPACT);
    memcpy(file + 20 + length, (uint32_t[]){(uint32_t)d->size, 0x004E4942}, 8);
    memcpy(file + 28 + length, d->bytes, d->size);
    json_decref(root);
    return file;
}

static void add_draft(draft *d, const char *keys) {
    size_t size;
    uint8_t *file = pack_draft(d, keys, &size);
    assert_true(goral_assets_add_file(d->assets, "m", file, size, NULL));
    free(file);
    d->log = (test_log){0};
}

const goral_model *must_load_model(goral_assets *assets, const char *path) {
    goral_error error = {0};
    const goral_model *model = goral_model_load(assets, path, &error);
    assert_string_equal(error.message, "");
    assert_non_null(model);
    return model;
}

void assert_file_refused(goral_assets *assets, const char *path, goral_error_code code,
                         const char *part) {
    goral_error error = {0};
    assert_null(goral_model_load(assets, path, &error));
    assert_memory_equal(error.message, path, strlen(path));
    assert_contains(error.message, part);
    assert_int_equal(error.code, code);
}

const goral_model_data *model_of(draft *d, const char *keys) {
    add_draft(d, keys);
    return goral_model_contents(must_load_model(d->assets, "m"));
}

void assert_model_refused(draft *d, const char *keys, goral_error_code code, const char *part) {
    add_draft(d, keys);
    assert_file_refused(d->assets, "m", code, part);
}

const goral_geometry_desc *part_of(const goral_model_data *model, int mesh, int part) {
    assert_true(mesh < model->mesh_count && part < model->meshes[mesh].part_count);
    return goral_geometry_describe(model->meshes[mesh].parts[part].geometry);
}

void assert_floats(const void *got, const float *want, size_t count) {
    assert_non_null(got);
    for (size_t i = 0; i < count; i++)
        assert_near(((const float *)got)[i], want[i], 1e-4);
}
