// A scene's failures and constants.
#include "scene/state.h"

#include "base/hash.h"

const goral_error *goral_scene_error(const goral_scene *scene) {
    return &scene->error;
}

void gr_scene_log_error(goral_scene *scene) {
    uint64_t hash = gr_hash_text(0, scene->error.message);
    for (size_t i = 0; i < GR_COUNT_OF(scene->logged); i++)
        if (scene->logged[i] == hash)
            return;
    scene->logged[scene->logged_count++ % GR_COUNT_OF(scene->logged)] = hash;
    gr_log_error(&scene->log, &scene->error);
}

void gr_scene_log_error_in(goral_scene *scene, uint32_t slot) {
    const char *name = gr_interner_bytes(&scene->texts, scene->names.items[slot]);
    if (name)
        gr_error_prefix(&scene->error, "%s", name);
    gr_scene_log_error(scene);
}

uint32_t gr_scene_slot(goral_scene *scene, goral_object object) {
    uint32_t slot = gr_hierarchy_slot(&scene->tree, object);
    if (!slot)
        (void)gr_scene_fail(scene, GORAL_ERROR_ARGUMENT,
                            object.index
                                ? "the object has been destroyed"
                                : "the object is the zero id: was it not found, or not created?");
    return slot;
}

const void *gr_scene_constant(goral_scene *scene, const void *bytes, size_t size) {
    uint32_t number = gr_interner_find(&scene->constants, bytes, size);
    if (!number)
        number = gr_interner_add(&scene->constants, &scene->allocator, bytes, size);
    return gr_interner_bytes(&scene->constants, number);
}
