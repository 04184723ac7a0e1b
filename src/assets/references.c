// Turns the values of a JSON file into assets, and assets back into values.
#include "assets/references.h"

#include "assets/cuts.h"
#include "assets/images.h"
#include "assets/sheets.h"
#include "base/shared.h"

// What errors call a value that came from no file.
static const char *or_unnamed(const char *referrer) {
    return referrer ? referrer : "(no file)";
}

static const char *path_in(goral_assets *assets, gr_arena *arena, const char *referrer,
                           json_t *value, const char *rule, goral_error *error) {
    if (json_string_length(value) == 0) {
        gr_error_set(error, GORAL_ERROR_FORMAT, "%s: %s", or_unnamed(referrer), rule);
        return NULL;
    }
    const char *path = gr_name_resolve(assets, arena, referrer, json_string_value(value));
    if (!path)
        gr_error_set(error, GORAL_ERROR_MEMORY, "%s: out of memory", or_unnamed(referrer));
    return path;
}

// A sheet of a map's, as {"map": "level.tmx", "tileset": 0, "normals": true}.
static const goral_sheet *map_sheet_from_json(goral_assets *assets, const char *referrer,
                                              json_t *value, goral_error *error) {
    static const char *const known[] = {"map", "tileset", "normals", NULL};
    gr_json_file file = {referrer, &assets->log, error};
    gr_json root = {.value = value, .file = &file};
    gr_json number = gr_json_key(&root, "tileset"), normals = gr_json_key(&root, "normals");
    gr_json_warn_of_unknown_keys(root, known);
    const goral_map *map =
        gr_asset_from_json(assets, GORAL_FIELD_MAP, referrer, json_object_get(value, "map"), error);
    int32_t index = 0;
    bool wants_normals = false;
    if (!map || !gr_json_int(number, 0, INT32_MAX, &index) ||
        !gr_json_bool(normals, &wants_normals))
        return NULL;
    const goral_map_desc *desc = goral_map_describe(map);
    if (index >= desc->tileset_count) {
        gr_json_set_error(number, "it is %d, but the map has %d", index, desc->tileset_count);
        return NULL;
    }
    const goral_tileset *tileset = &desc->tilesets[index];
    if (wants_normals && !tileset->normals)
        gr_json_set_error(normals, "the tileset \"%s\" has none", tileset->name);
    return wants_normals ? tileset->normals : tileset->sheet;
}

const goral_sheet *gr_sheet_from_json(goral_assets *assets, const char *referrer, json_t *value,
                                      goral_error *error) {
    if (json_object_get(value, "map"))
        return map_sheet_from_json(assets, or_unnamed(referrer), value, error);
    if (json_is_object(value))
        return gr_cut_load(assets, or_unnamed(referrer), value, error);
    gr_arena arena = {.allocator = assets->allocator};
    const char *path = path_in(assets, &arena, referrer, value,
                               "a sheet must be a path, a name or a sheet file's object", error);
    const goral_sheet *sheet = path ? gr_sheet_load(assets, path, error) : NULL;
    gr_arena_free(&arena);
    return sheet;
}

const goral_image *gr_image_from_json(goral_assets *assets, const char *referrer, json_t *value,
                                      goral_error *error) {
    gr_arena arena = {.allocator = assets->allocator};
    const char *path =
        path_in(assets, &arena, referrer, value, "an image must be a path or a name", error);
    const goral_image *image = path ? gr_image_load(assets, path, error) : NULL;
    gr_arena_free(&arena);
    return image;
}

static json_t *entry_to_json(const goral_assets *assets, const char *referrer,
                             const gr_entry *entry, goral_error *error) {
    gr_arena arena = {.allocator = assets->allocator};
    const char *text = gr_name_write(assets, &arena, referrer, entry);
    json_t *value = text ? json_string(text) : NULL;
    if (!text)
        gr_error_set(error, GORAL_ERROR_MEMORY, "%s: out of memory", entry->path);
    else if (!value)
        gr_error_set(error, GORAL_ERROR_ARGUMENT, "%s: JSON cannot hold a path that is not UTF-8",
                     entry->path);
    gr_arena_free(&arena);
    return value;
}

