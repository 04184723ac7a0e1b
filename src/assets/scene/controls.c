// Keeps the player's own controls in a file.
#include "assets/cache.h"
#include "assets/json_writer.h"
#include "assets/references.h"
#include "assets/scene/actions.h"
#include "assets/scene/read_objects.h"
#include "assets/scene/units.h"
#include "scene/actions.h"

static bool take(goral_scene *scene, gr_json top) {
    gr_bindings read = {0};
    bool whole = gr_scene_check_version(top) && gr_actions_read(&top, &scene->allocator, &read);
    const char *key;
    json_t *unused;
    json_object_foreach (top.value, key, unused) {
        if (whole && strcmp(key, "goral") != 0 && strcmp(key, "actions") != 0)
            gr_json_warn(gr_json_key(&top, key), "a file of controls has only \"actions\"");
    }
    whole = whole &&
            (gr_scene_choose(scene, read.items, read.count, top.file->error) || gr_json_blame(top));
    gr_array_free(&scene->allocator, &read);
    return whole;
}

bool goral_controls_load(goral_scene *scene, goral_assets *assets, const char *path,
                         goral_error *error) {
    gr_call call;
    json_t *json = gr_call_begin(&call, assets, path)
                       ? gr_assets_read_json(assets, call.path.text, &call.error)
                       : NULL;
    gr_json_file file = {call.path.text, &assets->log, &call.error};
    bool loaded = json && take(scene, (gr_json){.value = json, .file = &file});
    json_decref(json);
    return gr_call_end(&call, assets, loaded, error);
}

bool goral_controls_save(const goral_scene *scene, goral_assets *assets, const char *path,
                         goral_error *error) {
    gr_call call;
    if (!gr_call_begin(&call, assets, path))
        return gr_call_end(&call, assets, false, error);
    gr_field_writer writer = {.error = &call.error};
    gr_byte_array text = {0};
    json_t *top = json_pack("{si}", "goral", GR_SCENE_FILE_VERSION);
    bool saved =
        gr_actions_write(&writer, top, scene->chosen.items, scene->chosen.count) &&
        ((top && gr_json_write(top, &assets->allocator, &text)) || gr_out_of_memory(&call.error));
    if (!saved)
        gr_error_prefix(&call.error, "%s", call.path.text);
    saved = saved && gr_assets_write(assets, call.path.text, text.items, text.count, &call.error);
    json_decref(top);
    gr_array_free(&assets->allocator, &text);
    return gr_call_end(&call, assets, saved, error);
}
