// Tells a file's format from its content, and loads sheets into the cache.
#include "assets/sheets.h"

#include "assets/cache.h"
#include "assets/formats/gltf/container.h"
#include "assets/formats/tiled/files.h"
#include "assets/images.h"
#include "assets/models.h"
#include "assets/names.h"

extern const gr_sheet_format gr_aseprite_format, gr_gif_format, gr_starling_format,
    gr_libgdx_format, gr_sheet_file_format, gr_atlas_format, gr_tileset_format;

static const gr_sheet_format *const formats[] = {
    &gr_aseprite_format,   &gr_gif_format,   &gr_starling_format, &gr_libgdx_format,
    &gr_sheet_file_format, &gr_atlas_format, &gr_tileset_format,
};

enum {
    LONGEST_SOURCE_CHAIN = 16
};

// A reading with the things that it points to.
typedef struct open_reading {
    gr_reading reading;
    gr_json_file json_file;
    gr_arena arena;
    const gr_sheet_format *format;
} open_reading;

static bool load_nested_source(const gr_reading *outer, const char *path, gr_sheet_source *source);

static void begin(open_reading *r, goral_assets *assets, const char *path, goral_error *error) {
    *r = (open_reading){.reading = {.assets = assets,
                                    .file.path = path,
                                    .json.file = &r->json_file,
                                    .arena = &r->arena,
                                    .error = error,
                                    .load_source = load_nested_source},
                        .json_file = {path, &assets->log, error},
                        .arena.allocator = assets->allocator};
}

static void end(open_reading *r) {
    json_decref(r->reading.json.value);
    gr_file_close(r->reading.assets, &r->reading.file);
    gr_arena_free(&r->arena);
}

static bool find_format(open_reading *r, bool not_json) {
    for (size_t i = 0; !r->format && i < GR_COUNT_OF(formats); i++)
        if (formats[i]->is_not_json == not_json && formats[i]->recognises(&r->reading))
            r->format = formats[i];
    return r->format != NULL;
}

// Whatever no reader knows is offered to the image decoder, which may be a game's own.
static goral_file_kind decode_image(const gr_reading *reading) {
    const gr_file *file = &reading->file;
    goral_error cause;
    if (gr_image_decode(reading->assets, file, &cause))
        return GORAL_FILE_IMAGE;
    if (cause.code == GORAL_ERROR_FORMAT && !gr_image_format_of(file->bytes, file->size))
        gr_error_set(
            &cause, GORAL_ERROR_FORMAT,
            "%s: it is not a PNG, BMP, JPEG, GIF, Aseprite, JSON, XML, libGDX or model file",
            file->path);
    gr_error_set(reading->error, cause.code, "%s", cause.message);
    return GORAL_FILE_UNKNOWN;
}

// Of a file that has been parsed.
static goral_file_kind classify(open_reading *r) {
    const gr_reading *reading = &r->reading;
    gr_node root = {reading->json, reading->xml};
    gr_tiled_kind tiled = gr_tiled_kind_of(root.json.value, root.xml);
    if (json_object_get(root.json.value, "goral"))
        return GORAL_FILE_SCENE;
    if (gr_gltf_is_root(root.json.value))
        return GORAL_FILE_MODEL;
    if (tiled == GR_TILED_MAP)
        return GORAL_FILE_MAP;
    if (find_format(r, false))
        return GORAL_FILE_SHEET;
    if (tiled == GR_TILED_TEMPLATE)
        (void)gr_node_fail(&root, NULL, "it is a Tiled template; load a map that uses it");
    else if (root.xml)
        (void)gr_node_fail(&root, NULL,
                           "this is a <%s>, and not Starling's <TextureAtlas> or Tiled's <map> or "
                           "<tileset>",
                           root.xml->name);
    else
        gr_json_set_error(reading->json,
                          "it has none of the keys that mark a scene (\"goral\"), a sheet "
                          "(\"goral_sheet\"), an atlas (\"frames\", \"textures\"), a Tiled file "
                          "(\"tilewidth\") or a glTF model (\"asset\")");
    return GORAL_FILE_UNKNOWN;
}

// Opens the file. An image goes into the cache; for a sheet, the format is set.
static goral_file_kind examine(open_reading *r) {
    gr_reading *reading = &r->reading;
    gr_file file;
    if (!gr_file_open(reading->assets, reading->file.path, &file, reading->error))
        return GORAL_FILE_UNKNOWN;
    reading->file = file;
    if (find_format(r, true))
        return GORAL_FILE_SHEET;
    if (gr_model_looks_like(reading->assets, &file))
        return GORAL_FILE_MODEL;
    if (gr_xml_looks_like(file.bytes, file.size))
        reading->xml = gr_xml_parse(&file, reading->arena, reading->error);
    else if (gr_json_looks_like_object(file.bytes, file.size))
        reading->json.value = gr_json_parse(file.path, file.bytes, file.size, reading->error);
    else
        return decode_image(reading);
    if (reading->xml || reading->json.value)
        return classify(r);
    return gr_gltf_is_loose_json(&file) ? GORAL_FILE_MODEL : GORAL_FILE_UNKNOWN;
}