static json_t *cut_to_json(const goral_assets *assets, const char *referrer, const gr_entry *entry,
                           const gr_cut *cut, goral_error *error) {
    json_t *source = entry_to_json(assets, referrer, entry, error);
    if (!source)
        return NULL;
    json_t *object = json_deep_copy(cut->definition);
    if (json_object_set_new(object, "source", source) == 0)
        return object;
    json_decref(object);
    gr_error_set(error, GORAL_ERROR_MEMORY, "%s: out of memory", entry->path);
    return NULL;
}

static json_t *map_sheet_to_json(const goral_assets *assets, const char *referrer,
                                 const gr_entry *entry, int32_t tileset, bool is_normals,
                                 goral_error *error) {
    json_t *map = entry_to_json(assets, referrer, entry, error);
    json_t *object = map ? json_pack("{so si so*}", "map", map, "tileset", tileset, "normals",
                                     is_normals ? json_true() : NULL)
                         : NULL;
    if (map && !object)
        gr_error_set(error, GORAL_ERROR_MEMORY, "%s: out of memory", entry->path);
    return object;
}

json_t *gr_sheet_to_json(goral_assets *assets, const char *referrer, const goral_sheet *sheet,
                         goral_error *error) {
    for (uint32_t i = 0; sheet && i < assets->entries.count; i++) {
        const gr_entry *entry = &assets->entries.items[i];
        if (entry->sheet == sheet || entry->whole_image == sheet)
            return entry_to_json(assets, referrer, entry, error);
        for (uint32_t k = 0; k < entry->cuts.count; k++)
            if (entry->cuts.items[k].sheet == sheet)
                return cut_to_json(assets, referrer, entry, &entry->cuts.items[k], error);
    }
    for (uint32_t i = 0; sheet && i < assets->entries.count; i++) {
        const gr_entry *entry = &assets->entries.items[i];
        const goral_map *map = entry->held[GR_ASSET_MAP].asset;
        for (int32_t k = 0; map && k < goral_map_describe(map)->tileset_count; k++) {
            const goral_tileset *tileset = &goral_map_describe(map)->tilesets[k];
            if (tileset->sheet == sheet || tileset->normals == sheet)
                return map_sheet_to_json(assets, referrer, entry, k, tileset->sheet != sheet,
                                         error);
        }
    }
    gr_error_set(error, GORAL_ERROR_NOT_FOUND,
                 "the sheet has no path or name; give it one with goral_assets_add_sheet");
    return NULL;
}

json_t *gr_image_to_json(goral_assets *assets, const char *referrer, const goral_image *image,
                         goral_error *error) {
    for (uint32_t i = 0; image && i < assets->entries.count; i++)
        if (assets->entries.items[i].image == image)
            return entry_to_json(assets, referrer, &assets->entries.items[i], error);
    gr_error_set(error, GORAL_ERROR_NOT_FOUND,
                 "the image has no path or name; give it one with goral_assets_add_image");
    return NULL;
}

const void *gr_asset_from_json(goral_assets *assets, goral_field_type type, const char *referrer,
                               json_t *value, goral_error *error) {
    if (type == GORAL_FIELD_SHEET)
        return gr_sheet_from_json(assets, referrer, value, error);
    if (type == GORAL_FIELD_IMAGE)
        return gr_image_from_json(assets, referrer, value, error);
    gr_arena arena = {.allocator = assets->allocator};
    const char *path =
        path_in(assets, &arena, referrer, value, "it must be a path or a name", error);
    const void *asset = path ? gr_asset_fetch(assets, gr_asset_kind_of(type), path, error) : NULL;
    gr_arena_free(&arena);
    return asset;
}

json_t *gr_asset_to_json(goral_assets *assets, goral_field_type type, const char *referrer,
                         const void *asset, goral_error *error) {
    asset = gr_shared_latest(asset);
    if (type == GORAL_FIELD_SHEET)
        return gr_sheet_to_json(assets, referrer, asset, error);
    if (type == GORAL_FIELD_IMAGE)
        return gr_image_to_json(assets, referrer, asset, error);
    gr_asset_kind kind = gr_asset_kind_of(type);
    for (uint32_t i = 0; asset && i < assets->entries.count; i++)
        if (assets->entries.items[i].held[kind].asset == asset)
            return entry_to_json(assets, referrer, &assets->entries.items[i], error);
    gr_error_set(error, GORAL_ERROR_NOT_FOUND,
                 "the %s has no path or name; give it one with goral_assets_add_%s",
                 gr_asset_noun(kind), gr_asset_noun(kind));
    return NULL;
}
