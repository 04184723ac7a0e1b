// Writes a caller's JSON in the layout of the engine's files.
#include "assets/cache.h"
#include "assets/files.h"
#include "assets/json.h"
#include "assets/json_writer.h"

static bool lay_out_and_write(goral_assets *assets, gr_call *call, const char *text) {
    const char *path = call->path.text;
    json_t *json = gr_json_parse(path, (const uint8_t *)text, strlen(text), &call->error);
    gr_byte_array bytes = {0};
    bool saved = json &&
                 (gr_json_write(json, &assets->allocator, &bytes) ||
                  gr_fail(&call->error, GORAL_ERROR_MEMORY, "%s: out of memory", path)) &&
                 gr_assets_write(assets, path, bytes.items, bytes.count, &call->error);
    gr_array_free(&assets->allocator, &bytes);
    json_decref(json);
    return saved;
}

bool goral_assets_save_json(goral_assets *assets, const char *path, const char *text,
                            goral_error *error) {
    gr_call call;
    bool saved = gr_call_begin(&call, assets, path) &&
                 (text ? lay_out_and_write(assets, &call, text)
                       : gr_fail(&call.error, GORAL_ERROR_ARGUMENT, "text is null"));
    return gr_call_end(&call, assets, saved, error);
}
