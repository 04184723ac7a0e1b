// Loads shaders.
#include "assets/cache.h"
#include "assets/json.h"
#include "draw/shader.h"

static void *read_shader(goral_assets *assets, const gr_file *file, goral_error *error) {
    gr_arena arena = {.allocator = assets->allocator};
    const char *source = gr_arena_text(&arena, (const char *)file->bytes, file->size);
    goral_shader *shader = NULL;
    if (!source)
        gr_out_of_memory(error);
    else if (strlen(source) != file->size)
        gr_error_set(error, GORAL_ERROR_FORMAT, "it is not UTF-8 text, as a shader must be");
    else
        shader = goral_shader_create(
            &(goral_shader_desc){source + gr_utf8_mark_length(file->bytes, file->size), file->path,
                                 assets->allocator},
            error);
    gr_arena_free(&arena);
    // On a first load it is left for the compiler, which gives the line and the warning colour.
    if (shader && shader->stops_short && file->is_reload) {
        goral_shader_release(shader);
        shader = NULL;
        gr_error_set(error, GORAL_ERROR_FORMAT, "it ends in the middle of a function");
    }
    if (shader) {
        shader->is_file = true;
    } else if (error) {
        error->code = error->code == GORAL_ERROR_ARGUMENT ? GORAL_ERROR_FORMAT : error->code;
        gr_error_prefix(error, "%s", file->path);
    }
    return shader;
}

const gr_asset_reader gr_shader_reader = {"shader", GORAL_FIELD_SHADER, read_shader};

const goral_shader *goral_shader_load(goral_assets *assets, const char *path, goral_error *error) {
    return gr_asset_load(assets, GR_ASSET_SHADER, path, error);
}

bool goral_assets_add_shader(goral_assets *assets, const char *name, const goral_shader *shader,
                             goral_error *error) {
    return gr_asset_add(assets, GR_ASSET_SHADER, name, shader, error);
}
