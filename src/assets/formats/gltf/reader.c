// Opens and closes a glTF file, and reads the values that occur all over it.
#include "assets/formats/gltf/reader.h"

#include "assets/cache.h"
#include "base/shared.h"

#include <math.h>
#include <stdlib.h>

// Accessors may overlap, be sparse or have no data at all, and anything may be used many times.
enum {
    FREE_MEGABYTES = 64,
    GROWTH = 128 // bytes allowed for each byte of the file and its buffers
};

enum {
    MOST_FILES = 1 << 14 // of buffers, and of images: the cache watches each
};

static const char *const list_names[GR_GLTF_LISTS] = {
    "accessors", "animations", "buffers",  "bufferViews", "cameras", "images",   "materials",
    "meshes",    "nodes",      "samplers", "scenes",      "skins",   "textures", "lights",
};

static const char *const known_extensions[] = {
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
    "VRM",
    "VRMC_vrm",
    NULL,
};

static bool check_version(const gr_gltf *g) {
    if (!gr_gltf_is_root(g->root.value))
        return gr_json_fail(g->root, "it is not a glTF model, which has the key \"asset\"");
    gr_json asset = gr_json_key(&g->root, "asset");
    gr_json version = gr_json_key(&asset, "version"), least = gr_json_key(&asset, "minVersion");
    const char *text = json_string_value(version.value), *needed = "2.0";
    if (!gr_json_require(version) || !gr_json_text(least, &needed))
        return false;
    long major = text ? strtol(text, NULL, 10) : lround(fmin(json_number_value(version.value), 99));
    if (major == 2 && strcmp(needed, "2.0") == 0)
        return true;
    if (major == 1)
        gr_error_set(g->error, GORAL_ERROR_UNSUPPORTED,
                     "it is glTF 1.0; export it again as glTF 2.0");
    else
        gr_error_set(g->error, GORAL_ERROR_UNSUPPORTED, "it is \"%s\", and only glTF 2.0 is read",
                     major == 2 ? needed
                     : text     ? text
                                : "?");
    return gr_json_blame(major == 2 ? least : version);
}

static bool check_extensions(const gr_gltf *g) {
    gr_json required = gr_json_key(&g->root, "extensionsRequired");
    if (!gr_json_array(required, GR_GLTF_MOST_ITEMS))
        return false;
    goral_error lacking = {0};
    for (size_t i = 0; i < json_array_size(required.value); i++) {
        const char *name = "null";
        int32_t found;
        if (!gr_json_text(gr_json_item(&required, i), &name))
            return false;
        if (!gr_choose(name, known_extensions, &found, NULL))
            gr_error_append(&lacking, "%s%s", *lacking.message ? ", " : "", name);
    }
    if (!*lacking.message)
        return true;
    gr_error_set(g->error, GORAL_ERROR_UNSUPPORTED,
                 "the file needs %s, which Goral lacks; export it without", lacking.message);
    return gr_json_blame(required);
}

static bool find_lists(gr_gltf *g) {
    g->extensions = gr_json_key(&g->root, "extensions");
    g->punctual = gr_json_key(&g->extensions, "KHR_lights_punctual");
    for (gr_gltf_list list = 0; list < GR_GLTF_LISTS; list++) {
        g->lists[list] =
            gr_json_key(list == GR_GLTF_LIGHTS ? &g->punctual : &g->root, list_names[list]);
        bool has_files = list == GR_GLTF_BUFFERS || list == GR_GLTF_IMAGES;
        if (!gr_json_array(g->lists[list], has_files ? MOST_FILES : GR_GLTF_MOST_ITEMS))
            return false;
        for (int32_t i = 0; i < gr_gltf_count(g, list); i++)
            if (!gr_json_require(gr_gltf_item(g, list, i)) ||
                !gr_json_object(gr_gltf_item(g, list, i)))
                return false;
    }
    return true;
}

bool gr_gltf_begin(gr_gltf *g, goral_assets *assets, const gr_file *file, goral_error *error) {
    *g = (gr_gltf){.assets = assets,
                   .file = file,
                   .error = error,
                   .arena.allocator = assets->allocator,
                   .json_file = {file->path, &assets->log, error},
                   .root.file = &g->json_file,
                   .bytes_read = file->size,
                   .data.allocator = assets->allocator};
    g->root.value = gr_gltf_unpack(file, &g->chunk, error);
    if (!g->root.value || !check_version(g) || !check_extensions(g) || !find_lists(g))
        return false;
    g->buffers = gr_gltf_new(g, gr_gltf_bytes, gr_gltf_count(g, GR_GLTF_BUFFERS));
    g->accessors = gr_gltf_new(g, gr_gltf_decoded, gr_gltf_count(g, GR_GLTF_ACCESSORS));
    g->images = gr_gltf_new(g, gr_gltf_image, gr_gltf_count(g, GR_GLTF_IMAGES));
    g->meshes = gr_gltf_new(g, gr_gltf_mesh_facts, gr_gltf_count(g, GR_GLTF_MESHES));
    return g->buffers && g->accessors && g->images && g->meshes;
}