static bool read_into_cache(open_reading *r) {
    const gr_reading *reading = &r->reading;
    goral_file_kind kind = examine(r);
    if (kind == GORAL_FILE_SCENE || kind == GORAL_FILE_MAP || kind == GORAL_FILE_MODEL)
        return gr_json_fail(reading->json, "it is a %s, not a sheet",
                            kind == GORAL_FILE_MAP     ? "Tiled map"
                            : kind == GORAL_FILE_MODEL ? "model"
                                                       : "scene");
    if (kind != GORAL_FILE_SHEET)
        return kind == GORAL_FILE_IMAGE;
    goral_assets *assets = reading->assets;
    uint32_t outer = gr_cache_begin_reading(assets, gr_cache_find(assets, reading->file.path));
    goral_sheet *sheet = r->format->read(reading);
    assets->reading = outer;
    gr_entry *entry = sheet ? gr_cache_enter(assets, reading->file.path, reading->error) : NULL;
    if (!entry) {
        goral_sheet_release(sheet);
        return false;
    }
    entry->sheet = sheet;
    entry->sheet_is_repacked = r->format->is_repacked;
    return true;
}

// An entry with a sheet or an image in it.
static gr_entry *load_entry(goral_assets *assets, const char *path, const gr_reading *outer,
                            goral_error *error) {
    gr_entry *entry = gr_cache_use(assets, path, error);
    if (!entry || entry->sheet || entry->image)
        return entry;
    if (gr_name_is_blank(path))
        return gr_image_load(assets, path, error) ? entry : NULL;
    open_reading r;
    begin(&r, assets, path, error);
    r.reading.outer = outer;
    bool loaded = read_into_cache(&r);
    end(&r);
    return loaded ? gr_cache_find(assets, path) : NULL;
}

static bool load_nested_source(const gr_reading *outer, const char *path, gr_sheet_source *source) {
    int length = 1;
    const gr_reading *link = outer;
    for (; link->outer && strcmp(link->file.path, path) != 0; link = link->outer)
        length++;
    if (strcmp(link->file.path, path) == 0)
        return gr_fail(outer->error, GORAL_ERROR_FORMAT, "%s: the sources form a loop", path);
    if (length > LONGEST_SOURCE_CHAIN)
        return gr_fail(outer->error, GORAL_ERROR_LIMIT, "%s: sources may be %d files deep", path,
                       LONGEST_SOURCE_CHAIN);
    const gr_entry *entry = load_entry(outer->assets, path, outer, outer->error);
    if (entry)
        *source = (gr_sheet_source){entry->sheet ? NULL : entry->image, entry->sheet,
                                    entry->sheet_is_repacked};
    return entry != NULL;
}

const goral_sheet *gr_sheet_load(goral_assets *assets, const char *path, goral_error *error) {
    gr_entry *entry = load_entry(assets, path, NULL, error);
    if (!entry || entry->sheet)
        return entry ? entry->sheet : NULL;
    if (!entry->whole_image)
        entry->whole_image = goral_sheet_create(
            &(goral_sheet_desc){.image = entry->image, .allocator = assets->allocator}, error);
    if (!entry->whole_image)
        gr_error_prefix(error, "%s", path);
    return entry->whole_image;
}

goral_sheet *gr_sheet_read_in_place(goral_assets *assets, const char *referrer, json_t *object,
                                    goral_error *error) {
    open_reading r;
    begin(&r, assets, referrer, error);
    r.reading.json.value = json_incref(object);
    goral_sheet *sheet = gr_sheet_file_format.read(&r.reading);
    end(&r);
    return sheet;
}

const goral_sheet *goral_sheet_load(goral_assets *assets, const char *path, goral_error *error) {
    gr_call call;
    const goral_sheet *sheet = gr_call_begin(&call, assets, path)
                                   ? gr_sheet_load(assets, call.path.text, &call.error)
                                   : NULL;
    gr_call_end(&call, assets, sheet != NULL, error);
    return sheet;
}

static goral_file_kind identify(goral_assets *assets, const char *path, goral_error *error) {
    const gr_entry *entry = gr_cache_find(assets, path);
    if (entry && (entry->sheet || entry->image))
        return entry->sheet ? GORAL_FILE_SHEET : GORAL_FILE_IMAGE;
    if (entry && entry->held[GR_ASSET_MAP].asset)
        return GORAL_FILE_MAP;
    if (entry && entry->held[GR_ASSET_MODEL].asset)
        return GORAL_FILE_MODEL;
    open_reading r;
    begin(&r, assets, path, error);
    goral_file_kind kind = examine(&r);
    end(&r);
    return kind;
}

goral_file_kind goral_assets_identify(goral_assets *assets, const char *path, goral_error *error) {
    gr_call call;
    goral_file_kind kind = gr_call_begin(&call, assets, path)
                               ? identify(assets, call.path.text, &call.error)
                               : GORAL_FILE_UNKNOWN;
    gr_call_end(&call, assets, kind != GORAL_FILE_UNKNOWN, error);
    return kind;
}
