#include "keepsakes.h"

#include <goral/codecs.h>

typedef struct patrol {
    float speed;
    goral_object target;
} patrol;

static bool keep_written(const goral_file_write *request, void *context) {
    char **saved = context;
    free(*saved);
    *saved = strndup(request->bytes, request->size);
    return true;
}

goral_assets *kept_assets(test_log *log, char **saved) {
    goral_assets *assets =
        goral_assets_create(&(goral_assets_desc){.root = SOURCE "/tests/kept/1",
                                                 .files = {.write = keep_written, .context = saved},
                                                 .codecs = goral_codecs_all(),
                                                 .log = test_log_sink(log)},
                            NULL);
    const goral_model *figure =
        goral_model_load(assets, SOURCE "/examples/assets/mannequin.glb", NULL);
    const goral_font *lettering = goral_font_load(assets, DEJAVUSANS, NULL);
    assert_true(goral_assets_add_model(assets, "figure", figure, NULL));
    assert_true(goral_assets_add_font(assets, "lettering", lettering, NULL));
    goral_assets_forget(assets, SOURCE "/examples/assets/mannequin.glb");
    goral_assets_forget(assets, DEJAVUSANS);
    return assets;
}

goral_scene *kept_scene(const goral_scene_desc *desc) {
    const goral_field fields[] = {{GORAL_FIELD(patrol, speed, FLOAT)},
                                  {GORAL_FIELD(patrol, target, OBJECT)}};
    const goral_field points = {"points", .type = GORAL_FIELD_INT};
    goral_behaviour_desc behaviour = {"patrol", sizeof(patrol), .fields = fields, .field_count = 2};
    goral_component_desc health = {"health", sizeof(int32_t), .fields = &points, .field_count = 1};
    goral_scene *scene = goral_scene_create(desc, NULL);
    if (scene && goral_behaviour_register(scene, &behaviour).index &&
        goral_component_register(scene, &health).index)
        return scene;
    goral_scene_destroy(scene);
    return NULL;
}