void gr_gltf_end(gr_gltf *g) {
    for (uint32_t i = 0; i < g->owned.count; i++)
        gr_shared_release(g->owned.items[i]);
    for (uint32_t i = 0; i < g->files.count; i++)
        gr_file_close(g->assets, &g->files.items[i]);
    gr_array_free(&g->arena.allocator, &g->owned);
    gr_array_free(&g->arena.allocator, &g->files);
    gr_interner_free(&g->paths, &g->arena.allocator);
    gr_arena_free(&g->arena);
    json_decref(g->root.value);
}

bool gr_gltf_index(const gr_gltf *g, gr_json at, gr_gltf_list list, goral_optional_int *index) {
    *index = (goral_optional_int){.set = at.value != NULL};
    if (!gr_json_int(at, 0, INT32_MAX, &index->value))
        return false;
    return !index->set || index->value < gr_gltf_count(g, list) ||
           gr_json_fail(at, "it is %d, but \"%s\" has %d", index->value, list_names[list],
                        gr_gltf_count(g, list));
}

bool gr_gltf_follow(const gr_gltf *g, gr_json at, gr_gltf_list list, gr_json *item) {
    goral_optional_int index;
    bool read = gr_gltf_index(g, at, list, &index);
    *item = read && index.set ? gr_gltf_item(g, list, index.value) : at;
    return read;
}

bool gr_gltf_float(gr_gltf *g, gr_json at, float least, float most, float *out) {
    double number = *out;
    if (!gr_json_number(at, -INFINITY, INFINITY, &number))
        return false;
    *out = (float)fmin(fmax(number, least), most);
    if (at.value && fabs(*out - number) > 1e-5 * (1 + fabs(number)))
        gr_gltf_warn(g, at, "%g is out of range, and is taken as %g", number, (double)*out);
    return true;
}

bool gr_gltf_factors(gr_gltf *g, gr_json at, goral_color *out) {
    size_t count = json_array_size(at.value);
    if (at.value && count != 3 && count != 4)
        return gr_json_fail(at, "it must be an array of 3 or 4 numbers");
    float *const channels[] = {&out->r, &out->g, &out->b, &out->a};
    for (size_t i = 0; i < GR_COUNT_OF(channels); i++)
        if (!gr_gltf_float(g, gr_json_item(&at, i), 0, 1, channels[i]))
            return false;
    return true;
}

void gr_gltf_warn(gr_gltf *g, gr_json at, const char *format, ...) {
    size_t i = 0;
    while (i + 1 < GR_COUNT_OF(g->faults) && g->faults[i] && g->faults[i] != format)
        i++;
    if (g->faults[i])
        return;
    g->faults[i] = format;
    goral_error warning;
    va_list values;
    va_start(values, format);
    gr_error_set_list(&warning, GORAL_OK, format, values);
    va_end(values);
    gr_json_warn(at, "%s", warning.message);
}

bool gr_gltf_spend(gr_gltf *g, gr_json at, uint64_t bytes) {
    g->bytes_spent += bytes;
    if (g->bytes_spent <= ((uint64_t)FREE_MEGABYTES << 20) + GROWTH * g->bytes_read)
        return true;
    gr_error_set(g->error, GORAL_ERROR_LIMIT,
                 "the model's data is past the limit of %d MB and %d times its files' size",
                 FREE_MEGABYTES, GROWTH);
    return gr_json_blame(at);
}

bool gr_gltf_out_of_memory(const gr_gltf *g) {
    return gr_fail(g->error, GORAL_ERROR_MEMORY, "%s: out of memory", g->file->path);
}

void *gr_gltf_allocate(gr_gltf *g, size_t count, size_t item_size) {
    void *items = gr_arena_allocate(&g->arena, count, item_size);
    if (!items)
        gr_gltf_out_of_memory(g);
    return items;
}

bool gr_gltf_own(gr_gltf *g, void *block) {
    if (gr_array_push(&g->arena.allocator, &g->owned, block))
        return true;
    gr_shared_release(block);
    return gr_gltf_out_of_memory(g);
}
