// Loads and names the assets that are all cached alike.
#include "assets/kinds.h"

#include "assets/cache.h"
#include "base/shared.h"

extern const gr_asset_reader gr_font_reader, gr_geometry_reader, gr_map_reader, gr_model_reader,
    gr_shader_reader, gr_sound_reader;

static const gr_asset_reader *const readers[GR_ASSET_KINDS] = {
    [GR_ASSET_SHADER] = &gr_shader_reader,     [GR_ASSET_MAP] = &gr_map_reader,
    [GR_ASSET_FONT] = &gr_font_reader,         [GR_ASSET_MODEL] = &gr_model_reader,
    [GR_ASSET_GEOMETRY] = &gr_geometry_reader, [GR_ASSET_SOUND] = &gr_sound_reader,
};

const void *gr_asset_fetch(goral_assets *assets, gr_asset_kind kind, const char *path,
                           goral_error *error) {
    gr_entry *entry = gr_cache_use(assets, path, error);
    if (!entry || entry->held[kind].asset)
        return entry ? entry->held[kind].asset : NULL;
    gr_file file;
    if (!gr_file_open(assets, path, &file, error))
        return NULL;
    uint32_t outer = gr_cache_begin_reading(assets, entry);
    void *asset = readers[kind]->read(assets, &file, error);
    assets->reading = outer;
    gr_file_close(assets, &file);
    entry = asset ? gr_cache_enter(assets, path, error) : NULL;
    if (!entry) {
        gr_shared_release(asset);
        return NULL;
    }
    return entry->held[kind].asset = asset;
}

const void *gr_asset_load(goral_assets *assets, gr_asset_kind kind, const char *path,
                          goral_error *error) {
    gr_call call;
    const void *asset = gr_call_begin(&call, assets, path)
                            ? gr_asset_fetch(assets, kind, call.path.text, &call.error)
                            : NULL;
    gr_call_end(&call, assets, asset != NULL, error);
    return asset;
}

bool gr_asset_add(goral_assets *assets, gr_asset_kind kind, const char *name, const void *asset,
                  goral_error *error) {
    gr_call call;
    gr_entry *entry = gr_call_begin_adding(&call, assets, name, asset != NULL);
    if (entry) {
        gr_held fresh = {gr_shared_retain(asset), .is_named = true};
        gr_shared_release(entry->held[kind].asset);
        entry->held[kind] = fresh;
    }
    return gr_call_end(&call, assets, entry != NULL, error);
}

gr_asset_kind gr_asset_kind_of(goral_field_type type) {
    gr_asset_kind kind = 0;
    while (kind < GR_ASSET_KINDS && readers[kind]->field_type != type)
        kind++;
    return kind;
}

const char *gr_asset_noun(gr_asset_kind kind) {
    return readers[kind]->noun;
}
