// The scene file, with its prefabs, conditions and shaders. What it saves must load again.
#include "use.h"

#include <string.h>

typedef struct patrol {
    float speed;
    goral_object target;
    const int32_t *stops;
    int32_t stop_count;
} patrol;

static const goral_field stop_field = {.name = "", .type = GORAL_FIELD_INT};
static const goral_field patrol_fields[] = {
    {GORAL_FIELD(patrol, speed, FLOAT)},
    {GORAL_FIELD(patrol, target, OBJECT)},
    {GORAL_FIELD(patrol, stops, LIST), .item_fields = &stop_field, .item_field_count = 1,
     .item_size = sizeof(int32_t), .count_offset = offsetof(patrol, stop_count)},
};

// Its vertices and its other clips would take most of a run's time.
static const goral_model *lightened(const goral_model *model) {
    goral_model_data data = *goral_model_contents(model);
    goral_model_node nodes[256];
    REQUIRE(model && data.node_count <= 256);
    for (int32_t i = 0; i < data.node_count; i++) {
        nodes[i] = data.nodes[i];
        nodes[i].hidden = nodes[i].mesh.set;
    }
    data.nodes = nodes;
    static const char *const kept[] = {"idle", "walk_forward", "run_forward", "jump"};
    goral_clip_desc clips[sizeof kept / sizeof *kept] = {0};
    for (int32_t i = 0; i < data.clip_count; i++)
        for (size_t k = 0; k < sizeof kept / sizeof *kept; k++)
            if (strcmp(data.clips[i].name, kept[k]) == 0)
                clips[k] = data.clips[i];
    data.clips = clips;
    data.clip_count = sizeof kept / sizeof *kept;
    return goral_model_create(&data, NULL);
}

// Every input may name these three, which are loaded once.
static bool add_examples(trial *t) {
    static const goral_model *model;
    static const goral_sheet *sheet;
    static const goral_sound *sound;
    if (!model) {
        goral_assets *from =
            goral_assets_create(&(goral_assets_desc){.root = EXAMPLE_ASSETS}, NULL);
        model = lightened(goral_model_load(from, "mannequin.glb", NULL));
        sheet = goral_sheet_retain(goral_sheet_load(from, "hero.aseprite", NULL));
        sound = goral_sound_retain(goral_sound_load(from, "sounds/step.wav", NULL));
        goral_assets_destroy(from);
        REQUIRE(model && sheet && sound);
    }
    return goral_assets_add_model(t->assets, "mannequin.glb", model, NULL) &&
           goral_assets_add_sheet(t->assets, "hero.aseprite", sheet, NULL) &&
           goral_assets_add_sound(t->assets, "step.wav", sound, NULL);
}

static void start(const goral_step *step) {
    REQUIRE(goral_object_exists(step->scene, step->self));
}

static void use_file(trial *t, goral_scene *scene) {
    goral_behaviour_register(scene, &(goral_behaviour_desc){"patrol", sizeof(patrol),
                                                            .fields = patrol_fields,
                                                            .field_count = 3, .start = start});
    worked(t, goral_controls_load(scene, t->assets, MAIN, &t->error));
    if (!worked(t, goral_scene_load(scene, t->assets, MAIN, &t->error)))
        return;
    use_scene(t, scene, 3);
    goral_voice voices[4];
    goral_scene_listen(scene, NULL, voices, 4);
    goral_scene_hash(scene);
    if (!goral_assets_add_file(t->assets, "saved", "-", 1, NULL) ||
        !worked(t, goral_scene_save(scene, t->assets, "saved", &t->error)))
        return;
    if (goral_scene_load(scene, t->assets, "saved", &t->error))
        goral_scene_step(scene, NULL);
    else if (t->error.code != GORAL_ERROR_MEMORY)
        finding(t->error.message, __FILE__, __LINE__);
}

static void attempt(trial *t) {
    goral_scene *scene = add_examples(t) ? new_scene(t) : NULL;
    if (scene)
        use_file(t, scene);
    goral_scene_destroy(scene);
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size) {
    return run_trials(input, size, (goral_codecs){0}, attempt);
}
