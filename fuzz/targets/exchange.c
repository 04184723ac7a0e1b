// What we read ourselves of OBJ, MTL, FBX, COLLADA and BVH. Assimp, which is for trusted files, is
// left out, and so this alone goes beneath the public API.
#include "trial.h"

#include "codecs/assimp/fbx.h"
#include "codecs/assimp/screen.h"

// In place of Assimp's nodes there is one, which stands for the file's last model.
static bool read_fbx(gr_import *import) {
    gr_fbx *fbx = import->fbx;
    if (!gr_fbx_link_objects(import))
        return false;
    for (size_t i = 0; i < fbx->object_count; i++)
        if (gr_fbx_is(fbx->objects[i].record->name, "Model"))
            fbx->models[0] = &fbx->objects[i];
    if (!gr_fbx_list_shapes(import, import->origins.items) || !gr_fbx_import_clips(import))
        return false;
    for (int32_t i = 0; i < import->data.clip_count; i++) {
        const goral_clip_desc *clip = &import->data.clips[i];
        touch_text(clip->name);
        for (int32_t k = 0; k < clip->channel_count; k++)
            touch(clip->channels[k].times, (size_t)clip->channels[k].key_count * sizeof(float));
    }
    return true;
}

static bool screen(gr_import *import, gr_file *file) {
    goral_model_format format = import->request->format;
    if (format == GORAL_MODEL_FBX)
        return (import->fbx->root = gr_fbx_parse(file, &import->arena, import->error)) &&
               read_fbx(import);
    if (format == GORAL_MODEL_COLLADA)
        return gr_screen_collada(file, &import->arena, import->error);
    gr_file materials = *file;
    return gr_screen_materials(&materials, &import->arena) &&
           gr_screen_text(file, format, &import->arena, import->error);
}

static goral_model *decode_model(const goral_model_decode *request, void *context) {
    (void)context;
    const struct aiNode node = {0};
    goral_model_node rest = {0};
    gr_import import = {request,
                        &request->allocator,
                        request->error,
                        .arena.allocator = request->allocator,
                        .fbx = &(gr_fbx){0},
                        .origins = {.items = &(gr_origin){.source = &node}, .count = 1},
                        .nodes = {.items = &rest, .count = 1}};
    gr_file file = {request->path, request->bytes, .size = request->size};
    if (screen(&import, &file))
        touch(file.bytes, file.size);
    gr_arena_free(&import.arena);
    return NULL;
}

static void attempt(trial *t) {
    worked(t, goral_model_load(t->assets, MAIN, &t->error));
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size) {
    return run_trials(input, size, (goral_codecs){.decode_model = decode_model}, attempt);
}
