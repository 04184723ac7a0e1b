// Loads fonts, through the decoder that the assets were given.
#include "assets/cache.h"
#include "base/error.h"

static void *read_font(goral_assets *assets, const gr_file *file, goral_error *error) {
    goral_error cause = {GORAL_ERROR_UNSUPPORTED,
                         "the assets have no font decoder; create them with goral_codecs_all()"};
    goral_decode request = {file->bytes, file->size, assets->allocator, .error = &cause};
    goral_font *font = assets->codecs.decode_font
                           ? assets->codecs.decode_font(&request, assets->codecs.context)
                           : NULL;
    if (!font)
        gr_error_set(error, cause.code, "%s: %s", file->path, cause.message);
    return font;
}

const gr_asset_reader gr_font_reader = {"font", GORAL_FIELD_FONT, read_font};

const goral_font *goral_font_load(goral_assets *assets, const char *path, goral_error *error) {
    return gr_asset_load(assets, GR_ASSET_FONT, path, error);
}

bool goral_assets_add_font(goral_assets *assets, const char *name, const goral_font *font,
                           goral_error *error) {
    return gr_asset_add(assets, GR_ASSET_FONT, name, font, error);
}
